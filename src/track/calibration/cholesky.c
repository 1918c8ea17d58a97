#include "track/calibration/cholesky.h"

static float dot(const float *a, const float *b, int count) {
    float sum = 0;
    for (int i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

void lb_cholesky_factor(const matrix *whole, int size, matrix *factor) {
    for (int i = 0; i < size; i++) {
        float *row = factor->at[i];
        for (int j = 0; j < i; j++)
            row[j] = (whole->at[i][j] - dot(row, factor->at[j], j)) / factor->at[j][j];
        row[i] = sqrtf(maxf(whole->at[i][i] - dot(row, row, i), 1e-6f * whole->at[i][i])); // Against rounding.
    }
}

// b is zero before `first`.
static void substitute_forward(const matrix *factor, int first, int size, float *b) {
    for (int i = first; i < size; i++)
        b[i] = (b[i] - dot(factor->at[i] + first, b + first, i - first)) / factor->at[i][i];
}

void lb_cholesky_solve(const matrix *factor, int size, float *b) {
    substitute_forward(factor, 0, size, b);
    for (int i = size - 1; i >= 0; i--) {
        b[i] /= factor->at[i][i];
        for (int j = 0; j < i; j++)
            b[j] -= factor->at[i][j] * b[i];
    }
}

float lb_cholesky_variance(const matrix *factor, int size, int index) {
    float column[MOST_UNKNOWNS] = {0};
    column[index] = 1;
    substitute_forward(factor, index, size, column);
    return dot(column, column, size);
}
