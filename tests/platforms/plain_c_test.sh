#!/bin/sh
# The library is plain C11 that MSVC would accept, as far as can be told without MSVC. clang reads it as strict C11
# for that compiler's target, with _MSC_VER and without __GNUC__.
# Usage: plain_c_test.sh JSMN_FOLDER
set -eu
jsmn=$1
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
headers=$(dirname "$(echo '#include <windows.h>' | x86_64-w64-mingw32-gcc -M -xc - | grep -o '/[^ ]*/windows\.h')")

# MinGW's and clang's headers stand in for Microsoft's. After them, all that clang has and MSVC lacks is forbidden.
{
    printf '#include <%s.h>\n' assert errno float inttypes limits math stdarg stdbool stddef stdint stdio stdlib string
    printf '#include <emmintrin.h>\n'
    printf '#ifdef WITH_WINDOWS\n#define WIN32_LEAN_AND_MEAN\n'
    printf '#include <%s.h>\n' fcntl io sys/stat windows
    printf '#endif\n'
    printf '#undef %s\n' __clang__ __GNUC__ __MINGW32__ __attribute__
    for word in __attribute__ __extension__ __typeof__ __auto_type __asm__ __int128 __restrict__ _Atomic _Complex \
        max_align_t aligned_alloc ssize_t __builtin_expect $(grep -rhoE '__builtin_[a-z_0-9]+' src); do
        echo "#pragma GCC poison $word"
    done
} >"$work/prelude.h"
cp "$jsmn/jsmn.h" "$work"

accepts() {
    clang --target=x86_64-pc-windows-msvc -fms-extensions -fno-ms-compatibility -fms-compatibility-version=19.28 \
        -std=c11 -pedantic-errors -Wall -Wvla -Werror -fsyntax-only \
        -Iinclude -Isrc -isystem "$work" -isystem "$headers" -include "$work/prelude.h" "$@" || return
    for file; do # MSVC has never had `int a[static 3]`.
        if [ -f "$file" ] && grep -Hn '\[static ' "$file"; then return 1; fi
    done
}

# shellcheck disable=SC2046 # No path in src has a space.
accepts $(grep -rL --include '*.c' '<windows.h>' src)
# shellcheck disable=SC2046
accepts -DWITH_WINDOWS $(grep -rl --include '*.c' '<windows.h>' src)

# The check can fail.
echo 'int f(int n) { return n; }' >"$work/fault.c"
accepts "$work/fault.c"
while read -r fault; do
    echo "$fault" >"$work/fault.c"
    if accepts "$work/fault.c" >/dev/null 2>&1; then
        echo "This was allowed: $fault"
        exit 1
    fi
done <<'FAULTS'
int f(int n) { int a[n]; return a[0] = 1; }
int f(int n) { return ({ n; }); }
int f(int n) { return __builtin_expect(n, 1); }
int f(int a[static 3]) { return a[0]; }
void *f(void *p) { return p + 1; }
struct { int a; } empty = {};
typedef float lanes __attribute__((vector_size(16)));
FAULTS
