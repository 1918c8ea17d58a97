// Tracking to solve from: a recording, or devices derived from a motion file.
#include "files/tracking.h"

#include "common/system.h"
#include "common/terminal.h"
#include "files/avatar.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define NO_COPY "cannot keep a temporary copy of the piped recording: %s; give a file, or --as-live"

const limber_input *wear(worn_devices *worn, double time, transform eyes, const transform hands[2]) {
    worn->devices[WORN_HEAD] = (limber_device){.size = sizeof(limber_device), .role = LIMBER_ROLE_HEAD, .pose = eyes};
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        quat toward_fingers =
            quat_about(VEC3_UP, side == LIMBER_LEFT ? PI / 2 : -PI / 2); // Where a wrist pose has its -Z.
        worn->devices[WORN_WRISTS + side] = (limber_device){
            .size = sizeof(limber_device),
            .role = LIMBER_ROLE_LEFT_HAND + side,
            .pose = {hands[side].position, quat_mul(hands[side].rotation, toward_fingers)},
        };
    }
    worn->input =
        (limber_input){.size = sizeof worn->input, .device_count = WORN_COUNT, .devices = worn->devices, .time = time};
    return &worn->input;
}

const limber_input *wear_on_frame(worn_devices *worn, const motion *performance, size_t index) {
    const frame *frame = &performance->frames[index];
    transform head = frame->bones[LIMBER_BONE_HEAD];
    transform eyes = {transform_point(head, performance->body.eye_offset), head.rotation};
    transform hands[2] = {frame->bones[LIMBER_BONE_LEFT_HAND], frame->bones[LIMBER_BONE_RIGHT_HAND]};
    return wear(worn, frame->time, eyes, hands);
}

static int64_t read_bytes(void *context, void *bytes, size_t capacity) {
    const tracking_file *from = context;
    size_t count = fread(bytes, 1, capacity, from->file);
    if (from->copy && (fwrite(bytes, 1, count, from->copy) < count || fflush(from->copy) != 0))
        die(NO_COPY, strerror(errno));
    return ferror(from->file) ? -1 : (int64_t)count;
}

limber_stream_in tracking_stream(const tracking *tracking) {
    return (limber_stream_in){read_bytes, tracking->file};
}

// One byte tells, and one can be put back even into a pipe.
static bool holds_capture(FILE *file) {
    enum { FIRST_BYTE_OF_CAPTURE = 0x8C };
    return ungetc(getc(file), file) == FIRST_BYTE_OF_CAPTURE;
}

tracking tracking_open_with(const char *path, const arguments *arguments, const struct arguments *skeleton,
                            bool rewinds) {
    tracking opened = {.path = path};
    if (is_avatar_file(path)) {
        limber_avatar *performer = load_avatar(path, skeleton);
        opened.performance = motion_from_clip(performer, path, NULL);
        limber_avatar_destroy(performer);
    } else {
        FILE *file = open_file(path);
        bool is_pipe = fseek(file, 0, SEEK_SET) != 0;
        opened.is_capture = holds_capture(file);
        opened.file = allocate(1, sizeof *opened.file);
        *opened.file = (tracking_file){.file = file, .is_pipe = is_pipe};
        if (rewinds && is_pipe && !opened.is_capture && !(opened.file->copy = tmpfile()))
            die(NO_COPY, strerror(errno));
    }
    limber_stream_in stream = tracking_stream(&opened);
    if (opened.file && !opened.is_capture)
        opened.recording = open_recording_stream(&stream, path, arguments);
    else if (arguments->operand_count > 0) // Among live sources, the options may be for another.
        refuse_recording_options(arguments, path);
    return opened;
}

tracking tracking_open(const char *path, const arguments *arguments) {
    return arguments ? tracking_open_with(path, arguments, performer_options(arguments), false)
                     : tracking_open_with(path, &(struct arguments){0}, NULL, false);
}

bool tracking_can_rewind(const tracking *tracking) {
    return !tracking->file || !tracking->file->is_pipe || tracking->file->copy;
}

void tracking_rewind(tracking *tracking, const arguments *arguments) {
    tracking->next_frame = 0;
    if (!tracking->recording)
        return;
    tracking_file *from = tracking->file;
    if (from->copy) {
        char rest[BUFSIZ];
        while (read_bytes(from, rest, sizeof rest) > 0)
            continue;
        fclose(from->file);
        *from = (tracking_file){.file = from->copy};
    }
    if (fseek(from->file, 0, SEEK_SET) != 0)
        die("%s: cannot be read again: %s", tracking->path, strerror(errno));
    limber_recording_destroy(tracking->recording);
    limber_stream_in stream = tracking_stream(tracking);
    tracking->recording = open_recording_stream(&stream, tracking->path, arguments);
}

void tracking_close(tracking *tracking) {
    if (tracking->recording)
        print_recording_notes(tracking->recording, tracking->path);
    limber_recording_destroy(tracking->recording);
    if (tracking->file)
        fclose(tracking->file->file);
    if (tracking->file && tracking->file->copy)
        fclose(tracking->file->copy);
    free(tracking->file);
    motion_free(&tracking->performance);
}

const limber_input *tracking_read(tracking *tracking) {
    if (tracking->is_capture)
        die("%s: is a capture, which only `limber solve` and `limber render` play", tracking->path);
    if (!tracking->recording) {
        bool has_more = tracking->next_frame < tracking->performance.count;
        return has_more ? wear_on_frame(&tracking->worn, &tracking->performance, tracking->next_frame++) : NULL;
    }
    const limber_input *input = NULL;
    limber_error error;
    limber_status status = limber_recording_read(tracking->recording, &input, &error);
    if (status == LIMBER_END)
        return NULL;
    require(status, tracking->path, &error);
    return input;
}
