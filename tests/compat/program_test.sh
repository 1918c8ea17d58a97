#!/bin/sh
# Today's program keeps every preference, command and option of a release, and takes its files.
# Usage: program_test.sh RELEASE_FOLDER PROGRAM
here=$(cd "$(dirname "$0")" && pwd)
release=$1 limber=$2
# shellcheck source=tests/project/common.sh
. "$here/../project/common.sh"

"$here/names.sh" "$limber" >names.txt
awk -f "$here/kept.awk" "$release/names.txt" names.txt

# The check catches each kind of break.
for edit in '/^command rig/d' '/^option solve --avatar$/d' '/^value solve --scale none/d' 's/ body.yaw.rate / body.rate /' \
    's/hands.pose palm 1/hands.pose palm 3/' 's/^range scale.blend .*/range scale.blend 0 0.5/'; do
    sed "$edit" "$release/names.txt" >edited.txt
    refuses 'Gone or changed' awk -f "$here/kept.awk" "$release/names.txt" edited.txt
done

cp "$release"/samples/* .
"$limber" solve capture.limbcap -o played.glb

# The stored bones are of the recording's last frames. A later solver may differ, but not by much.
{ head -n 1 recording.csv && tail -n 36 recording.csv; } >ending.csv
"$limber" solve ending.csv --settings settings.json --calibration calibration.json -o today.json
"$limber" compare bones.json today.json --tolerance 15 >said
grep leftLowerArm said
grep '6 frames' said

sed 's/"version": *[0-9]*/"version": 9999/' bones.json >newer.json
refuses 'version 9999, from a newer Limber' "$limber" compare newer.json today.json
