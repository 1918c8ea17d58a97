#!/bin/sh
# Lists what users type and store: each preference with its unit and its range or choices, and each command's options.
# Usage: names.sh PROGRAM
set -eu
"$1" prefs --json | awk '
function member(key,    text) {
    match($0, "\"" key "\": (\"[^\"]*\"|\\[[^]]*\\]|[^,]*)")
    text = substr($0, RSTART + length(key) + 4, RLENGTH - length(key) - 4)
    gsub(/[]["]/, "", text)
    return text
}
/"name"/ {
    name = member("name")
    print "preference", name, member("type") (member("unit") == "" ? "" : " " member("unit"))
    if (member("type") == "number")
        print "range", name, member("minimum"), member("maximum")
    if (member("type") == "choice")
        for (i = split(member("choices"), words, ", "); i > 0; i--)
            print "choice", name, words[i], i - 1
}'

for command in $("$1" --help | awk '/^Commands:/ { on = 1; next } !NF { on = 0 } on { print $1 }'); do
    echo "command $command"
    "$1" "$command" --help | awk -v command="$command" '
    /^  -/ {
        split(substr($0, 3), columns, "  ")
        count = split(columns[1], words, ",? ")
        for (i = 1; words[i] ~ /^-/; i++)
            print "option", command, words[i]
        if (i <= count && words[i] ~ /\|/)
            for (k = split(words[i], values, "|"); k > 0; k--)
                print "value", command, words[i - 1], values[k]
    }'
done
