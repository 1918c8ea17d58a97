// A first pass over a recording, which finds the calibration to solve it with.
#ifndef LIMBER_CLI_SURVEY_H
#define LIMBER_CLI_SURVEY_H

#include "solver.h"

extern const option as_live_option;
#define SURVEY_OPTIONS &as_live_option, &calibrate_at_option

// Reads `tracking` through and rewinds it. The solver's calibrator and body then start from what was found.
void survey(tracking *tracking, solver *solver, const arguments *arguments);

#endif
