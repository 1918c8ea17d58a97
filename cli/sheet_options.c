// The options of a contact sheet, which are there even in a build that cannot draw one.
#include "draw/sheet.h"

#include "terminal.h"

const option from_option = {
    .name = "--from", .value = "SECONDS", .help = "The first time to draw. Default: the start."};
const option to_option = {.name = "--to", .value = "SECONDS", .help = "The last time to draw. Default: the end."};
const option frames_option = {.name = "--frames", .value = "COUNT", .help = "How many frames to draw. Default: 12."};
const option columns_option = {.name = "--columns", .value = "COUNT", .help = "Frames in a row. Default: up to 8."};
const option size_option = {.name = "--size", .value = "PIXELS", .help = "The height of each view. Default: 300."};

#ifndef HAS_CAIRO
void write_sheet(const arguments *arguments, const option *output_option, const char *title, const motion *solved,
                 const motion *truth) {
    (void)arguments, (void)output_option, (void)title, (void)solved, (void)truth;
    die("this copy of limber was built without cairo, so it cannot draw");
}
#endif
