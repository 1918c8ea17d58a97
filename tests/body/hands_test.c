// Fingers that nothing drives, and a user's reach on an avatar with other arms.
#include "body/fixture.h"

#include "base/prefs/body.h"

TestSuite(hands, .init = open_play, .fini = close_play);

static double knuckle_bend(limber_side side) {
    limber_bone knuckle = finger_bone(side, 2, 0);
    return degrees_between(limber_pose_get_rotation(limber_body_get_pose(play.body), knuckle),
                           scene_rest_pose(&play).rotation[knuckle]);
}

Test(hands, a_bare_hand_is_relaxed_and_one_with_a_controller_grips_until_it_is_lost) {
    scene_hold(&play, scene_standing(&play), 0.1);
    assert_near(knuckle_bend(LIMBER_RIGHT), 20, 8);
    scene_set(&play, "hands.pose", HAND_POSE_GRIP);
    scene_hold(&play, play.worn, 0.5);
    assert_near(knuckle_bend(LIMBER_RIGHT), 60, 10);
    play.lost[RIGHT_WRIST] = true;
    for (int frame = 0; frame < 180; frame++) {
        double before = knuckle_bend(LIMBER_RIGHT);
        scene_frame(&play, play.worn);
        assert_near(knuckle_bend(LIMBER_RIGHT), before, 2);
    }
    assert_near(knuckle_bend(LIMBER_RIGHT), 20, 8);
    assert_near(knuckle_bend(LIMBER_LEFT), 60, 10);
    scene_set(&play, "body.fingers", FINGERS_MODELLED);
    scene_frame(&play, play.worn);
    assert_below(knuckle_bend(LIMBER_LEFT), 0.01);
}

Test(hands, a_base_pose_keeps_the_fingers_that_it_animates_even_as_they_pass_through_rest) {
    limber_pose base = scene_rest_pose(&play);
    play.controls.base = &base;
    for (int degrees = 40; degrees >= 0; degrees -= 10) {
        base.rotation[finger_bone(LIMBER_LEFT, 2, 0)] = turned(VEC3_BACK, (float)degrees);
        scene_control(&play);
        scene_frame(&play, scene_standing(&play));
        assert_near(knuckle_bend(LIMBER_LEFT), degrees, 0.1);
        assert_near(knuckle_bend(LIMBER_RIGHT), 20, 8);
    }
}

static double elbow_degrees(const scene *scene) {
    const vec3 *arm = &scene->joint[LIMBER_BONE_RIGHT_UPPER_ARM];
    return vec3_angle(vec3_sub(arm[1], arm[0]), vec3_sub(arm[2], arm[1])) / DEGREES;
}

Test(hands, a_mapped_reach_bends_short_arms_as_the_users_and_hands_that_meet_still_meet) {
    skeleton body = skeleton_mannequin();
    skeleton_nudge(&body, "leftLowerArm", (vec3){-0.09f, 0, 0});
    skeleton_nudge(&body, "rightLowerArm", (vec3){0.09f, 0, 0});
    skeleton_nudge(&body, "leftHand", (vec3){-0.17f, 0, 0});
    skeleton_nudge(&body, "rightHand", (vec3){0.17f, 0, 0});
    scene stubby = scene_open(&body);
    const vec3 wrists[] = {{0.22f, 1.1f, -0.3f}, {0.5f, 1.3f, -0.25f}, {0, 1.3f, -0.38f}};
    for (size_t i = 0; i < COUNT_OF(wrists); i++) {
        worn now = scene_standing(&play);
        now.at[RIGHT_WRIST] = (transform){wrists[i], turned(VEC3_UP, 90)};
        now.at[LEFT_WRIST] = worn_mirrored(now).at[LEFT_WRIST];
        scene_set(&stubby, "body.reach", 0);
        scene_hold(&play, now, 1);
        scene_hold(&stubby, now, 1);
        assert_below(elbow_degrees(&stubby), 20);
        scene_set(&stubby, "body.reach", 1);
        scene_hold(&stubby, now, 1);
        assert_above(elbow_degrees(&play), 45);
        assert_near(elbow_degrees(&stubby), elbow_degrees(&play), 25);
        assert_below(scene_role(&stubby, LIMBER_ROLE_RIGHT_HAND).miss, 1 * MM);
    }
    assert_below(distance(stubby.joint[LIMBER_BONE_LEFT_HAND], stubby.joint[LIMBER_BONE_RIGHT_HAND]), 1 * MM);
    scene_close(&stubby);
}
