// From a pose to the avatar's bones, through the public interface alone.
#include "calibration/trial.h"

static transform true_bone(const trial *trial, const limber_pose *pose, limber_bone bone) {
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(trial->user.rig, pose, bones, BODY_BONE_COUNT);
    return transform_mul(trial->user.corner, bones[bone]);
}

static transform solved_bone(const limber_rig *rig, const limber_body *body, limber_bone bone) {
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(rig, limber_body_get_pose(body), bones, BODY_BONE_COUNT);
    return bones[bone];
}

static limber_role_report role_report(const limber_body *body, limber_role role) {
    limber_role_report report = {.size = sizeof report};
    limber_body_get_role_report(body, role, &report);
    return report;
}

// Dances, and checks these bones once the body has taken the trackers up.
static void assert_follows(trial *trial, const limber_bone *bones, size_t count, double metres, double degrees) {
    trial_dance(trial, 0.5);
    for (int frame = 0; frame < 2 * USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial->user, trial->user.input.time);
        trial_feed(trial, user_show(&trial->user, &pose));
        for (size_t i = 0; i < count; i++) {
            transform solved = solved_bone(trial->user.rig, trial->body, bones[i]);
            transform truth = true_bone(trial, &pose, bones[i]);
            assert_below(distance(solved.position, truth.position), metres);
            assert_below(degrees_between(solved.rotation, truth.rotation), degrees);
        }
    }
}

Test(follow, feet_and_hips_are_true_for_any_mounting) {
    const limber_bone bones[] = {LIMBER_BONE_HIPS, LIMBER_BONE_LEFT_FOOT, LIMBER_BONE_RIGHT_FOOT};
    for (uint64_t seed = 0; seed < 10; seed++) {
        trial trial = trial_start(mannequin(), seed);
        trial_set(&trial, "track.feet.floor", "0");
        trial_set(&trial, "track.feet.skate", "0");
        user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
        for (strap *strap = trial.user.straps; strap < trial.user.straps + trial.user.strap_count; strap++) {
            strap->runtime_role = strap->role;
            strap->pose.position = vec3_scale(roll_direction(&trial.user.dice), roll(&trial.user.dice, 0, 0.15f));
        }
        trial_hold(&trial, T_POSE, 0.5);
        assert_follows(&trial, bones, COUNT_OF(bones), 5 * MM, 1);
        trial_end(&trial);
    }
}

// Where a point on the tracker's bone is shown, after the tracker alone has been turned round its limb.
static vec3 shown_after_turning(limber_role role, float degrees) {
    trial trial = trial_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 1);
    user_slip(&trial.user, role, degrees, 0);
    limber_pose pose = user_dance(&trial.user, 1);
    for (int frame = 0; frame < USER_RATE; frame++)
        trial_feed(&trial, user_show(&trial.user, &pose));
    transform bone = solved_bone(trial.user.rig, trial.body, user_strap(&trial.user, role)->bone);
    trial_end(&trial);
    return transform_point(bone, (vec3){0.1f, 0.1f, 0.1f});
}

Test(follow, each_unlabelled_tracker_moves_its_own_bone) {
    for (limber_role role = LIMBER_ROLE_HIPS; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        double moved = distance(shown_after_turning(role, 0), shown_after_turning(role, 25));
        cr_assert_gt(moved, 0.01, "%s: %g", limber_role_name(role), moved);
    }
}

Test(follow, a_tracker_that_turns_into_a_controller_takes_neither_hand) {
    trial trial = trial_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 2);
    trial.user.lacks_hand[LIMBER_LEFT] = true;
    user_strap(&trial.user, LIMBER_ROLE_HIPS)->runtime_role = LIMBER_ROLE_LEFT_HAND;
    trial_dance(&trial, 0.3); // Before movement has shown its mount again.
    cr_assert_neq(role_report(trial.body, LIMBER_ROLE_LEFT_HAND).loss, LIMBER_LOSS_NONE);
    cr_assert_neq(role_report(trial.body, LIMBER_ROLE_HIPS).loss, LIMBER_LOSS_NONE);
    cr_assert_eq(role_report(trial.body, LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_NONE);
    trial_end(&trial);
}

// The user holds their T-pose on an avatar of another build.
static void assert_fits(const trial *trial, limber_rig *avatar, bool is_by_span) {
    limber_body *body = NULL;
    limber_body_options options = {.size = sizeof options, .prefs = trial->prefs};
    cr_assert_eq(limber_body_create(avatar, &options, &body, NULL), LIMBER_OK);
    limber_body_set_calibration(body, trial_record(trial));
    limber_input input = trial->user.input;
    for (int frame = 0; frame < USER_RATE; frame++) {
        input.time += 1.0 / USER_RATE;
        limber_body_update(body, &input, NULL);
    }
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);

    const rest_body *rest = lb_rig_rest_body(avatar);
    const rest_body *user = lb_rig_rest_body(trial->user.rig);
    assert_near(report.height_misfit, user->eye_height * report.scale - rest->eye_height, 1 * MM);
    assert_near(report.span_misfit, user->arm_span * report.scale - rest->arm_span, 2 * MM);
    assert_near(is_by_span ? report.span_misfit : report.height_misfit, 0, 0.1 * MM);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
        assert_near(solved_bone(avatar, body, foot).position.y, rest->foot[side].ankle.y, 5 * MM);
        assert_below(degrees_between(limber_pose_get_rotation(limber_body_get_pose(body), foot - 1), QUAT_IDENTITY), 5);
        if (is_by_span)
            assert_below(role_report(body, LIMBER_ROLE_LEFT_HAND + side).miss, 0.01);
    }
    limber_body_destroy(body);
    limber_rig_destroy(avatar);
}

Test(follow, one_measure_is_met_and_the_other_reported_for_users_and_avatars_of_any_build) {
    for (uint64_t i = 0; i < 8; i++) {
        bool is_by_span = i / 4;
        trial trial = trial_start(rig_with(i % 4 < 2 ? 1.2f : 2.1f, i % 2 ? 0.87f : 1.13f, 1), i);
        trial_set(&trial, "scale.mode", is_by_span ? "armspan" : "height");
        user_wear(&trial.user, ELEVEN_POINTS, STRAP_USUAL);
        trial_hold(&trial, T_POSE, 0.5);
        assert_fits(&trial, rig_with(0.8f, 0.6f, 0.45f), is_by_span);
        assert_fits(&trial, rig_with(2.3f, 1.3f, 1.4f), is_by_span);
        assert_fits(&trial, mannequin(), is_by_span);
        trial_end(&trial);
    }
}

Test(follow, a_missing_arm_rests_at_the_side) {
    trial trial = trial_start(mannequin(), 3);
    trial.user.lacks_hand[LIMBER_LEFT] = true;
    user_wear(&trial.user, SIX_POINTS, STRAP_USUAL);
    trial_hold(&trial, T_POSE, 3);
    cr_assert_eq(trial_info(&trial).roles, SIX_POINTS);
    vec3 hand = transform_point(transform_inverse(trial.user.corner),
                                solved_bone(trial.user.rig, trial.body, LIMBER_BONE_LEFT_HAND).position);
    assert_below(hand.x, -0.17);
    assert_below(hand.y, 1);
    trial_end(&trial);
}
