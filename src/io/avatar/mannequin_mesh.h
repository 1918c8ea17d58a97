// The mannequin's looks: rigid pieces and ball joints, like an artist's lay figure.
#ifndef LIMBER_IO_AVATAR_MANNEQUIN_MESH_H
#define LIMBER_IO_AVATAR_MANNEQUIN_MESH_H

#include "rig/pose.h"
#include "util/bytes.h"

typedef enum finish { FINISH_SHELL, FINISH_JOINT, FINISH_COUNT } finish;

// The triangles of one finish, as glTF stores them.
typedef struct surface {
    buffer positions, normals; // Three floats for each vertex.
    buffer joints, weights;    // Four bytes, and four floats.
    buffer indices;            // Unsigned shorts.
    uint32_t vertex_count;
    vec3 least, most;
} surface;

// `places` holds each bone's position in the T-pose, facing +Z.
surface lb_mannequin_surface(finish wanted, const vec3 places[LIMBER_BONE_COUNT], const limber_allocator *allocator);
void lb_surface_free(surface *mesh);

#endif
