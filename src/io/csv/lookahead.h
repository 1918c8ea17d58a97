// A reader whose first bytes can be read several times.
#ifndef LIMBER_IO_CSV_LOOKAHEAD_H
#define LIMBER_IO_CSV_LOOKAHEAD_H

#include "io/stream.h"

typedef struct lookahead {
    stream_reader ahead; // What readers read.
    stream_reader *rest;
    buffer held;
    size_t given;  // Of the held bytes.
    bool is_whole; // Nothing follows them.
    bool is_last_pass;
} lookahead;

// Takes bytes from `from` until it holds `limit` of them. The lookahead must start zeroed, and its `held` freed even if
// this fails.
limber_status lb_lookahead_hold(lookahead *look, stream_reader *from, size_t limit, const limber_allocator *allocator,
                                limber_error *error);

// Starts again at the first held byte. Only the last pass goes on past them.
stream_reader *lb_lookahead_rewind(lookahead *look, bool is_last_pass);

#endif
