# The library: compiled once, and linked as limber::limber and, where the platform has such things, limber::shared.
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS src/*.c)
add_library(limber_objects OBJECT ${library_sources})
target_include_directories(limber_objects PRIVATE include src)
target_include_directories(limber_objects SYSTEM PRIVATE ${LIMBER_JSMN_FOLDER})
set_target_properties(limber_objects PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT WIN32)
    target_compile_definitions(limber_objects PRIVATE LIMBER_EXPORTS)
endif()
if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU) # It spills AVX registers to a stack that it has not aligned for them.
    set_source_files_properties(src/body/estimate/multiply.c src/body/estimate/network.c
        PROPERTIES COMPILE_OPTIONS -Wa,-muse-unaligned-vector-move)
endif()

add_library(limber STATIC $<TARGET_OBJECTS:limber_objects>)
add_library(limber::limber ALIAS limber)
set(libraries limber)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(has_shared_libraries)
    set_target_properties(limber_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)
    add_library(limber_shared SHARED $<TARGET_OBJECTS:limber_objects>)
    add_library(limber::shared ALIAS limber_shared)
    set_target_properties(limber_shared PROPERTIES
        OUTPUT_NAME limber ARCHIVE_OUTPUT_NAME limber_shared PDB_NAME limber_shared EXPORT_NAME shared
        VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
    list(APPEND libraries limber_shared)
endif()

foreach(library ${libraries})
    target_include_directories(${library} INTERFACE
        $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(UNIX)
        target_link_libraries(${library} PUBLIC m)
    endif()
endforeach()

# Objects marked dllexport would make every host of the static library export them too. So limber.dll is told its
# exports by a list, which is read off the headers.
if(WIN32)
    file(GLOB headers CONFIGURE_DEPENDS include/limber/*.h)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    set(exports "")
    foreach(header ${headers})
        file(READ ${header} text)
        string(REGEX MATCHALL "\nLIMBER_API [^(]*" declared "${text}")
        list(TRANSFORM declared REPLACE ".*[ *\n]" "")
        list(APPEND exports ${declared})
    endforeach()
    list(JOIN exports "\n" exports)
    file(CONFIGURE OUTPUT limber.def CONTENT "EXPORTS\n${exports}\n")
    target_sources(limber_shared PRIVATE ${PROJECT_BINARY_DIR}/limber.def)
    set_target_properties(limber_shared PROPERTIES PREFIX "")
endif()
