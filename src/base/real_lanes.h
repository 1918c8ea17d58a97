// base/real.h in the vectors of gcc and clang, which become SSE2, AVX2, AVX-512, NEON or WebAssembly SIMD.
#ifndef LIMBER_BASE_REAL_LANES_H
#define LIMBER_BASE_REAL_LANES_H

#ifdef __SSE2__
#include <immintrin.h>
#endif

typedef float real __attribute__((vector_size(4 * LANES)));
typedef int32_t lane_int __attribute__((vector_size(4 * LANES)));
typedef lane_int mask;
typedef float lane_word __attribute__((vector_size(4 * LANES), may_alias)); // Either of those, for copying.

#define wide(x) ((x) - (real){0}) // Exact, even for -0, and free.
#define in_lane(x, lane) ((x)[lane])
#define any_lane(where) (lane_bits(where) != 0)
#define all_lanes(where) (lane_bits(where) == (1 << LANES) - 1)
#define ALONE(...)
#define EACH_WIDTH static __attribute__((unused))

#if LANES == 16
#define X86(name) _mm512_##name##_ps
#elif LANES == 8
#define X86(name) _mm256_##name##_ps
#elif defined(__SSE2__)
#define X86(name) _mm_##name##_ps
#endif

static inline real pick_lanes(mask where, real a, real b) {
#if LANES == 16
    return _mm512_mask_blend_ps(_mm512_movepi32_mask((__m512i)where), b, a);
#elif LANES == 8
    return _mm256_blendv_ps(b, a, (real)where);
#elif LANES == 4 && defined(USES_AVX2)
    return _mm_blendv_ps(b, a, (real)where);
#else
    return (real)((where & (mask)a) | (~where & (mask)b));
#endif
}

static inline __attribute__((always_inline)) void set_words(mask where, void *to, const void *from, size_t size) {
#pragma GCC unroll 32
    for (size_t i = 0; i < size / sizeof(real); i++)
        ((lane_word *)to)[i] = pick_lanes(where, ((const lane_word *)from)[i], ((lane_word *)to)[i]);
}

#define pick(where, a, b) pick_lanes(where, wide(a), wide(b))
#define set_where(where, target, value)                      \
    __extension__({                                          \
        __typeof__(target) given_ = (value);                 \
        set_words(where, &(target), &given_, sizeof given_); \
    })
#define pick_struct(where, a, b)                              \
    __extension__({                                           \
        __auto_type picked_ = (b);                            \
        __typeof__(picked_) chosen_ = (a);                    \
        set_words(where, &picked_, &chosen_, sizeof picked_); \
        picked_;                                              \
    })

#ifdef X86
#if LANES == 16
#define lane_bits(where) _mm512_movepi32_mask((__m512i)(where))
#else
#define lane_bits(where) X86(movemask)((real)(where))
#endif
#define lesser(a, b) ((real)X86(min)(wide(a), wide(b)))
#define greater(a, b) ((real)X86(max)(wide(a), wide(b)))
#define sqrtf(x) ((real)X86(sqrt)(wide(x)))
#else
static inline int lane_bits(mask where) {
    mask bits = where & (mask){1, 2, 4, 8};
    return (bits[0] | bits[1]) | (bits[2] | bits[3]);
}

static inline real lesser_lanes(real a, real b) {
    return pick_lanes(a < b, a, b);
}

static inline real greater_lanes(real a, real b) {
    return pick_lanes(a > b, a, b);
}

static inline real root_lanes(real x) {
    return (real){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

#define lesser(a, b) lesser_lanes(wide(a), wide(b))
#define greater(a, b) greater_lanes(wide(a), wide(b))
#define sqrtf(x) root_lanes(wide(x))
#endif

#define fabsf(x) ((real)((mask)wide(x) & INT32_MAX))
#define copysignf(x, sign) ((real)((mask)fabsf(x) | ((mask)wide(sign) & INT32_MIN)))

static inline real power_of_half(real n) {
    return (real)((127 - __builtin_convertvector(n, lane_int)) << 23);
}

#endif
