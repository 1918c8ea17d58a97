// Summing up a list of measurements.
#ifndef LIMBER_CLI_COMMON_STATISTICS_H
#define LIMBER_CLI_COMMON_STATISTICS_H

#include <stddef.h>

typedef struct statistics {
    double mean, p95, p99, worst; // Percentiles are by nearest rank.
} statistics;

// Sorts the values, of which there is at least one.
statistics sum_up(double *values, size_t count);

// Keeps the least of the times that it is given. Start it at 0.
static inline void keep_least(double *least, double seconds) {
    *least = *least > 0 && *least < seconds ? *least : seconds;
}

#endif
