#!/bin/sh
# Builds a host that takes Limber with FetchContent, from a git repository that is made of this tree as it stands.
# shellcheck source=tests/project/common.sh
. "$(dirname "$0")/common.sh"

git init --quiet --bare --initial-branch main limber.git
git -C "$source" --git-dir "$work/limber.git" --work-tree . add --all
git -C "$source" --git-dir "$work/limber.git" --work-tree . -c user.name=Limber -c user.email= -c commit.gpgSign=false \
    commit --quiet --no-verify --message Snapshot

cmake -S "$source/tests/project" -B fetched -DLIMBER_URL="file://$work/limber.git"
if grep -i -e cairo -e criterion -e bullet fetched/CMakeCache.txt | grep -v '^//'; then exit 1; fi
cmake --build fetched --parallel 2
runs fetched/with_static
runs fetched/with_shared
