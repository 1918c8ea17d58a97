#!/bin/sh
# Uses the program of a cross build as its users would, with names in UTF-8. tests/cli covers the native one.
# Usage: program_test.sh [EMULATOR...] PROGRAM
# shellcheck source=tests/project/common.sh
. "$(dirname "$0")/../project/common.sh"
name='Zoë 踊り 💃'
mkdir "$name"
mv avatar.bvh "$name/$name.bvh"
case "$*" in *.exe) slash=\\ ;; *) slash=/ ;; esac
avatar="$name$slash$name.bvh" dance="$name$slash$name.glb"

"$@" solve --avatar "$avatar" still.csv -o "$dance" >said
grep -F "Wrote $dance" said
head -c 4 "$name/$name.glb" | grep glTF

# An output replaces an old file wholly or not at all, and never an input.
cp "$name/$name.glb" before.glb
printf 'time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1\n1,head,0,tall,0,0,0,0,1\n2,head,0,1,0,0,0,0,1\n' >bad.csv
refuses 'bad.csv: line 3' "$@" solve bad.csv -o "$dance"
refuses 'is also an input' "$@" solve --avatar "$dance" still.csv -o "./$name/$name.glb"
chmod a-w "$name/$name.glb"
refuses 'it is read-only' "$@" solve still.csv -o "$dance"
chmod u+w "$name/$name.glb"
cmp before.glb "$name/$name.glb"
"$@" solve still.csv -o "$dance"
if cmp before.glb "$name/$name.glb"; then exit 1; fi
refuses "$name.vrm: No such file" "$@" rig "$name.vrm"
echo '; FBX 7.4.0 project file' >clip.fbx
refuses 'built without Assimp' "$@" rig clip.fbx

"$@" prefs --set body.yaw.threshold=0.5 --save "$name$slash$name.json"
"$@" prefs --set hands.pose=wrist --save "$name$slash$name.json"
grep '"body.yaw.threshold": 0.5' "$name/$name.json"
[ "$(find "$name" -type f | wc -l)" -eq 3 ] # No temporary file, and none under a garbled name.

mkdir "clips $name"
awk 'NR == 1; END { for (i = 0; i <= 60; i++) print i / 30 ",head,0,1.6," i / 100 ",0,0,0,1" }' still.csv >walk.csv
"$@" solve walk.csv -o "clips $name$slash$name.bvh"
"$@" eval "clips $name" --each >said
grep -F "$name" said

if "$@" render "$dance" -o "$name.png" 2>said; then
    head -c 4 "$name.png" | grep -c PNG
else
    grep 'built without cairo' said
    [ "$slash" = / ] || [ "${CI:-}" != true ]
fi

# The live sources: a file, no OpenXR runtime, and the fakes.
"$@" live --source walk.csv --speed 10 --record "$name.csv"
[ "$(grep -c ',head,' "$name.csv")" -eq 61 ]
XR_RUNTIME_JSON=absent.json refuses 'OpenXR' "$@" devices --source openxr
: "${FAKE_OPENVR:?}"
library="openvr.${FAKE_OPENVR##*.}"
cp "$FAKE_OPENVR" "$name/$library"
LIMBER_FAKE_RECORDING=walk.csv "$@" record --source openvr --openvr-library "$name$slash$library" --seconds 1 -o taken.csv
grep -c ',head,.*,1\.6' taken.csv
if [ "${FAKE_OPENXR:-}" ]; then
    cp "$FAKE_OPENXR" openxr_loader.dll
    LIMBER_FAKE_RECORDING=walk.csv "$@" record --source openxr --seconds 1 -o taken-openxr.csv
    grep -c ',head,.*,1\.6' taken-openxr.csv
fi
