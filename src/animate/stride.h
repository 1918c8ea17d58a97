// Walks and runs: all that are playing take one step together, as long as the ground speed asks for.
#ifndef LIMBER_ANIMATE_STRIDE_H
#define LIMBER_ANIMATE_STRIDE_H

#include "animate/layer.h"
#include "base/prefs/animate.h"

typedef struct stride {
    float phase;
    float turn, wanted_turn; // Of the legs toward the travel: radians to the left.
    float backing;           // From 0 to 1, which plays the stride backward.
    bool is_backward;
    float share; // Of the base layer.
} stride;

void lb_stride_clear(stride *stride);

// Seconds in one stride of a clip. One with no steps to find, such as a swim, counts as a single stride.
double lb_stride_period(const limber_clip *clip);

// Where in a clip it has the phase of those that are playing.
double lb_stride_find_time(const stride *stride, const limber_clip *clip);

// Returns how many strides pass. `velocity` is in the avatar's own axes.
float lb_stride_update(stride *stride, const layer *layer, const float shares[MOST_TRACKS], const limber_bank *bank,
                       const animate_prefs *prefs, vec3 velocity, float seconds);

// Turns the legs toward the travel, and leaves the chest as it faced.
void lb_stride_steer(const stride *stride, const rest_body *body, limber_pose *pose);

#endif
