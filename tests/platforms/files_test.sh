#!/bin/sh
# Lays out a folder for files.c, and checks from outside what that left in it.
# Usage: files_test.sh [EMULATOR...] PROGRAM
# shellcheck source=tests/project/common.sh
. "$(dirname "$0")/../project/common.sh"
name='Zoë 踊り 💃'
mkdir "$name"
cp avatar.bvh "$name/$name.bvh"
printf '{"volume": 7}' >"$name/old.json"
printf 'left by a crash' >"$name/old.json.limber-tmp"
printf '{}' >locked.json
chmod a-w locked.json
printf '{}' >held.json

"$@" "$work"

grep 'vr.body.yaw.threshold' "$name/new $name.json"
grep '"volume": 7' "$name/old.json"
grep -x '{}' locked.json
[ "$(find . -type f | wc -l)" -eq 7 ] # No temporary file, and none under a garbled name.
