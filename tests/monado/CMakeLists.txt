# These need Monado, so they are not among ctest's: `make test-monado` runs them.
if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux)
    return()
endif()
add_executable(monado_play play.c)
target_compile_definitions(monado_play PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(monado_play PRIVATE limber)
