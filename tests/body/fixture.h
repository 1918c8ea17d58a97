// The scene that a suite's tests play in.
#ifndef LIMBER_TESTS_BODY_FIXTURE_H
#define LIMBER_TESTS_BODY_FIXTURE_H

#include "base/prefs/body.h"
#include "body/scene.h"

static scene play;

static inline void open_play(void) {
    play = scene_open(NULL);
}

static inline void open_play_standing(void) {
    open_play();
    scene_hold(&play, scene_standing(&play), 0.5);
}

static inline void open_play_scaled(void) {
    open_play();
    scene_set(&play, "scale.mode", SCALE_BY_HEIGHT);
}

// For a user of another size. The mannequin's eyes are at 1.61 m, and its wrists 1.42 m apart.
static inline worn sized(worn worn, float eye_height) {
    for (int i = 0; i < WORN_COUNT; i++)
        worn.at[i].position = vec3_scale(worn.at[i].position, eye_height / 1.61f);
    return worn;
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
