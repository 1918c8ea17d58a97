// Takes outliers (jumps) and jitter out of a body tracker's position. It adds an offset no larger than the faults that
// it has measured, so clean motion passes with no lag.
#ifndef LIMBER_TRACK_OUTLIER_FILTER_H
#define LIMBER_TRACK_OUTLIER_FILTER_H

#include "base/vector.h"

// In the user's metres.
typedef struct outlier_filter {
    vec3 position, velocity; // As the device gave them, except that a jump leaves the velocity unchanged.
    vec3 innovation;         // The last sample minus its prediction at constant velocity.
    float peak_innovation;   // The longest recent innovation, which decays.
    float noise_variance;    // The variance of the jitter.
    float power;             // The mean square of the innovations.

    vec3 jump_offset;       // The offset that still hides past jumps.
    float since_jump;       // Seconds.
    vec3 smoothing_offset;  // The offset from the device's position to the smoothed one.
    vec3 smoothed_velocity; // The velocity of the smoothed position.
} outlier_filter;

// Resets the filter, for a sample that has no usable one before it.
void lb_outlier_filter_start(outlier_filter *filter, vec3 position);

// Whether a sample, `interval` seconds after the last, is somewhere that a limb could not have reached.
bool lb_outlier_filter_is_jump(const outlier_filter *filter, vec3 position, float interval);

// Returns the position to use.
vec3 lb_outlier_filter_update(outlier_filter *filter, vec3 position, float interval, bool is_jump);

#endif
