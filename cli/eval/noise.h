// What real hardware adds to perfect tracking: sensor noise, and hands held a little off what the solver is told.
#ifndef LIMBER_CLI_EVAL_NOISE_H
#define LIMBER_CLI_EVAL_NOISE_H

#include "files/tracking.h"

typedef struct noise {
    uint64_t state;
    quat grip_error[2];
} noise;

// The same name and seed give the same noise.
noise noise_for(const char *name, int seed);
void add_noise(noise *noise, worn_devices *worn);

#endif
