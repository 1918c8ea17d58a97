// Recordings and captures: whatever is read must drive a body.
#include "fuzz/fuzz.h"

#include "animate/clip.h"
#include "body/body.h"
#include "io/capture/records.h"

enum { MOST_SOLVED = 8 };

static void play_recording(span data) {
    limber_stream_in stream = stream_from(&data);
    limber_recording *recording = NULL;
    if (!ACCEPTS(limber_recording_open(&stream, NULL, &recording, &why)))
        return;
    limber_body *body = NULL;
    MUST(limber_body_create(mannequin(), NULL, &body, &why));
    const limber_input *input = NULL;
    for (int frame = 0; ACCEPTS(limber_recording_read(recording, &input, &why)); frame++) {
        CHECK(isfinite(input->time));
        for (uint32_t i = 0; i < input->device_count; i++) {
            const limber_device *device = &input->devices[i];
            CHECK(device->role >= 0 && device->role < LIMBER_ROLE_COUNT);
            CHECK(!device->name || strlen(device->name) < 1 << 16);
        }
        if (frame < MOST_SOLVED)
            MUST(limber_body_update(body, input, &why));
    }
    check_body(mannequin(), body);
    limber_body_destroy(body);
    limber_recording_destroy(recording);
}

// The kind is told from the content, so only the seeds differ.
void fuzz_csv(span data) {
    play_recording(data);
}

void fuzz_bsor(span data) {
    play_recording(data);
}

// A saved state ends with the body's own.
static void reseal_state(char *saved, size_t size) {
    static limber_body *forger;
    if (!forger)
        MUST(limber_body_create(mannequin(), NULL, &forger, &why));
    if (size != limber_body_get_state_size())
        return;
    memcpy(&forger->state, saved + size - sizeof forger->state, sizeof forger->state);
    MUST(limber_body_save_state(forger, saved, size, &why));
}

// Puts each record's checksum right, as one who meant harm would.
static void reseal(buffer *file) {
    enum { FIRST_RECORD = 12, HEAD = 5, TAIL = 4 };
    for (size_t at = FIRST_RECORD; at + HEAD + TAIL <= file->size;) {
        char *record = file->bytes + at;
        size_t size = HEAD + (size_t)load_unsigned(record + 1, 4);
        if (size + TAIL > file->size - at)
            return;
        if (record[0] == RECORD_STATE)
            reseal_state(record + HEAD, size - HEAD);
        store_unsigned(record + size, lb_checksum(EMPTY_CHECKSUM, (span){record, size}), TAIL);
        at += size + TAIL;
    }
}

void fuzz_capture(span data) {
    buffer file = empty_buffer();
    lb_buffer_append(&file, data);
    if (data.size % 16 != 15)
        reseal(&file);
    span rest = span_of_buffer(&file);
    limber_stream_in stream = stream_from(&rest);
    limber_playback *playback = NULL;
    if (ACCEPTS(limber_playback_open(&stream, NULL, &playback, &why))) {
        while (ACCEPTS(limber_playback_step(playback, &why))) // A made-up avatar or state need not give a good pose.
            CHECK(lb_pose_is_usable(limber_body_get_pose(limber_playback_get_body(playback))));
        for (uint32_t i = 0; limber_playback_get_note(playback, i); i++)
            CHECK(strlen(limber_playback_get_note(playback, i)) > 0);
    }
    limber_playback_destroy(playback);
    lb_buffer_free(&file);
}
