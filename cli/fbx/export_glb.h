// Assimp's writer of GLB. Only its C++ interface takes the option that keeps the names of blend shapes.
#ifndef LIMBER_CLI_FBX_EXPORT_GLB_H
#define LIMBER_CLI_FBX_EXPORT_GLB_H

#include "limber/io.h"

#include <assimp/scene.h>

#ifdef __cplusplus
extern "C" {
#endif

limber_status export_glb(const struct aiScene *scene, const limber_stream_out *stream, limber_error *error);

#ifdef __cplusplus
}
#endif

#endif
