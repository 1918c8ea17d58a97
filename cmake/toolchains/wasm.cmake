# WebAssembly, built with clang and wasi-libc and run by Node.js. `scripts/need.sh wasm` installs them.
set(CMAKE_SYSTEM_NAME Generic) # CMake knows WASI by name only from 3.31.
set(CMAKE_SYSTEM_PROCESSOR wasm32)
if(NOT CMAKE_C_COMPILER)
    set(CMAKE_C_COMPILER clang)
endif()
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_EXECUTABLE_SUFFIX_C .wasm)
set(CMAKE_CROSSCOMPILING_EMULATOR
    node --no-warnings --experimental-wasi-unstable-preview1 ${CMAKE_CURRENT_LIST_DIR}/run-wasi.mjs)

# Any other -O makes clang run whichever wasm-opt it finds. With the stack first in memory, an overflow traps.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-O0 -Wl,--stack-first,-z,stack-size=1048576")

list(APPEND CMAKE_FIND_ROOT_PATH /usr/lib/wasm32-wasi)
include(${CMAKE_CURRENT_LIST_DIR}/search.cmake)
