# shellcheck shell=sh
# The start of each test here, which then works in an empty folder outside the checkout.
set -eux
source=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# runs COMMAND...: checks what a build of examples/first_pose.c says.
runs() {
    "$@" "$work/avatar.bvh" >said
    grep 'hangs 0\.[6-9][0-9] m' said
}

# refuses MESSAGE COMMAND...
refuses() {
    message=$1
    shift
    if "$@" >said 2>&1; then exit 1; fi
    tr -s ' \n' ' ' <said | grep "$message"
}

cp "$source/tests/project/avatar.bvh" .
printf 'time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1\n1,head,0,1.5,0,0,0,0,1\n' >still.csv
