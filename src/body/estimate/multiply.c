// The network's one costly operation, for each instruction set.
#include "body/estimate/network.h"

#include <stddef.h>
#include <string.h>

// The tile of weights for a group of columns, and the group of rows that begins with this one.
static inline const int8_t *weights_at(const weight_matrix *matrix, int group, int row) {
    return matrix->weights + (ptrdiff_t)row * matrix->columns + (ptrdiff_t)group * ROW_GROUP * COLUMN_GROUP;
}

static inline int64_t group_of(const int16_t *values, int group) {
    int64_t four;
    memcpy(&four, values + (ptrdiff_t)group * COLUMN_GROUP, sizeof four);
    return four;
}

// A product, with a list of its groups of values that are not all zeros, as those of absent devices are.
typedef struct operand {
    const int16_t *values;
    int32_t *sums;
    int groups[MOST_GROUPS], count;
} operand;

static inline void find_groups(const weight_matrix *matrix, product product, operand *operand) {
    int count = 0;
    for (int group = 0; group < matrix->columns / COLUMN_GROUP; group++) {
        operand->groups[count] = group;
        count += group_of(product.values, group) != 0;
    }
    operand->values = product.values;
    operand->sums = product.sums;
    operand->count = count;
}

// Sums the group of rows that begins with `row`.
typedef void row_kernel(const weight_matrix *matrix, const operand *operand, int row);

// Each group of rows serves every operand while its weights are in the nearest cache.
static inline void pass_over(const weight_matrix *matrix, const product *products, int count, row_kernel *kernel) {
    operand operands[MOST_SHARING];
    for (int i = 0; i < count; i++)
        find_groups(matrix, products[i], &operands[i]);
    for (int row = 0; row < matrix->rows; row += ROW_GROUP)
        for (int i = 0; i < count; i++)
            kernel(matrix, &operands[i], row);
}

static inline void plain_rows(const weight_matrix *matrix, const operand *operand, int first) {
    int32_t products[ROW_GROUP * COLUMN_GROUP] = {0};
    for (int i = 0; i < operand->count; i++) {
        const int8_t *weights = weights_at(matrix, operand->groups[i], first);
        const int16_t *four = operand->values + (ptrdiff_t)operand->groups[i] * COLUMN_GROUP;
        for (int row = 0; row < ROW_GROUP; row++)
            for (int column = 0; column < COLUMN_GROUP; column++)
                products[row * COLUMN_GROUP + column] += weights[row * COLUMN_GROUP + column] * four[column];
    }
    const int32_t *product = products;
    for (int row = 0; row < ROW_GROUP; row++, product += COLUMN_GROUP)
        operand->sums[first + row] = product[0] + product[1] + product[2] + product[3];
}

void lb_multiply_plain(const weight_matrix *matrix, const product *products, int count) {
    pass_over(matrix, products, count, plain_rows);
}

#if HAS_X86_VECTORS
#include <immintrin.h>

// Each vector has two partial sums for each of four rows.
WITH_AVX2 static inline void avx2_rows(const weight_matrix *matrix, const operand *operand, int row) {
    __m256i sum[4] = {0};
    for (int i = 0; i < operand->count; i++) {
        const __m128i *weights = (const __m128i *)weights_at(matrix, operand->groups[i], row);
        __m256i four = _mm256_set1_epi64x(group_of(operand->values, operand->groups[i]));
        for (int part = 0; part < 4; part++) {
            __m256i wide = _mm256_cvtepi8_epi16(_mm_loadu_si128(weights + part));
            sum[part] = _mm256_add_epi32(sum[part], _mm256_madd_epi16(wide, four));
        }
    }
    for (ptrdiff_t half = 0; half < 2; half++) {
        __m256i whole = _mm256_hadd_epi32(sum[2 * half], sum[2 * half + 1]);
        _mm256_storeu_si256((__m256i *)(operand->sums + row) + half, _mm256_permute4x64_epi64(whole, 0xD8));
    }
}

WITH_AVX2 __attribute__((flatten)) void lb_multiply_avx2(const weight_matrix *matrix, const product *products,
                                                         int count) {
    pass_over(matrix, products, count, avx2_rows);
}

// VNNI multiplies an unsigned byte by a signed one. So each value is split as 256 * high + low, and each weight is
// given 128 more, which adds 128 times the values' total to every sum.
typedef struct split_values {
    _Alignas(64) int8_t low[MOST_COLUMNS], high[MOST_COLUMNS];
    int32_t total;
    uint64_t groups; // A bit for each that is not all zeros.
    int32_t *sums;
} split_values;

WITH_AVX512 static inline __m512i spread_group(const int8_t *bytes, int group) {
    return _mm512_broadcastd_epi32(_mm_loadu_si32(bytes + (ptrdiff_t)group * COLUMN_GROUP));
}

// Up to four vectors of rows. Their sums do not wait on each other.
WITH_AVX512 __attribute__((always_inline)) static inline void
multiply_bytes(const weight_matrix *matrix, const split_values *split, int row, int vectors) {
    typedef int32_t row_sums __attribute__((vector_size(64)));
    row_sums low[4] = {0}, high[4] = {0};
    for (uint64_t left = split->groups; left; left &= left - 1) {
        int group = __builtin_ctzll(left);
        for (int i = 0; i < vectors; i++) {
            __m512i raised =
                _mm512_loadu_si512(weights_at(matrix, group, row + i * ROW_GROUP)) ^ _mm512_set1_epi8(INT8_MIN);
            low[i] = (row_sums)_mm512_dpbusd_epi32((__m512i)low[i], raised, spread_group(split->low, group));
            high[i] = (row_sums)_mm512_dpbusd_epi32((__m512i)high[i], raised, spread_group(split->high, group));
        }
    }
    for (int i = 0; i < vectors; i++)
        _mm512_storeu_si512((__m512i *)(split->sums + row) + i, (__m512i)(256 * high[i] + low[i] - 128 * split->total));
}

WITH_AVX512 static inline void split_product(const weight_matrix *matrix, product product, split_values *split) {
    _Static_assert(MOST_GROUPS <= 64, "each group has a bit");
    __m512i total = {0};
    uint64_t groups = 0;
    for (int column = 0; column < matrix->columns; column += WIDEST_VECTOR) {
        int left = matrix->columns - column;
        __m512i values =
            _mm512_maskz_loadu_epi16(left < WIDEST_VECTOR ? (1U << left) - 1 : UINT32_MAX, product.values + column);
        __m512i high = _mm512_srai_epi16(_mm512_add_epi16(values, _mm512_set1_epi16(128)), 8);
        _mm256_storeu_si256((__m256i *)(split->low + column), _mm512_cvtepi16_epi8(values));
        _mm256_storeu_si256((__m256i *)(split->high + column), _mm512_cvtepi16_epi8(high));
        total = _mm512_dpwssd_epi32(total, values, _mm512_set1_epi16(1));
        groups |= (uint64_t)_mm512_test_epi64_mask(values, values) << column / COLUMN_GROUP;
    }
    split->total = _mm512_reduce_add_epi32(total);
    split->groups = groups;
    split->sums = product.sums;
}

WITH_AVX512 void lb_multiply_avx512(const weight_matrix *matrix, const product *products, int count) {
    split_values splits[MOST_SHARING];
    for (int i = 0; i < count; i++)
        split_product(matrix, products[i], &splits[i]);
    for (int row = 0; row < matrix->rows; row += 4 * ROW_GROUP) {
        int left = (matrix->rows - row) / ROW_GROUP;
        for (const split_values *split = splits; split < splits + count; split++) {
            if (left >= 4) // Each is its own unrolled copy.
                multiply_bytes(matrix, split, row, 4);
            else if (left == 3)
                multiply_bytes(matrix, split, row, 3);
            else if (left == 2)
                multiply_bytes(matrix, split, row, 2);
            else
                multiply_bytes(matrix, split, row, 1);
        }
    }
}
#endif

#if defined(__aarch64__) && defined(__ARM_NEON)
#include <arm_neon.h>

static inline void vector_rows(const weight_matrix *matrix, const operand *operand, int row) {
    int32x4_t sum[4] = {0};
    for (int i = 0; i < operand->count; i++) {
        int8x16x4_t columns = vld4q_s8(weights_at(matrix, operand->groups[i], row));
        for (int column = 0; column < COLUMN_GROUP; column++) {
            int16_t value = operand->values[operand->groups[i] * COLUMN_GROUP + column];
            int16x8_t first = vmovl_s8(vget_low_s8(columns.val[column])), last = vmovl_high_s8(columns.val[column]);
            sum[0] = vmlal_n_s16(sum[0], vget_low_s16(first), value);
            sum[1] = vmlal_high_n_s16(sum[1], first, value);
            sum[2] = vmlal_n_s16(sum[2], vget_low_s16(last), value);
            sum[3] = vmlal_high_n_s16(sum[3], last, value);
        }
    }
    for (ptrdiff_t part = 0; part < 4; part++)
        vst1q_s32(operand->sums + row + 4 * part, sum[part]);
}

void lb_multiply(const weight_matrix *matrix, const product *products, int count) {
    pass_over(matrix, products, count, vector_rows);
}

#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

// Each vector has two partial sums for each of two rows.
static inline void vector_rows(const weight_matrix *matrix, const operand *operand, int row) {
    v128_t sum[8] = {0};
    for (int i = 0; i < operand->count; i++) {
        const int8_t *weights = weights_at(matrix, operand->groups[i], row);
        v128_t four = wasm_i64x2_splat(group_of(operand->values, operand->groups[i]));
        for (ptrdiff_t part = 0; part < 8; part++)
            sum[part] = wasm_i32x4_add(sum[part], wasm_i32x4_dot_i16x8(wasm_i16x8_load8x8(weights + 8 * part), four));
    }
    for (ptrdiff_t part = 0; part < 8; part += 2) {
        v128_t first = wasm_i32x4_shuffle(sum[part], sum[part + 1], 0, 2, 4, 6);
        v128_t second = wasm_i32x4_shuffle(sum[part], sum[part + 1], 1, 3, 5, 7);
        wasm_v128_store(operand->sums + row + 2 * part, wasm_i32x4_add(first, second));
    }
}

void lb_multiply(const weight_matrix *matrix, const product *products, int count) {
    pass_over(matrix, products, count, vector_rows);
}

#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>

// Each vector has two partial sums for each of two rows.
static inline void vector_rows(const weight_matrix *matrix, const operand *operand, int row) {
    __m128i sum[8] = {0};
    for (int i = 0; i < operand->count; i++) {
        const __m128i *weights = (const __m128i *)weights_at(matrix, operand->groups[i], row);
        __m128i four = _mm_set1_epi64x(group_of(operand->values, operand->groups[i]));
        for (ptrdiff_t part = 0; part < 8; part += 2) {
            __m128i bytes = _mm_loadu_si128(weights + part / 2), signs = _mm_cmplt_epi8(bytes, _mm_setzero_si128());
            sum[part] = _mm_add_epi32(sum[part], _mm_madd_epi16(_mm_unpacklo_epi8(bytes, signs), four));
            sum[part + 1] = _mm_add_epi32(sum[part + 1], _mm_madd_epi16(_mm_unpackhi_epi8(bytes, signs), four));
        }
    }
    int32_t halves[2 * ROW_GROUP];
    memcpy(halves, sum, sizeof halves);
    for (ptrdiff_t i = 0; i < ROW_GROUP; i++)
        operand->sums[row + i] = halves[2 * i] + halves[2 * i + 1];
}

void lb_multiply(const weight_matrix *matrix, const product *products, int count) {
    pass_over(matrix, products, count, vector_rows);
}

#else
void lb_multiply(const weight_matrix *matrix, const product *products, int count) {
    lb_multiply_plain(matrix, products, count);
}
#endif
