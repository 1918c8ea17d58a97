// Moves a glTF's buffers and images into a GLB's one binary chunk.
#ifndef LIMBER_IO_GLTF_GLB_PACK_H
#define LIMBER_IO_GLTF_GLB_PACK_H

#include "io/gltf/glb_builder.h"

// Takes over the file's buffers, buffer views, accessors and images, of which all but the buffers keep their indices.
// The builder must have none yet.
limber_status lb_glb_pack(glb_builder *glb, const gltf *file, limber_error *error);

#endif
