// Where the wrist is on a hand's device.
#ifndef LIMBER_TRACK_GRIP_H
#define LIMBER_TRACK_GRIP_H

#include "track/devices.h"

// The canonical hand bone as seen from a hand device, in the user's metres.
transform lb_wrist_on_device(const preferences *prefs, limber_side side);

// Writes the settings under which that would be `wrist`, as members of a JSON object.
limber_status lb_grip_write(const preferences *prefs, limber_side side, transform wrist, char *text, size_t capacity,
                            limber_error *error);

#endif
