// The scene that a suite's tests play in.
#ifndef LIMBER_TESTS_BODY_FIXTURE_H
#define LIMBER_TESTS_BODY_FIXTURE_H

#include "body/scene.h"

static scene play;

static inline void open_play(void) {
    play = scene_open(NULL);
}

static inline void open_play_standing(void) {
    open_play();
    scene_hold(&play, scene_standing(&play), 0.5);
}

// Starts again from standing.
static inline void play_with(estimator estimator) {
    scene_set(&play, "body.hints", (float)estimator);
    scene_restart(&play);
    scene_hold(&play, scene_standing(&play), 0.5);
}

static inline void close_play(void) {
    scene_close(&play);
}

#endif
