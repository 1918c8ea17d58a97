# Each folder vN is a release as freeze.sh left it, which every later build must still serve.
add_executable(make_samples make_samples.c client/performer.c)
target_link_libraries(make_samples PRIVATE limber)

file(GLOB client CONFIGURE_DEPENDS client/*.c)
file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} v[0-9]*)
foreach(release ${releases})
    set(folder ${CMAKE_CURRENT_SOURCE_DIR}/${release})

    # It is linked to the library's file, since the target would bring today's headers.
    add_executable(client_${release} ${client})
    target_include_directories(client_${release} SYSTEM PRIVATE ${folder}/include)
    target_link_libraries(client_${release} PRIVATE $<TARGET_FILE:limber_shared> m)
    set_target_properties(client_${release} PROPERTIES BUILD_RPATH $<TARGET_FILE_DIR:limber_shared>)
    add_dependencies(client_${release} limber_shared)
    add_test(NAME compat_client_${release} COMMAND client_${release} WORKING_DIRECTORY ${folder}/samples)

    add_test(NAME compat_headers_${release} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/headers_test.sh ${folder})
    set_tests_properties(compat_headers_${release} PROPERTIES ENVIRONMENT CC=${CMAKE_C_COMPILER})
    if(TARGET limber_program AND TARGET limber_bullet) # Without Bullet it lacks `limber feel`.
        add_test(NAME compat_program_${release}
            COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/program_test.sh ${folder} $<TARGET_FILE:limber_program>)
    endif()
endforeach()
