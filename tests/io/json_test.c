#include "io/files.h"
#include "util/json_write.h"

static const json *parse(const char *text) {
    json_document document;
    assert_ok(lb_json_parse(span_of_text(text), scratch().allocator, &document, &error));
    return document.root;
}

static const char *complaint_about(const char *text) {
    json_document document;
    limber_error error = {0};
    limber_status status = lb_json_parse(span_of_text(text), scratch().allocator, &document, &error);
    cr_assert_eq(status, LIMBER_ERROR_FORMAT, "%s was taken", text);
    return text_of("%s", error.message);
}

Test(json, values_are_found_by_key_and_index) {
    const json *root = parse("\xef\xbb\xbf {\"a\": [1, {\"b\": [true, null]}, -2.5e1], \"c\": \"d\"}");
    float number = 0;
    cr_assert_eq(lb_json_count(find(root, "a")), 3);
    cr_assert(lb_json_is_true(find(root, "a/1/b/0")));
    cr_assert(lb_json_float(find(root, "a/2"), &number) && number == -25);
    cr_assert(lb_json_is(find(root, "c"), "d"));
    cr_assert_null(find(root, "a/3/e"));
}

Test(json, an_index_is_a_whole_number_in_range) {
    const json *root = parse("[2, 3, -1, 1.5, \"1\", 1e99]");
    uint32_t index = 0;
    cr_assert(lb_json_index(lb_json_at(root, 0), 3, &index) && index == 2);
    for (size_t i = 1; i < lb_json_count(root); i++)
        cr_assert_not(lb_json_index(lb_json_at(root, i), 3, &index));
}

Test(json, escapes_are_undone_in_keys_and_strings) {
    const json *root = parse("{\"\\u0061\": \"\\\"\\\\\\/\\n\\u00e9\\u982d\\ud83d\\ude00\\ud83d!\"}");
    cr_assert_str_eq(lb_json_string(find(root, "a")), "\"\\/\né頭😀\xef\xbf\xbd!");
}

Test(json, damage_is_refused_with_its_place) {
    assert_has(complaint_about("{\n  \"a\": ?\n}"), "line 2, column 8");
    assert_has(complaint_about("{\"a\": [1, 2"), "cut short");
    const char *const damaged[] = {"",      "{\"a\"}",   "{\"a\":1 \"b\":2}", "[1.2.3]",          "[nope]", "{}{}",
                                   "[1:2]", "[\"a\":1]", "{\"a\":\"b\":1}",   "{\"a\":{}:\"b\"}", "]"};
    for (size_t i = 0; i < COUNT_OF(damaged); i++)
        assert_has(complaint_about(damaged[i]), "line 1");
}

Test(json, deep_nesting_is_refused) {
    char brackets[1000] = {0};
    memset(brackets, '[', sizeof brackets - 1);
    assert_has(complaint_about(brackets), "nested too deeply");
    cr_assert_eq(lb_json_count(parse(text_of("[\"\\\"%s\"]", brackets))), 1);
}

Test(json, written_text_stays_text) {
    buffer text = scratch();
    lb_json_begin_object(&text, NULL);
    lb_json_put_string(&text, "\"", "[{\\\n頭\xe9");
    lb_json_put_floats(&text, "v", (const float[]){0.5f, -2}, 2);
    lb_json_copy_items(&text, parse("{\"old\": 1, \"kept\": [ 2 ]}"), (const char *const[]){"old", NULL});
    lb_json_end_object(&text);
    cr_assert_str_eq(as_text(&text), "{\"\\\"\":\"[{\\\\\\u000a頭\\\\xe9\",\"v\":[0.5,-2],\"kept\":[ 2 ]}");
}
