#include "animate/fixture.h"

static const limber_bone SEGMENTS[] = {
    LIMBER_BONE_LEFT_UPPER_ARM, LIMBER_BONE_LEFT_LOWER_ARM, LIMBER_BONE_RIGHT_UPPER_ARM, LIMBER_BONE_RIGHT_LOWER_ARM,
    LIMBER_BONE_LEFT_UPPER_LEG, LIMBER_BONE_LEFT_LOWER_LEG, LIMBER_BONE_RIGHT_UPPER_LEG, LIMBER_BONE_RIGHT_LOWER_LEG};

static gait travelling(gait walk) {
    walk.travels = true;
    walk.strides = 3;
    return walk;
}

// In degrees, by the tests' own forward kinematics.
static double limbs_apart(const limber_clip *source, const limber_rig *rig, const limber_clip *made) {
    double widest = 0;
    for (int i = 0; i < 20; i++) {
        vec3 from[LIMBER_BONE_COUNT];
        vec3 to[LIMBER_BONE_COUNT];
        limber_pose pose = pose_at(source, i / 20.0);
        place_joints(mannequin(), &pose, from);
        pose = pose_at(made, i / 20.0);
        place_joints(rig, &pose, to);
        for (const limber_bone *bone = SEGMENTS; bone < SEGMENTS + COUNT_OF(SEGMENTS); bone++)
            widest =
                fmax(widest, vec3_angle(vec3_sub(from[*bone + 1], from[*bone]), vec3_sub(to[*bone + 1], to[*bone])));
    }
    return widest / DEGREES;
}

Test(retarget, the_same_rig_gets_the_same_motion) {
    const limber_clip *walk = gait_clip(travelling(WALK));
    const limber_clip *made = retargeted(walk, mannequin(), NULL);
    for (int i = 0; i < 100; i++) {
        limber_pose from = pose_at(walk, i * 0.03);
        limber_pose to = pose_at(made, i * 0.03);
        assert_below(widest_turn(&from, &to), 0.01);
        assert_below(distance(from.hips, to.hips), 0.01 * MM);
    }
}

Test(retarget, an_a_pose_with_other_axes_units_and_helpers_points_its_limbs_alike) {
    skeleton body = skeleton_mannequin();
    dice dice = {7};
    skeleton_lower_arms(&body, 45);
    skeleton_insert_helpers(&body, &dice);
    skeleton_roll_axes(&body, &dice);
    skeleton_transform(&body, quat_about(VEC3_RIGHT, PI / 2), 100);
    const limber_rig *rig = rig_of(&body);
    const limber_clip *walk = gait_clip(WALK);
    limber_retarget_options options = retarget_options(LIMBER_ROOT_MOTION_KEEP, false);
    assert_below(limbs_apart(walk, rig, retargeted(walk, rig, &options)), 0.05);

    options.limbs = LIMBER_LIMBS_FROM_REST; // Which takes the lowered arms for a T-pose.
    assert_near(limbs_apart(walk, rig, retargeted(walk, rig, &options)), 45, 1);
}

Test(retarget, a_missing_bone_hands_its_turn_on) {
    skeleton body = skeleton_mannequin();
    skeleton_remove(&body, "upperChest");
    skeleton_remove(&body, "leftShoulder");
    skeleton_remove(&body, "rightShoulder");
    const limber_rig *rig = rig_of(&body);
    const limber_clip *walk = gait_clip(RUN);
    const limber_clip *made = retargeted(walk, rig, NULL);
    assert_below(limbs_apart(walk, rig, made), 0.05);
    limber_pose from = pose_at(walk, 0.2);
    limber_pose to = pose_at(made, 0.2);
    assert_below(degrees_between(to.rotation[LIMBER_BONE_UPPER_CHEST], QUAT_IDENTITY), 1e-4);
    assert_below(degrees_between(locate(mannequin(), &from, LIMBER_BONE_HEAD).rotation,
                                 locate(rig, &to, LIMBER_BONE_HEAD).rotation),
                 0.01);
}

// Others' root motion depended on where the hips happened to be when the clip was loaded.
Test(retarget, hip_tracks_scale_by_rest_height_wherever_the_avatar_is) {
    const limber_clip *walk = gait_clip(travelling(WALK));
    const float heights[] = {0.5f, 2.5f};
    for (const float *height = heights; height < heights + 2; height++) {
        float scale = *height / 1.72f;
        skeleton body = skeleton_mannequin();
        skeleton_transform(&body, QUAT_IDENTITY, scale);
        scene *scene = open_scene(rig_of(&body));
        limber_pose crouched = pose_at(retargeted(walk, scene->rig, NULL), 0);
        const char *const names[] = {"at rest", "crouched", "far away"};
        for (int i = 0; i < 3; i++) {
            scene->input.fallback = i == 1 ? &crouched : NULL;
            scene->input.placement.position.x = i == 2 ? 10 : 0;
            step(scene);
            add_clip(scene, names[i], walk);
            for (int key = 0; key <= 30; key++) {
                vec3 hips = pose_at(limber_bank_get_clip(scene->bank, i), key / 10.0).hips;
                cr_assert_eq(distance(hips, pose_at(limber_bank_get_clip(scene->bank, 0), key / 10.0).hips), 0);
                assert_below(distance(hips, vec3_scale(pose_at(walk, key / 10.0).hips, scale)), 0.001 * 0.96 * scale);
            }
        }
    }
}

// The farthest that an ankle strays in one stance from where it came down, over ground that moves at `belt`.
static double worst_slip(gait walk, const limber_rig *rig, const limber_clip *clip, float belt) {
    double worst = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 landed = VEC3_ZERO;
        bool was_down = false;
        for (uint32_t key = 0; key < limber_clip_get_key_count(clip); key++) {
            double time = limber_clip_get_key_time(clip, key);
            limber_pose pose = pose_at(clip, time);
            vec3 ankle = locate(rig, &pose, limb_bone(LIMBER_BONE_LEFT_FOOT, side)).position;
            ankle.z -= belt * (float)time;
            bool down = is_down(walk, time, side);
            landed = was_down ? landed : (vec3){ankle.x, 0.075f, ankle.z};
            worst = down ? fmax(worst, distance(ankle, landed)) : worst;
            was_down = down;
        }
    }
    return worst;
}

Test(retarget, planted_feet_stay_planted_on_very_different_legs) {
    skeleton body = stubby_body();
    const limber_rig *rig = rig_of(&body);
    limber_retarget_options free_feet = retarget_options(LIMBER_ROOT_MOTION_KEEP, false);
    const gait gaits[] = {travelling(WALK), travelling(RUN), WALK, RUN};
    for (const gait *own = gaits; own < gaits + COUNT_OF(gaits); own++) {
        const limber_clip *clip = gait_clip(*own);
        float belt = own->travels ? 0 : own->speed * 0.4f / 0.825f;
        assert_above(worst_slip(*own, rig, retargeted(clip, rig, &free_feet), belt), 30 * MM);
        assert_below(worst_slip(*own, rig, retargeted(clip, rig, NULL), belt), 1 * MM);
    }
}

Test(retarget, a_planted_loop_still_loops_and_does_not_jerk) {
    skeleton body = stubby_body();
    const limber_clip *walk = gait_clip(WALK);
    const limber_clip *made = retargeted(walk, rig_of(&body), NULL);
    limber_pose first = pose_at(made, 0);
    limber_pose last = pose_at(made, 1);
    assert_below(widest_turn(&first, &last), 0.05);
    double widest[2] = {0, 0};
    for (int i = 0; i < 120; i++) {
        limber_pose before = pose_at(i % 2 ? made : walk, (i >> 1) / 60.0);
        limber_pose after = pose_at(i % 2 ? made : walk, ((i >> 1) + 1) / 60.0);
        widest[i % 2] = fmax(widest[i % 2], widest_turn(&before, &after));
    }
    assert_below(widest[1], 1.5 * widest[0]);
}

Test(retarget, a_raised_foot_is_left_alone_unless_it_would_go_through_the_floor) {
    limber_clip *kick = NULL;
    limber_pose pose;
    limber_rig_get_rest_pose(mannequin(), &pose);
    pose.rotation[LIMBER_BONE_LEFT_UPPER_LEG] = quat_about(VEC3_RIGHT, 1.2f);
    pose.rotation[LIMBER_BONE_LEFT_LOWER_LEG] = quat_about(VEC3_RIGHT, -1.2f);
    pose.rotation[LIMBER_BONE_LEFT_FOOT] = quat_about(VEC3_RIGHT, -0.3f);
    assert_ok(limber_clip_create(mannequin(), NULL, &kick, &error));
    assert_ok(limber_clip_add_key(kick, 0, &pose, &error));
    for (int is_clown = 0; is_clown < 2; is_clown++) {
        skeleton body = stubby_body();
        skeleton_nudge(&body, "leftToes", (vec3){0, 0, is_clown ? 0.6f : 0});
        const limber_rig *rig = rig_of(&body);
        limber_pose made = pose_at(retargeted(kick, rig, NULL), 0);
        assert_above(locate(rig, &made, LIMBER_BONE_LEFT_TOES).position.y, 0.015);
        double change =
            degrees_between(made.rotation[LIMBER_BONE_LEFT_LOWER_LEG], pose.rotation[LIMBER_BONE_LEFT_LOWER_LEG]);
        cr_assert(is_clown ? change > 3 : change < 0.01, "the knee changed by %g degrees", change);
    }
    limber_clip_destroy(kick);
}

// Sitting with its legs out, or lying on its back.
static float resting_height(const limber_rig *from, float height, const limber_rig *to, bool lies) {
    limber_clip *clip = NULL;
    limber_pose pose;
    limber_rig_get_rest_pose(from, &pose);
    quat raised = quat_about(VEC3_RIGHT, PI / 2);
    pose.rotation[LIMBER_BONE_HIPS] = lies ? raised : QUAT_IDENTITY;
    for (limber_side side = 0; !lies && side < SIDE_COUNT; side++)
        pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)] = raised;
    pose.hips.y += height - locate(from, &pose, LIMBER_BONE_LEFT_UPPER_LEG).position.y;
    assert_ok(limber_clip_create(from, NULL, &clip, &error));
    assert_ok(limber_clip_add_key(clip, 0, &pose, &error));
    pose = pose_at(retargeted(clip, to, NULL), 0);
    limber_clip_destroy(clip);
    return locate(to, &pose, LIMBER_BONE_LEFT_UPPER_LEG).position.y;
}

Test(retarget, a_body_on_the_floor_neither_floats_nor_sinks) {
    skeleton body = stubby_body();
    const limber_rig *stubby = rig_of(&body);
    for (int lies = 0; lies < 2; lies++) { // Its pelvis is 1.8 times as thick as the mannequin's.
        assert_near(resting_height(stubby, 1.8f * 0.11f, mannequin(), lies), 0.11, 0.02);
        assert_near(resting_height(mannequin(), 0.11f, stubby, lies), 1.8 * 0.11, 0.02);
    }
}

Test(retarget, root_motion_is_kept_removed_or_extracted) {
    const limber_clip *walk = gait_clip(travelling(WALK));
    const limber_clip *made[3];
    for (limber_root_motion mode = LIMBER_ROOT_MOTION_KEEP; mode <= LIMBER_ROOT_MOTION_EXTRACT; mode++) {
        limber_retarget_options options = retarget_options(mode, true);
        made[mode] = retargeted(walk, mannequin(), &options);
    }
    const limber_clip *restored = retargeted(made[LIMBER_ROOT_MOTION_EXTRACT], mannequin(), NULL);
    for (int i = 0; i <= 30; i++) {
        double time = i / 10.0;
        vec3 kept = pose_at(made[LIMBER_ROOT_MOTION_KEEP], time).hips;
        vec3 in_place = pose_at(made[LIMBER_ROOT_MOTION_REMOVE], time).hips;
        assert_near(kept.z, -time, MM);
        assert_near(in_place.z, 0, MM);
        assert_near(in_place.x, kept.x - 0.02f, 2 * MM); // The sway stays, about the line from the start to the end.
        assert_below(distance(pose_at(made[LIMBER_ROOT_MOTION_EXTRACT], time).hips, in_place), 1e-6);
        assert_below(
            distance(vec3_add(in_place, limber_clip_sample_root(made[LIMBER_ROOT_MOTION_EXTRACT], time)), kept), 1e-5);
        assert_below(distance(pose_at(restored, time).hips, kept), 1e-5);
        cr_assert_eq(vec3_length(limber_clip_sample_root(made[LIMBER_ROOT_MOTION_KEEP], time)), 0);
        cr_assert_eq(vec3_length(limber_clip_sample_root(made[LIMBER_ROOT_MOTION_REMOVE], time)), 0);
    }
}

Test(retarget, strides_are_measured_in_place_or_travelling) {
    const gait gaits[] = {WALK, RUN, travelling(WALK), travelling(RUN)};
    for (const gait *own = gaits; own < gaits + COUNT_OF(gaits); own++) {
        limber_clip_info info = clip_info(retargeted(gait_clip(*own), mannequin(), NULL));
        cr_assert(info.is_loop);
        cr_assert_eq(info.stride_count, (uint32_t)own->strides);
        assert_near(info.duration, own->period * (float)own->strides, 1e-5);
        assert_below(distance(info.velocity, (vec3){0, 0, -own->speed}), 0.01);
    }
    limber_clip_info turn = clip_info(retargeted(turning_clip(LIMBER_BONE_HIPS, 0, 90, 1), mannequin(), NULL));
    cr_assert(!turn.is_loop && turn.stride_count == 0);
}

Test(retarget, bad_clips_and_options_are_refused) {
    limber_clip *clip = NULL;
    limber_clip *made = NULL;
    assert_ok(limber_clip_create(mannequin(), NULL, &clip, &error));
    limber_pose pose = pose_at(clip, 0);
    assert_near(pose.hips.y, 0.96, MM);
    assert_refused(limber_clip_retarget(clip, mannequin(), NULL, &made, &error), "no keys");
    assert_ok(limber_clip_add_key(clip, 1, &pose, &error));
    assert_refused(limber_clip_add_key(clip, 1, &pose, &error), "not later");
    pose.hips.x = NAN;
    assert_refused(limber_clip_add_key(clip, 2, &pose, &error), "not finite");
    assert_refused(limber_clip_retarget(clip, NULL, NULL, &made, &error), "needs a rig");
    limber_retarget_options options = retarget_options(3, true);
    assert_refused(limber_clip_retarget(clip, mannequin(), &options, &made, &error), "root_motion");
    assert_near(pose_at(retargeted(clip, mannequin(), NULL), 5).hips.y, 0.96, MM);
    limber_clip_destroy(clip);
}

static double knee_bend(const limber_rig *rig, const limber_pose *pose) {
    vec3 at[LIMBER_BONE_COUNT];
    place_joints(rig, pose, at);
    limber_bone knee = LIMBER_BONE_LEFT_LOWER_LEG;
    return vec3_angle(vec3_sub(at[knee], at[knee - 1]), vec3_sub(at[knee + 1], at[knee])) / DEGREES;
}

Test(retarget, digitigrade_legs_keep_their_shape_and_do_not_pass_it_on) {
    skeleton body = skeleton_digitigrade();
    const limber_rig *rig = rig_of(&body);
    const limber_clip *standing = retargeted(turning_clip(LIMBER_BONE_HEAD, 0, 30, 1), rig, NULL);
    limber_pose rest, pose = pose_at(standing, 0.5);
    limber_rig_get_rest_pose(rig, &rest);
    assert_near(knee_bend(rig, &pose), knee_bend(rig, &rest), 1);
    assert_near(pose.hips.y, rest.hips.y, 5 * MM);

    pose = pose_at(retargeted(standing, mannequin(), NULL), 0.5);
    assert_below(knee_bend(mannequin(), &pose), 5);
    assert_near(pose.hips.y, 0.96, 5 * MM);

    const limber_clip *walk = gait_clip(travelling(WALK)), *made = retargeted(walk, rig, NULL);
    for (int i = 0; i < 60; i++) {
        pose = pose_at(made, i * 0.05);
        assert_above(knee_bend(rig, &pose), 30);
        assert_near(pose.hips.y, pose_at(walk, i * 0.05).hips.y, 0.03);
        if (is_down(WALK, i * 0.05, LIMBER_LEFT))
            assert_near(locate(rig, &pose, LIMBER_BONE_LEFT_TOES).position.y, 0.03, 0.01);
    }
}

Test(retarget, a_kneel_on_feet_with_no_toe_joints_stays_on_the_floor) {
    const float tips[] = {0, 0.135f, 0.2f}; // How far ahead of the ankle the foot's end marker is.
    for (size_t i = 0; i < sizeof tips / sizeof *tips; i++) {
        skeleton body = skeleton_mannequin();
        skeleton_find(&body, "leftToes")->position.z = skeleton_find(&body, "rightToes")->position.z = tips[i];
        skeleton_rename(&body, "leftToes", "leftFoot_end");
        skeleton_rename(&body, "rightToes", "rightFoot_end");
        limber_rig_info info = {.size = sizeof info};
        limber_rig_get_info(rig_of(&body), &info);
        assert_below(info.foot_length, 0.28);

        // The feet point straight down, with their balls on the floor and the unseen toes bent along it.
        limber_pose kneel;
        lb_pose_clear(&kneel);
        kneel.hips.y = 0.53f;
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            kneel.rotation[limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side)] = quat_about(VEC3_RIGHT, -103 * DEGREES);
            kneel.rotation[limb_bone(LIMBER_BONE_LEFT_FOOT, side)] = quat_about(VEC3_RIGHT, 13 * DEGREES);
        }
        limber_clip *clip = NULL;
        assert_ok(limber_clip_create(rig_of(&body), NULL, &clip, &error));
        assert_ok(limber_clip_add_key(clip, 0, &kneel, &error));
        limber_pose pose = pose_at(retargeted(clip, mannequin(), NULL), 0);
        assert_near(locate(mannequin(), &pose, LIMBER_BONE_LEFT_LOWER_LEG).position.y, 0.055, 0.02);
        assert_near(locate(mannequin(), &pose, LIMBER_BONE_LEFT_TOES).position.y, 0.01, 0.02);
        limber_clip_destroy(clip);
    }
}
