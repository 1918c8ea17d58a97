// An animator loops a clip over uneven ground for a day, with stalls and teleports, and keeps time to the frame.
#include "calibration/trial.h"
#include "soak/day.h"

enum { RATE = 32, CLIP_SECONDS = 4 }; // So that every time is exact.

static uint32_t probe_ground(void *context, const limber_vec3 *from, float depth, float *height, limber_vec3 *normal) {
    (void)from, (void)depth;
    *height = *(const float *)context + 0.05f;
    *normal = VEC3_UP;
    return 1;
}

static limber_bank *bank_of_a_dance(const limber_rig *rig) {
    user dancer = user_make(rig, 1);
    limber_clip *clip = NULL;
    limber_bank *bank = NULL;
    assert_ok(limber_clip_create(rig, NULL, &clip, &error));
    for (int key = 0; key <= CLIP_SECONDS * RATE; key++) {
        limber_pose pose = user_dance(&dancer, 1 - cos(2.0 * PI * key / (CLIP_SECONDS * RATE)));
        assert_ok(limber_clip_add_key(clip, (double)key / RATE, &pose, &error));
    }
    assert_ok(limber_bank_create(rig, NULL, &bank, &error));
    assert_ok(limber_bank_add_clip(bank, "dance", clip, NULL, &error));
    assert_ok(limber_bank_map_state(bank, LIMBER_MOVEMENT_IDLE, "dance", 0, &error));
    limber_clip_destroy(clip);
    return bank;
}

// Gives its last pose, as seen from the placement.
static limber_pose play_minute(limber_animator *animator, vec3 place, int frames) {
    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    input.seconds = 60.0f / (float)frames;
    input.placement.position = place;
    input.probe_ground = probe_ground;
    input.probe_context = &place.y;
    for (int frame = 0; frame < frames; frame++)
        assert_ok(limber_animator_update(animator, &input, &error));
    limber_pose pose = *limber_animator_get_pose(animator);
    pose.hips = vec3_sub(pose.hips, place);
    return pose;
}

Test(day_of_animation, a_stride_stays_in_phase_over_stalls_of_hours) {
    limber_rig *rig = mannequin();
    limber_bank *bank = bank_of_a_dance(rig);
    limber_animator *animator = NULL;
    assert_ok(limber_bank_map_state(bank, LIMBER_MOVEMENT_WALK, "dance", 1.4f, &error));
    assert_ok(limber_animator_create(bank, NULL, &animator, &error));
    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    input.movement = LIMBER_MOVEMENT_WALK;
    input.velocity.z = -1.3f;
    dice dice = {1};
    for (int frame = 0; frame < 5000; frame++) {
        input.seconds = roll(&dice, 0, frame % 2 ? 60.0f * MINUTES : 1);
        assert_ok(limber_animator_update(animator, &input, &error));
        limber_animator_report report = {.size = sizeof report};
        limber_animator_get_report(animator, &report);
        assert_near(report.stride_phase, 0.5, 0.5);
    }
    limber_animator_destroy(animator);
    limber_bank_destroy(bank);
    limber_rig_destroy(rig);
}

Test(day_of_animation, ends_on_the_pose_that_it_began_with) {
    limber_rig *rig = mannequin();
    limber_bank *bank = bank_of_a_dance(rig);
    limber_animator *animator = NULL;
    assert_ok(limber_animator_create(bank, NULL, &animator, &error));
    limber_pose first = play_minute(animator, VEC3_ZERO, 60 * RATE);
    dice dice = {1};
    for (int minute = 0; minute < MINUTES; minute++)
        play_minute(animator, vec3_scale(roll_direction(&dice), FAR_AWAY), is_played(minute, 12) ? 60 * RATE : 1);
    limber_pose last = play_minute(animator, (vec3){FAR_AWAY, 20, 0}, 60 * RATE);
    assert_below(distance(last.hips, first.hips), 1 * MM);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        assert_below(degrees_between(last.rotation[bone], first.rotation[bone]), 0.1);
    limber_animator_destroy(animator);
    limber_bank_destroy(bank);
    limber_rig_destroy(rig);
}
