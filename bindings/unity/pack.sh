#!/usr/bin/env bash
# Makes the whole Unity package: this folder, the C# binding, and the C library for each platform given.
# Usage: bindings/unity/pack.sh NEW_FOLDER LIBRARY...
#
# A LIBRARY is limber.dll, liblimber.so or liblimber.dylib for a desktop, or android=PATH for an ARM64 headset.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

fail() {
    echo "pack.sh: $1" >&2
    exit 1
}

(($# >= 2)) || fail "usage: pack.sh NEW_FOLDER LIBRARY..."
package=$1
shift
[[ ! -e $package ]] || fail "$package is there already"
for library in "$@"; do
    [[ -f ${library#android=} ]] || fail "${library#android=} is not a file"
    [[ $library =~ \.(dll|so|dylib)$ ]] || fail "$library is not a .dll, .so or .dylib"
done

mkdir -p "$package"
cp -R "$here/package.json" "$here/Runtime" "$here/Samples~" "$package"
cp -R "$here/../csharp/src/." "$package/Runtime/Binding"
rm "$package/Runtime/Binding/LimberSharp.csproj"
cp "$here/../../LICENSE" "$package/LICENSE.md"
cp "$here/../../docs/csharp.md" "$package/README.md"

# Scenes refer to scripts by these numbers, so each comes from its file's path and is the same in every release.
(cd "$package" && find . -mindepth 1 ! -name 'Samples~') | while read -r path; do
    guid=$(printf 'limber/%s' "$path" | git hash-object --stdin | cut -c 1-32)
    printf 'fileFormatVersion: 2\nguid: %s\n' "$guid" >"$package/$path.meta"
done

# These get no .meta: Unity writes their import settings, from the folder's name and the extension.
for library in "$@"; do
    case $library in
    android=*) target=Android/arm64-v8a/liblimber.so ;;
    *.dll) target=x86_64/limber.dll ;;
    *.so) target=x86_64/liblimber.so ;;
    *.dylib) target=macOS/liblimber.dylib ;;
    esac
    mkdir -p "$(dirname "$package/Runtime/Plugins/$target")"
    cp -L "${library#android=}" "$package/Runtime/Plugins/$target"
done
echo "Made $package. Move it into a Unity project's Packages folder."
