// Summing up a list of measurements.
#include "common/statistics.h"

#include <stdlib.h>

static int rising(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double percentile(const double *sorted, size_t count, size_t percent) {
    return sorted[(count * percent + 99) / 100 - 1];
}

statistics sum_up(double *values, size_t count) {
    qsort(values, count, sizeof *values, rising);
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return (statistics){sum / (double)count, percentile(values, count, 95), percentile(values, count, 99),
                        values[count - 1]};
}
