#include "files/export_options.h"

#include "common/system.h"
#include "common/terminal.h"

const option start_option = {
    .name = "--from", .value = "SECONDS", .help = "Drop the motion before this time, such as an opening T-pose."};
const option end_option = {.name = "--to", .value = "SECONDS", .help = "Drop the motion after this time."};
const option fps_option = {
    .name = "--fps", .value = "RATE", .help = "Resample to this many frames a second. Default: the input's frames."};
const option max_error_option = {
    .name = "--max-error", .value = "MM", .help = "Drop keys, moving no joint by more than this. GLB and VRMA only."};

bool find_format(const char *path, limber_format *format) {
    *format = has_extension(path, ".bvh")    ? LIMBER_FORMAT_BVH
              : has_extension(path, ".vrma") ? LIMBER_FORMAT_VRMA
                                             : LIMBER_FORMAT_GLB;
    return *format != LIMBER_FORMAT_GLB || has_extension(path, ".glb") || has_extension(path, ".vrm");
}

limber_writer_options read_export_options(const arguments *arguments, const char *path) {
    limber_writer_options options = {.size = sizeof options};
    options.from = option_number(arguments, &start_option, 0, 0, 1e8);
    options.has_end = option_given(arguments, &end_option);
    options.to = option_number(arguments, &end_option, 1e9, 0, 1e9);
    options.frame_rate = (float)option_number(arguments, &fps_option, 0, 1, 1000);
    options.tolerance = (float)option_number(arguments, &max_error_option, 0, 0, 1000) / 1000;
    if (options.to < options.from)
        die("--to must not be before --from");
    limber_format format = 0;
    if (options.tolerance > 0 && (!find_format(path, &format) || format == LIMBER_FORMAT_BVH))
        die("%s: holds every frame in full, so --max-error needs a .glb, .vrm or .vrma output", path);
    return options;
}
