find_library(LIMBER_OPENXR_LOADER openxr_loader DOC "Khronos's OpenXR loader (Debian: libopenxr-dev)")
if(NOT TARGET limber_openxr OR NOT LIMBER_OPENXR_LOADER)
    message(STATUS "OpenXR was not found, so its tests are left out")
    return()
endif()

# The tests link the fake runtime to script it, and the loader opens the same copy by this manifest.
file(GLOB fake_sources CONFIGURE_DEPENDS fake_*.c)
add_library(fake_openxr SHARED ${fake_sources})
target_include_directories(fake_openxr SYSTEM PRIVATE ${LIMBER_OPENXR_FOLDER})
target_link_libraries(fake_openxr PRIVATE test_stage)
file(GENERATE OUTPUT $<TARGET_FILE:fake_openxr>.json
    CONTENT [[{"file_format_version": "1.0.0", "runtime": {"library_path": "$<TARGET_FILE:fake_openxr>"}}]])

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
add_executable(test_openxr ${sources} fixture.c)
target_compile_definitions(test_openxr PRIVATE FAKE_MANIFEST="$<TARGET_FILE:fake_openxr>.json")
target_link_libraries(test_openxr PRIVATE
    test_support test_rehearsal limber_openxr fake_openxr ${LIMBER_OPENXR_LOADER})
add_test(NAME openxr COMMAND test_openxr)
