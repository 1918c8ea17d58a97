// Avatars that ask for too much are refused at once, and large ones that are within the limits take linear time.
// Each test has a cap on its memory and on its time, which work that grew with the square would pass many times over.
#define _XOPEN_SOURCE 700

#include "io/files.h"
#include "io/gltf/limits.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { MB = 1 << 20, MOST_SECONDS = 60 };

static size_t held, most_held;

// Each block is preceded by its size.
static void *resize_under_cap(void *context, void *block, size_t size) {
    (void)context;
    max_align_t *start = block ? (max_align_t *)block - 1 : NULL;
    size_t others = held - (start ? *(size_t *)start : 0);
    if (others + size > most_held)
        return NULL;
    held = others + size;
    if (size == 0) {
        free(start);
        return NULL;
    }
    start = realloc(start, sizeof *start + size);
    *(size_t *)start = size;
    return start + 1;
}

static const limber_allocator capped = {resize_under_cap, NULL};

static void set_caps(void) {
    most_held = (size_t)128 * MB;
    cr_assert_eq(setrlimit(RLIMIT_CPU, &(struct rlimit){MOST_SECONDS, MOST_SECONDS}), 0);
}

TestSuite(limits, .init = set_caps);

static int32_t give_a_megabyte(void *context, const char *path, const void **bytes, size_t *count) {
    static const char zeros[MB];
    (void)context, (void)path;
    *bytes = zeros;
    *count = sizeof zeros;
    return 0;
}

// Loads the avatar and puts all its clips in a bank. Gives the message, which is empty if all went well.
static const char *outcome_of(span file) {
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.allocator = &capped;
    limber_avatar *avatar = NULL;
    limber_bank *bank = NULL;
    limber_error error = {0};
    if (!limber_avatar_load(file.bytes, file.size, &(limber_resolver){give_a_megabyte, NULL}, &options, &avatar,
                            &error) &&
        !limber_bank_create(limber_avatar_get_rig(avatar), &capped, &bank, &error))
        limber_bank_add_avatar(bank, avatar, NULL, NULL, &error);
    limber_bank_destroy(bank);
    limber_avatar_destroy(avatar);
    cr_assert_eq(held, 0);
    return text_of("%s", error.message);
}

// Puts `count` copies of `item` in place of the first '@'. In each, a '#' is its number, counted from `first`.
static const char *repeated(const char *text, const char *item, int first, int count) {
    buffer made = scratch();
    size_t before = strcspn(text, "@");
    lb_buffer_append(&made, (span){text, before});
    for (int number = first; number < first + count; number++) {
        for (const char *c = item; *c; c++) {
            char digits[16];
            if (*c == '#')
                lb_buffer_append(&made, (span){digits, (size_t)snprintf(digits, sizeof digits, "%d", number)});
            else
                lb_buffer_append_byte(&made, *c);
        }
    }
    lb_buffer_append_text(&made, text + before + 1);
    return as_text(&made);
}

static const char *outcome_with(const char *text, const char *item, int count) {
    return outcome_of(span_of_text(repeated(text, item, 0, count)));
}

static const char *body_with(const char *more) {
    skeleton body = small_body();
    return sample_gltf(&body, false, more);
}

Test(limits, a_file_that_is_too_large_is_refused_unread) {
    assert_has(outcome_of((span){"glTF", (size_t)2001 * MB}), "limit of 2000 MB");
}

// ---- JSON ----

Test(limits, too_many_values_are_refused_before_any_is_kept) {
    most_held = (size_t)24 * MB;
    size_t size = 20000010;
    char *text = malloc(size);
    for (size_t i = 0; i < size; i++)
        text[i] = i % 2 ? '0' : ',';
    memcpy(text, (const char[]){'{', '"', '"', ':', '['}, 5);
    memcpy(text + size - 2, (const char[]){']', '}'}, 2);
    assert_has(outcome_of((span){text, size}), "keys and values; the limit is 10000000");
    free(text);
}

Test(limits, brackets_that_close_nothing_are_refused) {
    assert_has(outcome_with(repeated("{@\"z\"}@", "\"a\":", 0, 300000), ":}", 300000), "not valid JSON");
}

Test(limits, wide_objects_and_long_numbers_are_refused_but_not_in_extras) {
    assert_has(outcome_with(body_with(",\"accessors\":[{@\"count\":1}]"), "\"k#\":0,", 256), "over 256 members");
    assert_has(outcome_with(body_with(",\"accessors\":[{\"count\":1.@}]"), "0", 400), "over 400 characters");
    cr_assert_str_empty(outcome_with(body_with(",\"extras\":{@\"z\":1}"), "\"k#\":0,", 200000));
}

// ---- Nodes ----

// Further nodes, from number 22 on, go at the '@'.
static const char *body_with_nodes(void) {
    return replace(body_with(",\"end\":0"), "],\"end\"", "@],\"end\"");
}

Test(limits, too_many_nodes_are_refused) {
    assert_has(outcome_with(body_with_nodes(), ",{}", 100000), "100022 nodes; the limit is 100000");
}

Test(limits, many_nodes_in_a_chain_or_a_fan_are_mapped) {
    enum { COUNT = 99000 };
    const char *text = replace(body_with_nodes(), "\"children\":[5]", "\"children\":[5,22]");
    const char *link = ",{\"name\":\"leftHand\",\"translation\":[0,0,1e-6],\"children\":[#]}";
    cr_assert_str_empty(outcome_of(span_of_text(repeated(replace(text, "@", "@,{}"), link, 23, COUNT))));

    text = repeated(replace(body_with_nodes(), "\"children\":[8]", "\"children\":[8@]"), ",#", 22, COUNT);
    text = repeated(replace(text, "\"leftUpperArm\"", "\"@:leftUpperArm\""), "long", 0, MB / 2);
    cr_assert_str_empty(outcome_with(text, ",{\"name\":\"hair\"}", COUNT));
}

// ---- Files beside it ----

Test(limits, one_file_cannot_be_asked_for_without_end) {
    most_held = (size_t)1100 * MB;
    assert_has(outcome_with(body_with(",\"images\":[@{}]"), "{\"uri\":\"a.png\"},", 100000), "over 1 GB");
}

// ---- Clips ----

#define TURN "{\"sampler\":0,\"target\":{\"node\":1,\"path\":\"rotation\"}}"
#define SLIDE "{\"sampler\":1,\"target\":{\"node\":0,\"path\":\"translation\"}}"
#define ANIMATION(channels)                                                                                            \
    "{\"name\":\"a\",\"samplers\":[{\"input\":0,\"output\":1},{\"input\":0,\"output\":2}],\"channels\":[" channels "]" \
    "}"

// A GLB whose accessors are times, rotations that have no data, and places along a line.
static span keyed_file(const char *animations, int key_count, float seconds_apart) {
    buffer data = scratch(), file = scratch();
    for (int key = 0; key < key_count; key++)
        lb_buffer_append_floats(
            &data, (const float[]){(float)key * seconds_apart, 1, 4.0f * (float)key / (float)key_count}, 3);
    const char *more = text_of(
        ",\"buffers\":[{}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu,\"byteStride\":12}],\"accessors\":[%s,"
        "{\"componentType\":5126,\"count\":%d,\"type\":\"VEC4\"},%s],\"animations\":[@]",
        data.size, float_accessor("SCALAR", 0, key_count), key_count, float_accessor("VEC3", 0, key_count));
    const span chunks[] = {span_of_text(replace(body_with(more), "@", animations)), span_of_buffer(&data)};
    lb_buffer_append(&file, (span){"glTF\2\0\0\0size", 12});
    for (int i = 0; i < 2; i++) {
        lb_buffer_append_unsigned(&file, (uint32_t)chunks[i].size, 4);
        lb_buffer_append(&file, (span){i ? "BIN" : "JSON", 4});
        lb_buffer_append(&file, chunks[i]);
    }
    store_unsigned(file.bytes + 8, (uint32_t)file.size, 4);
    return span_of_buffer(&file);
}

Test(limits, clips_of_one_name_load_up_to_their_limit) {
    const char *text = body_with(",\"animations\":[@{}]");
    assert_has(outcome_with(text, "{},", MOST_ANIMATIONS), "animations: there are over 4096");
    cr_assert_str_empty(outcome_with(text, "{\"name\":\"a\"},", MOST_ANIMATIONS - 1));
}

Test(limits, channels_that_share_keys_cannot_ask_for_endless_work) {
    const char *animation = repeated(ANIMATION("@" TURN), TURN ",", 0, 4000);
    assert_has(outcome_of(keyed_file(animation, 4000, 0.01f)), "more keys than a file of this size may");
}

Test(limits, keys_that_are_far_apart_or_crowded_are_retargeted) {
    cr_assert_str_empty(outcome_of(keyed_file(ANIMATION(SLIDE), 5000, 40)));
    cr_assert_str_empty(
        outcome_of(keyed_file(replace(ANIMATION(SLIDE "," TURN), "\"node\":1", "\"node\":2"), 50000, 1e-5f)));
}

Test(limits, times_and_places_that_overflow_are_refused) {
    assert_has(outcome_of(keyed_file(ANIMATION(TURN), 2, 1e30f)), "too large to work with");
}
