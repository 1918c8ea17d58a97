#!/bin/sh
# Holds Limber's files against headless Blender.
# Usage: tests/blender/run.sh PROGRAM [TEST...]
set -eu
program=$(realpath "$1")
shift
blender=$(command -v "${BLENDER:-blender}")
# Debian's Blender takes the first Python on the path for its own.
PATH=/usr/bin:/bin exec "$blender" --background --factory-startup --python-exit-code 1 \
    --python "$(dirname "$0")/blender_test.py" -- "$program" "$@"
