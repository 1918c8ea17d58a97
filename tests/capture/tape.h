// Captures in memory: recording them, playing them, and taking them apart as docs/capture.md says, without the library.
#ifndef LIMBER_TESTS_CAPTURE_TAPE_H
#define LIMBER_TESTS_CAPTURE_TAPE_H

#include "limber/capture.h"
#include "support/check.h"

typedef struct tape {
    char *bytes; // For the test to free.
    size_t size, capacity;
    size_t read_to; // Of its stream.
    int writes;
    bool refuses; // Its streams fail.
} tape;

limber_stream_out tape_writer(tape *tape);
limber_stream_in tape_reader(tape *tape); // From the start, in pieces of an awkward size.
void tape_append(tape *tape, const void *bytes, size_t count);
tape tape_load(const char *path);

limber_capture *tape_record(tape *tape, limber_body *body);
void tape_stop(limber_capture *capture);

// `options` may be NULL.
limber_playback *tape_play(tape *tape, const limber_playback_options *options);
limber_playback_report report_of(const limber_playback *playback);

// What came of opening a tape and stepping as far as it would go. The report's pointers are not valid.
typedef struct ending {
    limber_error error; // LIMBER_END if all went well.
    limber_playback_report report;
    char notes[2048];
} ending;

ending tape_play_all(tape *tape, const limber_playback_options *options);

// ---- The format ----

enum { FIRST_RECORD = 12, RECORD_HEAD = 5, RECORD_TAIL = 4, FIELD_HEAD = 3 };
enum { ORIGIN = 1, RIG, PREFS, CALIBRATION, CONTROLS, RESET, STATE, UPDATE, UPDATE_LATE, UPDATE_TARGETS, END };

typedef struct record {
    int kind;
    char *content;
    size_t size;
    size_t start, end; // In the tape.
} record;

record tape_record_at(const tape *tape, size_t start);

// The record of this kind that has `skipped` others of it before it.
record tape_find(const tape *tape, int kind, int skipped);

// Puts a record with a sound checksum in place of the bytes from `start` to `end`.
void tape_splice(tape *tape, size_t start, size_t end, int kind, const void *content, size_t size);

// Mends the checksum of a record whose content was changed.
void tape_reseal(tape *tape, record changed);

size_t field_size(const char *field); // With its head.
char *find_text(record within, const char *text);

#endif
