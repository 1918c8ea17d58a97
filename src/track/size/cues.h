// The cues to the user's size that the devices give at one instant. hypothesis.c turns them into evidence.
#ifndef LIMBER_TRACK_SIZE_CUES_H
#define LIMBER_TRACK_SIZE_CUES_H

#include "track/devices.h"

#define HIGHEST_FOOT 0.2f // Of a tracker on a foot that is down, in eye heights.

enum { LEG_TRACKERS = 4 };

// One frame's devices, in the user's metres, with the ground under them at y = 0.
typedef struct user_view {
    transform headset;
    bool has_wrist[SIDE_COUNT];
    vec3 wrist[SIDE_COUNT];
    int tracker_count;
    vec3 lowest[LEG_TRACKERS]; // Of the body trackers, the lowest first.
} user_view;

void lb_view_add_tracker(user_view *view, vec3 position);

// Updated in every frame. Lengths are in metres.
typedef struct head_motion {
    float height;    // That the eyes would have if the head were level.
    float slow_lead; // That height minus its smoothed value, for a long half-life and for a short one.
    float fast_lead;
    float vertical_motion; // The recent peak of |slow_lead|.
    float jumps;           // How surely its present rise is a jump, from 0 to 1.
    float jump_height;     // How much of the height a jump could account for.
} head_motion;

typedef struct hand_motion {
    vec3 last;       // The wrist at the last update.
    vec3 stopped_at; // Where it last came to rest.
    vec3 head_then;  // Where the headset was then.
    float reach;     // Smoothed. size_cues defines it.
} hand_motion;

typedef struct cue_memory {
    head_motion head;
    hand_motion hand[SIDE_COUNT];
    float reach_of_both;  // Smoothed, like that of each hand.
    transform stopped_at; // Where the headset last came to rest.
    float still_for;      // Seconds since then.
    bool was_left;        // A hand has gone on moving without it.
} cue_memory;

// Each float says how far its statement holds, from 0 to 1, unless it is a length.
typedef struct size_cues {
    vec3 across;   // From the left wrist to the right along the floor, or zero.
    vec3 position; // Of the headset.
    float height;  // See head_motion.
    float worn;    // The headset moves as a worn one does, or the hands are where its wearer's would be.
    bool is_off;   // Neither has been true for several seconds.
    float upright; // It is within about 35 degrees of level.
    float steady;  // It is nearly level, and neither rising nor falling.
    float bobs;    // It rises and falls as a walker's does.

    // The eye height of an average person whose straight arm is just long enough to hold the hands where they are. Bent
    // arms make it less than the user's. It is 0 with no hand in use.
    float reach;
    float hanging, spread; // The arms are held so, and so are probably straight.
    float swinging;        // They move so fast that they will soon have been straight.

    float lowest_tracker, lower_wrist; // Heights, or INFINITY.
    float legs_away;                   // The feet or knees are too far from under the head to be stood on.
} size_cues;

void lb_cues_start(cue_memory *memory, const user_view *view);

// `standing` is the eye height that a jump would start from.
void lb_cues_follow_head(head_motion *head, const transform *headset, float standing, float seconds);

// `eye_height` need only be roughly the user's.
size_cues lb_cues_read(cue_memory *memory, const user_view *view, float eye_height, float seconds);

#endif
