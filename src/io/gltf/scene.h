// Writes a skeleton into a glTF's JSON.
#ifndef LIMBER_IO_GLTF_SCENE_H
#define LIMBER_IO_GLTF_SCENE_H

#include "limber/rig.h"
#include "util/json_write.h"

// Writes "asset", "nodes", and a scene of those that have no parent. The node `skinned`, unless it is LIMBER_NONE,
// gets mesh 0 and skin 0.
void lb_gltf_write_scene(buffer *to, const limber_node *nodes, uint32_t count, int32_t skinned);

// Writes a node's translation, rotation and scale, where they are not glTF's defaults.
void lb_gltf_write_transform(buffer *to, const limber_node *node);

#endif
