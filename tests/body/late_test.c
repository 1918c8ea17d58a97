// Late updates, and saving and restoring the state.
#include "body/body.h"
#include "body/fixture.h"

#include <stdlib.h>

TestSuite(late, .init = open_play, .fini = close_play);

static void assert_late_updates_leave_the_feet(estimator by, double tolerance) {
    scene plain = scene_open_with(NULL, by);
    scene_set(&play, "body.hints", (float)by);
    scene_restart(&play);
    for (int frame = 0; frame < 900; frame++) {
        worn now = worn_moved(scene_dancing(&play, 2, frame / 90.0), (vec3){0, -0.05f, 0}, 0);
        scene_frame(&plain, now);
        scene_frame(&play, now);
        cr_assert(is_same_pose(limber_body_get_pose(play.body), limber_body_get_pose(plain.body)),
                  "the state advanced");

        worn fresh = worn_moved(scene_dancing(&play, 2, frame / 90.0 + 0.008), (vec3){0, -0.05f, 0}, 0);
        scene_late(&play, fresh, 0.008);
        assert_below(distance(play.report.camera.position, fresh.at[HEADSET].position), 0.01 * MM);
        assert_below(degrees_between(play.world[LIMBER_BONE_HEAD], fresh.at[HEADSET].rotation), 0.1);
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            limber_bone hand = limb_bone(LIMBER_BONE_LEFT_HAND, side);
            limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
            assert_below(degrees_between(play.world[hand], fresh.at[LEFT_WRIST + side].rotation), 0.1);
            if (distance(play.joint[hand], play.joint[hand - 2]) < 0.5)
                assert_below(distance(play.joint[hand], fresh.at[LEFT_WRIST + side].position), 0.1 * MM);
            if (plain.report.foot_flags[side] & LIMBER_FOOT_PLANTED &&
                vec3_length(scene_bend(&play, foot - 2)) > 0.06f && vec3_length(scene_bend(&plain, foot - 2)) > 0.06f)
                assert_below(distance(play.joint[foot + 1], plain.joint[foot + 1]), tolerance); // The heel may lift.
        }
        scene_late(&play, now, 0);
        assert_below(farthest_apart(&play, &plain, LIMBER_BONE_HIPS, LIMBER_BONE_RIGHT_TOES), 0.1 * MM);
    }
    scene_close(&plain);
}

Test(late, a_late_update_puts_head_and_hands_on_fresh_devices_and_leaves_the_feet) {
    assert_late_updates_leave_the_feet(PLAIN_RULES, 0.1 * MM);
    assert_late_updates_leave_the_feet(MOTION_PRIOR,
                                       4 * MM); // Its bent knees can draw in a foot that is about to lift.
}

Test(late, a_restored_state_gives_the_same_frames_bit_for_bit_in_any_body) {
    size_t size = limber_body_get_state_size();
    char *state = malloc(size + 1);
    scene other = scene_open(NULL);
    scene_hold(&other, worn_moved(scene_standing(&other), (vec3){4, -0.5f, 0}, 90), 1);
    for (int frame = 0; frame < 900; frame++) {
        worn now = scene_dancing(&play, 6, frame / 90.0);
        if (frame % 200 == 150) {
            cr_assert_eq(limber_body_save_state(play.body, state + 1, size, NULL), LIMBER_OK);
            scene_hold(&other, worn_moved(now, (vec3){0, -0.3f, 0}, 20), 0.3);
            cr_assert_eq(limber_body_restore_state(other.body, state + 1, size, NULL), LIMBER_OK);
            other.time = play.time;
        }
        play.lost[LEFT_WRIST] = other.lost[LEFT_WRIST] = frame % 300 > 130 && frame % 300 < 200;
        scene_frame(&play, now);
        if (frame < 150)
            continue;
        scene_frame(&other, now);
        cr_assert(is_same_pose(limber_body_get_pose(play.body), limber_body_get_pose(other.body)), "frame %d", frame);
    }
    cr_assert_eq(limber_body_save_state(play.body, state, size - 1, NULL), LIMBER_ERROR_ARGUMENT);
    cr_assert_eq(limber_body_restore_state(other.body, state + 1, size - 1, NULL), LIMBER_ERROR_FORMAT);
    state[size / 2]++;
    cr_assert_eq(limber_body_restore_state(other.body, state + 1, size, NULL), LIMBER_ERROR_FORMAT);
    free(state);
    scene_close(&other);
}

Test(late, a_state_that_no_body_had_is_refused_whatever_its_checksum) {
    const size_t places[] = {offsetof(body_state, was_solved),
                             offsetof(body_state, observe.user.given.has_desktop),
                             offsetof(body_state, solve.foot[1].is_down),
                             offsetof(body_state, estimate.prior.given.posture),
                             offsetof(body_state, estimate.plain.posture.current),
                             offsetof(body_state, observe.user.followers.of[LIMBER_ROLE_HEAD].loss)};
    size_t size = limber_body_get_state_size();
    void *state = malloc(size);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        unsigned char *byte = (unsigned char *)&play.body->state + places[i], was = *byte;
        *byte = 80;
        cr_assert_eq(limber_body_save_state(play.body, state, size, NULL), LIMBER_OK);
        *byte = was;
        cr_assert_eq(limber_body_restore_state(play.body, state, size, NULL), LIMBER_ERROR_FORMAT, "place %zu", i);
    }
    cr_assert_eq(limber_body_save_state(play.body, state, size, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_restore_state(play.body, state, size, NULL), LIMBER_OK);
    free(state);
}

Test(late, a_state_of_other_weights_is_refused_and_names_them) {
    size_t size = limber_body_get_state_size();
    unsigned char *state = malloc(size);
    cr_assert_eq(limber_body_save_state(play.body, state, size, NULL), LIMBER_OK);
    uint32_t named;
    memcpy(&named, state + sizeof(uint64_t), sizeof named);
    cr_assert_eq(named, lb_prior_network.checksum);

    named = 0xabcd1234U;
    memcpy(state + sizeof(uint64_t), &named, sizeof named);
    limber_error error;
    cr_assert_eq(limber_body_restore_state(play.body, state, size, &error), LIMBER_ERROR_FORMAT);
    cr_assert(strstr(error.message, "motion prior abcd1234"), "%s", error.message);
    free(state);
}
