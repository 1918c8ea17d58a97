# The calibrator's simulated user wears the trackers. Two of the examples are run on files.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test_capture ${sources} ../calibration/user.c)
add_dependencies(test_capture engine_loop saber_game)
target_link_libraries(test_capture PRIVATE test_support)
target_compile_definitions(test_capture PRIVATE _XOPEN_SOURCE=700 CAPTURES_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}"
    ENGINE_LOOP="$<TARGET_FILE:engine_loop>" SABER_GAME="$<TARGET_FILE:saber_game>")
add_test(NAME capture COMMAND test_capture)
