#include "live/live_recording.h"

#include "common/system.h"
#include "common/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int32_t write_frame(void *context, const void *bytes, size_t count) {
    live_recording *recording = context;
    if (recording->file) {
        recording->failure = fwrite(bytes, 1, count, recording->file) == count ? 0 : errno;
        return recording->failure ? -1 : 0;
    }
    output_write(&recording->output, bytes, count);
    output_finish(&recording->output);
    recording->file = fopen(recording->growing, "ab");
    if (!recording->file)
        die("%s: cannot write: %s", recording->output.path, strerror(errno));
    setvbuf(recording->file, NULL, _IONBF, 0); // Each frame then reaches the system whole, and at once.
    return 0;
}

// Such as "dance.partial-1.csv".
static char *free_name_beside(const char *path) {
    const char *dot = strrchr(lb_file_name(path), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    for (int number = 1;; number++) {
        char *name = format_text("%.*s.partial-%d.csv", stem, path, number);
        if (!file_exists(name))
            return name;
        free(name);
    }
}

void live_recording_open(live_recording *recording, const arguments *arguments, const option *option) {
    *recording = (struct live_recording){.output = output_open(arguments, option)};
    if (!has_extension(recording->output.path, ".csv"))
        die("%s: a recording's name must end in .csv", recording->output.path);
    if (file_exists(recording->output.target)) {
        recording->replaced = format_text("%s", recording->output.target);
        char *partial = free_name_beside(recording->replaced);
        output_redirect(&recording->output, partial);
        free(partial);
    }
    recording->growing = format_text("%s", recording->output.target);
    limber_stream_out stream = {write_frame, recording};
    limber_error error;
    require(limber_recorder_create(&stream, NULL, &recording->recorder, &error), NULL, &error);
}

bool live_recording_add(live_recording *recording, const limber_input *input) {
    if (recording->failure || input->device_count == 0)
        return !recording->failure;
    limber_error error;
    limber_status status = limber_recorder_add(recording->recorder, input, &error);
    if (recording->failure)
        return false;
    require(status, recording->output.path, &error);
    recording->start = recording->frames++ == 0 ? input->time : recording->start;
    recording->seconds = input->time - recording->start;
    return true;
}

void live_recording_finish(live_recording *recording) {
    const char *path = recording->output.path;
    limber_recorder_destroy(recording->recorder);
    if (!recording->file)
        die("%s: was not written, because the source showed no devices", path);
    if (!lb_disk_sync(recording->file) && !recording->failure)
        recording->failure = errno;
    if (fclose(recording->file) != 0 && !recording->failure)
        recording->failure = errno;
    if (recording->replaced && (recording->failure || !lb_disk_rename(recording->growing, recording->replaced)))
        die("%s: cannot write: %s; it is as it was, and %s holds the first %.1f s", path,
            strerror(recording->failure ? recording->failure : errno), recording->growing, recording->seconds);
    if (recording->failure)
        die("%s: cannot write: %s; it holds the first %.1f s", path, strerror(recording->failure), recording->seconds);
    printf("Recorded %zu frames (%.1f s).\n", recording->frames, recording->seconds);
    print_written(path);
    free(recording->growing);
    free(recording->replaced);
}
