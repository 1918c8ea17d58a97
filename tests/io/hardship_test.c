// Avatar files that are cut short, and memory that runs out.
#include "io/hardship.h"

#define FRAMES "0 96 0 0 0 0 0 0 0\n1 90 2 10 20 30 40 50 60\n"

static limber_status write_two_frames(const limber_avatar *avatar, limber_format format, limber_error *error) {
    limber_writer *writer = NULL;
    limber_status status = limber_writer_create(avatar, format, &nowhere, &writer, error);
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
    bool has_failed = limber_bank_create(limber_avatar_get_rig(avatar), allocator, &bank, error) ||
                      limber_bank_add_avatar(bank, avatar, "walk ", NULL, error) ||
                      limber_bank_load_map(bank, map, strlen(map), error) || limber_bank_suggest_map(bank, error) ||
                      limber_bank_map_state(bank, LIMBER_MOVEMENT_DASH, "c", -1, error) ||
                      limber_animator_create(bank, &options, &animator, error) ||
                      limber_writer_create(avatar, LIMBER_FORMAT_GLB, &nowhere, &writer, error) ||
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

static span text_gltf(void) {
    skeleton body = small_body();
    const char *more = text_of("%s,\"images\":[{\"uri\":\"skin.png\"}]", embedded_data("data", 4));
    return span_of_text(sample_gltf(&body, true, more));
}

static span vrm_file(const char *extension) {
    skeleton body = small_body();
    limber_avatar *avatar = load_text(sample_gltf(&body, false, extension));
    buffer file = write_dance(avatar, LIMBER_FORMAT_GLB, (const double[]){0}, 1);
    limber_avatar_destroy(avatar);
    return span_of_buffer(&file);
}

static span animation_file(limber_format format) {
    limber_avatar *avatar = load_text(sample_bvh(""));
    buffer file = write_dance(avatar, format, (const double[]){0, 1}, 2);
    limber_avatar_destroy(avatar);
    return span_of_buffer(&file);
}

Test(memory, any_allocation_may_fail) {
    starve(use_avatar, span_of_text(sample_bvh(FRAMES)));
    starve(use_avatar, in_utf16(sample_bvh(FRAMES)));
    starve(use_avatar, text_gltf());
    starve(use_avatar, animation_file(LIMBER_FORMAT_VRMA));
    starve(make_mannequin, span_of_text(""));
    starve(use_avatar, animation_file(LIMBER_FORMAT_GLB));
    starve(use_avatar, vrm_file(vrm_0_extension("", "")));
    starve(use_avatar, vrm_file(vrm_1_extension("")));
}

Test(cuts, a_gltf_is_always_refused) {
    const span files[] = {text_gltf(), animation_file(LIMBER_FORMAT_GLB), animation_file(LIMBER_FORMAT_VRMA),
                          vrm_file(vrm_1_extension(""))};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        for (size_t size = 0; size < files[i].size; size++)
            cr_assert_neq(run_cut(use_avatar, files[i], size), LIMBER_OK, "file %zu passed at %zu bytes", i, size);
}

Test(cuts, a_glb_is_refused_even_if_its_header_agrees) {
    span whole = animation_file(LIMBER_FORMAT_GLB);
    buffer cut = scratch();
    lb_buffer_append(&cut, whole);
    for (size_t size = 0; size < whole.size; size++) {
        store_unsigned(cut.bytes + 8, (uint32_t)size, 4);
        cr_assert_neq(run_cut(use_avatar, span_of_buffer(&cut), size), LIMBER_OK, "it passed at %zu bytes", size);
    }
}

Test(cuts, a_bvh_is_refused_within_its_hierarchy_or_a_frame) {
    span whole = span_of_text(sample_bvh(FRAMES));
    size_t hierarchy_end = (size_t)(strstr(whole.bytes, "}\nMOTION") - whole.bytes);
    for (size_t size = 0; size < whole.size; size++) {
        bool is_in_last_frame = size > whole.size - 25 && size < whole.size - 2;
        limber_status status = run_cut(use_avatar, whole, size);
        if (size <= hierarchy_end || is_in_last_frame)
            cr_assert_neq(status, LIMBER_OK, "it passed at %zu bytes", size);
    }
}
