// Real clips on real avatars. The 51 minutes of motion capture take turns among the avatars, unless
// LIMBER_EVERY_PAIR is set.
#define _XOPEN_SOURCE 700

#include "animate/fixture.h"
#include "animate/legs.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_AVATARS = 64, CHECKED_TIMES = 8 };

typedef struct cast {
    limber_avatar *avatars[MOST_AVATARS];
    size_t count;
    long pairs;
    double worst_limb, worst_lean, worst_stretch;
} cast;

static glob_t list_files(const char *pattern) {
    char path[1024];
    glob_t found;
    (void)snprintf(path, sizeof path, "%s/%s", shared_file("data"), pattern);
    cr_assert_eq(glob(path, 0, NULL, &found), 0);
    return found;
}

static limber_avatar *load(const char *path) {
    limber_avatar *avatar = NULL;
    assert_ok(limber_avatar_load_file(path, NULL, &avatar, &error));
    return avatar;
}

static cast load_cast(void) {
    cast all = {0};
    glob_t files = list_files("avatars/*.[gv][lr]*");
    for (size_t i = 0; i < files.gl_pathc; i++)
        if (!strstr(files.gl_pathv[i], "kenney_soldier"))
            all.avatars[all.count++] = load(files.gl_pathv[i]);
    globfree(&files);
    cr_assert_geq(all.count, 21);
    return all;
}

static void dismiss(cast *all) {
    cr_log_info("%ld pairs: limbs within %.4f degrees, leaning up to %.1f, bones within %.4f mm", all->pairs,
                all->worst_limb, all->worst_lean, all->worst_stretch / MM);
    for (size_t i = 0; i < all->count; i++)
        limber_avatar_destroy(all->avatars[i]);
}

typedef struct figure {
    vec3 joints[LIMBER_BONE_COUNT];
} figure;

static figure figure_at(const limber_rig *rig, const limber_clip *clip, double time) {
    figure placed;
    limber_pose pose = pose_at(clip, time);
    place_joints(rig, &pose, placed.joints);
    return placed;
}

static vec3 line_of(const figure *placed, limber_bone from, limber_bone to) {
    return vec3_sub(placed->joints[to], placed->joints[from]);
}

static double lean_of(const figure *placed) {
    vec3 crotch = vec3_middle(placed->joints[LIMBER_BONE_LEFT_UPPER_LEG], placed->joints[LIMBER_BONE_RIGHT_UPPER_LEG]);
    return vec3_angle(vec3_sub(placed->joints[LIMBER_BONE_HEAD], crotch), VEC3_UP) / DEGREES;
}

static void check_lengths(cast *all, const limber_rig *rig, const figure *rest, const figure *posed) {
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++) {
        limber_bone parent = limber_bone_parent(bone);
        while (limber_rig_get_bone_node(rig, parent) == LIMBER_NONE)
            parent = limber_bone_parent(parent);
        if (limber_rig_get_bone_node(rig, bone) == LIMBER_NONE)
            continue;
        double stretch = fabsf(vec3_length(line_of(posed, parent, bone)) - vec3_length(line_of(rest, parent, bone)));
        assert_below(stretch, 0.1 * MM);
        all->worst_stretch = fmax(all->worst_stretch, stretch);
    }
}

// Every sample is Y-up, so it differs from the stage only by a heading, which the line across the hips shows.
static void check_limbs(cast *all, const figure *source, const figure *posed, quat heading, limber_bone first) {
    for (limber_bone bone = first; bone < first + 2 * LIMB_BONE_COUNT; bone++) {
        if ((bone - first) % LIMB_BONE_COUNT > 1)
            continue;
        double apart =
            vec3_angle(quat_rotate(heading, line_of(source, bone, bone + 1)), line_of(posed, bone, bone + 1));
        assert_below(apart / DEGREES, 3);
        all->worst_limb = fmax(all->worst_limb, apart / DEGREES);
    }
}

static void check_pair(cast *all, const limber_rig *own, const limber_clip *clip, const limber_rig *rig) {
    limber_clip *made[2] = {NULL, NULL}; // With free feet, and planted.
    for (int i = 0; i < 2; i++) {
        limber_retarget_options options = retarget_options(LIMBER_ROOT_MOTION_KEEP, i);
        assert_ok(
            limber_clip_retarget(clip, rig, &options, &made[i], &error)); // Which refuses a key that is not finite.
    }
    figure rest;
    limber_pose pose;
    limber_rig_get_rest_pose(rig, &pose);
    place_joints(rig, &pose, rest.joints);
    quat heading = quat_mul(pose_at(made[0], 0).rotation[0], quat_inverse(pose_at(clip, 0).rotation[0]));
    assert_above(quat_up(heading).y, 0.99999);

    double start = limber_clip_get_key_time(clip, 0);
    for (int i = 0; i < CHECKED_TIMES; i++) {
        double time = start + clip_info(clip).duration * (i + 0.37) / CHECKED_TIMES;
        figure source = figure_at(own, clip, time);
        figure loose = figure_at(rig, made[0], time);
        figure planted = figure_at(rig, made[1], time);
        check_lengths(all, rig, &rest, &planted);
        check_limbs(all, &source, &planted, heading, LIMBER_BONE_LEFT_UPPER_ARM);
        check_limbs(all, &source, &loose, heading, LIMBER_BONE_LEFT_UPPER_LEG);
        if (lean_of(&source) < 10) {
            assert_below(lean_of(&planted), 35);
            all->worst_lean = fmax(all->worst_lean, lean_of(&planted));
        }
    }
    limber_clip_destroy(made[0]);
    limber_clip_destroy(made[1]);
    all->pairs++;
}

static void check_file(cast *all, const limber_avatar *source, size_t first, size_t count) {
    for (uint32_t index = 0; index < limber_avatar_get_clip_count(source); index++) {
        limber_clip *clip = NULL;
        assert_ok(limber_avatar_read_clip(source, index, &clip, &error));
        for (size_t i = first; i < first + count; i++)
            check_pair(all, limber_avatar_get_rig(source), clip, limber_avatar_get_rig(all->avatars[i % all->count]));
        limber_clip_destroy(clip);
    }
}

static void check_files(const char *pattern, bool takes_turns) {
    cast all = load_cast();
    glob_t files = list_files(pattern);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        limber_avatar *source = load(files.gl_pathv[i]);
        check_file(&all, source, i, takes_turns ? 1 : all.count);
        limber_avatar_destroy(source);
    }
    globfree(&files);
    dismiss(&all);
}

Test(samples, every_avatars_clips_on_every_avatar) {
    cast all = load_cast();
    for (size_t i = 0; i < all.count; i++)
        check_file(&all, all.avatars[i], 0, all.count);
    cr_assert_geq(all.pairs, 172L * 21);
    dismiss(&all);
}

Test(samples, every_bvh_on_every_avatar) {
    check_files("bvh/*.bvh", false);
}

Test(samples, all_the_motion_capture) {
    check_files("mocap/*/*.bvh", !getenv("LIMBER_EVERY_PAIR"));
}

// ---- Feet ----

static sole sole_at(const limber_rig *rig, const limber_clip *clip, uint32_t key, limber_side side) {
    limber_pose pose = pose_at(clip, limber_clip_get_key_time(clip, key));
    return lb_legs_locate_sole(lb_rig_rest_body(rig), &pose, side);
}

// While the performer's ball is down and still: how far the avatar's moves, and how far it is from the performer's
// height. Both are means, in legs and legs a second.
static void measure_feet(const limber_rig *own, const limber_clip *clip, const limber_rig *rig, bool plants_feet,
                         double *slip, double *hover) {
    limber_retarget_options options = retarget_options(LIMBER_ROOT_MOTION_KEEP, plants_feet);
    const limber_clip *made = retargeted(clip, rig, &options);
    float own_leg = leg_length(lb_rig_rest_body(own));
    float leg = leg_length(lb_rig_rest_body(rig));
    int count = 0;
    *slip = *hover = 0;
    for (uint32_t i = 2; i < 2 * limber_clip_get_key_count(clip); i++) {
        limber_side side = (limber_side)(i % 2);
        sole from = sole_at(own, clip, i / 2, side);
        if (from.front.y > fminf(from.heel.y, 0.03f) ||
            distance(from.front, sole_at(own, clip, i / 2 - 1, side).front) * 60 > 0.05)
            continue;
        sole to = sole_at(rig, made, i / 2, side);
        *slip += vec3_length(vec3_flat(vec3_sub(to.front, sole_at(rig, made, i / 2 - 1, side).front))) * 60 / leg;
        *hover += fabsf(sole_height(to) / leg - sole_height(from) / own_leg);
        count++;
    }
    cr_assert_gt(count, 100);
    *slip /= count;
    *hover /= count;
}

Test(samples, a_walkers_feet_stay_planted_on_a_chibi) {
    limber_avatar *walker = load(shared_file("data/mocap/fit/100style_elated.bvh"));
    limber_avatar *chibi = load(shared_file("data/avatars/kaykit_knight.glb"));
    limber_clip *clip = NULL;
    assert_ok(limber_avatar_read_clip(walker, 0, &clip, &error));
    double slip[3];
    double hover[3];
    for (int i = 0; i < 3; i++)
        measure_feet(limber_avatar_get_rig(walker), clip, limber_avatar_get_rig(i < 2 ? chibi : walker), i == 1,
                     &slip[i], &hover[i]);
    cr_log_info("slip %.3f free, %.3f planted, %.3f on the walker; hover %.4f, %.4f", slip[0], slip[1], slip[2],
                hover[0], hover[1]);
    assert_above(slip[0], 3 * slip[2]);
    assert_below(slip[1], 1.3 * slip[2]);
    assert_below(hover[1], 0.002);
    limber_clip_destroy(clip);
    limber_avatar_destroy(chibi);
    limber_avatar_destroy(walker);
}

Test(samples, a_library_drives_another_avatar_by_its_names_alone) {
    limber_avatar *library = load(shared_file("data/avatars/AnimationLibrary_Godot_Standard.gltf"));
    limber_avatar *robot = load(shared_file("data/avatars/vrm0_robot.vrm"));
    scene *scene = open_scene(limber_avatar_get_rig(robot));
    assert_ok(limber_bank_add_avatar(scene->bank, library, NULL, NULL, &error));
    assert_ok(limber_bank_suggest_map(scene->bank, &error));
    const char *const names[] = {"Idle_Loop",     "Walk_Loop", "Jog_Fwd_Loop",     "Sprint_Loop",     "Jump_Loop",
                                 "Swim_Fwd_Loop", "Walk_Loop", "Crouch_Idle_Loop", "Crouch_Fwd_Loop", "Sprint_Loop"};
    for (limber_movement movement = 0; movement < LIMBER_MOVEMENT_COUNT; movement++)
        cr_assert_str_eq(limber_bank_get_clip_name(scene->bank, limber_bank_get_state_clip(scene->bank, movement)),
                         names[movement]);

    scene->input.movement = LIMBER_MOVEMENT_WALK;
    scene->input.velocity.z = -1.5f;
    run_for(scene, 1);
    int still = 0;
    for (int frame = 0; frame < 360; frame++) {
        step(scene);
        const rest_body *body = lb_rig_rest_body(scene->rig);
        still += distance(lb_legs_locate_sole(body, &scene->pose, LIMBER_LEFT).front,
                          lb_legs_locate_sole(body, &scene->before, LIMBER_LEFT).front) < 0.1 * FRAME;
    }
    assert_above(still / 360.0, 0.33); // The clip has the ball down for three eighths of a stride.

    assert_refused(limber_bank_add_avatar(scene->bank, library, NULL, NULL, &error), "\"A_TPose\" already");
    assert_ok(limber_bank_add_avatar(scene->bank, library, "again/", NULL, &error));
    cr_assert_eq(limber_bank_find_clip(scene->bank, "again/a_tpose"), 46);
    limber_avatar_destroy(library);
    limber_avatar_destroy(robot);
}
