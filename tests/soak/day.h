// A day of 1,440 minutes. To save time only some are played, and the clock leaps over the rest, as after a sleep.
// With LIMBER_WHOLE_DAY set in the environment, every frame of it is played.
#ifndef LIMBER_TESTS_SOAK_DAY_H
#define LIMBER_TESTS_SOAK_DAY_H

#include <stdbool.h>
#include <stdlib.h>

enum { MINUTES = 24 * 60 };

#define FAR_AWAY 10000.0f // Metres.

// One minute in `usual` is played, and fewer in a build that is not for release.
static inline bool is_played(int minute, int usual) {
#ifndef NDEBUG
    usual *= 8;
#endif
    return minute % usual == 0 || getenv("LIMBER_WHOLE_DAY");
}

#endif
