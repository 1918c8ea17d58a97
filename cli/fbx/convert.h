// Turns an FBX file into a GLB, through Assimp.
#ifndef LIMBER_CLI_FBX_CONVERT_H
#define LIMBER_CLI_FBX_CONVERT_H

#include "util/bytes.h"

// The GLB is in metres with Y up. `metres_per_unit` overrules the file's own unit, unless it is 0.
buffer convert_fbx(const char *path, float metres_per_unit);

#endif
