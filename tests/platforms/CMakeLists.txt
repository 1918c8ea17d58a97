# Tests with a plain main, for every platform. `make platforms` compares the hashes.txt that each build leaves.
add_executable(hash hash.c)
target_link_libraries(hash PRIVATE limber)
add_test(NAME hash COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/hash_test.sh
    ${PROJECT_BINARY_DIR}/hashes.txt ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:hash>)

add_executable(files files.c)
target_link_libraries(files PRIVATE limber)
add_test(NAME files COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/files_test.sh ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:files>)

if(TARGET limber_shared AND NOT APPLE AND NOT MSVC)
    add_test(NAME exports COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.sh
        $<TARGET_FILE:limber_shared> $<TARGET_FILE:limber>)
    set_tests_properties(exports PROPERTIES ENVIRONMENT "NM=${CMAKE_NM};OBJDUMP=${CMAKE_OBJDUMP}")
endif()
if(TARGET limber_program AND CMAKE_CROSSCOMPILING)
    add_test(NAME program COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/program_test.sh
        ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:limber_program>)
    add_library(fake_openvr MODULE ../openvr/fake.c ../source/stage.c)
    target_include_directories(fake_openvr PRIVATE .. ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(fake_openvr PRIVATE _XOPEN_SOURCE=700)
    target_link_libraries(fake_openvr PRIVATE limber $<$<PLATFORM_ID:Windows>:-l:libwinpthread.a>)
    set_tests_properties(program PROPERTIES ENVIRONMENT FAKE_OPENVR=$<TARGET_FILE:fake_openvr>)
endif()
if(MINGW AND CMAKE_CROSSCOMPILING)
    add_test(NAME plain_c COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/plain_c_test.sh ${LIMBER_JSMN_FOLDER})
endif()
