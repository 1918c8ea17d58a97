# Tests with a plain main, for every platform. `make platforms` compares the hashes.txt that each build leaves.
add_executable(hash hash.c)
target_link_libraries(hash PRIVATE limber)
add_test(NAME hash COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hash_test.sh
    ${PROJECT_BINARY_DIR}/hashes.txt ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:hash>)
