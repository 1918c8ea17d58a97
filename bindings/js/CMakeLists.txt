# limber.wasm: the whole library, with the glue that scripts/build.js generates. `npm run build` configures and builds it.
cmake_minimum_required(VERSION 3.21)
project(limber_js LANGUAGES C)

add_compile_options(-O2 -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -ftls-model=local-exec)
add_subdirectory(../.. limber EXCLUDE_FROM_ALL)

# Code that a frame seldom runs is compiled for size. Results are the same at any level.
get_target_property(cold limber_objects SOURCES)
list(FILTER cold INCLUDE REGEX "/src/(io|rig|source|util|character/conformance)/")
list(FILTER cold EXCLUDE REGEX "/src/rig/(apply|hand|locals|pose|root|spacers|twist)\\.c$")
set_source_files_properties(${cold} TARGET_DIRECTORY limber_objects PROPERTIES COMPILE_OPTIONS -Oz)

add_executable(limber_js ${PROJECT_BINARY_DIR}/glue.c $<TARGET_OBJECTS:limber_objects>)
target_include_directories(limber_js PRIVATE ../../include)
set_target_properties(limber_js PROPERTIES OUTPUT_NAME limber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist)
# JavaScript holds addresses as signed numbers, so memory stops at 2 GB. The glue wraps sbrk, to tell it of growth.
target_link_options(limber_js PRIVATE -mexec-model=reactor
    LINKER:--export-dynamic,--export=malloc,--export=free,--max-memory=2147483648,--wrap=sbrk,--strip-all)

find_program(WASM_OPT wasm-opt REQUIRED)
add_custom_command(TARGET limber_js POST_BUILD COMMAND ${WASM_OPT} -Os $<TARGET_FILE:limber_js> -o $<TARGET_FILE:limber_js>
    --enable-simd --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int)
