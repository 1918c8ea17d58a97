// Writing finished animations as GLB or VRMA.
#ifndef LIMBER_IO_EXPORT_ANIMATION_H
#define LIMBER_IO_EXPORT_ANIMATION_H

#include "io/export/tracks.h"

// In the file's own axes. Its first key is not before time 0.
typedef struct animation {
    char *name; // NULL for "Limber".
    track_set keys;
    bool moves_root;
} animation;

typedef struct motion {
    const limber_avatar *avatar;
    const armature *armature; // From lb_glb_armature, or of lb_vrma_skeleton.
    const animation *animations;
    size_t count; // 1, but for a GLB.
    const limber_stream_out *stream;
} motion;

// `nodes` and `locals` have room for the avatar's and one more.
armature lb_glb_armature(const limber_avatar *avatar, limber_node *nodes, transform *locals);
limber_status lb_write_glb(const motion *take, limber_error *error);

void lb_vrma_skeleton(const limber_avatar *avatar, plain_skeleton *plain);
limber_status lb_write_vrma(const motion *take, limber_error *error);

#endif
