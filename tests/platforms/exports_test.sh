#!/bin/sh
# The shared library exports just the names of exports.txt, which are those that the headers declare. The static one
# takes no name that a host might want.
# Usage: exports_test.sh SHARED_LIBRARY STATIC_LIBRARY
set -eu
source=$(cd "$(dirname "$0")/../.." && pwd)
list="$source/tests/platforms/exports.txt"

if ! "$source/scripts/exports.sh" "$1" | diff -u "$list" -; then
    echo "The exports have changed. Losing one breaks hosts. If there are only new ones, run \`make exports\`."
    exit 1
fi
cat "$source"/include/limber/*.h | tr '\n;' ' \n' | sed -n 's/.*LIMBER_API [^(]*[ *]\(limber_[a-z_0-9]*\)(.*/\1/p' |
    LC_ALL=C sort | diff -u "$list" -

# Names that begin with _ or a dot are the toolchain's.
names=$("${NM:-nm}" -g --defined-only "$2")
if echo "$names" | awk 'NF == 3 { print $3 }' | grep -Ev '^(limber_|lb_|[_.])'; then
    echo "Names with linkage must begin limber_ or lb_."
    exit 1
fi
