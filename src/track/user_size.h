// The user's size, estimated as they play, and the scale that fits it to an avatar.
#ifndef LIMBER_TRACK_USER_SIZE_H
#define LIMBER_TRACK_USER_SIZE_H

#include "rig/rest_body.h"
#include "track/size/contest.h"

#define SPAN_PER_EYE_HEIGHT 0.86f

// Lengths are the user's. A body has one of these, and so has a calibrator.
typedef struct user_size {
    float eye_height; // Standing. It glides to `goal`.
    float arm_span;   // Wrist to wrist.
    float span_seen;  // 0 while the arm span is only a guess from the height, rising to 1.
    sign_memory signs;
    contest contest;
    float since_tick, lost_for; // Seconds.

    // From the last weighing.
    float goal;
    rise rise;
    bool is_spread;
    bool has_always_sat; // On one spot, and for longer than people hold a squat.
} user_size;

// A tracked position p reaches the avatar as scale * p + (0, lift, 0).
typedef struct tracking_fit {
    float scale, lift;
} tracking_fit;

// Starts from the first sight of the user, who is taken to have this share of their standing height.
void lb_user_size_start(user_size *size, const user_view *view, float share);

// Puts a height that is known from elsewhere in place of what has been seen. Play can still overturn it.
void lb_user_size_tell(user_size *size, float eye_height, bool is_measured);

// `is_low` if the host says that the user is not standing.
void lb_user_size_learn(user_size *size, const user_view *view, bool is_low, float seconds);

// In place of that, for a frame with no headset. One that is lost for long has been taken off.
void lb_user_size_miss(user_size *size, float seconds);

// The standing eye height, without its glide.
typedef struct user_height {
    float metres;
    bool is_seen;     // It is more than a guess.
    bool is_measured; // The user has shown that they stand there.
    bool is_certain;  // And in a way that nobody on a seat could.
    bool is_seated;   // They are on a seat now, and have never been seen standing.
    bool is_raised;   // The headset is now above it, as on a step or a shelf.
} user_height;

user_height lb_user_height(const user_size *size);

// Whether the estimate is good enough to be saved over this measured eye height.
bool lb_user_size_overrules(const user_size *size, float measured);

tracking_fit lb_tracking_fit(float eye_height, float arm_span, const rest_body *rest, const preferences *prefs);

#endif
