#!/bin/sh
# Runs hash.c on its own scenes and, if ../shared is there, on real files, and compares what it prints with
# hashes.txt. After a change that is meant to move a pose, `make hashes` rewrites that.
# Usage: hash_test.sh OUTPUT [EMULATOR...] PROGRAM
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data="$here/../../../shared/data"
output=$1
shift
rm -f "$output"

if [ -d "$data" ]; then
    set -- "$@" "$data/avatars/vrm0_godette.vrm" "$data/recordings/beatsaber_expert.bsor" \
        "$data/bvh/cmu_daz.bvh" "$data/avatars/ue_clips_addon.glb"
elif [ "${CI:-}" = true ]; then
    echo "$data is missing, and CI must hash real files." >&2
    exit 1
else
    echo "$data is missing, so real files are skipped."
fi

hashes=$("$@")
printf '%s\n' "$hashes" | tr -d '\r' | tee "$output"

# The lines of real files come last.
if [ -d "$data" ]; then cat "$here/hashes.txt"; else sed '/a crowd$/q' "$here/hashes.txt"; fi | diff -u - "$output"
