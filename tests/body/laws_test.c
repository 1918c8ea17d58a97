// The five laws that every pose obeys, as seeded properties.
#include "body/scene.h"

#define UPPER_BODY 0, LIMBER_BONE_RIGHT_HAND

#define PRIOR_MEMORY (40 * MM) // What the way there may leave in a pose.

// How far two bodies' joints have been apart.
typedef struct difference {
    double most, sum, count;
} difference;

static void add_difference(difference *difference, vec3 a, vec3 b) {
    difference->most = fmax(difference->most, distance(a, b));
    difference->sum += distance(a, b);
    difference->count++;
}

// docs/architecture.md derives what rounding may do to the motion prior's body.
static void assert_rounding(difference difference, estimator by, double tolerance) {
    assert_below(difference.most, by == PLAIN_RULES ? tolerance : 75 * MM);
    assert_below(difference.sum / difference.count, 2 * MM);
}

// Plays one dance on the mannequin and on another expression of it.
static void assert_same_dance(const skeleton *other, uint64_t seed, double seconds, double tolerance) {
    for (estimator by = 0; by < ESTIMATOR_COUNT; by++) {
        scene plain = scene_open_with(NULL, by);
        scene varied = scene_open_with(other, by);
        difference apart = {0};
        while (plain.time < seconds) {
            worn worn = scene_dancing(&plain, seed, plain.time);
            scene_frame(&plain, worn);
            scene_frame(&varied, worn);
            for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
                add_difference(&apart, plain.joint[bone], varied.joint[bone]);
        }
        assert_rounding(apart, by, tolerance);
        scene_close(&plain);
        scene_close(&varied);
    }
}

Test(invariance, rest_axes_change_nothing) {
    dice dice = {1};
    for (int i = 0; i < 50; i++) {
        skeleton body = skeleton_mannequin();
        skeleton_roll_axes(&body, &dice);
        assert_same_dance(&body, 1, 3, 0.1 * MM);
    }
}

Test(invariance, an_a_pose_plays_as_a_t_pose) {
    skeleton body = skeleton_mannequin();
    skeleton_lower_arms(&body, 45);
    assert_same_dance(&body, 2, 8, 2 * MM);
}

Test(invariance, helper_nodes_and_a_turned_root_in_centimetres_change_nothing) {
    dice dice = {3};
    skeleton body = skeleton_mannequin();
    skeleton_insert_helpers(&body, &dice);
    skeleton_insert_root(&body, turned(VEC3_RIGHT, -90), 0.01f);
    assert_same_dance(&body, 3, 8, 0.1 * MM);
}

Test(invariance, size_origin_heading_and_quaternion_sign_change_nothing) {
    dice dice = {4};
    const float sizes[] = {0.1f, 0.5f, 1, 3};
    for (size_t run = 0; run < ESTIMATOR_COUNT * COUNT_OF(sizes); run++) {
        size_t i = run / ESTIMATOR_COUNT;
        estimator by = run % ESTIMATOR_COUNT;
        skeleton body = skeleton_mannequin();
        skeleton_transform(&body, QUAT_IDENTITY, sizes[i]);
        scene plain = scene_open_with(NULL, by);
        scene varied = scene_open_with(&body, by);
        vec3 shift = {roll(&dice, -3, 3), 0, roll(&dice, -3, 3)};
        float heading = roll(&dice, -180, 180);
        difference apart = {0};
        while (plain.time < 8) {
            scene_frame(&plain, scene_dancing(&plain, i, plain.time));
            worn worn = worn_moved(plain.worn, shift, heading);
            for (int d = 0; d < WORN_COUNT; d++)
                worn.at[d] = (transform){vec3_scale(worn.at[d].position, sizes[i]),
                                         quat_scale(worn.at[d].rotation, copysignf(1, roll(&dice, -1, 1)))};
            scene_frame(&varied, worn);
            for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
                vec3 expected = transform_point((transform){shift, turned(VEC3_UP, heading)}, plain.joint[bone]);
                add_difference(&apart, vec3_scale(varied.joint[bone], 1 / sizes[i]), expected);
            }
        }
        assert_rounding(apart, by, 0.5 * MM);
        scene_close(&plain);
        scene_close(&varied);
    }
}

Test(invariance, a_mirrored_dance_gives_the_mirrored_pose) {
    for (uint64_t run = 0; run < 5 * (uint64_t)ESTIMATOR_COUNT; run++) {
        uint64_t seed = run / ESTIMATOR_COUNT;
        estimator by = run % ESTIMATOR_COUNT;
        scene plain = scene_open_with(NULL, by);
        scene mirrored = scene_open_with(NULL, by);
        difference apart = {0};
        while (plain.time < 8) {
            scene_frame(&plain, scene_dancing(&plain, seed, plain.time));
            scene_frame(&mirrored, worn_mirrored(plain.worn));
            for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
                int limb = bone < LIMBER_BONE_LEFT_SHOULDER ? -1 : (bone - LIMBER_BONE_LEFT_SHOULDER) / LIMB_BONE_COUNT;
                vec3 twin = mirrored.joint[limb < 0 ? bone : bone + (limb % 2 ? -LIMB_BONE_COUNT : LIMB_BONE_COUNT)];
                add_difference(&apart, plain.joint[bone], (vec3){-twin.x, twin.y, twin.z});
            }
        }
        assert_rounding(apart, by, 0.1 * MM);
        cr_assert_gt(plain.steps[LIMBER_LEFT], 0);
        scene_close(&plain);
        scene_close(&mirrored);
    }
}

enum { SHARED_TIMES = 24 }; // A third of a second apart.

// Plays a dance, with uneven frames if asked, and keeps the joints at the times that all rates share.
static void play_at(estimator by, double rate, uint64_t seed, bool uneven,
                    vec3 joints[SHARED_TIMES][LIMBER_BONE_COUNT]) {
    dice dice = {5};
    scene scene = scene_open_with(NULL, by);
    scene_frame(&scene, scene_dancing(&scene, seed, 0));
    for (int shared = 0; shared < SHARED_TIMES; shared++) {
        double until = (shared + 1) / 3.0;
        while (scene.time < until - 1e-6) {
            scene.rate = 1 / fmin((uneven ? roll(&dice, 0.4f, 1.6f) : 1) / rate, until - scene.time);
            scene_frame(&scene, scene_dancing(&scene, seed, scene.time + 1 / scene.rate));
        }
        memcpy(joints[shared], scene.joint, sizeof scene.joint);
    }
    scene_close(&scene);
}

Test(invariance, the_frame_rate_changes_little) {
    static vec3 reference[SHARED_TIMES][LIMBER_BONE_COUNT];
    static vec3 joints[SHARED_TIMES][LIMBER_BONE_COUNT];
    const double rates[] = {15, 30, 72, 90, 144};
    for (uint64_t seed = 0; seed < 4 * (uint64_t)ESTIMATOR_COUNT; seed++) {
        estimator by = seed % ESTIMATOR_COUNT;
        play_at(by, 240, seed / ESTIMATOR_COUNT, false, reference);
        for (size_t run = 0; run < 2 * COUNT_OF(rates); run++) {
            play_at(by, rates[run / 2], seed / ESTIMATOR_COUNT, run % 2, joints);
            difference apart = {0};
            for (int shared = 0; shared < SHARED_TIMES; shared++)
                for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_RIGHT_HAND; bone++)
                    add_difference(&apart, joints[shared][bone], reference[shared][bone]);
            bool misses_ticks = by == MOTION_PRIOR && rates[run / 2] <= 30;
            double found = misses_ticks ? apart.sum / apart.count : apart.most;
            cr_expect_lt(found, 10 * MM, "estimator %d at %g Hz: %g", by, rates[run / 2], found);
        }
    }
}

static void assert_rides_out_a_stall(estimator by, double seconds, double settled) {
    scene stalled = scene_open_with(NULL, by);
    scene steady = scene_open_with(NULL, by);
    worn from = scene_dancing(&steady, 1, 2);
    worn to = scene_dancing(&steady, 1, 2.5);
    scene_hold(&stalled, from, 1);
    scene_hold(&steady, from, 1);
    for (int frame = 1; frame <= 45; frame++)
        scene_frame(&steady, scene_dancing(&steady, 1, 2 + frame / 90.0));
    stalled.rate = 2;
    scene_frame(&stalled, to);
    assert_below(farthest_apart(&stalled, &steady, LIMBER_BONE_UPPER_CHEST, LIMBER_BONE_RIGHT_HAND), 50 * MM);
    stalled.rate = 90;
    scene_hold(&stalled, to, seconds);
    scene_hold(&steady, to, seconds);
    assert_below(farthest_apart(&stalled, &steady, LIMBER_BONE_SPINE, LIMBER_BONE_RIGHT_HAND), settled);
    scene_close(&stalled);
    scene_close(&steady);
}

Test(invariance, a_stall_does_not_overshoot) {
    assert_rides_out_a_stall(PLAIN_RULES, 1, 10 * MM);
    assert_rides_out_a_stall(MOTION_PRIOR, 10, PRIOR_MEMORY);
}

static void assert_rests(const skeleton *body) {
    scene scene = scene_open(body);
    scene_set(&scene, "body.fingers", 3); // As modelled.
    limber_pose rest = scene_rest_pose(&scene);
    vec3 joints[LIMBER_BONE_COUNT];
    place_joints(scene.rig, &rest, joints);
    scene_hold(&scene, scene_wear(&scene, &rest), 2);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        assert_below(distance(scene.joint[bone], joints[bone]), 1 * MM);
        assert_below(degrees_between(limber_body_get_pose(scene.body)->rotation[bone], rest.rotation[bone]), 1);
    }
    scene_close(&scene);
}

Test(rest_in_rest_out, in_t_and_a_poses_with_any_spine) {
    const char *const spine[] = {"spine", "chest", "upperChest", "neck"};
    const float curves[][4] = {{0, 0, 0, 0}, {0.03f, 0.01f, -0.03f, -0.01f}, {0.03f, -0.03f, 0.03f, -0.03f}};
    for (size_t curve = 0; curve < COUNT_OF(curves); curve++) {
        for (int drop = 0; drop <= 60; drop += 30) {
            skeleton body = skeleton_mannequin();
            for (size_t i = 0; i < COUNT_OF(spine); i++)
                skeleton_nudge(&body, spine[i], (vec3){0, 0, curves[curve][i]});
            skeleton_lower_arms(&body, (float)drop);
            assert_rests(&body);
        }
    }
}

Test(rest_in_rest_out, with_joints_modelled_off_straight) {
    const float offsets[] = {-0.02f, -0.001f, 0.001f, 0.02f};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        skeleton body = skeleton_mannequin();
        skeleton_nudge(&body, "leftLowerLeg", (vec3){0.01f, 0, offsets[i]});
        skeleton_nudge(&body, "rightLowerLeg", (vec3){-0.01f, 0, offsets[i]});
        skeleton_nudge(&body, "leftLowerArm", (vec3){0, 0.005f, -offsets[i]});
        skeleton_nudge(&body, "rightLowerArm", (vec3){0, 0.005f, -offsets[i]});
        assert_rests(&body);
    }
}

Test(rest_in_rest_out, without_the_optional_bones) {
    const char *const optional[] = {"upperChest", "neck",      "leftShoulder", "rightShoulder",
                                    "leftToes",   "rightToes", "chest"};
    skeleton body = skeleton_mannequin();
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        skeleton_remove(&body, optional[i]);
        assert_rests(&body);
    }
}

static worn anywhere(dice *dice) {
    worn worn;
    worn.at[HEADSET] = (transform){{roll(dice, -1, 1), roll(dice, 0.15f, 2), roll(dice, -1, 1)}, roll_rotation(dice)};
    for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++)
        worn.at[i] = (transform){vec3_add_scaled(worn.at[HEADSET].position, roll_direction(dice), roll(dice, 0, 1)),
                                 roll_rotation(dice)};
    return worn;
}

Test(no_latching, any_history_settles_to_a_fresh_body) {
    dice dice = {6};
    scene used = scene_open(NULL);
    scene fresh = scene_open(NULL);
    scene_hold(&fresh, scene_standing(&fresh), 1);
    scene_frame(&used, scene_standing(&used));
    for (int history = 0; history < 30; history++) {
        for (int move = 0; move < 4; move++) {
            used.lost[move % WORN_COUNT] = roll(&dice, 0, 1) < 0.3f;
            scene_glide(&used, anywhere(&dice), roll(&dice, 0.05f, 1));
            scene_hold(&used, used.worn, roll(&dice, 0, 1));
        }
        memset(used.lost, 0, sizeof used.lost);
        scene_glide(&used, scene_standing(&used), 0.5);
        scene_hold(&used, used.worn, 4);
        assert_below(farthest_apart(&used, &fresh, UPPER_BODY), 1 * MM);
        cr_assert_eq(used.report.posture, LIMBER_POSTURE_STANDING);
    }
    scene_close(&used);
    scene_close(&fresh);
}

// Its hands are held up, so this is no rest pose, and the prior keeps the body.
Test(no_latching, the_prior_forgets_too) {
    dice dice = {9};
    scene used = scene_open(NULL);
    scene fresh = scene_open(NULL);
    worn holding = scene_standing(&fresh);
    holding.at[LEFT_WRIST].position = (vec3){-0.2f, 1.1f, -0.3f};
    holding.at[RIGHT_WRIST].position = (vec3){0.15f, 1.2f, -0.35f};
    scene_hold(&fresh, holding, 10);
    scene_frame(&used, holding);
    for (int history = 0; history < 30; history++) {
        for (int move = 0; move < 4; move++) {
            scene_glide(&used, anywhere(&dice), roll(&dice, 0.05f, 1));
            scene_hold(&used, used.worn, roll(&dice, 0, 1));
        }
        scene_glide(&used, holding, 0.5);
        scene_hold(&used, holding, 10);
        double apart = farthest_apart(&used, &fresh, UPPER_BODY);
        cr_expect_lt(apart, PRIOR_MEMORY, "history %d: %g", history, apart);
        cr_assert_eq(used.report.posture, LIMBER_POSTURE_STANDING);
    }
    scene_close(&used);
    scene_close(&fresh);
}

// Hands go through the torso and the shoulders, and the head turns upside down, a millimetre or so a frame.
static void assert_small_steps(estimator by, double most, double most_step) {
    dice dice = {7};
    scene scene = scene_open_with(NULL, by);
    scene_frame(&scene, scene_standing(&scene));
    for (int move = 0; move < 25; move++) {
        worn from = scene.worn;
        worn to = scene_standing(&scene);
        to.at[HEADSET].rotation = roll_rotation(&dice);
        for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++)
            to.at[i] = (transform){vec3_add_scaled((vec3){0, 1.4f, 0}, roll_direction(&dice), roll(&dice, 0, 0.9f)),
                                   roll_rotation(&dice)};
        for (int frame = 1; frame <= 1200; frame++) {
            worn now;
            for (int i = 0; i < WORN_COUNT; i++)
                now.at[i] = transform_blend(from.at[i], to.at[i], (float)frame / 1200);
            scene_frame(&scene, now);
            for (limber_bone bone = 0; bone <= LIMBER_BONE_RIGHT_HAND; bone++)
                if (!(scene.moved[bone] < most))
                    cr_assert_fail("%s moved %g in move %d, frame %d", limber_bone_name(bone), scene.moved[bone], move,
                                   frame);
        }
    }
    assert_below(scene.fastest, most_step); // A stepping foot.
    scene_close(&scene);
}

Test(continuity, small_steps_in_give_small_steps_out) {
    assert_small_steps(PLAIN_RULES, 20 * MM, 50 * MM);
    assert_small_steps(MOTION_PRIOR, 35 * MM, 100 * MM); // Under an upturned head it may turn the body round.
}

Test(continuity, losing_and_regaining_a_device_is_no_jump) {
    for (int device = 0; device < WORN_COUNT; device++) {
        scene scene = scene_open(NULL);
        worn reaching = scene_dancing(&scene, 2, 3);
        scene_hold(&scene, reaching, 1);
        scene.lost[device] = true;
        scene.fastest = 0;
        scene_hold(&scene, reaching, 3);
        assert_below(scene.fastest, 15 * MM);
        scene.lost[device] = false;
        scene_hold(&scene, reaching, 1);
        assert_below(scene.fastest, 80 * MM); // Up to 70 cm must be made good in 0.2 s.
        scene_close(&scene);
    }
}

// An upright body with its spine a little bent, its head turned, and its arms anywhere in front.
static limber_pose random_truth(const scene *scene, dice *dice) {
    limber_pose pose = scene_rest_pose(scene);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_HEAD; bone++)
        pose.rotation[bone] = turned(roll_direction(dice), roll(dice, 0, bone < LIMBER_BONE_NECK ? 4 : 20));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        quat *arm = &pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)];
        arm[0] = quat_mul(turned(VEC3_RIGHT, roll(dice, -10, 80)),
                          turned(VEC3_FORWARD, roll(dice, 40, 80) * side_sign(side)));
        arm[1] = turned(VEC3_UP, roll(dice, 40, 110) * side_sign(side));
        arm[2] = turned(roll_direction(dice), roll(dice, 0, 30));
    }
    return pose;
}

Test(truth, a_known_pose_comes_back) {
    dice dice = {8};
    scene scene = scene_open(NULL);
    double total = 0;
    for (int i = 0; i < 100; i++) {
        limber_pose truth = random_truth(&scene, &dice);
        vec3 joints[LIMBER_BONE_COUNT];
        place_joints(scene.rig, &truth, joints);
        scene_restart(&scene);
        scene_hold(&scene, scene_wear(&scene, &truth), 0.5);

        assert_below(distance(scene.joint[LIMBER_BONE_LEFT_EYE], joints[LIMBER_BONE_LEFT_EYE]), 0.01 * MM);
        assert_below(degrees_between(scene.world[LIMBER_BONE_HEAD], scene.worn.at[HEADSET].rotation), 0.01);
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            limber_bone hand = limb_bone(LIMBER_BONE_LEFT_HAND, side);
            assert_below(distance(scene.joint[hand], joints[hand]), 3 * MM);
            assert_below(degrees_between(scene.world[hand], scene.worn.at[LEFT_WRIST + side].rotation), 0.01);
        }
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            total += distance(scene.joint[bone], joints[bone]);
    }
    assert_below(total / (100 * BODY_BONE_COUNT), 50 * MM);
    scene_close(&scene);
}
