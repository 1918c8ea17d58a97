// The skinned root: a node above the hips that vertices are weighted to. Left at the origin, it would stretch those
// vertices into spikes as the body travels, so it is carried between the feet and turned with the hips' heading.
#ifndef LIMBER_RIG_ROOT_H
#define LIMBER_RIG_ROOT_H

#include "rig/survey.h"

typedef struct skinned_root {
    int32_t node;      // LIMBER_NONE for most rigs.
    bool turns;        // With the hips' heading.
    transform offset;  // The node relative to the point between the ankles, in canonical axes and metres.
    transform at_rest; // The node in the skeleton's own axes, in metres.
    affine to_parent;  // From play space to the frame of the node's parent, at rest.
    quat parent_rotation;
} skinned_root;

// Refuses a `root_node` option that names no node above the hips.
limber_status lb_root_find(const rig_survey *survey, const transform *rest_locals, skinned_root *root,
                           limber_error *error);

// Where the node belongs in play space, given the located bones as far as the right foot.
transform lb_root_locate(const skinned_root *root, const transform *bones);

#endif
