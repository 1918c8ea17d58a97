#!/bin/sh
# Installs a build, and builds and runs the first example in each way that a host can.
# Usage: install_test.sh BUILD_FOLDER
set -eux
source=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cmake --install "$1" --prefix "$work/prefix"
cd "$work"

printf 'time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1\n' >still.csv
prefix/bin/limber solve still.csv -o avatar.vrm

runs() {
    for program; do
        "$program" >said
        grep 'hangs 0\.[6-9][0-9] m' said
    done
}

cmake -S "$source/tests/project" -B installed -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build installed
runs installed/with_static installed/with_shared

libraries=$(dirname "$(find "$work/prefix" -name liblimber.so)")
# shellcheck disable=SC2046,SC2086 # Flags are words.
${CC:-cc} ${CFLAGS:-} "$source/examples/first_pose.c" -o with_pkg_config -Wl,-rpath,"$libraries" \
    $(PKG_CONFIG_PATH="$libraries/pkgconfig" pkg-config --cflags --libs limber)
runs ./with_pkg_config

CFLAGS='' cmake -S "$source/tests/project" -B embedded -DLIMBER_SOURCE="$source"
if grep -i -e cairo -e criterion embedded/CMakeCache.txt | grep -v '^//'; then exit 1; fi
cmake --build embedded
runs embedded/with_static embedded/with_shared

# The shared library exports what the headers declare, and nothing else.
sed -n 's/^LIMBER_API [^(]*[ *]\(limber_[a-z_0-9]*\)(.*/\1/p' prefix/include/limber/*.h | sort >declared
nm -D --defined-only "$libraries/liblimber.so" | awk '$3 !~ /^_/ { print $3 }' | sort >exported
diff declared exported
