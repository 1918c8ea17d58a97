# The commands are always built. Each adapter that is lacking leaves a message in its place.
file(GLOB live_sources CONFIGURE_DEPENDS *.c commands/*.c)
target_sources(limber_program PRIVATE ${live_sources})

foreach(adapter openxr openvr vmc)
    if(TARGET limber_${adapter})
        string(TOUPPER ${adapter} name)
        target_link_libraries(limber_program PRIVATE limber_${adapter})
        set_property(SOURCE ${live_sources} TARGET_DIRECTORY limber_program APPEND PROPERTY COMPILE_DEFINITIONS HAS_${name})
    endif()
endforeach()
