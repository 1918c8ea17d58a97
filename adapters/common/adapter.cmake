# live_adapter(NAME): makes limber::NAME, a static library, from the C files and include/ of the calling folder.
include_guard(GLOBAL)

# An adapter that reads a runtime's manifest takes a copy of src/util, since the shared library does not export that.
file(GLOB utilities CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/util/*.c)
foreach(name error memory text)
    list(APPEND utilities ${PROJECT_SOURCE_DIR}/src/base/${name}.c)
endforeach()
add_library(limber_utilities OBJECT ${utilities})
target_include_directories(limber_utilities PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
target_include_directories(limber_utilities SYSTEM PRIVATE ${LIMBER_JSMN_FOLDER})
set_target_properties(limber_utilities PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON
    EXPORT_COMPILE_COMMANDS OFF) # The library lists the same files, and the linter must read each only once.

function(live_adapter name)
    file(GLOB sources CONFIGURE_DEPENDS *.c)
    add_library(limber_${name} STATIC ${sources})
    add_library(limber::${name} ALIAS limber_${name})
    target_include_directories(limber_${name}
        PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include> PRIVATE ${PROJECT_SOURCE_DIR}/adapters ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(limber_${name} PRIVATE _POSIX_C_SOURCE=200809L $<$<PLATFORM_ID:Darwin>:_DARWIN_C_SOURCE>)
    target_link_libraries(limber_${name} PUBLIC limber PRIVATE ${CMAKE_DL_LIBS})
    set_target_properties(limber_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
endfunction()
