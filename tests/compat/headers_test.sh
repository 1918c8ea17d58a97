#!/bin/sh
# Today's headers keep every function, struct layout and constant of a release. The test of exports shows that the
# library has all that they declare.
# Usage: headers_test.sh RELEASE_FOLDER
set -eu
here=$(cd "$(dirname "$0")" && pwd)
release=$1 work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# facts NAME HEADER...
facts() {
    name=$work/$1
    shift
    mkdir -p "$name/limber"
    cp "$@" "$name/limber"
    echo '#include <openxr/openxr.h>' | "${CC:-cc}" -E - >/dev/null 2>&1 || [ "${CI:-}" = true ] || rm "$name/limber/openxr.h"
    awk -f "$here/facts.awk" "$name"/limber/*.h | "${CC:-cc}" -I"$name" -x c -o "$name/print" -
    "$name/print" >"$name.txt"
}

facts frozen "$release"/include/limber/*.h
facts today "$here"/../../include/limber/*.h "$here"/../../adapters/*/include/limber/*.h
awk -f "$here/kept.awk" "$work/frozen.txt" "$work/today.txt"
echo "$(wc -l <"$work/frozen.txt") facts are kept."

# after EDIT: compares the release with a copy of itself that has this edit.
after() {
    rm -rf "$work/copy" && mkdir "$work/copy"
    for header in "$release"/include/limber/*.h; do sed "$1" "$header" >"$work/copy/${header##*/}"; done
    facts edited "$work"/copy/*.h
    awk -f "$here/kept.awk" "$work/frozen.txt" "$work/edited.txt" || true
}

# The check catches each kind of break, and lets a struct and a list grow.
after 's/limber_body_reset(/limber_body_clear(/; s/float yaw, float pitch/float pitch, float yaw/
       s/LIMBER_BONE_JAW,/LIMBER_BONE_TAIL, &/; s/float yaw, pitch;/float pitch, yaw;/; s/float scale; /int32_t scale; /
       s/^} limber_ground;/float grip; &/; s/uint32_t reserved;/uint16_t reserved, more;/' >"$work/said"
for fault in 'void limber_body_reset' limber_camera_point 'LIMBER_BONE_JAW 24' 'field limber_desktop yaw' \
    'field limber_play_space scale' 'struct limber_ground'; do
    grep -q "Gone or changed: .*$fault" "$work/said" || { echo "It misses: $fault" && exit 1; }
done
grep -q 'past the old sizeof.* more ' "$work/said"
after 's/^} limber_device;/double more; &/; s/^    LIMBER_ROLE_COUNT/LIMBER_ROLE_TAIL, &/' >"$work/said"
diff /dev/null "$work/said"
