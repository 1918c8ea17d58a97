#include "animate/fixture.h"
#include "rig/rest_body.h"

static transform eyes_of(const scene *scene) {
    return transform_mul(locate(scene->rig, &scene->pose, LIMBER_BONE_HEAD),
                         (transform){lb_rig_rest_body(scene->rig)->eye, QUAT_IDENTITY});
}

// In degrees.
static double miss_of(const scene *scene, transform part) {
    vec3 line = vec3_sub(scene->input.look_target, part.position);
    return vec3_angle(quat_rotate(part.rotation, scene->input.look_forward), line) / DEGREES;
}

// Far away, level with the eyes, and this far to the left.
static void look_left(scene *scene, uint32_t parts, float degrees) {
    scene->input.look_parts = parts;
    scene->input.look_target = quat_rotate(quat_about(VEC3_UP, degrees * DEGREES), (vec3){0, 1.61f, -500});
}

Test(look, the_head_turns_by_the_weight) {
    scene *scene = open_scene(mannequin());
    look_left(scene, LIMBER_LOOK_HEAD, 60);
    run_for(scene, 0.2f);
    assert_near(scene->report.look_engagement, 0.5, 0.01);
    run_for(scene, 0.3f);
    cr_assert_eq(scene->report.look_engagement, 1);
    assert_near(miss_of(scene, eyes_of(scene)), 0.15 * 60, 0.05);
    assert_below(degrees_between(scene->pose.rotation[LIMBER_BONE_CHEST], QUAT_IDENTITY), 1e-4);
}

Test(look, each_part_finds_a_near_target_from_a_placed_avatar) {
    const limber_bone bones[] = {LIMBER_BONE_UPPER_CHEST, LIMBER_BONE_HEAD, LIMBER_BONE_LEFT_EYE};
    for (uint32_t part = 0; part < 3; part++) {
        scene *scene = open_scene(mannequin());
        set_pref(scene, "animate.look.weight", 1);
        scene->input.placement = (transform){{5, 2, 1}, quat_about(VEC3_UP, 2)};
        scene->input.look_parts = 1U << part;
        scene->input.look_target = transform_point(scene->input.placement, (vec3){0.3f, 1.8f, -1});
        run_for(scene, 1);
        assert_below(miss_of(scene, part == 1 ? eyes_of(scene) : locate(scene->rig, &scene->pose, bones[part])), 0.2);
    }
}

Test(look, parts_add_up_on_top_of_a_walk_and_leave_the_legs) {
    limber_pose plain;
    for (int looks = 0; looks < 2; looks++) {
        scene *scene = open_walking_scene();
        scene->input.movement = LIMBER_MOVEMENT_WALK;
        look_left(scene, looks ? LIMBER_LOOK_CHEST | LIMBER_LOOK_HEAD | LIMBER_LOOK_EYES : 0, -60);
        run_for(scene, 1);
        plain = looks ? plain : scene->pose;
        assert_near(miss_of(scene, locate(scene->rig, &scene->pose, LIMBER_BONE_LEFT_EYE)), looks ? 0.2 : 60, 0.3);
        cr_assert_eq(distance(locate(scene->rig, &plain, LIMBER_BONE_LEFT_TOES).position,
                              locate(scene->rig, &scene->pose, LIMBER_BONE_LEFT_TOES).position),
                     0);
    }
}

Test(look, it_lets_go_smoothly_outside_the_cone) {
    scene *scene = open_scene(mannequin());
    for (int frame = 0; frame <= 8 * 90; frame++) { // Right round the avatar, at 45 degrees a second.
        float degrees = (float)frame / 2;
        look_left(scene, LIMBER_LOOK_HEAD, degrees);
        assert_below(run_for(scene, FRAME), 2.5);
        if (degrees > 20 && degrees < 75)
            cr_assert_eq(scene->report.look_engagement, 1);
        if (degrees > 100 && degrees < 270) {
            cr_assert_eq(scene->report.look_engagement, 0);
            assert_below(degrees_between(scene->pose.rotation[LIMBER_BONE_HEAD], QUAT_IDENTITY), 1e-4);
        }
    }
    set_pref(scene, "animate.look.cone", 30 * DEGREES);
    look_left(scene, LIMBER_LOOK_HEAD, 50);
    run_for(scene, 1);
    cr_assert_eq(scene->report.look_engagement, 0);
}

Test(look, a_target_that_jumps_vanishes_or_enters_the_head_does_not_snap_it) {
    scene *scene = open_scene(mannequin());
    dice dice = {3};
    for (int change = 0; change < 200; change++) {
        float away = change % 5 ? 3 : roll(&dice, 0, 0.1f);
        scene->input.look_parts = (uint32_t)roll(&dice, 0, 7.99f);
        scene->input.look_target = vec3_add_scaled((vec3){0, 1.61f, -0.085f}, roll_direction(&dice), away);
        assert_below(run_for(scene, roll(&dice, FRAME, 0.6f)), 9);
    }
}

Test(look, another_forward_axis_is_what_points) {
    scene *scene = open_scene(mannequin());
    set_pref(scene, "animate.look.weight", 1);
    scene->input.look_forward = (vec3){-2, 0, 0};
    look_left(scene, LIMBER_LOOK_CHEST, 130);
    run_for(scene, 1);
    assert_below(miss_of(scene, locate(scene->rig, &scene->pose, LIMBER_BONE_UPPER_CHEST)), 0.1);
}
