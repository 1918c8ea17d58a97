// Movement states, their map, and strides.
#include "animate/fixture.h"

#include <stdio.h>

static limber_status load_map(scene *scene, const char *text, limber_error *error) {
    return limber_bank_load_map(scene->bank, text, strlen(text), error);
}

static const char *playing(const scene *scene) {
    const char *name = limber_bank_get_clip_name(scene->bank, scene->layers[LIMBER_LAYER_BASE].clip);
    return name ? name : "none";
}

// Every state has a clip of its own name, and the ones in `mapped` are mapped to them.
static void assert_falls_back(const char *mapped, const char *expected) {
    scene *scene = open_scene(mannequin());
    const limber_clip *clip = turning_clip(LIMBER_BONE_HEAD, 0, 0, 1);
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++)
        add_clip(scene, limber_movement_name(movement), clip);
    assert_ok(load_map(scene, mapped, &error));
    char played[200] = "";
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++) {
        scene->input.movement = movement;
        step(scene);
        (void)snprintf(played + strlen(played), sizeof played - strlen(played), "%s ", playing(scene));
    }
    cr_assert_str_eq(played, expected);
}

#define MAP(states) "{\"version\": 1, \"states\": {" states "}}"
#define SAME(state) "\"" state "\": \"" state "\""

Test(states, an_unmapped_state_falls_back) {
    assert_falls_back(MAP(SAME("idle") "," SAME("walk") "," SAME("run") "," SAME("fast_run")),
                      "idle walk run fast_run idle walk walk idle walk fast_run ");
    assert_falls_back(MAP(SAME("idle") "," SAME("walk") "," SAME("run")),
                      "idle walk run run idle walk walk idle walk run ");
    assert_falls_back(MAP(SAME("idle") "," SAME("walk")), "idle walk walk walk idle walk walk idle walk walk ");
    assert_falls_back(MAP(SAME("idle") "," SAME("swim")), "idle idle idle idle idle swim idle idle idle idle ");
    assert_falls_back(MAP(SAME("run")), "none none run run none none none none none run ");
}

Test(states, a_state_falls_back_until_its_clip_has_loaded) {
    scene *scene = open_walking_scene();
    assert_ok(load_map(scene, MAP(SAME("walk") ", \"swim\": \"Crawl\""), &error));
    scene->input.movement = LIMBER_MOVEMENT_SWIM;
    step(scene);
    cr_assert_str_eq(playing(scene), "walk");
    add_clip(scene, "crawl", turning_clip(LIMBER_BONE_HEAD, 0, 0, 1));
    step(scene);
    cr_assert_str_eq(playing(scene), "crawl");
}

Test(states, a_map_is_read_as_people_write_it) {
    scene *scene = open_walking_scene();
    assert_ok(
        load_map(scene,
                 "\xEF\xBB\xBF{\r\n\"note\": 1, \"version\": 1,\r\n\"states\": {\"Fast Run\": \"RUN\", \"idle\": null,"
                 "\"walk\": {\"speed\": 2, \"clip\": \"walk\"}}}\r\n",
                 &error));
    cr_assert_eq(limber_bank_get_state_clip(scene->bank, LIMBER_MOVEMENT_FAST_RUN), 2);
    cr_assert_null(limber_bank_get_state_name(scene->bank, LIMBER_MOVEMENT_IDLE));
    scene->input.movement = LIMBER_MOVEMENT_WALK;
    scene->input.velocity.z = -1;
    step(scene);
    float start = scene->report.stride_phase;
    run_for(scene, 1);
    assert_near(fabsf(scene->report.stride_phase - start), 0.5, 1e-3);
}

Test(states, a_bad_map_is_refused_with_its_cause_and_changes_nothing) {
    scene *scene = open_walking_scene();
    const char *const cases[][2] = {
        {"", "empty"},
        {"[]", "needs \"version\": 1"},
        {"{\"version\": 2, \"states\": {}}", "is version 2"},
        {"{\"version\": 1}", "needs \"states\""},
        {MAP("\n\"wlak\": \"a\""), "line 2: \"wlak\": the states are idle"},
        {MAP("\"walk\": 3"), "a clip's name"},
        {MAP("\"fast_run\": \"a\", \"fastRun\": \"b\""), "twice"},
        {MAP("\"walk\": {\"speed\": 1}"), "no \"clip\""},
        {MAP("\"walk\": {\"clip\": \"a\", \"sped\": 1}"), "\"sped\" is not"},
        {MAP("\"walk\": {\"clip\": \"a\", \"speed\": -1}"), "metres a second"},
        {"{\"version\": 1, \"states\": {", "line 1"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(load_map(scene, cases[i][0], &error), cases[i][1]);
    assert_refused(limber_bank_load_map_file(scene->bank, "no such map.json", &error), "no such map.json: ");
    cr_assert_str_eq(limber_bank_get_state_name(scene->bank, LIMBER_MOVEMENT_WALK), "walk");
}

Test(states, names_suggest_a_map) {
    const char *const decoys[] = {"Sitting Idle",   "Walk_Backwards", "Run_Strafe_Left", "JumpStart",
                                  "Jumping Jacks",  "Sword_Idle",     "Prune",           "Idle To Sprint",
                                  "Swim_Idle_Loop", "Walk_Injured"};
    const char *const wanted[] = {"Armature|Idle", "Walking_A",   "JogFwd",      "Fast Run",        "Falling Idle",
                                  "Swim_Fwd_Loop", "ClimbLadder", "Crouch_Idle", "CrouchedWalking", "dash"};
    scene *scene = open_scene(mannequin());
    const limber_clip *clip = turning_clip(LIMBER_BONE_HEAD, 0, 0, 1);
    for (size_t i = 0; i < 2 * COUNT_OF(wanted); i++)
        add_clip(scene, i < COUNT_OF(decoys) ? decoys[i] : wanted[i - COUNT_OF(decoys)], clip);
    assert_ok(limber_bank_suggest_map(scene->bank, &error));
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++)
        cr_assert_str_eq(limber_bank_get_state_name(scene->bank, movement), wanted[movement]);
}

// ---- Strides ----

// The mean speed of an ankle while it is on the floor.
static double slip_over(scene *scene, float seconds) {
    double sum = 0;
    int count = 0;
    for (int frame = 0; (float)frame * FRAME < seconds; frame++) {
        step(scene);
        for (limber_bone foot = LIMBER_BONE_LEFT_FOOT; foot <= LIMBER_BONE_RIGHT_FOOT; foot += LIMB_BONE_COUNT) {
            vec3 from = locate(scene->rig, &scene->before, foot).position;
            vec3 to = locate(scene->rig, &scene->pose, foot).position;
            sum += fmaxf(from.y, to.y) < 0.077f ? distance(from, to) / FRAME : 0;
            count += fmaxf(from.y, to.y) < 0.077f;
        }
    }
    cr_assert_gt(count, 20);
    return sum / count;
}

Test(strides, they_match_the_ground_speed) {
    const float speeds[] = {0.4f, 1, 1.7f, 3};
    for (limber_movement movement = LIMBER_MOVEMENT_WALK; movement <= LIMBER_MOVEMENT_RUN; movement++) {
        for (size_t i = (size_t)movement - 1; i < COUNT_OF(speeds); i++) {
            scene *scene = open_walking_scene();
            scene->input.movement = movement;
            scene->input.placement.rotation = quat_about(VEC3_UP, 2);
            scene->input.velocity = quat_rotate(scene->input.placement.rotation, (vec3){0, 0, -speeds[i]});
            step(scene);
            assert_below(slip_over(scene, 3), 0.01 * speeds[i]);
        }
    }
}

Test(strides, a_clip_that_travels_plays_in_place_and_may_drive_the_placement) {
    gait walk = WALK;
    walk.travels = true;
    scene *scene = open_scene(mannequin());
    add_clip(scene, "walk", gait_clip(walk));
    assert_ok(limber_bank_suggest_map(scene->bank, &error));
    set_pref(scene, "animate.stride.match", 0);
    scene->input.movement = LIMBER_MOVEMENT_WALK;
    vec3 reported = VEC3_ZERO;
    for (int frame = 0; frame < 270; frame++) {
        step(scene);
        reported = vec3_add(reported, scene->report.root_motion);
        assert_near(scene->pose.hips.z, 0, MM);
    }
    assert_near(reported.z, -3, MM);
}

Test(strides, they_follow_travel_in_any_direction_and_leave_the_head_facing) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
        scene *scene = open_walking_scene();
        scene->input.movement = LIMBER_MOVEMENT_WALK;
        scene->input.velocity.z = -1;
        run_for(scene, 0.5f);
        scene->input.velocity = quat_rotate(quat_about(VEC3_UP, (float)degrees * DEGREES), VEC3_FORWARD);
        assert_below(run_for(scene, 1), 12);
        assert_below(slip_over(scene, 2), 0.06);
        assert_near(quat_back(locate(scene->rig, &scene->pose, LIMBER_BONE_HEAD).rotation).x, 0, 0.01);
    }
}

// The two clips begin at different phases, and hold different numbers of strides. Blended out of phase, the feet's
// swings would cancel.
Test(strides, walk_and_run_stay_in_phase) {
    for (int start = 0; start < 8; start++) {
        scene *scene = open_walking_scene();
        set_pref(scene, "animate.crossfade", 4);
        scene->input.movement = LIMBER_MOVEMENT_WALK;
        scene->input.velocity.z = -1.7f;
        run_for(scene, 1 + 0.08f * (float)start);
        scene->input.movement = LIMBER_MOVEMENT_RUN;
        for (int frame = 0; frame < 450; frame++) {
            step(scene);
            float lead = locate(scene->rig, &scene->pose, LIMBER_BONE_RIGHT_FOOT).position.z -
                         locate(scene->rig, &scene->pose, LIMBER_BONE_LEFT_FOOT).position.z;
            float wave = sinf(2 * PI * scene->report.stride_phase);
            if (fabsf(wave) > 0.95f)
                assert_above(lead * wave, 0.42);
        }
    }
}

Test(states, a_swimmer_of_any_build_floats_by_its_posed_head_and_eases_in_and_out) {
    skeleton stubby = stubby_body();
    scene *scene = open_scene(rig_of(&stubby));
    scene->input.placement.position.y = -1.45f;
    scene->input.waterline = 1.45f;
    step(scene);
    float standing = scene->pose.hips.y;
    for (int swims = 1; swims >= 0; swims--) {
        scene->input.movement = swims ? LIMBER_MOVEMENT_SWIM : LIMBER_MOVEMENT_IDLE;
        for (int frame = 0; frame < 45; frame++) {
            step(scene);
            assert_below(distance(scene->pose.hips, scene->before.hips), 0.05);
        }
        if (swims)
            assert_near(locate(scene->rig, &scene->pose, LIMBER_BONE_HEAD).position.y, 0.04, 1 * MM);
    }
    assert_near(scene->pose.hips.y, standing, 1e-6);
    scene->input.waterline = NAN;
    assert_refused(limber_animator_update(scene->animator, &scene->input, &error), "waterline");
}
