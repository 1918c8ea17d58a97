find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET GLOBAL cairo)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(limber_program ${sources})
target_include_directories(limber_program PRIVATE .)
target_include_directories(limber_program SYSTEM PRIVATE ${LIMBER_JSMN_FOLDER})
target_compile_definitions(limber_program PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(limber_program PRIVATE limber PkgConfig::CAIRO)
set_target_properties(limber_program PROPERTIES OUTPUT_NAME limber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The yardstick is a unit of time, so its flags are part of its definition.
set_source_files_properties(yardstick.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize;-fmath-errno")
