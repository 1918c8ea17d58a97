#!/bin/sh
# Fails unless every build left the same hashes as the first.
# Usage: same_hashes.sh BUILD_FOLDER...
set -eu
grep . "$1/hashes.txt"
for build; do
    diff -u "$1/hashes.txt" "$build/hashes.txt"
done
echo "The same in all of: $*"
