// The hypothesis that the user's standing eye height is one at which the head has been held, and the evidence for it.
// Evidence is counted in seconds for which a cue was fully present.
#ifndef LIMBER_TRACK_SIZE_HYPOTHESIS_H
#define LIMBER_TRACK_SIZE_HYPOTHESIS_H

#include "track/size/cues.h"

// Metres.
#define LOWEST_EYE_HEIGHT 0.9f // A small child's. A headset that starts lower is on a desk or the floor.
#define HIGHEST_EYE_HEIGHT 2.2f
#define HIGHEST_SEATED_EYES 1.5f

// Shares of an eye height.
#define HEIGHT_TOLERANCE 0.07f // How far a head may be above or below a hypothesis: from a slouch to tiptoe.
#define SWAY 0.015f            // How far the head of a user who keeps their posture moves up and down.

// Seconds of evidence.
#define LEAST_SEEN 0.3f      // A hypothesis that has been seen for less is a guess.
#define ENOUGH_EVIDENCE 1.0f // With so much, the height counts as measured.
#define MOST_EVIDENCE 5.0f   // A cap, so that any estimate can be overturned.

typedef struct height_hypothesis {
    float height;          // Metres, or 0 if there is no hypothesis.
    float seen;            // Seconds for which a worn headset has been steady there.
    float evidence;        // From any cue of standing. Below 0, hanging arms have been too short for this height.
    float strong_evidence; // The part of that which no seated user could give.
    float reach;           // The longest that has been seen and not outweighed. size_cues defines it.
    float reach_seen;      // Seconds for which its present wearer has shown a reach too long for this height.

    // The heights of the lowest tracker, and of the lower wrist as it hung, until it is seen elsewhere. Either may be
    // INFINITY.
    float foot, hands;

    float legs_away, bobbing; // Recent means of those cues, from 0 to 1.
    vec3 position;            // Of the headset, when it last came to this height or travelled at it.
    bool has_travelled;       // Farther than a seated user can lean.
} height_hypothesis;

// What one update adds for the user standing at a height, in seconds of evidence.
typedef struct standing_evidence {
    float held;   // The head is steady there.
    float hung;   // Hanging arms fit it. They may on a stool too.
    float swung;  // Swinging arms fit it. They may in a crouch too.
    float spread; // Spread arms fit it.
    float walked; // The head has travelled at it, bobbing as a walker's does.
} standing_evidence;

static inline height_hypothesis hypothesis_at(float height, vec3 position) {
    return (height_hypothesis){.height = height, .foot = INFINITY, .hands = INFINITY, .position = position};
}

static inline bool is_at_height(const height_hypothesis *hypothesis, float height) {
    return fabsf(height - hypothesis->height) < HEIGHT_TOLERANCE * hypothesis->height;
}

static inline bool is_guess(const height_hypothesis *hypothesis) {
    return hypothesis->seen < LEAST_SEEN && hypothesis->evidence <= 0;
}

// Ratios of reach to eye height. People's straight arms give from 0.92 to 1.07, and up to 1.12 when they stretch.
#define BENT_ARMS 0.87f
#define SHORT_ARMS 0.92f
#define LONG_ARMS 1.07f
#define STRETCHED_ARMS 1.12f
#define IMPOSSIBLE_ARMS 1.16f

// How well a reach suits straight arms at this eye height, from 0 to 1.
static inline float arms_fit(float reach, float height) {
    return ramp(reach / height, BENT_ARMS, SHORT_ARMS) * ramp(reach / height, STRETCHED_ARMS, LONG_ARMS);
}

static inline float arms_too_long(float reach, float height) {
    return ramp(reach / height, STRETCHED_ARMS, IMPOSSIBLE_ARMS);
}

static inline float distance_along_floor(vec3 a, vec3 b) {
    return vec3_length(vec3_flat(vec3_sub(a, b)));
}

// Updates a hypothesis whose height the head is at, and returns the evidence that this added.
standing_evidence lb_hypothesis_update(height_hypothesis *hypothesis, const size_cues *cues, float seconds);

// Withdraws the evidence of arms that were taken to be straight, if they have since reached too far for this height.
void lb_hypothesis_check_reach(height_hypothesis *hypothesis, float reach);

// How surely the user stands there, from 0 to 1.
float lb_hypothesis_confidence(const height_hypothesis *hypothesis);

// How surely their arms or legs say that they do not, from 0 to 1.
float lb_hypothesis_seatedness(const height_hypothesis *hypothesis);

#endif
