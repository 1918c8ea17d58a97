// Each kind of camera places the view.
#ifndef LIMBER_CHARACTER_CAMERA_MODES_H
#define LIMBER_CHARACTER_CAMERA_MODES_H

#include "character/camera/camera.h"

void lb_camera_follow(limber_camera *camera, const limber_camera_input *input);
void lb_camera_first_person(limber_camera *camera, const limber_camera_input *input);
void lb_camera_frame_group(limber_camera *camera, const limber_camera_input *input);

#endif
