// What `solve` and `render` share: a recording that is solved, or a capture that is played, a frame at a time.
#ifndef LIMBER_CLI_TAKE_TAKE_H
#define LIMBER_CLI_TAKE_TAKE_H

#include "limber/capture.h"
#include "take/first_pass.h"
#include "take/host.h"
#include "take/smoother.h"

enum { MOST_MARKS = 128 };

typedef struct take {
    arguments arguments;
    const limber_avatar *avatar; // What the motion is for.
    tracking tracking;
    solver solver; // For a capture it has no body, and only counts.

    // Only for a recording.
    host host;
    smoother *smoother; // May be NULL.

    // Only for a capture. It runs an update ahead, since a frame is not done until its late updates are.
    limber_playback *playback;
    limber_playback_report played;
    bool has_next;
    double last_input_time, last_interval;
    double first_difference_time;
    size_t target_frames; // Updates that left the pose alone.

    // The last frame, whose reports are in `solver`.
    frame frame;
    limber_pose *pose;
    float floor;      // Its height in the pose's space, which is 0 but in a host's world.
    bool keeps_marks; // For the caller to set.
    limber_mark marks[MOST_MARKS];
    size_t mark_count;
} take;

// Opens what take_open needs. `skeleton` is as for tracking_open_with.
tracking take_tracking(const char *path, const arguments *arguments, const struct arguments *skeleton);

// Takes over `tracking`. A capture is played on `avatar` if `insists`, and else on its own skeleton.
take *take_open(tracking tracking, const limber_avatar *avatar, bool insists, const arguments *arguments);
void take_close(take *take);

// Seconds from the first frame. The owner frees `times`.
typedef struct timeline {
    double *times;
    size_t count;
} timeline;

// The time of every frame to come, by a pass of its own before the first. Empty if the input can be read only once.
timeline take_read_times(take *take);

// False after the last frame. Dies if there was nothing to show.
bool take_next(take *take);

// For a capture, says whether its poses were the recorded ones, and what stood in the way.
void take_print_verdict(const take *take);

#endif
