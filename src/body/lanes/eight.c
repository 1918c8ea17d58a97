#include "body/lanes/widths.h"

#if HAS_EIGHT_LANES
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2,tune=skylake") // The generic tuning copies structs of vectors with slow string moves.
#endif

#define LANES 8
#include "body/lanes/each_width.h"

void lb_lanes_run_8(const lane_group *group) {
    run_lanes(group);
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
