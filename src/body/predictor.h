// A small network that is mirror-symmetric by construction.
//
// A mirror leaves "even" values as they are and negates "odd" ones. Each layer's units come in pairs that a mirror
// swaps, and their sums and differences are the next layer's even and odd values. So a mirrored input gives exactly
// the mirrored output, and each coefficient serves both sides.
#ifndef LIMBER_BODY_PREDICTOR_H
#define LIMBER_BODY_PREDICTOR_H

#include "base/prefetch.h"
#include "base/real.h"

enum {
    SIDE_INPUTS = 16, // For each hand. Their sums are even, and their differences odd.
    EVEN_INPUTS = 15 + SIDE_INPUTS,
    ODD_INPUTS = 11 + SIDE_INPUTS,
    FIRST_PAIRS = 48,
    SECOND_PAIRS = 24,
    SIDE_OUTPUTS = 8,
    EVEN_OUTPUTS = 3 + SIDE_OUTPUTS,
    ODD_OUTPUTS = 6 + SIDE_OUTPUTS,
    MOST_COEFFICIENTS = 6000,
};

typedef struct predictor {
    float first_even[EVEN_INPUTS][FIRST_PAIRS], first_odd[ODD_INPUTS][FIRST_PAIRS], first_bias[FIRST_PAIRS];
    float second_even[FIRST_PAIRS][SECOND_PAIRS], second_odd[FIRST_PAIRS][SECOND_PAIRS], second_bias[SECOND_PAIRS];
    float last_even[SECOND_PAIRS][EVEN_OUTPUTS], last_odd[SECOND_PAIRS][ODD_OUTPUTS], last_bias[EVEN_OUTPUTS];
    // These bring all but the rarest of the fitted inputs within -1 to 1.
    float even_centre[EVEN_INPUTS], even_scale[EVEN_INPUTS], odd_scale[ODD_INPUTS];
} predictor;

_Static_assert(sizeof(predictor) <= MOST_COEFFICIENTS * sizeof(float), "the predictor must stay small");

typedef struct predictor_input {
    real even[EVEN_INPUTS], odd[ODD_INPUTS];
#if LANES > 1
    errands *errands;
#endif
} predictor_input;

typedef struct predictor_output {
    real even[EVEN_OUTPUTS], odd[ODD_OUTPUTS];
    real familiarity; // 1 for input like the fitted data, falling to 0 for input unlike it.
} predictor_output;

extern const predictor lb_fitted_predictor;

EACH_WIDTH void lb_predict(const predictor *predictor, const predictor_input *input, predictor_output *output);
void lb_predict_avx2(const predictor *predictor, const predictor_input *input, predictor_output *output);

#endif
