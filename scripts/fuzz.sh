#!/usr/bin/env bash
# Fuzzes the parsers, packets and per-frame calls under ASan and UBSan, one target after another.
# Usage: scripts/fuzz.sh [SECONDS] [TARGET...]
# With a time, each target runs that long and grows its corpus in build-sanitize/corpus/TARGET, where you may add files
# of your own. With none, each makes a fixed number of seeded runs from the seeds alone.
# A failure is saved in build-sanitize/failures. To see it again: build-sanitize/fuzz --target=TARGET FILE
set -euo pipefail
cd "$(dirname "$0")/.."

seconds=""
if [[ ${1:-} =~ ^[0-9]+$ ]]; then
    seconds=$1
    shift
fi

build="build-sanitize"
[[ -f $build/fuzz ]] || cmake --preset sanitize >/dev/null
cmake --build $build --parallel "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" --target fuzz >/dev/null
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp $build/fuzz "$work" # So that a build meanwhile does not disturb a long run.
mapfile -t targets < <("$work/fuzz" --list)

mkdir -p $build/failures "${targets[@]/#/$work/seeds/}"
"$work/fuzz" --seeds="$work/seeds"
cp -R tests/fuzz/seeds "$work"
cp tests/project/avatar.bvh "$work/seeds/bvh"
cp tests/capture/*.limbcap "$work/seeds/capture"

(($# == 0)) || targets=("$@")
failed=0
for target in "${targets[@]}"; do
    if [[ ! -d $work/seeds/$target ]]; then
        echo "fuzz: there is no target $target; there are: $("$work/fuzz" --list | xargs)" >&2
        exit 2
    fi
    options=(-timeout=20 -malloc_limit_mb=512 -print_final_stats=1 "-artifact_prefix=$build/failures/$target-")
    case $target in
    body | calibrator | animator | character) options+=(-max_len=256) ;;
    packets) options+=(-max_len=1024) ;;
    esac
    if [[ $seconds ]]; then
        mkdir -p "$build/corpus/$target"
        options+=("-max_total_time=$seconds" "$build/corpus/$target")
    else
        options+=(-seed=1 -runs=1000 -reload=0)
    fi
    started=$SECONDS
    if UBSAN_OPTIONS=print_stacktrace=1 "$work/fuzz" --target="$target" "${options[@]}" "$work/seeds/$target" 2>"$work/log"; then
        echo "fuzz: $target passed $(awk '/^#.*DONE/ { print substr($1, 2), "runs, reaching", $4 }' "$work/log") edges," \
            "in $((SECONDS - started)) s"
    else
        grep -Ev '^#[0-9]|NEW_FUNC' "$work/log" | tail -n 60
        echo "fuzz: $target FAILED after $((SECONDS - started)) s"
        failed=1
    fi
done
exit $failed
