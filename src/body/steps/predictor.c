#include "body/predictor.h"

#include "base/scalar.h"

// Of the inputs' strangeness.
#define FAMILIAR_UP_TO 1.0f
#define STRANGE_FROM 9.0f

// Where it can be, the same source is also compiled for AVX2. Without fused multiplies that gives the same bits.
#if LANES == 1 && defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define WIDE_VECTORS 1
#else
#define WIDE_VECTORS 0
#endif

#if LANES > 1
#define UNROLLED _Pragma("GCC unroll 16")
#else
#define UNROLLED
#endif

#ifdef __GNUC__
#define INLINED inline __attribute__((always_inline))
#else
#define INLINED inline
#endif

// Each sum runs down its column, in the same order at any width. For one body a compiler vectorises across the columns.
// `bias` may be NULL.
static INLINED void sum_columns(real *restrict sums, int count, const float *bias, const float *weights, int width,
                                const real *values, int rows) {
    real held[FIRST_PAIRS];
    UNROLLED for (int column = 0; column < count; column++) held[column] = wide(bias ? bias[column] : 0);
    for (int row = 0; row < rows; row++)
        UNROLLED for (int column = 0; column < count; column++) held[column] +=
            weights[row * width + column] * values[row];
    UNROLLED for (int column = 0; column < count; column++) sums[column] = held[column];
}

// Lanes take as many columns at a time as there are registers for.
static INLINED void apply_layer(real *restrict sums, int width, const float *bias, const float *weights,
                                const real *values, int rows) {
    const int at_once = LANES == 1 || width % 12 ? width : 12;
    for (int first = 0; first < width; first += at_once)
        sum_columns(sums + first, at_once, bias ? bias + first : NULL, weights + first, width, values, rows);
}

// A smooth max(2x, 0), so that the pose is smooth too.
static INLINED real activation(real x) {
    return x + sqrtf(x * x + 1);
}

static INLINED void activate_pairs(real *restrict even, real *restrict odd, int count) {
    for (int i = 0; i < count; i++) {
        real unit = activation(even[i] + odd[i]);
        real twin = activation(even[i] - odd[i]);
        even[i] = unit + twin;
        odd[i] = unit - twin;
    }
}

// The summed squares of how far values are outside -1 to 1. Mostly none is.
static INLINED real strangeness(const real *values, int count) {
    mask is_strange = fabsf(values[0]) > 1;
    for (int i = 0; i < count; i++)
        is_strange |= fabsf(values[i]) > 1;
    real sum = wide(0);
    for (int i = 0; any_lane(is_strange) && i < count; i++)
        sum += square(greater(fabsf(values[i]) - 1, 0));
    return sum;
}

static INLINED void predict(const predictor *predictor, const predictor_input *input, predictor_output *output) {
    predictor_input scaled;
    for (int i = 0; i < EVEN_INPUTS; i++)
        scaled.even[i] = (input->even[i] - predictor->even_centre[i]) * predictor->even_scale[i];
    for (int i = 0; i < ODD_INPUTS; i++)
        scaled.odd[i] = input->odd[i] * predictor->odd_scale[i];

    real first_even[FIRST_PAIRS];
    real first_odd[FIRST_PAIRS];
    apply_layer(first_even, FIRST_PAIRS, predictor->first_bias, (const float *)predictor->first_even, scaled.even,
                EVEN_INPUTS);
    apply_layer(first_odd, FIRST_PAIRS, NULL, (const float *)predictor->first_odd, scaled.odd, ODD_INPUTS);
    activate_pairs(first_even, first_odd, FIRST_PAIRS);

    real second_even[SECOND_PAIRS];
    real second_odd[SECOND_PAIRS];
    apply_layer(second_even, SECOND_PAIRS, predictor->second_bias, (const float *)predictor->second_even, first_even,
                FIRST_PAIRS);
    apply_layer(second_odd, SECOND_PAIRS, NULL, (const float *)predictor->second_odd, first_odd, FIRST_PAIRS);
    activate_pairs(second_even, second_odd, SECOND_PAIRS);

    apply_layer(output->even, EVEN_OUTPUTS, predictor->last_bias, (const float *)predictor->last_even, second_even,
                SECOND_PAIRS);
    apply_layer(output->odd, ODD_OUTPUTS, NULL, (const float *)predictor->last_odd, second_odd, SECOND_PAIRS);
    real strange = strangeness(scaled.even, EVEN_INPUTS) + strangeness(scaled.odd, ODD_INPUTS);
    output->familiarity = ease(strange, STRANGE_FROM, FAMILIAR_UP_TO);
}

#if WIDE_VECTORS
__attribute__((target("avx2"))) static void predict_wide(const predictor *predictor, const predictor_input *input,
                                                         predictor_output *output) {
    predict(predictor, input, output);
}
#endif

void lb_predict(const predictor *predictor, const predictor_input *input, predictor_output *output) {
#if WIDE_VECTORS
    if (__builtin_cpu_supports("avx2")) {
        predict_wide(predictor, input, output);
        return;
    }
#endif
    predict(predictor, input, output);
}
