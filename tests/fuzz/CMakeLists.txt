# The fuzzers link the objects that the sanitized tests do. Counting edges costs those tests little. Tracing
# comparisons costs more, so only the parsers do that.
target_compile_options(limber_objects PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
set(parsers ${library_sources})
list(FILTER parsers INCLUDE REGEX "/src/(io/|net/packet)")
set_property(SOURCE ${parsers} TARGET_DIRECTORY limber_objects APPEND PROPERTY COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)

# The program's reader of solved bones, and what it calls. What else those files hold is left out when linking.
set(reader ${PROJECT_SOURCE_DIR}/cli/bones_json_read.c)
set(reader_needs motion.c system.c os/posix.c)
list(TRANSFORM reader_needs PREPEND ${PROJECT_SOURCE_DIR}/cli/)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(fuzz ${sources} ${reader} ${reader_needs})
set_source_files_properties(${reader} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
target_include_directories(fuzz PRIVATE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/cli)
target_include_directories(fuzz SYSTEM PRIVATE ${LIMBER_JSMN_FOLDER})
target_compile_definitions(fuzz PRIVATE _XOPEN_SOURCE=700)
target_compile_options(fuzz PRIVATE -ffunction-sections)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer -Wl,--gc-sections)
target_link_libraries(fuzz PRIVATE limber)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
