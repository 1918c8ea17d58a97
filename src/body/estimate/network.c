#include "body/estimate/network.h"

#include "base/scalar.h"

#define LARGEST_ACTIVATION 16.0f // Only wild input gives more, which is clipped.
#define TANH_SATURATES 4.9f      // Where its approximation reaches 1, to within 0.0001.

enum { MOST_ROWS = 4 * LSTM_TWINS };
_Static_assert(MOST_COLUMNS * 128LL * 32768 <= INT32_MAX, "a row's sum fits 32 bits");

// What a layer takes.
typedef struct values {
    _Alignas(64) float even[MOST_COLUMNS], odd[MOST_COLUMNS];
} values;

// What it gives: each unit, and its twin.
typedef struct twins {
    _Alignas(64) float unit[2][MOST_ROWS];
} twins;

// The ticks that share a pass, between two layers.
typedef struct pass {
    values input[MOST_SHARING];
    _Alignas(64) int32_t even[MOST_SHARING][MOST_ROWS], odd[MOST_SHARING][MOST_ROWS];
    multiplier *multiply;
    int count;
    float unit[MOST_SHARING]; // What an integer of 1 stood for, in the last layer's input.
} pass;

// The bits of floats that are not negative sort as the floats do, and integers' maximum is vectorised.
static int32_t largest_magnitude(const float *values, int count, int32_t largest) {
    for (int i = 0; i < count; i++) {
        int32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        bits &= INT32_MAX;
        largest = bits > largest ? bits : largest;
    }
    return largest;
}

// It rounds toward zero, so that a mirrored value is exactly the negative. It runs on to the end of a whole vector.
static void quantize(const float *values, int count, float scale, int16_t *restrict integers) {
    for (int i = 0; i < (count + WIDEST_VECTOR - 1) / WIDEST_VECTOR * WIDEST_VECTOR; i++)
        integers[i] = (int16_t)(int32_t)clamp(values[i] * scale, -LARGEST_VALUE, LARGEST_VALUE);
}

static void fold_twins(const float *unit, const float *twin, int count, int first, values *restrict into) {
    for (int i = 0; i < count; i++) {
        into->even[first + i] = (unit[i] + twin[i]) / 2;
        into->odd[first + i] = (unit[i] - twin[i]) / 2;
    }
}

// Each input is scaled to fill the integers' range, since their rounding is the network's noise.
static void multiply_layer(const network_layer *layer, pass *pass) {
    _Alignas(64) int16_t integers[MOST_SHARING][2][MOST_COLUMNS];
    product even[MOST_SHARING] = {0}, odd[MOST_SHARING] = {0};
    for (int i = 0; i < pass->count; i++) {
        const values *input = &pass->input[i];
        int32_t bits = largest_magnitude(input->even, layer->even.columns, 0);
        bits = largest_magnitude(input->odd, layer->odd.columns, bits);
        float largest;
        memcpy(&largest, &bits, sizeof largest);
        largest = clamp(largest, 1, LARGEST_ACTIVATION);
        pass->unit[i] = largest / LARGEST_VALUE;
        quantize(input->even, layer->even.columns, LARGEST_VALUE / largest, integers[i][0]);
        quantize(input->odd, layer->odd.columns, LARGEST_VALUE / largest, integers[i][1]);
        even[i] = (product){integers[i][0], pass->even[i]};
        odd[i] = (product){integers[i][1], pass->odd[i]};
    }
    pass->multiply(&layer->even, even, pass->count);
    pass->multiply(&layer->odd, odd, pass->count);
}

static inline float scaled(const weight_matrix *matrix, const int32_t *sums, float unit, int row) {
    return (float)sums[row] * (matrix->scales[row] * unit);
}

static void read_twins(const network_layer *layer, const pass *pass, int tick, twins *restrict output) {
    for (int row = 0, rows = layer->even.rows; row < rows; row++) {
        float even = scaled(&layer->even, pass->even[tick], pass->unit[tick], row) + layer->bias[row];
        float odd = scaled(&layer->odd, pass->odd[tick], pass->unit[tick], row);
        output->unit[0][row] = even + odd;
        output->unit[1][row] = even - odd;
    }
}

// With ReLU. The result replaces the first of the values.
static void apply_dense(const network_layer *layer, pass *pass) {
    multiply_layer(layer, pass);
    for (int tick = 0; tick < pass->count; tick++) {
        twins made;
        read_twins(layer, pass, tick, &made);
        for (int twin = 0; twin < 2; twin++)
            for (int row = 0; row < layer->even.rows; row++)
                made.unit[twin][row] = maxf(made.unit[twin][row], 0);
        fold_twins(made.unit[0], made.unit[1], layer->even.rows, 0, &pass->input[tick]);
    }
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

// Its output is put after the first `embedded` values.
static void apply_lstm(const network_layer *layer, int embedded, network_tick *const *ticks, pass *pass) {
    for (int tick = 0; tick < pass->count; tick++) {
        const lstm_memory *memory = ticks[tick]->memory;
        fold_twins(memory->output[0], memory->output[1], LSTM_TWINS, embedded, &pass->input[tick]);
    }
    multiply_layer(layer, pass);
    for (int tick = 0; tick < pass->count; tick++) {
        lstm_memory *memory = ticks[tick]->memory;
        twins gates;
        read_twins(layer, pass, tick, &gates);
        for (int twin = 0; twin < 2; twin++)
            advance_lstm(gates.unit[twin], memory->cell[twin], memory->output[twin]);
        fold_twins(memory->output[0], memory->output[1], LSTM_TWINS, embedded, &pass->input[tick]);
    }
}

static void take_input(const network_input *input, values *values) {
    memset(values, 0, sizeof *values); // Quantizing reads past the last column.
    memcpy(values->even, input->even, sizeof input->even);
    memcpy(values->odd, input->odd, sizeof input->odd);
}

static void give_output(const network_layer *layer, const pass *pass, int tick, network_output *restrict output) {
    for (int row = 0; row < EVEN_OUTPUTS; row++)
        output->even[row] = scaled(&layer->even, pass->even[tick], pass->unit[tick], row) + layer->bias[row];
    for (int row = 0; row < ODD_OUTPUTS; row++)
        output->odd[row] = scaled(&layer->odd, pass->odd[tick], pass->unit[tick], row);
}

static void run_pass(multiplier *multiply, const network *network, network_tick *const *ticks, int count) {
    pass pass;
    pass.multiply = multiply;
    pass.count = count;
    for (int tick = 0; tick < count; tick++)
        take_input(&ticks[tick]->input, &pass.input[tick]);
    apply_dense(&network->embed, &pass);
    apply_lstm(&network->gates, network->embed.even.rows, ticks, &pass);
    apply_dense(&network->mix, &pass);
    apply_dense(&network->refine, &pass);
    multiply_layer(&network->answer, &pass);
    for (int tick = 0; tick < count; tick++)
        give_output(&network->answer, &pass, tick, &ticks[tick]->output);
}

#if HAS_X86_VECTORS
// The same code, which the compiler makes wider.
WITH_AVX2 __attribute__((flatten)) static void run_avx2(const network *network, network_tick *const *ticks, int count) {
    run_pass(lb_multiply_avx2, network, ticks, count);
}

WITH_AVX512 __attribute__((flatten)) static void run_avx512(const network *network, network_tick *const *ticks,
                                                            int count) {
    run_pass(lb_multiply_avx512, network, ticks, count);
}
#endif

static void run_widest(const network *network, network_tick *const *ticks, int count) {
#if HAS_X86_VECTORS
    if (__builtin_cpu_supports("avx2")) {
        (has_avx512() ? run_avx512 : run_avx2)(network, ticks, count);
        return;
    }
#endif
    run_pass(lb_multiply, network, ticks, count);
}

void lb_network_run(const network *network, network_tick *const *ticks, size_t count) {
    for (size_t done = 0; done < count; done += MOST_SHARING)
        run_widest(network, ticks + done, count - done < MOST_SHARING ? (int)(count - done) : MOST_SHARING);
}
