# `limber feel` needs Bullet, and offers Jolt too if that was found.
if(NOT TARGET limber_bullet)
    message(STATUS "Bullet's adapter is not built, so `limber feel` is left out")
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.c commands/*.c)
target_sources(limber_program PRIVATE ${sources})
target_link_libraries(limber_program PRIVATE limber_bullet)
if(TARGET limber_jolt)
    target_compile_definitions(limber_program PRIVATE HAS_JOLT)
    target_link_libraries(limber_program PRIVATE limber_jolt)
    # No system packages Jolt, so the installed program must remember where it is.
    set_target_properties(limber_program PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()
