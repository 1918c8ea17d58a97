#include "limber/movement.h"

const char *limber_movement_name(limber_movement movement) {
    static const char *const names[LIMBER_MOVEMENT_COUNT] = {"idle", "walk",  "run",    "fast_run", "airborne",
                                                             "swim", "climb", "crouch", "sneak",    "dash"};
    return movement >= 0 && movement < LIMBER_MOVEMENT_COUNT ? names[movement] : NULL;
}
