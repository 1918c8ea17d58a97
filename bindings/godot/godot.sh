#!/bin/sh
# Runs Godot: the one that $GODOT names, or else Debian unstable's, which it installs first.
# Usage: bindings/godot/godot.sh ARGUMENT...   Exits with 75 if unstable cannot be installed today.
set -eu
[ -z "${GODOT:-}" ] || exec "$GODOT" "$@"
unstable=$(dirname "$0")/../../scripts/unstable.sh
"$unstable" install godot ca-certificates >&2
exec "$unstable" run env HOME="${GODOT_HOME:-/tmp/limber-godot-$(id -u)}" godot "$@"
