// Fitting a user who has not calibrated to an avatar of another size.
#include "base/prefs/body.h"
#include "body/fixture.h"

TestSuite(scale, .init = open_play_scaled, .fini = close_play);

static worn lowered(worn worn, float metres) {
    return worn_moved(worn, (vec3){0, -metres, 0}, 0);
}

Test(scale, any_user_stands_the_avatar_up_where_they_stand) {
    for (int cm = 110; cm <= 200; cm += 30) {
        float eye_height = (float)cm / 100;
        scene_restart(&play);
        scene_hold(&play, worn_moved(sized(scene_standing(&play), eye_height), (vec3){1, 0, 0}, 0), 1);
        assert_near(play.report.user_eye_height, eye_height, 1 * MM);
        assert_near(play.report.scale, 1.61 / eye_height, 0.001);
        assert_below(distance(play.joint[LIMBER_BONE_HIPS], (vec3){play.report.scale, 0.96f, 0}), 2 * MM);
        assert_below(scene_role(&play, LIMBER_ROLE_LEFT_HAND).miss, 1 * MM);
    }
}

Test(scale, crouches_jumps_and_tiptoes_do_not_change_it) {
    worn standing = sized(scene_standing(&play), 1.75f);
    scene_hold(&play, standing, 10);
    scene_glide(&play, lowered(standing, 0.4f), 1);
    scene_hold(&play, play.worn, 60);
    for (int jump = 0; jump < 20; jump++) {
        scene_glide(&play, lowered(standing, -0.3f), 0.3);
        scene_glide(&play, lowered(standing, 0.2f), 0.3);
    }
    scene_glide(&play, lowered(standing, -0.07f), 0.5);
    scene_hold(&play, play.worn, 2);
    assert_near(play.report.user_eye_height, 1.75, 10 * MM);
}

Test(scale, a_user_who_starts_low_is_learned_on_standing_up) {
    const float starts[] = {0.1f, 0.8f, 1.2f, 1.65f};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        worn standing = sized(scene_standing(&play), 1.8f);
        scene_restart(&play);
        scene_hold(&play, lowered(standing, 1.8f - starts[i]), 20);
        scene_glide(&play, standing, 1);
        scene_hold(&play, standing, 3);
        assert_near(play.report.user_eye_height, 1.8, 20 * MM);
        assert_below(play.fastest, 100 * MM);
    }
}

Test(scale, a_headset_that_was_held_up_is_forgotten) {
    worn standing = scene_standing(&play);
    for (int cm = 20; cm <= 35; cm += 15) {
        for (int seconds_before = 0; seconds_before <= 20; seconds_before += 20) {
            scene_restart(&play);
            scene_hold(&play, standing, seconds_before);
            scene_hold(&play, lowered(standing, (float)-cm / 100), 2);
            scene_glide(&play, standing, 0.5);
            scene_hold(&play, standing, 20);
            assert_near(play.report.user_eye_height, 1.61, 35 * MM);
        }
    }
}

Test(scale, by_arm_span_the_wrists_reach_and_the_knees_stay_straight) {
    scene_set(&play, "scale.mode", SCALE_BY_ARM_SPAN);
    limber_pose rest = scene_rest_pose(&play);
    for (int percent = 90; percent <= 110; percent += 20) {
        worn spread = scene_wear(&play, &rest);
        spread.at[LEFT_WRIST].position.x *= (float)percent / 100;
        spread.at[RIGHT_WRIST].position.x *= (float)percent / 100;
        scene_restart(&play);
        scene_hold(&play, spread, 2);
        assert_near(play.report.scale, 100.0 / percent, 0.003);
        assert_below(scene_role(&play, LIMBER_ROLE_RIGHT_HAND).miss, 10 * MM);
        assert_near(play.joint[LIMBER_BONE_HIPS].y, 0.96, 5 * MM);
        assert_near(play.report.span_misfit, 0, 1 * MM);
        assert_near(play.report.height_misfit, -play.report.lift, 1 * MM);
        assert_above(fabsf(play.report.lift), 0.1);

        scene_set(&play, "scale.mode", SCALE_BY_BLEND);
        scene_frame(&play, spread);
        assert_near(play.report.scale, (1 + 100.0 / percent) / 2, 0.003);
        scene_set(&play, "scale.mode", SCALE_BY_ARM_SPAN);
    }
}

Test(scale, a_user_who_is_said_to_sit_gets_a_sitting_avatar) {
    scene_set(&play, "body.posture", LIMBER_POSTURE_SITTING + 1);
    scene_hold(&play, lowered(scene_standing(&play), 0.42f), 5);
    assert_near(play.report.user_eye_height, 1.61, 0.03);
    assert_near(play.joint[LIMBER_BONE_HIPS].y, 0.54, 0.05);
}
