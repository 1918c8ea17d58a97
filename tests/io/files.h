// Loading, writing and comparing files in memory. What cannot be done fails the test.
#ifndef LIMBER_TESTS_IO_FILES_H
#define LIMBER_TESTS_IO_FILES_H

#include "io/samples.h"
#include "rig/pose.h"
#include "util/json.h"

// Gives the bytes a few at a time.
limber_stream_in stream_from(span *rest);
limber_stream_out stream_into(buffer *to);

limber_avatar *load_bytes(span bytes);
limber_avatar *load_text(const char *text);
limber_clip *last_clip(const limber_avatar *avatar);
limber_rig_info info_of(const limber_avatar *avatar);

// The message with which the text is refused, as an avatar or else when its first clip is read.
const char *refusal_of(const char *text);

// In metres, by the tests' own forward kinematics.
vec3 place_of(const limber_avatar *avatar, const limber_pose *pose, limber_bone bone);
vec3 place_in_clip(const limber_avatar *avatar, double time, limber_bone bone);

// The body wanders and spins, and each of its bones that the avatar has swings widely.
limber_pose dance(const limber_avatar *avatar, double time);
buffer write_dance(const limber_avatar *avatar, limber_format format, const double *times, size_t count);

// Two frames of one pose.
buffer write_still(const limber_avatar *avatar, limber_format format, const limber_pose *pose);

// The farthest that a joint of the file's last clip is, at any key, from where the avatar's dance put it.
double round_trip_error(const limber_avatar *avatar, limber_format format);

const json *json_of_glb(buffer glb);

// Follows keys and indices, such as "nodes/3/name".
const json *find(const json *from, const char *path);
uint32_t whole_at(const json *from, const char *path);

// The bytes of a GLB's buffer view, and the floats of its accessor.
span view_in_glb(buffer glb, uint32_t view);
float float_in_glb(buffer glb, uint32_t accessor, size_t index);

#endif
