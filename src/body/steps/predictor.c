#include "body/predictor.h"

#include "base/scalar.h"

// The summed squares of how far the scaled inputs are outside -1 to 1.
#define FAMILIAR_UP_TO 1.0f
#define STRANGE_FROM 9.0f

// Where it can be, the same source is also compiled for AVX2. Without fused multiplies that gives the same bits.
#if LANES == 1 && defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define WIDE_VECTORS 1
#else
#define WIDE_VECTORS 0
#endif

#ifdef __GNUC__
#define INLINED inline __attribute__((always_inline))
#else
#define INLINED inline
#endif

// Each sum runs down its column, in the same order at any width. For one body a compiler vectorises across the columns;
// lanes take as many at a time as there are registers for.
static INLINED void accumulate(real *restrict sums, int width, const float *weights, const real *values, int count) {
    const int at_once = LANES == 1 || width % 12 ? width : 12;
    for (int first = 0; first < width; first += at_once) {
        real held[FIRST_PAIRS];
        memcpy(held, sums + first, (size_t)at_once * sizeof *held);
        for (int row = 0; row < count; row++)
            for (int column = 0; column < at_once; column++)
                held[column] += weights[row * width + first + column] * values[row];
        memcpy(sums + first, held, (size_t)at_once * sizeof *held);
    }
}

static INLINED void start_from(real *sums, const float *bias, int count) {
    for (int i = 0; i < count; i++)
        sums[i] = wide(bias[i]);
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

static INLINED real strangeness(const real *values, int count) {
    real sum[4] = {0}; // Four, so that this too can be vectorised for one body.
    for (int i = 0; i < count; i++)
        sum[i % 4] += square(greater(fabsf(values[i]) - 1, 0));
    return (sum[0] + sum[1]) + (sum[2] + sum[3]);
}

static INLINED void predict(const predictor *predictor, const predictor_input *input, predictor_output *output) {
    predictor_input scaled;
    for (int i = 0; i < EVEN_INPUTS; i++)
        scaled.even[i] = (input->even[i] - predictor->even_centre[i]) * predictor->even_scale[i];
    for (int i = 0; i < ODD_INPUTS; i++)
        scaled.odd[i] = input->odd[i] * predictor->odd_scale[i];

    real first_even[FIRST_PAIRS];
    real first_odd[FIRST_PAIRS] = {0};
    start_from(first_even, predictor->first_bias, FIRST_PAIRS);
    accumulate(first_even, FIRST_PAIRS, (const float *)predictor->first_even, scaled.even, EVEN_INPUTS);
    accumulate(first_odd, FIRST_PAIRS, (const float *)predictor->first_odd, scaled.odd, ODD_INPUTS);
    activate_pairs(first_even, first_odd, FIRST_PAIRS);

    real second_even[SECOND_PAIRS];
    real second_odd[SECOND_PAIRS] = {0};
    start_from(second_even, predictor->second_bias, SECOND_PAIRS);
    accumulate(second_even, SECOND_PAIRS, (const float *)predictor->second_even, first_even, FIRST_PAIRS);
    accumulate(second_odd, SECOND_PAIRS, (const float *)predictor->second_odd, first_odd, FIRST_PAIRS);
    activate_pairs(second_even, second_odd, SECOND_PAIRS);

    real strange = strangeness(scaled.even, EVEN_INPUTS) + strangeness(scaled.odd, ODD_INPUTS);
    predictor_output result = {.familiarity = ease(strange, STRANGE_FROM, FAMILIAR_UP_TO)};
    start_from(result.even, predictor->last_bias, EVEN_OUTPUTS);
    accumulate(result.even, EVEN_OUTPUTS, (const float *)predictor->last_even, second_even, SECOND_PAIRS);
    accumulate(result.odd, ODD_OUTPUTS, (const float *)predictor->last_odd, second_odd, SECOND_PAIRS);
    *output = result;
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
