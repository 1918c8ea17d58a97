file(GLOB sources CONFIGURE_DEPENDS main.c bench/*.c commands/*.c common/*.c eval/*.c files/*.c take/*.c)
add_executable(limber_program ${sources} draw/plan.c)
target_include_directories(limber_program PRIVATE . ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(limber_program PRIVATE _XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)
target_link_libraries(limber_program PRIVATE limber)
set_target_properties(limber_program PROPERTIES OUTPUT_NAME limber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
    target_sources(limber_program PRIVATE os/windows.c os/limber.rc)
else()
    find_package(Threads REQUIRED)
    target_sources(limber_program PRIVATE os/posix.c)
    target_link_libraries(limber_program PRIVATE Threads::Threads)
endif()

include(${PROJECT_SOURCE_DIR}/cmake/cairo.cmake)
if(TARGET limber_cairo)
    file(GLOB drawing CONFIGURE_DEPENDS draw/*.c)
    target_sources(limber_program PRIVATE ${drawing})
    target_link_libraries(limber_program PRIVATE limber_cairo)
    set_source_files_properties(draw/plan.c PROPERTIES COMPILE_DEFINITIONS HAS_CAIRO)
endif()
if(TARGET limber_giflib)
    target_link_libraries(limber_program PRIVATE limber_giflib)
    set_source_files_properties(draw/gif.c PROPERTIES COMPILE_DEFINITIONS HAS_GIFLIB)
endif()

if(LIMBER_FBX AND NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(ASSIMP IMPORTED_TARGET GLOBAL assimp>=5.2)
    if(ASSIMP_FOUND)
        include(${PROJECT_SOURCE_DIR}/adapters/physics/cxx.cmake)
    endif()
endif()

# The yardstick is a unit of time, so its flags are part of its definition.
set_source_files_properties(bench/yardstick.c PROPERTIES COMPILE_OPTIONS "-O2;-fno-tree-vectorize;-fmath-errno")

# Commands that need an adapter have a folder each, whose CMakeLists.txt adds them if it was built.
file(GLOB extras CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(extra ${extras})
    cmake_path(GET extra PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()

# No system packages Jolt, so an installed program that uses it must remember where it is, even in this tree.
if(TARGET limber_jolt AND UNIX)
    set_property(TARGET limber_program APPEND PROPERTY INSTALL_RPATH ${Jolt_DIR}/../..)
endif()

# Each commands/NAME.c defines NAME_command.
get_target_property(commands limber_program SOURCES)
list(FILTER commands INCLUDE REGEX "commands/[a-z]+\\.c$")
list(TRANSFORM commands REPLACE ".*/([a-z]+)\\.c$" "COMMAND(\\1)")
list(SORT commands)
list(JOIN commands " " commands)
file(CONFIGURE OUTPUT command_list.h CONTENT "#define COMMANDS(COMMAND) ${commands}\n")
target_include_directories(limber_program PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
