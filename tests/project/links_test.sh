#!/bin/sh
# Checks that each relative link in a folder's Markdown leads to a file within that folder, and to its heading.
# Usage: links_test.sh FOLDER
set -eu
cd "$1"
top=$(pwd -P)

prose() {
    # shellcheck disable=SC2016 # The backquotes are Markdown's.
    sed '/^ *```/,/^ *```/d' "$1"
}

# As GitHub makes them.
anchors() {
    prose "$1" | sed -n 's/^##* //p' | tr '[:upper:] ' '[:lower:]-' | tr -cd '[:alnum:]_\n-'
}

# check PAGE LINK
check() {
    path=${2%%#*}
    target=$(realpath -m "$(dirname "$1")/${path:-$(basename "$1")}")
    case $target in "$top"/*) ;; *) return 1 ;; esac
    test -e "$target" && { [ "$path" = "$2" ] || anchors "$target" | grep -qxF -e "${2#*#}"; }
}

test -s README.md
broken=$(find . -name '*.md' | while read -r page; do
    prose "$page" | grep -oE '\]\([^) ]+\)|(src|href)="[^"]+"' | sed -E 's/^[^("]*.//; s/.$//' | grep -v '^[a-z]*:' |
        while read -r link; do check "$page" "$link" || echo "$page: $link"; done
done)
[ -z "$broken" ] || { printf 'These links are broken:\n%s\n' "$broken" >&2 && exit 1; }
