if(NOT TARGET limber_program OR NOT TARGET limber_vmc OR NOT TARGET limber_openxr OR NOT TARGET limber_openvr)
    message(STATUS "The program or one of its adapters is not built, so the live commands' tests are left out")
    return()
endif()

add_executable(test_live live_test.c ../cli/harness.c ../vmc/receiver.c)
add_dependencies(test_live limber_program fake_openxr fake_openvr)
target_compile_definitions(test_live PRIVATE PROGRAM="$<TARGET_FILE:limber_program>"
    FAKE_MANIFEST="$<TARGET_FILE:fake_openxr>.json" FAKE_LIBRARY="$<TARGET_FILE:fake_openvr>")
target_link_libraries(test_live PRIVATE test_support test_rehearsal)
add_test(NAME live COMMAND test_live)
set_tests_properties(live PROPERTIES
    ENVIRONMENT "LSAN_OPTIONS=suppressions=\"${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp\":print_suppressions=0")
