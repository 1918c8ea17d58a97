// What applying a pose shares with reading and writing one.
#ifndef LIMBER_RIG_LOCALS_H
#define LIMBER_RIG_LOCALS_H

#include "base/quad.h"
#include "rig/rig_data.h"

// A node's rotation relative to an ancestor, or to play space for LIMBER_NONE.
quat lb_read_rotation(const limber_rig *rig, const transform *locals, int32_t node, int32_t ancestor);

// A point of a node's space, in an ancestor's or the skeleton's.
vec3 lb_read_point(const limber_rig *rig, const transform *locals, int32_t node, int32_t ancestor, vec3 point);

// From the hips' node to their joint, in play space, given the hips' rotation there.
vec3 lb_read_hips_shift(const limber_rig *rig, const transform *locals, quat hips);

// From a bone's node to its canonical frame, but for the roll that twist nodes hold.
quat lb_node_to_bone(const limber_rig *rig, const transform *locals, const bone_binding *binding);

// As lb_read_rotation, for a mapped bone's canonical frame.
quat lb_read_frame(const limber_rig *rig, const transform *locals, limber_bone bone, int32_t ancestor);

static inline bool has_shifted_hips(const limber_rig *rig) {
    return vec3_dot(rig->hips_shift, rig->hips_shift) > 0;
}

// A bone's rotation relative to its mapped parent.
static inline quat rotation_in_parent_bone(const limber_rig *rig, const limber_pose *pose,
                                           const bone_binding *binding) {
    quat rotation = pose->rotation[binding->bone];
    for (limber_bone above = rig->parent[binding->bone]; above != binding->parent_bone; above = rig->parent[above])
        rotation = quat_mul(pose->rotation[above], rotation);
    return rotation;
}

static inline quad local_rotation(const quat to_local[4], quad q) {
    quad x = quad_mul(quad_spread(q, 0), quad_load(&to_local[0]));
    quad y = quad_mul(quad_spread(q, 1), quad_load(&to_local[1]));
    quad z = quad_mul(quad_spread(q, 2), quad_load(&to_local[2]));
    quad w = quad_mul(quad_spread(q, 3), quad_load(&to_local[3]));
    return quad_add(quad_add(quad_add(x, y), z), w);
}

static inline void write_rotation(const bone_binding *binding, quat q, quat *local) {
    quad_store(local, local_rotation(binding->to_local, quad_load(&q)));
}

#endif
