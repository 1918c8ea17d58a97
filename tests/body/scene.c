#include "body/scene.h"

quat turned(vec3 axis, float degrees) {
    return quat_about(vec3_normalize(axis), degrees * DEGREES);
}

double heading_degrees(quat rotation) {
    vec3 right = quat_right(rotation);
    return atan2(-(double)right.z, (double)right.x) / DEGREES;
}

scene scene_open(const skeleton *skeleton) {
    struct skeleton mannequin = skeleton_mannequin();
    scene made = {.rig = skeleton_rig(skeleton ? skeleton : &mannequin, NULL), .rate = 90, .lowest = INFINITY};
    cr_assert_eq(limber_prefs_create(NULL, &made.prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_create(made.rig, NULL, &made.body, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(made.prefs, "scale.mode", "none", NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(made.prefs, "hands.pose", "wrist", NULL), LIMBER_OK);
    limber_body_set_prefs(made.body, made.prefs);
    limber_controls_init(&made.controls, sizeof made.controls);
    return made;
}

scene scene_open_with(const skeleton *skeleton, estimator estimator) {
    scene made = scene_open(skeleton);
    scene_set(&made, "body.hints", (float)estimator);
    return made;
}

void scene_close(scene *scene) {
    limber_body_destroy(scene->body);
    limber_prefs_destroy(scene->prefs);
    limber_rig_destroy(scene->rig);
}

void scene_set(scene *scene, const char *name, float value) {
    cr_assert_eq(limber_prefs_set(scene->prefs, name, value, NULL), LIMBER_OK);
    limber_body_set_prefs(scene->body, scene->prefs);
}

void scene_restart(scene *scene) {
    limber_body_set_controls(scene->body, NULL, NULL);
    limber_body_reset(scene->body);
    *scene = (struct scene){scene->rig, scene->prefs, scene->body, .rate = scene->rate, .lowest = INFINITY};
    limber_controls_init(&scene->controls, sizeof scene->controls);
}

void scene_control(scene *scene) {
    limber_error error;
    if (limber_body_set_controls(scene->body, &scene->controls, &error) != LIMBER_OK)
        cr_assert_fail("%s", error.message);
}

static void world_rotations(const limber_pose *pose, quat world[LIMBER_BONE_COUNT]) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        limber_bone parent = limber_bone_parent(bone);
        world[bone] = quat_mul(parent == LIMBER_NONE ? QUAT_IDENTITY : world[parent], pose->rotation[bone]);
    }
}

void scene_observe(scene *scene) {
    const limber_pose *pose = limber_body_get_pose(scene->body);
    vec3 joint[LIMBER_BONE_COUNT];
    place_joints(scene->rig, pose, joint);
    world_rotations(pose, scene->world);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        if (!vec3_is_finite(joint[bone]) || !(fabsf(quat_dot(pose->rotation[bone], pose->rotation[bone]) - 1) < 1e-4f))
            cr_assert_fail("%s is not sound at %g s", limber_bone_name(bone), scene->time);
        if (limber_rig_get_bone_node(scene->rig, bone) == LIMBER_NONE)
            continue;
        scene->moved[bone] = scene->frames > 0 ? distance(joint[bone], scene->joint[bone]) : 0;
        scene->fastest = fmax(scene->fastest, scene->moved[bone]);
        vec3 step = vec3_sub(joint[bone], scene->joint[bone]);
        scene->sharpest = fmax(scene->sharpest, scene->frames > 1 ? distance(step, scene->step[bone]) : 0);
        scene->step[bone] = step;
        scene->lowest = fmin(scene->lowest, joint[bone].y);
    }
    memcpy(scene->joint, joint, sizeof joint);
    scene->report.size = sizeof scene->report;
    limber_body_get_report(scene->body, &scene->report);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        scene->steps[side] += (scene->report.foot_flags[side] & LIMBER_FOOT_WENT_UP) != 0;
    scene->frames++;
}

static limber_input input_of(const scene *scene, worn worn, limber_device devices[WORN_COUNT]) {
    for (int i = 0; i < WORN_COUNT; i++) {
        devices[i] = (limber_device){.size = sizeof *devices, .role = LIMBER_ROLE_HEAD + i, .pose = worn.at[i]};
        devices[i].flags = scene->lost[i] ? LIMBER_DEVICE_LOST : 0;
        // OpenXR's wrist has -Z along the fingers.
        if (i != HEADSET)
            devices[i].pose.rotation = quat_mul(worn.at[i].rotation, turned(VEC3_UP, i == LEFT_WRIST ? 90 : -90));
    }
    limber_input input = scene->more;
    input.size = sizeof input;
    input.device_count = input.desktop ? 0 : WORN_COUNT;
    input.devices = devices;
    input.time = scene->time;
    input.ground = scene->ground;
    return input;
}

void scene_frame(scene *scene, worn worn) {
    scene->time += scene->frames > 0 ? 1 / scene->rate : 0;
    scene->worn = worn;
    limber_device devices[WORN_COUNT];
    limber_input input = input_of(scene, worn, devices);
    if (limber_body_update(scene->body, &input, NULL) != LIMBER_OK)
        cr_assert_fail("the update was refused");
    scene_observe(scene);
}

void scene_late(scene *scene, worn worn, double seconds) {
    limber_device devices[WORN_COUNT];
    limber_input input = input_of(scene, worn, devices);
    input.time += seconds;
    if (limber_body_update_late(scene->body, &input, NULL) != LIMBER_OK)
        cr_assert_fail("the late update was refused");
    scene_observe(scene);
}

void scene_hold(scene *scene, worn worn, double seconds) {
    for (int frame = 0; frame < (int)ceil(seconds * scene->rate); frame++)
        scene_frame(scene, worn);
}

void scene_glide(scene *scene, worn to, double seconds) {
    worn from = scene->worn;
    int count = (int)ceil(seconds * scene->rate);
    for (int frame = 1; frame <= count; frame++) {
        worn now;
        for (int i = 0; i < WORN_COUNT; i++)
            now.at[i] = transform_blend(from.at[i], to.at[i], smoothstep((float)frame, 0, (float)count));
        scene_frame(scene, now);
    }
}

limber_pose scene_rest_pose(const scene *scene) {
    limber_pose pose;
    limber_rig_get_rest_pose(scene->rig, &pose);
    return pose;
}

worn scene_wear(const scene *scene, const limber_pose *pose) {
    vec3 joint[LIMBER_BONE_COUNT];
    quat world[LIMBER_BONE_COUNT];
    place_joints(scene->rig, pose, joint);
    world_rotations(pose, world);
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(scene->rig, &info);
    transform head = {joint[LIMBER_BONE_HEAD], world[LIMBER_BONE_HEAD]};
    return (worn){{{transform_point(head, info.eye_offset), head.rotation},
                   {joint[LIMBER_BONE_LEFT_HAND], world[LIMBER_BONE_LEFT_HAND]},
                   {joint[LIMBER_BONE_RIGHT_HAND], world[LIMBER_BONE_RIGHT_HAND]}}};
}

worn scene_standing(const scene *scene) {
    limber_pose pose = scene_rest_pose(scene);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        quat *arm = &pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)];
        arm[0] = turned(VEC3_FORWARD, 80 * side_sign(side));
        arm[1] = turned(VEC3_UP, 25 * side_sign(side));
        arm[2] = QUAT_IDENTITY;
    }
    return scene_wear(scene, &pose);
}

// Starts from zero, at rest.
static vec3 sway(dice *dice, double time, float most_hertz) {
    float axis[3] = {0};
    for (int i = 0; i < 6; i++)
        axis[i % 3] +=
            0.5f * (float)sin(2 * PI * roll(dice, 0.1f, most_hertz) * time) * copysignf(1, roll(dice, -1, 1));
    return vec3_scale((vec3){axis[0], axis[1], axis[2]}, smoothstep((float)time, 0, 1));
}

worn scene_dancing(const scene *scene, uint64_t seed, double time) {
    dice dice = {seed};
    worn now = scene_standing(scene);
    float size = now.at[HEADSET].position.y / 1.6f;
    vec3 travel = vec3_scale(sway(&dice, time, 0.3f), 0.5f * size);
    travel.y = -0.5f * travel.y * travel.y / size;
    vec3 look = sway(&dice, time, 0.5f);
    now.at[HEADSET].rotation = quat_from_turn((vec3){0.5f * look.x, 0.7f * look.y, 0.2f * look.z});
    for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++) {
        vec3 wave = vec3_add_scaled(sway(&dice, time, 0.7f), (vec3){0, 1, -1}, smoothstep((float)time, 0, 1));
        now.at[i].position = vec3_add_scaled(now.at[i].position, wave, 0.28f * size);
        now.at[i].rotation = quat_mul(quat_from_turn(sway(&dice, time, 0.7f)), now.at[i].rotation);
    }
    return worn_moved(now, travel, 90 * sway(&dice, time, 0.2f).x);
}

worn scene_walking(const scene *scene, vec3 place, vec3 velocity, double time) {
    worn now = scene_standing(scene);
    float speed = vec3_length(velocity);
    float pace = minf(speed, 2.5f);
    float swing = (float)sin(2 * PI * 0.95 * time);
    place.y += -0.02f * pace - 0.015f * pace * swing * swing;
    now.at[LEFT_WRIST].position.z += 0.15f * swing * clamp(velocity.z, -1.5f, 1.5f);
    now.at[RIGHT_WRIST].position.z -= 0.15f * swing * clamp(velocity.z, -1.5f, 1.5f);
    return worn_moved(now, place, 0);
}

worn worn_moved(worn from, vec3 shift, float degrees) {
    for (int i = 0; i < WORN_COUNT; i++)
        from.at[i] = transform_mul((transform){shift, turned(VEC3_UP, degrees)}, from.at[i]);
    return from;
}

worn worn_mirrored(worn from) {
    worn mirrored = {{from.at[HEADSET], from.at[RIGHT_WRIST], from.at[LEFT_WRIST]}};
    for (int i = 0; i < WORN_COUNT; i++) {
        mirrored.at[i].position.x *= -1;
        mirrored.at[i].rotation.y *= -1;
        mirrored.at[i].rotation.z *= -1;
    }
    return mirrored;
}

double farthest_apart(const scene *a, const scene *b, limber_bone first, limber_bone last) {
    double farthest = 0;
    for (limber_bone bone = first; bone <= last; bone++)
        farthest = fmax(farthest, distance(a->joint[bone], b->joint[bone]));
    return farthest;
}

vec3 scene_bend(const scene *scene, limber_bone root) {
    const vec3 *joint = &scene->joint[root];
    return vec3_reject(vec3_sub(joint[1], joint[0]), vec3_normalize(vec3_sub(joint[2], joint[0])));
}

bool is_same_pose(const limber_pose *a, const limber_pose *b) {
    return memcmp((const char *)a, (const char *)b, sizeof *a) == 0;
}

limber_role_report scene_role(const scene *scene, limber_role role) {
    limber_role_report report = {.size = sizeof report};
    limber_body_get_role_report(scene->body, role, &report);
    return report;
}
