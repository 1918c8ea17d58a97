// One character on a piece of test course, played a frame at a time.
#ifndef LIMBER_CLI_FEEL_TRIAL_H
#define LIMBER_CLI_FEEL_TRIAL_H

#include "limber/character.h"
#include "util/geometry.h"

#include <stdbool.h>

enum { FRAME_RATE = 120 };

typedef struct trial {
    const limber_scene *scene;
    limber_prefs *prefs;
    limber_character_drive drive;
    float room; // How far the floor reaches each way from the start.

    limber_character *character;
    limber_character_input input;
    limber_character_report report;
} trial;

// Empties the course, and takes the character off it.
void trial_clear(trial *trial);

// Adds a box whose top face is centred on `top`, and returns it.
limber_solid trial_add_box(trial *trial, limber_solid_kind kind, transform top, vec3 extent);

// Empties the course, and lays a floor at height 0.
void trial_lay_floor(trial *trial);

// Puts a new character's soles here, facing -Z with no input.
void trial_enter(trial *trial, vec3 position);

// Plays on with the same input, for at least one frame. Returns all the events.
uint32_t trial_play(trial *trial, float seconds);

static inline bool trial_has_footing(const trial *trial) {
    return trial->report.flags & LIMBER_CHARACTER_FOOTING;
}

#endif
