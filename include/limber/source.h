// Pose sources: one interface to a VR runtime, a recording, poses that the host pushes, or two of these merged.
// The runtimes' sources are made by the adapters, in limber/openxr.h and limber/openvr.h.
#ifndef LIMBER_SOURCE_H
#define LIMBER_SOURCE_H

#include "limber/io.h"

// ---- Reading a source ----

// Use each from one thread at a time.
typedef struct limber_source limber_source;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_source_options {
    uint32_t size;
    const limber_prefs *prefs; // NULL for the defaults. The "hands." preferences must be the body's.
    const limber_allocator *allocator;
} limber_source_options;

typedef int32_t limber_source_state;
enum {
    LIMBER_SOURCE_RUNNING = 0,
    LIMBER_SOURCE_UNFOCUSED = 1, // The runtime withholds all but the head, as it does while its menu is open.
    LIMBER_SOURCE_WAITING = 2,   // The runtime is starting or has gone. Frames are empty until it is back.
};

// As of the last read.
typedef struct limber_source_report {
    uint32_t size;
    limber_source_state state;
    double next_time; // When a recording's next frame is due. A source with no such schedule gives the read's own time.
} limber_source_report;

LIMBER_API void limber_source_options_init(limber_source_options *options, size_t size);
LIMBER_API void limber_source_destroy(limber_source *source);
LIMBER_API void limber_source_set_prefs(limber_source *source, const limber_prefs *prefs);

// Points `input` at the frame for this time, in seconds on any steady clock. It holds the newest pose of each device
// that has one since the last read, and is valid until the next. Never waits. Returns LIMBER_END when the source is
// over. After a recentre, the poses are in the new space, and the input's `play_space` says where the first one lies.
LIMBER_API limber_status limber_source_read(limber_source *source, double time, const limber_input **input,
                                            limber_error *error);
LIMBER_API void limber_source_get_report(const limber_source *source, limber_source_report *report);

// A sentence for the user, such as which roles a runtime refused. Notes are only ever added. NULL past the last.
LIMBER_API const char *limber_source_get_note(const limber_source *source, uint32_t index);

// ---- Playing and merging ----

// Plays a recording, which must outlive the source, in real time from the first read. To be given every frame, read
// at each `next_time`.
LIMBER_API limber_status limber_source_create_from_recording(limber_recording *recording,
                                                             const limber_source_options *options,
                                                             limber_source **source, limber_error *error);

// Gives the first source's devices, and those of the second that the first lacks, in the first's space. It reads both,
// so they must outlive it, and it ends with the first. `second_in_first` is where the second's origin lies before any
// recentre. NULL finds that from the headset that both see, and keeps it up to date.
LIMBER_API limber_status limber_source_create_merged(limber_source *first, limber_source *second,
                                                     const limber_transform *second_in_first,
                                                     const limber_source_options *options, limber_source **source,
                                                     limber_error *error);

// ---- Feeding a source ----

// What every kind of source implements.
typedef struct limber_reader {
    uint32_t size;
    // Pushes the poses for this time into the source. May change the report, which starts as running and unscheduled.
    // `error` is never NULL.
    limber_status (*read)(void *context, double time, limber_source *source, limber_source_report *report,
                          limber_error *error);
    void (*destroy)(void *context); // May be NULL. Called when the source is destroyed, but not if creating it fails.
    void *context;
} limber_reader;

// Which of OpenXR's poses a hand device gives. These are also the values of the preference "hands.pose".
typedef int32_t limber_hand_pose;
enum { LIMBER_HAND_POSE_GRIP = 0, LIMBER_HAND_POSE_PALM = 1, LIMBER_HAND_POSE_WRIST = 2, LIMBER_HAND_POSE_AIM = 3 };

// `reader` is NULL for a source that the host pushes into between reads. This is the source's only allocation.
LIMBER_API limber_status limber_source_create(const limber_reader *reader, const limber_source_options *options,
                                              limber_source **source, limber_error *error);

// Copies a pose into the next frame, in place of any with the same role and name. Refuses a name of over 255 bytes,
// and a 65th device.
LIMBER_API limber_status limber_source_push(limber_source *source, const limber_device *device, limber_error *error);

// The same for a hand, which comes out as the pose that "hands.pose" names, whichever it is. `fingers` may be NULL.
// When a hand changes from one kind to another, what the two disagree by is faded out over 0.3 s.
LIMBER_API limber_status limber_source_push_hand(limber_source *source, const limber_device *hand,
                                                 limber_hand_pose pose, const limber_fingers *fingers,
                                                 limber_error *error);

// Says that the poses pushed from now on are in a new space, whose origin is here in the old one. If that is not known,
// NULL has it worked out from the jump of the head. The floor is the new space's.
LIMBER_API void limber_source_recentre(limber_source *source, const limber_transform *new_origin);

// Copies a sentence. One that it has already is passed over, as is any after the 32nd.
LIMBER_API void limber_source_add_note(limber_source *source, const char *note);

// ---- Recording ----

// Writes inputs as a CSV recording.
typedef struct limber_recorder limber_recorder;

// The stream's context must outlive the recorder.
LIMBER_API limber_status limber_recorder_create(const limber_stream_out *stream, const limber_allocator *allocator,
                                                limber_recorder **recorder, limber_error *error);
LIMBER_API void limber_recorder_destroy(limber_recorder *recorder);

// Writes the devices and hand joints in play space, so that a recentre leaves no jump. The stream gets each frame in
// one write, and holds a valid file after every one. Times must not go back. The file's clock starts at 0.
// A hand with LIMBER_DEVICE_WRIST is written as the grip pose that the default preferences give.
LIMBER_API limber_status limber_recorder_add(limber_recorder *recorder, const limber_input *input, limber_error *error);

#endif
