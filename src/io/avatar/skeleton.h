// A file's nodes, and what else it says of them, on their way to becoming a rig.
#ifndef LIMBER_IO_AVATAR_SKELETON_H
#define LIMBER_IO_AVATAR_SKELETON_H

#include "limber/io.h"
#include "rig/rig.h"

// Every array has an element for each node.
typedef struct skeleton {
    uint32_t count;
    limber_node *nodes;      // As the file has them.
    limber_node *other_pose; // A glTF's bind pose or a BVH's first frame.
    bool has_other_pose;
    bool *is_joint;
    bool *has_mesh;
    bool *is_constrained; // A VRM constraint drives it or reads it.
    uint32_t *order;      // Parents before their children.
} skeleton;

// The parts of an animation to read, in order of their starts.
typedef struct time_ranges {
    const limber_time_range *items;
    size_t count;
} time_ranges;

// A root that neither moves, turns nor scales what is under it.
static inline limber_node still_node(const char *name) {
    return (limber_node){sizeof(limber_node), LIMBER_NONE, name, {VEC3_ZERO, QUAT_IDENTITY}, {1, 1, 1}};
}

// Starts with unnamed, unmoved roots. It is to be freed even if this fails.
limber_status lb_skeleton_allocate(skeleton *bones, uint32_t count, const limber_allocator *allocator,
                                   limber_error *error);
void lb_skeleton_free(skeleton *bones, const limber_allocator *allocator);

#endif
