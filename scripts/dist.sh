#!/bin/sh
# Packs the release archives into build/dist: the last commit's source, and an installation of each build.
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

git archive --prefix "$name/" --output "$dist/$name-source.tar.gz" HEAD
for pair; do
    folder=$name-${pair%%=*}
    cmake --install "${pair#*=}" --prefix "$dist/$folder" --strip >/dev/null
    (
        # With fixed times, owners and order, the same files give the same archive.
        cd "$dist"
        find "$folder" -exec touch --no-dereference --date "@$SOURCE_DATE_EPOCH" {} +
        case $folder in
        *windows*) find "$folder" | LC_ALL=C sort | TZ=UTC zip -q -X -@ "$folder.zip" ;;
        *) tar --sort name --owner 0 --group 0 --numeric-owner -czf "$folder.tar.gz" "$folder" ;;
        esac
        rm -r "$folder"
    )
done
cd "$dist"
sha256sum "$name"-* | tee SHA256SUMS
