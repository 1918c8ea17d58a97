// Roles from geometry.
#include "calibration/trial.h"

#define DESK ((vec3){0.9f, 0.75f, -0.6f})
#define BESIDE_THE_HIPS ((vec3){0.05f, 0.95f, -0.2f})

static void calibrate_afresh(trial *trial, posture posture) {
    limber_calibrator_set_calibration(trial->calibrator, NULL);
    limber_pose pose = user_pose(&trial->user, posture);
    do {
        limber_calibrator_update(trial->calibrator, user_show(&trial->user, &pose), NULL);
        trial->user.input.time += 0.15;
        limber_calibrator_get_report(trial->calibrator, &trial->report);
    } while (!(trial->report.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE) && trial->user.input.time < 5);
}

// Returns how many were left in doubt. None may be wrong.
static int count_doubts(const trial *trial) {
    int doubts = 0;
    for (const strap *strap = trial->user.straps; strap < trial->user.straps + trial->user.strap_count; strap++) {
        limber_tracker_info found = trial_tracker(trial, strap);
        doubts += found.state == LIMBER_TRACKER_DOUBTFUL;
        if (found.role != (found.state == LIMBER_TRACKER_DOUBTFUL ? LIMBER_ROLE_UNKNOWN : strap->role))
            cr_assert_fail("%s was taken for %s", limber_role_name(strap->role), limber_role_name(found.role));
    }
    return doubts;
}

// The share of trackers left in doubt over every subset, with and without shoulders, on users of every size.
static double share_in_doubt(posture posture, strapping strapping) {
    int doubts = 0, trackers = 0;
    for (uint32_t kind = 0; kind < 8; kind++) {
        trial trial = trial_start(
            rig_with(1.2f + 0.9f * (float)kind / 7, kind % 2 ? 0.88f : 1.12f, kind / 2 % 2 ? 0.94f : 1.06f), 0);
        for (uint32_t subset = 1 + kind; subset < 1024; subset += kind == 0 ? 7 : 9) {
            trial.user = user_make(trial.user.rig, subset);
            user_wear(&trial.user, subset << LIMBER_ROLE_HIPS, strapping);
            user_add_spare(&trial.user, DESK);
            calibrate_afresh(&trial, posture);
            doubts += count_doubts(&trial);
            trackers += trial.user.strap_count - 1;
        }
        trial_end(&trial);
    }
    return (double)doubts / trackers;
}

Test(roles, every_subset_is_told_without_doubt_in_a_t_or_a_pose) {
    trial trial = trial_start(mannequin(), 0);
    for (uint32_t subset = 0; subset < 1024; subset++) {
        for (int is_a_pose = 0; is_a_pose < 2; is_a_pose++) {
            trial.user = user_make(trial.user.rig, 2 * subset + (uint32_t)is_a_pose);
            user_wear(&trial.user, subset << LIMBER_ROLE_HIPS, STRAP_USUAL);
            user_add_spare(&trial.user, DESK);
            calibrate_afresh(&trial, is_a_pose ? A_POSE : T_POSE);
            cr_assert_eq(count_doubts(&trial), 0, "subset %u", subset);
        }
    }
    trial_end(&trial);
}

Test(roles, a_t_pose_leaves_no_doubt_for_any_size_or_strapping) {
    for (strapping strapping = STRAP_USUAL; strapping <= STRAP_LOW; strapping++)
        assert_near(share_in_doubt(T_POSE, strapping), 0, 0);
    assert_near(share_in_doubt(SLOPPY_POSE, STRAP_USUAL), 0, 0);
}

Test(roles, lower_arms_may_leave_doubt_but_never_a_wrong_role) {
    for (strapping strapping = STRAP_USUAL; strapping <= STRAP_LOW; strapping++) {
        // At the side of the trunk, a tracker is where one on a lowered arm might be.
        assert_near(share_in_doubt(A_POSE, strapping), 0, strapping == STRAP_USUAL ? 0 : 0.02);
        assert_below(share_in_doubt(ARMS_DOWN, strapping), strapping == STRAP_USUAL ? 0.01 : 0.2);
    }
}

Test(roles, doubt_is_reported_and_a_later_t_pose_settles_it) {
    trial trial = trial_start(mannequin(), 1);
    user_wear(&trial.user, ROLE(HIPS), STRAP_USUAL);
    strap *hips = user_strap(&trial.user, LIMBER_ROLE_HIPS);
    hips->pose.position = (vec3){0.18f, 0.04f, 0}; // Where a hanging forearm is too.
    trial_hold(&trial, ARMS_DOWN, 1.2);
    cr_assert_eq(trial_tracker(&trial, hips).state, LIMBER_TRACKER_DOUBTFUL);
    cr_assert_eq(trial_info(&trial).roles, 0);
    cr_assert(strstr(trial.report.reason, "doubt"));
    trial_hold(&trial, T_POSE, 0.5);
    cr_assert_eq(trial_tracker(&trial, hips).role, LIMBER_ROLE_HIPS);
    trial_end(&trial);
}

Test(roles, the_runtimes_roles_are_used_when_given) {
    trial trial = trial_start(mannequin(), 2);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    strap *left = user_strap(&trial.user, LIMBER_ROLE_LEFT_FOOT);
    left->pose.position.x = 0.2f; // Right of the other.
    left->runtime_role = LIMBER_ROLE_LEFT_FOOT;
    user_add_spare(&trial.user, DESK)->runtime_role = LIMBER_ROLE_CHEST;
    trial_hold(&trial, T_POSE, 0.5);
    cr_assert_eq(count_doubts(&trial), 0);
    trial_end(&trial);
}

static void step_aside(trial *trial, float metres) {
    limber_pose pose = user_pose(&trial->user, ARMS_DOWN);
    for (int frame = USER_RATE; frame > -USER_RATE; frame--) {
        pose.hips.z = metres * (1 - fabsf((float)frame) / USER_RATE);
        trial_feed(trial, user_show(&trial->user, &pose));
    }
}

Test(roles, a_spare_at_the_hips_is_known_by_never_having_moved) {
    for (int wears_hips = 0; wears_hips < 2; wears_hips++) {
        for (int moves_first = 0; moves_first < 2; moves_first++) {
            trial trial = trial_start(mannequin(), 3);
            user_wear(&trial.user, wears_hips ? SIX_POINTS : PAIR(FOOT), STRAP_USUAL);
            user_add_spare(&trial.user, BESIDE_THE_HIPS);
            if (moves_first)
                step_aside(&trial, 0.4f);
            trial_hold(&trial, T_POSE, 0.5);
            if (!moves_first)
                step_aside(&trial, 0.4f);
            cr_assert_eq(count_doubts(&trial), 0);
            assert_below(trial_error(&trial).metres, 0.1 * MM);
            trial_end(&trial);
        }
    }
}

Test(roles, a_tracker_that_is_switched_on_later_joins_at_once_and_is_made_exact_by_the_next_t_pose) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 4);
    user_wear(&trial.user, ROLE(CHEST), STRAP_USUAL);
    trial_dance(&trial, 3);
    cr_assert_eq(trial_info(&trial).roles, SIX_POINTS | ROLE(CHEST));
    assert_below(trial_error(&trial).degrees, 15);
    assert_below(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_HIPS).metres, 0.1 * MM);
    trial_hold(&trial, T_POSE, 0.5);
    assert_below(trial_error(&trial).metres, 0.1 * MM);
    trial_end(&trial);
}

Test(roles, identity_follows_the_serial_and_new_axes_are_flagged_stale) {
    trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 5);
    strap *hips = user_strap(&trial.user, LIMBER_ROLE_HIPS);
    hips->runtime_role = LIMBER_ROLE_CHEST;
    trial_dance(&trial, 0.2);
    assert_below(trial_error(&trial).metres, 0.1 * MM);

    hips->runtime_role = LIMBER_ROLE_LEFT_HAND;
    hips->pose.rotation = quat_mul(hips->pose.rotation, quat_about(VEC3_RIGHT, PI / 2));
    trial_dance(&trial, 1.0 / USER_RATE);
    cr_assert_eq(trial_tracker(&trial, hips).role, LIMBER_ROLE_HIPS);
    cr_assert_eq(trial_tracker(&trial, hips).state, LIMBER_TRACKER_STALE);
    cr_assert(isinf(user_mount_error(&trial.user, trial.body, LIMBER_ROLE_HIPS).metres), "it is still followed");

    trial_dance(&trial, 25);
    cr_assert_eq(trial_tracker(&trial, hips).state, LIMBER_TRACKER_WORN);
    assert_below(trial_error(&trial).degrees, 4);
    trial_end(&trial);
}

Test(roles, nameless_trackers_are_known_by_their_roles) {
    trial trial = trial_start(mannequin(), 6);
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    for (strap *strap = trial.user.straps; strap < trial.user.straps + trial.user.strap_count; strap++) {
        strap->runtime_role = strap->role;
        strap->name[0] = '\0';
    }
    trial_hold(&trial, T_POSE, 0.5);
    assert_below(trial_error(&trial).metres, 0.1 * MM);
    trial_end(&trial);
}
