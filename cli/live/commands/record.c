// limber record: a source in, a CSV recording out.
#include "commands/commands.h"
#include "common/terminal.h"
#include "live/live_recording.h"
#include "live/platform.h"
#include "live/status.h"

#include <stdlib.h>

static const option output_option = {
    .name = "--output", .alias = "-o", .value = "FILE", .help = "The .csv file to write."};

static int run(const arguments *arguments) {
    live_recording recording;
    live_recording_open(&recording, arguments, &output_option);
    feed feed;
    feed_open(&feed, arguments, NULL);

    catch_stop_requests();
    status_line status = {0};
    for (const limber_input *input; (input = feed_read(&feed)) && live_recording_add(&recording, input);)
        status_show(&status, &feed, input, NULL);
    status_finish(&feed);
    feed_close(&feed);
    live_recording_finish(&recording);
    return EXIT_SUCCESS;
}

const command record_command = {
    .name = "record",
    .usage = "-o FILE",
    .summary = "Write a source's tracking to a CSV recording.",
    .details =
        "It stops on Ctrl-C or at a file's end. Each frame is written as it comes, so a recording that is killed\n"
        "is still good. A runtime's hands are written as grip poses, which `limber solve` expects.",
    .example = "--source openxr -o dance.csv",
    .options = (const option *const[]){&output_option, SOURCE_OPTIONS, PACE_OPTIONS, NULL},
    .run = run,
};
