// Captures how the user holds their controllers, from a pose in which it is known how the hands lie.
#ifndef LIMBER_CLI_LIVE_GRIP_H
#define LIMBER_CLI_LIVE_GRIP_H

#include "live/kept.h"

#define GRIP_POSE "hold both arms straight out in front, with your wrists straight and your palms down"

// Turns each hand on its controller to match that pose, and keeps the result. If the input, which must be the
// solver's last, does not show that pose, it says so and changes nothing.
void capture_grips(solver *solver, const limber_input *input, kept_files *kept);

#endif
