#include "json_grammar.h"

#include <stdbool.h>
#include <string.h>

#define SPACES " \t\r\n"
#define PUNCTUATION "[]{}:,"

enum { DEEPEST_NESTING = 128 };

typedef enum wanted { VALUE, ITEM_OR_END, KEY_OR_END, COLON, COMMA_OR_END, NOTHING } wanted;

typedef struct grammar {
    wanted next;
    int depth;
    char closers[DEEPEST_NESTING + 1]; // Of what is open. One spare, for the level that is refused.
} grammar;

static const char *past_token(const char *token) {
    if (strchr(PUNCTUATION, *token))
        return token + 1;
    if (*token != '"')
        return token + strcspn(token, SPACES PUNCTUATION "\"");
    const char *at = token + 1;
    while (*at && *at != '"')
        at += at[0] == '\\' && at[1] ? 2 : 1;
    return *at ? at + 1 : at;
}

static wanted after_value(const grammar *grammar) {
    return grammar->depth > 0 ? COMMA_OR_END : NOTHING;
}

static wanted start_of_item(const grammar *grammar) {
    return grammar->closers[grammar->depth - 1] == '}' ? KEY_OR_END : ITEM_OR_END;
}

// Whether a token that starts with `first` may come next.
static bool take(grammar *grammar, char first) {
    wanted now = grammar->next;
    bool wants_value = now == VALUE || now == ITEM_OR_END;
    bool may_end = now == ITEM_OR_END || now == KEY_OR_END || now == COMMA_OR_END;
    if (wants_value && (first == '[' || first == '{')) {
        grammar->closers[grammar->depth++] = first == '[' ? ']' : '}';
        grammar->next = start_of_item(grammar);
    } else if (may_end && first == grammar->closers[grammar->depth - 1]) {
        grammar->depth--;
        grammar->next = after_value(grammar);
    } else if (wants_value && !strchr(PUNCTUATION, first)) {
        grammar->next = after_value(grammar);
    } else if (now == KEY_OR_END && first == '"') {
        grammar->next = COLON;
    } else if (now == COLON && first == ':') {
        grammar->next = VALUE;
    } else if (now == COMMA_OR_END && first == ',') {
        grammar->next = start_of_item(grammar);
    } else {
        return false;
    }
    return true;
}

json_fault json_grammar_check(const char *text) {
    grammar grammar = {.next = VALUE};
    const char *at = text + strspn(text, SPACES);
    while (*at) {
        if (!take(&grammar, *at))
            return (json_fault){"this is not JSON", (size_t)(at - text)};
        if (grammar.depth > DEEPEST_NESTING)
            return (json_fault){"the JSON is nested too deeply: the limit is 128 levels", (size_t)(at - text)};
        at = past_token(at);
        at += strspn(at, SPACES);
    }
    return (json_fault){grammar.depth > 0 ? "the JSON is cut short" : NULL, (size_t)(at - text)};
}
