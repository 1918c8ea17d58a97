#include "support/skeleton.h"

#include "rig/rig_data.h"

#include <stdio.h>
#include <stdlib.h>

static int32_t index_of(const skeleton *body, const char *name) {
    for (int32_t i = 0; name && i < body->count; i++)
        if (strcmp(body->joints[i].name, name) == 0)
            return i;
    cr_assert_null(name, "no joint is named %s", name);
    return LIMBER_NONE;
}

static void set_name(skeleton_joint *joint, const char *name) {
    (void)snprintf(joint->name, sizeof joint->name, "%s", name);
}

skeleton skeleton_mannequin(void) {
    limber_node nodes[LIMBER_BONE_COUNT];
    lb_mannequin_nodes(nodes);
    skeleton body = {0};
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        int32_t parent = nodes[bone].parent;
        vec3 from = parent == LIMBER_NONE ? VEC3_ZERO : body.joints[parent].position;
        skeleton_add(&body, nodes[bone].name, limber_bone_name(parent), vec3_add(from, nodes[bone].rest.position));
    }
    return body;
}

skeleton skeleton_digitigrade(void) {
    static const vec3 joints[] = {{0.088f, 0.58f, 0.17f}, {0.088f, 0.3f, -0.14f}, {0.088f, 0.03f, -0.02f}};
    skeleton body = skeleton_mannequin();
    for (int32_t i = 0; i < (int32_t)COUNT_OF(joints); i++) {
        body.joints[LIMBER_BONE_LEFT_LOWER_LEG + i].position = joints[i];
        body.joints[LIMBER_BONE_RIGHT_LOWER_LEG + i].position = (vec3){-joints[i].x, joints[i].y, joints[i].z};
    }
    return body;
}

skeleton_joint *skeleton_find(skeleton *body, const char *name) {
    return body->joints + index_of(body, name);
}

void skeleton_add(skeleton *body, const char *name, const char *parent, limber_vec3 position) {
    cr_assert_lt(body->count, MOST_JOINTS);
    skeleton_joint joint = {.parent = index_of(body, parent), .position = position, .axes = QUAT_IDENTITY, .scale = 1};
    set_name(&joint, name);
    body->joints[body->count++] = joint;
}

void skeleton_remove(skeleton *body, const char *name) {
    int32_t gone = index_of(body, name);
    int32_t heir = body->joints[gone].parent;
    body->joints[gone] = body->joints[--body->count];
    for (int32_t i = 0; i < body->count; i++) {
        int32_t *parent = &body->joints[i].parent;
        *parent = *parent == gone ? heir : *parent;
        *parent = *parent == body->count ? gone : *parent;
    }
}

void skeleton_nudge(skeleton *body, const char *name, limber_vec3 by) {
    skeleton_joint *joint = skeleton_find(body, name);
    joint->position = vec3_add(joint->position, by);
}

static void turn_joint(skeleton_joint *joint, vec3 pivot, quat turn) {
    joint->position = vec3_add(pivot, quat_rotate(turn, vec3_sub(joint->position, pivot)));
    joint->axes = quat_mul(turn, joint->axes);
}

void skeleton_turn(skeleton *body, const char *name, limber_vec3 axis, float degrees) {
    int32_t top = index_of(body, name);
    vec3 pivot = body->joints[top].position;
    for (int32_t i = 0; i < body->count; i++)
        for (int32_t above = i; above != LIMBER_NONE; above = body->joints[above].parent)
            if (above == top)
                turn_joint(&body->joints[i], pivot, quat_about(axis, degrees * DEGREES));
}

void skeleton_lower_arms(skeleton *body, float degrees) {
    skeleton_turn(body, "leftUpperArm", VEC3_BACK, -degrees);
    skeleton_turn(body, "rightUpperArm", VEC3_BACK, degrees);
}

void skeleton_transform(skeleton *body, limber_quat rotation, float factor) {
    for (int32_t i = 0; i < body->count; i++) {
        turn_joint(&body->joints[i], VEC3_ZERO, rotation);
        body->joints[i].position = vec3_scale(body->joints[i].position, factor);
    }
}

void skeleton_rename(skeleton *body, const char *name, const char *new_name) {
    set_name(skeleton_find(body, name), new_name);
}

void skeleton_reparent(skeleton *body, const char *name, const char *parent) {
    skeleton_find(body, name)->parent = index_of(body, parent);
}

void skeleton_roll_axes(skeleton *body, dice *dice) {
    for (int32_t i = 0; i < body->count; i++)
        body->joints[i].axes = roll_rotation(dice);
}

void skeleton_insert(skeleton *body, const char *name, const char *child) {
    skeleton_joint *below = skeleton_find(body, child);
    const skeleton_joint *above = &body->joints[below->parent];
    skeleton_add(body, name, above->name, vec3_lerp(above->position, below->position, 0.5f));
    below->parent = body->count - 1;
}

void skeleton_insert_helpers(skeleton *body, dice *dice) {
    static const char *const children[] = {"spine",         "head",      "leftLowerArm", "leftHand",
                                           "rightLowerArm", "rightHand", "leftLowerLeg", "leftFoot",
                                           "rightLowerLeg", "rightFoot"};
    for (size_t i = 0; i < COUNT_OF(children); i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "extra%zu", i);
        skeleton_insert(body, name, children[i]);
        skeleton_find(body, name)->axes = roll_rotation(dice);
    }
}

void skeleton_insert_root(skeleton *body, limber_quat rotation, float scale) {
    for (int32_t i = 0; i < body->count; i++) {
        body->joints[i].scale *= scale;
        if (body->joints[i].parent == LIMBER_NONE)
            body->joints[i].parent = body->count;
    }
    skeleton_add(body, "root", NULL, VEC3_ZERO);
    body->joints[body->count - 1].axes = rotation;
    body->joints[body->count - 1].scale = scale;
}

void skeleton_nodes(const skeleton *body, limber_node nodes[MOST_JOINTS]) {
    static const skeleton_joint space = {.axes = {0, 0, 0, 1}, .scale = 1};
    for (int32_t i = 0; i < body->count; i++) {
        const skeleton_joint *joint = &body->joints[i];
        const skeleton_joint *parent = joint->parent == LIMBER_NONE ? &space : &body->joints[joint->parent];
        vec3 offset = quat_unrotate(parent->axes, vec3_sub(joint->position, parent->position));
        transform rest = {vec3_scale(offset, 1 / parent->scale), quat_relative(parent->axes, joint->axes)};
        float scale = joint->scale / parent->scale;
        nodes[i] = (limber_node){sizeof(limber_node), joint->parent, joint->name, rest, {scale, scale, scale}};
    }
}

limber_rig *skeleton_rig(const skeleton *body, const limber_rig_options *options) {
    limber_node nodes[MOST_JOINTS];
    skeleton_nodes(body, nodes);
    limber_rig *rig = NULL;
    limber_error error;
    limber_status status = limber_rig_create(nodes, (size_t)body->count, options, &rig, &error);
    cr_assert_eq(status, LIMBER_OK, "%s", error.message);
    return rig;
}

// Takes a point from a node's space to its parent's, in doubles.
static void carry(double p[3], limber_transform local, limber_vec3 scale) {
    double v[3] = {p[0] * scale.x, p[1] * scale.y, p[2] * scale.z};
    double u[3] = {local.rotation.x, local.rotation.y, local.rotation.z};
    double move[3] = {local.position.x, local.position.y, local.position.z};
    double w = local.rotation.w;
    double along = u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    for (int i = 0; i < 3; i++) {
        double across = u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3];
        p[i] = move[i] + (2 * w * w - 1) * v[i] + 2 * along * u[i] + 2 * w * across;
    }
}

void place_joints(const limber_rig *rig, const limber_pose *pose, limber_vec3 joints[LIMBER_BONE_COUNT]) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    limber_transform *locals = calloc(info.node_count, sizeof *locals);
    if (limber_rig_write_locals(rig, pose, locals, info.node_count) != LIMBER_OK)
        abort();
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        double p[3] = {0, 0, 0};
        limber_node node = {.size = sizeof node};
        for (int32_t at = limber_rig_get_bone_node(rig, bone); at != LIMBER_NONE; at = node.parent) {
            (void)limber_rig_get_node(rig, at, &node);
            carry(p, locals[at], node.scale);
        }
        joints[bone] = vec3_scale((vec3){(float)p[0], (float)p[1], (float)p[2]}, info.metres_per_unit);
    }
    joints[LIMBER_BONE_HIPS] =
        vec3_add(joints[LIMBER_BONE_HIPS], quat_rotate(pose->rotation[LIMBER_BONE_HIPS], rig->hips_shift));
    free(locals);
}

skeleton skeleton_with_legs(float length) {
    const float ankles = 0.075f, hips = 0.91f;
    skeleton body = skeleton_mannequin();
    for (int joint = 0; joint < body.count; joint++) {
        float *height = &body.joints[joint].position.y;
        *height += (length - 1) * (clamp(*height, ankles, hips) - ankles);
    }
    return body;
}
