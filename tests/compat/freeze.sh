#!/bin/sh
# Freezes a release: its headers, its names, and a sample of each stored format. Once it is out, never do so again.
# Usage: tests/compat/freeze.sh [--again] vN
set -eu
cd "$(dirname "$0")/../.."
case $* in
v[0-9]*) [ ! -e "tests/compat/$1" ] || { echo "$1 is frozen. If it was never released, use --again." >&2 && exit 2; } ;;
"--again v"[0-9]*) shift ;;
*) echo "Usage: $0 [--again] vN" >&2 && exit 2 ;;
esac
cmake --preset release >/dev/null
cmake --build build --parallel "${JOBS:-2}" --target limber_program make_samples >/dev/null
root=$PWD limber=$PWD/build/limber work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir -p "$work/frozen/include/limber" "$work/frozen/samples"
cp include/limber/*.h adapters/*/include/limber/*.h "$work/frozen/include/limber"
tests/compat/names.sh "$limber" >"$work/frozen/names.txt"

cd "$work"
"$root/build/tests/compat/make_samples" take.csv clips.glb frozen/samples/packets.txt
cd frozen/samples
"$limber" record --source ../../take.csv --speed 100 -o recording.csv
"$limber" prefs --set hands.pose=wrist --set body.yaw.rate=5 --set track.loss.freeze=on --save settings.json
"$limber" calibrate recording.csv --hand-pose wrist -o calibration.json
"$limber" solve recording.csv --settings settings.json --calibration calibration.json -o capture.limbcap
"$limber" rig ../../clips.glb --map >map.json
{ head -n 1 recording.csv && tail -n 36 recording.csv; } >../../ending.csv
"$limber" solve ../../ending.csv --settings settings.json --calibration calibration.json -o bones.json

rm -rf "$root/tests/compat/$1"
cp -R "$work/frozen" "$root/tests/compat/$1"
