// Captures: all that a host does to one body, recorded in the field and played back bit for bit.
// docs/capture.md says what a capture holds, and gives its format.
#ifndef LIMBER_CAPTURE_H
#define LIMBER_CAPTURE_H

#include "limber/controls.h"
#include "limber/io.h"

// ---- Recording ----

// It works inside the body's calls, so use it only where the body could be used.
typedef struct limber_capture limber_capture;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_capture_options {
    uint32_t size;
    const char *label; // For whoever reads the bug report, such as the game and its version. May be NULL.
    const limber_allocator *allocator;
} limber_capture_options;

LIMBER_API void limber_capture_options_init(limber_capture_options *options, size_t size);

// Starts recording a body, new or running, that has no other capture. Each call that changes the body then makes one
// write to the stream, whose context must last until the capture is finished. The body may be destroyed first.
LIMBER_API limber_status limber_capture_create(limber_body *body, const limber_stream_out *stream,
                                               const limber_capture_options *options, limber_capture **capture,
                                               limber_error *error);

// Fails once the stream has. That ends the recording, and does nothing to the body.
LIMBER_API limber_status limber_capture_get_status(const limber_capture *capture, limber_error *error);

// Stops recording, and marks the end. A capture that was never finished plays as far as it was written.
LIMBER_API limber_status limber_capture_finish(limber_capture *capture, limber_error *error);
LIMBER_API void limber_capture_destroy(limber_capture *capture);

// ---- Playing back ----

// Reads a capture as it goes, and makes its calls on a body of its own.
typedef struct limber_playback limber_playback;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_playback_options {
    uint32_t size;
    const limber_rig *rig; // To play on in place of each captured avatar, or NULL. It must outlive the playback.

    // NULL, or called to change each set of captured preferences before the body gets it.
    void (*adjust_prefs)(void *context, limber_prefs *prefs);
    void *context;
    const limber_allocator *allocator;
} limber_playback_options;

typedef int32_t limber_update_kind;
enum {
    LIMBER_UPDATE_WHOLE = 0,   // limber_body_update.
    LIMBER_UPDATE_LATE = 1,    // limber_body_update_late.
    LIMBER_UPDATE_TARGETS = 2, // limber_body_update_targets, whose targets are checked in place of the pose.
};

// Its pointers last until the next step.
typedef struct limber_playback_report {
    uint32_t size;
    limber_update_kind kind;   // Of the last update.
    const limber_input *input; // Of the last update. NULL before the first.
    const limber_rig *rig;     // The body's, which changes if the host swapped avatars.
    const char *version;       // Of the library that recorded.
    const char *label;         // Never NULL.

    uint64_t update_count;     // Played so far.
    uint64_t difference_count; // Of those, how many gave a pose that is not bit for bit the recorded one.
    uint64_t first_difference; // Which was the first, counting from 1. 0 if none.
} limber_playback_report;

LIMBER_API void limber_playback_options_init(limber_playback_options *options, size_t size);

// The stream's context must outlive the playback. A capture in a newer version of the format is refused.
LIMBER_API limber_status limber_playback_open(const limber_stream_in *stream, const limber_playback_options *options,
                                              limber_playback **playback, limber_error *error);
LIMBER_API void limber_playback_destroy(limber_playback *playback);

// Makes the captured calls as far as the next update, and checks its pose. Returns LIMBER_END after the last, also of
// a capture that was cut short. Once it has ended or failed, every later call says the same.
LIMBER_API limber_status limber_playback_step(limber_playback *playback, limber_error *error);
LIMBER_API void limber_playback_get_report(const limber_playback *playback, limber_playback_report *report);

// A sentence on something that could not be played as it was recorded, so far. NULL past the last.
LIMBER_API const char *limber_playback_get_note(const limber_playback *playback, uint32_t index);

// It belongs to the playback, and its address never changes.
LIMBER_API const limber_body *limber_playback_get_body(const limber_playback *playback);

// A bare skeleton with the measurements of the first captured avatar, for a limber_writer. It belongs to the playback.
LIMBER_API const limber_avatar *limber_playback_get_avatar(const limber_playback *playback);

#endif
