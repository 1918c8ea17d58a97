// Takes the jumps and the jitter out of a body tracker's position. It only ever adds an offset that is as large as a
// fault which it has seen, so honest motion passes with no lag.
#ifndef LIMBER_TRACK_STEADIER_H
#define LIMBER_TRACK_STEADIER_H

#include "base/vector.h"

// In the user's metres.
typedef struct steadier {
    vec3 place, velocity; // As the device gave them, but that a jump is no velocity.
    vec3 surprise;        // How far the last sample was from where it was expected.
    float unrest;         // The largest recent surprise.
    float noise;          // The variance of the jitter.
    float power;          // The mean square of the surprises.

    vec3 jumped;        // What is still hidden of past jumps.
    float since_jump;   // Seconds.
    vec3 smoothed_by;   // From the device's place to its smoothed one,
    vec3 smoothed_rate; // and that one's velocity.
} steadier;

// With no earlier sample to go by.
void lb_steadier_start(steadier *steadier, vec3 place);

// Whether a sample, `interval` seconds after the last, is somewhere that the limb could not have got to.
bool lb_steadier_sees_jump(const steadier *steadier, vec3 place, float interval);

// Returns the position to use.
vec3 lb_steadier_follow(steadier *steadier, vec3 place, float interval, bool is_jump);

#endif
