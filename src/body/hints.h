// What the fitted predictor suggests to the rules. All zero when it is off.
#ifndef LIMBER_BODY_HINTS_H
#define LIMBER_BODY_HINTS_H

#include "rig/pose.h"

// Body space.
typedef struct hints {
    vec3 hips, chest, neck;  // Turns to add to the plain torso's.
    real swivel[SIDE_COUNT]; // Of each elbow from its relaxed pole, as lb_pole_swivel takes it.

    real trust_feet; // How much the rest counts, 0 to 1.
    struct foot_hint {
        vec3 place;   // Where the foot is.
        vec3 landing; // Where it comes down next, less the head's travel until then.
        real yaw;
        real swinging;  // -1 for surely planted, 1 for surely in the air.
        real remaining; // Seconds until it lands.
    } foot[SIDE_COUNT];
} hints;

#endif
