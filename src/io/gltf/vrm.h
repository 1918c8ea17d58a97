// What the VRM 0.x, VRM 1.0 and VRMA extensions say of a glTF's skeleton.
#ifndef LIMBER_IO_GLTF_VRM_H
#define LIMBER_IO_GLTF_VRM_H

#include "io/gltf/gltf.h"

typedef struct vrm_humanoid {
    bool is_present;
    int32_t bone_nodes[LIMBER_BONE_COUNT];
    vec3 eye_offset; // In the head node's space. Zero if the file gives none.
} vrm_humanoid;

limber_status lb_vrm_read_humanoid(const gltf *file, const skeleton *bones, vrm_humanoid *humanoid,
                                   limber_error *error);

// Declares a glTF's one extension, VRM 1.0's or VRMA's, and writes its version and humanoid. More items may follow.
void lb_vrm_begin_extension(buffer *to, const char *name, const int32_t bone_nodes[LIMBER_BONE_COUNT]);
void lb_vrm_end_extension(buffer *to);

#endif
