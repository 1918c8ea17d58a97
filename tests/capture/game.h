// A host that, in the course of a short game, makes every call and gives every kind of input that a capture must keep.
#ifndef LIMBER_TESTS_CAPTURE_GAME_H
#define LIMBER_TESTS_CAPTURE_GAME_H

#include "calibration/user.h"
#include "capture/tape.h"

// Each act brings in one thing, and lasts a number of frames that the test chooses.
typedef enum act {
    ACT_PLAIN,
    ACT_PREFS,
    ACT_TRACKERS,
    ACT_BAD_DEVICES,
    ACT_GROUND,
    ACT_FINGERS,
    ACT_LATE,
    ACT_OWNED_HANDS,
    ACT_WEIGHTS,
    ACT_LOCOMOTION,
    ACT_ROLLBACK,
    ACT_SWAP,
    ACT_SEAT,
    ACT_TARGETS,
    ACT_WORLD,
    ACT_RESET,
    ACT_DESKTOP,
    ACT_COUNT
} act;

enum { MOST_UPDATES = 1024 };

typedef struct game {
    limber_rig *rig, *other_rig; // The second has other proportions and fewer bones.
    limber_body *body;
    limber_calibration *calibration;
    user user;
    void *saved_state;
    int act_frames, frame;
    int update_count;
    limber_pose poses[MOST_UPDATES]; // After each update.
} game;

game *game_open(int act_frames);
void game_close(game *game);

// Plays on to the start of an act.
void game_play_until(game *game, act end);

// A whole game, captured from its start.
tape game_tape(int act_frames);

bool is_same_pose(const limber_pose *a, const limber_pose *b);

#endif
