// Tells a recording's kind from its content, and hands out its frames.
#include "io/recording.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"

struct limber_recording {
    limber_allocator allocator;
    source from;
    bool is_replay;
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

limber_status limber_recording_open(const limber_stream_in *stream, const limber_recording_options *options,
                                    limber_recording **recording, limber_error *error) {
    *recording = NULL;
    if (!stream || !stream->read)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the stream has no read function");
    limber_recording_options chosen = {.size = sizeof chosen};
    if (options)
        sized_copy(&chosen, options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_recording *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    made->from.stream = *stream;
    made->frame.input = (limber_input){.size = sizeof(limber_input), .devices = made->frame.devices};
    made->is_replay = lb_is_replay(&made->from);

    limber_status status = made->is_replay ? lb_replay_open(&made->reader.bsor, &made->from, &made->outcome)
                                           : lb_device_table_open(&made->reader.table, &made->from, &made->outcome);
    status = report(made, status, error);
    if (status == LIMBER_OK)
        *recording = made;
    else
        limber_recording_destroy(made);
    return status;
}

void limber_recording_destroy(limber_recording *recording) {
    if (recording)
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
