// A first pass over a recording, which finds the calibration to solve it with.
#ifndef LIMBER_CLI_TAKE_FIRST_PASS_H
#define LIMBER_CLI_TAKE_FIRST_PASS_H

#include "take/solver.h"

extern const option as_live_option;
#define FIRST_PASS_OPTIONS &as_live_option, &calibrate_at_option

// Reads `tracking` through and rewinds it. The solver's calibrator and body then start from what was found.
void run_first_pass(tracking *tracking, solver *solver, const arguments *arguments);

#endif
