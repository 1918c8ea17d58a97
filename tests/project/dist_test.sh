#!/bin/sh
# Unpacks each archive of `make dist` outside the checkout, runs its program, and builds and runs a host against it.
# shellcheck source=tests/project/common.sh
. "$(dirname "$0")/common.sh"
dist="$source/build/dist"
(cd "$dist" && sha256sum --check SHA256SUMS)
for archive in "$dist"/limber-*; do cmake -E tar xf "$archive"; done
test -f limber-*/CMakeLists.txt
for folder in limber-*/; do find "$folder" -name CHANGELOG.md | grep .; done
for manual in limber-*/share/doc/limber package; do "$source/tests/project/links_test.sh" "$manual"; done

# Unity ignores what has no .meta, and loads a plug-in only where its .meta says.
find package -mindepth 1 ! -name '*.meta' ! -name 'Samples~' | while read -r path; do
    grep -x 'guid: [0-9a-f]\{32\}' "$path.meta" || exit
done >guids
test -z "$(sort guids | uniq -d)"
for name in limber limber_runtimes; do
    plugins=package/Runtime/Plugins/x86_64
    tr -s ' \n' ' ' <"$plugins/$name.dll.meta" | grep 'enabled: 1 .* OS: Windows .* Win64 second: enabled: 1'
    tr -s ' \n' ' ' <"$plugins/lib$name.so.meta" | grep 'enabled: 1 .* OS: Linux .* Linux64 second: enabled: 1'
done
# A game has only what Windows has, and Limber.
x86_64-w64-mingw32-objdump -p "$plugins"/*.dll >imports
grep -w limber_openvr_open imports
if grep 'DLL Name' imports | grep -viE ' (kernel32|msvcrt|advapi32|limber)\.dll'; then exit 1; fi

# So has a VTuber, apart from what is beside the program.
bin=$(echo limber-*-windows-x86_64/bin)
x86_64-w64-mingw32-objdump -p "$bin"/*.exe "$bin"/*.dll | sed -n 's/.*DLL Name: //p' | tr '[:upper:]' '[:lower:]' |
    grep -vE '^(api-ms-win-.*|kernel32|msvcrt|advapi32|ws2_32|gdi32|msimg32|ole32|user32)\.dll$' |
    while read -r library; do test -f "$bin/$library"; done

# use FOLDER TOOLCHAIN EXTENSION [EMULATOR...]
use() {
    prefix=$work/$1 toolchain=$2 extension=$3
    shift 3
    cmake -S "$source/tests/project" -B "$prefix.host" -DCMAKE_FIND_ROOT_PATH="$prefix" -DCMAKE_PREFIX_PATH="$prefix" \
        ${toolchain:+--toolchain "$source/cmake/toolchains/$toolchain.cmake"}
    cmake --build "$prefix.host"
    runs "$@" "$prefix.host/with_static$extension"
    [ "$toolchain" != wasm ] || return 0
    [ "$toolchain" != mingw ] || cp "$prefix/bin/limber.dll" "$prefix.host"
    runs "$@" "$prefix.host/with_shared$extension"
    "$@" "$prefix/bin/limber$extension" solve --avatar avatar.bvh still.csv -o "$prefix.glb"
    head -c 4 "$prefix.glb" | grep glTF
}

toolchains=$source/cmake/toolchains
use limber-*-linux-x86_64 '' ''
use limber-*-linux-arm64 arm64 '' qemu-aarch64 -L /usr/aarch64-linux-gnu
use limber-*-windows-x86_64 mingw .exe "$toolchains/run-wine.sh"
use limber-*-wasm32 wasm .wasm node --experimental-wasi-unstable-preview1 "$toolchains/run-wasi.mjs"
