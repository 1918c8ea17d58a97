// Looks into what `limber solve` wrote.
#ifndef LIMBER_TESTS_CLI_SOLVED_H
#define LIMBER_TESTS_CLI_SOLVED_H

#include "cli/harness.h"

// From a JSON file: the vector after the last of these keys, in a frame that counts from 0.
#define solved_vector(path, frame, ...) vector_in_frame(path, frame, (const char *const[]){__VA_ARGS__, NULL})
limber_vec3 vector_in_frame(const char *path, int frame, const char *const *keys);

// From a motion file: a bone's rotation relative to its parent.
limber_quat solved_rotation(const char *path, double time, limber_bone bone);

// Of the last clip in a motion file.
uint32_t count_keys(const char *path);

#endif
