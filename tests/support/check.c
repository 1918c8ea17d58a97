#include "support/check.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

double distance(limber_vec3 a, limber_vec3 b) {
    return hypot(hypot((double)a.x - b.x, (double)a.y - b.y), (double)a.z - b.z);
}

double degrees_between(limber_quat a, limber_quat b) {
    double apart = hypot(hypot((double)a.x - b.x, (double)a.y - b.y), hypot((double)a.z - b.z, (double)a.w - b.w));
    double together = hypot(hypot((double)a.x + b.x, (double)a.y + b.y), hypot((double)a.z + b.z, (double)a.w + b.w));
    double radians = 4 * (apart < together ? atan2(apart, together) : atan2(together, apart));
    return radians * 180 / acos(-1);
}

float roll(dice *dice, float low, float high) {
    dice->state = dice->state * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * (float)(dice->state >> 40U) / (float)(1U << 24U);
}

// Uniform on the unit sphere of `count` dimensions.
static void roll_unit(dice *dice, float *values, int count) {
    float squared = 0;
    while (squared < 0.01f || squared > 1) {
        squared = 0;
        for (int i = 0; i < count; i++) {
            values[i] = roll(dice, -1, 1);
            squared += values[i] * values[i];
        }
    }
    for (int i = 0; i < count; i++)
        values[i] /= sqrtf(squared);
}

limber_vec3 roll_direction(dice *dice) {
    float v[3] = {0};
    roll_unit(dice, v, 3);
    return (limber_vec3){v[0], v[1], v[2]};
}

limber_quat roll_rotation(dice *dice) {
    float q[4] = {0};
    roll_unit(dice, q, 4);
    return (limber_quat){q[0], q[1], q[2], q[3]};
}

const char *shared_file(const char *name) {
    static char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", SHARED_FOLDER, name);
    FILE *file = fopen(path, "rb");
    if (file) {
        (void)fclose(file);
        return path;
    }
    const char *ci = getenv("CI");
    cr_assert(!ci || strcmp(ci, "true") != 0, "CI needs %s", path);
    cr_skip_test("needs %s", path);
    return NULL;
}
