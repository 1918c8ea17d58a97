// Records a body: it watches the host's calls, and writes one record for each.
#include "io/capture/contents.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "body/body.h"
#include "io/stream.h"

// Besides a state. It holds the fullest calibration, or an update with three hundred devices.
enum { RECORD_ROOM = 1 << 15 };

struct limber_capture {
    limber_allocator allocator;
    limber_stream_out stream;
    limber_body *body; // NULL once it is no longer watched.
    buffer record;
    aliases aliases;
    bool has_updated, is_finished;
    limber_error outcome;
};

static const limber_capture_options default_options = {.size = sizeof default_options};

void limber_capture_options_init(limber_capture_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

static void stop_watching(limber_capture *capture) {
    if (capture->body)
        capture->body->observer = (body_observer){0};
    capture->body = NULL;
}

static void put_state(buffer *to, const limber_body *body) {
    size_t size = limber_body_get_state_size();
    char *room = lb_buffer_extend(to, size);
    if (room)
        limber_body_save_state(body, room, size, NULL);
}

static void put_content(limber_capture *capture, record_kind kind, const limber_body *body, const limber_input *input) {
    buffer *to = &capture->record;
    if (input)
        lb_capture_put_update(to, input, lb_capture_hash(body, kind), &capture->aliases);
    else if (kind == RECORD_RIG)
        lb_capture_put_rig(to, body->rig);
    else if (kind == RECORD_PREFS)
        lb_capture_put_prefs(to, &body->own_prefs);
    else if (kind == RECORD_CALIBRATION)
        lb_capture_put_calibration(to, &body->calibration, &capture->aliases);
    else if (kind == RECORD_CONTROLS)
        lb_capture_put_controls(to, &body->controls);
    else if (kind == RECORD_STATE)
        put_state(to, body);
    else if (kind == RECORD_REMOTE_PLAYER)
        lb_capture_put_remote_player(to, &body->player);
    else if (kind == RECORD_REMOTE_STATE)
        lb_capture_put_remote_state(to, &body->remote_state);
}

// Sends what has been put. After a failure, nothing more is.
static void send(limber_capture *capture) {
    if (capture->outcome.status == LIMBER_OK &&
        lb_buffer_flush(&capture->record, &capture->stream, &capture->outcome) != LIMBER_OK) {
        lb_error_prefix(&capture->outcome, "the capture has stopped: ");
        stop_watching(capture);
    }
    capture->record.size = 0;
}

static void write_record(limber_capture *capture, record_kind kind, const limber_body *body,
                         const limber_input *input) {
    size_t begun = lb_capture_begin_record(&capture->record, kind);
    put_content(capture, kind, body, input);
    lb_capture_end_record(&capture->record, begun);
    send(capture);
}

static void watch(void *context, body_event event, const limber_body *body, const limber_input *input) {
    static const record_kind kinds[] = {
        [BODY_UPDATE] = RECORD_UPDATE,
        [BODY_UPDATE_LATE] = RECORD_UPDATE_LATE,
        [BODY_UPDATE_TARGETS] = RECORD_UPDATE_TARGETS,
        [BODY_SET_PREFS] = RECORD_PREFS,
        [BODY_SET_CALIBRATION] = RECORD_CALIBRATION,
        [BODY_SET_CONTROLS] = RECORD_CONTROLS,
        [BODY_SET_RIG] = RECORD_RIG,
        [BODY_RESET] = RECORD_RESET,
        [BODY_RESTORE_STATE] = RECORD_STATE,
        [BODY_SET_REMOTE_PLAYER] = RECORD_REMOTE_PLAYER,
        [BODY_SET_REMOTE_STATE] = RECORD_REMOTE_STATE,
    };
    limber_capture *capture = context;
    if (event == BODY_DESTROY) {
        stop_watching(capture);
        return;
    }
    // A late update and a swap both go back to the last frame, which may be from before the capture.
    capture->has_updated = capture->has_updated || event == BODY_UPDATE || event == BODY_UPDATE_TARGETS;
    if (event != BODY_UPDATE_LATE || capture->has_updated)
        write_record(capture, kinds[event], body, input);
    if (event == BODY_SET_RIG && !capture->has_updated && has_started(body))
        write_record(capture, RECORD_STATE, body, NULL);
}

static void write_origin(limber_capture *capture, const char *label) {
    buffer *to = &capture->record;
    lb_capture_put_signature(to);
    size_t begun = lb_capture_begin_record(to, RECORD_ORIGIN);
    lb_field_put_text(to, ORIGIN_VERSION, limber_version());
    lb_field_put_text(to, ORIGIN_LABEL, label ? label : "");
    lb_capture_end_record(to, begun);
    send(capture);
}

// Feet that are leaving the host's walk still follow its last pose, when the controls no longer point at it.
static void write_last_base(limber_capture *capture, const limber_body *body) {
    limber_controls controls = body->controls;
    controls.base = &body->base;
    size_t begun = lb_capture_begin_record(&capture->record, RECORD_CONTROLS);
    lb_capture_put_controls(&capture->record, &controls);
    lb_capture_end_record(&capture->record, begun);
}

// The calls that would make a new body into this one. One that has yet to see a headset needs no state.
static void write_opening(limber_capture *capture, const limber_body *body) {
    static const record_kind settings[] = {RECORD_PREFS, RECORD_CALIBRATION, RECORD_CONTROLS};
    write_record(capture, RECORD_RIG, body, NULL);
    if (has_started(body) && !body->controls.base)
        write_last_base(capture, body);
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        write_record(capture, settings[i], body, NULL);
    if (body->is_remote) {
        write_record(capture, RECORD_REMOTE_PLAYER, body, NULL);
        write_record(capture, RECORD_REMOTE_STATE, body, NULL);
    }
    write_record(capture, RECORD_RESET, body, NULL);
    if (has_started(body))
        write_record(capture, RECORD_STATE, body, NULL);
}

limber_status limber_capture_create(limber_body *body, const limber_stream_out *stream,
                                    const limber_capture_options *options, limber_capture **capture,
                                    limber_error *error) {
    *capture = NULL;
    if (!body || !stream || !stream->write)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a capture needs a body, and a stream with a write function");
    if (body->observer.notify)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the body has a capture already; finish that one first");
    TRY(CHECK_SIZE(options, limber_capture_options, allocator, error));
    limber_capture_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);

    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_capture *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (limber_capture){.allocator = allocator, .stream = *stream, .body = body};
    made->aliases.calibration = &body->calibration;
    made->record.allocator = &made->allocator;
    lb_buffer_extend(&made->record, RECORD_ROOM + limber_body_get_state_size());
    made->record.size = 0;
    body->observer = (body_observer){watch, made};
    write_origin(made, chosen.label);
    write_opening(made, body);

    limber_status status = limber_capture_get_status(made, error);
    if (status == LIMBER_OK)
        *capture = made;
    else
        limber_capture_destroy(made);
    return status;
}

limber_status limber_capture_get_status(const limber_capture *capture, limber_error *error) {
    if (error && capture->outcome.status != LIMBER_OK)
        *error = capture->outcome;
    return capture->outcome.status;
}

limber_status limber_capture_finish(limber_capture *capture, limber_error *error) {
    stop_watching(capture);
    if (!capture->is_finished) {
        lb_capture_end_record(&capture->record, lb_capture_begin_record(&capture->record, RECORD_END));
        send(capture);
    }
    capture->is_finished = true;
    return limber_capture_get_status(capture, error);
}

void limber_capture_destroy(limber_capture *capture) {
    if (!capture)
        return;
    stop_watching(capture);
    lb_buffer_free(&capture->record);
    lb_free(&capture->allocator, capture);
}
