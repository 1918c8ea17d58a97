# limber.wasm: the whole library, with the glue that scripts/build.js generates. `npm run build` configures and builds it.
cmake_minimum_required(VERSION 3.21)
project(limber_js LANGUAGES C)

add_compile_options(-O2 -msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint -ftls-model=local-exec)
add_subdirectory(../.. limber EXCLUDE_FROM_ALL)

add_executable(limber_js ${PROJECT_BINARY_DIR}/glue.c $<TARGET_OBJECTS:limber_objects>)
target_include_directories(limber_js PRIVATE ../../include)
set_target_properties(limber_js PROPERTIES OUTPUT_NAME limber RUNTIME_OUTPUT_DIRECTORY ${PROJECT_SOURCE_DIR}/dist)
# JavaScript holds addresses as signed numbers, so memory stops at 2 GB. The glue wraps sbrk, to tell it of growth.
target_link_options(limber_js PRIVATE -mexec-model=reactor
    LINKER:--export-dynamic,--export=malloc,--export=free,--max-memory=2147483648,--wrap=sbrk,--strip-all)
