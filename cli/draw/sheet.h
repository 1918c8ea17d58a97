// Contact sheets: frames of a motion from the front and the side, as a PNG.
#ifndef LIMBER_CLI_SHEET_H
#define LIMBER_CLI_SHEET_H

#include "motion.h"
#include "options.h"

extern const option from_option, to_option, frames_option, columns_option, size_option;
#define SHEET_OPTIONS &from_option, &to_option, &frames_option, &columns_option, &size_option

// Draws as the SHEET_OPTIONS say, into the file that `output_option` names. `truth` may be NULL.
void write_sheet(const arguments *arguments, const option *output_option, const char *title, const motion *solved,
                 const motion *truth);

#endif
