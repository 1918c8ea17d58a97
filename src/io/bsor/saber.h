// Where a player's hand is on a Beat Saber saber. A replay has only the saber, whose origin and angle differ with the
// platform and with the player's settings.
#ifndef LIMBER_IO_BSOR_SABER_H
#define LIMBER_IO_BSOR_SABER_H

#include "base/quat.h"

// The runtime that tracked the controllers.
typedef enum saber_runtime { SABER_OCULUS, SABER_OPENVR, SABER_OPENXR_STEAM, SABER_OPENXR_OTHER } saber_runtime;

// Only a wrist turns a hand as sharply as a flick does, so the point in the saber's frame that is least accelerated in
// flicks is at the wrist. These are the normal equations of that fit. Zeroed at first.
typedef struct flicks {
    vec3 matrix[3], right_side;
    float count, seconds;
} flicks;

// Adds three poses of a saber, each `interval` seconds after the last, if they are of a flick.
void lb_flicks_add(flicks *flicks, transform before, transform now, transform after, float interval);

typedef struct saber_hold {
    transform grip;   // The grip pose, under the default preferences, in the saber's frame.
    float correction; // Metres by which the flicks moved it from where the file has it.
} saber_hold;

// `on_controller` is the saber in its controller's frame, or NULL if the file does not say.
saber_hold lb_saber_hold(saber_runtime runtime, const transform *on_controller, const flicks *flicks, limber_side side);

#endif
