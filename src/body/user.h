// The user's size. `floor` is the height of the ground under them.
#ifndef LIMBER_BODY_USER_H
#define LIMBER_BODY_USER_H

#include "base/quad.h"
#include "body/body.h"

// Until the headset is seen, the body stands at the origin as if its user were its own size.
void lb_user_start(limber_body *body, frame *frame, float floor);

// `lever` goes from each hand's device to its wrist.
void lb_user_watch(limber_body *body, const devices *devices, const quad lever[SIDE_COUNT], float floor, float seconds);

// Also reports the fit.
tracking_fit lb_user_fit(limber_body *body, bool is_desktop);

#endif
