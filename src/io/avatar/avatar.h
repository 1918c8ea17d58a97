// An avatar's file, kept whole so that it can be written again with motion.
#ifndef LIMBER_IO_AVATAR_AVATAR_H
#define LIMBER_IO_AVATAR_AVATAR_H

#include "io/bvh/bvh.h"
#include "io/gltf/gltf.h"

typedef enum avatar_kind { AVATAR_GLTF, AVATAR_VRM, AVATAR_BVH } avatar_kind;

struct limber_avatar {
    limber_allocator allocator;
    span bytes;
    buffer storage; // Holds them, unless they are mapped.
    bool is_mapped;
    avatar_kind kind;
    gltf gltf; // A BVH has only its notes.
    bvh bvh;   // Empty for the others.
    skeleton bones;
    limber_rig *rig;
    char **clip_names;
};

// The allocator that the options name, or the C library's. `options` may be NULL.
limber_allocator lb_allocator_of(const limber_rig_options *options);

// An avatar that is still to be given its bytes. NULL if there is no memory.
limber_avatar *lb_avatar_allocate(const limber_rig_options *options);

// Reads its bytes, and makes its rig.
limber_status lb_avatar_open(limber_avatar *avatar, const limber_resolver *resolver, const limber_rig_options *options,
                             limber_error *error);

// Once the file is open.
limber_status lb_avatar_name_clips(limber_avatar *avatar, limber_error *error);
void lb_avatar_free_clip_names(limber_avatar *avatar);

#endif
