// From a pose to the avatar's bones, through the public interface alone.
#include "calibration/session.h"

static transform true_bone(const session *session, const limber_pose *pose, limber_bone bone) {
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(session->user.rig, pose, bones, BODY_BONE_COUNT);
    return transform_mul(session->user.corner, bones[bone]);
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
static void assert_follows(session *session, const limber_bone *bones, size_t count, double metres, double degrees) {
    session_dance(session, 0.5);
    for (int frame = 0; frame < 2 * USER_RATE; frame++) {
        limber_pose pose = user_dance(&session->user, session->user.input.time);
        session_feed(session, user_show(&session->user, &pose));
        for (size_t i = 0; i < count; i++) {
            transform solved = solved_bone(session->user.rig, session->body, bones[i]);
            transform truth = true_bone(session, &pose, bones[i]);
            assert_below(distance(solved.position, truth.position), metres);
            assert_below(degrees_between(solved.rotation, truth.rotation), degrees);
        }
    }
}

Test(follow, feet_and_hips_are_true_for_any_mounting) {
    const limber_bone bones[] = {LIMBER_BONE_HIPS, LIMBER_BONE_LEFT_FOOT, LIMBER_BONE_RIGHT_FOOT};
    for (uint64_t seed = 0; seed < 10; seed++) {
        session session = session_start(mannequin(), seed);
        session_set(&session, "track.feet.floor", "0");
        session_set(&session, "track.feet.skate", "0");
        user_wear(&session.user, SIX_POINTS, STRAP_USUAL);
        for (strap *strap = session.user.straps; strap < session.user.straps + session.user.strap_count; strap++) {
            strap->runtime_role = strap->role;
            strap->pose.position = vec3_scale(roll_direction(&session.user.dice), roll(&session.user.dice, 0, 0.15f));
        }
        session_hold(&session, T_POSE, 0.5);
        assert_follows(&session, bones, COUNT_OF(bones), 5 * MM, 1);
        session_end(&session);
    }
}

// Where a point on the tracker's bone is shown, after the tracker alone has been turned round its limb.
static vec3 shown_after_turning(limber_role role, float degrees) {
    session session = session_calibrated(ELEVEN_POINTS, STRAP_USUAL, T_POSE, 1);
    user_slip(&session.user, role, degrees, 0);
    limber_pose pose = user_dance(&session.user, 1);
    for (int frame = 0; frame < USER_RATE; frame++)
        session_feed(&session, user_show(&session.user, &pose));
    transform bone = solved_bone(session.user.rig, session.body, user_strap(&session.user, role)->bone);
    session_end(&session);
    return transform_point(bone, (vec3){0.1f, 0.1f, 0.1f});
}

Test(follow, each_unlabelled_tracker_moves_its_own_bone) {
    for (limber_role role = LIMBER_ROLE_HIPS; role <= LIMBER_ROLE_RIGHT_ELBOW; role++) {
        double moved = distance(shown_after_turning(role, 0), shown_after_turning(role, 25));
        cr_assert_gt(moved, 0.01, "%s: %g", limber_role_name(role), moved);
    }
}

Test(follow, a_tracker_that_turns_into_a_controller_takes_neither_hand) {
    session session = session_calibrated(SIX_POINTS, STRAP_USUAL, T_POSE, 2);
    session.user.lacks_hand[LIMBER_LEFT] = true;
    user_strap(&session.user, LIMBER_ROLE_HIPS)->runtime_role = LIMBER_ROLE_LEFT_HAND;
    session_dance(&session, 1);
    cr_assert_neq(role_report(session.body, LIMBER_ROLE_LEFT_HAND).loss, LIMBER_LOSS_NONE);
    cr_assert_neq(role_report(session.body, LIMBER_ROLE_HIPS).loss, LIMBER_LOSS_NONE);
    cr_assert_eq(role_report(session.body, LIMBER_ROLE_LEFT_FOOT).loss, LIMBER_LOSS_NONE);
    session_end(&session);
}

// The user holds their T-pose on an avatar of another build.
static void assert_fits(const session *session, limber_rig *avatar, bool is_by_span) {
    limber_body *body = NULL;
    limber_body_options options = {.size = sizeof options, .prefs = session->prefs};
    cr_assert_eq(limber_body_create(avatar, &options, &body, NULL), LIMBER_OK);
    limber_body_set_calibration(body, session_record(session));
    limber_input input = session->user.input;
    for (int frame = 0; frame < USER_RATE; frame++) {
        input.time += 1.0 / USER_RATE;
        limber_body_update(body, &input, NULL);
    }
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);

    const rest_body *rest = lb_rig_rest_body(avatar);
    const rest_body *user = lb_rig_rest_body(session->user.rig);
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
        session session = session_start(rig_with(i % 4 < 2 ? 1.2f : 2.1f, i % 2 ? 0.87f : 1.13f, 1), i);
        session_set(&session, "scale.mode", is_by_span ? "armspan" : "height");
        user_wear(&session.user, ELEVEN_POINTS, STRAP_USUAL);
        session_hold(&session, T_POSE, 0.5);
        assert_fits(&session, rig_with(0.8f, 0.6f, 0.45f), is_by_span);
        assert_fits(&session, rig_with(2.3f, 1.3f, 1.4f), is_by_span);
        assert_fits(&session, mannequin(), is_by_span);
        session_end(&session);
    }
}

Test(follow, a_missing_arm_rests_at_the_side) {
    session session = session_start(mannequin(), 3);
    session.user.lacks_hand[LIMBER_LEFT] = true;
    user_wear(&session.user, SIX_POINTS, STRAP_USUAL);
    session_hold(&session, T_POSE, 3);
    cr_assert_eq(session_info(&session).roles, SIX_POINTS);
    vec3 hand = transform_point(transform_inverse(session.user.corner),
                                solved_bone(session.user.rig, session.body, LIMBER_BONE_LEFT_HAND).position);
    assert_below(hand.x, -0.17);
    assert_below(hand.y, 1);
    session_end(&session);
}
