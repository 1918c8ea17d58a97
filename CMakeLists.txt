cmake_minimum_required(VERSION 3.21)

file(STRINGS include/limber/base.h version REGEX "define LIMBER_VERSION")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(limber VERSION ${version} LANGUAGES C DESCRIPTION "A body for any humanoid avatar")

option(LIMBER_BUILD_PROGRAM "Build the limber program, which needs cairo" ${PROJECT_IS_TOP_LEVEL})
option(LIMBER_BUILD_ADAPTERS "Build the adapters whose libraries are found" ${PROJECT_IS_TOP_LEVEL})
option(LIMBER_BUILD_TESTS "Build the tests and examples, if Criterion is found" ${PROJECT_IS_TOP_LEVEL})
option(LIMBER_INSTALL "Make install rules" ${PROJECT_IS_TOP_LEVEL})
option(LIMBER_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
    endif()
endif()

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)

# Results are bit-identical everywhere only without fast-math or fused multiplies. These follow a host's own flags.
if(MSVC)
    add_compile_options(/W3 /fp:precise $<$<BOOL:${LIMBER_WERROR}>:/WX>)
else()
    add_compile_options(-fno-fast-math -ffp-contract=off -fno-math-errno)
    add_compile_options(-Wall -Wextra -Wconversion $<$<BOOL:${LIMBER_WERROR}>:-Werror>)
endif()

find_path(LIMBER_JSMN_FOLDER jsmn.h DOC "The folder of jsmn.h (Debian: libjsmn-dev)" REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(limber_objects OBJECT ${library_sources})
target_include_directories(limber_objects PRIVATE include src)
target_include_directories(limber_objects SYSTEM PRIVATE ${LIMBER_JSMN_FOLDER})
target_compile_definitions(limber_objects PRIVATE LIMBER_EXPORTS)
set_target_properties(limber_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

include(GNUInstallDirs)
add_library(limber STATIC $<TARGET_OBJECTS:limber_objects>)
add_library(limber_shared SHARED $<TARGET_OBJECTS:limber_objects>)
add_library(limber::limber ALIAS limber)
add_library(limber::shared ALIAS limber_shared)
set_target_properties(limber_shared PROPERTIES
    OUTPUT_NAME limber ARCHIVE_OUTPUT_NAME limber_shared EXPORT_NAME shared
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
foreach(library limber limber_shared)
    target_include_directories(${library} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(UNIX)
        target_link_libraries(${library} PUBLIC m)
    endif()
endforeach()

# Each adapter is a target of its own, and is left out if what it adapts is not found.
if(LIMBER_BUILD_ADAPTERS)
    file(GLOB adapters CONFIGURE_DEPENDS adapters/*/CMakeLists.txt)
    foreach(adapter ${adapters})
        cmake_path(GET adapter PARENT_PATH folder)
        add_subdirectory(${folder})
    endforeach()
endif()
if(LIMBER_BUILD_PROGRAM)
    add_subdirectory(cli)
endif()
if(LIMBER_BUILD_TESTS)
    enable_testing()
    include(cmake/tests.cmake)
endif()
if(LIMBER_INSTALL)
    include(cmake/install.cmake)
endif()
if(PROJECT_IS_TOP_LEVEL)
    # What tools/fit runs the body through. It reaches inside the library, so it is never installed.
    add_library(limber_fit MODULE tools/fit/harness.c)
    target_include_directories(limber_fit PRIVATE src)
    target_link_libraries(limber_fit PRIVATE limber)
endif()
