// An avatar's file, kept whole so that it can be written again with motion.
#ifndef LIMBER_IO_AVATAR_H
#define LIMBER_IO_AVATAR_H

#include "io/bvh.h"
#include "io/gltf.h"

typedef enum avatar_kind { AVATAR_GLTF, AVATAR_VRM, AVATAR_BVH } avatar_kind;

struct limber_avatar {
    limber_allocator allocator;
    buffer bytes;
    avatar_kind kind;
    gltf gltf; // Empty for a BVH.
    bvh bvh;   // Empty for the others.
    skeleton bones;
    limber_rig *rig;
    char **clip_names;
};

// The allocator that the options name, or the C library's. `options` may be NULL.
limber_allocator lb_allocator_of(const limber_rig_options *options);

// Once the file is open.
limber_status lb_avatar_name_clips(limber_avatar *avatar, limber_error *error);
void lb_avatar_free_clip_names(limber_avatar *avatar);

#endif
