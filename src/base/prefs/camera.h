// The preferences of cameras and ragdolls.
#ifndef LIMBER_BASE_PREFS_CAMERA_H
#define LIMBER_BASE_PREFS_CAMERA_H

#include "base/prefs/table.h"

// clang-format off
#define CAMERA_PREFS(NUMBER, SWITCH, CHOICE) \
    NUMBER(orbit_distance, "camera.orbit.distance", "m", 4, 0, 100, \
           "How far the orbit camera starts from the character.")
// clang-format on

DECLARE_PREFS(camera_prefs, lb_camera_prefs, CAMERA_PREFS);

#endif
