#include "body/lanes/widths.h"

#if HAS_EIGHT_LANES
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#define HAS_PUSHED_TARGET
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq,tune=skylake-avx512,prefer-vector-width=512")
#endif

#define LANES 16
#include "body/lanes/each_width.h"

__attribute__((flatten)) void lb_lanes_run_16(const lane_group *group) {
    run_lanes(group);
}

#include "body/lanes/target_end.h"
#endif
