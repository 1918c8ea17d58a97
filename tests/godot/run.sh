#!/bin/sh
# Unpacks the add-on's zip into a new project, and tests it in the real engine. `make test-godot` runs it.
# Usage: tests/godot/run.sh [SUITE [WORD]]   One suite, such as movement, and its tests whose names have the word.
# Exits with 75 if Debian unstable cannot be installed today.
set -eu
cd "$(dirname "$0")/../.."
project=build/godot/test
data=../shared/data
GODOT_HOME=$(mktemp -d /tmp/limber-godot-XXXXXX)
export GODOT_HOME
trap 'rm -rf "$GODOT_HOME"' EXIT
tests/godot/install.sh

# solve AVATAR RECORDING HINTS
solve() {
    build/limber solve --as-live --avatar "$project/avatars/$1.glb" --set "body.hints=$3" "$project/references/$2" \
        --output "$project/references/$1-$2-$3.json" >/dev/null
}

# Has Godot's importer rename an avatar's bones and turn their axes to the humanoid profile's.
retarget() {
    {
        printf '[gd_resource type="BoneMap" format=3]\n[sub_resource type="SkeletonProfileHumanoid" id="profile"]\n'
        printf '[resource]\nprofile = SubResource("profile")\n'
        build/limber rig "$1" | sed -n '/(none)/d; /^Bones/,/^$/s/^  \(.\)\([^ ]*\) *\(.*\)/bone_map\/\u\1\2 = \&"\3"/p'
    } >$project/bone_map.tres
    printf '[remap]\nimporter="scene"\n[params]\n_subresources={"nodes": {"PATH:%s": {%s}}}\n' \
        "$2" '"retarget/bone_map": Resource("res://bone_map.tres")' >"$1.import"
}

add_shared_data() {
    mkdir $project/avatars
    cp $data/recordings/beatsaber_short.bsor $data/vive/walking.csv $project/references
    for file in cesium_man.glb kenney_mixamo_names.glb mannequiny.glb ue_female.glb ue_sintel.glb vrm0_robot.vrm; do
        cp "$data/avatars/$file" "$project/avatars/${file%.*}.glb" # Godot imports a VRM only under this ending.
    done
    cp $data/avatars/ue_female.glb $project/avatars/retargeted.glb
    retarget $project/avatars/retargeted.glb Armature/Skeleton3D
    for file in "$project"/avatars/*.glb; do
        avatar=$(basename "$file" .glb)
        solve "$avatar" walking.csv on
        solve "$avatar" beatsaber_short.bsor on
        solve "$avatar" beatsaber_short.bsor off
    done
}

make_project() {
    rm -rf $project
    cp -R tests/godot/project $project
    unzip -q build/godot/limber-godot-*[0-9].zip -d $project
    cp -R build/godot/demo/demo bindings/godot/make_recording.gd $project
    mkdir $project/references
    touch $project/references/.gdignore
    build/limber prefs --markdown >$project/references/preferences.md
    if [ -d $data ]; then
        add_shared_data
    elif [ "${CI:-}" = true ]; then
        echo "../shared is absent, and CI needs it." >&2
        exit 1
    fi
}

# judge NAME COMMAND...: fails unless it succeeds, says "ok", and leaves Godot nothing to report at exit.
judge() {
    log=$project/$1.log
    echo "== $1"
    shift
    status=0
    timeout "${GODOT_SECONDS:-300}" "$@" >"$log" 2>&1 || status=$?
    # Godot's OpenXR module leaks its interaction profiles in any project.
    faults=$(grep -E 'SCRIPT ERROR|leaked|at exit' "$log" | grep -v OpenXRAPI || true)
    if [ $status -eq 0 ] && grep -q '^ok ' "$log" && [ -z "$faults" ]; then
        grep -E '^(ok |    [a-z])' "$log"
    else
        grep -v '^.\[\|^\[\|^$' "$log" | tail -n 60
        failed=1
    fi
}

# A software driver draws, on a display of its own.
# shellcheck disable=SC2120 # The words are optional.
run_suite() {
    suite=$1
    shift
    set -- --path $project --script "${suite}_test.gd" -- "$@"
    display="env HOME=$GODOT_HOME xvfb-run --auto-servernum godot --audio-driver Dummy"
    # shellcheck disable=SC2086 # $display is several words.
    case $suite in
    network) judge "$suite" bindings/godot/godot.sh --headless "$@" ;;
    render) judge "$suite" scripts/unstable.sh run $display --fixed-fps 90 "$@" ;;
    openxr) judge "$suite" tests/monado/inside.sh tests/godot/on_monado.sh $display --xr-mode on --rendering-method mobile "$@" ;;
    *) judge "$suite" bindings/godot/godot.sh --headless --fixed-fps 90 "$@" ;;
    esac
}

failed=0
make_project
judge editor bindings/godot/godot.sh --headless --editor --path $project
if [ $# -gt 0 ]; then
    run_suite "$@"
else
    for each in lint devices movement controls calibration lifetime parity network render openxr; do
        run_suite $each
    done
fi
exit $failed
