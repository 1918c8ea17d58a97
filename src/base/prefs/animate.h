// The preferences of animation.
#ifndef LIMBER_BASE_PREFS_ANIMATE_H
#define LIMBER_BASE_PREFS_ANIMATE_H

#include "base/prefs/table.h"

// clang-format off
#define ANIMATE_PREFS(NUMBER, SWITCH, CHOICE) \
    NUMBER(crossfade, "animate.crossfade", "s", 0.2f, 0, 10, \
           "How long a change of clip takes.")
// clang-format on

DECLARE_PREFS(animate_prefs, lb_animate_prefs, ANIMATE_PREFS);

#endif
