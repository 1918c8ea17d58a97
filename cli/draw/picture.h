// Pictures of a motion from the front and the side: a contact sheet as a PNG, or a moving picture as a GIF.
#ifndef LIMBER_CLI_PICTURE_H
#define LIMBER_CLI_PICTURE_H

#include "common/options.h"
#include "files/motion.h"

extern const option from_option, to_option, frames_option, columns_option, size_option, picture_fps_option;
#define PICTURE_OPTIONS &from_option, &to_option, &frames_option, &columns_option, &size_option, &picture_fps_option

enum { MOST_SHEET_FRAMES = 240 };

// Seconds on each side of a frame over which the view is averaged, so that it does not sway with a stride.
#define VIEW_WINDOW 0.5

// Which times a picture shows.
typedef struct picture_plan {
    bool is_moving;
    double from, step; // Seconds.
    int count;
} picture_plan;

// As the PICTURE_OPTIONS say, for the file that `output_option` names and a motion of that many seconds.
picture_plan plan_picture(const arguments *arguments, const option *output_option, double duration);

// The parts of the motion that it takes to draw it.
time_ranges ranges_of_picture(picture_plan plan);

// `solved` and `truth`, which may be NULL, need frames only in those parts.
void write_picture(const arguments *arguments, const option *output_option, const char *title, picture_plan plan,
                   const motion *solved, const motion *truth);

#endif
