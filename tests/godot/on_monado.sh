#!/bin/sh
# Runs a command while Monado plays the demo's recording in a loop.
# Usage, under tests/monado/inside.sh: tests/godot/on_monado.sh COMMAND...
set -eu
project=build/godot/test
: >$project/monado.ready
build/tests/monado/monado_play $project/demo/recording.csv grip loop >$project/monado.ready 2>$project/monado.log &
player=$!
trap 'kill $player' EXIT
until grep -q ready $project/monado.ready; do
    kill -0 $player 2>/dev/null || { cat $project/monado.log && exit 1; }
    sleep 0.2
done
"$@"
