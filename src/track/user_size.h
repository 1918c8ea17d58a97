// The user's size, estimated as they play, and the scale that fits it to an avatar.
#ifndef LIMBER_TRACK_USER_SIZE_H
#define LIMBER_TRACK_USER_SIZE_H

#include "rig/rest_body.h"
#include "track/size/selector.h"

#define SPAN_PER_EYE_HEIGHT 0.86f

// Lengths are the user's. A body has one of these, and so has a calibrator.
typedef struct user_size {
    float eye_height; // Standing. It follows `goal` smoothly.
    float arm_span;   // Wrist to wrist.
    float span_seen;  // 0 while the arm span is only a guess from the height, rising to 1.
    cue_memory cues;
    height_selector selector;
    float since_tick, lost_for; // Seconds.

    // Results of the last update of the hypotheses.
    float goal;
    rise rise;
    bool is_spread;
    bool has_always_sat; // The user has been seated on one spot from the start, for longer than people hold a squat.
} user_size;

// A tracked position p reaches the avatar as scale * p + (0, lift, 0).
typedef struct tracking_fit {
    float scale, lift;
} tracking_fit;

// Starts from the first frame, in which the head is taken to be at this share of the user's standing height.
void lb_user_size_start(user_size *size, const user_view *view, float share);

// Replaces the estimate with a height that is known from elsewhere. Later play can still overturn it.
void lb_user_size_set(user_size *size, float eye_height, bool is_measured);

// Call it in each frame that has a headset. `is_low` if the host says that the user is not standing.
void lb_user_size_learn(user_size *size, const user_view *view, bool is_low, float seconds);

// Call it in each frame that has no headset. One that is lost for long has been taken off.
void lb_user_size_miss(user_size *size, float seconds);

// The standing eye height, before smoothing.
typedef struct user_height {
    float metres;
    bool is_seen;     // It is more than a guess.
    bool is_measured; // The user has shown that they stand there.
    bool is_certain;  // They have shown it in a way that no seated user could.
    bool is_seated;   // They are on a seat now, and have never been seen standing.
    bool is_raised;   // The headset is now above it, as on a step or a shelf.
} user_height;

user_height lb_user_height(const user_size *size);

// Whether the estimate is good enough to be saved over this measured eye height.
bool lb_user_size_overrules(const user_size *size, float measured);

tracking_fit lb_tracking_fit(float eye_height, float arm_span, const rest_body *rest, const preferences *prefs);

#endif
