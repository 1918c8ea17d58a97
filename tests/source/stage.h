// A room in which a recording is being performed, for a fake runtime to track. Its hands are wrist poses.
#ifndef LIMBER_TESTS_SOURCE_STAGE_H
#define LIMBER_TESTS_SOURCE_STAGE_H

#include "base/quat.h"
#include "limber/source.h"

// A test that runs the program sets these, since it cannot reach the fake's memory.
#define STAGE_RECORDING_VARIABLE "LIMBER_FAKE_RECORDING" // Is played on the real clock.
#define STAGE_DOWN_VARIABLE "LIMBER_FAKE_DOWN"           // While this file exists, the runtime is not running.

typedef struct stage_frame {
    double time;
    transform pose[LIMBER_ROLE_COUNT];
} stage_frame;

typedef struct stage {
    stage_frame *frames;
    size_t frame_count;
    bool has[LIMBER_ROLE_COUNT];
    char serial[LIMBER_ROLE_COUNT][32];
    double time;    // The test moves it.
    double started; // On the real clock, if that moves it instead.
    bool is_down;
} stage;

// Ends the process if the recording cannot be read.
void stage_load(stage *stage, const char *path);

// Also follows the environment's variables.
bool stage_is_down(stage *stage);
double stage_now(stage *stage);

transform stage_pose(const stage *stage, limber_role role, double time);

// OpenXR's pose of this kind on a hand, from the specification's definitions and the default preferences' distances.
transform stage_hand(const stage *stage, limber_side side, limber_hand_pose kind, double time);

#endif
