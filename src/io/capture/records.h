// A capture is a signature, a version, and then records: a byte for the kind, four for the length, the content, and
// four for a checksum of all three.
#ifndef LIMBER_IO_CAPTURE_RECORDS_H
#define LIMBER_IO_CAPTURE_RECORDS_H

#include "io/stream.h"
#include "util/hash.h"

// The numbers are permanent. Each holds fields, but for a state.
typedef enum record_kind {
    RECORD_ORIGIN = 1, // Always first, and a rig is second.
    RECORD_RIG = 2,
    RECORD_PREFS = 3,
    RECORD_CALIBRATION = 4,
    RECORD_CONTROLS = 5,
    RECORD_RESET = 6,
    RECORD_STATE = 7, // As limber_body_save_state gives it.
    RECORD_UPDATE = 8,
    RECORD_UPDATE_LATE = 9,
    RECORD_UPDATE_TARGETS = 10,
    RECORD_END = 11,
    RECORD_REMOTE_PLAYER = 12,
    RECORD_REMOTE_STATE = 13,
} record_kind;

enum { ORIGIN_VERSION = 1, ORIGIN_LABEL = 2 }; // The origin's fields.

#define EMPTY_CHECKSUM FNV32_START
uint32_t lb_checksum(uint32_t so_far, span bytes);

// ---- Writing ----

void lb_capture_put_signature(buffer *to);

// What is put between these is the content of one record.
size_t lb_capture_begin_record(buffer *to, record_kind kind);
void lb_capture_end_record(buffer *to, size_t begun);

// ---- Reading ----

typedef struct record_reader {
    stream_reader from;
    uint64_t start, end; // Of the last record, in bytes from the start of the file.
    record_kind kind;    // Of the last record. It may be one that this version does not know.
    buffer content;      // Likewise.
} record_reader;

limber_status lb_capture_check_signature(record_reader *reader, limber_error *error);

// Returns LIMBER_END where the file ends, or where what is left is a record that was never wholly written.
limber_status lb_capture_read_record(record_reader *reader, limber_error *error);

#endif
