// An FBX node's transform is a product of up to fourteen parts: pivots, offsets, and turns before and after its own.
// Assimp gives each part a helper node. This folds them back, so that bones have their own names and parents again.
#ifndef LIMBER_CLI_FBX_PIVOTS_H
#define LIMBER_CLI_FBX_PIVOTS_H

#include <assimp/scene.h>

// A scene whose nodes and animations are its own, and whose other parts are still Assimp's.
typedef struct folded_scene {
    struct aiScene scene;
    void **blocks; // All that it owns.
    size_t block_count;
} folded_scene;

// Each animation starts at time 0. Those that move no node are left out.
folded_scene fold_pivots(const struct aiScene *imported);
void folded_scene_free(folded_scene *folded);

#endif
