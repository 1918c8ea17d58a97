#!/bin/sh
# Runs a Windows program under a Wine of the checkout's own, in .cache/wine, which it sets up the first time.
# Usage: run-wine.sh PROGRAM.exe [ARGUMENT...]
set -eu
cache="$(cd "$(dirname "$0")/../.." && pwd)/.cache"
export WINEPREFIX="$cache/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe,winedbg.exe=' # No downloads, menus or crash dialogs.
unset DISPLAY WAYLAND_DISPLAY

mkdir -p "$WINEPREFIX"
# Wine's services outlive a program, and would hold its pipes open if it were the one to start them.
flock --close "$WINEPREFIX" wine cmd /c exit </dev/null >/dev/null 2>&1
exec wine "$@"
