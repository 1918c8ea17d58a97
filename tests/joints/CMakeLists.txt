add_executable(test_joints joints_test.c ../calibration/trial.c ../calibration/user.c ../capture/tape.c)
target_link_libraries(test_joints PRIVATE test_support)
add_test(NAME joints COMMAND test_joints)
