# The examples and tests/platforms need no test library, so they run on every platform.
file(GLOB examples CONFIGURE_DEPENDS examples/*.c)
foreach(source ${examples})
    cmake_path(GET source STEM example)
    add_executable(${example} ${source})
    target_link_libraries(${example} PRIVATE limber)
    if(NOT example STREQUAL first_pose) # It needs an avatar, which the test of installing gives it.
        add_test(NAME example_${example} COMMAND ${example})
    endif()
endforeach()
add_subdirectory(tests/platforms)
add_subdirectory(tests/fuzz)
add_subdirectory(tests/monado)
if(TARGET limber_shared AND UNIX AND NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/compat)
endif()

# One Criterion program for each folder of tests/ that has *_test.c files, with tests/support in all of them.
# A folder that needs more has its own CMakeLists.txt.
find_library(LIMBER_CRITERION criterion DOC "The Criterion test library (Debian: libcriterion-dev)")
if(NOT LIMBER_CRITERION)
    message(STATUS "Criterion was not found, so the tests that need it are left out")
    return()
endif()

add_library(test_settings INTERFACE)
target_include_directories(test_settings INTERFACE src tests)
target_compile_definitions(test_settings INTERFACE SHARED_FOLDER="${PROJECT_SOURCE_DIR}/../shared")
target_link_libraries(test_settings INTERFACE limber ${LIMBER_CRITERION})

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
add_library(test_support OBJECT ${support_sources})
target_link_libraries(test_support PUBLIC test_settings)

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests tests/*/*_test.c tests/*/*_test.cpp)
list(TRANSFORM test_sources REPLACE "/.*" "" OUTPUT_VARIABLE parts)
list(REMOVE_DUPLICATES parts)
if(NOT TARGET limber_program)
    list(REMOVE_ITEM parts cli)
endif()
foreach(part ${parts})
    if(EXISTS ${PROJECT_SOURCE_DIR}/tests/${part}/CMakeLists.txt)
        add_subdirectory(tests/${part})
        continue()
    endif()
    file(GLOB sources CONFIGURE_DEPENDS tests/${part}/*.c)
    add_executable(test_${part} ${sources})
    target_link_libraries(test_${part} PRIVATE test_support)
    add_test(NAME ${part} COMMAND test_${part})
endforeach()

if(TARGET test_cli)
    add_dependencies(test_cli limber_program)
    target_link_libraries(test_cli PRIVATE PkgConfig::CAIRO limber_giflib)
    target_compile_definitions(test_cli PRIVATE
        _XOPEN_SOURCE=700 PROGRAM="$<TARGET_FILE:limber_program>" SOURCE_FOLDER="${PROJECT_SOURCE_DIR}")
endif()

add_test(NAME includes COMMAND ${PROJECT_SOURCE_DIR}/tests/project/includes_test.sh)
if(TARGET limber_program AND LIMBER_INSTALL AND CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_test(NAME install COMMAND ${PROJECT_SOURCE_DIR}/tests/project/install_test.sh ${PROJECT_BINARY_DIR} ${adapters})
    add_test(NAME fetch COMMAND ${PROJECT_SOURCE_DIR}/tests/project/fetch_test.sh)
    set_tests_properties(install fetch PROPERTIES ENVIRONMENT "CC=${CMAKE_C_COMPILER};CFLAGS=${CMAKE_C_FLAGS}")
    set_tests_properties(fetch PROPERTIES COST 100) # Among the longest, so it starts first.
endif()

# Measures the calibrator's watch on motion capture, with the tests' simulated user.
add_executable(measure_learner tools/learner/measure.c tests/calibration/user.c)
target_link_libraries(measure_learner PRIVATE test_support)
