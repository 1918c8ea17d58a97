# A host's project, which takes Limber from its source if LIMBER_SOURCE is set, and else from an installation.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C)

if(LIMBER_SOURCE)
    add_subdirectory(${LIMBER_SOURCE} limber)
else()
    find_package(limber 0.1 REQUIRED)
endif()

add_executable(with_static ../../examples/first_pose.c)
target_link_libraries(with_static PRIVATE limber::limber)
add_executable(with_shared ../../examples/first_pose.c)
target_link_libraries(with_shared PRIVATE limber::shared)
