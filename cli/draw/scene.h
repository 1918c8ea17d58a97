// One frame from one side: the floor, the body, its targets or marks, and the true body if there is one.
#ifndef LIMBER_CLI_SCENE_H
#define LIMBER_CLI_SCENE_H

#include "draw/canvas.h"
#include "files/motion.h"

// The floor is shown from above in a strip, this many pixels tall, under the view's origin. `truth` may be NULL.
void draw_scene(const view *view, double strip_height, const motion *solved, const motion *truth, double time);

#endif
