// The arms, the parts of the legs and their solvers, compiled once more at the width that LANES has.
#include "base/widen.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "body/steps/arms.c"
#include "body/steps/foot_free.c"
#include "body/steps/foot_stand.c"
#include "body/steps/inertia.c"
#include "solve/elbow.c"
#include "solve/foot.c"
#include "solve/limb.c"
#include "solve/pole.c"
#include "solve/shoulder.c"
// NOLINTEND(bugprone-suspicious-include)
