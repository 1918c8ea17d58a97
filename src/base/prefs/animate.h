// The preferences of animation.
#ifndef LIMBER_BASE_PREFS_ANIMATE_H
#define LIMBER_BASE_PREFS_ANIMATE_H

#include "base/prefs/table.h"

// clang-format off
#define ANIMATE_PREFS(NUMBER, SWITCH, CHOICE) \
    NUMBER(crossfade, "animate.crossfade", "s", 0.2f, 0, 10, \
           "How long a change of clip takes.") \
    SWITCH(matches_speed, "animate.stride.match", 1, \
           "Plays walks and runs at the pace of the ground speed. Turn it off where root motion moves the avatar.") \
    NUMBER(slowest, "animate.stride.slowest", "", 0.2f, 0, 1, \
           "The least multiple of its own pace at which a walk or run is played. Below it the feet slide.") \
    NUMBER(fastest, "animate.stride.fastest", "", 4, 1, 20, \
           "The greatest multiple of its own pace at which a walk or run is played. Above it the feet slide.") \
    SWITCH(steers, "animate.stride.steer", 1, \
           "Turns the legs toward sideways travel, and plays the stride backward for backward travel.") \
    NUMBER(look_weight, "animate.look.weight", "", 0.85f, 0, 1, \
           "How much of the way to its target a looking part turns.") \
    NUMBER(look_cone, "animate.look.cone", "rad", 1.3089969f, 0, 2.6f, \
           "How far from the animated gaze a target is followed. The look lets go over the next 15 degrees.") \
    NUMBER(look_time, "animate.look.time", "s", 0.4f, 0, 10, \
           "How long a look takes to engage or let go.") \
    NUMBER(swim_clearance, "animate.swim.clearance", "m", 0.04f, -1, 1, \
           "How far above the waterline a swimmer's eyes and head joint are held.") \
    NUMBER(foot_reach, "animate.feet.reach", "", 0.65f, 0, 1, \
           "How far above or below the avatar's placement a foot finds ground, as a share of the leg's length.")
// clang-format on

DECLARE_PREFS(animate_prefs, lb_animate_prefs, ANIMATE_PREFS);

#endif
