// What a character is doing: the character controller decides it, and animation plays it.
#ifndef LIMBER_MOVEMENT_H
#define LIMBER_MOVEMENT_H

#include "limber/base.h"

typedef int32_t limber_movement;
enum {
    LIMBER_MOVEMENT_IDLE = 0,
    LIMBER_MOVEMENT_WALK,
    LIMBER_MOVEMENT_RUN,
    LIMBER_MOVEMENT_FAST_RUN,
    LIMBER_MOVEMENT_AIRBORNE,
    LIMBER_MOVEMENT_SWIM,
    LIMBER_MOVEMENT_CLIMB,
    LIMBER_MOVEMENT_CROUCH, // Crouched and still.
    LIMBER_MOVEMENT_SNEAK,  // Crouched and moving.
    LIMBER_MOVEMENT_DASH,
    LIMBER_MOVEMENT_COUNT // As of this header. A later library may know more.
};

// The name that files use, such as "fast_run". NULL past the last.
LIMBER_API const char *limber_movement_name(limber_movement movement);

#endif
