# What the fake runtimes play. It is linked into them, so it cannot use Criterion.
add_library(test_stage STATIC stage.c)
target_include_directories(test_stage PUBLIC ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_compile_definitions(test_stage PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(test_stage PUBLIC limber)
set_target_properties(test_stage PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(test_rehearsal STATIC rehearsal.c ../calibration/user.c)
target_compile_definitions(test_rehearsal PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(test_rehearsal PUBLIC test_settings test_stage)

file(GLOB sources CONFIGURE_DEPENDS *_test.c)
add_executable(test_source ${sources})
target_link_libraries(test_source PRIVATE test_support test_rehearsal)
add_test(NAME source COMMAND test_source)
