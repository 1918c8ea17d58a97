// Solves the normal equations of a fit. Each function uses the first `size` rows and columns.
#ifndef LIMBER_TRACK_CALIBRATION_CHOLESKY_H
#define LIMBER_TRACK_CALIBRATION_CHOLESKY_H

#include "track/calibration/fit.h"

// Finds the lower triangular L for which L L' is the matrix, which must be positive definite.
void lb_cholesky_factor(const matrix *whole, int size, matrix *factor);

// Replaces b with the x for which L L' x = b.
void lb_cholesky_solve(const matrix *factor, int size, float *b);

// An element of the diagonal of the inverse of L L'.
float lb_cholesky_variance(const matrix *factor, int size, int index);

#endif
