#include "io/capture/records.h"

#include "base/error.h"

// Its first byte begins no text. Its line ends show a file that was opened or sent as text.
#define SIGNATURE_NAME "\x8CLMB"
#define SIGNATURE SIGNATURE_NAME "\r\n\x1A\n"
enum { SIGNATURE_SIZE = sizeof SIGNATURE - 1, VERSION = 1 };
enum { WORD = sizeof(uint32_t), HEAD_SIZE = 1 + WORD };
enum { LONGEST_RECORD = 1 << 24 }; // A longer one is damage: an update of 64 devices takes a few thousand bytes.

uint32_t lb_checksum(uint32_t so_far, span bytes) {
    return fnv32_add_bytes(so_far, bytes.bytes, bytes.size);
}

// ---- Writing ----

void lb_capture_put_signature(buffer *to) {
    lb_buffer_append_text(to, SIGNATURE);
    lb_buffer_append_unsigned(to, VERSION, WORD);
}

size_t lb_capture_begin_record(buffer *to, record_kind kind) {
    size_t begun = to->size;
    lb_buffer_append_unsigned(to, kind, 1);
    lb_buffer_append_unsigned(to, 0, WORD);
    return begun;
}

void lb_capture_end_record(buffer *to, size_t begun) {
    if (to->failed)
        return;
    store_unsigned(to->bytes + begun + 1, (uint32_t)(to->size - begun - HEAD_SIZE), WORD);
    lb_buffer_append_unsigned(to, lb_checksum(EMPTY_CHECKSUM, span_after(span_of_buffer(to), begun)), WORD);
}

// ---- Reading ----

static limber_status check_stream(const record_reader *reader, limber_error *error) {
    return reader->from.failed ? FAIL(error, LIMBER_ERROR_IO, "the capture could not be read") : LIMBER_OK;
}

limber_status lb_capture_check_signature(record_reader *reader, limber_error *error) {
    span start = lb_stream_take(&reader->from, SIGNATURE_SIZE + WORD);
    reader->end = start.size;
    TRY(check_stream(reader, error));
    if (!span_starts_with(start, SIGNATURE_NAME))
        return FAIL(error, LIMBER_ERROR_FORMAT, start.size ? "this is not a capture" : "the capture is empty");
    if (start.size < SIGNATURE_SIZE + WORD)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the capture ends before it has begun");
    if (!span_starts_with(start, SIGNATURE))
        return FAIL(error, LIMBER_ERROR_FORMAT,
                    "the capture's line ends were changed, as if it were text; write and send it as binary");
    uint32_t version = load_unsigned(start.bytes + SIGNATURE_SIZE, WORD);
    if (version > VERSION)
        return FAIL_NEWER(error, "this capture is", version, VERSION);
    return LIMBER_OK;
}

// A piece at a time, so that a wrong length takes no more memory than the file has bytes.
static bool take_content(record_reader *reader, size_t size) {
    buffer *content = &reader->content;
    content->size = 0;
    if (size > LONGEST_RECORD)
        return false;
    while (content->size < size && !content->failed) {
        size_t wanted = size - content->size;
        span piece = lb_stream_take(&reader->from, wanted < STREAM_WINDOW ? wanted : STREAM_WINDOW);
        if (piece.size == 0)
            return false;
        lb_buffer_append(content, piece);
    }
    return !content->failed;
}

static bool take_record(record_reader *reader) {
    span head = lb_stream_take(&reader->from, HEAD_SIZE);
    if (head.size < HEAD_SIZE)
        return false;
    reader->kind = (uint8_t)head.bytes[0];
    uint32_t checksum = lb_checksum(EMPTY_CHECKSUM, head);
    if (!take_content(reader, load_unsigned(head.bytes + 1, WORD)))
        return false;
    checksum = lb_checksum(checksum, span_of_buffer(&reader->content));
    span tail = lb_stream_take(&reader->from, WORD);
    return tail.size == WORD && load_unsigned(tail.bytes, WORD) == checksum;
}

// After a power cut, a file may end in zeros where its last writes should have been.
static bool has_only_zeros_left(stream_reader *from) {
    while (stream_peek_byte(from) == 0)
        stream_take_byte(from);
    return stream_peek_byte(from) == STREAM_END;
}

// A damaged length can make a record swallow the rest of the file, and so pass for one that was cut short.
static bool has_swallowed_end(span content) {
    char end[HEAD_SIZE + WORD] = {RECORD_END};
    store_unsigned(end + HEAD_SIZE, lb_checksum(EMPTY_CHECKSUM, (span){end, HEAD_SIZE}), WORD);
    return content.size >= sizeof end && memcmp(content.bytes + content.size - sizeof end, end, sizeof end) == 0;
}

limber_status lb_capture_read_record(record_reader *reader, limber_error *error) {
    reader->start = reader->end;
    if (take_record(reader)) {
        reader->end += HEAD_SIZE + reader->content.size + WORD;
        return LIMBER_OK;
    }
    if (reader->content.failed)
        return FAIL_MEMORY(error);
    bool is_last = has_only_zeros_left(&reader->from) && !has_swallowed_end(span_of_buffer(&reader->content));
    TRY(check_stream(reader, error));
    if (is_last)
        return LIMBER_END;
    return FAIL(error, LIMBER_ERROR_FORMAT, "the capture is damaged; its first %.0f bytes are sound",
                (double)reader->start);
}
