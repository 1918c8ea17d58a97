// A low-pass filter for a recording's poses. It looks as far ahead as behind, and so adds no lag.
#ifndef LIMBER_CLI_TAKE_SMOOTHER_H
#define LIMBER_CLI_TAKE_SMOOTHER_H

#include "files/tracking.h"

extern const option smooth_option;

typedef struct smoother smoother;

// NULL without --smooth.
smoother *smoother_create(const arguments *arguments);
void smoother_destroy(smoother *smoother);

// As tracking_read, but smoothed.
const limber_input *smoother_read(smoother *smoother, tracking *tracking);

#endif
