# These tests borrow the calibrator's simulated user, and the capture tests' tape.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test_net ${sources} ../calibration/user.c ../capture/tape.c)
target_link_libraries(test_net PRIVATE test_support)
target_compile_definitions(test_net PRIVATE _XOPEN_SOURCE=700)
add_test(NAME net COMMAND test_net)
