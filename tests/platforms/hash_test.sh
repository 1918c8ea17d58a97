#!/bin/sh
# Runs hash.c on its own scenes and, if ../shared is there, on real files, and keeps what it prints.
# Usage: hash_test.sh OUTPUT [EMULATOR...] PROGRAM
set -eu
data="$(cd "$(dirname "$0")/../../.." && pwd)/shared/data"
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
