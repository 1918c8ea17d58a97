// Plays a capture: makes each record's call on a body, and checks what each update gives.
#include "io/capture/contents.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "track/calibration/record.h"

struct limber_playback {
    limber_allocator allocator;
    limber_playback_options options;
    record_reader reader;
    limber_avatar *first_avatar, *later_avatar; // Stand-ins. The second is NULL until the host swaps.
    limber_body *body;
    limber_playback_report report;
    char version[LONGEST_FIELD_TEXT + 1], label[LONGEST_FIELD_TEXT + 1];
    rig_notes notes;
    limber_error outcome; // Once playing has ended or failed, every later step says the same.

    held_input input;
    held_controls controls;
    limber_calibration calibration;
};

static const limber_playback_options default_options = {.size = sizeof default_options};

void limber_playback_options_init(limber_playback_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

void lb_note_once(rig_notes *notes, const char *text) {
    for (uint32_t i = 0; i < notes->count; i++)
        if (strcmp(notes->text[i], text) == 0)
            return;
    lb_note(notes, "%s", text);
}

// ---- The calls ----

static void choose_rig(limber_playback *playback) {
    const limber_avatar *captured = playback->later_avatar ? playback->later_avatar : playback->first_avatar;
    playback->report.rig = playback->options.rig ? playback->options.rig : limber_avatar_get_rig(captured);
}

static limber_status swap_avatar(limber_playback *playback, span fields, limber_error *error) {
    limber_avatar *old = playback->later_avatar, *next = NULL;
    TRY(lb_capture_get_stand_in(fields, &playback->allocator, &next, error));
    playback->later_avatar = next;
    choose_rig(playback);
    limber_body_set_rig(playback->body, playback->report.rig);
    limber_avatar_destroy(old);
    return LIMBER_OK;
}

// They are the body's own, or else those of `player`, whom it is then told of.
static limber_status set_prefs(limber_playback *playback, span fields, remote_player *player, limber_error *error) {
    limber_prefs *prefs = NULL;
    TRY(limber_prefs_create(&playback->allocator, &prefs, error));
    limber_status status = lb_capture_get_prefs(fields, prefs, &playback->notes, error);
    if (status == LIMBER_OK) {
        if (playback->options.adjust_prefs)
            playback->options.adjust_prefs(playback->options.context, prefs);
        if (player) {
            player->prefs = lb_prefs_values(prefs);
            lb_body_set_remote_player(playback->body, player);
        } else {
            limber_body_set_prefs(playback->body, prefs);
        }
    }
    limber_prefs_destroy(prefs);
    return status;
}

static limber_status set_calibration(limber_playback *playback, span fields, limber_error *error) {
    TRY(lb_capture_get_calibration(fields, &playback->calibration, error));
    limber_body_set_calibration(playback->body, &playback->calibration);
    return LIMBER_OK;
}

static limber_status set_controls(limber_playback *playback, span fields, limber_error *error) {
    TRY(lb_capture_get_controls(fields, &playback->controls, error));
    return limber_body_set_controls(playback->body, &playback->controls.controls, error);
}

static limber_status set_remote_player(limber_playback *playback, span fields, limber_error *error) {
    remote_player player;
    TRY(lb_capture_get_remote_player(fields, &player, error));
    return set_prefs(playback, fields, &player, error);
}

static limber_status set_remote_state(limber_playback *playback, span fields, limber_error *error) {
    remote_state state;
    TRY(lb_capture_get_remote_state(fields, &state, error));
    lb_body_set_remote_state(playback->body, state);
    return LIMBER_OK;
}

static void restore_state(limber_playback *playback, span state) {
    if (limber_body_restore_state(playback->body, state.bytes, state.size, NULL) != LIMBER_OK)
        lb_note_once(&playback->notes, "The capture began on a running body, or rolled one back, and this build of "
                                       "Limber cannot read that state. The body went on without it.");
}

static limber_status update(limber_playback *playback, record_kind kind, span fields, limber_error *error) {
    limber_playback_report *report = &playback->report;
    const limber_input *input = &playback->input.input;
    uint32_t hash = 0;
    report->input = NULL;
    TRY(lb_capture_get_update(fields, &playback->input, &hash, error));
    if (kind == RECORD_UPDATE)
        TRY(limber_body_update(playback->body, input, error));
    else if (kind == RECORD_UPDATE_LATE)
        TRY(limber_body_update_late(playback->body, input, error));
    else
        TRY(limber_body_update_targets(playback->body, input, error));
    if (!lb_pose_is_usable(limber_body_get_pose(playback->body)))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the pose is not finite, so the avatar or the state is not a real one");

    report->kind = (limber_update_kind)kind - RECORD_UPDATE;
    report->input = input;
    report->update_count++;
    if (hash != lb_capture_hash(playback->body, kind) && report->difference_count++ == 0)
        report->first_difference = report->update_count;
    return LIMBER_OK;
}

static limber_status play_record(limber_playback *playback, limber_error *error) {
    span content = span_of_buffer(&playback->reader.content);
    switch (playback->reader.kind) {
    case RECORD_RIG:
        return swap_avatar(playback, content, error);
    case RECORD_PREFS:
        return set_prefs(playback, content, NULL, error);
    case RECORD_CALIBRATION:
        return set_calibration(playback, content, error);
    case RECORD_CONTROLS:
        return set_controls(playback, content, error);
    case RECORD_REMOTE_PLAYER:
        return set_remote_player(playback, content, error);
    case RECORD_REMOTE_STATE:
        return set_remote_state(playback, content, error);
    case RECORD_RESET:
        limber_body_reset(playback->body);
        return LIMBER_OK;
    case RECORD_STATE:
        restore_state(playback, content);
        return LIMBER_OK;
    case RECORD_UPDATE:
    case RECORD_UPDATE_LATE:
    case RECORD_UPDATE_TARGETS:
        return update(playback, playback->reader.kind, content, error);
    case RECORD_END:
        return LIMBER_END;
    default:
        lb_note_once(&playback->notes, "The capture holds calls that this version of Limber does not have.");
        return LIMBER_OK;
    }
}

// ---- Stepping ----

// Whatever a record's call refuses, the fault is the file's.
static limber_status blame_record(const limber_playback *playback, limber_status status, limber_error *error) {
    if (status == LIMBER_OK || status == LIMBER_END || status == LIMBER_ERROR_MEMORY)
        return status;
    lb_error_prefix(error, "the record at byte %.0f: ", (double)playback->reader.start);
    if (error)
        error->status = LIMBER_ERROR_FORMAT;
    return LIMBER_ERROR_FORMAT;
}

static limber_status play_to_update(limber_playback *playback, limber_error *error) {
    for (uint64_t count = playback->report.update_count; playback->report.update_count == count;) {
        limber_status status = lb_capture_read_record(&playback->reader, error);
        if (status == LIMBER_END)
            lb_note_once(&playback->notes, "The capture was cut short, as by a crash. It played as far as it goes.");
        TRY(status);
        TRY(blame_record(playback, play_record(playback, error), error));
    }
    return LIMBER_OK;
}

limber_status limber_playback_step(limber_playback *playback, limber_error *error) {
    limber_error *outcome = &playback->outcome;
    if (outcome->status == LIMBER_OK)
        outcome->status = play_to_update(playback, outcome);
    if (error && outcome->status != LIMBER_OK && outcome->status != LIMBER_END)
        *error = *outcome;
    return outcome->status;
}

// ---- Opening ----

static limber_status read_opening(record_reader *reader, record_kind kind, span *fields, limber_error *error) {
    limber_status status = lb_capture_read_record(reader, error);
    if (status == LIMBER_END || (status == LIMBER_OK && reader->kind != kind))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the capture ends, or is damaged, before it has given its avatar");
    *fields = span_of_buffer(&reader->content);
    return status;
}

static limber_status begin(limber_playback *playback, limber_error *error) {
    span fields;
    TRY(lb_capture_check_signature(&playback->reader, error));
    TRY(read_opening(&playback->reader, RECORD_ORIGIN, &fields, error));
    lb_field_get_text(fields, ORIGIN_VERSION, playback->version, sizeof playback->version);
    lb_field_get_text(fields, ORIGIN_LABEL, playback->label, sizeof playback->label);
    TRY(read_opening(&playback->reader, RECORD_RIG, &fields, error));
    TRY(blame_record(playback, lb_capture_get_stand_in(fields, &playback->allocator, &playback->first_avatar, error),
                     error));
    choose_rig(playback);
    limber_body_options options = {.size = sizeof options, .allocator = &playback->allocator};
    return limber_body_create(playback->report.rig, &options, &playback->body, error);
}

limber_status limber_playback_open(const limber_stream_in *stream, const limber_playback_options *options,
                                   limber_playback **playback, limber_error *error) {
    *playback = NULL;
    if (!stream || !stream->read)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a playback needs a stream with a read function");
    TRY(CHECK_SIZE(options, limber_playback_options, allocator, error));
    limber_playback_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_playback *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    made->options = chosen;
    made->reader.from.stream = *stream;
    made->reader.content = made->input.devices = made->input.names = (buffer){.allocator = &made->allocator};
    made->report =
        (limber_playback_report){.size = sizeof made->report, .version = made->version, .label = made->label};

    limber_status status = begin(made, error);
    if (status == LIMBER_OK)
        *playback = made;
    else
        limber_playback_destroy(made);
    return status;
}

void limber_playback_destroy(limber_playback *playback) {
    if (!playback)
        return;
    limber_body_destroy(playback->body);
    limber_avatar_destroy(playback->later_avatar);
    limber_avatar_destroy(playback->first_avatar);
    lb_buffer_free(&playback->reader.content);
    lb_buffer_free(&playback->input.devices);
    lb_buffer_free(&playback->input.names);
    lb_free(&playback->allocator, playback);
}

// ---- Results ----

void limber_playback_get_report(const limber_playback *playback, limber_playback_report *report) {
    sized_copy(report, &playback->report);
}

const char *limber_playback_get_note(const limber_playback *playback, uint32_t index) {
    return index < playback->notes.count ? playback->notes.text[index] : NULL;
}

const limber_body *limber_playback_get_body(const limber_playback *playback) {
    return playback->body;
}

const limber_avatar *limber_playback_get_avatar(const limber_playback *playback) {
    return playback->first_avatar;
}
