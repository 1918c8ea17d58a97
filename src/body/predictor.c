#include "body/predictor.h"

#include "base/scalar.h"

// The summed squares of how far the scaled inputs are outside -1 to 1.
#define FAMILIAR_UP_TO 1.0f
#define STRANGE_FROM 9.0f

// Where it can be, the same source is also compiled for AVX2. Without fused multiplies that gives the same bits.
#if defined(__GNUC__) && defined(__x86_64__) && !defined(_MSC_VER)
#define WIDE_VECTORS 1
#define INLINED inline __attribute__((always_inline))
#else
#define WIDE_VECTORS 0
#define INLINED inline
#endif

// The sums run down the columns, so a compiler can vectorise them without changing the order of any addition.
static INLINED void accumulate(float *restrict sums, int width, const float *weights, const float *values, int count) {
    for (int row = 0; row < count; row++)
        for (int column = 0; column < width; column++)
            sums[column] += weights[row * width + column] * values[row];
}

// A smooth max(2x, 0), so that the pose is smooth too.
static INLINED float activation(float x) {
    return x + sqrtf(x * x + 1);
}

static INLINED void activate_pairs(float *restrict even, float *restrict odd, int count) {
    for (int i = 0; i < count; i++) {
        float unit = activation(even[i] + odd[i]);
        float twin = activation(even[i] - odd[i]);
        even[i] = unit + twin;
        odd[i] = unit - twin;
    }
}

static INLINED float strangeness(const float *values, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        if (fabsf(values[i]) > 1)
            sum += square(fabsf(values[i]) - 1);
    return sum;
}

static INLINED void predict(const predictor *predictor, const predictor_input *input, predictor_output *output) {
    predictor_input scaled;
    for (int i = 0; i < EVEN_INPUTS; i++)
        scaled.even[i] = (input->even[i] - predictor->even_centre[i]) * predictor->even_scale[i];
    for (int i = 0; i < ODD_INPUTS; i++)
        scaled.odd[i] = input->odd[i] * predictor->odd_scale[i];

    float first_even[FIRST_PAIRS];
    float first_odd[FIRST_PAIRS] = {0};
    memcpy(first_even, predictor->first_bias, sizeof first_even);
    accumulate(first_even, FIRST_PAIRS, (const float *)predictor->first_even, scaled.even, EVEN_INPUTS);
    accumulate(first_odd, FIRST_PAIRS, (const float *)predictor->first_odd, scaled.odd, ODD_INPUTS);
    activate_pairs(first_even, first_odd, FIRST_PAIRS);

    float second_even[SECOND_PAIRS];
    float second_odd[SECOND_PAIRS] = {0};
    memcpy(second_even, predictor->second_bias, sizeof second_even);
    accumulate(second_even, SECOND_PAIRS, (const float *)predictor->second_even, first_even, FIRST_PAIRS);
    accumulate(second_odd, SECOND_PAIRS, (const float *)predictor->second_odd, first_odd, FIRST_PAIRS);
    activate_pairs(second_even, second_odd, SECOND_PAIRS);

    float strange = strangeness(scaled.even, EVEN_INPUTS) + strangeness(scaled.odd, ODD_INPUTS);
    predictor_output result = {.familiarity = ease(strange, STRANGE_FROM, FAMILIAR_UP_TO)};
    memcpy(result.even, predictor->last_bias, sizeof result.even);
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
