// Four-wide SIMD for vectors and quaternions. It uses the compiler's vector types where they exist, and elsewhere plain
// C that gives the same bits.
#ifndef LIMBER_BASE_QUAD_H
#define LIMBER_BASE_QUAD_H

#include "base/quat.h"

#if defined(__GNUC__) && (defined(__SSE2__) || defined(__aarch64__) || defined(__wasm_simd128__))

typedef float quad __attribute__((vector_size(16)));
typedef int32_t quad_bits __attribute__((vector_size(16)));

#define QUAD(a, b, c, d) ((quad){a, b, c, d})
#define quad_part(q, i) ((q)[i])

// As integers, since SSE2 can only shuffle those without a copy. The parts must be constants.
#ifdef __clang__
#define quad_pick(q, a, b, c, d) ((quad)__builtin_shufflevector((quad_bits)(q), (quad_bits){0}, a, b, c, d))
#else
#define quad_pick(q, a, b, c, d) ((quad)__builtin_shuffle((quad_bits)(q), (quad_bits){a, b, c, d}))
#endif

static inline quad quad_add(quad a, quad b) {
    return a + b;
}

static inline quad quad_sub(quad a, quad b) {
    return a - b;
}

static inline quad quad_mul(quad a, quad b) {
    return a * b;
}

#else

typedef struct quad {
    float part[4];
} quad;

#define QUAD(a, b, c, d) ((quad){{a, b, c, d}})
#define quad_part(q, i) ((q).part[i])

static inline quad quad_pick(quad q, int a, int b, int c, int d) {
    return QUAD(q.part[a], q.part[b], q.part[c], q.part[d]);
}

static inline quad quad_add(quad a, quad b) {
    return QUAD(a.part[0] + b.part[0], a.part[1] + b.part[1], a.part[2] + b.part[2], a.part[3] + b.part[3]);
}

static inline quad quad_sub(quad a, quad b) {
    return QUAD(a.part[0] - b.part[0], a.part[1] - b.part[1], a.part[2] - b.part[2], a.part[3] - b.part[3]);
}

static inline quad quad_mul(quad a, quad b) {
    return QUAD(a.part[0] * b.part[0], a.part[1] * b.part[1], a.part[2] * b.part[2], a.part[3] * b.part[3]);
}

#endif

// Any four floats in a row, however they are aligned.
static inline quad quad_load(const void *floats) {
    quad q;
    memcpy(&q, floats, sizeof q);
    return q;
}

static inline void quad_store(void *floats, quad q) {
    memcpy(floats, &q, sizeof q);
}

#define quad_spread(q, part) quad_pick(q, part, part, part, part)

static inline quad quad_scale(quad q, float k) {
    return quad_mul(q, QUAD(k, k, k, k));
}

static inline quad quad_from_vec3(vec3 v) {
    return QUAD(v.x, v.y, v.z, 0);
}

static inline vec3 quad_to_vec3(quad q) {
    return (vec3){quad_part(q, 0), quad_part(q, 1), quad_part(q, 2)};
}

// A transform's position, with its fourth part to be ignored.
static inline quad quad_position(const transform *t) {
    return quad_load(t);
}

static inline void quad_store_transform(transform *t, quad position, quad rotation) {
    quad_store(t, position);
    quad_store(&t->rotation, rotation);
}

// The functions below give the same results as their namesakes in quat.h and vector.h.
static inline float quad_dot(quad a, quad b) {
    quad products = quad_mul(a, b);
    quad pairs = quad_add(products, quad_pick(products, 1, 0, 3, 2));
    return quad_part(quad_add(pairs, quad_pick(pairs, 2, 3, 0, 1)), 0);
}

static inline quad quad_quat_mul(quad a, quad b) {
    const quad sign = QUAD(1, 1, 1, -1);
    quad along = quad_mul(quad_mul(quad_pick(a, 0, 1, 2, 0), quad_pick(b, 3, 3, 3, 0)), sign);
    quad ahead = quad_mul(quad_mul(quad_pick(a, 1, 2, 0, 1), quad_pick(b, 2, 0, 1, 1)), sign);
    quad behind = quad_mul(quad_pick(a, 2, 0, 1, 2), quad_pick(b, 1, 2, 0, 2));
    return quad_add(quad_add(quad_mul(quad_spread(a, 3), b), along), quad_sub(ahead, behind));
}

static inline quad quad_cross(quad a, quad b) {
    quad rolled = quad_sub(quad_mul(a, quad_pick(b, 1, 2, 0, 3)), quad_mul(quad_pick(a, 1, 2, 0, 3), b));
    return quad_pick(rolled, 1, 2, 0, 3);
}

static inline quad quad_rotate(quad q, quad v) {
    quad across = quad_cross(q, v);
    quad t = quad_add(across, across);
    return quad_add(quad_add(v, quad_mul(t, quad_spread(q, 3))), quad_cross(q, t));
}

#endif
