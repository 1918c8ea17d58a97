// Two small networks guess from one sample where on the body a tracker is, and how the bone under it lies. They are
// given no tracker's rotation, so a guess does not depend on any mount.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_GUESS_H
#define LIMBER_TRACK_CALIBRATION_FIT_GUESS_H

#include "track/calibration/fit/sample.h"

// The negative log-likelihood of each site on the body, shifted so that the likeliest is 0.
typedef struct site_costs {
    float of[LIMBER_ROLE_COUNT][2]; // Below the role's joint, and above it. The unknown role is off the body.
} site_costs;

// In the same space as the sample.
typedef struct bone_guess {
    vec3 joint;                 // The one that the tracker's role names.
    vec3 long_axis, cross_axis; // The canonical bone's X and Y on an arm, and elsewhere its Y and X.

    // Standard deviations: of the joint horizontally and vertically, in metres, and of the two axes, in radians.
    float horizontal_sigma, vertical_sigma, long_sigma, cross_sigma;
} bone_guess;

site_costs lb_guess_site(const device_sample *sample, float eye_height, int device);

// `device` gives the slot of each tracker's role, or LIMBER_NONE.
bone_guess lb_guess_bone(const device_sample *sample, float eye_height, const int device[LIMBER_ROLE_COUNT],
                         limber_role role, bool is_above);

#endif
