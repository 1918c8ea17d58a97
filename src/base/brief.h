// Vectors and rotations in two words each, to one part in 8,000: for what a body need only remember roughly.
#ifndef LIMBER_BASE_BRIEF_H
#define LIMBER_BASE_BRIEF_H

#include "base/quat.h"

enum { BRIEF_BITS = 21, BRIEF_DROPPED = 32 - BRIEF_BITS };

// The leading bits of three floats. Zeroed, it is the zero vector, or no rotation.
typedef struct brief {
    uint32_t low, high;
} brief;

static inline uint64_t brief_part(float x) {
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return (bits + (1U << (BRIEF_DROPPED - 1U))) >> BRIEF_DROPPED;
}

static inline float brief_float(uint64_t part) {
    uint32_t bits = (uint32_t)part << BRIEF_DROPPED;
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

static inline brief brief_from_vec3(vec3 v) {
    uint64_t all = brief_part(v.x) | brief_part(v.y) << BRIEF_BITS | brief_part(v.z) << (2U * BRIEF_BITS);
    return (brief){(uint32_t)all, (uint32_t)(all >> 32U)};
}

static inline vec3 brief_to_vec3(brief kept) {
    uint64_t all = kept.low | (uint64_t)kept.high << 32U;
    return (vec3){brief_float(all), brief_float(all >> BRIEF_BITS), brief_float(all >> (2U * BRIEF_BITS))};
}

static inline brief brief_from_quat(quat rotation) {
    return brief_from_vec3(quat_to_turn(rotation));
}

static inline quat brief_to_quat(brief kept) {
    return quat_from_turn(brief_to_vec3(kept));
}

#endif
