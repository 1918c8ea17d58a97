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

// Of the right hand's joints past the knuckles, and of the tips, which are as far on again as the last bone is long.
static float lowest_finger(void) {
    float lowest = INFINITY;
    for (int32_t finger = 1; finger < LIMBER_FINGER_COUNT; finger++) {
        limber_bone last = finger_bone(LIMBER_RIGHT, finger, 2);
        vec3 tip = quat_rotate(play.world[last], vec3_scale(lb_rig_rest_body(play.rig)->offset[last], 0.8f));
        lowest = minf(lowest, minf(play.joint[last - 1].y, play.joint[last].y + minf(tip.y, 0)));
    }
    return lowest;
}

static worn on_all_fours(float wrist_height, float pitch) {
    quat hand = quat_mul(turned(VEC3_RIGHT, -pitch), turned(VEC3_UP, 90));
    worn made = {{{{0, 0.5f, -0.95f}, turned(VEC3_RIGHT, -60)}, [RIGHT_WRIST] = {{0.2f, wrist_height, -0.8f}, hand}}};
    made.at[LEFT_WRIST] = worn_mirrored(made).at[LEFT_WRIST];
    return made;
}

Test(hands, fingers_give_way_smoothly_to_the_floor_under_a_hand_that_stays_exact) {
    limber_fingers fist = {.size = sizeof fist};
    limber_fingers_hold_controller(&fist, 1, 1);
    for (int kind = 0; kind < 3; kind++) {
        scene_set(&play, "body.fingers", kind == 0 ? FINGERS_RELAXED : FINGERS_GRIP);
        play.more.fingers[LIMBER_RIGHT] = kind == 2 ? &fist : NULL;
        for (int pitch = 0; pitch <= 90; pitch += 15) {
            scene_hold(&play, on_all_fours(0.3f, (float)pitch), 1);
            double in_air = knuckle_bend(LIMBER_RIGHT);
            // The knuckles come down to 3 cm, or 5 cm if a fist stands on them.
            float least = (pitch < 60 ? 0.03f : 0.05f) + 0.09f * sine((float)pitch * DEGREES);
            for (int mm = 300; mm >= (int)(least * 1000); mm--) {
                double before = knuckle_bend(LIMBER_RIGHT);
                scene_frame(&play, on_all_fours((float)mm / 1000, (float)pitch));
                cr_assert(lowest_finger() > 0 && fabs(knuckle_bend(LIMBER_RIGHT) - before) < 4,
                          "kind %d, %d degrees, %d mm: %g low", kind, pitch, mm, lowest_finger());
            }
            assert_below(scene_role(&play, LIMBER_ROLE_RIGHT_HAND).miss, 1 * MM);
            assert_below(degrees_between(play.world[LIMBER_BONE_RIGHT_HAND], play.worn.at[RIGHT_WRIST].rotation), 0.1);
            scene_hold(&play, on_all_fours(0.3f, (float)pitch), 0.1);
            assert_near(knuckle_bend(LIMBER_RIGHT), in_air, 0.01);
        }
    }
}

Test(hands, a_wrist_bends_rather_than_put_its_knuckles_through_the_floor) {
    scene_hold(&play, on_all_fours(0.05f, 60), 1);
    assert_near(play.joint[finger_bone(LIMBER_RIGHT, 2, 0)].y, 15 * MM, 10 * MM);
    assert_above(lowest_finger(), 0);
    assert_below(scene_role(&play, LIMBER_ROLE_RIGHT_HAND).miss, 1 * MM);
}

Test(hands, a_lost_hand_rests_on_the_floor) {
    play.lost[RIGHT_WRIST] = true;
    for (estimator by = 0; by < ESTIMATOR_COUNT; by++) {
        play_with(by);
        float lowest_wrist = INFINITY;
        for (int mm = 1500; mm > 250; mm -= 2) {
            worn now = on_all_fours(0.1f, 0);
            now.at[HEADSET].position.y = (float)mm / 1000;
            scene_frame(&play, now);
            cr_assert(lowest_finger() > 0, "estimator %d, %d mm: %g low", by, mm, lowest_finger());
            lowest_wrist = minf(lowest_wrist, play.joint[LIMBER_BONE_RIGHT_HAND].y);
        }
        assert_below(lowest_wrist, 0.1);
    }
}
