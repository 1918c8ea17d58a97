# The Godot extension's library, with Limber linked in. `make godot` dumps the header and packs the add-on.
file(GLOB sources CONFIGURE_DEPENDS src/*.c)
add_library(limber_godot MODULE EXCLUDE_FROM_ALL ${sources})
target_include_directories(limber_godot SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/build/godot)
target_link_libraries(limber_godot PRIVATE limber)
set_target_properties(limber_godot PROPERTIES C_VISIBILITY_PRESET hidden PREFIX "")
if(MINGW)
    target_link_options(limber_godot PRIVATE -s -static-libgcc)
elseif(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # A game may load another copy of Limber, so this one exports only its entry point.
    target_link_options(limber_godot PRIVATE -s LINKER:--exclude-libs,ALL)
endif()
