// Spacers: nodes that are no bones but lie between two, such as a pelvis under the hips or a fourth spine joint. An
// animation that turns one moves the joints below it, which the canonical humanoid can only do by turning the bone
// above.
#ifndef LIMBER_RIG_SPACERS_H
#define LIMBER_RIG_SPACERS_H

#include "rig/rig_data.h"

// Sets the bindings' `aim`, once all are made.
void lb_find_spacers(limber_rig *rig, const node_tree *tree);

// The turn of a bone's node, in its own axes, that would carry the joints below it to where its spacers have them.
quat lb_spacers_turn(const limber_rig *rig, const transform *locals, const bone_binding *binding);

// Where a joint that a bone aims at is in an ancestor's space, or in the skeleton's for LIMBER_NONE. Its own motion is
// left out, except for a thigh's: Biped hangs the thighs from the spine, and moves them to keep them on the pelvis.
vec3 lb_locate_aim_joint(const limber_rig *rig, const transform *locals, const bone_binding *binding, limber_side side,
                         int32_t ancestor);

#endif
