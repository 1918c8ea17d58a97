#include "body/tuning.h"

#define START(name, start, ...) .name = (start),
const tuning lb_fitted_tuning = {TUNING_TABLE(START)};
