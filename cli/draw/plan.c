// The options of a picture, which are there even in a build that cannot draw one.
#include "draw/picture.h"

#include "common/system.h"
#include "common/terminal.h"

#define LONGEST_GIF 600.0 // Seconds.

const option from_option = {
    .name = "--from", .value = "SECONDS", .help = "The first time to draw. Default: the start."};
const option to_option = {.name = "--to", .value = "SECONDS", .help = "The last time to draw. Default: the end."};
const option frames_option = {.name = "--frames", .value = "COUNT", .help = "How many frames a PNG has. Default: 12."};
const option columns_option = {.name = "--columns", .value = "COUNT", .help = "Frames in a row. Default: up to 8."};
const option size_option = {.name = "--size", .value = "PIXELS", .help = "The height of each view. Default: 300."};
const option picture_fps_option = {
    .name = "--fps", .value = "RATE", .help = "A GIF's frames a second, up to 50. Default: 25."};

picture_plan plan_picture(const arguments *arguments, const option *output_option, double duration) {
    const char *path = option_text(arguments, output_option);
    picture_plan plan = {.is_moving = path && has_extension(path, ".gif")};
    if (path && !plan.is_moving && !has_extension(path, ".png"))
        die("%s: the picture's name must end in .png or .gif", path);
    const option *const for_png[] = {&frames_option, &columns_option, NULL};
    const option *const for_gif[] = {&picture_fps_option, NULL};
    const option *idle = first_given(arguments, plan.is_moving ? for_png : for_gif);
    if (idle)
        die("%s is only for a picture whose name ends in %s", idle->name, plan.is_moving ? ".png" : ".gif");

    plan.from = option_number(arguments, &from_option, 0, 0, duration);
    double seconds = fmin(option_number(arguments, &to_option, duration, plan.from, 1e9), duration) - plan.from;
    if (!plan.is_moving) {
        plan.count = option_whole(arguments, &frames_option, 12, 1, MOST_SHEET_FRAMES);
        plan.step = seconds / fmax(plan.count - 1, 1);
        return plan;
    }
    if (seconds > LONGEST_GIF)
        die("%s: would last %.0f s; choose at most %.0f with --from and --to", path, seconds, LONGEST_GIF);
    // Browsers slow down a GIF whose frames last under 2 centiseconds.
    plan.step = 1 / option_number(arguments, &picture_fps_option, 25, 1, 50);
    plan.count = 1 + (int)(seconds / plan.step + 1e-3);
    return plan;
}

time_ranges ranges_of_picture(picture_plan plan) {
    time_ranges ranges = {0};
    for (int i = 0; i < plan.count; i++)
        time_ranges_add(&ranges, plan.from + i * plan.step - VIEW_WINDOW, plan.from + i * plan.step + VIEW_WINDOW);
    return ranges;
}

#ifndef HAS_CAIRO
void write_picture(const arguments *arguments, const option *output_option, const char *title, picture_plan plan,
                   const motion *solved, const motion *truth) {
    (void)arguments, (void)output_option, (void)title, (void)plan, (void)solved, (void)truth;
    die("this copy of limber was built without cairo, so it cannot draw");
}
#endif
