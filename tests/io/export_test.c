// A writer's options, and reading a part of a clip.
#include "io/files.h"

#include "animate/legs.h"

#include <stdlib.h>

static const limber_format formats[] = {LIMBER_FORMAT_BVH, LIMBER_FORMAT_VRMA, LIMBER_FORMAT_GLB};

typedef limber_pose (*performance)(const limber_avatar *avatar, double time);

typedef struct take {
    performance pose_at;
    double rate;
    int frames;
} take;

static limber_avatar *mannequin(void) {
    static limber_avatar *avatar;
    if (!avatar)
        assert_ok(limber_avatar_create_mannequin(scratch().allocator, &avatar, &error));
    return avatar;
}

static void add_frames(limber_writer *writer, const limber_avatar *avatar, take take) {
    for (int i = 0; i < take.frames; i++) {
        limber_pose pose = take.pose_at(avatar, i / take.rate);
        assert_ok(limber_writer_add(writer, 100 + i / take.rate, &pose, &error));
    }
}

static limber_writer *open_writer(const limber_avatar *avatar, limber_format format, limber_stream_out stream,
                                  limber_writer_options options) {
    limber_writer *writer = NULL;
    options.size = sizeof options;
    assert_ok(limber_writer_create(avatar, format, &stream, &writer, &error));
    assert_ok(limber_writer_set_options(writer, &options, &error));
    return writer;
}

static buffer export(const limber_avatar *avatar, limber_format format, take take, limber_writer_options options) {
    buffer file = scratch();
    limber_writer *writer = open_writer(avatar, format, stream_into(&file), options);
    add_frames(writer, avatar, take);
    assert_ok(limber_writer_finish(writer, &error));
    limber_writer_destroy(writer);
    return file;
}

// Calls `measure` for each key of the written file, and gives the largest result.
typedef double (*key_measure)(const limber_avatar *read, const limber_pose *pose, double time);

static double worst_key(buffer file, uint32_t key_count, key_measure measure) {
    limber_avatar *read = load_bytes(span_of_buffer(&file));
    limber_clip *clip = last_clip(read);
    cr_assert_eq(limber_clip_get_key_count(clip), key_count);
    double worst = 0;
    for (uint32_t key = 0; key < key_count; key++) {
        limber_pose pose;
        limber_clip_sample(clip, limber_clip_get_key_time(clip, key), &pose);
        worst = fmax(worst, measure(read, &pose, limber_clip_get_key_time(clip, key)));
    }
    limber_clip_destroy(clip);
    limber_avatar_destroy(read);
    return worst;
}

static double gap_to_dance(const limber_avatar *read, const limber_pose *pose, double time) {
    limber_pose truth = dance(mannequin(), time);
    double worst = 0;
    for (limber_bone bone = 0; bone <= LIMBER_BONE_RIGHT_TOES; bone++)
        worst = fmax(worst, distance(place_of(read, pose, bone), place_of(mannequin(), &truth, bone)));
    return worst;
}

static double gap_to_later_dance(const limber_avatar *read, const limber_pose *pose, double time) {
    return gap_to_dance(read, pose, time + 0.5);
}

Test(export, a_part_starts_at_zero_and_keeps_its_frames) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        buffer file = export(mannequin(), formats[i], (take){dance, 20, 41},
                             (limber_writer_options){.from = 0.5, .to = 1.25, .has_end = 1});
        assert_below(worst_key(file, 16, gap_to_later_dance), 0.05 * MM);
    }
}

Test(export, resampling_follows_the_motion_between_its_frames) {
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        buffer file = export(mannequin(), formats[i], (take){dance, 90, 181},
                             (limber_writer_options){.frame_rate = 24, .from = 0.5, .to = 1.5, .has_end = 1});
        assert_below(worst_key(file, 25, gap_to_later_dance), 0.5 * MM);
    }
}

// Quick, deep squats on feet that stay where they are.
static limber_pose squat(const limber_avatar *avatar, double time) {
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    limber_pose pose;
    limber_rig_get_rest_pose(rig, &pose);
    const foot_move still[] = {{VEC3_ZERO, QUAT_IDENTITY, 1}, {VEC3_ZERO, QUAT_IDENTITY, 1}};
    lb_legs_move_feet(lb_rig_rest_body(rig), &pose, still, -0.22f + 0.2f * cosf(6 * (float)time));
    return pose;
}

static double slide_of_feet(const limber_avatar *read, const limber_pose *pose, double time) {
    limber_pose truth = squat(mannequin(), time);
    return fmax(
        distance(place_of(read, pose, LIMBER_BONE_LEFT_FOOT), place_of(mannequin(), &truth, LIMBER_BONE_LEFT_FOOT)),
        distance(place_of(read, pose, LIMBER_BONE_RIGHT_TOES), place_of(mannequin(), &truth, LIMBER_BONE_RIGHT_TOES)));
}

Test(export, resampling_keeps_planted_feet_still_where_a_blend_does_not) {
    const take slow = {squat, 8, 17};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        assert_below(worst_key(export(mannequin(), formats[i], slow, (limber_writer_options){.frame_rate = 120}), 241,
                               slide_of_feet),
                     0.2 * MM);

    buffer plain = export(mannequin(), LIMBER_FORMAT_GLB, slow, (limber_writer_options){0});
    limber_avatar *read = load_bytes(span_of_buffer(&plain));
    limber_clip *clip = last_clip(read);
    limber_pose pose;
    limber_clip_sample(clip, 0.19, &pose);
    assert_above(slide_of_feet(read, &pose, 0.19), 3 * MM);
    limber_clip_sample_smooth(clip, 0.19, &pose);
    assert_below(slide_of_feet(read, &pose, 0.19), 0.2 * MM);
    limber_clip_destroy(clip);
    limber_avatar_destroy(read);
}

// The largest change in the hips' speed from one millisecond to the next, in metres a second.
static double sharpest_turn(const limber_clip *clip, void (*sample)(const limber_clip *, double, limber_pose *)) {
    double worst = 0;
    for (int step = 0; step < 2000; step++) {
        limber_pose poses[3];
        for (int i = 0; i < 3; i++)
            sample(clip, 0.001 * (step + i) - 0.001 * (step == 1999), &poses[i]);
        worst = fmax(worst, 1000 * fabs((double)poses[0].hips.y - 2.0 * poses[1].hips.y + poses[2].hips.y));
    }
    return worst;
}

Test(export, resampled_speed_is_continuous) {
    buffer file = export(mannequin(), LIMBER_FORMAT_GLB, (take){squat, 8, 18}, (limber_writer_options){0});
    limber_avatar *read = load_bytes(span_of_buffer(&file));
    limber_clip *clip = last_clip(read);
    assert_above(sharpest_turn(clip, limber_clip_sample), 0.5);
    assert_below(sharpest_turn(clip, limber_clip_sample_smooth), 0.03);
    limber_clip_destroy(clip);
    limber_avatar_destroy(read);
}

static limber_pose slow_dance(const limber_avatar *avatar, double time) {
    return dance(avatar, time / 10);
}

static void assert_keys_are_dropped_within_tolerance(const limber_avatar *avatar, limber_format format) {
    const take long_take = {slow_dance, 90, 900};
    buffer bare = export(avatar, format, (take){slow_dance, 90, 2}, (limber_writer_options){0});
    buffer whole = export(avatar, format, long_take, (limber_writer_options){0});
    buffer thin = export(avatar, format, long_take, (limber_writer_options){.tolerance = 0.002f});
    assert_below((double)(thin.size - bare.size), 0.25 * (double)(whole.size - bare.size));
    limber_avatar *read = load_bytes(span_of_buffer(&thin));
    limber_clip *clip = last_clip(read);
    double worst = 0;
    for (int i = 0; i < long_take.frames; i++) {
        limber_pose pose, truth = slow_dance(avatar, i / long_take.rate);
        limber_clip_sample(clip, i / long_take.rate, &pose);
        for (limber_bone bone = 0; bone <= LIMBER_BONE_RIGHT_TOES; bone++)
            worst = fmax(worst, distance(place_of(read, &pose, bone), place_of(avatar, &truth, bone)));
    }
    assert_below(worst, 2 * MM);
    assert_above(worst, 0.1 * MM);
    limber_clip_destroy(clip);
    limber_avatar_destroy(read);
}

Test(export, dropped_keys_move_no_joint_past_the_tolerance_in_any_unit) {
    assert_keys_are_dropped_within_tolerance(mannequin(), LIMBER_FORMAT_GLB);
    assert_keys_are_dropped_within_tolerance(mannequin(), LIMBER_FORMAT_VRMA);
    skeleton body = small_body();
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
    const char *const texts[] = {sample_gltf(&body, true, ""), sample_bvh("")};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        limber_avatar *avatar = load_text(texts[i]);
        assert_keys_are_dropped_within_tolerance(avatar, LIMBER_FORMAT_GLB);
        limber_avatar_destroy(avatar);
    }
}

// ---- Memory ----

typedef struct meter {
    size_t held, peak, written;
} meter;

static void *metered_resize(void *context, void *block, size_t size) {
    meter *used = context;
    max_align_t *start = block ? (max_align_t *)block - 1 : NULL;
    used->held += size - (start ? *(size_t *)(void *)start : 0);
    used->peak = used->held > used->peak ? used->held : used->peak;
    if (size == 0) {
        free(start);
        return NULL;
    }
    start = realloc(start, size + sizeof *start);
    cr_assert_not_null(start);
    *(size_t *)(void *)start = size;
    return start + 1;
}

static int32_t count_bytes(void *context, const void *bytes, size_t count) {
    (void)bytes;
    ((meter *)context)->written += count;
    return 0;
}

static meter measure_writing(limber_format format) {
    enum { FRAMES = 10000 };
    static double times[FRAMES];
    for (int i = 0; i < FRAMES; i++)
        times[i] = i / 90.0;
    meter used = {0};
    limber_avatar *avatar = NULL;
    assert_ok(limber_avatar_create_mannequin(&(limber_allocator){metered_resize, &used}, &avatar, &error));
    size_t before = used.peak = used.held;
    limber_writer *writer =
        open_writer(avatar, format, (limber_stream_out){count_bytes, &used}, (limber_writer_options){0});
    assert_ok(limber_writer_expect_times(writer, times, FRAMES, &error));
    add_frames(writer, avatar, (take){dance, 90, FRAMES});
    assert_ok(limber_writer_finish(writer, &error));
    limber_writer_destroy(writer);
    limber_avatar_destroy(avatar);
    used.peak -= before;
    return used;
}

Test(export, a_glb_needs_little_more_than_its_size_and_a_bvh_streams) {
    meter glb = measure_writing(LIMBER_FORMAT_GLB), bvh = measure_writing(LIMBER_FORMAT_BVH);
    assert_below((double)glb.peak, 1.2 * (double)glb.written);
    assert_below((double)bvh.peak, 200000);
    assert_above((double)bvh.written, 4000000);
}

Test(export, a_bvh_is_the_same_whether_it_streams_or_is_held) {
    const double times[] = {0, 0.1, 0.2, 0.32, 0.4, 2, 2.1};
    buffer held = write_dance(mannequin(), LIMBER_FORMAT_BVH, times, COUNT_OF(times)), streamed = scratch();
    limber_writer *writer =
        open_writer(mannequin(), LIMBER_FORMAT_BVH, stream_into(&streamed), (limber_writer_options){0});
    assert_ok(limber_writer_expect_times(writer, times, COUNT_OF(times), &error));
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        limber_pose pose = dance(mannequin(), times[i]);
        assert_ok(limber_writer_add(writer, times[i], &pose, &error));
    }
    assert_ok(limber_writer_finish(writer, &error));
    limber_writer_destroy(writer);
    cr_assert_str_eq(as_text(&streamed), as_text(&held));
}

// ---- Refusals ----

static const char *refusal(limber_format format, limber_writer_options options) {
    buffer file = scratch();
    limber_stream_out stream = stream_into(&file);
    limber_writer *writer = NULL;
    assert_ok(limber_writer_create(mannequin(), format, &stream, &writer, &error));
    limber_error error = {0};
    options.size = sizeof options;
    if (limber_writer_set_options(writer, &options, &error) == LIMBER_OK) {
        add_frames(writer, mannequin(), (take){dance, 10, 3});
        cr_assert_neq(limber_writer_finish(writer, &error), LIMBER_OK);
    }
    limber_writer_destroy(writer);
    return text_of("%s", error.message);
}

Test(export, options_that_cannot_be_met_are_refused) {
    assert_has(refusal(LIMBER_FORMAT_GLB, (limber_writer_options){.frame_rate = NAN}), "frame_rate");
    assert_has(refusal(LIMBER_FORMAT_GLB, (limber_writer_options){.from = 2, .to = 1, .has_end = 1}), "before it");
    assert_has(refusal(LIMBER_FORMAT_BVH, (limber_writer_options){.tolerance = 1}), "only GLB and VRMA");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_has(refusal(formats[i], (limber_writer_options){.from = 1}), "lasts 0.20 s");
        assert_has(refusal(formats[i], (limber_writer_options){.from = 1, .frame_rate = 30}), "lasts 0.20 s");
    }
}

Test(export, fewer_frames_than_were_expected_are_refused) {
    buffer file = scratch();
    limber_writer *writer = open_writer(mannequin(), LIMBER_FORMAT_BVH, stream_into(&file), (limber_writer_options){0});
    cr_assert_eq(limber_writer_expect_times(writer, (const double[]){0, 0}, 2, NULL), LIMBER_ERROR_ARGUMENT);
    assert_ok(limber_writer_expect_times(writer, (const double[]){0, 0.1, 0.2, 0.3}, 4, &error));
    add_frames(writer, mannequin(), (take){dance, 10, 3});
    cr_assert_eq(limber_writer_finish(writer, NULL), LIMBER_ERROR_ARGUMENT);
    limber_writer_destroy(writer);
}

// ---- Reading parts ----

Test(export, ranges_give_the_poses_of_the_whole_clip_from_few_keys) {
    const limber_time_range ranges[] = {{0.25, 0.45}, {0.4, 0.5}, {7.03, 7.03}, {50, 60}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        buffer file = export(mannequin(), formats[i], (take){slow_dance, 10, 101}, (limber_writer_options){0});
        limber_avatar *read = load_bytes(span_of_buffer(&file));
        limber_clip *whole = last_clip(read), *parts = NULL;
        double duration = 0;
        assert_ok(limber_avatar_measure_clip(read, 0, &duration, &error));
        assert_near(duration, 10, 1e-5);
        assert_ok(limber_avatar_read_clip_ranges(read, 0, ranges, COUNT_OF(ranges), &parts, &error));
        assert_below(limber_clip_get_key_count(parts), 9);
        for (size_t k = 0; k < 2 * COUNT_OF(ranges); k++) {
            limber_pose wanted, got;
            limber_clip_sample(whole, k % 2 ? ranges[k / 2].to : ranges[k / 2].from, &wanted);
            limber_clip_sample(parts, k % 2 ? ranges[k / 2].to : ranges[k / 2].from, &got);
            assert_below(
                distance(place_of(read, &got, LIMBER_BONE_LEFT_HAND), place_of(read, &wanted, LIMBER_BONE_LEFT_HAND)),
                0.01 * MM);
        }
        limber_clip_destroy(parts);
        cr_assert_eq(limber_avatar_read_clip_ranges(read, 0, (limber_time_range[]){{2, 3}, {1, 2}}, 2, &parts, NULL),
                     LIMBER_ERROR_ARGUMENT);
        limber_clip_destroy(whole);
        limber_avatar_destroy(read);
    }
}
