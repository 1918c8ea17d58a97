# Reads public headers, and writes a C program that prints a line for each thing that a host may rely on.
function tidy(text) {
    gsub(/[ \t]+/, " ", text)
    gsub(/^ | $/, "", text)
    gsub(/\( /, "(", text)
    return text
}

function say(line, values) {
    body = body "    printf(\"" line "\\n\"" values ");\n"
}

function field(owner, name, type) {
    say("field " owner " " name " %zu %zu " type, ", offsetof(" owner ", " name "), sizeof(((" owner " *)0)->" name ")")
}

# "float a, b[2]" is two fields, and "void (*step)(void *context)" is one.
function fields(owner, text,    count, names, i, type, name) {
    if (match(text, /\(\*[a-z_0-9]+\)/))
        return field(owner, substr(text, RSTART + 2, RLENGTH - 3), text)
    count = split(text, names, ", ")
    match(names[1], /[a-z_0-9]+(\[.*)?$/)
    type = tidy(substr(names[1], 1, RSTART - 1))
    names[1] = substr(names[1], RSTART)
    for (i = 1; i <= count; i++) {
        name = names[i]
        sub(/\[.*/, "", name)
        field(owner, name, type)
    }
}

function statement(text,    count, parts, i) {
    if (match(text, /^typedef struct [a-z_0-9]+ \{ /)) {
        within = substr(text, 16, RLENGTH - 18)
        text = substr(text, RLENGTH + 1)
        say("struct " within " %zu " (text == "uint32_t size" ? "sized" : "fixed"), ", sizeof(" within ")")
    }
    if (text ~ /^\}/) {
        within = ""
    } else if (within) {
        fields(within, text)
    } else if (sub(/^enum \{ /, "", text)) {
        for (count = split(text, parts, ", "); ++i <= count;)
            if (match(parts[i], /^LIMBER_[A-Z_0-9]+/))
                constant(substr(parts[i], 1, RLENGTH))
    } else if (text ~ /^typedef /) {
        say(text)
    } else if (sub(/^LIMBER_(API|LINKAGE) /, "", text)) {
        say("function " text)
    } else if (text != "") {
        print "#error \"facts.awk cannot read: " text "\""
    }
}

function constant(name) {
    say((name ~ /^LIMBER_((BONE|ROLE|MOVEMENT)_COUNT|PACKET_VERSION)$/ ? "count " : "constant ") name " %d", ", (int)" name)
}

FNR == 1 {
    name = FILENAME
    sub(/.*\//, "", name)
    print "#include \"" FILENAME "\""
    say("header " name)
}
{ sub(/\/\/.*/, "") }
$1 == "#define" && $2 == "LIMBER_NONE" { constant($2) }
$1 == "#define" && $2 ~ /\(|VERSION/ { say("macro " $2 ($2 ~ /\(/ ? " " $3 " " $4 : "")) }
is_in_body { is_in_body = !/^\}/; next }
sub(/^static inline /, "LIMBER_API ") { is_in_body = sub(/ \{$/, ";") }
!/^#/ { source = source " " $0 }

END {
    count = split(source, statements, ";")
    for (n = 1; n <= count; n++)
        statement(tidy(statements[n]))
    print "#include <stdio.h>\nint main(void) {\n" body "}"
}
