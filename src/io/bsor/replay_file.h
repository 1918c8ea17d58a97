// The sections of a BSOR file, BeatLeader's Beat Saber replay, in Limber's axes.
#ifndef LIMBER_IO_BSOR_REPLAY_FILE_H
#define LIMBER_IO_BSOR_REPLAY_FILE_H

#include "io/bsor/saber.h"
#include "io/stream.h"

typedef struct replay_info {
    saber_runtime runtime;
    float speed; // Seconds of the song in a real second.
    uint32_t frame_count;
} replay_info;

typedef struct replay_frame {
    float time; // In the song.
    transform head, saber[2];
} replay_frame;

bool lb_is_replay(stream_reader *from);

// Reads from the start of the file up to its first frame.
limber_status lb_replay_read_info(stream_reader *from, replay_info *info, limber_error *error);

// False if the file ends first.
bool lb_replay_read_frame(stream_reader *from, replay_frame *frame);

// Reads on from the last frame to each saber's pose in its controller's frame. False for a file without them.
bool lb_replay_read_offsets(stream_reader *from, transform offsets[2]);

#endif
