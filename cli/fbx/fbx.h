// FBX files. Assimp turns one into a GLB in memory, which is all that the library sees.
#ifndef LIMBER_CLI_FBX_H
#define LIMBER_CLI_FBX_H

#include "limber/io.h"

#include <stdbool.h>

// By its first bytes, or else by its name.
bool is_fbx_file(const char *path);

// Dies if the file cannot be read, or the program was built without Assimp.
limber_avatar *load_fbx(const char *path, limber_rig_options options);

#endif
