// Files that are cut short, and memory that runs out.
#include "io/files.h"

#include <stdlib.h>

#define FRAMES "0 96 0 0 0 0 0 0 0\n1 90 2 10 20 30 40 50 60\n"

typedef struct budget {
    size_t calls, refused_call; // Counted from 1.
    int live_blocks;
} budget;

typedef limber_status (*job)(span file, const limber_allocator *allocator, limber_error *error);

static void *resize_on_budget(void *context, void *block, size_t size) {
    budget *spent = context;
    if (size == 0) {
        spent->live_blocks--;
        free(block);
        return NULL;
    }
    if (++spent->calls == spent->refused_call)
        return NULL;
    spent->live_blocks += !block;
    return realloc(block, size);
}

// Refuses each allocation in turn, until the job needs no more.
static void starve(job work, span file) {
    for (size_t call = 1;; call++) {
        budget spent = {.refused_call = call};
        limber_error error = {0};
        limber_status status = work(file, &(limber_allocator){resize_on_budget, &spent}, &error);
        cr_assert_eq(spent.live_blocks, 0, "refusing allocation %zu leaks", call);
        cr_assert_eq(status, spent.calls < call ? LIMBER_OK : LIMBER_ERROR_MEMORY, "%zu: %s", call, error.message);
        if (spent.calls < call)
            return;
        assert_has(error.message, "memory");
    }
}

static int32_t discard(void *context, const void *bytes, size_t count) {
    (void)context;
    return bytes && count > 0 ? 0 : -1;
}

static limber_status write_two_frames(const limber_avatar *avatar, limber_format format, limber_error *error) {
    limber_writer *writer = NULL;
    limber_status status = limber_writer_create(avatar, format, &(limber_stream_out){discard, NULL}, &writer, error);
    for (int frame = 0; frame < 2 && status == LIMBER_OK; frame++) {
        limber_pose pose = dance(avatar, frame);
        status = limber_writer_add(writer, frame, &pose, error);
    }
    if (status == LIMBER_OK)
        status = limber_writer_finish(writer, error);
    limber_writer_destroy(writer);
    return status;
}

static int32_t give_picture(void *context, const char *path, const void **bytes, size_t *count) {
    (void)context;
    *bytes = "\x89PNG";
    *count = 4;
    return strcmp(path, "skin.png");
}

static limber_status animate(const limber_avatar *avatar, const limber_allocator *allocator, limber_error *error) {
    static const char map[] = "{\"version\": 1, \"states\": {\"idle\": \"a\", \"swim\": \"b\"}}";
    limber_animator_options options = {sizeof options, NULL, allocator};
    limber_bank *bank = NULL;
    limber_animator *animator = NULL;
    limber_writer *writer = NULL;
    bool has_failed =
        limber_bank_create(limber_avatar_get_rig(avatar), allocator, &bank, error) ||
        limber_bank_add_avatar(bank, avatar, "walk ", NULL, error) ||
        limber_bank_load_map(bank, map, strlen(map), error) || limber_bank_suggest_map(bank, error) ||
        limber_bank_map_state(bank, LIMBER_MOVEMENT_DASH, "c", -1, error) ||
        limber_animator_create(bank, &options, &animator, error) ||
        limber_writer_create(avatar, LIMBER_FORMAT_GLB, &(limber_stream_out){discard, NULL}, &writer, error) ||
        limber_writer_add_clip(writer, "walk", limber_bank_get_clip(bank, 0), error);
    limber_writer_destroy(writer);
    limber_animator_destroy(animator);
    limber_bank_destroy(bank);
    return has_failed ? error->status : LIMBER_OK;
}

static limber_status use_avatar(span file, const limber_allocator *allocator, limber_error *error) {
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.allocator = allocator;
    limber_resolver resolver = {give_picture, NULL};
    limber_avatar *avatar = NULL;
    limber_clip *clip = NULL;
    limber_status status = limber_avatar_load(file.bytes, file.size, &resolver, &options, &avatar, error);
    if (status == LIMBER_OK && limber_avatar_get_clip_count(avatar) > 0)
        status = limber_avatar_read_clip(avatar, 0, &clip, error);
    if (status == LIMBER_OK && clip)
        status = animate(avatar, allocator, error);
    for (limber_format format = LIMBER_FORMAT_BVH; format <= LIMBER_FORMAT_GLB && status == LIMBER_OK; format++)
        status = write_two_frames(avatar, format, error);
    limber_avatar_destroy(avatar);
    limber_clip_destroy(clip);
    return status;
}

static limber_status make_mannequin(span unused, const limber_allocator *allocator, limber_error *error) {
    (void)unused;
    limber_avatar *avatar = NULL;
    limber_status status = limber_avatar_create_mannequin(allocator, &avatar, error);
    limber_avatar_destroy(avatar);
    return status;
}

static limber_status open_recording(span file, const limber_allocator *allocator, limber_error *error) {
    limber_recording_options options;
    limber_recording_options_init(&options, sizeof options);
    options.allocator = allocator;
    limber_stream_in stream = stream_from(&file);
    limber_recording *recording = NULL;
    limber_status status = limber_recording_open(&stream, &options, &recording, error);
    limber_recording_destroy(recording);
    return status;
}

static span text_gltf(void) {
    skeleton body = small_body();
    const char *more = text_of("%s,\"images\":[{\"uri\":\"skin.png\"}]", embedded_data("data", 4));
    return span_of_text(sample_gltf(&body, true, more));
}

static span animation_file(limber_format format) {
    limber_avatar *avatar = load_text(sample_bvh(""));
    buffer file = write_dance(avatar, format, (const double[]){0, 1}, 2);
    limber_avatar_destroy(avatar);
    return span_of_buffer(&file);
}

Test(memory, any_allocation_may_fail) {
    starve(use_avatar, span_of_text(sample_bvh(FRAMES)));
    starve(use_avatar, text_gltf());
    starve(use_avatar, animation_file(LIMBER_FORMAT_VRMA));
    starve(make_mannequin, span_of_text(""));
    starve(open_recording, span_of_text(CSV_HEADER "\n0,head,0,0,0,0,0,0,1"));
}

static limber_status use_cut(span file, size_t size) {
    limber_error error = {0};
    limber_status status = use_avatar((span){file.bytes, size}, NULL, &error);
    cr_assert(status == LIMBER_OK || (status == LIMBER_ERROR_FORMAT && error.message[0] != '\0'), "%s", error.message);
    return status;
}

Test(cuts, a_gltf_is_always_refused) {
    const span files[] = {text_gltf(), animation_file(LIMBER_FORMAT_GLB), animation_file(LIMBER_FORMAT_VRMA)};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 0; size < files[i].size; size++)
            cr_assert_neq(use_cut(files[i], size), LIMBER_OK, "file %zu passed at %zu bytes", i, size);
}

Test(cuts, a_glb_is_refused_even_if_its_header_agrees) {
    span whole = animation_file(LIMBER_FORMAT_GLB);
    buffer cut = scratch();
    lb_buffer_append(&cut, whole);
    for (size_t size = 0; size < whole.size; size++) {
        store_unsigned(cut.bytes + 8, (uint32_t)size, 4);
        cr_assert_neq(use_cut(span_of_buffer(&cut), size), LIMBER_OK, "it passed at %zu bytes", size);
    }
}

Test(cuts, a_bvh_is_refused_within_its_hierarchy_or_a_frame) {
    span whole = span_of_text(sample_bvh(FRAMES));
    size_t hierarchy_end = (size_t)(strstr(whole.bytes, "}\nMOTION") - whole.bytes);
    for (size_t size = 0; size < whole.size; size++) {
        bool is_in_last_frame = size > whole.size - 25 && size < whole.size - 2;
        limber_status status = use_cut(whole, size);
        if (size <= hierarchy_end || is_in_last_frame)
            cr_assert_neq(status, LIMBER_OK, "it passed at %zu bytes", size);
    }
}
