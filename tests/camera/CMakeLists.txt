# The scenes borrow the character's stage, which needs Bullet's adapter and uses Jolt's if that was found.
add_executable(test_camera view_test.c)
target_link_libraries(test_camera PRIVATE test_support)
add_test(NAME camera COMMAND test_camera)
if(TARGET limber_bullet)
    target_sources(test_camera PRIVATE scenes_test.c ../character/stage.c)
    target_link_libraries(test_camera PRIVATE character_course limber_bullet $<TARGET_NAME_IF_EXISTS:limber_jolt>)
    target_compile_definitions(test_camera PRIVATE $<$<TARGET_EXISTS:limber_jolt>:HAS_JOLT>)
endif()

# Times a character's step beside that of Jolt's CharacterVirtual, on the tests' course.
if(TARGET limber_bullet AND TARGET limber_jolt)
    add_executable(bench_character ${PROJECT_SOURCE_DIR}/tools/character/bench.cpp)
    target_link_libraries(bench_character PRIVATE character_course limber_bullet limber_jolt limber_jolt_engine)
    set_target_properties(bench_character PROPERTIES
        CXX_STANDARD 17 CXX_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
