// Kneeling, sitting and lying, and the changes between them.
#include "body/fixture.h"

TestSuite(posture, .init = open_play_standing, .fini = close_play);

// The eyes' place and the head's pitch, and the right wrist's place, which the left mirrors.
static worn posed(vec3 eyes, float pitch, vec3 wrist) {
    return (worn){{{eyes, turned(VEC3_RIGHT, pitch)},
                   {{-wrist.x, wrist.y, wrist.z}, turned(VEC3_UP, -90)},
                   {wrist, turned(VEC3_UP, 90)}}};
}

#define SQUAT posed((vec3){0, 1.15f, -0.2f}, -10, (vec3){0.2f, 0.8f, -0.45f})
#define CHAIR posed((vec3){0, 1.2f, 0.3f}, 0, (vec3){0.15f, 0.62f, 0.12f})
#define TALL_KNEEL posed((vec3){0, 1.19f, -0.48f}, 0, (vec3){0.23f, 0.5f, -0.42f})
#define HEEL_SEAT posed((vec3){0, 0.97f, -0.25f}, 0, (vec3){0.15f, 0.38f, -0.4f})
#define ALL_FOURS posed((vec3){0, 0.55f, -0.95f}, -60, (vec3){0.2f, 0.04f, -0.8f})
#define PRONE posed((vec3){0, 0.14f, -1.4f}, -75, (vec3){0.35f, 0.04f, -1.4f})
#define FLOOR_SEAT posed((vec3){0, 0.8f, 0.45f}, 0, (vec3){0.2f, 0.3f, 0.2f})
#define SUPINE posed((vec3){0, 0.2f, 1.3f}, 85, (vec3){0.28f, 0.05f, 0.6f})

static void go(worn worn, limber_posture expected) {
    scene_glide(&play, worn, 1.2);
    scene_hold(&play, worn, 2);
    cr_assert_eq(play.report.posture, expected, "posture %d, not %d", play.report.posture, expected);
    assert_above(play.lowest, 0);
    assert_below(play.fastest, 70 * MM);
}

static float height(limber_bone bone) {
    return play.joint[bone].y;
}

static float ahead_of_hips(limber_bone bone) {
    return play.joint[LIMBER_BONE_HIPS].z - play.joint[bone].z;
}

Test(posture, down_through_kneeling_to_prone_and_up_again) {
    play_with(PLAIN_RULES);
    go(SQUAT, LIMBER_POSTURE_CROUCHING);
    go(TALL_KNEEL, LIMBER_POSTURE_KNEELING);
    assert_below(height(LIMBER_BONE_LEFT_LOWER_LEG), 0.1);
    assert_below(ahead_of_hips(LIMBER_BONE_LEFT_FOOT), -0.15);
    go(HEEL_SEAT, LIMBER_POSTURE_KNEELING);
    assert_below(height(LIMBER_BONE_LEFT_LOWER_LEG), 0.14);
    go(ALL_FOURS, LIMBER_POSTURE_KNEELING);
    assert_near(height(LIMBER_BONE_HIPS), 0.45, 0.1);
    assert_below(height(LIMBER_BONE_LEFT_LOWER_LEG), 0.1);
    go(PRONE, LIMBER_POSTURE_PRONE);
    assert_below(height(LIMBER_BONE_HIPS), 0.2);
    assert_below(ahead_of_hips(LIMBER_BONE_LEFT_FOOT), -0.7);
    assert_above(quat_back(play.world[LIMBER_BONE_HIPS]).y, 0.9);
    go(ALL_FOURS, LIMBER_POSTURE_KNEELING);
    go(scene_standing(&play), LIMBER_POSTURE_STANDING);
}

Test(posture, the_prior_tells_a_squat_from_a_kneel_by_the_way_down) {
    go(SQUAT, LIMBER_POSTURE_CROUCHING);
    scene_hold(&play, SQUAT, 30);
    go(SQUAT, LIMBER_POSTURE_CROUCHING);
    go(scene_standing(&play), LIMBER_POSTURE_STANDING);
    go(TALL_KNEEL, LIMBER_POSTURE_KNEELING);
    assert_below(ahead_of_hips(LIMBER_BONE_LEFT_FOOT), -0.15);
    scene_glide(&play, ALL_FOURS, 1.2);
    go(PRONE, LIMBER_POSTURE_PRONE);
    assert_below(height(LIMBER_BONE_HIPS), 0.2);
    assert_below(ahead_of_hips(LIMBER_BONE_LEFT_FOOT), -0.6);
    assert_above(quat_back(play.world[LIMBER_BONE_HIPS]).y, 0.9);
}

Test(posture, down_through_sitting_to_supine_and_up_again) {
    go(CHAIR, LIMBER_POSTURE_SITTING);
    assert_near(height(LIMBER_BONE_LEFT_LOWER_LEG), height(LIMBER_BONE_LEFT_UPPER_LEG), 0.1);
    assert_above(quat_up(play.world[LIMBER_BONE_UPPER_CHEST]).y, 0.95);
    go(FLOOR_SEAT, LIMBER_POSTURE_SITTING);
    assert_below(height(LIMBER_BONE_HIPS), 0.2);
    assert_above(ahead_of_hips(LIMBER_BONE_LEFT_FOOT), 0.4);
    go(SUPINE, LIMBER_POSTURE_SUPINE);
    assert_above(ahead_of_hips(LIMBER_BONE_LEFT_FOOT), 0.7);
    assert_below(quat_back(play.world[LIMBER_BONE_HIPS]).y, -0.9);
    go(FLOOR_SEAT, LIMBER_POSTURE_SITTING);
    go(scene_standing(&play), LIMBER_POSTURE_STANDING);
}

Test(posture, rolling_over_keeps_the_body_where_it_lies) {
    play_with(PLAIN_RULES);
    go(TALL_KNEEL, LIMBER_POSTURE_KNEELING);
    go(HEEL_SEAT, LIMBER_POSTURE_KNEELING);
    go(ALL_FOURS, LIMBER_POSTURE_KNEELING);
    go(PRONE, LIMBER_POSTURE_PRONE);
    worn prone = play.worn;
    for (int degrees = 0; degrees <= 360; degrees++) {
        worn rolled = prone;
        for (int i = 0; i < WORN_COUNT; i++)
            rolled.at[i].rotation =
                quat_mul(turned(VEC3_FORWARD, (float)(degrees < 180 ? degrees : 180)), prone.at[i].rotation);
        scene_frame(&play, rolled);
        assert_near(play.joint[LIMBER_BONE_HIPS].x, 0, 0.35);
    }
    go(play.worn, LIMBER_POSTURE_SUPINE);
    assert_above(play.joint[LIMBER_BONE_LEFT_FOOT].z, -0.2);
    assert_below(quat_back(play.world[LIMBER_BONE_HIPS]).y, -0.6);
}

// Tips the standing user over about their feet, as stiff as a plank, with no time to kneel or sit.
static void topple(float degrees) {
    worn standing = scene_standing(&play);
    for (int frame = 0; frame < 450; frame++) {
        float fallen = smoothstep((float)frame, 0, 270);
        worn worn = standing;
        for (int i = 0; i < WORN_COUNT; i++)
            worn.at[i] =
                transform_mul((transform){{0, 0.1f * fallen, 0}, turned(VEC3_RIGHT, degrees * fallen)}, standing.at[i]);
        scene_frame(&play, worn);
    }
}

Test(posture, going_straight_down_does_not_whip_the_knees) {
    topple(-88);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_PRONE);
    assert_below(play.sharpest, 25 * MM);
    assert_below(play.fastest, 100 * MM);
    assert_above(play.lowest, 0);
    scene_restart(&play);
    topple(88);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_SUPINE);
    assert_below(play.sharpest, 30 * MM); // A staggering foot stops dead as it lands.
    assert_below(play.fastest, 100 * MM);
    assert_above(play.lowest, 0);
}

// A flip is a jolt of 300 mm or more. Nobody could go straight from their front to their back with their head at the
// other end, and there only a flip is ruled out. The plain rules are held to no more anywhere.
Test(posture, no_way_down_or_up_flips_a_limb_or_the_trunk) {
    const worn stops[] = {
        scene_standing(&play), SQUAT, CHAIR, TALL_KNEEL, HEEL_SEAT, ALL_FOURS, PRONE, FLOOR_SEAT, SUPINE};
    for (estimator by = 0; by < ESTIMATOR_COUNT; by++) {
        scene_set(&play, "body.hints", (float)by);
        for (size_t run = 0; run < COUNT_OF(stops) * COUNT_OF(stops); run++) {
            scene_restart(&play);
            scene_hold(&play, stops[0], 0.1);
            const worn route[] = {stops[run / COUNT_OF(stops)], stops[run % COUNT_OF(stops)]};
            for (size_t i = 0; i < COUNT_OF(route); i++) {
                scene_glide(&play, route[i], 1.5);
                scene_hold(&play, route[i], 1.5);
            }
            bool is_possible = distance(route[0].at[HEADSET].position, route[1].at[HEADSET].position) < 1.9;
            double most = by == MOTION_PRIOR && is_possible ? 60 * MM : 300 * MM;
            cr_expect(play.sharpest < most && play.lowest > 0, "estimator %d, run %zu: a jolt of %g, and %g low", by,
                      run, play.sharpest, play.lowest);
        }
    }
}

static void wear_big_head(void) {
    skeleton chibi = skeleton_mannequin();
    skeleton_nudge(&chibi, "leftEye", (vec3){0, 0.1f, 0.25f});
    skeleton_nudge(&chibi, "rightEye", (vec3){0, 0.1f, 0.25f});
    scene_close(&play);
    play = scene_open(&chibi);
}

Test(posture, elbows_stay_above_the_floor_wherever_a_lying_user_reaches) {
    wear_big_head();
    topple(88);
    dice dice = {2};
    for (int move = 0; move < 200; move++) {
        worn worn = play.worn;
        for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++)
            worn.at[i].position =
                vec3_add_scaled(play.joint[LIMBER_BONE_NECK], roll_direction(&dice), roll(&dice, 0.1f, 0.5f));
        scene_glide(&play, worn, 0.3);
        assert_above(play.lowest, 0);
    }
}

Test(posture, a_hips_node_outside_the_pelvis_sits_as_any_other_does) {
    const float hips_heights[] = {0.96f, 0.76f, 0.5f, 0};
    vec3 usual = VEC3_ZERO;
    for (size_t i = 0; i < COUNT_OF(hips_heights); i++) {
        skeleton slung = skeleton_mannequin();
        skeleton_find(&slung, "hips")->position.y = hips_heights[i];
        scene_close(&play);
        play = scene_open(&slung);
        scene_hold(&play, scene_standing(&play), 0.5);
        scene_glide(&play, CHAIR, 1.2);
        scene_hold(&play, CHAIR, 2);
        scene_glide(&play, FLOOR_SEAT, 1.2);
        scene_hold(&play, FLOOR_SEAT, 2);
        usual = i == 0 ? play.joint[LIMBER_BONE_LEFT_UPPER_LEG] : usual;
        assert_below(distance(play.joint[LIMBER_BONE_LEFT_UPPER_LEG], usual), 5 * MM);
    }
}

Test(posture, a_big_head_lies_on_the_floor_and_not_in_it) {
    wear_big_head();
    topple(88);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_SUPINE);
    assert_above(play.lowest, 0);
}

Test(posture, a_quick_duck_is_not_a_kneel) {
    scene_glide(&play, HEEL_SEAT, 0.4);
    scene_hold(&play, play.worn, 0.4);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_CROUCHING);
}

Test(posture, hovering_at_any_height_does_not_flicker) {
    for (int cm = 25; cm < 160; cm += 3) {
        worn worn = worn_moved(scene_standing(&play), (vec3){0, (float)(cm - 161) / 100, 0}, 0);
        scene_glide(&play, worn, 0.3);
        scene_hold(&play, worn, 1.5);
        int changes = 0;
        for (int frame = 0; frame < 270; frame++) {
            limber_posture before = play.report.posture;
            scene_frame(&play, worn_moved(worn, (vec3){0, 0.01f * sine((float)frame / 10), 0}, 0));
            changes += play.report.posture != before;
        }
        cr_assert_leq(changes, 1, "at %d cm", cm);
    }
}

Test(posture, the_host_can_force_it) {
    worn level = posed((vec3){0, 1.19f, -0.1f}, 0, (vec3){0.25f, 0.6f, -0.2f});
    go(level, LIMBER_POSTURE_CROUCHING);
    scene_set(&play, "body.posture", LIMBER_POSTURE_KNEELING + 1);
    go(level, LIMBER_POSTURE_KNEELING);
    assert_below(height(LIMBER_BONE_LEFT_LOWER_LEG), 0.1);
    scene_set(&play, "body.posture", LIMBER_POSTURE_SITTING + 1);
    go(level, LIMBER_POSTURE_SITTING);
    assert_above(ahead_of_hips(LIMBER_BONE_LEFT_FOOT), 0.2);
}

Test(posture, no_joint_goes_through_the_floor_whatever_the_head_does) {
    dice dice = {1};
    for (int move = 0; move < 150; move++) {
        vec3 eyes = {roll(&dice, -1, 1), roll(&dice, 0.25f, 1.2f), roll(&dice, -1, 1)};
        worn worn = {{{eyes, roll_rotation(&dice)}}};
        for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++)
            worn.at[i] = (transform){vec3_add_scaled(eyes, roll_direction(&dice), 0.5f), roll_rotation(&dice)};
        scene_glide(&play, worn, 1);
        scene_hold(&play, worn, roll(&dice, 0, 1.5f));
        assert_above(play.lowest, 0);
    }
}

Test(posture, a_low_body_outlasts_a_clock_that_has_stopped) {
    go(CHAIR, LIMBER_POSTURE_SITTING);
    scene_glide(&play, FLOOR_SEAT, 0.5);
    for (int frame = 0; frame < 500; frame++) {
        play.time -= 1 / play.rate;
        scene_frame(&play, play.worn);
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
            quat rotation = limber_pose_get_rotation(limber_body_get_pose(play.body), bone);
            assert_near(quat_dot(rotation, rotation), 1, 1e-4);
        }
    }
}

Test(posture, the_tips_of_the_toes_stay_within_a_centimetre_of_the_floor) {
    const foot_shape *foot = &lb_rig_rest_body(play.rig)->foot[LIMBER_LEFT];
    vec3 tip = {0, 0, foot->toe.z - foot->ball.z};
    const worn poses[] = {TALL_KNEEL, HEEL_SEAT, ALL_FOURS, PRONE, ALL_FOURS};
    for (estimator by = 0; by < ESTIMATOR_COUNT; by++) {
        play_with(by);
        for (size_t i = 0; i < COUNT_OF(poses); i++) {
            worn from = play.worn, now;
            for (int frame = 0; frame < 270; frame++) {
                for (int part = 0; part < WORN_COUNT; part++)
                    now.at[part] = transform_blend(from.at[part], poses[i].at[part], smoothstep((float)frame, 0, 120));
                scene_frame(&play, now);
                assert_above(height(LIMBER_BONE_LEFT_TOES) + quat_rotate(play.world[LIMBER_BONE_LEFT_TOES], tip).y,
                             -10 * MM);
            }
        }
    }
}
