// Which way a camera looks.
#ifndef LIMBER_CHARACTER_CAMERA_ANGLES_H
#define LIMBER_CHARACTER_CAMERA_ANGLES_H

#include "character/camera/camera.h"

// The player's, or the mode's fixed ones. They leave out recoil, the lock's swing and the crane.
view_angles lb_camera_angles(const limber_camera *camera);

// Sets the player's angles, as far as the mode's limits allow.
void lb_camera_set_angles(limber_camera *camera, view_angles angles);

// Turns the player's angles with a platform, or toward what is locked on to, as seen from `from`.
void lb_camera_turn(limber_camera *camera, const limber_character_report *character, vec3 from, float seconds);

#endif
