# The program's reader of solved bones, and what it calls. What else those files hold is left out when linking.
set(reader ${PROJECT_SOURCE_DIR}/cli/files/bones_json_read.c)
set(reader_needs files/motion.c common/system.c os/posix.c)
list(TRANSFORM reader_needs PREPEND ${PROJECT_SOURCE_DIR}/cli/)

add_library(fuzz_settings INTERFACE)
target_include_directories(fuzz_settings INTERFACE .. ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/cli)
target_compile_definitions(fuzz_settings INTERFACE _XOPEN_SOURCE=700)
target_link_libraries(fuzz_settings INTERFACE limber)

# Every build knows of these, so that they can be linted.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(fuzz_targets OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz_targets PUBLIC fuzz_settings)
if(NOT LIMBER_BUILD_FUZZERS)
    return()
endif()

add_executable(fuzz ${reader} ${reader_needs})
set_source_files_properties(${reader} PROPERTIES COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
target_compile_options(fuzz PRIVATE -ffunction-sections)
target_link_options(fuzz PRIVATE -fsanitize=fuzzer -Wl,--gc-sections)
target_link_libraries(fuzz PRIVATE fuzz_targets)
set_target_properties(fuzz PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# It links the objects that the sanitized tests do. Counting edges costs those tests little. Tracing comparisons costs
# more, so only the parsers do that.
target_compile_options(limber_objects PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
set(parsers ${library_sources})
list(FILTER parsers INCLUDE REGEX "/src/(io/|util/|net/packet)")
set_property(SOURCE ${parsers} TARGET_DIRECTORY limber_objects
    APPEND PROPERTY COMPILE_OPTIONS -fsanitize-coverage=trace-cmp)
