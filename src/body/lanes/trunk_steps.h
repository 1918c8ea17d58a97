// The steps before the limbs and their solvers, compiled once more at the width that LANES has.
#include "base/widen.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "body/steps/allowance.c"
#include "body/steps/gait.c"
#include "body/steps/hints.c"
#include "body/steps/homes.c"
#include "body/steps/landing.c"
#include "body/steps/lift.c"
#include "body/steps/motion.c"
#include "body/steps/predictor.c"
#include "body/steps/rhythm.c"
#include "body/steps/stance.c"
#include "body/steps/torso.c"
#include "body/steps/torso_plan.c"
#include "body/steps/yaw.c"
#include "solve/spine.c"
// NOLINTEND(bugprone-suspicious-include)
