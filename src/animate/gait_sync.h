// Keeps every walk and run that is playing at one phase, and advances that phase at the rate which matches the ground
// speed. It also turns the legs toward the direction of travel.
#ifndef LIMBER_ANIMATE_GAIT_SYNC_H
#define LIMBER_ANIMATE_GAIT_SYNC_H

#include "animate/layer.h"
#include "base/prefs/animate.h"

typedef struct gait_sync {
    float phase;             // Through a stride of two steps, from 0 to 1.
    float turn, wanted_turn; // Of the legs toward the travel: radians to the left.
    float reversal;          // 0 plays the stride forward, and 1 backward.
    bool is_backward;
    float share; // How much of the base layer is walks and runs.
} gait_sync;

void lb_gait_sync_clear(gait_sync *gait_sync);

// Seconds in one stride of a clip. One with no steps to find, such as a swim, counts as a single stride.
double lb_gait_sync_period(const limber_clip *clip);

// Where in a clip it has the phase of those that are playing.
double lb_gait_sync_find_time(const gait_sync *gait_sync, const limber_clip *clip);

// Returns how many strides pass. `velocity` is in the avatar's own axes.
float lb_gait_sync_update(gait_sync *gait_sync, const layer *layer, const float shares[MOST_TRACKS],
                          const limber_bank *bank, const animate_prefs *prefs, vec3 velocity, float seconds);

// Turns the legs toward the travel, and leaves the chest as it faced.
void lb_gait_sync_steer(const gait_sync *gait_sync, const rest_body *body, limber_pose *pose);

#endif
