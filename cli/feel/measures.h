// What a character's settings do, found by playing. Nothing here is worked out from a preference.
#ifndef LIMBER_CLI_FEEL_MEASURES_H
#define LIMBER_CLI_FEEL_MEASURES_H

#include "feel/trial.h"

// In metres and seconds. NaN is a jump that never ends.
typedef struct feel {
    float speed_strolling, speed_walking, speed_sprinting;
    float jump_standing, jump_walking, jump_sprinting, jump_tapped, jump_double;
    float air_time, jump_length;
    float coyote_window, buffer_window;
    float highest_step, highest_ledge;
    float slope_drift, platform_drift;
    float facing;
} feel;

// It changes the trial's preferences as it goes.
feel measure_feel(trial *trial);

#endif
