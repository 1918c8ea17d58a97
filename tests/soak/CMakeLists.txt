# The calibrator's simulated user plays the day.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(test_soak ${sources} ../calibration/user.c ../calibration/trial.c)
target_link_libraries(test_soak PRIVATE test_support)
add_test(NAME soak COMMAND test_soak)
