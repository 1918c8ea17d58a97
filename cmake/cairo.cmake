# Makes the target limber_cairo. A cross build may go without it, and then cannot draw.
if(NOT CMAKE_CROSSCOMPILING)
    find_package(PkgConfig REQUIRED)
    pkg_check_modules(CAIRO REQUIRED IMPORTED_TARGET GLOBAL cairo)
    add_library(limber_cairo ALIAS PkgConfig::CAIRO)
    return()
endif()

set(cairo_folder ${PROJECT_SOURCE_DIR}/.cache/windows)
if(NOT WIN32 OR NOT EXISTS ${cairo_folder}/runtime)
    message(STATUS "There is no cairo for this platform, so the program will not draw")
    return()
endif()

# What scripts/cairo-windows.sh installed. Windows looks for libraries beside the program.
add_library(limber_cairo INTERFACE)
target_include_directories(limber_cairo SYSTEM INTERFACE ${cairo_folder}/Library/include/cairo)
target_link_libraries(limber_cairo INTERFACE ${cairo_folder}/runtime/cairo.dll)
file(GLOB cairo_libraries ${cairo_folder}/runtime/*.dll)
file(COPY ${cairo_libraries} DESTINATION ${PROJECT_BINARY_DIR})
if(LIMBER_INSTALL)
    install(FILES ${cairo_libraries} TYPE BIN)
    install(DIRECTORY ${cairo_folder}/runtime/licenses TYPE DOC)
endif()
