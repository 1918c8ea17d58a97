# Each scene runs on both drives of every engine that was found.
if(NOT TARGET limber_bullet)
    return()
endif()

# The course needs only the public headers, so a benchmark can use it too.
add_library(character_course OBJECT course.c)
target_include_directories(character_course PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(character_course PUBLIC limber)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
add_executable(test_character ${sources} stage.c host_bullet.cpp)
find_package(Bullet QUIET)
target_include_directories(test_character SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(test_character PRIVATE test_support character_course limber_bullet)
if(TARGET limber_jolt)
    # Jolt's compiler options are for what includes its headers, and not for the tests in C.
    add_library(character_jolt_host STATIC host_jolt.cpp)
    target_include_directories(character_jolt_host PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(character_jolt_host PUBLIC limber_jolt PRIVATE limber_jolt_engine)
    target_link_libraries(test_character PRIVATE character_jolt_host)
    target_compile_definitions(test_character PRIVATE HAS_JOLT)
endif()
add_test(NAME character COMMAND test_character)
