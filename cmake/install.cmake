# Installs the headers, both libraries, the program, a CMake package and a pkg-config file.
include(CMakePackageConfigHelpers)

install(DIRECTORY include/limber TYPE INCLUDE)
install(TARGETS ${libraries} EXPORT limber)
if(TARGET limber_program)
    install(TARGETS limber_program)
endif()
install(FILES LICENSE TYPE DOC)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/limber)
install(EXPORT limber NAMESPACE limber:: FILE limber-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(limber-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/limber-config-version.cmake DESTINATION ${package_folder})

# The pkg-config file finds everything from its own place, so `cmake --install --prefix` works.
file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/limber.pc.in limber.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/limber.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
