// A body with no headset.
#include "body/fixture.h"

static limber_desktop desktop;

static void open_desktop(void) {
    open_play();
    scene_set(&play, "scale.mode", 0);
    desktop = (limber_desktop){.size = sizeof desktop, .position = {3, 0, -2}};
    play.more.desktop = &desktop;
    scene_hold(&play, (worn){0}, 0.5);
}

TestSuite(desktop, .init = open_desktop, .fini = close_play);

static void advance(vec3 velocity) {
    desktop.position = vec3_add_scaled(desktop.position, velocity, 1 / (float)play.rate);
    scene_frame(&play, play.worn);
}

Test(desktop, it_stands_at_its_position_and_looks_where_the_mouse_does) {
    vec3 between = vec3_flat(vec3_middle(play.joint[LIMBER_BONE_LEFT_FOOT], play.joint[LIMBER_BONE_RIGHT_FOOT]));
    assert_below(distance(between, desktop.position), 1 * MM);
    assert_below(play.joint[LIMBER_BONE_LEFT_HAND].y, 0.95);
    for (int frame = 0; frame <= 180; frame++) {
        desktop.pitch = 1.2f * sine((float)frame * 0.05f);
        advance(VEC3_ZERO);
        assert_below(degrees_between(play.world[LIMBER_BONE_HEAD], quat_about(VEC3_RIGHT, desktop.pitch)), 0.1);
    }
    cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT], 0);
    for (int frame = 0; frame < 180; frame++) {
        desktop.yaw = minf(desktop.yaw + 0.03f, 2.5f);
        advance(VEC3_ZERO);
    }
    assert_near(heading_degrees(play.world[LIMBER_BONE_HIPS]), 2.5 / DEGREES - 45, 1);
}

Test(desktop, it_walks_and_runs_on_planted_feet_with_each_arm_against_its_leg) {
    const float speeds[] = {1.3f, 4};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        double against = 0, slid = 0;
        play.steps[LIMBER_LEFT] = 0;
        for (int frame = 0; frame < 450; frame++) {
            advance((vec3){0, 0, -speeds[i] * ramp((float)frame, -1, 20)});
            const vec3 *joint = play.joint;
            against -= (joint[LIMBER_BONE_LEFT_HAND].z - joint[LIMBER_BONE_RIGHT_HAND].z) *
                       (joint[LIMBER_BONE_LEFT_FOOT].z - joint[LIMBER_BONE_RIGHT_FOOT].z) / 450;
            bool planted = play.report.foot_flags[LIMBER_LEFT] == LIMBER_FOOT_PLANTED;
            slid = planted && joint[LIMBER_BONE_LEFT_TOES].y < 0.0205f
                       ? slid + vec3_length(vec3_flat(play.step[LIMBER_BONE_LEFT_TOES]))
                       : 0;
            assert_below(slid, 0.01);
        }
        assert_above(against, 0.03);
        assert_near(play.steps[LIMBER_LEFT] / 5.0, speeds[i] < 2 ? 1.1 : 1.9, 0.6);
        assert_above(play.lowest, 0);
        for (int frame = 0; frame < 120; frame++)
            advance((vec3){0, 0, -speeds[i] * ramp((float)frame, 20, 0)});
    }
}

Test(desktop, it_turns_toward_a_strafe_and_keeps_looking_ahead) {
    double farthest = 0; // The hips swing as they run.
    for (int frame = 0; frame < 135; frame++) {
        advance((vec3){3 * ramp((float)frame, -1, 20), 0, 0});
        farthest = fmin(farthest, heading_degrees(play.world[LIMBER_BONE_HIPS]));
    }
    assert_near(farthest, -45, 2);
    assert_below(heading_degrees(play.world[LIMBER_BONE_HIPS]), -35);
    assert_near(heading_degrees(play.world[LIMBER_BONE_HEAD]), 0, 0.1);
}

Test(desktop, it_crouches_without_kneeling_and_jumps) {
    float standing = play.joint[LIMBER_BONE_HEAD].y;
    for (int frame = 0; frame < 270; frame++) {
        desktop.crouch = ramp((float)frame, 0, 25);
        advance((vec3){0, 0, frame > 60 && frame < 110 ? -0.7f : 0});
    }
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_CROUCHING);
    assert_below(play.joint[LIMBER_BONE_HEAD].y, 0.7 * standing);
    assert_above(play.joint[LIMBER_BONE_LEFT_LOWER_LEG].y, 0.15);

    desktop.crouch = 0;
    scene_hold(&play, play.worn, 1);
    for (int frame = 0; frame < 36; frame++)
        advance((vec3){0, 4 - 9.81f * (float)frame / 90, 0});
    assert_above(play.joint[LIMBER_BONE_LEFT_TOES].y, 0.5);
    assert_near(play.report.scale, 1, 0);
}
