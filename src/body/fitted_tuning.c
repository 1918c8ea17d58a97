#include "body/tuning.h"

#define START(name, points, start, ...) .name = (start),
const tuning lb_fitted_tuning = {TUNING_TABLE(START)};
