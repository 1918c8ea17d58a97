// Made-up avatars, no two alike, for timing a batch.
#ifndef LIMBER_CLI_BENCH_CROWD_H
#define LIMBER_CLI_BENCH_CROWD_H

#include "limber/rig.h"

// The same for the same index. The caller destroys it.
limber_rig *make_crowd_rig(size_t index);

#endif
