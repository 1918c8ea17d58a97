#include "body/predictor.h"

#include "base/scalar.h"
#include "body/lanes/widths.h"

// Of the inputs' strangeness.
#define FAMILIAR_UP_TO 1.0f
#define STRANGE_FROM 9.0f

// Lanes fill their vectors with bodies, and one body fills them with neighbouring columns of a layer.
#if LANES == 1 && HAS_FOUR_LANES
#ifndef COLUMNS
#define COLUMNS 4
#endif
typedef float columns __attribute__((vector_size(4 * COLUMNS), aligned(4), may_alias));
typedef columns weights;
#else
#define COLUMNS 1
typedef real columns;
typedef float weights;
#endif

#ifdef __GNUC__
#define UNROLLED _Pragma("GCC unroll 16")
#define INLINED inline __attribute__((always_inline))
#else
#define UNROLLED
#define INLINED inline
#endif

enum { MOST_HELD = 7, INPUT_ROOM = 32 };

// One parity of a layer, from some column on.
typedef struct layer {
    real *sums;
    const float *bias; // Or NULL.
    const float *weights;
    int width;
    const real *values;
} layer;

static INLINED layer from_column(layer whole, int first) {
    return (layer){whole.sums + first, whole.bias ? whole.bias + first : NULL, whole.weights + first, whole.width,
                   whole.values};
}

// Each sum runs down its column, in the same order at any width. `count` columns of each of two layers go side by side,
// so that there are enough sums under way to keep the adders busy.
static INLINED void sum_columns(const layer pair[2], int count, int rows, errands *errands) {
    run_errands(errands, ERRANDS_IN_LANES(2));
    columns held[2][MOST_HELD];
    UNROLLED for (int k = 0; k < 2; k++) {
        UNROLLED for (int i = 0; i < count / COLUMNS; i++) {
            held[k][i] = (columns){0};
            if (pair[k].bias)
                held[k][i] = ((const weights *)pair[k].bias)[i] - held[k][i];
        }
    }
    for (int row = 0; row < rows; row++) {
        UNROLLED for (int k = 0; k < 2; k++) {
            const weights *each = (const weights *)(pair[k].weights + (ptrdiff_t)row * pair[k].width);
            UNROLLED for (int i = 0; i < count / COLUMNS; i++) {
                held[k][i] += each[i] * pair[k].values[row];
            }
        }
    }
    UNROLLED for (int k = 0; k < 2; k++) {
        UNROLLED for (int i = 0; i < count / COLUMNS; i++) {
            ((columns *)pair[k].sums)[i] = held[k][i];
        }
    }
}

static INLINED void apply_side_by_side(layer a, layer b, int count, int rows, errands *errands) {
    const int at_once = COLUMNS > 1 ? count : 6; // As many as there are registers for.
    for (int first = 0; first < count; first += at_once) {
        sum_columns((const layer[]){from_column(a, first), from_column(b, first)}, at_once, rows, errands);
    }
}

static INLINED void apply_wide(layer whole, int rows, errands *errands) {
    apply_side_by_side(whole, from_column(whole, whole.width / 2), whole.width / 2, rows, errands);
}

// The two halves overlap, so that each fills its vectors.
static INLINED void apply_narrow(layer whole, int rows, errands *errands) {
    const int half = COLUMNS > 1 ? 8 : (whole.width + 1) / 2;
    sum_columns((const layer[]){whole, from_column(whole, whole.width - half)}, half, rows, errands);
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

// The summed squares of how far the inputs are outside -1 to 1. It has no branch and eight sums, to vectorise.
static INLINED real strangeness(const real scaled[2 * INPUT_ROOM]) {
    real squares[2 * INPUT_ROOM], sums[8];
    for (int i = 0; i < 2 * INPUT_ROOM; i++) {
        real excess = fabsf(scaled[i]) - 1;
        squares[i] = square(excess + fabsf(excess));
    }
    for (int i = 0; i < 8; i++)
        sums[i] = ((squares[i] + squares[i + 8]) + (squares[i + 16] + squares[i + 24])) +
                  ((squares[i + 32] + squares[i + 40]) + (squares[i + 48] + squares[i + 56]));
    return 0.25f * (((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7])));
}

static INLINED void predict(const predictor *net, const predictor_input *input, predictor_output *output) {
#if LANES > 1
    errands *errands = input->errands;
#else
    errands *errands = NULL;
#endif
    real scaled[2 * INPUT_ROOM], *even = scaled, *odd = scaled + INPUT_ROOM;
    for (int i = 0; i < EVEN_INPUTS; i++)
        even[i] = (input->even[i] - net->even_centre[i]) * net->even_scale[i];
    for (int i = EVEN_INPUTS; i < INPUT_ROOM; i++)
        even[i] = wide(0);
    for (int i = 0; i < ODD_INPUTS; i++)
        odd[i] = input->odd[i] * net->odd_scale[i];
    for (int i = ODD_INPUTS; i < INPUT_ROOM; i++)
        odd[i] = wide(0);

    real first_even[FIRST_PAIRS], first_odd[FIRST_PAIRS];
    apply_wide((layer){first_even, net->first_bias, (const float *)net->first_even, FIRST_PAIRS, even}, EVEN_INPUTS,
               errands);
    apply_wide((layer){first_odd, NULL, (const float *)net->first_odd, FIRST_PAIRS, odd}, ODD_INPUTS, errands);
    activate_pairs(first_even, first_odd, FIRST_PAIRS);

    real second_even[SECOND_PAIRS], second_odd[SECOND_PAIRS];
    apply_side_by_side(
        (layer){second_even, net->second_bias, (const float *)net->second_even, SECOND_PAIRS, first_even},
        (layer){second_odd, NULL, (const float *)net->second_odd, SECOND_PAIRS, first_odd}, SECOND_PAIRS, FIRST_PAIRS,
        errands);
    activate_pairs(second_even, second_odd, SECOND_PAIRS);

    apply_narrow((layer){output->even, net->last_bias, (const float *)net->last_even, EVEN_OUTPUTS, second_even},
                 SECOND_PAIRS, errands);
    apply_narrow((layer){output->odd, NULL, (const float *)net->last_odd, ODD_OUTPUTS, second_odd}, SECOND_PAIRS,
                 errands);
    output->familiarity = ease(strangeness(scaled), STRANGE_FROM, FAMILIAR_UP_TO);
}

#if COLUMNS == 8
void lb_predict_avx2(const predictor *predictor, const predictor_input *input, predictor_output *output) {
    predict(predictor, input, output);
}
#else
void lb_predict(const predictor *predictor, const predictor_input *input, predictor_output *output) {
#if LANES == 1 && HAS_EIGHT_LANES
    if (__builtin_cpu_supports("avx2")) {
        lb_predict_avx2(predictor, input, output);
        return;
    }
#endif
    predict(predictor, input, output);
}
#endif
