// Files: avatars and recordings in, solved motion out.
#ifndef LIMBER_IO_H
#define LIMBER_IO_H

#include "limber/animator.h"
#include "limber/calibration.h"
#include "limber/rig.h"
#include "limber/track.h"

// ---- Streams ----

typedef struct limber_stream_in {
    // Fills up to `capacity` bytes and returns how many: 0 at the end, or -1 on failure.
    int64_t (*read)(void *context, void *bytes, size_t capacity);
    void *context;
} limber_stream_in;

typedef struct limber_stream_out {
    // Takes all the bytes and returns 0, or returns -1 on failure.
    int32_t (*write)(void *context, const void *bytes, size_t count);
    void *context;
} limber_stream_out;

// ---- Avatars ----

// A VRM 0.x, VRM 1.0, VRMA, GLB, glTF or BVH file and its rig. The kind is told from the content.
typedef struct limber_avatar limber_avatar;

// Gives the files that a .gltf refers to.
typedef struct limber_resolver {
    // `path` is relative and stays inside the .gltf's folder. Points at the file's bytes and returns 0, or returns -1.
    // The bytes are copied before the next call.
    int32_t (*resolve)(void *context, const char *path, const void **bytes, size_t *count);
    void *context;
} limber_resolver;

// Copies the bytes. `resolver` may be NULL for a file that stands alone.
LIMBER_API limber_status limber_avatar_load(const void *bytes, size_t count, const limber_resolver *resolver,
                                            const limber_rig_options *options, limber_avatar **avatar,
                                            limber_error *error);

// The same through the C library's files. Messages begin with the path.
LIMBER_API limber_status limber_avatar_load_file(const char *path, const limber_rig_options *options,
                                                 limber_avatar **avatar, limber_error *error);

// The same, but the file is mapped into memory where the system can, so only what is used of it is read. It must not
// change while the avatar lives.
LIMBER_API limber_status limber_avatar_map_file(const char *path, const limber_rig_options *options,
                                                limber_avatar **avatar, limber_error *error);

// Limber's own mannequin, with a skinned mesh.
LIMBER_API limber_status limber_avatar_create_mannequin(const limber_allocator *allocator, limber_avatar **avatar,
                                                        limber_error *error);
LIMBER_API void limber_avatar_destroy(limber_avatar *avatar);

// Belongs to the avatar. Its node numbers are the file's.
LIMBER_API const limber_rig *limber_avatar_get_rig(const limber_avatar *avatar);

// A sentence for the user about the file, such as that a texture is missing. NULL past the last.
LIMBER_API const char *limber_avatar_get_note(const limber_avatar *avatar, uint32_t index);

// The animations in the file. A BVH file has one, unless it has no frames.
LIMBER_API uint32_t limber_avatar_get_clip_count(const limber_avatar *avatar);

// No two are alike in any letter case: one that repeats gets its number, as in "Walk 3", and one with no name is
// "Clip 3". NULL past the last.
LIMBER_API const char *limber_avatar_get_clip_name(const limber_avatar *avatar, uint32_t index);

// Reads one as canonical poses for this avatar's rig, in the file's own axes. The clip may outlive the avatar.
LIMBER_API limber_status limber_avatar_read_clip(const limber_avatar *avatar, uint32_t index, limber_clip **clip,
                                                 limber_error *error);

// The seconds from a clip's first key to its last, without reading its poses.
LIMBER_API limber_status limber_avatar_measure_clip(const limber_avatar *avatar, uint32_t index, double *duration,
                                                    limber_error *error);

// In seconds from a clip's first key.
typedef struct limber_time_range {
    double from, to;
} limber_time_range;

// As limber_avatar_read_clip, but only the keys that it takes to sample these ranges, which must be in order of `from`.
// Which way is up, and where the floor is, are judged by those keys alone.
LIMBER_API limber_status limber_avatar_read_clip_ranges(const limber_avatar *avatar, uint32_t index,
                                                        const limber_time_range *ranges, size_t count,
                                                        limber_clip **clip, limber_error *error);

// ---- Banks ----

// Adds all of any avatar's clips, or on failure none. `prefix`, which may be NULL, goes before each name.
LIMBER_API limber_status limber_bank_add_avatar(limber_bank *bank, const limber_avatar *avatar, const char *prefix,
                                                const limber_retarget_options *options, limber_error *error);

// Replaces the state map with one in JSON. A failure leaves the map as it was.
LIMBER_API limber_status limber_bank_load_map(limber_bank *bank, const void *bytes, size_t count, limber_error *error);

// The same through the C library's files. Messages begin with the path.
LIMBER_API limber_status limber_bank_load_map_file(limber_bank *bank, const char *path, limber_error *error);

// ---- Recordings ----

// A CSV or BSOR recording, read a frame at a time. The kind is told from the content.
typedef struct limber_recording limber_recording;

typedef int32_t limber_length_unit;
enum {
    LIMBER_LENGTH_UNIT_DETECT = 0,
    LIMBER_LENGTH_UNIT_METRES = 1,
    LIMBER_LENGTH_UNIT_CENTIMETRES = 2,
    LIMBER_LENGTH_UNIT_MILLIMETRES = 3,
    LIMBER_LENGTH_UNIT_INCHES = 4,
    LIMBER_LENGTH_UNIT_FEET = 5,
};

typedef int32_t limber_time_unit;
enum {
    LIMBER_TIME_UNIT_DETECT = 0,
    LIMBER_TIME_UNIT_SECONDS = 1,
    LIMBER_TIME_UNIT_MILLISECONDS = 2,
    LIMBER_TIME_UNIT_MICROSECONDS = 3,
    LIMBER_TIME_UNIT_NANOSECONDS = 4,
    LIMBER_TIME_UNIT_TICKS = 5, // Of 100 ns, as .NET has them.
};

typedef int32_t limber_handedness;
enum {
    LIMBER_HANDEDNESS_DETECT = 0,
    LIMBER_HANDEDNESS_RIGHT = 1,  // Y up and -Z forward: OpenXR, OpenVR, the Oculus SDK and WebXR.
    LIMBER_HANDEDNESS_LEFT = 2,   // Y up and +Z forward: Unity.
    LIMBER_HANDEDNESS_UNREAL = 3, // Left-handed, Z up and +X forward.
};

typedef int32_t limber_angle_unit;
enum { LIMBER_ANGLE_UNIT_DETECT = 0, LIMBER_ANGLE_UNIT_DEGREES = 1, LIMBER_ANGLE_UNIT_RADIANS = 2 };

// Of Euler angles. Each turn carries the axes of those after it, so Unity's are YXZ.
typedef int32_t limber_angle_order;
enum {
    LIMBER_ANGLE_ORDER_DETECT = 0,
    LIMBER_ANGLE_ORDER_XYZ = 1,
    LIMBER_ANGLE_ORDER_XZY = 2,
    LIMBER_ANGLE_ORDER_YXZ = 3,
    LIMBER_ANGLE_ORDER_YZX = 4,
    LIMBER_ANGLE_ORDER_ZXY = 5,
    LIMBER_ANGLE_ORDER_ZYX = 6,
};

// How to read a CSV. What is left open is judged by its first rows, and Limber's own layout is taken to be in Limber's
// own space unless they rule that out. A file that leaves doubt is refused, with the options to set.
typedef struct limber_recording_options {
    uint32_t size;
    const limber_allocator *allocator;
    limber_length_unit length_unit;
    limber_time_unit time_unit;
    limber_handedness handedness;
    limber_angle_unit angle_unit;
    limber_angle_order angle_order;
    uint32_t has_floor;      // 1 puts the floor at `floor`.
    float floor;             // Metres above the file's origin: about -1.6 if that is at a standing user's eyes.
    uint32_t has_frame_rate; // 1 times a log's rows by `frame_rate`, whatever times it has.
    float frame_rate;        // Rows a second.
    const char *left_hand;   // The name of the device that is this hand, or NULL to find it. Not kept after opening.
    const char *right_hand;
} limber_recording_options;

LIMBER_API void limber_recording_options_init(limber_recording_options *options, size_t size);

// The stream's context must outlive the recording. `options` may be NULL.
LIMBER_API limber_status limber_recording_open(const limber_stream_in *stream, const limber_recording_options *options,
                                               limber_recording **recording, limber_error *error);
LIMBER_API void limber_recording_destroy(limber_recording *recording);

// Points `input` at the next frame, which is valid until the next call. Returns LIMBER_END after the last.
LIMBER_API limber_status limber_recording_read(limber_recording *recording, const limber_input **input,
                                               limber_error *error);

// A sentence for the user, such as how a log was read. Reading may add more. NULL past the last.
LIMBER_API const char *limber_recording_get_note(const limber_recording *recording, uint32_t index);

// ---- Calibrations ----

// Reads a record's JSON. One from a newer version of the format is refused.
LIMBER_API limber_status limber_calibration_load(const void *bytes, size_t count, const limber_allocator *allocator,
                                                 limber_calibration **calibration, limber_error *error);

// Writes it. An empty record is refused.
LIMBER_API limber_status limber_calibration_save(const limber_calibration *calibration, const limber_stream_out *stream,
                                                 const limber_allocator *allocator, limber_error *error);

// The same through the C library's files. Messages begin with the path. Saving is atomic: whatever goes wrong, the
// path holds the whole of the old file or of the new one.
LIMBER_API limber_status limber_calibration_load_file(const char *path, const limber_allocator *allocator,
                                                      limber_calibration **calibration, limber_error *error);
LIMBER_API limber_status limber_calibration_save_file(const limber_calibration *calibration, const char *path,
                                                      const limber_allocator *allocator, limber_error *error);

// ---- Solved motion ----

typedef int32_t limber_format;
enum {
    LIMBER_FORMAT_BVH = 0,
    LIMBER_FORMAT_VRMA = 1,
    LIMBER_FORMAT_GLB = 2, // The avatar itself, with the motion as its last animation.
};

// Writes one avatar's motion as a file.
typedef struct limber_writer limber_writer;

// The avatar and the stream's context must outlive the writer, which uses the avatar's allocator.
LIMBER_API limber_status limber_writer_create(const limber_avatar *avatar, limber_format format,
                                              const limber_stream_out *stream, limber_writer **writer,
                                              limber_error *error);

// Zeros keep all the motion, as it comes.
typedef struct limber_writer_options {
    uint32_t size;
    float frame_rate; // Resamples to this many frames a second, with planted feet kept still.
    // Metres. Drops keys, such that no node, nor any point within a hand's length of one, moves farther. Not for BVH.
    float tolerance;
    uint32_t has_end; // 1 keeps nothing after `to`.
    double from, to;  // The part to keep, in seconds from each animation's first frame.
} limber_writer_options;

// Before any motion is added.
LIMBER_API limber_status limber_writer_set_options(limber_writer *writer, const limber_writer_options *options,
                                                   limber_error *error);

// After the options, and before any frame: gives the time of every frame that limber_writer_add is to be given. A BVH
// is then written as they come, and not held until the end. The times are not kept, and other formats ignore them.
LIMBER_API limber_status limber_writer_expect_times(limber_writer *writer, const double *times, size_t count,
                                                    limber_error *error);

// Adds a frame. Times must rise; the file's clock starts at the first that is kept.
LIMBER_API limber_status limber_writer_add(limber_writer *writer, double time, const limber_pose *pose,
                                           limber_error *error);

// Adds a copy of a clip that was retargeted to this avatar, as an animation of its own that faces as the file does.
// Only a GLB takes several, or extracted root motion, which goes to the node above the hips.
LIMBER_API limber_status limber_writer_add_clip(limber_writer *writer, const char *name, const limber_clip *clip,
                                                limber_error *error);

// Completes the file. Until this succeeds, what the stream has taken is not a valid file.
LIMBER_API limber_status limber_writer_finish(limber_writer *writer, limber_error *error);
LIMBER_API void limber_writer_destroy(limber_writer *writer);

// Writes the avatar as one GLB, with the animations that it has and no other. A BVH gives its skeleton alone.
LIMBER_API limber_status limber_avatar_write_glb(const limber_avatar *avatar, const limber_stream_out *stream,
                                                 limber_error *error);

#endif
