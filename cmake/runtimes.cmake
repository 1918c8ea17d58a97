# limber_runtimes: the OpenVR and OpenXR adapters as one shared library, for hosts that cannot link C, such as C#.
if(NOT TARGET limber_shared OR NOT TARGET limber_openvr OR NOT TARGET limber_openxr)
    return()
endif()

# The adapters' own targets would bring a second, static copy of Limber.
add_library(limber_runtimes SHARED
    $<TARGET_OBJECTS:limber_openvr> $<TARGET_OBJECTS:limber_openxr> $<TARGET_OBJECTS:limber_utilities>)
target_link_libraries(limber_runtimes PRIVATE limber_shared ${CMAKE_DL_LIBS})
set_target_properties(limber_runtimes PROPERTIES LINKER_LANGUAGE C INSTALL_RPATH $ORIGIN)

# It exports what the adapters' headers declare.
set(exports "")
foreach(adapter openvr openxr)
    set(header ${PROJECT_SOURCE_DIR}/adapters/${adapter}/include/limber/${adapter}.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nLIMBER_LINKAGE [^(]*" declared "${text}")
    list(TRANSFORM declared REPLACE ".*[ *\n]" "")
    list(APPEND exports ${declared})
endforeach()
if(WIN32)
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT limber_runtimes.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(limber_runtimes PRIVATE ${PROJECT_BINARY_DIR}/limber_runtimes.def)
    set_target_properties(limber_runtimes PROPERTIES PREFIX "")
elseif(NOT APPLE)
    file(CONFIGURE OUTPUT limber_runtimes.map CONTENT "{ global: ${exports}; local: *; };\n")
    target_link_options(limber_runtimes PRIVATE "LINKER:--version-script=${PROJECT_BINARY_DIR}/limber_runtimes.map")
endif()
