// What one moment suggests about a tracker, going by how people move: where on the body it is, and how the bone under
// it lies. A guess uses no tracker's rotation, so it does not depend on any mount.
#ifndef LIMBER_TRACK_CALIBRATION_GUESS_H
#define LIMBER_TRACK_CALIBRATION_GUESS_H

#include "track/calibration/moment.h"

// Negative log-likelihoods, from 0 for the likeliest.
typedef struct site_costs {
    float of[LIMBER_ROLE_COUNT][2]; // Below the role's joint, and above it. The unknown role is off the body.
} site_costs;

// In the moment's space.
typedef struct bone_guess {
    vec3 joint;                 // The one that the tracker's role names.
    vec3 long_axis, cross_axis; // The canonical bone's X and Y on an arm, and elsewhere its Y and X.

    // The usual errors, in metres and radians.
    float level_slack, height_slack, long_slack, cross_slack;
} bone_guess;

site_costs lb_guess_site(const moment *moment, float eye_height, int device);

// `device` has the device of each tracker's role, or LIMBER_NONE.
bone_guess lb_guess_bone(const moment *moment, float eye_height, const int device[LIMBER_ROLE_COUNT], limber_role role,
                         bool is_above);

#endif
