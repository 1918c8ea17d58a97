# The falls need Bullet's adapter, and run on Jolt too if that was found.
add_executable(test_ragdoll describe_test.c life_test.c fall.c)
target_link_libraries(test_ragdoll PRIVATE test_support)
add_test(NAME ragdoll COMMAND test_ragdoll)
if(TARGET limber_bullet)
    target_sources(test_ragdoll PRIVATE engines_test.c)
    target_link_libraries(test_ragdoll PRIVATE limber_bullet $<TARGET_NAME_IF_EXISTS:limber_jolt>)
    target_compile_definitions(test_ragdoll PRIVATE $<$<TARGET_EXISTS:limber_jolt>:HAS_JOLT>)
endif()
