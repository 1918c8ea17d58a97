#!/bin/sh
# Installs conda-forge's cairo for Windows into .cache/windows, and gathers in .cache/windows/runtime the libraries
# that it loads, with their licences. Without it, limber.exe is built but cannot draw.
# Usage: scripts/cairo-windows.sh
set -eu
folder="$(cd "$(dirname "$0")/.." && pwd)/.cache/windows"
[ ! -d "$folder/runtime" ] || exit 0

if ! command -v micromamba >/dev/null; then
    echo "cairo for Windows is installed with micromamba, which was not found." >&2
    [ "${CI:-}" != true ]
    exit
fi
echo "Installing cairo for Windows with micromamba into $folder"
micromamba create --quiet --yes --prefix "$folder" --platform win-64 --override-channels --channel conda-forge cairo=1.18
cd "$folder"
rm -rf gathered
mkdir gathered

# gather NAME: takes a library and those that it needs, but for what Windows 10 has itself.
gather() {
    case $1 in api-ms-* | ucrtbase.dll) return ;; esac
    [ -f "Library/bin/$1" ] && [ ! -f "gathered/$1" ] || return 0
    cp "Library/bin/$1" gathered
    record=$(grep -l "\"Library/bin/$1\"" conda-meta/*.json)
    package=$(sed -n 's/.*"extracted_package_dir": "\(.*\)".*/\1/p' "$record")
    notices="gathered/licenses/$(basename "$record" .json)"
    mkdir -p "$notices"
    cp "$package/info/about.json" "$notices" # It names the licence and the source, even where there is no text.
    [ ! -d "$package/info/licenses" ] || cp -RT "$package/info/licenses" "$notices"
    for needed in $(x86_64-w64-mingw32-objdump -p "gathered/$1" | sed -n 's/.*DLL Name: //p' | tr '[:upper:]' '[:lower:]'); do
        gather "$needed"
    done
}

gather cairo.dll
mv gathered runtime
