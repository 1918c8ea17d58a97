// Attachments: where to draw a sword or a hat. limber_rig_get_node and limber_bone_name list the names.
#ifndef LIMBER_ATTACH_H
#define LIMBER_ATTACH_H

#include "limber/rig.h"

// Finds a node by its name, forgiving letter case, punctuation and prefixes, or else by its bone's VRM 1.0 name:
// "RightHand" finds "mixamorig:RightHand" and "hand_r". A name that fits none, or two equally, is refused.
LIMBER_API limber_status limber_rig_find_node(const limber_rig *rig, const char *name, int32_t *node,
                                              limber_error *error);

// These give a place in the pose's space, in metres. `offset` is in metres too, and NULL for none.

// The offset is in the bone's canonical axes, so one offset serves every avatar. An unmapped bone sits on its parent.
LIMBER_API limber_status limber_attach_to_bone(const limber_rig *rig, const limber_pose *pose, limber_bone bone,
                                               const limber_transform *offset, limber_transform *place);

// For any node, given the locals of limber_rig_write_locals. The offset is in the node's own axes.
LIMBER_API limber_status limber_attach_to_node(const limber_rig *rig, const limber_transform *locals, size_t count,
                                               int32_t node, const limber_transform *offset, limber_transform *place);

#endif
