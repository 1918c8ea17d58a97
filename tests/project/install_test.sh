#!/bin/sh
# Installs a build into an empty prefix and moves it. Then does the main job, and builds hosts in each way that one can.
# Usage: install_test.sh BUILD_FOLDER [ADAPTER...]
# shellcheck source=tests/project/common.sh
. "$(dirname "$0")/common.sh"
build=$1
shift
cmake --install "$build" --prefix "$work/elsewhere"
mv elsewhere prefix
libraries=$(dirname "$(find "$work/prefix" -name liblimber.so)")
if grep -rF -e "$source" -e /usr/lib "$libraries/cmake" "$libraries/pkgconfig"; then exit 1; fi

manual=$work/prefix/share/doc/limber
test -s "$manual/CHANGELOG.md"
"$source/tests/project/links_test.sh" "$manual"
diff -r "$source/examples" "$manual/examples"

# The check of links must be able to fail.
mkdir pages
for link in gone.md '#gone' ../still.csv; do
    printf '# Here\n[Good](README.md#here), [bad](%s)\n' "$link" >pages/README.md
    refuses "broken: ./README.md: $link" "$source/tests/project/links_test.sh" pages
done

prefix/bin/limber solve --avatar avatar.bvh still.csv -o dance.glb
prefix/bin/limber render dance.glb --recording still.csv -o dance.png
head -c 4 dance.png | grep -c PNG

# For each adapter, a host that includes its headers and links all of its functions.
for adapter; do
    {
        for header in "$source/adapters/$adapter"/include/limber/*.h; do
            echo "#include <limber/${header##*/}>"
        done
        echo 'void (*volatile used)(void); int main(void) {'
        nm -g --defined-only "$libraries/liblimber_$adapter.a" | sed -n 's/.* T \(limber_.*\)/used = (void (*)(void))\1;/p' | grep .
        echo 'return !used; }'
    } >"$adapter.c"
done

jolt="$source/.cache/jolt"
cmake -S "$source/tests/project" -B found -DCMAKE_PREFIX_PATH="$work/prefix;$jolt" \
    -DADAPTERS="$(echo "$*" | tr ' ' ';')" -DADAPTER_SOURCES="$work"
cmake --build found
runs found/with_static
runs found/with_shared
for adapter; do "found/with_$adapter"; done
refuses 'no adapter for havok: it was not built' cmake found -DADAPTERS=havok

# with_pkg_config PACKAGE SOURCE
with_pkg_config() {
    flags=$(PKG_CONFIG_PATH="$libraries/pkgconfig" pkg-config --cflags --libs "$1")
    # shellcheck disable=SC2086 # Flags are words.
    ${CC:-cc} ${CFLAGS:-} "$2" -o with_pkg_config -L"$jolt/lib" -Wl,-rpath,"$libraries:$jolt/lib" $flags
}

with_pkg_config limber "$manual/examples/first_pose.c"
runs ./with_pkg_config
for adapter; do
    with_pkg_config "limber-$adapter" "$adapter.c"
    ./with_pkg_config
done

# Each header stands alone, in C and in C++.
${CC:-cc} -x c -std=c11 -pedantic-errors -fsyntax-only -Iprefix/include prefix/include/limber/*.h
${CC:-cc} -x c++ -std=c++11 -pedantic-errors -fsyntax-only -Iprefix/include prefix/include/limber/*.h
