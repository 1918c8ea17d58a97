// The options that say how to read a CSV recording.
#ifndef LIMBER_CLI_FILES_RECORDING_OPTIONS_H
#define LIMBER_CLI_FILES_RECORDING_OPTIONS_H

#include "common/options.h"
#include "limber/io.h"

extern const option length_unit_option, time_unit_option, handedness_option, floor_option, angle_unit_option,
    angle_order_option, frame_rate_option, left_hand_option, right_hand_option;
#define RECORDING_OPTIONS                                                                          \
    &length_unit_option, &time_unit_option, &handedness_option, &floor_option, &angle_unit_option, \
        &angle_order_option, &frame_rate_option, &left_hand_option, &right_hand_option

// Dies with the library's message, in which its options have their names on the command line.
limber_recording *open_recording_stream(const limber_stream_in *stream, const char *path, const arguments *arguments);

// Those that the reader has made so far, with its options named likewise.
void print_recording_notes(const limber_recording *recording, const char *path);

// Dies if any of them was given, since `source` has no use for it.
void refuse_recording_options(const arguments *arguments, const char *source);

#endif
