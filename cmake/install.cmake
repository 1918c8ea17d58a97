# Installs the headers, the libraries, the adapters that were built, the program, a CMake package and pkg-config files.
include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/limber)

# A pkg-config file finds everything from its own place, so an installation may be moved.
function(limber_install_pc name library description requires needs)
    file(RELATIVE_PATH headers_from_libraries ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
    configure_file(cmake/limber.pc.in ${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

install(DIRECTORY include/limber TYPE INCLUDE)
install(TARGETS ${libraries} EXPORT limber_library)
install(EXPORT limber_library NAMESPACE limber:: FILE limber-library.cmake DESTINATION ${package_folder})
limber_install_pc(limber limber "${PROJECT_DESCRIPTION}" "" -lm)
if(TARGET limber_program)
    install(TARGETS limber_program)
endif()
if(TARGET limber_runtimes)
    install(TARGETS limber_runtimes)
endif()

# The manual, with all that it links to in the same places as in the source.
install(FILES CHANGELOG.md LICENSE README.md TYPE DOC)
file(GLOB linked RELATIVE ${PROJECT_SOURCE_DIR} docs examples include adapters/*/include bindings/*/examples)
foreach(folder ${linked})
    install(DIRECTORY ${folder}/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/${folder})
endforeach()

# What each adapter needs besides Limber, as pkg-config names it or else as flags.
set(bullet_requires bullet)
set(bullet_needs -lstdc++)
set(jolt_needs "-lJolt -lstdc++")
if(UNIX)
    set(openvr_needs -ldl)
    set(openxr_needs -ldl)
elseif(WIN32)
    set(vmc_needs -lws2_32)
endif()

# An installed adapter names no path of this machine: limber-config.cmake finds its library afresh, when it is asked for.
foreach(adapter ${adapters})
    get_target_property(links limber_${adapter} INTERFACE_LINK_LIBRARIES)
    set_target_properties(limber_${adapter} PROPERTIES EXPORT_NAME ${adapter}
        INTERFACE_LINK_LIBRARIES "$<BUILD_INTERFACE:${links}>;$<INSTALL_INTERFACE:limber::limber>")
    install(DIRECTORY adapters/${adapter}/include/limber TYPE INCLUDE)
    install(TARGETS limber_${adapter} EXPORT limber_${adapter})
    install(EXPORT limber_${adapter} NAMESPACE limber:: FILE limber-${adapter}.cmake DESTINATION ${package_folder})
    limber_install_pc(limber-${adapter} limber_${adapter} "Limber's adapter for ${adapter}"
        "limber ${${adapter}_requires}" "${${adapter}_needs}")
endforeach()

write_basic_package_version_file(limber-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/limber-config.cmake ${PROJECT_BINARY_DIR}/limber-config-version.cmake DESTINATION ${package_folder})
