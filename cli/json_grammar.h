// What jsmn leaves unchecked. It passes over misplaced punctuation, which bends its tree, and takes quadratic time over
// deep nesting.
#ifndef LIMBER_CLI_JSON_GRAMMAR_H
#define LIMBER_CLI_JSON_GRAMMAR_H

#include <stddef.h>

typedef struct json_fault {
    const char *cause; // NULL if there is none.
    size_t offset;
} json_fault;

// The first thing out of place in a text that should be one value at most. A comma may follow the last item of a list.
json_fault json_grammar_check(const char *text);

#endif
