// The user's size, estimated as they play, and the scale that fits it to an avatar.
#ifndef LIMBER_TRACK_USER_SIZE_H
#define LIMBER_TRACK_USER_SIZE_H

#include "rig/rest_body.h"
#include "track/devices.h"

#define LOWEST_EYE_HEIGHT 0.9f // A small child's. A headset that starts lower is on a desk or the floor.
#define HIGHEST_EYE_HEIGHT 2.2f

// Lengths are the user's.
typedef struct user_size {
    float eye_height;   // Standing.
    float arm_span;     // Wrist to wrist.
    float standing_for; // Seconds seen at about that height: the longer, the slower the estimate moves.
    float lower_for;    // Seconds spent steadily below it since then.
    float span_seen;    // 0 while the arm span is only a guess from the height, rising to 1.
    float height;       // The last reading, and how far it is ahead of its smoothed self.
    float height_lead;
    float unrest; // The largest such lead of late.
} user_size;

// A tracked position p reaches the avatar as scale * p + (0, lift, 0).
typedef struct tracking_fit {
    float scale, lift;
} tracking_fit;

// Starts from the first sight of the headset. `floor` is the height of the ground under the user, and `share` is how
// much of their standing height they are taken to have.
void lb_user_size_start(user_size *size, transform headset, float floor, float share);
void lb_user_size_watch_head(user_size *size, const transform *headset, float floor, float seconds);
void lb_user_size_watch_wrists(user_size *size, const transform *headset, const vec3 wrist[SIDE_COUNT], float seconds);

tracking_fit lb_tracking_fit(float eye_height, float arm_span, const rest_body *rest, const preferences *prefs);

#endif
