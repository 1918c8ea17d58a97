// What follows, up to target_end.h, may use AVX2.
#include <immintrin.h>
#include <math.h>
#include <string.h>

#ifdef __clang__
#define HAS_PUSHED_TARGET
#pragma clang attribute push(__attribute__((target("avx2"))), apply_to = function)
#else
#pragma GCC target("avx2,tune=skylake") // The generic tuning copies structs of vectors with slow string moves.
#endif
#define USES_AVX2
