// The options that say how to read a CSV recording. The choices are in the order of the library's.
#include "files/recording_options.h"

#include "common/system.h"
#include "common/terminal.h"

#include <stdlib.h>
#include <string.h>

const option length_unit_option = {
    .name = "--length-unit", .value = "detect|m|cm|mm|in|ft", .help = "The unit of a CSV recording's positions."};
const option time_unit_option = {
    .name = "--time-unit", .value = "detect|s|ms|us|ns|ticks", .help = "The unit of its times."};
const option handedness_option = {.name = "--handedness",
                                  .value = "detect|right|left|unreal",
                                  .help = "Its axes: right for OpenXR, OpenVR and the Oculus SDK, left for Unity."};
const option floor_option = {.name = "--floor",
                             .value = "METRES",
                             .help = "The height of its floor, such as -1.6 if its origin is at the eyes."};
const option angle_unit_option = {
    .name = "--angle-unit", .value = "detect|degrees|radians", .help = "The unit of its Euler angles."};
const option angle_order_option = {.name = "--angle-order",
                                   .value = "detect|xyz|xzy|yxz|yzx|zxy|zyx",
                                   .help = "Their order, each turn carrying the axes after it. Unity's is yxz."};
const option frame_rate_option = {
    .name = "--frame-rate", .value = "HZ", .help = "Rows a second, for a log whose rows have no times of their own."};
const option left_hand_option = {
    .name = "--left-hand", .value = "NAME", .help = "The device that is the left hand, if its name does not say."};
const option right_hand_option = {.name = "--right-hand", .value = "NAME", .help = "Likewise for the right hand."};

static limber_recording_options read_options(const arguments *arguments) {
    limber_recording_options options;
    limber_recording_options_init(&options, sizeof options);
    options.length_unit = option_choice(arguments, &length_unit_option, LIMBER_LENGTH_UNIT_DETECT);
    options.time_unit = option_choice(arguments, &time_unit_option, LIMBER_TIME_UNIT_DETECT);
    options.handedness = option_choice(arguments, &handedness_option, LIMBER_HANDEDNESS_DETECT);
    options.angle_unit = option_choice(arguments, &angle_unit_option, LIMBER_ANGLE_UNIT_DETECT);
    options.angle_order = option_choice(arguments, &angle_order_option, LIMBER_ANGLE_ORDER_DETECT);
    options.has_floor = option_given(arguments, &floor_option);
    options.floor = (float)option_number(arguments, &floor_option, 0, -10000, 10000);
    options.has_frame_rate = option_given(arguments, &frame_rate_option);
    options.frame_rate = (float)option_number(arguments, &frame_rate_option, 0, 0.01, 10000);
    options.left_hand = option_text(arguments, &left_hand_option);
    options.right_hand = option_text(arguments, &right_hand_option);
    return options;
}

// From "the option time_unit" to "--time-unit", which is shorter.
static void respell_options(char *message) {
    static const char lead[] = "the option ";
    for (char *at = message; (at = strstr(at, lead));) {
        memmove(at + 2, at + strlen(lead), strlen(at + strlen(lead)) + 1);
        at[0] = at[1] = '-';
        for (; *at && *at != ' '; at++)
            *at = (char)(*at == '_' ? '-' : *at);
    }
}

limber_recording *open_recording_stream(const limber_stream_in *stream, const char *path, const arguments *arguments) {
    limber_recording_options options = read_options(arguments);
    limber_recording *recording = NULL;
    limber_error error;
    if (limber_recording_open(stream, &options, &recording, &error) == LIMBER_OK)
        return recording;
    respell_options(error.message);
    die("%s: %s", path, error.message);
}

void print_recording_notes(const limber_recording *recording, const char *path) {
    const char *note = NULL;
    for (uint32_t i = 0; (note = limber_recording_get_note(recording, i)); i++) {
        char *respelled = format_text("%s", note);
        respell_options(respelled);
        print_note(path, respelled);
        free(respelled);
    }
}

void refuse_recording_options(const arguments *arguments, const char *source) {
    const option *idle = first_given(arguments, (const option *const[]){RECORDING_OPTIONS, NULL});
    if (idle)
        die("%s: is not a CSV recording, so leave out %s", source, idle->name);
}
