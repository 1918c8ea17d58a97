// What real hardware adds to perfect tracking.
#include "eval/noise.h"

#include "util/hash.h"

#define GRIP_ERROR (15 * DEGREES)
#define POSITION_NOISE 0.0003f // Standard deviations on each axis.
#define ROTATION_NOISE (0.05f * DEGREES)

// From 0 up to 1. These are the numbers of POSIX's erand48, which Windows lacks.
static double uniform(noise *noise) {
    noise->state = (noise->state * 0x5DEECE66DU + 11) & 0xFFFFFFFFFFFFU;
    return (double)noise->state * 0x1p-48;
}

// By the Box-Muller transform.
static float normal(noise *noise) {
    double radius = sqrt(-2 * log(1 - uniform(noise)));
    return (float)(radius * cos(2 * M_PI * uniform(noise)));
}

static vec3 normal_vector(noise *noise, float deviation) {
    float x = normal(noise), y = normal(noise), z = normal(noise);
    return vec3_scale((vec3){x, y, z}, deviation);
}

noise noise_for(const char *name, int seed) {
    noise made = {.state = fnv64_add_text(FNV64_START + (uint64_t)seed, name)};
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        made.grip_error[side] = quat_about(vec3_normalize(normal_vector(&made, 1)), GRIP_ERROR);
    return made;
}

void add_noise(noise *noise, worn_devices *worn) {
    for (int i = 0; i < WORN_COUNT; i++) {
        transform *pose = &worn->devices[i].pose;
        if (i >= WORN_WRISTS)
            pose->rotation = quat_mul(pose->rotation, noise->grip_error[i - WORN_WRISTS]);
        vec3 shake = normal_vector(noise, ROTATION_NOISE);
        pose->rotation = quat_mul(pose->rotation, quat_about(vec3_normalize(shake), vec3_length(shake)));
        pose->position = vec3_add(pose->position, normal_vector(noise, POSITION_NOISE));
    }
}
