// Tells a recording's kind from its content, and hands out its frames.
#include "io/csv/device_table.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "io/bsor/replay.h"
#include "io/utf16_stream.h"
#include "util/text_file.h"

struct limber_recording {
    limber_allocator allocator;
    stream_reader from;
    utf16_stream wide; // Only for a file in UTF-16.
    bool is_replay, has_idle_options;
    union {
        device_table table;
        replay bsor;
    } reader;
    recorded_frame frame;
    limber_error outcome; // Once reading has ended or failed, every later call says the same.
};

void limber_recording_options_init(limber_recording_options *options, size_t size) {
    sized_init(options, size, &(limber_recording_options){.size = sizeof *options});
}

static limber_status report(limber_recording *recording, limber_status status, limber_error *error) {
    if (recording->from.failed)
        status = FAIL(&recording->outcome, LIMBER_ERROR_IO, "the recording could not be read");
    recording->outcome.status = status;
    if (error && status != LIMBER_OK && status != LIMBER_END)
        *error = recording->outcome;
    return status;
}

static limber_status check_options(const limber_recording_options *options, limber_error *error) {
    if ((uint32_t)options->length_unit > LIMBER_LENGTH_UNIT_FEET ||
        (uint32_t)options->time_unit > LIMBER_TIME_UNIT_TICKS ||
        (uint32_t)options->handedness > LIMBER_HANDEDNESS_UNREAL ||
        (uint32_t)options->angle_unit > LIMBER_ANGLE_UNIT_RADIANS ||
        (uint32_t)options->angle_order > LIMBER_ANGLE_ORDER_ZYX)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the options have a unit, handedness or order that does not exist");
    if (options->has_floor && !isfinite(options->floor))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the option floor is not a number");
    if (options->has_frame_rate && !(options->frame_rate >= 0.01f && options->frame_rate <= 10000))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the option frame_rate must be from 0.01 to 10000");
    return LIMBER_OK;
}

#define VERSION_REMARK "# limber-recording "

// By its version, or by beginning exactly as the recorder's files do.
static bool is_declared_ours(stream_reader *from) {
    static const char recorded[] = RECORDER_HEADER "0,";
    span start = lb_stream_peek(from, sizeof recorded);
    return span_starts_with(start, recorded) || span_starts_with(lb_skip_byte_order_mark(start), VERSION_REMARK);
}

// A table is version 1 unless its first line says otherwise, as that of a later recorder may.
static limber_status check_version(stream_reader *from, limber_error *error) {
    static const char remark[] = VERSION_REMARK;
    enum { TABLE_VERSION = 1, MOST_DIGITS = 9 };
    span start = lb_skip_byte_order_mark(lb_stream_peek(from, strlen(remark) + MOST_DIGITS));
    uint32_t version = 0;
    if (span_starts_with(start, remark))
        for (size_t i = strlen(remark); i < start.size && start.bytes[i] >= '0' && start.bytes[i] <= '9'; i++)
            version = 10 * version + (uint32_t)(start.bytes[i] - '0');
    return version > TABLE_VERSION ? FAIL_NEWER(error, "this recording is", version, TABLE_VERSION) : LIMBER_OK;
}

static limber_status open_reader(limber_recording *made, const limber_recording_options *options) {
    made->is_replay = lb_is_replay(&made->from);
    made->has_idle_options = options->length_unit || options->time_unit || options->handedness || options->angle_unit ||
                             options->angle_order || options->has_floor || options->has_frame_rate ||
                             options->left_hand || options->right_hand;
    if (made->is_replay)
        return lb_replay_open(&made->reader.bsor, &made->from, &made->allocator, &made->outcome);
    stream_reader *text = lb_stream_as_utf8(&made->from, &made->wide);
    TRY(check_version(text, &made->outcome));
    made->reader.table.is_declared = is_declared_ours(text);
    return lb_device_table_open(&made->reader.table, text, options, &made->outcome);
}

limber_status limber_recording_open(const limber_stream_in *stream, const limber_recording_options *options,
                                    limber_recording **recording, limber_error *error) {
    *recording = NULL;
    if (!stream || !stream->read)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the stream has no read function");
    TRY(CHECK_SIZE(options, limber_recording_options, frame_rate, error));
    limber_recording_options chosen = {.size = sizeof chosen};
    if (options)
        sized_copy(&chosen, options);
    TRY(check_options(&chosen, error));
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_recording *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    chosen.allocator = &made->allocator;
    made->from.stream = *stream;
    made->frame.input = (limber_input){.size = sizeof(limber_input), .devices = made->frame.devices};
    limber_status status = report(made, open_reader(made, &chosen), error);
    if (status == LIMBER_OK)
        *recording = made;
    else
        limber_recording_destroy(made);
    return status;
}

void limber_recording_destroy(limber_recording *recording) {
    if (!recording)
        return;
    if (recording->is_replay)
        lb_replay_close(&recording->reader.bsor);
    else
        lb_device_table_close(&recording->reader.table);
    lb_free(&recording->allocator, recording);
}

limber_status limber_recording_read(limber_recording *recording, const limber_input **input, limber_error *error) {
    limber_status status = recording->outcome.status;
    if (status == LIMBER_OK && recording->is_replay)
        status = lb_replay_read(&recording->reader.bsor, &recording->frame, &recording->outcome);
    else if (status == LIMBER_OK)
        status = lb_device_table_read(&recording->reader.table, &recording->frame, &recording->outcome);
    status = report(recording, status, error);
    *input = status == LIMBER_OK ? &recording->frame.input : NULL;
    return status;
}

const char *limber_recording_get_note(const limber_recording *recording, uint32_t index) {
    if (!recording->is_replay)
        return index < recording->reader.table.note_count ? recording->reader.table.notes[index].message : NULL;
    if (recording->has_idle_options && index-- == 0)
        return "A replay has its own units, axes and floor, so the options for those were not used.";
    return index < recording->reader.bsor.note_count ? recording->reader.bsor.notes[index].message : NULL;
}
