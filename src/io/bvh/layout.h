// Chooses the joints and channels of a BVH file that is to be written.
#ifndef LIMBER_IO_BVH_LAYOUT_H
#define LIMBER_IO_BVH_LAYOUT_H

#include "io/bvh/euler.h"
#include "io/export/armature.h"

typedef struct written_joint {
    span name;
    int32_t parent;
    int32_t node; // The armature's, or LIMBER_NONE for an End Site.
    double offset[3];
    bool has_position;
    euler angles; // Its rotation order, and the angles last written.
} written_joint;

typedef struct bvh_layout {
    written_joint *joints; // Depth first, with room for twice the avatar's nodes.
    uint32_t count;
    buffer names;
} bvh_layout;

// A BVH avatar's own joints.
void lb_bvh_lay_out_own(bvh_layout *layout, const bvh *file, const limber_rig *rig);

// A plain skeleton, under the names of the avatar's nodes if they tell which bone is which, and else under VRM's.
limber_status lb_bvh_lay_out_plain(bvh_layout *layout, const plain_skeleton *plain, const limber_avatar *avatar,
                                   limber_error *error);

#endif
