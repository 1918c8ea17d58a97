// Reporting a failure: a status, and a message that names the cause.
#ifndef LIMBER_BASE_ERROR_H
#define LIMBER_BASE_ERROR_H

#include "limber/base.h"

#if defined(__MINGW32__) && !defined(__clang__) // There "printf" means a dialect from before C99.
#define PRINTF_LIKE(format_index) __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else
#define PRINTF_LIKE(format_index)
#endif

// Fills `error`, which may be NULL.
void lb_error_set(limber_error *error, limber_status status, const char *format, ...) PRINTF_LIKE(3);

// Puts a place, such as "line 7: ", before the message.
void lb_error_prefix(limber_error *error, const char *format, ...) PRINTF_LIKE(2);

// For `return FAIL(error, LIMBER_ERROR_FORMAT, "...")`. A macro, so that analysers see the status.
#define FAIL(error, status, ...) (lb_error_set(error, status, __VA_ARGS__), (status))
#define FAIL_MEMORY(error) FAIL(error, LIMBER_ERROR_MEMORY, "out of memory")

// `subject` is such as "this capture is".
#define FAIL_NEWER(error, subject, found, known)                                                                   \
    FAIL(error, LIMBER_ERROR_VERSION, subject " version %u, from a newer Limber; this one reads up to version %d", \
         (unsigned)(found), known)

// Returns from the calling function, which must have nothing to free, unless `call` gives LIMBER_OK.
#define TRY(call)                      \
    do {                               \
        limber_status tried_ = (call); \
        if (tried_ != LIMBER_OK)       \
            return tried_;             \
    } while (0)

#endif
