if(NOT TARGET limber_openvr)
    return()
endif()

# The tests link the fake library to script it, and the adapter opens the same copy by its path.
add_library(fake_openvr SHARED fake.c)
target_link_libraries(fake_openvr PRIVATE test_stage)

add_executable(test_openvr openvr_test.c)
target_compile_definitions(test_openvr PRIVATE FAKE_LIBRARY="$<TARGET_FILE:fake_openvr>")
target_link_libraries(test_openvr PRIVATE test_support test_rehearsal limber_openvr fake_openvr)
add_test(NAME openvr COMMAND test_openvr)
