#include "capture/tape.h"

#include <stdio.h>
#include <stdlib.h>

void tape_append(tape *tape, const void *bytes, size_t count) {
    if (tape->size + count >= tape->capacity) {
        tape->capacity = 2 * (tape->size + count) + 1;
        char *grown = realloc(tape->bytes, tape->capacity);
        cr_assert_not_null(grown);
        tape->bytes = grown;
    }
    memcpy(tape->bytes + tape->size, bytes, count);
    tape->size += count;
}

tape tape_load(const char *path) {
    tape read = {0};
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file);
    char piece[4096];
    for (size_t count; (count = fread(piece, 1, sizeof piece, file)) > 0;)
        tape_append(&read, piece, count);
    (void)fclose(file);
    return read;
}

static int32_t write_bytes(void *context, const void *bytes, size_t count) {
    tape *tape = context;
    tape->writes++;
    if (tape->refuses)
        return -1;
    tape_append(tape, bytes, count);
    return 0;
}

static int64_t read_bytes(void *context, void *bytes, size_t capacity) {
    tape *tape = context;
    size_t count = tape->size - tape->read_to;
    count = count < capacity ? count : capacity;
    count = count < 997 ? count : 997;
    memcpy(bytes, tape->bytes + tape->read_to, count);
    tape->read_to += count;
    return tape->refuses ? -1 : (int64_t)count;
}

limber_stream_out tape_writer(tape *tape) {
    return (limber_stream_out){write_bytes, tape};
}

limber_stream_in tape_reader(tape *tape) {
    tape->read_to = 0;
    return (limber_stream_in){read_bytes, tape};
}

limber_capture *tape_record(tape *tape, limber_body *body) {
    limber_stream_out stream = tape_writer(tape);
    limber_capture_options options = {.size = sizeof options, .label = "Tape 1.0"};
    limber_capture *capture = NULL;
    assert_ok(limber_capture_create(body, &stream, &options, &capture, &error));
    return capture;
}

void tape_stop(limber_capture *capture) {
    assert_ok(limber_capture_finish(capture, &error));
    limber_capture_destroy(capture);
}

limber_playback *tape_play(tape *tape, const limber_playback_options *options) {
    limber_stream_in stream = tape_reader(tape);
    limber_playback *playback = NULL;
    assert_ok(limber_playback_open(&stream, options, &playback, &error));
    return playback;
}

limber_playback_report report_of(const limber_playback *playback) {
    limber_playback_report report = {.size = sizeof report};
    limber_playback_get_report(playback, &report);
    return report;
}

ending tape_play_all(tape *tape, const limber_playback_options *options) {
    ending end = {0};
    limber_stream_in stream = tape_reader(tape);
    limber_playback *playback = NULL;
    limber_status status = limber_playback_open(&stream, options, &playback, &end.error);
    while (status == LIMBER_OK)
        status = limber_playback_step(playback, &end.error);
    if (status == LIMBER_END)
        end.error.status = status;
    if (end.error.status != status || (playback && limber_playback_step(playback, NULL) != status))
        cr_assert_fail("the status %d was not given in the error, or not given again", status);
    if (playback)
        end.report = report_of(playback);
    for (uint32_t i = 0; playback && limber_playback_get_note(playback, i); i++)
        (void)snprintf(end.notes + strlen(end.notes), sizeof end.notes - strlen(end.notes), "%s\n",
                       limber_playback_get_note(playback, i));
    limber_playback_destroy(playback);
    return end;
}

// ---- The format ----

static size_t number_at(const char *bytes, int size) {
    size_t number = 0;
    while (size-- > 0)
        number = number * 256 + (unsigned char)bytes[size];
    return number;
}

static void store_word(char *bytes, size_t number) {
    for (int i = 0; i < 4; i++, number /= 256)
        bytes[i] = (char)(number % 256);
}

record tape_record_at(const tape *tape, size_t start) {
    if (start + RECORD_HEAD + RECORD_TAIL > tape->size)
        cr_assert_fail("there is no record at byte %zu", start);
    char *head = tape->bytes + start;
    size_t size = number_at(head + 1, 4);
    return (record){(unsigned char)*head, head + RECORD_HEAD, size, start, start + RECORD_HEAD + size + RECORD_TAIL};
}

record tape_find(const tape *tape, int kind, int skipped) {
    record found = tape_record_at(tape, FIRST_RECORD);
    while (found.kind != kind || skipped-- > 0)
        found = tape_record_at(tape, found.end);
    return found;
}

void tape_reseal(tape *tape, record changed) {
    uint32_t sum = 2166136261U;
    for (size_t i = changed.start; i < changed.end - RECORD_TAIL; i++)
        sum = (sum ^ (unsigned char)tape->bytes[i]) * 16777619U;
    store_word(tape->bytes + changed.end - RECORD_TAIL, sum);
}

void tape_splice(tape *tape, size_t start, size_t end, int kind, const void *content, size_t size) {
    struct tape made = {0};
    char head[RECORD_HEAD] = {(char)kind};
    store_word(head + 1, size);
    tape_append(&made, tape->bytes, start);
    tape_append(&made, head, sizeof head);
    tape_append(&made, content, size);
    tape_append(&made, "sum.", RECORD_TAIL);
    tape_append(&made, tape->bytes + end, tape->size - end);
    tape_reseal(&made, tape_record_at(&made, start));
    free(tape->bytes);
    *tape = made;
}

size_t field_size(const char *field) {
    return FIELD_HEAD + number_at(field + 1, 2);
}

char *find_text(record within, const char *text) {
    for (size_t at = 0; at + strlen(text) <= within.size; at++)
        if (memcmp(within.content + at, text, strlen(text)) == 0)
            return within.content + at;
    return NULL;
}
