#!/bin/sh
# Checks that each folder includes only the parts below it, and that clients include only the public headers.
# Usage: scripts/check-includes.sh [ROOT]
set -eu
cd "${1:-$(dirname "$0")/..}"

find . \( -path "./include/*" -o -path "./src/*" -o -path "./cli/*" -o -path "./examples/*" \) -name "*.[ch]" -exec awk '
BEGIN {
    below["base"] = ""
    below["rig"] = "base"
    below["solve"] = "rig base"
    below["track"] = "rig base"
    below["body"] = "solve track rig base"
    below["animate"] = "solve rig base"
    below["io"] = "animate body solve track rig base"
    below["limber"] = "io " below["io"]
}

# "base/quat.h" and "limber/base.h" both belong to base. "limber/calibration.h" belongs to track.
function part_of(header,    words) {
    split(header, words, /[\/.]/)
    if (words[1] != "limber")
        return words[1]
    return words[2] == "calibration" ? "track" : words[2]
}

function fault_of(file, header,    is_public, from, to) {
    if (header ~ /\.\./)
        return "climbs out of its folder"
    is_public = header ~ /^limber\//
    to = part_of(header)
    if (file ~ /^(cli|examples)\//)
        return !is_public && header ~ /\// && to in below ? "is not a public header" : ""
    if (file ~ /^include\// && !is_public)
        return "is not a public header"
    from = part_of(substr(file, index(file, "/") + 1))
    if (!(from in below))
        return "is included from a part that this script does not list"
    return to == from || index(" " below[from] " ", " " to " ") ? "" : "is not below " from
}

/^[ \t]*#[ \t]*include[ \t]*("|<limber\/)/ {
    split($0, quoted, /["<>]/)
    fault = fault_of(substr(FILENAME, 3), quoted[2])
    if (fault) {
        printf "%s:%d: %s %s\n", FILENAME, FNR, quoted[2], fault
        failed = 1
    }
}

END { exit failed }
' {} +
