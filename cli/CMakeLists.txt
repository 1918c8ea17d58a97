find_package(PkgConfig REQUIRED)
pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET GLOBAL cairo)

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c draw/*.c)
add_executable(limber_program ${sources})
target_include_directories(limber_program PRIVATE .)
target_include_directories(limber_program SYSTEM PRIVATE ${LIMBER_JSMN_FOLDER})
target_compile_definitions(limber_program PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(limber_program PRIVATE limber PkgConfig::CAIRO)
set_target_properties(limber_program PROPERTIES OUTPUT_NAME limber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# The yardstick is a unit of time, so its flags are part of its definition.
set_source_files_properties(yardstick.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize;-fmath-errno")

# Commands that need an adapter have a folder each, whose CMakeLists.txt adds them if it was built.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(extra ${extras})
    cmake_path(GET extra PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

# Each commands/NAME.c defines NAME_command.
get_target_property(commands limber_program SOURCES)
list(FILTER commands INCLUDE REGEX "commands/[a-z]+\\.c$")
list(TRANSFORM commands REPLACE ".*/([a-z]+)\\.c$" "COMMAND(\\1)")
list(SORT commands)
list(JOIN commands " " commands)
file(CONFIGURE OUTPUT command_list.h CONTENT "#define COMMANDS(COMMAND) ${commands}\n")
target_include_directories(limber_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
