# liblo is under the LGPL, so it is linked dynamically, and by this adapter alone.
find_path(LIMBER_LIBLO_FOLDER lo/lo.h DOC "The folder of lo/lo.h (Debian: liblo-dev)")
find_library(LIMBER_LIBLO lo DOC "The liblo OSC library (Debian: liblo-dev)")
if(NOT LIMBER_LIBLO_FOLDER OR NOT LIMBER_LIBLO)
    message(STATUS "liblo was not found, so the VMC adapter is left out")
    return()
endif()

include(../common/adapter.cmake)
live_adapter(vmc)
target_include_directories(limber_vmc SYSTEM PRIVATE ${LIMBER_LIBLO_FOLDER})
target_link_libraries(limber_vmc PRIVATE ${LIMBER_LIBLO})
