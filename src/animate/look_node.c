// Turns any node toward a point: a turret, a lamp, an antenna.
#include "limber/aim.h"

#include "base/error.h"
#include "base/sized.h"
#include "limber/attach.h"
#include "rig/rig_data.h"

#define FARTHEST 1e12f // Metres. A squared length must stay finite.

static const limber_node_look default_look = {.size = sizeof default_look, .forward.z = -1, .weight = 1, .limit = PI};

void limber_node_look_init(limber_node_look *look, size_t size) {
    sized_init(look, size, &default_look);
}

static limber_status read_look(const limber_node_look *given, limber_node_look *look, limber_error *error) {
    if (!given || given->size < SIZE_THROUGH(limber_node_look, limit))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the look has no size; call limber_node_look_init");
    *look = default_look;
    sized_copy(look, given);
    if (!(vec3_length(look->target) < FARTHEST && vec3_length(look->hinge) < FARTHEST))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the look's target or hinge is not finite");
    look->hinge = vec3_normalize(look->hinge);
    vec3 across = vec3_reject(vec3_normalize(look->forward), look->hinge);
    if (!(vec3_length(across) > 1e-3f))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the look's forward is not a direction, or lies along its hinge");
    look->forward = vec3_normalize(across);
    if (!(look->weight >= 0 && look->weight <= 1 && look->limit >= 0))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the look's weight must be from 0 to 1, and its limit 0 or more");
    return LIMBER_OK;
}

// The turn, in the node's own axes, that brings `forward` toward the target.
static quat turn_to_target(const limber_node_look *look, transform place) {
    vec3 toward = vec3_reject(quat_unrotate(place.rotation, vec3_sub(look->target, place.position)), look->hinge);
    vec3 axis = vec3_cross(look->forward, vec3_normalize(toward));
    float angle = vec3_angle(look->forward, toward);
    if (vec3_length(look->hinge) > 0)
        axis = vec3_dot(axis, look->hinge) < 0 ? vec3_scale(look->hinge, -1) : look->hinge;
    else if (vec3_length(axis) < 1e-6f) // Straight ahead or behind: any axis across `forward` will do.
        axis = vec3_reject(fabsf(look->forward.y) < 0.9f ? VEC3_UP : VEC3_RIGHT, look->forward);
    return quat_about(vec3_normalize(axis), minf(angle, look->limit) * look->weight);
}

limber_status limber_aim_node(const limber_node_look *look, limber_transform place, limber_quat *turn,
                              limber_error *error) {
    limber_node_look checked;
    TRY(read_look(look, &checked, error));
    if (!(vec3_length(place.position) < FARTHEST && fabsf(quat_dot(place.rotation, place.rotation) - 1) < 0.1f))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the node's place is not a finite position and a unit quaternion");
    *turn = turn_to_target(&checked, (transform){place.position, quat_normalize(place.rotation)});
    return LIMBER_OK;
}

limber_status limber_rig_aim_node(const limber_rig *rig, limber_transform *locals, size_t count, int32_t node,
                                  const limber_node_look *look, limber_error *error) {
    transform place;
    quat turn;
    if (limber_attach_to_node(rig, locals, count, node, NULL, &place) != LIMBER_OK)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the rig has no node %d, or the locals are not the rig's", (int)node);
    TRY(limber_aim_node(look, place, &turn, error));
    // A scale of mixed signs hides a half turn, which comes between the node's rotation and its axes.
    quat scale_turn = turn_with_scale(QUAT_IDENTITY, rig->nodes[node].scale);
    turn = quat_mul(quat_mul(scale_turn, turn), quat_inverse(scale_turn));
    locals[node].rotation = quat_normalize(quat_mul(locals[node].rotation, turn));
    return LIMBER_OK;
}
