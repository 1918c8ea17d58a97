// The motion that a body in a timed batch plays: its frames, their calibration, and the packets of a sender.
#ifndef LIMBER_CLI_BENCH_PLAYER_H
#define LIMBER_CLI_BENCH_PLAYER_H

#include "limber/net.h"

// A sender gives at most a setup and a frame at a time.
typedef struct frame_packets {
    uint16_t size[2];
    uint32_t first; // Of their bytes, which lie in a row.
} frame_packets;

typedef struct bench_player {
    limber_input *frames;
    size_t frame_count;
    limber_calibrator *calibrator;
    limber_device *devices; // Of all the frames.
    frame_packets *packets; // For each frame.
    uint8_t *bytes;
} bench_player;

// The mannequin does the workout, wearing 3, 4, 6 or 11 devices. Its hands give wrist poses, as `prefs` must say.
bench_player bench_player_make(uint32_t device_count, const limber_prefs *prefs);
void bench_player_free(bench_player *player);

#endif
