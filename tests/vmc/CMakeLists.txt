if(NOT TARGET limber_vmc)
    return()
endif()

add_executable(test_vmc vmc_test.c receiver.c)
target_link_libraries(test_vmc PRIVATE test_support test_rehearsal limber_vmc)
add_test(NAME vmc COMMAND test_vmc)
