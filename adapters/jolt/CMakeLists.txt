# scripts/jolt.sh installs Jolt into .cache/jolt. CMAKE_PREFIX_PATH finds any other.
find_package(Jolt CONFIG QUIET HINTS ${PROJECT_SOURCE_DIR}/.cache/jolt)
if(NOT Jolt_FOUND)
    if("$ENV{CI}" STREQUAL true)
        message(FATAL_ERROR "Jolt was not found, and CI must test its adapter: run scripts/jolt.sh")
    endif()
    message(STATUS "Jolt was not found, so its adapter is left out (scripts/jolt.sh installs it)")
    return()
endif()

include(../physics/cxx.cmake)

# What code that includes Jolt's headers links. Jolt's package picks its definitions by the configuration of whoever
# uses it, but they must be those of the library as it was built, or the two disagree on the layout of its classes.
get_target_property(built_as Jolt::Jolt IMPORTED_CONFIGURATIONS)
if(built_as STREQUAL DISTRIBUTION)
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    string(REGEX REPLACE "\\$<\\$<CONFIG:[^>]*>:[^>]*>" "" definitions "${definitions}")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions};NDEBUG")
endif()
add_library(limber_jolt_engine INTERFACE)
target_compile_features(limber_jolt_engine INTERFACE cxx_std_17)
target_compile_options(limber_jolt_engine INTERFACE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>>)
target_link_libraries(limber_jolt_engine INTERFACE Jolt::Jolt)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(limber_jolt STATIC ${sources})
add_library(limber::jolt ALIAS limber_jolt)
set_target_properties(limber_jolt PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_STANDARD 17)
target_include_directories(limber_jolt PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE ../physics)
target_link_libraries(limber_jolt PUBLIC limber PRIVATE limber_jolt_engine)
