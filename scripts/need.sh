#!/bin/sh
# Sees that what a job needs is there: installs it on Debian and its kin, and elsewhere names it.
# Usage: scripts/need.sh GROUP...
set -eu

# Group, Debian package, and how to tell that it is there.
needs() {
    cat <<'TABLE'
build     build-essential                 command -v cc
build     g++                             command -v c++
build     cmake                           command -v cmake
build     pkg-config                      command -v pkg-config
build     libjsmn-dev                     has_header jsmn.h
build     libcairo2-dev                   pkg-config --exists cairo
build     libgif-dev                      has_header gif_lib.h
build     fonts-dejavu-core               has_font
build     libassimp-dev                   pkg-config --exists assimp
build     libbullet-dev                   pkg-config --exists bullet
build     libopenxr-dev                   has_header openxr/openxr.h
test      openxr-layer-corevalidation     ls /usr/share/openxr/1/api_layers/*/*core_validation*
test      libcriterion-dev                has_header criterion/criterion.h
test      git                             command -v git
demo      assimp-testmodels               test -d /usr/share/assimp/models/BVH
blender   blender                         command -v blender
blender   python3-numpy                   /usr/bin/python3 -c 'import numpy'
judge     python3-scipy                   /usr/bin/python3 -c 'import scipy'
sanitize  clang                           command -v clang
sanitize  libclang-rt-dev                 clang_has 'libclang_rt.asan*'
lint      git                             command -v git
lint      clang-format                    command -v clang-format
lint      clang-tidy                      command -v clang-tidy
lint      mingw-w64-x86-64-dev            test -d /usr/share/mingw-w64 || ! command -v apt-get
lint      shellcheck                      command -v shellcheck
lint      flake8                          test -x /usr/bin/flake8 || command -v flake8
lint      mypy                            test -x /usr/bin/mypy || command -v mypy
web       nodejs                          command -v node
web       npm                             command -v npm
mingw     gcc-mingw-w64-x86-64-win32      command -v x86_64-w64-mingw32-gcc
mingw     liblo-dev                       pkg-config --exists liblo
mingw     wine                            command -v wine
mingw     wine64                          test -x /usr/lib/wine/wine64 || ! command -v apt-get
mingw     clang                           command -v clang
arm64     gcc-aarch64-linux-gnu           command -v aarch64-linux-gnu-gcc
arm64     libc6-dev-arm64-cross           test -f /usr/aarch64-linux-gnu/include/stdio.h
arm64     qemu-user                       command -v qemu-aarch64
clang     clang                           command -v clang
wasm      clang                           command -v clang
wasm      lld                             command -v wasm-ld
wasm      llvm                            command -v llvm-ar
wasm      wasi-libc                       test -f /usr/lib/wasm32-wasi/libc.a
wasm      libclang-rt-dev-wasm32          clang_has 'libclang_rt.builtins-wasm32*'
wasm      binaryen                        command -v wasm-opt
wasm      nodejs                          command -v node
dist      git                             command -v git
dist      zip                             command -v zip
dist      unzip                           command -v unzip
browser   chromium                        test -n "${CHROMIUM:-}" || command -v chromium
csharp    nodejs                          command -v node
csharp    clang                           command -v clang
csharp    mono-mcs                        command -v mcs
csharp    mono-runtime                    command -v mono
csharp    libmono-system-numerics4.0-cil  test -d /usr/lib/mono/gac/System.Numerics || ! command -v apt-get
TABLE
}

has_header() {
    echo "#include <$1>" | cc -E -
}

# For the labels in pictures. Only Debian is known to come without any.
has_font() {
    ! command -v apt-get || find /usr/share/fonts -name '*.[ot]tf' | grep .
}

clang_has() {
    find "$(clang -print-resource-dir)" -name "$1" | grep .
}

missing=$(needs | while read -r group package check; do
    case " $* " in
    *" $group "*) eval "$check" </dev/null >/dev/null 2>&1 || printf ' %s' "$package" ;;
    esac
done)
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo
if ! command -v apt-get >/dev/null || ! command -v "${as_root:-true}" >/dev/null; then
    echo "Please install what is missing, then try again. Debian's names for it are:$missing" >&2
    exit 1
fi

echo "Installing missing packages with ${as_root:+sudo }apt-get:$missing"
$as_root apt-get update -qq
# shellcheck disable=SC2086 # One word a package.
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 \
    install -y -qq --no-install-recommends $missing
