// A user in a real chair, and the leans that are not sitting at all.
#include "body/fixture.h"

#define SEAT ((vec3){0, 0.55f, 0.42f}) // Under the spine.

// Leaning by these degrees ahead and to the left, and looking to the left, with the hands near the knees.
static worn seated(float ahead, float aside, float look) {
    quat lean = quat_mul(turned(VEC3_FORWARD, -aside), turned(VEC3_RIGHT, -ahead));
    quat head = quat_mul(turned(VEC3_UP, look), quat_blend(QUAT_IDENTITY, lean, 0.3f));
    vec3 joint = vec3_add(SEAT, quat_rotate(lean, (vec3){0, 0.58f, -0.03f}));
    vec3 wrist = {0.17f, 0.68f + 0.003f * ahead, 0.15f - 0.004f * ahead};
    return (worn){{{vec3_add(joint, quat_rotate(head, (vec3){0, 0.07f, -0.09f})), head},
                   {{-wrist.x, wrist.y, wrist.z}, turned(VEC3_UP, -90)},
                   {wrist, turned(VEC3_UP, 90)}}};
}

static void sit_down(void) {
    open_play_standing();
    scene_hold(&play, play.worn, 2);
    scene_glide(&play, worn_moved(seated(30, 0, 0), (vec3){0, 0.2f, -0.1f}, 0), 0.7);
    scene_glide(&play, seated(0, 0, 0), 0.8);
    scene_hold(&play, play.worn, 2.5);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_SITTING);
}

TestSuite(chair, .init = sit_down, .fini = close_play);

Test(chair, hips_and_feet_stay_through_leans_and_looks) {
    const scene sat = play;
    const worn moves[] = {seated(30, 0, 0),  seated(0, 0, 0),    seated(0, 18, 0),  seated(0, 0, 70),
                          seated(0, 0, -70), seated(20, -15, 0), seated(-12, 0, 0), seated(42, 0, 0)};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        scene_glide(&play, moves[i], 1);
        scene_hold(&play, moves[i], 6);
        cr_expect_eq(play.report.posture, LIMBER_POSTURE_SITTING, "move %zu", i);
        double slid = distance(play.joint[LIMBER_BONE_HIPS], sat.joint[LIMBER_BONE_HIPS]);
        cr_expect_lt(slid, 0.05, "move %zu: %g", i, slid);
        assert_near(heading_degrees(play.world[LIMBER_BONE_HIPS]), 0, 6);
        assert_below(distance(play.joint[LIMBER_BONE_LEFT_TOES], sat.joint[LIMBER_BONE_LEFT_TOES]), 5 * MM);
    }
}

// The body must stay as it sat, in a chair that swivels about the seat and then rolls by these in 3 s.
static void assert_goes_along(float degrees, vec3 way) {
    const scene sat = play;
    transform chair;
    for (int frame = 0; frame < 450; frame++) {
        float share = smoothstep((float)frame, 0, 270);
        chair.rotation = turned(VEC3_UP, degrees * share);
        chair.position = vec3_add_scaled(vec3_sub(SEAT, quat_rotate(chair.rotation, SEAT)), way, share);
        scene_frame(&play, worn_moved(sat.worn, chair.position, degrees * share));
        cr_assert_eq(play.report.posture, LIMBER_POSTURE_SITTING);
        assert_near(distance(play.joint[LIMBER_BONE_LEFT_TOES], play.joint[LIMBER_BONE_HIPS]),
                    distance(sat.joint[LIMBER_BONE_LEFT_TOES], sat.joint[LIMBER_BONE_HIPS]), 0.05);
    }
    cr_assert_eq(play.steps[LIMBER_LEFT], sat.steps[LIMBER_LEFT]);
    assert_near(heading_degrees(play.world[LIMBER_BONE_HIPS]), degrees, 10);
    for (limber_bone bone = LIMBER_BONE_LEFT_UPPER_LEG; bone <= LIMBER_BONE_RIGHT_TOES; bone++)
        assert_below(distance(play.joint[bone], transform_point(chair, sat.joint[bone])), 0.1);
}

Test(chair, they_turn_with_a_chair_that_swivels) {
    assert_goes_along(150, VEC3_ZERO);
}

Test(chair, they_ride_with_a_chair_that_rolls) {
    assert_goes_along(0, (vec3){0, 0, -2.5f});
}

Test(chair, they_ride_backward_round_a_bend_when_told_that_the_user_sits) {
    scene_set(&play, "body.posture", LIMBER_POSTURE_SITTING + 1);
    scene_hold(&play, play.worn, 1);
    assert_goes_along(-60, (vec3){0.4f, 0, 1});
}

Test(chair, short_legs_ride_with_it_too_though_their_hips_are_near_the_floor) {
    skeleton body = skeleton_with_legs(0.3f);
    scene_close(&play);
    play = scene_open(&body);
    scene_set(&play, "body.posture", LIMBER_POSTURE_SITTING + 1);
    scene_set(&play, "scale.mode", 0); // By height.
    worn sat = seated(0, 0, 0);
    scene_hold(&play, sat, 2);
    int steps = play.steps[LIMBER_LEFT];
    for (int frame = 0; frame < 270; frame++)
        scene_frame(&play, worn_moved(sat, (vec3){0, 0, -(float)frame / 90}, 0));
    cr_assert_eq(play.steps[LIMBER_LEFT], steps);
}

Test(chair, the_feet_stay_where_they_are_as_the_user_gets_up) {
    vec3 toes = play.joint[LIMBER_BONE_LEFT_TOES];
    scene_glide(&play, worn_moved(seated(35, 0, 0), (vec3){0, 0.15f, -0.1f}, 0), 0.7);
    assert_below(distance(play.joint[LIMBER_BONE_LEFT_TOES], toes), 0.02);
    scene_glide(&play, scene_standing(&play), 0.7);
    scene_hold(&play, play.worn, 1);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_STANDING);
}

Test(chair, the_stick_carries_a_seated_user_as_they_are) {
    const scene sat = play;
    limber_play_space space = {TRANSFORM_IDENTITY, 1};
    play.more = (limber_input){.play_space = &space, .travel = {1, 0, -2}};
    for (int frame = 0; frame < 180; frame++) {
        space.pose.position = vec3_scale(play.more.travel, (float)frame / 90);
        scene_frame(&play, worn_moved(sat.worn, space.pose.position, 0));
    }
    for (limber_bone bone = LIMBER_BONE_LEFT_UPPER_LEG; bone <= LIMBER_BONE_RIGHT_TOES; bone++)
        assert_below(distance(vec3_sub(play.joint[bone], space.pose.position), sat.joint[bone]), 0.02);
}

Test(chair, a_lean_over_a_table_keeps_the_legs_nearly_straight, .init = open_play_standing) {
    for (int degrees = 25; degrees <= 55; degrees += 15) {
        play_with(MOTION_PRIOR);
        scene_hold(&play, play.worn, 2);
        worn over = scene_standing(&play);
        vec3 hips = {0, 0.92f, 0.05f};
        vec3 eyes = quat_rotate(turned(VEC3_RIGHT, (float)-degrees),
                                (vec3){0, over.at[HEADSET].position.y - hips.y, over.at[HEADSET].position.z});
        over.at[HEADSET] = (transform){vec3_add(hips, eyes), turned(VEC3_RIGHT, -0.8f * (float)degrees)};
        for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++)
            over.at[i] = (transform){{i == LEFT_WRIST ? -0.25f : 0.25f, 0.92f, eyes.z},
                                     turned(VEC3_UP, i == LEFT_WRIST ? -90 : 90)};
        scene_glide(&play, over, 1.2);
        scene_hold(&play, over, 15);
        cr_expect_eq(play.report.posture, LIMBER_POSTURE_STANDING);
        double bend = degrees_between(play.world[LIMBER_BONE_LEFT_UPPER_LEG], play.world[LIMBER_BONE_LEFT_LOWER_LEG]);
        cr_expect_lt(bend, 25, "%d degrees: a knee bent by %g", degrees, bend);
    }
}
