// Hands out a Beat Saber replay as a head and two grip poses, in real time.
#ifndef LIMBER_IO_BSOR_REPLAY_H
#define LIMBER_IO_BSOR_REPLAY_H

#include "io/bsor/replay_file.h"
#include "io/recording.h"

enum { MOST_REPLAY_NOTES = 5 };

typedef struct replay {
    stream_reader *from;
    replay_info info;
    transform grip_on_saber[2]; // By side.

    buffer held;          // Of replay_frame: those that have been read ahead.
    size_t next;          // In `held`.
    uint32_t frames_read; // From the file.
    bool is_cut_short;

    float last_time; // Of the last frame that was given, as the file has it.
    double time;     // The same, without the jumps of the file's clock.
    bool has_dropped, has_jumped;

    limber_error notes[MOST_REPLAY_NOTES]; // For their messages.
    uint32_t note_count;
} replay;

// The allocator must outlive the replay. Close it even if this fails.
limber_status lb_replay_open(replay *bsor, stream_reader *from, const limber_allocator *allocator, limber_error *error);
void lb_replay_close(replay *bsor);
limber_status lb_replay_read(replay *bsor, recorded_frame *frame, limber_error *error);

#endif
