#!/usr/bin/env bash
# Runs every linter on the files that git knows or would add. Needs a configured build/, or the folder in $LINT_BUILD.
# Usage: scripts/lint.sh [FILE_OR_FOLDER...]
set -euo pipefail
cd "$(dirname "$0")/.."

mapfile -d '' files < <(git ls-files -z --cached --others --exclude-standard -- "${@:-.}" ':!tests/compat/v[0-9]*')
failed=0

# check PATTERN COMMAND...: runs the command on the files whose paths match, if there are any.
check() {
    local pattern=$1 file matches=()
    shift
    for file in "${files[@]}"; do
        if [[ $file =~ $pattern && -f $file ]]; then matches+=("$file"); fi
    done
    if ((${#matches[@]})); then
        echo "lint: $1, ${#matches[@]} files"
        "$@" "${matches[@]}" || failed=1
    fi
}

# One file a run: given several, the analyser invents faults in the later ones. The largest go first, so that the cores
# finish together. A file for Windows is read as MinGW would, if its headers are there.
# shellcheck disable=SC2317 # Called through `check`.
tidy() {
    local file
    # shellcheck disable=SC2012 # No source's name is strange.
    ls -S "$@" | while read -r file; do
        if [[ $file == bindings/godot/* && ! -f build/godot/gdextension_interface.h ]]; then
            echo "lint: $file is skipped until \`make godot\` has dumped Godot's header" >&2
        elif [[ $file != *windows.c ]]; then
            echo "$file"
        elif [[ -d /usr/x86_64-w64-mingw32/include ]]; then
            echo "$file --extra-arg=--target=x86_64-w64-mingw32 --extra-arg=-Wno-unused-command-line-argument"
        fi
    done | xargs -r -L 1 -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" clang-tidy -p "${LINT_BUILD:-build}" --quiet 2>&1 |
        sed '/^[0-9]* warnings* generated/d'
}

# Debian's Python tools come first, since another Python on the PATH may hold shims that do not run.
PATH=/usr/bin:$PATH

scripts/check-includes.sh || failed=1
check '\.[ch](pp)?$' clang-format --dry-run --Werror
check '\.c(pp)?$' tidy
check '\.sh$|^\.ci/run$' shellcheck --external-sources
check '\.py$' flake8 --max-line-length 120
check '^(tools|scripts|bindings)/.*\.py$' mypy --disallow-untyped-defs --warn-unreachable --strict-equality --ignore-missing-imports --no-site-packages
check '^(cmake|tests|tools|bindings/csharp)/.*\.[cm]?js$' tests/web/node_modules/.bin/eslint --config tests/web/eslint.config.js --max-warnings 0
exit "$failed"
