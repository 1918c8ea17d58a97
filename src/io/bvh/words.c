// Splits a BVH file into words and numbers.
#include "io/bvh/bvh.h"

#include "base/error.h"
#include "util/number.h"
#include "util/text_file.h"

static const double LARGEST_NUMBER = 1e30; // Still a float.

static bool stands_alone(char c) {
    return c == '{' || c == '}' || c == ':';
}

span lb_bvh_take_word(bvh_cursor *cursor) {
    const char *text = cursor->text.bytes;
    size_t at = cursor->at;
    while (at < cursor->text.size && is_space(text[at]))
        at++;
    size_t start = at;
    while (at < cursor->text.size && !is_space(text[at]) && !stands_alone(text[at]))
        at++;
    at += at == start && at < cursor->text.size;
    cursor->word_start = start;
    cursor->at = at;
    return (span){text + start, at - start};
}

bool lb_bvh_has_ended(bvh_cursor cursor) {
    return lb_bvh_take_word(&cursor).size == 0;
}

limber_status lb_bvh_expected(const bvh_cursor *cursor, const char *wanted, limber_error *error) {
    size_t line = lb_line_at(cursor->text, cursor->word_start);
    span word = {cursor->text.bytes + cursor->word_start, cursor->at - cursor->word_start};
    excerpt shown = lb_excerpt(word);
    if (word.size == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: expected %s, but the file ends", line, wanted);
    return FAIL(error, LIMBER_ERROR_FORMAT, "line %zu: expected %s, but found \"%s\"", line, wanted, shown.text);
}

limber_status lb_bvh_take_number(bvh_cursor *cursor, double *number, limber_error *error) {
    if (!lb_read_number(lb_bvh_take_word(cursor), number) || fabs(*number) > LARGEST_NUMBER)
        return lb_bvh_expected(cursor, "a number", error);
    return LIMBER_OK;
}
