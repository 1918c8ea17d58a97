#!/bin/sh
# Installs Jolt Physics from conda-forge into .cache/jolt, where CMake looks for it. Without it, all else still builds.
# Usage: scripts/jolt.sh
set -eu
folder="$(cd "$(dirname "$0")/.." && pwd)/.cache/jolt"
[ ! -f "$folder/lib/cmake/Jolt/JoltConfig.cmake" ] || exit 0

give_up() {
    if [ "${CI:-}" = true ]; then
        echo "$1, and CI must test Jolt's adapter." >&2
        exit 1
    fi
    echo "$1, so Jolt's adapter is left out. To use a Jolt 5.5 of your own, name its folder in CMAKE_PREFIX_PATH." >&2
    exit 0
}

command -v micromamba >/dev/null || give_up "Jolt is installed with micromamba, which was not found"
echo "Installing Jolt Physics with micromamba into $folder"
micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge jolt-physics=5.5 ||
    give_up "micromamba could not install jolt-physics 5.5"
