// Varied motion made by code, for timing: an adult walks, turns, crouches and reaches.
#ifndef LIMBER_CLI_BENCH_WORKOUT_H
#define LIMBER_CLI_BENCH_WORKOUT_H

#include "files/motion.h"

// Only the head and hands are placed.
motion make_workout(void);

#endif
