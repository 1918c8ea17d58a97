// The number that one body is solved in, or several bodies at once. A file that sets LANES to 4, 8 or 16 before
// including this gets compiler vectors, with a body in each lane; every other file gets plain floats, and plain C.
//
// Code that is to serve both keeps to these rules, and then gives the same bits at any width:
// - What differs between bodies is a `real`. A `float`, `int` or `bool` is the same in every lane.
// - A comparison gives a `mask`. Combine masks with & and |, and branch on one only to skip work: `any_lane`.
// - Where a float must become a real, say `wide`. base/widen.h does that for the arguments of the usual functions.
#ifndef LIMBER_BASE_REAL_H
#define LIMBER_BASE_REAL_H

#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef LANES
#define LANES 1
#endif

#if LANES > 1
#include "base/real_lanes.h"
#else

typedef float real;
typedef int32_t lane_int;
typedef int mask;

#define wide(x) ((float)(x))
#define in_lane(x, lane) (x)
#define any_lane(where) ((where) != 0)
#define all_lanes(where) ((where) != 0)

// A real, or a struct of them. Only the one that is picked is computed here, but in lanes both are.
#define pick(where, a, b) ((where) ? (float)(a) : (float)(b))
#define pick_struct(where, a, b) ((where) ? (a) : (b))

// Assigns either, in the lanes of the mask. Bracket a compound literal.
#define set_where(where, target, value) ((where) ? (void)((target) = (value)) : (void)0)

// Work for what only a body that is solved alone can have, such as trackers. Lanes leave it out.
#define ALONE(...) __VA_ARGS__

// Marks the declaration of a function that is compiled at every width.
#define EACH_WIDTH

static inline float lesser(float a, float b) {
    return a < b ? a : b;
}

static inline float greater(float a, float b) {
    return a > b ? a : b;
}

// 2^-n, for a whole n from 0 to 126.
static inline float power_of_half(float n) {
    uint32_t bits = (uint32_t)(127 - (int32_t)n) << 23U;
    float power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

#endif

#define is_not(where) ((where) == 0)

#endif
