#!/bin/sh
# Packs the release archives into build/dist: the last commit's source, an installation of each build, and the Unity
# package if its Windows and Linux builds are among them.
# Usage: scripts/dist.sh PLATFORM=BUILD_FOLDER...
set -eu
cd "$(dirname "$0")/.."
name=limber-$(sed -n 's/^#define LIMBER_VERSION "\(.*\)"/\1/p' include/limber/base.h)
SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
export SOURCE_DATE_EPOCH
git diff --quiet HEAD || echo "The tree has changes that are not committed, so they are not in the source archive." >&2
dist=$PWD/build/dist
rm -rf "$dist"
mkdir -p "$dist"

# archive FOLDER FILE: with fixed times, owners and order, the same files give the same archive.
archive() (
    cd "$dist"
    find "$1" -exec touch --no-dereference --date "@$SOURCE_DATE_EPOCH" {} +
    case $2 in
    *.zip) find "$1" | LC_ALL=C sort | TZ=UTC zip -q -X -@ "$2" ;;
    *) tar --sort name --owner 0 --group 0 --numeric-owner -czf "$2" "$1" ;;
    esac
    rm -r "$1"
)

git archive --prefix "$name/" --output "$dist/$name-source.tar.gz" HEAD
for pair; do cmake --install "${pair#*=}" --prefix "$dist/$name-${pair%%=*}" --strip >/dev/null; done

# Unity takes a tarball as npm makes one: named .tgz, with everything in the folder "package".
if [ -d "$dist/$name-windows-x86_64" ] && [ -d "$dist/$name-linux-x86_64" ]; then
    bindings/unity/pack.sh "$dist/package" "$dist/$name-windows-x86_64/bin/limber.dll" \
        "$dist/$name-linux-x86_64"/lib*/liblimber.so >/dev/null
    archive package "$name-unity.tgz"
fi

for pair; do
    folder=$name-${pair%%=*}
    case $folder in
    *windows*) archive "$folder" "$folder.zip" ;;
    *) archive "$folder" "$folder.tar.gz" ;;
    esac
done
cd "$dist"
sha256sum "$name"-* | tee SHA256SUMS
