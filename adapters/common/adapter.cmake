# live_adapter(NAME): makes limber::NAME, a static library, from the C files and include/ of the calling folder.
include_guard(GLOBAL)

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
