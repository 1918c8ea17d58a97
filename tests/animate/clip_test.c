#include "animate/clip.h"
#include "base/memory.h"
#include "support/check.h"

// The hips are at x = `time`, and the head is turned about Y.
static void add_key(limber_clip *clip, double time, float head_degrees) {
    limber_pose pose;
    lb_pose_clear(&pose);
    pose.hips.x = (float)time;
    pose.rotation[LIMBER_BONE_HEAD] = quat_about(VEC3_UP, head_degrees * DEGREES);
    pose.rotation[LIMBER_BONE_JAW] = quat_about(VEC3_RIGHT, 1);
    cr_assert_eq(lb_clip_add_key(clip, time, &pose, NULL), LIMBER_OK);
}

static limber_clip *empty_clip(void) {
    limber_allocator allocator = lb_allocator_or_default(NULL);
    limber_clip *clip = NULL;
    cr_assert_eq(lb_clip_create(&allocator, &clip, NULL), LIMBER_OK);
    return clip;
}

static void assert_sample(const limber_clip *clip, double time, double x, float head_degrees) {
    limber_pose pose;
    limber_clip_sample(clip, time, &pose);
    assert_near(pose.hips.x, x, 1e-4);
    assert_below(degrees_between(pose.rotation[LIMBER_BONE_HEAD], quat_about(VEC3_UP, head_degrees * DEGREES)), 1e-3);
    assert_below(degrees_between(pose.rotation[LIMBER_BONE_JAW], quat_about(VEC3_RIGHT, 1)), 1e-3);
}

Test(clip, it_blends_at_a_steady_rate_the_short_way_round) {
    limber_clip *clip = empty_clip();
    add_key(clip, 1, 100);
    add_key(clip, 3, -100);
    add_key(clip, 4, -97);
    assert_sample(clip, 1.5, 1.5, 140);
    assert_sample(clip, 3, 3, -100);
    assert_sample(clip, 3.25, 3.25, -99.25f);
    limber_clip_destroy(clip);
}

Test(clip, times_and_indices_are_clamped) {
    limber_clip *clip = empty_clip();
    add_key(clip, 1, 10);
    assert_sample(clip, 5, 1, 10);
    add_key(clip, 2, 20);
    assert_sample(clip, -INFINITY, 1, 10);
    assert_sample(clip, NAN, 1, 10);
    assert_sample(clip, INFINITY, 2, 20);
    cr_assert_eq(limber_clip_get_key_time(clip, 99), 2);
    limber_clip_destroy(clip);
}

Test(clip, a_bone_may_start_to_move_late_in_a_long_clip) {
    limber_clip *clip = empty_clip();
    for (int i = 0; i < 30000; i++)
        add_key(clip, i / 100.0, i < 20000 ? 10.0f : 30.0f);
    cr_assert_eq(limber_clip_get_key_count(clip), 30000);
    assert_sample(clip, 123.456, 123.456, 10);
    assert_sample(clip, 199.995, 199.995, 20);
    assert_sample(clip, 299, 299, 30);
    limber_clip_destroy(clip);
}
