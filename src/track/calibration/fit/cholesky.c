#include "track/calibration/fit/cholesky.h"

#include "base/scalar.h"

#define LEAST_PIVOT 1e-6f // As a share of the diagonal element. Keeps rounding from making a pivot zero or negative.

static float dot(const float *a, const float *b, int from, int to) {
    float sum = 0;
    for (int i = from; i < to; i++)
        sum += a[i] * b[i];
    return sum;
}

void lb_cholesky_factor(const float *matrix, int size, float *factor) {
    for (int i = 0; i < size; i++) {
        const float *whole = &matrix[TRIANGLE(i)];
        float *row = &factor[TRIANGLE(i)];
        int first = 0; // A row's leading zeros stay zeros, and most rows have many.
        for (; first < i && whole[first] == 0; first++)
            row[first] = 0;
        for (int j = first; j < i; j++)
            row[j] = (whole[j] - dot(row, &factor[TRIANGLE(j)], first, j)) / factor[TRIANGLE(j) + j];
        row[i] = sqrtf(maxf(whole[i] - dot(row, row, first, i), LEAST_PIVOT * whole[i]));
    }
}

// Replaces b with the y for which L y = b. The elements of b before `first` must be zero.
static void substitute_forward(const float *factor, int first, int size, float *b) {
    for (int i = first; i < size; i++)
        b[i] = (b[i] - dot(&factor[TRIANGLE(i)], b, first, i)) / factor[TRIANGLE(i) + i];
}

void lb_cholesky_solve(const float *factor, int size, float *b) {
    substitute_forward(factor, 0, size, b);
    for (int i = size - 1; i >= 0; i--) {
        b[i] /= factor[TRIANGLE(i) + i];
        for (int j = 0; j < i; j++)
            b[j] -= factor[TRIANGLE(i) + j] * b[i];
    }
}

float lb_cholesky_variance(const float *factor, int size, int index, float *scratch) {
    for (int i = index; i < size; i++)
        scratch[i] = i == index ? 1 : 0;
    substitute_forward(factor, index, size, scratch);
    return dot(scratch, scratch, index, size);
}

void lb_cholesky_marginal(const float *factor, int size, int first, float *marginal) {
    for (int i = first; i < size; i++)
        for (int j = first; j <= i; j++)
            *marginal++ = dot(&factor[TRIANGLE(i)], &factor[TRIANGLE(j)], first, j + 1);
}
