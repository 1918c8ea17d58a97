// The spine, the body's yaw, and crouching.
#include "body/fixture.h"

TestSuite(torso, .init = open_play_standing, .fini = close_play);

// Standing, with one bone turned and all above it following. The hands stay at the sides.
static worn bent_at(limber_bone bone, vec3 axis, float degrees) {
    limber_pose pose = scene_rest_pose(&play);
    pose.rotation[bone] = turned(axis, degrees);
    worn worn = scene_standing(&play);
    worn.at[HEADSET] = scene_wear(&play, &pose).at[HEADSET];
    return worn;
}

// The whole upper body, hands too, turned about the hip joints.
static worn hinged(vec3 axis, float degrees) {
    worn worn = scene_standing(&play);
    vec3 pelvis = {0, 0.9f, 0};
    for (int i = 0; i < WORN_COUNT; i++) {
        worn.at[i].position = vec3_sub(worn.at[i].position, pelvis);
        worn.at[i] = transform_mul((transform){pelvis, turned(axis, degrees)}, worn.at[i]);
    }
    return worn;
}

static void drop_the_controllers(void) {
    scene_restart(&play);
    play.lost[LEFT_WRIST] = play.lost[RIGHT_WRIST] = true;
    scene_hold(&play, scene_standing(&play), 0.5);
}

static double hips_heading(void) {
    return heading_degrees(play.world[LIMBER_BONE_HIPS]);
}

Test(torso, turning_the_head_does_not_wring_it) {
    for (int degrees = -40; degrees <= 40; degrees += 80) {
        scene_glide(&play, bent_at(LIMBER_BONE_HEAD, VEC3_UP, (float)degrees), 0.5);
        scene_hold(&play, play.worn, 2);
        assert_below(degrees_between(play.world[LIMBER_BONE_HIPS], play.world[LIMBER_BONE_UPPER_CHEST]), 10);
        assert_near(hips_heading(), 0, 10);
    }
}

Test(torso, nodding_leaves_the_chest_alone) {
    vec3 chest = play.joint[LIMBER_BONE_CHEST];
    for (limber_bone pivot = LIMBER_BONE_NECK; pivot <= LIMBER_BONE_HEAD; pivot++) {
        for (int frame = 0; frame < 360; frame++) {
            scene_frame(&play, bent_at(pivot, VEC3_RIGHT, 70 * sine((float)frame * DEGREES)));
            assert_below(distance(play.joint[LIMBER_BONE_CHEST], chest), 20 * MM);
        }
    }
    cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT], 0);
}

Test(torso, with_only_a_head_it_follows_past_the_threshold_at_the_rate) {
    drop_the_controllers();
    scene_hold(&play, bent_at(LIMBER_BONE_HEAD, VEC3_UP, 44), 2);
    assert_near(hips_heading(), 0, 0.01);
    scene_hold(&play, bent_at(LIMBER_BONE_HEAD, VEC3_UP, 79), 0.1);
    assert_near(hips_heading(), 0.3 / DEGREES, 0.1);
    scene_hold(&play, play.worn, 2);
    assert_near(hips_heading(), 79 - 45, 0.1);

    // Travel alone does not turn it.
    scene_glide(&play, worn_moved(play.worn, (vec3){-2, 0, 0}, 0), 2);
    assert_near(hips_heading(), 79 - 45, 0.1);
}

Test(torso, the_threshold_and_rate_are_preferences_and_the_neck_has_a_limit) {
    drop_the_controllers();
    scene_set(&play, "body.yaw.threshold", 10 * DEGREES);
    scene_set(&play, "body.yaw.rate", 0.5f);
    scene_hold(&play, bent_at(LIMBER_BONE_HEAD, VEC3_UP, -60), 1);
    assert_near(hips_heading(), -0.5 / DEGREES, 0.1);
    scene_hold(&play, play.worn, 2);
    assert_near(hips_heading(), -50, 0.1);
    scene_frame(&play, bent_at(LIMBER_BONE_HEAD, VEC3_UP, -170));
    assert_near(hips_heading(), -90, 0.1);
}

Test(torso, the_hands_turn_it_sooner) {
    scene_glide(&play, worn_moved(play.worn, VEC3_ZERO, 30), 0.5);
    scene_hold(&play, play.worn, 1);
    assert_near(hips_heading(), 30, 1);
}

Test(torso, a_squat_bends_the_knees_and_a_bow_does_not) {
    play_with(PLAIN_RULES);
    worn bow = hinged(VEC3_RIGHT, -60);
    scene_glide(&play, bow, 1);
    scene_hold(&play, bow, 1);
    assert_above(play.joint[LIMBER_BONE_HIPS].y, 0.83);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_STANDING);

    worn squat = worn_moved(scene_standing(&play), (vec3){0, bow.at[HEADSET].position.y - 1.61f, -0.1f}, 0);
    scene_glide(&play, squat, 1);
    scene_hold(&play, squat, 1);
    assert_below(play.joint[LIMBER_BONE_HIPS].y, 0.7);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_CROUCHING);
    // A hinge at the hips, and a hunch above it.
    assert_above(play.joint[LIMBER_BONE_HIPS].z - play.joint[LIMBER_BONE_HEAD].z, 0.1);
    assert_below(quat_up(play.world[LIMBER_BONE_UPPER_CHEST]).z, quat_up(play.world[LIMBER_BONE_HIPS]).z);
}

Test(torso, a_lean_takes_no_step_and_the_same_distance_upright_does) {
    const vec3 axes[] = {{-1, 0, 0}, {0, 0, 1}, {0, 0, -1}};
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        scene_restart(&play);
        scene_frame(&play, scene_standing(&play));
        worn lean = hinged(axes[i], 25);
        scene_glide(&play, lean, 0.8);
        scene_hold(&play, lean, 2);
        assert_below(vec3_length(vec3_flat(play.joint[LIMBER_BONE_HIPS])), 0.15);
        scene_glide(&play, scene_standing(&play), 0.8);
        cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT], 0, "lean %zu", i);

        vec3 shift = vec3_flat(vec3_sub(lean.at[HEADSET].position, play.worn.at[HEADSET].position));
        scene_glide(&play, worn_moved(play.worn, shift, 0), 0.8);
        scene_hold(&play, play.worn, 1);
        cr_assert(play.steps[LIMBER_LEFT] > 0 && play.steps[LIMBER_RIGHT] > 0, "step %zu", i);
    }
}

Test(torso, any_number_of_spine_bones_shares_the_bend_and_lands_the_head) {
    for (int count = 1; count <= 5; count++) {
        skeleton body = skeleton_mannequin();
        if (count < 3)
            skeleton_remove(&body, "upperChest");
        if (count < 2)
            skeleton_remove(&body, "chest");
        if (count > 3)
            skeleton_insert(&body, "spine2", "chest");
        if (count > 4)
            skeleton_insert(&body, "spine4", "upperChest");
        scene scene = scene_open_with(&body, PLAIN_RULES); // The prior adds a curve of its own.
        scene_hold(&scene, hinged((vec3){-1, 0, 0.3f}, 50), 1);
        vec3 eyes = vec3_lerp(scene.joint[LIMBER_BONE_LEFT_EYE], scene.joint[LIMBER_BONE_RIGHT_EYE], 0.5f);
        assert_below(distance(eyes, scene.worn.at[HEADSET].position), 0.01 * MM);
        double whole = degrees_between(scene.world[LIMBER_BONE_HIPS], scene.world[LIMBER_BONE_UPPER_CHEST]);
        assert_above(whole, 3);
        assert_near(degrees_between(scene.world[LIMBER_BONE_HIPS], scene.world[LIMBER_BONE_SPINE]),
                    whole / fmin(count, 3), 1);
        scene_close(&scene);
    }
}
