# It needs nothing to build: the user's openvr_api library is opened at run time.
include(../common/adapter.cmake)
live_adapter(openvr)
target_sources(limber_openvr PRIVATE $<TARGET_OBJECTS:limber_utilities>)
