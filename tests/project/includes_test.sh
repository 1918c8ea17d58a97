#!/bin/sh
# The check of include direction passes this tree, and catches each kind of breach.
set -eu
check=$(cd "$(dirname "$0")/../../scripts" && pwd)/check-includes.sh
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$check"

refuses() {
    mkdir -p "$work/$(dirname "$1")"
    echo "#include $2" >"$work/$1"
    if "$check" "$work"; then
        echo "$1 was allowed to include $2"
        exit 1
    fi
    rm "$work/$1"
}

refuses src/base/a.c '"rig/pose.h"'
refuses src/solve/a.c '"limber/track.h"'
refuses src/rig/a.c '"../body/state.h"'
refuses src/unlisted/a.c '"base/quat.h"'
refuses include/limber/rig.h '"base/quat.h"'
refuses include/limber/rig.h '<limber/body.h>'
refuses cli/a.c '"base/quat.h"'
refuses examples/a.c '"util/json.h"'
refuses src/util/a.c '"limber/io.h"'
