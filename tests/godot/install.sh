#!/bin/sh
# Installs Godot, a display with a software driver, and Monado from Debian unstable.
# Exits with 75 if unstable cannot be installed today.
set -eu
cd "$(dirname "$0")/../.."
scripts/unstable.sh install godot ca-certificates xvfb xauth libgl1 libegl1 libglx-mesa0 libgl1-mesa-dri
tests/monado/inside.sh true
