// One yard is 64 normalised quaternion products in scalar code, as four independent chains of 16.
#include "bench/yardstick.h"

#include "common/system.h"
#include "limber/base.h"

#include <math.h>

enum { CHAIN_COUNT = 4, CHAIN_LENGTH = 16, YARDS_TIMED = 2000 };

// Hamilton's product, summed from left to right: another grouping would be another unit.
static void advance(limber_quat *chain, limber_quat by) {
    limber_quat at = *chain;
    float x = at.w * by.x + at.x * by.w + at.y * by.z - at.z * by.y;
    float y = at.w * by.y - at.x * by.z + at.y * by.w + at.z * by.x;
    float z = at.w * by.z + at.x * by.y - at.y * by.x + at.z * by.w;
    float w = at.w * by.w - at.x * by.x - at.y * by.y - at.z * by.z;
    float shrink = 1 / sqrtf(x * x + y * y + z * z + w * w);
    *chain = (limber_quat){x * shrink, y * shrink, z * shrink, w * shrink};
}

double time_yard(void) {
    volatile float opaque = 0.3f; // Keeps the compiler from working the answer out, or from dropping it.
    limber_quat by = {opaque, 0.1f, 0.2f, 0.9f};
    limber_quat chains[CHAIN_COUNT];
    for (int i = 0; i < CHAIN_COUNT; i++)
        chains[i] = (limber_quat){opaque * (float)i, 0, 0, 1};

    double start = now();
    for (int link = 0; link < YARDS_TIMED * CHAIN_LENGTH; link++)
        for (int i = 0; i < CHAIN_COUNT; i++)
            advance(&chains[i], by);
    double seconds = now() - start;

    for (int i = 0; i < CHAIN_COUNT; i++)
        opaque += chains[i].w;
    return seconds / YARDS_TIMED;
}
