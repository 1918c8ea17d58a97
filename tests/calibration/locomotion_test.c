// The legs' way from the planner or trackers to a host's walk, and back.
#include "calibration/watched.h"

typedef struct outing {
    trial trial;
    limber_body *walker; // Plays the host's animation: a desktop body that goes where the player does.
    limber_play_space space;
    transform bone[BODY_BONE_COUNT], walk[BODY_BONE_COUNT];
    limber_body_report report;
    double slid, fastest; // The most that a planted toe, and any foot, moved in a frame.
    double walks_fastest;
    int steps;
} outing;

static outing outing_start(uint32_t roles, uint64_t seed) {
    outing made = {trial_tracked(roles, STRAP_USUAL, seed), .space = {TRANSFORM_IDENTITY, 1},
                   .report.size = sizeof made.report};
    made.trial.user.corner = TRANSFORM_IDENTITY;
    cr_assert_eq(limber_body_create(made.trial.user.rig, NULL, &made.walker, NULL), LIMBER_OK);
    return made;
}

static void outing_end(outing *outing) {
    limber_body_destroy(outing->walker);
    trial_end(&outing->trial);
}

static void observe(outing *outing, bool is_first) {
    transform bone[BODY_BONE_COUNT];
    transform walk[BODY_BONE_COUNT];
    limber_rig_locate_bones(outing->trial.user.rig, limber_body_get_pose(outing->trial.body), bone, BODY_BONE_COUNT);
    limber_rig_locate_bones(outing->trial.user.rig, limber_body_get_pose(outing->walker), walk, BODY_BONE_COUNT);
    limber_body_get_report(outing->trial.body, &outing->report);
    for (limber_side side = 0; !is_first && side < SIDE_COUNT; side++) {
        limber_bone toes = limb_bone(LIMBER_BONE_LEFT_TOES, side);
        vec3 moved = vec3_sub(bone[toes].position, outing->bone[toes].position);
        outing->fastest = fmax(outing->fastest, vec3_length(moved));
        outing->walks_fastest = fmax(outing->walks_fastest, distance(walk[toes].position, outing->walk[toes].position));
        if (maxf(bone[toes].position.y, outing->bone[toes].position.y) < 0.024f)
            outing->slid = fmax(outing->slid, vec3_length(vec3_flat(moved)));
        outing->steps += (outing->report.foot_flags[side] & LIMBER_FOOT_WENT_UP) != 0;
        assert_above(bone[toes].position.y, 0);
    }
    memcpy(outing->bone, bone, sizeof bone);
    memcpy(outing->walk, walk, sizeof walk);
}

static void go(outing *outing, vec3 from, vec3 to, double seconds, bool locomotion, bool with_walk) {
    user *user = &outing->trial.user;
    limber_pose standing = user_pose(user, (posture){.arm_drop = 80, .knee_bend = 30});
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        limber_input input = *user_show(user, &standing);
        input.travel = vec3_lerp(from, to, (float)((frame + 1) / (seconds * USER_RATE)));
        outing->space.pose.position = vec3_add_scaled(outing->space.pose.position, input.travel, 1.0f / USER_RATE);
        input.play_space = &outing->space;
        for (uint32_t i = 0; i < input.device_count; i++)
            user->devices[i].pose = transform_mul(outing->space.pose, user->devices[i].pose);

        limber_desktop desktop = {sizeof desktop, vec3_add(outing->space.pose.position, (vec3){0.05f, 0, 0.06f}),
                                  .crouch = 0.08f};
        limber_body_update(outing->walker,
                           &(limber_input){.size = sizeof input, .time = input.time, .desktop = &desktop}, NULL);
        limber_controls controls;
        limber_controls_init(&controls, sizeof controls);
        controls.base = with_walk ? limber_body_get_pose(outing->walker) : NULL;
        controls.locomotion = locomotion;
        cr_assert_eq(limber_body_set_controls(outing->trial.body, &controls, NULL), LIMBER_OK);
        cr_assert_eq(limber_body_update(outing->trial.body, &input, NULL), LIMBER_OK);
        observe(outing, outing->report.scale == 0);
    }
}

static double feet_from_walk(const outing *outing) {
    return fmax(distance(outing->bone[LIMBER_BONE_LEFT_TOES].position, outing->walk[LIMBER_BONE_LEFT_TOES].position),
                distance(outing->bone[LIMBER_BONE_RIGHT_TOES].position, outing->walk[LIMBER_BONE_RIGHT_TOES].position));
}

Test(locomotion, the_feet_pass_to_the_walk_and_back_without_sliding) {
    for (int run = 0; run < 48; run++) {
        bool with_walk = run < 16, is_asked = run < 32; // Unasked, they pass to the gait by themselves.
        outing outing = outing_start(run % 2 ? ELEVEN_POINTS : 0, (uint64_t)run);
        vec3 pace = quat_rotate(turned_by(VEC3_UP, run % 8 < 6 ? 0 : 180), (vec3){0, 0, -1.2f});
        go(&outing, VEC3_ZERO, VEC3_ZERO, 0.5, false, with_walk);
        transform was[BODY_BONE_COUNT];
        memcpy(was, outing.bone, sizeof was);

        go(&outing, VEC3_ZERO, pace, 0.25, is_asked, with_walk);
        go(&outing, pace, pace, 2 + 0.07 * run, is_asked, with_walk);
        if (with_walk)
            assert_below(feet_from_walk(&outing), 0.02);
        vec3 gone = outing.space.pose.position;
        assert_below(distance(vec3_sub(outing.bone[LIMBER_BONE_UPPER_CHEST].position, gone),
                              was[LIMBER_BONE_UPPER_CHEST].position),
                     with_walk ? 0.01 : 0.03); // Limber's own gait leans and sways.
        assert_above(outing.steps, 3);

        go(&outing, pace, VEC3_ZERO, 0.25, is_asked, with_walk);
        go(&outing, VEC3_ZERO, VEC3_ZERO, 2.5, false, with_walk);
        // Tracked feet are back on their trackers, and planned ones within a step of where they stood.
        for (limber_bone foot = LIMBER_BONE_LEFT_FOOT; foot < BODY_BONE_COUNT; foot += LIMB_BONE_COUNT)
            assert_below(distance(vec3_sub(outing.bone[foot].position, outing.space.pose.position), was[foot].position),
                         run % 2 ? 2 * MM : 0.25);
        cr_expect_lt(outing.slid, 4 * MM, "run %d slid %g", run, outing.slid);
        cr_expect_lt(outing.fastest, outing.walks_fastest + 0.015, "run %d jumped %g", run, outing.fastest);
        outing_end(&outing);
    }
}

Test(locomotion, tracked_feet_can_be_kept_on_their_trackers) {
    outing outing = outing_start(ELEVEN_POINTS, 1);
    limber_prefs *prefs;
    cr_assert_eq(limber_prefs_create(NULL, &prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set(prefs, "body.locomotion.automatic", 0, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(prefs, "scale.mode", "none", NULL), LIMBER_OK);
    limber_body_set_prefs(outing.trial.body, prefs);
    go(&outing, VEC3_ZERO, VEC3_ZERO, 0.5, false, false);
    vec3 foot = outing.bone[LIMBER_BONE_LEFT_FOOT].position, pace = {0, 0, -1.2f};
    for (int tenth = 0; tenth < 20; tenth++) {
        go(&outing, pace, pace, 0.1, false, false);
        assert_below(distance(vec3_sub(outing.bone[LIMBER_BONE_LEFT_FOOT].position, outing.space.pose.position), foot),
                     0.01);
    }
    limber_prefs_destroy(prefs);
    outing_end(&outing);
}
