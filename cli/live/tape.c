#include "live/tape.h"

#include "common/system.h"
#include "common/terminal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int32_t write_frame(void *context, const void *bytes, size_t count) {
    tape *tape = context;
    if (tape->file) {
        tape->failure = fwrite(bytes, 1, count, tape->file) == count ? 0 : errno;
        return tape->failure ? -1 : 0;
    }
    output_write(&tape->output, bytes, count);
    output_finish(&tape->output);
    tape->file = fopen(tape->growing, "ab");
    if (!tape->file)
        die("%s: cannot write: %s", tape->output.path, strerror(errno));
    setvbuf(tape->file, NULL, _IONBF, 0); // Each frame then reaches the system whole, and at once.
    return 0;
}

// Such as "dance.partial-1.csv".
static char *free_name_beside(const char *path) {
    const char *dot = strrchr(lb_file_name(path), '.');
    int stem = (int)(dot ? (size_t)(dot - path) : strlen(path));
    for (int number = 1;; number++) {
        char *name = format_text("%.*s.partial-%d.csv", stem, path, number);
        if (!is_same_file(name, name))
            return name;
        free(name);
    }
}

void tape_open(tape *tape, const arguments *arguments, const option *option) {
    *tape = (struct tape){.output = output_open(arguments, option)};
    if (!has_extension(tape->output.path, ".csv"))
        die("%s: a recording's name must end in .csv", tape->output.path);
    if (is_same_file(tape->output.target, tape->output.target)) {
        tape->replaced = format_text("%s", tape->output.target);
        char *partial = free_name_beside(tape->replaced);
        output_redirect(&tape->output, partial);
        free(partial);
    }
    tape->growing = format_text("%s", tape->output.target);
    limber_stream_out stream = {write_frame, tape};
    limber_error error;
    require(limber_recorder_create(&stream, NULL, &tape->recorder, &error), NULL, &error);
}

bool tape_add(tape *tape, const limber_input *input) {
    if (tape->failure || input->device_count == 0)
        return !tape->failure;
    limber_error error;
    limber_status status = limber_recorder_add(tape->recorder, input, &error);
    if (tape->failure)
        return false;
    require(status, tape->output.path, &error);
    tape->start = tape->frames++ == 0 ? input->time : tape->start;
    tape->seconds = input->time - tape->start;
    return true;
}

void tape_finish(tape *tape) {
    const char *path = tape->output.path;
    limber_recorder_destroy(tape->recorder);
    if (!tape->file)
        die("%s: was not written, because the source showed no devices", path);
    if (!lb_disk_sync(tape->file) && !tape->failure)
        tape->failure = errno;
    if (fclose(tape->file) != 0 && !tape->failure)
        tape->failure = errno;
    if (tape->replaced && (tape->failure || !lb_disk_rename(tape->growing, tape->replaced)))
        die("%s: cannot write: %s; it is as it was, and %s holds the first %.1f s", path,
            strerror(tape->failure ? tape->failure : errno), tape->growing, tape->seconds);
    if (tape->failure)
        die("%s: cannot write: %s; it holds the first %.1f s", path, strerror(tape->failure), tape->seconds);
    printf("Recorded %zu frames (%.1f s).\n", tape->frames, tape->seconds);
    print_written(path);
    free(tape->growing);
    free(tape->replaced);
}
