// Numbers as the text of files, whatever locale the host has set. Every number that a file gets is written here.
#ifndef LIMBER_UTIL_NUMBER_H
#define LIMBER_UTIL_NUMBER_H

#include "util/bytes.h"

// These leave out trailing zeros, and write what is not finite as 0.

// Rounded to at most 9 decimal places.
void lb_write_decimals(buffer *to, double value, int decimals);

// Rounded to at most 15 significant digits.
void lb_write_significant(buffer *to, double value, int digits);

// With the fewest digits that read back as the same float.
void lb_write_float(buffer *to, float value);

// Reads a number whose decimal mark is a point or a comma, and whose minus may be Unicode's, as Nordic locales write.
bool lb_read_number(span text, double *number);

#endif
