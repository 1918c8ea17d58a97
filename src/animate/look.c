#include "animate/look.h"

#include "animate/clip.h"

#define RELEASE_ANGLE (15 * DEGREES) // The look fades out over this much beyond its cone.
#define TARGET_HALF_LIFE 0.05f       // Seconds.
#define FASTEST_GAZE 8.0f            // Radians a second.
#define WIDEST_EYE_TURN (30 * DEGREES)
#define NEAREST_TARGET 0.15f // Of the eye height. The eyes would chase anything nearer round the neck.

enum { CHEST, HEAD, EYES };
enum { TRUNK_BONES = LIMBER_BONE_HEAD + 1, AIMING_PASSES = 3 };

// The bones that turn for the chest and for the head, and how the turn is shared among those that the avatar has.
static const float shares[EYES][TRUNK_BONES] = {
    [CHEST] = {[LIMBER_BONE_SPINE] = 1, [LIMBER_BONE_CHEST] = 1, [LIMBER_BONE_UPPER_CHEST] = 1},
    [HEAD] = {[LIMBER_BONE_NECK] = 2, [LIMBER_BONE_HEAD] = 3},
};

// Where a part looks from, and its rotation.
static transform locate_gaze(const limber_rig *rig, const limber_pose *pose, int part) {
    transform bones[TRUNK_BONES];
    limber_rig_locate_bones(rig, pose, bones, TRUNK_BONES);
    if (part == CHEST)
        return bones[LIMBER_BONE_UPPER_CHEST];
    return transform_mul(bones[LIMBER_BONE_HEAD], (transform){lb_rig_rest_body(rig)->eye, QUAT_IDENTITY});
}

static quat turn_to_target(transform gaze, vec3 forward, vec3 target) {
    return quat_between(quat_rotate(gaze.rotation, forward), vec3_normalize(vec3_sub(target, gaze.position)));
}

// Spreads a turn in the pose's space over a part's bones.
static void turn_part(const rest_body *body, int part, quat turn, limber_pose *pose) {
    float total = 0;
    for (limber_bone bone = 0; bone < TRUNK_BONES; bone++)
        total += body->has[bone] ? shares[part][bone] : 0;
    quat parent = QUAT_IDENTITY;
    for (limber_bone bone = 0; bone < TRUNK_BONES; bone++) {
        if (body->has[bone] && shares[part][bone] > 0) {
            quat own = lb_slerp(QUAT_IDENTITY, turn, shares[part][bone] / total);
            quat whole = quat_mul(own, quat_mul(parent, pose->rotation[bone]));
            pose->rotation[bone] = quat_normalize(quat_relative(parent, whole));
        }
        parent = quat_mul(parent, pose->rotation[bone]);
    }
}

// Turning moves the point that looks, so the whole turn is found in a few passes before its share is taken.
static void aim_part(const limber_rig *rig, int part, vec3 forward, vec3 target, float share, limber_pose *pose) {
    const rest_body *body = lb_rig_rest_body(rig);
    transform gaze = locate_gaze(rig, pose, part);
    quat turn = turn_to_target(gaze, forward, target);
    for (int pass = 1; pass < AIMING_PASSES; pass++) {
        limber_pose tried = *pose;
        turn_part(body, part, turn, &tried);
        gaze.position = locate_gaze(rig, &tried, part).position;
        turn = turn_to_target(gaze, forward, target);
    }
    turn_part(body, part, lb_slerp(QUAT_IDENTITY, turn, share), pose);
}

static void aim_eyes(const limber_rig *rig, vec3 forward, vec3 target, float share, limber_pose *pose) {
    const rest_body *body = lb_rig_rest_body(rig);
    transform gaze = locate_gaze(rig, pose, EYES);
    vec3 from_head = vec3_add(quat_unrotate(gaze.rotation, vec3_sub(target, gaze.position)), body->eye);
    for (limber_bone eye = LIMBER_BONE_LEFT_EYE; eye <= LIMBER_BONE_RIGHT_EYE; eye++) {
        if (!body->has[eye])
            continue;
        quat turn = turn_to_target((transform){body->offset[eye], QUAT_IDENTITY}, forward, from_head);
        float angle = quat_angle_between(QUAT_IDENTITY, turn);
        turn = lb_slerp(QUAT_IDENTITY, turn, minf(WIDEST_EYE_TURN / (angle + TINY), 1));
        pose->rotation[eye] = lb_slerp(pose->rotation[eye], turn, share);
    }
}

static void follow_target(look *look, vec3 direction, float inverse_distance, vec3 forward, float seconds) {
    bool is_new = lb_look_engagement(look) == 0;
    float share = is_new ? 1 : 1 - decay(TARGET_HALF_LIFE, seconds);
    vec3 step = vec3_scale(vec3_sub(direction, look->direction), share);
    look->direction =
        vec3_normalize(vec3_add(look->direction, is_new ? step : vec3_limit(step, FASTEST_GAZE * seconds)));
    look->inverse_distance = lerp(look->inverse_distance, inverse_distance, share);
    look->forward = vec3_normalize(vec3_lerp(look->forward, forward, share));
}

void lb_look_update(look *look, const limber_rig *rig, const animate_prefs *prefs, uint32_t parts, vec3 target,
                    vec3 forward, float seconds, limber_pose *pose) {
    if (parts == 0 && lb_look_engagement(look) == 0)
        return;
    transform eyes = locate_gaze(rig, pose, EYES);
    float comfort = 0;
    if (parts != 0) {
        vec3 line = vec3_sub(target, eyes.position);
        quat gaze = parts & LIMBER_LOOK_CHEST ? locate_gaze(rig, pose, CHEST).rotation : eyes.rotation;
        comfort =
            ramp(vec3_angle(quat_rotate(gaze, forward), line), prefs->look_cone + RELEASE_ANGLE, prefs->look_cone);
        float distance = maxf(vec3_length(line), NEAREST_TARGET * lb_rig_rest_body(rig)->eye_height);
        if (comfort > 0)
            follow_target(look, vec3_normalize(line), 1 / distance, forward, seconds);
    }

    for (int part = 0; part < LOOK_PART_COUNT; part++) {
        float wanted = parts >> (uint32_t)part & 1U ? comfort : 0;
        look->engagement[part] =
            move_toward(look->engagement[part], wanted, prefs->look_time > 0 ? seconds / prefs->look_time : 1);
        if (look->engagement[part] == 0)
            continue;
        vec3 followed = vec3_add_scaled(eyes.position, look->direction, 1 / (look->inverse_distance + 1e-6f));
        float share = prefs->look_weight * smoothstep(look->engagement[part], 0, 1);
        if (part == EYES)
            aim_eyes(rig, look->forward, followed, share, pose);
        else
            aim_part(rig, part, look->forward, followed, share, pose);
    }
}

float lb_look_engagement(const look *look) {
    return smoothstep(maxf(look->engagement[CHEST], maxf(look->engagement[HEAD], look->engagement[EYES])), 0, 1);
}
