// Where a glTF's meshes are, relative to the nodes that carry them.
#ifndef LIMBER_IO_GLTF_MESH_H
#define LIMBER_IO_GLTF_MESH_H

#include "io/gltf/gltf.h"

// The `sample_mesh` of rig_hints, for a `gltf`. Compressed or faulty primitives are passed over.
void lb_gltf_sample_mesh(const void *file, vertex_visitor visit, void *context);

// Likewise its `has_weights`. Compressed weights cannot be read, so they count for all of a skin's joints.
bool lb_gltf_has_weights(const void *file, int32_t node, float least);

#endif
