// Solves the normal equations of a fit.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_CHOLESKY_H
#define LIMBER_TRACK_CALIBRATION_FIT_CHOLESKY_H

// A symmetric or triangular matrix is kept as its lower triangle, row after row.
#define TRIANGLE(size) ((size) * ((size) + 1) / 2)

// Finds the lower triangular L for which L L' is the matrix, which must be positive definite.
void lb_cholesky_factor(const float *matrix, int size, float *factor);

// Replaces b with the x for which L L' x = b.
void lb_cholesky_solve(const float *factor, int size, float *b);

// An element of the diagonal of the inverse of L L'. `scratch` has room for `size` numbers.
float lb_cholesky_variance(const float *factor, int size, int index, float *scratch);

// The Schur complement of the rows before `first`: what the matrix tells of the rest when those are unknown.
void lb_cholesky_marginal(const float *factor, int size, int first, float *marginal);

#endif
