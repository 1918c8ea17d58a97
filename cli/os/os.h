// What the program does in one way on POSIX and in another on Windows. A failure leaves its cause in errno.
#ifndef LIMBER_CLI_OS_H
#define LIMBER_CLI_OS_H

#include <stdbool.h>
#include <stdio.h>

#ifdef _WIN32
#define TAKES_FORMAT __attribute__((format(__MINGW_PRINTF_FORMAT, 1, 2)))
#else
#define TAKES_FORMAT __attribute__((format(printf, 1, 2)))
#endif

// Makes the terminal show UTF-8 and obey escape sequences, until restore_terminal.
void prepare_terminal(void);
void restore_terminal(void);

// Seconds on a steady clock.
double now(void);

enum { MOST_THREADS = 64 };

// Calls `task` on all the contexts at once, the first on this thread, and waits. False if a thread would not start.
bool run_in_threads(void (*task)(void *context), void *const *contexts, size_t count);

// Runs `clean_up` if the program is interrupted, and then lets it end as it would have.
void clean_up_when_stopped(void (*clean_up)(void));

// Between these an interruption waits, so that the library can finish a file and leave nothing beside it.
void hold_stops(void);
void release_stops(void);

// Under whatever names. False if either is absent.
bool is_same_file(const char *path, const char *other);

#endif
