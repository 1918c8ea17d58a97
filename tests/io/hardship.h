// Running a job with memory that runs out, or on a file that is cut short.
#ifndef LIMBER_TESTS_IO_HARDSHIP_H
#define LIMBER_TESTS_IO_HARDSHIP_H

#include "io/files.h"

// Frees all that it makes.
typedef limber_status (*job)(span file, const limber_allocator *allocator, limber_error *error);

// Refuses each allocation in turn, until the job needs no more. Each must fail it, as out of memory and with no leak.
void starve(job work, span file);

// Runs it on the first `size` bytes. It must succeed, or else refuse the format with a message, and with no leak.
limber_status run_cut(job work, span file, size_t size);

span in_utf16(const char *text);

extern const limber_stream_out nowhere;

#endif
