#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void lb_error_set(limber_error *error, limber_status status, const char *format, ...) {
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void lb_error_prefix(limber_error *error, const char *format, ...) {
    if (!error)
        return;
    char prefix[sizeof error->message / 2]; // However long the place is, the cause keeps half the room.
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(prefix, sizeof prefix, format, arguments);
    va_end(arguments);

    size_t length = strlen(prefix);
    memmove(error->message + length, error->message, sizeof error->message - length - 1);
    memcpy(error->message, prefix, length);
    error->message[sizeof error->message - 1] = '\0';
}
