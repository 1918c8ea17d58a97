#!/usr/bin/env bash
# Makes the whole Unity package: this folder, the C# binding, and the C library for each platform given.
# Usage: bindings/unity/pack.sh NEW_FOLDER LIBRARY...
#
# A LIBRARY is limber.dll, liblimber.so or liblimber.dylib for a desktop, or android=PATH for an ARM64 headset. The
# library limber_runtimes is taken too, if it lies beside that.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

fail() {
    echo "pack.sh: $1" >&2
    exit 1
}

# Scenes refer to scripts by their GUIDs, so each comes from its file's path and is the same in every release.
print_meta() {
    printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf 'limber/%s' "$1" | git hash-object --stdin | cut -c 1-32)"
}

# print_importer 'GROUP: PLATFORM' CPU EDITOR_SYSTEM: enables a plug-in for one kind of player, and for the editor on
# that system if there is one.
print_importer() {
    cat <<YAML
PluginImporter:
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 0
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: $([[ -n $3 ]] && echo 1 || echo 0)
      settings:
        CPU: $2
        DefaultValueInitialized: true
        OS: ${3:-AnyOS}
  - first:
      $1
    second:
      enabled: 1
      settings:
        CPU: $2
YAML
}

add_plugins() {
    local path=${1#android=} target importer
    case $1 in
    android=*) target=Android/arm64-v8a/liblimber.so importer=('Android: Android' ARM64 '') ;;
    *.dll) target=x86_64/limber.dll importer=('Standalone: Win64' x86_64 Windows) ;;
    *.so) target=x86_64/liblimber.so importer=('Standalone: Linux64' x86_64 Linux) ;;
    *.dylib) target=macOS/liblimber.dylib importer=('Standalone: OSXUniversal' AnyCPU OSX) ;;
    esac
    target=./Runtime/Plugins/$target
    local beside=${target/limber./limber_runtimes.}
    mkdir -p "$package/${target%/*}"
    cp -L "$path" "$package/$target"
    path=$(dirname "$path")/${beside##*/}
    [[ ! -f $path ]] || cp -L "$path" "$package/$beside"
    for path in "$target" "$beside"; do
        [[ ! -f $package/$path ]] || { print_meta "$path" && print_importer "${importer[@]}"; } >"$package/$path.meta"
    done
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
cp -R "$here/package.json" "$here/README.md" "$here/Runtime" "$here/Samples~" "$package"
cp -R "$here/../csharp/src/." "$package/Runtime/Binding"
rm "$package/Runtime/Binding/LimberSharp.csproj"
cp "$here/../../LICENSE" "$package/LICENSE.md"
for library in "$@"; do add_plugins "$library"; done

# In a package from git or a tarball, Unity ignores any file or folder that has no .meta.
(cd "$package" && find . -mindepth 1 ! -name 'Samples~' ! -name '*.meta') | while read -r path; do
    [[ -f $package/$path.meta ]] || print_meta "$path" >"$package/$path.meta"
    [[ ! -d $package/$path ]] || echo 'folderAsset: yes' >>"$package/$path.meta"
done
echo "Made $package. Move it into a Unity project's Packages folder."
