#include "animate/fixture.h"

#include <stdlib.h>

enum { MOST_KEPT = 256, KEYS_IN_A_STRIDE = 60 };

// Each test is a process of its own, so what these hold stays reachable until it ends.
static void *volatile kept[MOST_KEPT];
static size_t kept_count;
static scene the_scene;

static void *keep(void *made) {
    cr_assert_lt(kept_count, MOST_KEPT);
    return kept[kept_count++] = made;
}

const limber_rig *rig_of(const skeleton *body) {
    return keep(skeleton_rig(body, NULL));
}

const limber_rig *mannequin(void) {
    static const limber_rig *rig;
    skeleton body = skeleton_mannequin();
    return rig = rig ? rig : rig_of(&body);
}

skeleton stubby_body(void) {
    skeleton body = skeleton_mannequin();
    for (skeleton_joint *joint = body.joints; joint < body.joints + body.count; joint++) {
        vec3 *place = &joint->position;
        if (strstr(joint->name, "Leg") || strstr(joint->name, "Foot") || strstr(joint->name, "Toes"))
            place->x *= 1.8f;
        if (strstr(joint->name, "LowerLeg"))
            place->y = 0.22f;
        else if (place->y > 0.5f)
            place->y -= 0.425f;
    }
    return body;
}

// ---- Clips ----

static float foot_phase(gait gait, double time, limber_side side) {
    return (float)fmod(time / gait.period + gait.first_phase + 0.5 * side, 1);
}

bool is_down(gait gait, double time, limber_side side) {
    return foot_phase(gait, time, side) < gait.stance;
}

// From the point of the floor under the hips.
static vec3 ankle_at(gait gait, double time, limber_side side) {
    float phase = foot_phase(gait, time, side);
    float stride = gait.speed * gait.period;
    float swung = ramp(phase, gait.stance, 1);
    return (vec3){side_sign(side) * 0.088f, 0.075f + 0.14f * sinf(PI * swung),
                  stride * (phase - gait.stance / 2 - smoothstep(swung, 0, 1))};
}

static void pose_leg(limber_pose *pose, limber_side side, vec3 ankle) {
    const float upper = 0.415f;
    const float lower = 0.41f;
    limber_bone thigh = limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side);
    vec3 reach = vec3_sub(ankle, locate(mannequin(), pose, thigh).position);
    float length = vec3_length(reach);
    cr_assert_lt(length, upper + lower);
    float at_hip = acosf((upper * upper + length * length - lower * lower) / (2 * upper * length));
    float at_knee = acosf((upper * upper + lower * lower - length * length) / (2 * upper * lower));
    quat whole = quat_mul(quat_between(VEC3_DOWN, vec3_normalize(reach)), quat_about(VEC3_RIGHT, at_hip));
    pose->rotation[thigh] = quat_relative(pose->rotation[LIMBER_BONE_HIPS], whole);
    pose->rotation[thigh + 1] = quat_about(VEC3_RIGHT, at_knee - PI);
    pose->rotation[thigh + 2] = quat_inverse(quat_mul(whole, pose->rotation[thigh + 1]));
}

static limber_clip *new_clip(void) {
    limber_clip *clip = NULL;
    assert_ok(limber_clip_create(mannequin(), NULL, &clip, &error));
    return keep(clip);
}

const limber_clip *gait_clip(gait gait) {
    limber_clip *clip = new_clip();
    for (int key = 0; key <= gait.strides * KEYS_IN_A_STRIDE; key++) {
        double time = (double)gait.period * key / KEYS_IN_A_STRIDE;
        float wave = cosf(2 * PI * foot_phase(gait, time, LIMBER_LEFT));
        vec3 floor = {0, 0, gait.travels ? -gait.speed * (float)time : 0};
        limber_pose pose;
        lb_pose_clear(&pose);
        pose.hips = vec3_add(floor, (vec3){0.02f * wave, 0.83f, 0});
        pose.rotation[LIMBER_BONE_HIPS] = quat_about(VEC3_UP, -0.2f * wave);
        pose.rotation[LIMBER_BONE_SPINE] = quat_about(VEC3_UP, 0.2f * wave);
        pose.rotation[LIMBER_BONE_UPPER_CHEST] = quat_about(VEC3_RIGHT, -0.1f * gait.speed);
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            float sign = side_sign(side);
            pose_leg(&pose, side, vec3_add(floor, ankle_at(gait, time, side)));
            pose.rotation[limb_bone(LIMBER_BONE_LEFT_SHOULDER, side)] = quat_about(VEC3_BACK, -sign * 0.2f);
            pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)] =
                quat_mul(quat_about(VEC3_RIGHT, sign * 0.4f * wave), quat_about(VEC3_BACK, -sign * 1.1f));
            pose.rotation[limb_bone(LIMBER_BONE_LEFT_LOWER_ARM, side)] = quat_about(VEC3_UP, sign * 0.5f);
        }
        assert_ok(limber_clip_add_key(clip, time, &pose, &error));
    }
    return clip;
}

const limber_clip *turning_clip(limber_bone bone, float from_degrees, float to_degrees, float seconds) {
    limber_clip *clip = new_clip();
    limber_pose pose;
    limber_rig_get_rest_pose(mannequin(), &pose);
    for (int key = 0; key <= 10; key++) {
        pose.rotation[bone] = quat_about(VEC3_UP, lerp(from_degrees, to_degrees, (float)key / 10) * DEGREES);
        assert_ok(limber_clip_add_key(clip, seconds * (float)key / 10, &pose, &error));
    }
    return clip;
}

limber_retarget_options retarget_options(limber_root_motion root_motion, bool plants_feet) {
    limber_retarget_options options;
    limber_retarget_options_init(&options, sizeof options);
    options.root_motion = root_motion;
    options.plants_feet = plants_feet;
    return options;
}

const limber_clip *retargeted(const limber_clip *clip, const limber_rig *rig, const limber_retarget_options *options) {
    limber_clip *made = NULL;
    assert_ok(limber_clip_retarget(clip, rig, options, &made, &error));
    return keep(made);
}

limber_clip_info clip_info(const limber_clip *clip) {
    limber_clip_info info = {.size = sizeof info};
    limber_clip_get_info(clip, &info);
    return info;
}

limber_pose pose_at(const limber_clip *clip, double time) {
    limber_pose pose;
    limber_clip_sample(clip, time, &pose);
    return pose;
}

transform locate(const limber_rig *rig, const limber_pose *pose, limber_bone bone) {
    transform bones[LIMBER_BONE_COUNT];
    limber_rig_locate_bones(rig, pose, bones, LIMBER_BONE_COUNT);
    return bones[bone];
}

double widest_turn(const limber_pose *a, const limber_pose *b) {
    double widest = 0;
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        double turn = degrees_between(a->rotation[bone], b->rotation[bone]);
        widest = isnan(turn) ? INFINITY : fmax(widest, turn);
    }
    return widest;
}

// ---- Scenes ----

static void *count_allocation(void *context, void *block, size_t size) {
    if (size == 0) {
        free(block);
        return NULL;
    }
    ((scene *)context)->allocations++;
    return realloc(block, size);
}

scene *open_scene(const limber_rig *rig) {
    scene *made = &the_scene;
    limber_animator_destroy(made->animator);
    limber_bank_destroy(made->bank);
    *made = (scene){.rig = rig};
    limber_allocator counted = {count_allocation, made};
    assert_ok(limber_bank_create(rig, &counted, &made->bank, &error));
    limber_animator_options options;
    limber_animator_options_init(&options, sizeof options);
    options.allocator = &counted;
    assert_ok(limber_animator_create(made->bank, &options, &made->animator, &error));
    limber_animator_input_init(&made->input, sizeof made->input);
    made->input.seconds = FRAME;
    made->pose = *limber_animator_get_pose(made->animator);
    return made;
}

scene *open_walking_scene(void) {
    scene *made = open_scene(mannequin());
    add_clip(made, "idle", turning_clip(LIMBER_BONE_JAW, 5, 5, 1));
    add_clip(made, "walk", gait_clip(WALK));
    add_clip(made, "run", gait_clip(RUN));
    assert_ok(limber_bank_suggest_map(made->bank, &error));
    return made;
}

void add_clip(scene *scene, const char *name, const limber_clip *clip) {
    assert_ok(limber_bank_add_clip(scene->bank, name, clip, NULL, &error));
}

void play(scene *scene, limber_layer layer, const char *name, limber_ending ending) {
    limber_play_options options;
    limber_play_options_init(&options, sizeof options);
    options.ending = ending;
    assert_ok(limber_animator_play(scene->animator, layer, name, &options, &error));
}

void set_pref(scene *scene, const char *name, float value) {
    limber_prefs *prefs = NULL;
    assert_ok(limber_prefs_create(NULL, &prefs, &error));
    assert_ok(limber_prefs_set(prefs, name, value, &error));
    limber_animator_set_prefs(scene->animator, prefs);
    limber_prefs_destroy(prefs);
}

void step(scene *scene) {
    vec3 *place = &scene->input.placement.position;
    *place = vec3_add_scaled(*place, scene->input.velocity, scene->input.seconds);
    assert_ok(limber_animator_update(scene->animator, &scene->input, &error));
    scene->before = scene->pose;
    scene->pose = *limber_animator_get_pose(scene->animator);
    scene->report.size = sizeof scene->report;
    limber_animator_get_report(scene->animator, &scene->report);
    for (limber_layer layer = 0; layer < 2; layer++) {
        scene->layers[layer].size = sizeof *scene->layers;
        limber_animator_get_layer_report(scene->animator, layer, &scene->layers[layer]);
    }
}

double run_for(scene *scene, float seconds) {
    double widest = 0;
    for (long frame = lroundf(seconds / scene->input.seconds); frame > 0; frame--) {
        step(scene);
        widest = fmax(widest, widest_turn(&scene->before, &scene->pose));
    }
    return widest;
}
