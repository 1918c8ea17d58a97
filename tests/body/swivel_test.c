// Where the wrist and the body's own bulk put an elbow, and a hand that has no device.
#include "body/fixture.h"

TestSuite(swivel, .init = open_play, .fini = close_play);

// The devices of a right arm whose wrist is straight but for its twist. The directions are the bones'.
static worn arm_along(vec3 upper, vec3 lower, float pronation) {
    upper = vec3_normalize(upper);
    lower = vec3_normalize(lower);
    vec3 hinge = vec3_normalize(vec3_cross(upper, lower));
    limber_pose truth = scene_rest_pose(&play);
    truth.rotation[LIMBER_BONE_RIGHT_UPPER_ARM] = quat_from_axes(upper, hinge, vec3_cross(upper, hinge));
    truth.rotation[LIMBER_BONE_RIGHT_LOWER_ARM] = quat_about(VEC3_UP, vec3_angle(upper, lower));
    truth.rotation[LIMBER_BONE_RIGHT_HAND] = turned(VEC3_RIGHT, -pronation);
    worn now = scene_standing(&play);
    now.at[RIGHT_WRIST] = scene_wear(&play, &truth).at[RIGHT_WRIST];
    return now;
}

static double wrist_bend(void) {
    vec3 forearm = vec3_sub(play.joint[LIMBER_BONE_RIGHT_HAND], play.joint[LIMBER_BONE_RIGHT_LOWER_ARM]);
    return vec3_angle(forearm, quat_right(play.world[LIMBER_BONE_RIGHT_HAND])) / DEGREES;
}

Test(swivel, an_elbow_goes_where_the_wrist_can_bear_it) {
    const struct {
        vec3 upper, lower;
        float pronation;
    } arms[] = {
        {{0.3f, 0.8f, -0.5f}, {-0.4f, -0.1f, 1}, -90}, // Over the shoulder.
        {{0.2f, 0.9f, -0.3f}, {-0.3f, -0.6f, 0.7f}, -45},
        {{1, 0.1f, 0.3f}, {-1, 0.2f, -0.5f}, 30}, // Drawing a bow.
        {{1, 0, 0}, {0, -1, -0.1f}, 0},           // A scarecrow.
    };
    for (size_t i = 0; i < ESTIMATOR_COUNT * COUNT_OF(arms); i++) {
        size_t arm = i / ESTIMATOR_COUNT;
        play_with(i % ESTIMATOR_COUNT);
        scene_hold(&play, arm_along(VEC3_DOWN, VEC3_FORWARD, 0), 0.5);
        scene_glide(&play, arm_along(arms[arm].upper, arms[arm].lower, arms[arm].pronation), 1);
        scene_hold(&play, play.worn, 2);
        cr_expect_lt(wrist_bend(), 65, "arm %zu, estimator %zu: %g", arm, i % ESTIMATOR_COUNT, wrist_bend());
    }
}

Test(swivel, a_wrist_within_its_range_leaves_the_elbow_alone) {
    play_with(PLAIN_RULES);
    worn now = arm_along((vec3){0.3f, -1, -0.3f}, VEC3_FORWARD, 0);
    scene_hold(&play, now, 2);
    vec3 elbow = play.joint[LIMBER_BONE_RIGHT_LOWER_ARM];
    now.at[RIGHT_WRIST].rotation = quat_mul(now.at[RIGHT_WRIST].rotation, turned((vec3){0.8f, 0, 0.6f}, 30));
    scene_hold(&play, now, 2);
    assert_below(distance(play.joint[LIMBER_BONE_RIGHT_LOWER_ARM], elbow), 0.1 * MM);
}

Test(swivel, an_upper_arm_takes_the_roll_that_a_forearm_cannot) {
    play_with(PLAIN_RULES);
    worn now = arm_along(VEC3_RIGHT, (vec3){1, 0, -0.01f}, 0);
    scene_hold(&play, now, 1);
    scene_glide(&play, arm_along(VEC3_RIGHT, (vec3){1, 0, -0.01f}, 140), 1);
    scene_hold(&play, play.worn, 1);
    assert_below(degrees_between(play.world[LIMBER_BONE_RIGHT_UPPER_ARM], play.world[LIMBER_BONE_RIGHT_HAND]), 120);
}

// The mannequin, with this girth.
static limber_rig *wear_girth(limber_girth girth) {
    skeleton body = skeleton_mannequin();
    limber_rig_options options = {.size = sizeof options, .has_girth = 1, .girth = girth};
    limber_rig *rig = skeleton_rig(&body, &options);
    limber_body_set_rig(play.body, rig);
    return rig;
}

// In the radii of an upright trunk with no arm's thickness round it.
static double from_trunk(vec3 point, limber_girth girth) {
    vec3 off = vec3_sub(point, vec3_middle(play.joint[LIMBER_BONE_HIPS], play.joint[LIMBER_BONE_NECK]));
    return hypotf(2 * off.x / girth.trunk_width, off.z / girth.trunk_front);
}

Test(swivel, elbows_and_forearms_keep_out_of_a_stout_trunk) {
    const limber_girth stout = {0.44f, 0.18f, 0.18f, 0.04f, 0.07f};
    const vec3 wrists[] = {{0.1f, 1.1f, -0.26f}, {0.25f, 1.05f, -0.2f}, {-0.05f, 1.2f, -0.24f}, {0.15f, 1.05f, 0.22f}};
    for (size_t i = 0; i < ESTIMATOR_COUNT * COUNT_OF(wrists); i++) {
        play_with(i % ESTIMATOR_COUNT);
        limber_rig *rig = wear_girth(stout);
        worn now = arm_along(VEC3_DOWN, (vec3){-0.5f, -0.3f, copysignf(1, wrists[i / ESTIMATOR_COUNT].z)}, 0);
        now.at[RIGHT_WRIST].position = wrists[i / ESTIMATOR_COUNT];
        scene_hold(&play, now, 2);
        vec3 elbow = play.joint[LIMBER_BONE_RIGHT_LOWER_ARM];
        double nearest =
            fmin(from_trunk(elbow, stout), from_trunk(vec3_middle(elbow, now.at[RIGHT_WRIST].position), stout));
        cr_expect_gt(nearest, 1, "case %zu: %g", i, nearest);
        limber_body_set_rig(play.body, play.rig);
        limber_rig_destroy(rig);
    }
}

static double from_thigh(vec3 point) {
    vec3 hip = play.joint[LIMBER_BONE_RIGHT_UPPER_LEG], thigh = vec3_sub(play.joint[LIMBER_BONE_RIGHT_LOWER_LEG], hip);
    float along = vec3_dot(vec3_sub(point, hip), thigh) / vec3_dot(thigh, thigh);
    return distance(point, vec3_add_scaled(hip, thigh, clamp(along, 0, 1)));
}

Test(swivel, a_lost_hand_keeps_out_of_stout_thighs_while_standing_and_squatting) {
    const limber_girth stout = {0.3f, 0.1f, 0.1f, 0.04f, 0.16f};
    for (estimator by = 0; by < ESTIMATOR_COUNT; by++) {
        play_with(by);
        limber_rig *rig = wear_girth(stout);
        worn standing = scene_standing(&play);
        scene_hold(&play, standing, 1);
        play.lost[RIGHT_WRIST] = true;
        scene_hold(&play, standing, 2);
        for (int mm = 0; mm < 600; mm += 3) {
            scene_frame(&play, worn_moved(standing, (vec3){0, (float)-mm / 1000, 0}, 0));
            transform hand = {play.joint[LIMBER_BONE_RIGHT_HAND], play.world[LIMBER_BONE_RIGHT_HAND]};
            assert_above(from_thigh(hand.position), stout.thigh_radius);
            assert_above(from_thigh(transform_point(hand, (vec3){0.1f, 0, 0})), stout.thigh_radius);
            assert_below(play.moved[LIMBER_BONE_RIGHT_HAND], 20 * MM);
        }
        limber_body_set_rig(play.body, play.rig);
        limber_rig_destroy(rig);
    }
}
