// The network's one costly operation, and the body's only vector code.
#include "body/estimate/network.h"

#include <stddef.h>

// Compilers turn this into the widening multiplies of SSE2, NEON and WebAssembly.
void lb_multiply_plain(const weight_matrix *matrix, const int16_t *values, int32_t *sums) {
    for (int row = 0; row < matrix->rows; row++) {
        const int8_t *weights = matrix->weights + (ptrdiff_t)row * matrix->columns;
        int32_t sum = 0;
        for (int column = 0; column < matrix->columns; column++)
            sum += (int16_t)weights[column] * values[column];
        sums[row] = sum;
    }
}

#if HAS_X86_VECTORS
#include <immintrin.h>

enum { AVX2_ROWS = 8, AVX2_COLUMNS = 16, AVX512_ROWS = 4, AVX512_COLUMNS = 32 };

__attribute__((target("avx2"))) void lb_multiply_avx2(const weight_matrix *matrix, const int16_t *values,
                                                      int32_t *sums) {
    ptrdiff_t columns = matrix->columns;
    for (ptrdiff_t first = 0; first < matrix->rows; first += AVX2_ROWS) {
        const int8_t *rows = matrix->weights + first * columns;
        __m256i sum[AVX2_ROWS] = {0};
        for (ptrdiff_t column = 0; column < columns; column += AVX2_COLUMNS) {
            __m256i some = _mm256_loadu_si256((const __m256i *)(values + column));
            for (ptrdiff_t row = 0; row < AVX2_ROWS; row++) {
                __m128i weights = _mm_loadu_si128((const __m128i *)(rows + row * columns + column));
                sum[row] = _mm256_add_epi32(sum[row], _mm256_madd_epi16(_mm256_cvtepi8_epi16(weights), some));
            }
        }
        // Each half of these holds half of four rows' sums.
        __m256i low = _mm256_hadd_epi32(_mm256_hadd_epi32(sum[0], sum[1]), _mm256_hadd_epi32(sum[2], sum[3]));
        __m256i high = _mm256_hadd_epi32(_mm256_hadd_epi32(sum[4], sum[5]), _mm256_hadd_epi32(sum[6], sum[7]));
        __m256i whole =
            _mm256_add_epi32(_mm256_permute2x128_si256(low, high, 0x20), _mm256_permute2x128_si256(low, high, 0x31));
        _mm256_storeu_si256((__m256i *)(sums + first), whole);
    }
}

// Each quarter of the result holds a quarter of the sums of these four rows.
__attribute__((target("avx512bw"))) static inline __m512i fold_rows(const __m512i sum[AVX512_ROWS]) {
    __m512i a = _mm512_add_epi32(_mm512_unpacklo_epi32(sum[0], sum[1]), _mm512_unpackhi_epi32(sum[0], sum[1]));
    __m512i b = _mm512_add_epi32(_mm512_unpacklo_epi32(sum[2], sum[3]), _mm512_unpackhi_epi32(sum[2], sum[3]));
    return _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
}

__attribute__((target("avx512bw"))) static void multiply_avx512(const weight_matrix *matrix, const int16_t *values,
                                                                int32_t *sums) {
    ptrdiff_t columns = matrix->columns;
    for (ptrdiff_t first = 0; first < matrix->rows; first += AVX512_ROWS) {
        const int8_t *rows = matrix->weights + first * columns;
        __m512i sum[AVX512_ROWS] = {0};
        for (ptrdiff_t column = 0; column < columns; column += AVX512_COLUMNS) {
            __m512i some = _mm512_loadu_si512(values + column);
            for (ptrdiff_t row = 0; row < AVX512_ROWS; row++) {
                __m256i weights = _mm256_loadu_si256((const __m256i *)(rows + row * columns + column));
                sum[row] = _mm512_add_epi32(sum[row], _mm512_madd_epi16(_mm512_cvtepi8_epi16(weights), some));
            }
        }
        __m512i quarters = fold_rows(sum);
        __m256i halves = _mm256_add_epi32(_mm512_castsi512_si256(quarters), _mm512_extracti64x4_epi64(quarters, 1));
        __m128i whole = _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1));
        _mm_storeu_si128((__m128i *)(sums + first), whole);
    }
}

void lb_multiply(const weight_matrix *matrix, const int16_t *values, int32_t *sums) {
    if (__builtin_cpu_supports("avx512bw"))
        multiply_avx512(matrix, values, sums);
    else if (__builtin_cpu_supports("avx2"))
        lb_multiply_avx2(matrix, values, sums);
    else
        lb_multiply_plain(matrix, values, sums);
}
#else
void lb_multiply(const weight_matrix *matrix, const int16_t *values, int32_t *sums) {
    lb_multiply_plain(matrix, values, sums);
}
#endif
