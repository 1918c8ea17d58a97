#include "animate/fixture.h"

#include <stdlib.h>

#define ARM LIMBER_BONE_RIGHT_UPPER_ARM

// Degrees about Y.
static double angle_of(const scene *scene, limber_bone bone) {
    quat q = scene->pose.rotation[bone];
    return remainder(2 * atan2f(q.y, q.w) / DEGREES, 360);
}

// "a" to "e" hold the arm still, 40 degrees apart, and "swing" turns it from 0 to 90 in a second.
static scene *open_arm_scene(void) {
    scene *scene = open_scene(mannequin());
    for (int i = 0; i < 5; i++)
        add_clip(scene, (char[]){(char)('a' + i), 0}, turning_clip(ARM, 40.0f * (float)i, 40.0f * (float)i, 1));
    add_clip(scene, "swing", turning_clip(ARM, 0, 90, 1));
    return scene;
}

static void play_at(scene *scene, const char *name, limber_ending ending, float speed) {
    limber_play_options options = {sizeof options, ending, speed, -1, LIMBER_BONE_SPINE, 1};
    assert_ok(limber_animator_play(scene->animator, LIMBER_LAYER_BASE, name, &options, &error));
}

// Returns the time of the only finished event.
static double time_finish(scene *scene, limber_layer layer, const char *name, float seconds) {
    double when = -1;
    for (int frame = 1; (float)frame * FRAME <= seconds; frame++) {
        step(scene);
        if (scene->layers[layer].finished == LIMBER_NONE)
            continue;
        cr_assert(when < 0, "it finished twice");
        cr_assert_eq(scene->layers[layer].finished, limber_bank_find_clip(scene->bank, name));
        when = (float)frame * FRAME;
    }
    return when;
}

Test(playback, a_one_shot_finishes_once_and_holds_or_clears) {
    scene *scene = open_arm_scene();
    play_at(scene, "swing", LIMBER_ENDING_HOLD, 2);
    assert_near(time_finish(scene, LIMBER_LAYER_BASE, "swing", 2), 0.5, 1.1 * FRAME);
    assert_near(angle_of(scene, ARM), 90, 0.01);

    play_at(scene, "swing", LIMBER_ENDING_HOLD, -1);
    assert_near(time_finish(scene, LIMBER_LAYER_BASE, "swing", 2), 1, 1.1 * FRAME);
    assert_near(angle_of(scene, ARM), 0, 0.01);

    assert_ok(limber_bank_map_state(scene->bank, LIMBER_MOVEMENT_IDLE, "b", -1, &error));
    assert_ok(limber_animator_play(scene->animator, LIMBER_LAYER_BASE, "SWING", NULL, &error));
    assert_near(time_finish(scene, LIMBER_LAYER_BASE, "swing", 2), 1, 1.1 * FRAME);
    assert_near(angle_of(scene, ARM), 40, 0.01);
}

Test(playback, a_loop_comes_round_without_a_pop_or_an_event) {
    scene *scene = open_arm_scene();
    play_at(scene, "swing", LIMBER_ENDING_LOOP, 1);
    assert_below(run_for(scene, 3.5f), 8); // Its ends are 90 degrees apart.
    assert_near(angle_of(scene, ARM), 45, 0.01);
    play_at(scene, "swing", LIMBER_ENDING_LOOP, 0.5f); // The same loop goes on.
    run_for(scene, 0.2f);
    assert_near(angle_of(scene, ARM), 54, 0.01);
    cr_assert_eq(time_finish(scene, LIMBER_LAYER_BASE, "swing", 5), -1);
}

Test(playback, a_change_takes_the_crossfade) {
    scene *scene = open_arm_scene();
    play(scene, LIMBER_LAYER_BASE, "a", LIMBER_ENDING_LOOP);
    step(scene);
    play(scene, LIMBER_LAYER_BASE, "c", LIMBER_ENDING_LOOP);
    run_for(scene, 0.1f);
    assert_near(angle_of(scene, ARM), 40, 0.01);
    run_for(scene, 0.1f);
    assert_near(angle_of(scene, ARM), 80, 0.01);

    set_pref(scene, "animate.crossfade", 1);
    play(scene, LIMBER_LAYER_BASE, "a", LIMBER_ENDING_LOOP);
    run_for(scene, 0.5f);
    assert_near(angle_of(scene, ARM), 40, 0.01);
    set_pref(scene, "animate.crossfade", 0);
    play(scene, LIMBER_LAYER_BASE, "d", LIMBER_ENDING_LOOP);
    step(scene);
    assert_near(angle_of(scene, ARM), 120, 0.01);
}

// An eased fade across all 160 degrees moves at up to 1,200 a second, and two that overlap at up to twice that. A pop
// would not shrink with the frame: at the highest rate, one of 2 degrees fails.
Test(playback, no_interruption_pops) {
    for (int rate = 90; rate <= 2000; rate *= 4) {
        for (limber_layer layer = 0; layer < 2; layer++) {
            scene *scene = open_arm_scene();
            scene->input.seconds = 1 / (float)rate;
            dice dice = {(uint64_t)rate};
            step(scene);
            for (int change = 0; change < 150; change++) {
                char name[] = {(char)('a' + (int)roll(&dice, 0, 5.99f)), 0};
                if (name[0] == 'f')
                    limber_animator_stop(scene->animator, layer);
                else
                    play(scene, layer, name, LIMBER_ENDING_LOOP);
                assert_below(run_for(scene, scene->input.seconds + 0.15f * square(roll(&dice, 0, 1))) * rate, 2400);
            }
            play(scene, layer, "b", LIMBER_ENDING_LOOP);
            run_for(scene, 0.21f);
            assert_near(angle_of(scene, ARM), 40, 0.01);
        }
    }
}

Test(playback, a_fade_keeps_its_way_round_past_half_a_turn) {
    scene *scene = open_arm_scene();
    add_clip(scene, "spin", turning_clip(ARM, 170, 270, 1));
    step(scene);
    play(scene, LIMBER_LAYER_BASE, "spin", LIMBER_ENDING_HOLD);
    assert_below(run_for(scene, 1), 25);
}

Test(playback, a_fade_into_a_fast_spin_does_not_pop) {
    scene *scene = open_arm_scene();
    add_clip(scene, "spin", turning_clip(ARM, 170, 300, 0.2f));
    scene->input.seconds = 1 / 2000.0f;
    step(scene);
    play(scene, LIMBER_LAYER_BASE, "spin", LIMBER_ENDING_HOLD);
    assert_below(run_for(scene, 0.3f), 3);
}

// More changes in one fade than a layer has tracks, with the legs turned to the side.
Test(playback, a_flurry_of_states_does_not_pop_a_steered_stride) {
    scene *scene = open_walking_scene();
    scene->input.seconds = 1 / 2000.0f;
    scene->input.velocity.x = 1;
    dice dice = {5};
    step(scene);
    for (int change = 0; change < 200; change++) {
        scene->input.movement = (limber_movement)roll(&dice, LIMBER_MOVEMENT_IDLE, LIMBER_MOVEMENT_RUN + 0.99f);
        assert_below(run_for(scene, 0.001f + 0.15f * square(roll(&dice, 0, 1))), 2);
    }
}

Test(playback, a_captures_opening_t_pose_is_not_shown) {
    limber_clip *capture = NULL;
    limber_pose pose;
    limber_rig_get_rest_pose(mannequin(), &pose);
    assert_ok(limber_clip_create(mannequin(), NULL, &capture, &error));
    for (int key = 0; key <= 120; key++) {
        assert_ok(limber_clip_add_key(capture, key / 120.0, &pose, &error));
        pose.rotation[ARM] = quat_about(VEC3_UP, 70 * DEGREES);
    }
    scene *scene = open_scene(mannequin());
    add_clip(scene, "capture", capture);
    play(scene, LIMBER_LAYER_BASE, "capture", LIMBER_ENDING_LOOP);
    step(scene);
    assert_below(run_for(scene, 2.5f), 0.01);
    assert_near(clip_info(limber_bank_get_clip(scene->bank, 0)).duration, 1, 1e-6);
    // A conversion keeps every frame.
    assert_below(degrees_between(pose_at(retargeted(capture, mannequin(), NULL), 0).rotation[ARM], QUAT_IDENTITY),
                 0.01);
    limber_clip_destroy(capture);
}

Test(playback, a_clip_that_is_still_loading_starts_late) {
    for (limber_layer layer = 0; layer < 2; layer++) {
        scene *scene = open_scene(mannequin());
        play(scene, layer, "Attack", LIMBER_ENDING_CLEAR);
        run_for(scene, 5);
        cr_assert(scene->layers[layer].is_waiting && scene->layers[layer].clip == LIMBER_NONE);
        add_clip(scene, "attack", turning_clip(ARM, 0, 90, 1));
        run_for(scene, 0.5f);
        cr_assert(!scene->layers[layer].is_waiting && scene->layers[layer].clip == 0);
        assert_near(scene->layers[layer].time, 0.5, 1e-4);
        assert_near(angle_of(scene, ARM), 45, 0.01);

        play(scene, layer, "never", LIMBER_ENDING_LOOP);
        limber_animator_stop(scene->animator, layer);
        add_clip(scene, "never", turning_clip(ARM, 90, 90, 1));
        run_for(scene, 0.3f);
        assert_near(angle_of(scene, ARM), 0, 0.01);
    }
}

Test(playback, a_state_is_refused_when_short_or_foreign_or_from_another_bank) {
    scene *scene = open_walking_scene();
    size_t size = limber_animator_get_state_size();
    char *state = malloc(size);
    cr_assert_eq(limber_animator_save_state(scene->animator, state, size - 1, NULL), LIMBER_ERROR_ARGUMENT);
    assert_ok(limber_animator_save_state(scene->animator, state, size, &error));
    cr_assert_eq(limber_animator_restore_state(scene->animator, state, size - 1, NULL), LIMBER_ERROR_FORMAT);

    limber_bank *bank = NULL;
    limber_animator *stranger = NULL;
    assert_ok(limber_bank_create(scene->rig, NULL, &bank, &error));
    assert_ok(limber_animator_create(bank, NULL, &stranger, &error));
    cr_assert_eq(limber_animator_restore_state(stranger, state, size, NULL), LIMBER_ERROR_ARGUMENT);
    state[0]++;
    cr_assert_eq(limber_animator_restore_state(scene->animator, state, size, NULL), LIMBER_ERROR_FORMAT);
    limber_animator_destroy(stranger);
    limber_bank_destroy(bank);
    free(state);
}

// A second animator goes on walking, and is what the first's legs must match.
Test(playback, an_upper_layer_leaves_the_legs_their_stride_and_clears_itself) {
    scene *scene = open_walking_scene();
    add_clip(scene, "attack", turning_clip(LIMBER_BONE_SPINE, 0, 90, 1));
    scene->input.movement = LIMBER_MOVEMENT_WALK;
    scene->input.velocity.z = -1.2f;
    run_for(scene, 0.73f);
    limber_animator *plain = NULL;
    assert_ok(limber_animator_create(scene->bank, NULL, &plain, &error));
    size_t size = limber_animator_get_state_size();
    void *state = malloc(size);
    assert_ok(limber_animator_save_state(scene->animator, state, size, &error));
    assert_ok(limber_animator_restore_state(plain, state, size, &error));
    free(state);
    play(scene, LIMBER_LAYER_UPPER, "attack", LIMBER_ENDING_CLEAR);
    int finishes = 0;
    for (int frame = 1; frame <= 135; frame++) {
        step(scene);
        assert_ok(limber_animator_update(plain, &scene->input, &error));
        const limber_pose *walking = limber_animator_get_pose(plain);
        for (limber_bone toes = LIMBER_BONE_LEFT_TOES; toes <= LIMBER_BONE_RIGHT_TOES; toes += LIMB_BONE_COUNT)
            cr_assert_eq(
                distance(locate(scene->rig, &scene->pose, toes).position, locate(scene->rig, walking, toes).position),
                0);
        if (frame == 45) {
            quat chest = locate(scene->rig, &scene->pose, LIMBER_BONE_UPPER_CHEST).rotation;
            assert_below(degrees_between(chest, quat_about(VEC3_UP, PI / 4)), 0.01);
            assert_below(degrees_between(scene->pose.rotation[ARM], QUAT_IDENTITY), 0.01);
        }
        finishes += scene->layers[LIMBER_LAYER_UPPER].finished != LIMBER_NONE;
    }
    cr_assert_eq(finishes, 1);
    cr_assert_eq(scene->layers[LIMBER_LAYER_UPPER].clip, LIMBER_NONE);
    cr_assert_arr_eq(&scene->pose, limber_animator_get_pose(plain), sizeof scene->pose);
    limber_animator_destroy(plain);
}

Test(playback, an_upper_layer_keeps_its_aim_unless_asked_or_the_hips_are_too_far_round) {
    const float cases[][3] = {{1, 40, 40}, {0, 40, 0}, {1, 150, 0}}; // Whether it is kept, the hips, and the spine.
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scene *scene = open_scene(mannequin());
        add_clip(scene, "stance", turning_clip(LIMBER_BONE_HIPS, cases[i][1], cases[i][1], 1));
        limber_play_options options = {sizeof options, LIMBER_ENDING_LOOP, 1, -1, LIMBER_BONE_SPINE, cases[i][0] > 0};
        assert_ok(limber_animator_play(scene->animator, LIMBER_LAYER_UPPER, "stance", &options, &error));
        step(scene);
        assert_near(angle_of(scene, LIMBER_BONE_HIPS), 0, 1e-4);
        assert_near(angle_of(scene, LIMBER_BONE_SPINE), cases[i][2], 0.01);
    }
}

Test(playback, an_upper_layer_may_begin_at_any_bone_and_loop) {
    scene *scene = open_walking_scene();
    add_clip(scene, "wave", turning_clip(ARM, 0, 90, 1));
    scene->input.movement = LIMBER_MOVEMENT_WALK;
    limber_play_options options = {sizeof options, LIMBER_ENDING_LOOP, 1, -1, ARM, 1};
    assert_ok(limber_animator_play(scene->animator, LIMBER_LAYER_UPPER, "wave", &options, &error));
    run_for(scene, 2.5f);
    assert_near(angle_of(scene, ARM), 45, 0.01);
    assert_near(angle_of(scene, LIMBER_BONE_RIGHT_LOWER_ARM), 0, 0.01);
    assert_near(angle_of(scene, LIMBER_BONE_LEFT_LOWER_ARM), -0.5 / DEGREES, 0.01);
}

Test(playback, root_motion_is_reported_or_walked_across_loops) {
    gait walk = WALK;
    walk.travels = true;
    for (limber_root_motion mode = LIMBER_ROOT_MOTION_KEEP; mode <= LIMBER_ROOT_MOTION_EXTRACT; mode++) {
        scene *scene = open_scene(mannequin());
        limber_retarget_options options = retarget_options(mode, true);
        assert_ok(limber_bank_add_clip(scene->bank, "walk", gait_clip(walk), &options, &error));
        scene->input.placement.rotation = quat_about(VEC3_UP, PI / 2); // Toward -X.
        play(scene, LIMBER_LAYER_BASE, "walk", LIMBER_ENDING_LOOP);
        vec3 reported = VEC3_ZERO;
        for (int frame = 0; frame < 225; frame++) {
            step(scene);
            reported = vec3_add(reported, scene->report.root_motion);
        }
        assert_near(reported.x, mode == LIMBER_ROOT_MOTION_EXTRACT ? -2.5 : 0, MM);
        assert_near(scene->pose.hips.x, mode == LIMBER_ROOT_MOTION_KEEP ? -2.5 : 0, MM);
    }
}

Test(playback, the_frame_rate_changes_nothing_and_nothing_is_allocated) {
    limber_pose poses[2];
    for (int i = 0; i < 2; i++) {
        scene *scene = open_walking_scene();
        add_clip(scene, "attack", turning_clip(ARM, 0, 90, 1));
        int allocations = scene->allocations;
        scene->input.seconds = i ? 1.0f / 30 : 1.0f / 240;
        scene->input.movement = LIMBER_MOVEMENT_RUN;
        scene->input.velocity.z = -3;
        run_for(scene, 2);
        play(scene, LIMBER_LAYER_UPPER, "attack", LIMBER_ENDING_CLEAR);
        run_for(scene, 0.1f);
        poses[i] = scene->pose;
        cr_assert_eq(scene->allocations, allocations);
    }
    assert_below(widest_turn(&poses[0], &poses[1]), 0.01);
}

Test(playback, bad_input_is_refused_and_changes_nothing) {
    scene *scene = open_walking_scene();
    run_for(scene, 0.1f);
    limber_animator_input bad[7];
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        bad[i] = scene->input;
    bad[0].seconds = -1;
    bad[1].movement = LIMBER_MOVEMENT_COUNT;
    bad[2].placement.rotation.w = 0;
    bad[3].velocity.x = NAN;
    bad[4].look_parts = bad[5].look_parts = LIMBER_LOOK_HEAD;
    bad[4].look_target.y = INFINITY;
    bad[5].look_forward = VEC3_ZERO;
    bad[6].size = 0;
    const char *const causes[] = {"seconds",     "movement",     "placement", "velocity",
                                  "look_target", "look_forward", "size"};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused(limber_animator_update(scene->animator, &bad[i], &error), causes[i]);
    cr_assert_arr_eq(&scene->pose, limber_animator_get_pose(scene->animator), sizeof scene->pose);

    limber_play_options options = {sizeof options, LIMBER_ENDING_LOOP, NAN, -1, ARM, 1};
    assert_refused(limber_animator_play(scene->animator, 0, "walk", &options, &error), "speed");
    assert_refused(limber_animator_play(scene->animator, 2, "walk", NULL, &error), "no layer 2");
    assert_refused(limber_animator_play(scene->animator, 0, NULL, NULL, &error), "name");
}
