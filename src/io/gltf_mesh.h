// Where a glTF's meshes are, relative to the nodes that carry them.
#ifndef LIMBER_IO_GLTF_MESH_H
#define LIMBER_IO_GLTF_MESH_H

#include "io/gltf.h"

// A rig_evidence's `sample_mesh`, for a `gltf`. Compressed or faulty primitives are passed over.
void lb_gltf_sample_mesh(const void *file, vertex_visitor visit, void *context);

#endif
