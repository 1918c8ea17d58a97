# Given a release's list of facts and then today's, names each promise that is broken, and fails if there is one.
function broken(what) {
    print what
    failed = 1
}

NR == FNR { old[++count] = $0; had[$1, $2, $3]; if ($1 == "struct") old_size[$2] = $3; next }
{ has[$0]; first[$1, $2] = $3; second[$1, $2] = $4 }

# An old host leaves rubbish in its padding, and its `size` covers that.
$1 == "field" && !(($1, $2, $3) in had) && $2 in old_size && $4 < old_size[$2] + 0 {
    broken("A new field must lie past the old sizeof, " old_size[$2] ": " $0)
}

END {
    if (!count)
        broken("The release has no facts.")
    for (i = 1; i <= count; i++) {
        $0 = old[i]
        kept = $0 in has
        if (!kept && ($1, $2) in first) {
            if ($1 == "count" || ($1 == "struct" && $4 == "sized"))
                kept = first[$1, $2] + 0 >= $3 + 0
            if ($1 == "range")
                kept = first[$1, $2] + 0 <= $3 + 0 && second[$1, $2] + 0 >= $4 + 0
        }
        if (!kept)
            broken("Gone or changed: " $0)
    }
    exit failed
}
