#include "body/estimate/network.h"

#include "base/scalar.h"

#define VALUE_UNIT 2048.0f  // A value of 1, as an integer.
#define TANH_SATURATES 4.9f // Where its approximation reaches 1, to within 0.0001.

enum { MOST_ROWS = 4 * LSTM_TWINS };
_Static_assert(MOST_COLUMNS * 128LL * 32768 <= INT32_MAX, "a row's sum fits 32 bits");

// What a layer takes.
typedef struct values {
    _Alignas(64) int16_t even[MOST_COLUMNS], odd[MOST_COLUMNS];
} values;

// What it gives: each unit, and its twin.
typedef struct twins {
    float unit[2][MOST_ROWS];
} twins;

// It rounds toward zero, so that a mirrored value is exactly the negative.
static inline int16_t quantize(float value) {
    return (int16_t)(int32_t)clamp(value * VALUE_UNIT, -LARGEST_VALUE, LARGEST_VALUE);
}

static void quantize_twins(const float *unit, const float *twin, int count, int first, values *into) {
    for (int i = 0; i < count; i++) {
        into->even[first + i] = quantize((unit[i] + twin[i]) / 2);
        into->odd[first + i] = quantize((unit[i] - twin[i]) / 2);
    }
}

static void apply_matrix(multiplier *multiply, const weight_matrix *matrix, int rows, const int16_t *input,
                         float *restrict output) {
    int32_t sums[MOST_ROWS];
    multiply(matrix, input, sums);
    for (int row = 0; row < rows; row++)
        output[row] = (float)sums[row] * (matrix->scales[row] * (1 / VALUE_UNIT));
}

static void apply_layer(multiplier *multiply, const network_layer *layer, const values *input, twins *output) {
    float *unit = output->unit[0], *twin = output->unit[1];
    int rows = layer->even.rows;
    apply_matrix(multiply, &layer->even, rows, input->even, unit);
    apply_matrix(multiply, &layer->odd, rows, input->odd, twin);
    for (int row = 0; row < rows; row++) {
        float even = unit[row] + layer->bias[row], odd = twin[row];
        unit[row] = even + odd;
        twin[row] = even - odd;
    }
}

// With ReLU. The result replaces the first of the values.
static void apply_dense(multiplier *multiply, const network_layer *layer, values *values) {
    twins made;
    apply_layer(multiply, layer, values, &made);
    for (int twin = 0; twin < 2; twin++)
        for (int row = 0; row < layer->even.rows; row++)
            made.unit[twin][row] = maxf(made.unit[twin][row], 0);
    quantize_twins(made.unit[0], made.unit[1], layer->even.rows, 0, values);
}

// Lambert's continued fraction. The C library's tanh differs between platforms.
static inline float hyperbolic_tangent(float x) {
    x = clamp(x, -TANH_SATURATES, TANH_SATURATES);
    float s = x * x;
    return x * (135135 + s * (17325 + s * (378 + s))) / (135135 + s * (62370 + s * (3150 + s * 28)));
}

static inline float sigmoid(float x) {
    return 0.5f + 0.5f * hyperbolic_tangent(0.5f * x);
}

static void advance_lstm(const float *restrict gates, float *restrict cell, float *restrict output) {
    const float *admit = gates, *keep = admit + LSTM_TWINS, *offer = keep + LSTM_TWINS, *show = offer + LSTM_TWINS;
    for (int i = 0; i < LSTM_TWINS; i++) {
        cell[i] = sigmoid(keep[i]) * cell[i] + sigmoid(admit[i]) * hyperbolic_tangent(offer[i]);
        output[i] = sigmoid(show[i]) * hyperbolic_tangent(cell[i]);
    }
}

static void tick(multiplier *multiply, const network *network, const network_input *input, lstm_memory *memory,
                 network_output *output) {
    values now;
    for (int i = 0; i < EVEN_INPUTS; i++)
        now.even[i] = quantize(input->even[i]);
    for (int i = 0; i < ODD_INPUTS; i++)
        now.odd[i] = quantize(input->odd[i]);
    apply_dense(multiply, &network->embed, &now);

    int embedded = network->embed.even.rows;
    twins gates;
    quantize_twins(memory->output[0], memory->output[1], LSTM_TWINS, embedded, &now);
    apply_layer(multiply, &network->gates, &now, &gates);
    for (int twin = 0; twin < 2; twin++)
        advance_lstm(gates.unit[twin], memory->cell[twin], memory->output[twin]);
    quantize_twins(memory->output[0], memory->output[1], LSTM_TWINS, embedded, &now);

    apply_dense(multiply, &network->mix, &now);
    apply_dense(multiply, &network->refine, &now);
    apply_matrix(multiply, &network->answer.even, EVEN_OUTPUTS, now.even, output->even);
    apply_matrix(multiply, &network->answer.odd, ODD_OUTPUTS, now.odd, output->odd);
    for (int i = 0; i < EVEN_OUTPUTS; i++)
        output->even[i] += network->answer.bias[i];
}

#if HAS_X86_VECTORS
// The same code, which the compiler makes wider.
WITH_AVX2 __attribute__((flatten)) static void tick_avx2(const network *network, const network_input *input,
                                                         lstm_memory *memory, network_output *output) {
    tick(lb_multiply_avx2, network, input, memory, output);
}

WITH_AVX512 __attribute__((flatten)) static void tick_avx512(const network *network, const network_input *input,
                                                             lstm_memory *memory, network_output *output) {
    tick(lb_multiply_avx512, network, input, memory, output);
}
#endif

void lb_network_tick(const network *network, const network_input *input, lstm_memory *memory, network_output *output) {
#if HAS_X86_VECTORS
    if (__builtin_cpu_supports("avx2")) {
        (has_avx512() ? tick_avx512 : tick_avx2)(network, input, memory, output);
        return;
    }
#endif
    tick(lb_multiply, network, input, memory, output);
}
