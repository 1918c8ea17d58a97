#include "calibration/user.h"

#include "body/body.h"

#include <stdio.h>

static quat about(vec3 axis, float degrees) {
    return quat_about(axis, degrees * DEGREES);
}

user user_make(const limber_rig *rig, uint64_t seed) {
    user made = {.rig = rig, .dice = {seed}, .input.size = sizeof made.input};
    made.corner.position = (vec3){roll(&made.dice, -2, 2), 0, roll(&made.dice, -2, 2)};
    made.corner.rotation = about(VEC3_UP, roll(&made.dice, 0, 360));
    return made;
}

// ---- Straps ----

static strap *add_strap(user *user) {
    int place = (int)roll(&user->dice, 0, (float)user->strap_count + 0.99f);
    user->straps[user->strap_count++] = user->straps[place];
    strap *added = &user->straps[place];
    *added = (strap){.bone = LIMBER_NONE, .pose.rotation = roll_rotation(&user->dice), .wobble = TRANSFORM_IDENTITY};
    (void)snprintf(added->name, sizeof added->name, "LHR-%06X%02d", (unsigned)roll(&user->dice, 0, 0xffffff),
                   user->strap_count % 100);
    added->give = quat_up(quat_mul(added->pose.rotation, added->pose.rotation));
    return added;
}

// `round` is in degrees from the usual side, and `size` is the user's as a share of an adult's.
static vec3 place_strap(strap *strap, const rest_body *rest, bool is_low, float round, float size) {
    limber_bone joint = lb_role_bone(strap->role);
    vec3 ahead = vec3_scale(quat_rotate(about(VEC3_UP, round), VEC3_FORWARD), size);
    if (strap->role >= LIMBER_ROLE_LEFT_FOOT) // Never between the legs.
        ahead.x = copysignf(ahead.x, side_sign(role_side(strap->role)));
    vec3 over = vec3_scale(quat_rotate(about(VEC3_RIGHT, round), VEC3_UP), 0.055f * size);
    vec3 along = is_low ? vec3_scale(rest->offset[joint + 1], 0.3f) : vec3_scale(rest->offset[joint], 0.8f);
    strap->bone = is_low ? joint : joint - 1;
    switch (left_role(strap->role)) {
    case LIMBER_ROLE_LEFT_FOOT:
        strap->bone = is_low ? joint - 1 : joint;
        return is_low ? vec3_add_scaled(vec3_scale(rest->offset[joint], 0.85f), ahead, 0.05f)
                      : (vec3){0, 0.02f * size, -0.08f * size};
    case LIMBER_ROLE_LEFT_KNEE:
        return vec3_add_scaled(along, ahead, 0.07f);
    case LIMBER_ROLE_LEFT_ELBOW:
        return vec3_add(along, over);
    case LIMBER_ROLE_LEFT_SHOULDER:
        strap->bone = joint - 1;
        return vec3_add_scaled(vec3_scale(rest->offset[joint], 0.85f), VEC3_UP, 0.075f * size);
    default:
        strap->bone = joint;
        float under_arm = strap->role == LIMBER_ROLE_CHEST ? 0.11f * fabsf(ahead.x) : 0;
        return (vec3){0.16f * ahead.x, 0.035f * size - under_arm, 0.13f * ahead.z};
    }
}

static void put_on(user *user, strap *strap, strapping strapping) {
    const rest_body *rest = lb_rig_rest_body(user->rig);
    float size = rest->eye_height / 1.6f, round = roll(&user->dice, 0, 360);
    if (strapping == STRAP_USUAL)
        round = strap->role == LIMBER_ROLE_HIPS && round > 180 ? 180 : 0;
    vec3 place = place_strap(strap, rest, strapping == STRAP_LOW, round, size);
    strap->pose.position = vec3_add_scaled(place, roll_direction(&user->dice), 0.02f * size);
}

void user_restrap(user *user, strapping strapping) {
    for (strap *strap = user->straps; strap < user->straps + user->strap_count; strap++) {
        put_on(user, strap, strapping);
        strap->pose.rotation = roll_rotation(&user->dice);
    }
}

void user_wear(user *user, uint32_t roles, strapping strapping) {
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        if (!(roles & role_bit(role)))
            continue;
        strap *added = add_strap(user);
        added->role = role;
        put_on(user, added, strapping);
    }
}

strap *user_add_spare(user *user, vec3 place) {
    strap *added = add_strap(user);
    added->pose.position = place;
    return added;
}

strap *user_strap(user *user, limber_role role) {
    for (int i = 0; i < user->strap_count; i++)
        if (user->straps[i].role == role)
            return &user->straps[i];
    return NULL;
}

void user_slip(user *user, limber_role role, float degrees, float metres) {
    strap *strap = user_strap(user, role);
    vec3 along = role >= LIMBER_ROLE_LEFT_ELBOW ? VEC3_RIGHT : VEC3_UP;
    along = strap->bone == LIMBER_BONE_LEFT_FOOT || strap->bone == LIMBER_BONE_RIGHT_FOOT ? VEC3_FORWARD : along;
    strap->pose = transform_mul((transform){vec3_scale(along, metres), about(along, degrees)}, strap->pose);
}

// ---- Poses ----

static void stand_on_floor(const user *user, limber_pose *pose) {
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(user->rig, pose, bones, BODY_BONE_COUNT);
    const foot_shape *foot = lb_rig_rest_body(user->rig)->foot;
    pose->hips.y -= minf(bones[LIMBER_BONE_LEFT_FOOT].position.y - foot[LIMBER_LEFT].ankle.y,
                         bones[LIMBER_BONE_RIGHT_FOOT].position.y - foot[LIMBER_RIGHT].ankle.y);
}

static void pose_leg(limber_pose *pose, limber_side side, quat thigh, float knee_bend, quat foot) {
    quat *leg = &pose->rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
    leg[0] = quat_relative(pose->rotation[LIMBER_BONE_HIPS], thigh);
    leg[1] = about(VEC3_RIGHT, -knee_bend);
    leg[2] = quat_relative(quat_mul(thigh, leg[1]), foot);
}

limber_pose user_pose(const user *user, posture posture) {
    limber_pose pose;
    lb_pose_clear(&pose);
    quat head = quat_mul(about(VEC3_UP, posture.head_yaw),
                         quat_mul(about(VEC3_RIGHT, posture.head_pitch), about(VEC3_BACK, posture.head_roll)));
    pose.rotation[LIMBER_BONE_NECK] = quat_blend(QUAT_IDENTITY, head, 0.35f);
    pose.rotation[LIMBER_BONE_HEAD] = quat_relative(pose.rotation[LIMBER_BONE_NECK], head);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)] =
            about(VEC3_BACK, -side_sign(side) * posture.arm_drop);
        quat thigh = quat_mul(about(VEC3_BACK, side_sign(side) * posture.leg_spread),
                              about(VEC3_RIGHT, posture.seated ? 90 : posture.knee_bend / 2));
        pose_leg(&pose, side, thigh, posture.seated ? 90 : posture.knee_bend, QUAT_IDENTITY);
    }
    stand_on_floor(user, &pose);
    return pose;
}

// Each `voice` has its own pace.
static float swing(double time, int voice, float most) {
    return most * (float)sin(time * (1.3 + 0.37 * (voice * 7 % 11) + 0.013 * voice) + voice);
}

static quat sway(double time, int voice, float x, float y, float z) {
    return quat_from_turn(
        vec3_scale((vec3){swing(time, voice, x), swing(time, voice + 1, y), swing(time, voice + 2, z)}, DEGREES));
}

limber_pose user_dance(const user *user, double time) {
    limber_pose pose;
    lb_pose_clear(&pose);
    pose.hips = (vec3){swing(time / 3, 1, 0.6f), 0, swing(time / 3, 2, 0.6f)};
    pose.rotation[LIMBER_BONE_HIPS] = sway(time, 3, 12, 15, 10);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_HEAD; bone++)
        pose.rotation[bone] = sway(time, 3 + 3 * bone, 6, 8, 5);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        int voice = 21 + 20 * side;
        float bend = 45 + swing(time, voice, 45);
        quat thigh = quat_mul(sway(time, voice + 1, 15, 15, 12), about(VEC3_RIGHT, bend / 2));
        pose_leg(&pose, side, thigh, bend, sway(time, voice + 4, 12, 15, 8));
        quat *arm = &pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side)];
        arm[0] = quat_mul(about(VEC3_BACK, -side_sign(side) * 40), sway(time, voice + 7, 35, 30, 35));
        arm[1] = about(VEC3_UP, side_sign(side) * (70 + swing(time, voice + 10, 65)));
        arm[2] = sway(time, voice + 11, 30, 15, 25);
    }
    stand_on_floor(user, &pose);
    return pose;
}

// ---- Frames ----

static void add_device(user *user, limber_role role, const char *name, transform pose) {
    user->devices[user->input.device_count++] = (limber_device){
        .size = sizeof(limber_device), .role = role, .pose = transform_mul(user->corner, pose), .name = name};
}

// A random walk that is drawn back within a third of a second.
static void shake(user *user, transform *wobble) {
    const float kept = 0.95f;
    float kick = user->wobble * root(1 - square(kept));
    wobble->position = vec3_add_scaled(vec3_scale(wobble->position, kept), roll_direction(&user->dice), kick);
    wobble->rotation = quat_from_turn(
        vec3_add_scaled(vec3_scale(quat_to_turn(wobble->rotation), kept), roll_direction(&user->dice), 5 * kick));
}

// Flesh moves with the joints at both ends of its bone, so it errs in the same way for as long as a posture lasts.
static quat turn_of_flesh(const user *user, const strap *strap, const transform bones[BODY_BONE_COUNT]) {
    limber_bone bone = strap->bone,
                inner = bone == LIMBER_BONE_HIPS ? LIMBER_BONE_LEFT_UPPER_LEG : limber_bone_parent(bone);
    float bend = maxf(quat_angle_between(bones[inner].rotation, bones[bone].rotation),
                      quat_angle_between(bones[bone].rotation, bones[bone + 1].rotation));
    return about(strap->give, user->flesh * ramp(bend, 0, 60 * DEGREES));
}

const limber_input *user_show_bones(user *user, const transform bones[BODY_BONE_COUNT]) {
    user->input.time += 1.0 / USER_RATE;
    user->input.devices = user->devices;
    user->input.device_count = 0;
    transform eyes = {lb_rig_rest_body(user->rig)->eye, QUAT_IDENTITY};
    add_device(user, LIMBER_ROLE_HEAD, NULL, transform_mul(bones[LIMBER_BONE_HEAD], eyes));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        transform wrist = {VEC3_ZERO, about(VEC3_UP, -90 * side_sign(side))};
        if (!user->lacks_hand[side])
            add_device(user, hand_role(side), NULL,
                       transform_mul(bones[limb_bone(LIMBER_BONE_LEFT_HAND, side)], wrist));
    }
    for (strap *strap = user->straps; strap < user->straps + user->strap_count; strap++) {
        bool is_worn = strap->bone != LIMBER_NONE;
        if (is_worn && user->wobble > 0)
            shake(user, &strap->wobble);
        transform pose = transform_mul(strap->pose, strap->wobble);
        if (is_worn && user->flesh > 0)
            pose.rotation = quat_mul(turn_of_flesh(user, strap, bones), pose.rotation);
        add_device(user, strap->runtime_role, strap->name, is_worn ? transform_mul(bones[strap->bone], pose) : pose);
    }
    return &user->input;
}

const limber_input *user_show(user *user, const limber_pose *pose) {
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(user->rig, pose, bones, BODY_BONE_COUNT);
    return user_show_bones(user, bones);
}

mount_error user_mount_error(user *user, const limber_body *body, limber_role role) {
    const strap *strap = user_strap(user, role);
    const mount *mount = &body->binding.mount[role];
    if (!strap || !mount->bound || strcmp(mount->name, strap->name) != 0)
        return (mount_error){INFINITY, INFINITY};
    limber_bone joint = lb_role_bone(role);
    vec3 true_place = strap->bone == joint ? VEC3_ZERO : lb_rig_rest_body(user->rig)->offset[joint];
    float scale = lb_tracking_fit(body->binding.eye_height, body->binding.arm_span, body->rest, &body->prefs).scale;
    transform found =
        transform_mul(strap->pose, (transform){vec3_scale(mount->joint.position, 1 / scale), mount->joint.rotation});
    return (mount_error){distance(found.position, true_place), degrees_between(found.rotation, QUAT_IDENTITY)};
}
