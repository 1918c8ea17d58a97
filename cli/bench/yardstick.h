// The yard: a unit of time that follows the machine's speed, so that timings compare across machines and noisy runs.
#ifndef LIMBER_CLI_BENCH_YARDSTICK_H
#define LIMBER_CLI_BENCH_YARDSTICK_H

// Seconds that one yard takes now. This runs for about a millisecond; keep the least of many calls.
double time_yard(void);

#endif
