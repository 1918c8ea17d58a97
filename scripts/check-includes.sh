#!/bin/sh
# Checks that each folder includes only the parts below it, and that clients include only the public headers. The
# program and the adapters may also include src/util.
# Usage: scripts/check-includes.sh [ROOT]
set -eu
cd "${1:-$(dirname "$0")/..}"

find . \( -path "./include/*" -o -path "./src/*" -o -path "./cli/*" -o -path "./examples/*" -o -path "./adapters/*" \) \
    \( -name "*.[ch]" -o -name "*.[ch]pp" \) -exec awk '
BEGIN {
    below["base"] = ""
    below["util"] = "base"
    below["rig"] = "util base"
    below["solve"] = below["track"] = below["character"] = "rig " below["rig"]
    below["animate"] = "solve " below["solve"]
    below["body"] = "track " below["animate"]
    below["net"] = "body " below["body"]
    below["io"] = "animate character net " below["net"]
    below["source"] = "io " below["io"]
    below["limber"] = "source " below["source"]

    # The public headers that are not named for their part.
    split("math:base movement:rig calibration:track controls:body batch:body animator:animate aim:animate attach:animate " \
          "physics:character conformance:character camera:character ragdoll:character settings:io capture:io", pairs, " ")
    for (i in pairs) {
        split(pairs[i], pair, ":")
        home[pair[1]] = pair[2]
    }
}

# "base/quat.h" and "limber/base.h" both belong to base.
function part_of(header,    words) {
    split(header, words, /[\/.]/)
    if (words[1] != "limber")
        return words[1]
    return words[2] in home ? home[words[2]] : words[2]
}

function fault_of(file, header,    is_public, from, to) {
    if (header ~ /\.\./)
        return "climbs out of its folder"
    if (file == "src/solve/fingers.h" && header == "limber/track.h") # For the plain struct limber_fingers.
        return ""
    is_public = header ~ /^limber\//
    to = part_of(header)
    if (file ~ /^(cli|adapters)\// && to == "util" && file !~ /\/include\//)
        return ""
    if (file ~ /^(cli|examples|adapters)\//)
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
