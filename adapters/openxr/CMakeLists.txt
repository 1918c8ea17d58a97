# Only the headers are needed: the loader is the host's, or is opened at run time.
find_path(LIMBER_OPENXR_FOLDER openxr/openxr.h DOC "The folder of openxr/openxr.h (Debian: libopenxr-dev)")
if(NOT LIMBER_OPENXR_FOLDER)
    message(STATUS "OpenXR's headers were not found, so its adapter is left out")
    return()
endif()

include(../common/adapter.cmake)
live_adapter(openxr)
target_sources(limber_openxr PRIVATE $<TARGET_OBJECTS:limber_utilities>)
target_include_directories(limber_openxr SYSTEM PUBLIC $<BUILD_INTERFACE:${LIMBER_OPENXR_FOLDER}>)
