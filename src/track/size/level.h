// A height at which the head has been held, and the evidence that the user stands there.
#ifndef LIMBER_TRACK_SIZE_LEVEL_H
#define LIMBER_TRACK_SIZE_LEVEL_H

#include "track/size/signs.h"

// Metres.
#define LOWEST_EYE_HEIGHT 0.9f // A small child's. A headset that starts lower is on a desk or the floor.
#define HIGHEST_EYE_HEIGHT 2.2f
#define HIGHEST_SEATED_EYES 1.5f

// Shares of an eye height.
#define LEVEL_WIDTH 0.07f // Either way: from a slouch to tiptoe.
#define SWAY 0.015f       // Up and down, of one who keeps their posture.

// Seconds of evidence.
#define GLIMPSE 0.3f // A level that was seen for less is a guess.
#define PROVEN 1.0f
#define MOST_PROOF 5.0f // So that any estimate can be overturned.

typedef struct level {
    float height;   // 0 if there is no such level.
    float seen;     // Seconds for which a worn headset has been steady there.
    float proof;    // Seconds of any signs of standing. Below 0, hanging arms have been too short for it.
    float unseated; // Those of them that nobody on a seat could give.
    float reach;    // The longest. See size_signs.

    // The heights of the lowest tracker, and of the lower wrist if the arms hung. Either may be INFINITY.
    float foot, hands;

    float legs_away, bobbing; // 0 to 1, of late.
    vec3 place;               // Of the headset, when it last came to this level or travelled at it.
    bool has_travelled;       // Farther than a seated user can lean.
} level;

// What one visit says for the user standing at a level, in seconds of evidence.
typedef struct standing {
    float held;   // The head is steady there.
    float hung;   // Hanging arms fit it. They may on a stool too.
    float swung;  // Swinging arms fit it. They may in a crouch too.
    float spread; // Spread arms fit it.
    float walked;
} standing;

static inline level level_at(float height, vec3 place) {
    return (level){.height = height, .foot = INFINITY, .hands = INFINITY, .place = place};
}

static inline bool is_at_level(const level *level, float height) {
    return fabsf(height - level->height) < LEVEL_WIDTH * level->height;
}

static inline bool is_guess(const level *level) {
    return level->seen < GLIMPSE && level->proof <= 0;
}

// People's straight arms imply from 0.92 to 1.07 of their height, and a stretch up to 1.12. These are from 0 to 1.
#define LONG_ARMS 1.07f

static inline float arms_fit(float reach, float height) {
    return ramp(reach / height, 0.87f, 0.92f) * ramp(reach / height, 1.12f, LONG_ARMS);
}

static inline float arms_too_long(float reach, float height) {
    return ramp(reach / height, 1.12f, 1.16f);
}

static inline float distance_along_floor(vec3 a, vec3 b) {
    return vec3_length(vec3_flat(vec3_sub(a, b)));
}

// For a head that is at the level.
standing lb_level_visit(level *level, const size_signs *signs, float seconds);

// Withdraws the proof of arms that were taken for straight, if they have since been longer, and too long for the level.
void lb_level_check_reach(level *level, float reach);

// How surely the user stands there, from 0 to 1.
float lb_level_sureness(const level *level);

// How surely their arms or legs say that they do not, from 0 to 1.
float lb_level_seatedness(const level *level);

#endif
