// What applying a pose shares with reading and writing one.
#ifndef LIMBER_RIG_LOCALS_H
#define LIMBER_RIG_LOCALS_H

#include "rig/rig_data.h"

// A node's rotation relative to an ancestor, or to play space for LIMBER_NONE.
quat lb_read_rotation(const limber_rig *rig, const transform *locals, int32_t node, int32_t ancestor);

// The same for a mapped bone's canonical frame.
quat lb_read_frame(const limber_rig *rig, const transform *locals, limber_bone bone, int32_t ancestor);

// A bone's rotation relative to its mapped parent.
static inline quat rotation_in_carrier(const limber_rig *rig, const limber_pose *pose, const bone_binding *binding) {
    quat rotation = pose->rotation[binding->bone];
    for (limber_bone above = rig->parent[binding->bone]; above != binding->carrier; above = rig->parent[above])
        rotation = quat_mul(pose->rotation[above], rotation);
    return rotation;
}

// Written so that it compiles to four vector products.
static inline void write_rotation(const bone_binding *binding, quat q, quat *local) {
    const float parts[4] = {q.x, q.y, q.z, q.w};
    float sum[4] = {0};
    for (int part = 0; part < 4; part++)
        for (int i = 0; i < 4; i++)
            sum[i] += parts[part] * binding->to_local[part][i];
    memcpy(local, sum, sizeof sum);
}

#endif
