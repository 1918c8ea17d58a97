// Calibration from movement alone, and a saved record that no longer fits.
#include "body/body.h"
#include "calibration/watched.h"
#include "limber/io.h"
#include "track/calibration/record.h"

#include <stdlib.h>

static void assert_no_wrong_role(const trial *trial) {
    limber_tracker_info found = {.size = sizeof found};
    for (uint32_t i = 0; limber_calibration_get_tracker(trial_record(trial), i, &found) == LIMBER_OK; i++)
        for (const strap *strap = trial->user.straps; strap < trial->user.straps + trial->user.strap_count; strap++)
            if (strcmp(strap->name, found.name) == 0 && found.role != LIMBER_ROLE_UNKNOWN && found.role != strap->role)
                cr_assert_fail("%s was taken for %s", limber_role_name(strap->role), limber_role_name(found.role));
}

static mount_error mean_error(trial *trial) {
    mount_error mean = {0};
    for (const strap *strap = trial->user.straps; strap < trial->user.straps + trial->user.strap_count; strap++) {
        mount_error own = user_mount_error(&trial->user, trial->body, strap->role);
        mean.metres += own.metres / trial->user.strap_count;
        mean.degrees += own.degrees / trial->user.strap_count;
    }
    return mean;
}

// Upright, but with the hands never still, so that it is no pose.
static void fidget(trial *trial, double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        float drop = 70 + 10 * sine(8 * (float)trial->user.input.time);
        limber_pose pose = user_pose(&trial->user, (posture){.arm_drop = drop});
        trial_feed(trial, user_show(&trial->user, &pose));
    }
}

Test(unposed, any_set_of_trackers_is_told_within_seconds_and_never_wrongly) {
    for (uint32_t subset = 1; subset < 256; subset += 6) {
        trial trial = trial_start(rig_with(1.3f + 0.1f * (float)(subset % 7), 1, 1), subset);
        user_wear(&trial.user, subset << LIMBER_ROLE_HIPS, STRAP_USUAL);
        user_add_spare(&trial.user, (vec3){0.9f, 0.75f, -0.6f});
        for (int tenth = 0; tenth < 50; tenth++) {
            trial_dance(&trial, 0.1);
            assert_no_wrong_role(&trial);
        }
        uint32_t worn = subset << LIMBER_ROLE_HIPS, sure = worn;
        for (uint32_t pair = PAIR(FOOT); pair <= PAIR(KNEE); pair <<= 2U)
            sure &=
                (worn & pair) == pair ? UINT32_MAX : ~pair; // This dance crosses the legs, so one alone is in doubt.
        cr_assert_eq(trial_info(&trial).roles & sure, sure, "subset %u", subset);
        cr_assert_not(trial.events & (LIMBER_CALIBRATOR_EVENT_TOOK_POSE | LIMBER_CALIBRATOR_EVENT_SLIPPED));
        trial_end(&trial);
    }
}

Test(unposed, mounts_are_near_within_seconds_and_a_t_pose_makes_them_exact_without_a_jump) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        trial trial = trial_start(mannequin(), seed);
        user_wear(&trial.user, seed % 2 ? SIX_POINTS : ELEVEN_POINTS, STRAP_USUAL);
        fidget(&trial, 2);
        assert_below(mean_error(&trial).metres, 0.04);
        assert_below(mean_error(&trial).degrees, 15);
        trial_dance(&trial, 20);
        assert_below(mean_error(&trial).metres, 0.04);
        assert_below(mean_error(&trial).degrees, 10);
        for (int frame = 0; frame < 1.5 * USER_RATE; frame++) {
            quat before = trial.body->binding.mount[LIMBER_ROLE_LEFT_FOOT].joint.rotation;
            trial_hold(&trial, T_POSE, 1.0 / USER_RATE);
            assert_below(degrees_between(before, trial.body->binding.mount[LIMBER_ROLE_LEFT_FOOT].joint.rotation), 1);
        }
        assert_below(mean_error(&trial).metres, 0.1 * MM);
        trial_end(&trial);
    }
}

Test(unposed, a_tracker_glides_in) {
    trial trial = trial_start(mannequin(), 1);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    int gliding = 0;
    for (int frame = 0; frame < 3 * USER_RATE; frame++) {
        fidget(&trial, 1.0 / USER_RATE);
        gliding += trial_role(&trial, LIMBER_ROLE_LEFT_FOOT).drive == LIMBER_DRIVE_RETURNING;
    }
    cr_assert_eq(trial_role(&trial, LIMBER_ROLE_LEFT_FOOT).drive, LIMBER_DRIVE_TRACKED);
    assert_near((double)gliding / USER_RATE, 0.6, 0.05);
    trial_end(&trial);
}

Test(unposed, the_record_is_saved_and_carried_on_from) {
    trial trial = trial_start(mannequin(), 2);
    user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
    fidget(&trial, 5);
    char *text = text_of(trial_record(&trial));
    limber_calibration *loaded = NULL;
    assert_ok(limber_calibration_load(text, strlen(text), NULL, &loaded, &error));
    limber_calibrator_set_calibration(trial.calibrator, loaded);
    fidget(&trial, 1.0 / USER_RATE);
    assert_below(mean_error(&trial).degrees, 15);
    trial_dance(&trial, 10);
    assert_below(mean_error(&trial).degrees, 12);
    cr_assert_eq(trial.slips, 0);
    limber_calibration_destroy(loaded);
    free(text);
    trial_end(&trial);
}

Test(unposed, a_restless_tracker_does_not_hold_back_a_pose_and_a_glitch_does_not_end_one) {
    trial trial = trial_start(mannequin(), 3);
    user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
    limber_pose pose = user_pose(&trial.user, T_POSE);
    for (int frame = 0; frame < 0.3 * USER_RATE; frame++) {
        const limber_input *input = user_show(&trial.user, &pose);
        trial_device(&trial, LIMBER_ROLE_CHEST)->pose.position.x += 0.02f * (float)frame;
        trial_device(&trial, LIMBER_ROLE_HIPS)->pose.position.y += frame == 8 ? 0.07f : 0;
        trial_feed(&trial, input);
    }
    cr_assert_eq(trial_info(&trial).roles, ELEVEN_POINTS & ~ROLE(CHEST));
    assert_below(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_HIPS).metres, 0.1 * MM);
    trial_end(&trial);
}

static trial trial_loaded(uint32_t roles, uint64_t seed) {
    trial made = trial_calibrated(roles, STRAP_USUAL, T_POSE, seed);
    limber_calibrator_set_calibration(made.calibrator, trial_record(&made));
    return made;
}

Test(stale, straps_that_are_put_on_differently_are_noticed_said_and_mended_within_seconds) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        trial trial = trial_loaded(seed % 2 ? SIX_POINTS : ELEVEN_POINTS, seed);
        user_restrap(&trial.user, STRAP_USUAL);
        (seed / 2 % 2 ? fidget : trial_dance)(&trial, 4);
        cr_assert_geq(trial.slips, trial.user.strap_count - 1);
        assert_has(trial.report.reason, "not as it was calibrated");
        assert_below(mean_error(&trial).metres, 0.05);
        assert_below(mean_error(&trial).degrees, 20);
        trial_end(&trial);
    }
}

Test(stale, trackers_that_have_changed_feet_change_roles) {
    trial trial = trial_loaded(SIX_POINTS, 1);
    strap *left = user_strap(&trial.user, LIMBER_ROLE_LEFT_FOOT), was_left = *left;
    strap *right = user_strap(&trial.user, LIMBER_ROLE_RIGHT_FOOT);
    memcpy(left->name, right->name, sizeof left->name);
    memcpy(right->name, was_left.name, sizeof right->name);
    fidget(&trial, 3);
    cr_assert_gt(trial.slips, 0);
    assert_below(trial_error(&trial).metres, 0.05);
    assert_below(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_HIPS).metres, 0.1 * MM);
    trial_end(&trial);
}

Test(stale, flesh_is_no_slip_and_leaves_a_right_record_as_it_is) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        trial trial = trial_loaded(seed % 3 ? ELEVEN_POINTS : SIX_POINTS, seed);
        trial.user.wobble = 0.005f;
        trial.user.flesh = 15;
        trial_dance(&trial, 40);
        trial_hold(&trial, (posture){.arm_drop = 80, .seated = true}, 20);
        cr_assert_eq(trial.slips, 0);
        assert_below(trial_error(&trial).metres, 2 * MM);
        assert_below(trial_error(&trial).degrees, 0.5);
        trial_end(&trial);
    }
}

// Returns the largest change, in degrees, to a mount in the live record.
static double play_saved(const char *name) {
    limber_avatar *avatar = NULL;
    limber_clip *clip = NULL;
    cr_assert_eq(limber_avatar_load_file(shared_file(name), NULL, &avatar, NULL), LIMBER_OK);
    cr_assert_eq(limber_avatar_read_clip(avatar, 0, &clip, NULL), LIMBER_OK);
    trial trial = trial_start(mannequin(), 1);
    trial.user = user_make(limber_avatar_get_rig(avatar), 1);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    trial_hold(&trial, T_POSE, 1);
    limber_calibration saved = *trial_record(&trial);
    limber_calibrator_set_calibration(trial.calibrator, &saved);
    const limber_calibration *live = limber_calibrator_get_live(trial.calibrator);
    double worst = 0;
    for (int frame = 0; frame < limber_clip_get_key_time(clip, UINT32_MAX) * USER_RATE; frame++) {
        limber_pose pose;
        limber_clip_sample(clip, (double)frame / USER_RATE, &pose);
        trial_feed(&trial, user_show(&trial.user, &pose));
        for (uint32_t i = 0; i < saved.tracker_count; i++)
            worst = fmax(worst, degrees_between(live->tracker[i].pose.rotation, saved.tracker[i].pose.rotation));
    }
    trial_end(&trial);
    limber_clip_destroy(clip);
    limber_avatar_destroy(avatar);
    return worst;
}

Test(stale, a_ballet_that_opens_on_a_pointed_foot_leaves_a_right_record_as_it_is) {
    const char *const clips[] = {"data/mocap/fit/cmu_05_05.bvh", "data/mocap/fit/cmu_05_12.bvh",
                                 "data/mocap/fit/cmu_05_13.bvh", "data/mocap/fit/cmu_05_17.bvh"};
    for (size_t i = 0; i < COUNT_OF(clips); i++)
        assert_below(play_saved(clips[i]), 0.1);
}

static void dance_with_headset_down(trial *trial, double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial->user, trial->user.input.time);
        const limber_input *input = user_show(&trial->user, &pose);
        trial_device(trial, LIMBER_ROLE_HEAD)->pose =
            transform_mul(trial->user.corner, (transform){{0.5f, 0.8f, -0.4f}, turned_by(VEC3_UP, 150)});
        trial_feed(trial, input);
    }
}

Test(stale, a_headset_that_is_put_down_while_its_user_dances_on_changes_nothing) {
    trial trial = trial_loaded(ELEVEN_POINTS, 4);
    dance_with_headset_down(&trial, 30);
    cr_assert_eq(trial.slips, 0);
    assert_below(trial_error(&trial).metres, 2 * MM);
    trial_end(&trial);
}

Test(unposed, a_headset_that_starts_on_a_desk_does_no_lasting_harm) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        trial trial = trial_start(mannequin(), seed);
        user_wear(&trial.user, seed % 2 ? SIX_POINTS : ELEVEN_POINTS, STRAP_USUAL);
        dance_with_headset_down(&trial, 20);
        fidget(&trial, 8);
        assert_no_wrong_role(&trial);
        assert_below(mean_error(&trial).metres, 0.04);
        assert_below(mean_error(&trial).degrees, 15);
        trial_end(&trial);
    }
}
