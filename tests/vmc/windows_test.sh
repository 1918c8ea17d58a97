#!/bin/sh
# Streams from limber.exe to liblo's receiver, under Wine, as a VTuber would: with an avatar and no other option.
# Usage: windows_test.sh WINE PROGRAM FAKE_OPENVR FAKE_OPENXR
# shellcheck source=tests/project/common.sh
. "$(dirname "$0")/../project/common.sh"
wine=$1 program=$2
cc -o liblo_dump "$source/tests/vmc/liblo_dump.c" -llo
./liblo_dump >received &
receiver=$!
trap 'kill "$receiver"; rm -rf "$work"' EXIT

# limber ARGUMENT...: runs it for a user whose folders are here. Wine sets those itself, so a batch file does.
here="Z:$(printf %s "$work" | tr / '\134')"
limber() {
    printf '@set APPDATA=%s\r\n@set LOCALAPPDATA=%s\r\n@set TEMP=%s\\temp\r\n@"Z:%s" %s\r\n' \
        "$here" "$here" "$here" "$(printf %s "$program" | tr / '\134')" "$*" >run.bat
    "$wine" cmd /c run.bat >said 2>&1 || { cat said && exit 1; }
    cat said
}

# received_frames COUNT
received_frames() {
    for _ in $(seq 100); do
        [ "$(grep -c '"RightFoot"' received)" -lt "$1" ] || break
        sleep 0.1
    done
    [ "$(grep -c '^/VMC/Ext/Bone/Pos sfffffff "RightFoot"' received)" -eq "$1" ]
}

until grep listening received; do kill -0 "$receiver" && sleep 0.1 || exit; done
printf 'time,device,px,py,pz,qx,qy,qz,qw\n0,head,2,1.6,-1,0,0,0,1\n1,head,2,1.6,-1,0,0,0,1\n' >aside.csv
limber solve aside.csv -o me.glb
limber live --avatar me.glb --source aside.csv --speed 10
received_frames 2
grep -x '/VMC/Ext/T f 1.000000' received
grep -E '^/VMC/Ext/OK iiii 1 [0-3] 0 1$' received
awk '/"Hips"/ { found = $4 > 1.8 && $4 < 2.3 && $5 > 0.7 && $5 < 1.1 && $6 > 0.7 && $6 < 1.2 } END { exit !found }' received
if grep -E 'malformed|Eye|Jaw|Thumb' received; then exit 1; fi

# SteamVR is in a Steam library of the user's choosing, and no OpenXR loader is on the machine.
mkdir -p temp openvr 'Spiele ü/bin/win64' runtime
cp "$3" 'Spiele ü/bin/win64/openvr_api.dll'
cp "$4" runtime/fake.dll
printf '{"runtime": ["%s\\\\Spiele ü"]}' "$(printf %s "$here" | sed 's/\\/\\\\/g')" >openvr/openvrpaths.vrpath
printf '{"file_format_version": "1.0.0", "runtime": {"library_path": ".\\\\fake.dll"}}' >runtime/fake.json
awk 'BEGIN { print "time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1"
    print "0,left_hand,-0.7,1.4,0.08,0,0.707107,0,0.707107\n0,right_hand,0.7,1.4,0.08,0,-0.707107,0,0.707107" }' >t_pose.csv
export XR_RUNTIME_JSON="$here\\runtime\\fake.json" LIMBER_FAKE_RECORDING=t_pose.csv LIMBER_FAKE_NAME=SteamVR/OpenXR
limber live --avatar me.glb --seconds 3 --rate 30
sent=$(sed -n 's/.*and sent \([0-9]*\) to 127.0.0.1:39539.*/\1/p' said)
received_frames $((sent + 2))
[ -z "$(ls temp)" ]
limber live --avatar me.glb --source openxr --seconds 0.2
grep 'Using the calibration in .*Limber.calibration.json' said

# Without XR_RUNTIME_JSON, the registry names the runtime.
key='HKLM\SOFTWARE\Khronos\OpenXR\1'
"$wine" reg add "$key" /v ActiveRuntime /d "$XR_RUNTIME_JSON" /f
unset XR_RUNTIME_JSON
limber devices --source openxr
"$wine" reg delete "$key" /f
grep 'openxr shows 3 devices' said
