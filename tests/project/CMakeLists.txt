# A host's project, which fetches Limber from LIMBER_URL if that is set, and else finds an installation.
cmake_minimum_required(VERSION 3.21)
project(host LANGUAGES C)

if("bullet" IN_LIST ADAPTERS OR "jolt" IN_LIST ADAPTERS)
    enable_language(CXX)
endif()

if(LIMBER_URL)
    include(FetchContent)
    FetchContent_Declare(limber GIT_REPOSITORY ${LIMBER_URL} GIT_TAG main)
    FetchContent_MakeAvailable(limber)
else()
    find_package(limber 1 REQUIRED COMPONENTS ${ADAPTERS} OPTIONAL_COMPONENTS absent)
endif()

add_executable(with_static ../../examples/first_pose.c)
target_link_libraries(with_static PRIVATE limber::limber)
if(TARGET limber::shared)
    add_executable(with_shared ../../examples/first_pose.c)
    target_link_libraries(with_shared PRIVATE limber::shared)
endif()

# install_test.sh writes these sources.
foreach(adapter ${ADAPTERS})
    add_executable(with_${adapter} ${ADAPTER_SOURCES}/${adapter}.c)
    target_link_libraries(with_${adapter} PRIVATE limber::${adapter})
endforeach()
