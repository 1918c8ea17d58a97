// Turns jsmn's flat list of tokens into a tree whose items can be indexed.
#include "util/json.h"

#include "base/error.h"
#include "base/memory.h"
#include "util/text_file.h"
#include "util/unicode.h"

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

enum { DEEPEST_NESTING = 128, OUTLINE_DEPTH = 2, MOST_TOKENS = 10000000 };

typedef struct token_list {
    jsmntok_t *tokens;
    size_t count;
} token_list;

typedef struct tree_builder {
    span text;
    const jsmntok_t *tokens;
    json **value_of; // For each token. A key shares its value's.
    json *next_value;
    char *next_string;
} tree_builder;

// `text` is a part of `file`, and `offset` is from its start.
static limber_status fail_at(span file, span text, size_t offset, const char *cause, limber_error *error) {
    offset += (size_t)(text.bytes - file.bytes);
    size_t line_start = offset;
    while (line_start > 0 && !is_line_end(file.bytes[line_start - 1]))
        line_start--;
    return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu, column %zu: %s", lb_line_at(file, offset),
                offset - line_start + 1, cause);
}

// jsmn climbs through all that is open at each closing bracket, even at one that closes nothing. It also passes over a
// colon that has no key or no value, and a lack of commas between objects.
// `outline` is NULL, or a copy of the text in which all that is deeper than OUTLINE_DEPTH is to be blanked.
static limber_status check_punctuation(span file, span text, char *outline, limber_error *error) {
    bool is_in_string = false;
    size_t depth = 0;
    char last = 0; // That was not a space, nor within quotes.
    for (size_t i = 0; i < text.size; i++) {
        char c = text.bytes[i];
        bool opens = c == '[' || c == '{', closes = c == ']' || c == '}';
        size_t start = i;
        if (c == '"')
            is_in_string = !is_in_string;
        i += is_in_string && c == '\\' && i + 1 < text.size;
        if (outline && depth > OUTLINE_DEPTH + (size_t)(closes && !is_in_string))
            outline[start] = outline[i] = ' ';
        if (is_in_string || is_space(c))
            continue;
        if ((c == ':' && last != '"') || (last == ':' && (closes || c == ',')) || (closes && depth-- == 0) ||
            (opens && (last == ']' || last == '}')))
            return fail_at(file, text, i, "this is not valid JSON", error);
        if (opens && ++depth > DEEPEST_NESTING)
            return fail_at(file, text, i, "the JSON is nested too deeply: the limit is 128 levels", error);
        last = c;
    }
    return LIMBER_OK;
}

// `scanned` is the text or its outline.
static limber_status tokenise(span file, span text, const char *scanned, const limber_allocator *allocator,
                              token_list *list, limber_error *error) {
    jsmn_parser parser;
    jsmn_init(&parser);
    int result = jsmn_parse(&parser, scanned, text.size, NULL, 0); // Only counts them.
    if (result > MOST_TOKENS)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the JSON has %d keys and values; the limit is %d", result,
                    MOST_TOKENS);
    if (result > 0) {
        list->tokens = lb_allocate(allocator, (size_t)result, sizeof *list->tokens);
        if (!list->tokens)
            return FAIL_MEMORY(error);
        jsmn_init(&parser);
        result = jsmn_parse(&parser, scanned, text.size, list->tokens, (unsigned)result);
    }
    if (result == JSMN_ERROR_INVAL)
        return fail_at(file, text, parser.pos, "this is not valid JSON", error);
    if (result <= 0)
        return fail_at(file, text, parser.pos, "the JSON is cut short", error);
    list->count = parser.toknext;
    return LIMBER_OK;
}

// ---- Strings ----

// jsmn has seen to it that "\u" has four digits after it.
static uint32_t take_code_unit(span *rest) {
    uint32_t unit = 0;
    for (size_t i = 2; i < 6; i++)
        unit = unit * 16 + (uint32_t)hex_digit(rest->bytes[i]);
    *rest = span_after(*rest, 6);
    return unit;
}

static uint32_t take_code_point(span *rest) {
    uint32_t first = take_code_unit(rest);
    if (!lb_is_surrogate(first))
        return first;
    span after = *rest;
    uint32_t joined = span_starts_with(after, "\\u") ? lb_join_surrogates(first, take_code_unit(&after)) : 0;
    if (!joined)
        return REPLACEMENT_CHARACTER;
    *rest = after;
    return joined;
}

static char escaped_character(char letter) {
    static const char letters[] = "bfnrt";
    const char *found = strchr(letters, letter);
    return (char)(found ? "\b\f\n\r\t"[found - letters] : letter);
}

static span unescape(tree_builder *tree, span rest) {
    char *start = tree->next_string;
    char *to = start;
    while (rest.size > 0) {
        if (rest.bytes[0] != '\\') {
            *to++ = rest.bytes[0];
            rest = span_after(rest, 1);
        } else if (rest.bytes[1] == 'u') {
            to += lb_write_utf8(take_code_point(&rest), to);
        } else {
            *to++ = escaped_character(rest.bytes[1]);
            rest = span_after(rest, 2);
        }
    }
    tree->next_string = to + 1;
    return (span){start, (size_t)(to - start)};
}

// ---- The tree ----

static span token_text(const tree_builder *tree, const jsmntok_t *token) {
    return (span){tree->text.bytes + token->start, (size_t)(token->end - token->start)};
}

static bool fill_value(tree_builder *tree, const jsmntok_t *token, json *value) {
    span text = token_text(tree, token);
    value->source = text;
    if (token->type == JSMN_OBJECT || token->type == JSMN_ARRAY) {
        value->type = token->type == JSMN_OBJECT ? JSON_OBJECT : JSON_ARRAY;
        value->items = tree->next_value;
        tree->next_value += token->size;
        return true;
    }
    if (token->size > 0)
        return false;
    if (token->type == JSMN_STRING) {
        span string = unescape(tree, text);
        value->type = JSON_STRING;
        value->string = string.bytes;
        value->count = (uint32_t)string.size;
        value->source = (span){text.bytes - 1, text.size + 2};
        return true;
    }
    double number = 0;
    if (span_is(text, "true") || span_is(text, "false"))
        value->type = JSON_BOOLEAN;
    else if (lb_text_to_number(text.bytes, text.size, &number))
        value->type = JSON_NUMBER;
    return value->type != JSON_NULL || span_is(text, "null");
}

// Fails where jsmn has let through something that has no place in a tree.
static bool place_token(tree_builder *tree, size_t index) {
    const jsmntok_t *token = &tree->tokens[index];
    if (token->parent < 0) {
        tree->value_of[index] = tree->next_value++;
        return index == 0 && fill_value(tree, token, tree->value_of[index]);
    }
    jsmntype_t parent_type = tree->tokens[token->parent].type;
    json *parent = tree->value_of[token->parent];
    json *value = parent_type == JSMN_STRING ? parent : &parent->items[parent->count++];
    tree->value_of[index] = value;
    if (parent_type != JSMN_OBJECT)
        return fill_value(tree, token, value);
    value->key = unescape(tree, token_text(tree, token)).bytes;
    return token->size == 1;
}

static limber_status build_tree(span file, span text, token_list list, const limber_allocator *allocator,
                                json_document *document, limber_error *error) {
    size_t string_bytes = 0;
    for (const jsmntok_t *token = list.tokens; token < list.tokens + list.count; token++)
        string_bytes += token->type == JSMN_STRING ? (size_t)(token->end - token->start) + 1 : 0;
    document->root = lb_allocate(allocator, list.count, sizeof(json));
    document->strings = lb_allocate(allocator, string_bytes, 1);
    json **value_of = lb_allocate(allocator, list.count, sizeof(json *));
    tree_builder tree = {text, list.tokens, value_of, document->root, document->strings};

    limber_status status = document->root && document->strings && value_of ? LIMBER_OK : FAIL_MEMORY(error);
    for (size_t i = 0; i < list.count && status == LIMBER_OK; i++)
        if (!place_token(&tree, i))
            status = fail_at(file, text, (size_t)list.tokens[i].start, "this is not valid JSON", error);
    lb_free(allocator, value_of);
    return status;
}

static limber_status parse(span file, span text, bool is_outline, const limber_allocator *allocator,
                           json_document *document, limber_error *error) {
    *document = (json_document){0};
    if (text.size > INT32_MAX)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the JSON is larger than 2 GB");
    buffer outline = {.allocator = allocator};
    if (is_outline) {
        lb_buffer_reserve(&outline, text.size);
        lb_buffer_append(&outline, text);
    }
    token_list list = {0};
    limber_status status = outline.failed ? FAIL_MEMORY(error) : check_punctuation(file, text, outline.bytes, error);
    if (status == LIMBER_OK)
        status = tokenise(file, text, is_outline ? outline.bytes : text.bytes, allocator, &list, error);
    lb_buffer_free(&outline);
    if (status == LIMBER_OK)
        status = build_tree(file, text, list, allocator, document, error);
    lb_free(allocator, list.tokens);
    return status;
}

limber_status lb_json_parse(span text, const limber_allocator *allocator, json_document *document,
                            limber_error *error) {
    text = lb_skip_byte_order_mark(text);
    return parse(text, text, false, allocator, document, error);
}

limber_status lb_json_parse_outline(span text, const limber_allocator *allocator, json_document *document,
                                    limber_error *error) {
    text = lb_skip_byte_order_mark(text);
    return parse(text, text, true, allocator, document, error);
}

limber_status lb_json_parse_part(span text, const json *part, const limber_allocator *allocator,
                                 json_document *document, limber_error *error) {
    return parse(text, part->source, false, allocator, document, error);
}

void lb_json_free(json_document *document, const limber_allocator *allocator) {
    lb_free(allocator, document->root);
    lb_free(allocator, document->strings);
    *document = (json_document){0};
}
