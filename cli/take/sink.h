// Where a take's frames go: an animation through the library's writer, the program's own JSON, or a capture.
#ifndef LIMBER_CLI_TAKE_SINK_H
#define LIMBER_CLI_TAKE_SINK_H

#include "common/output.h"
#include "files/bones_json.h"
#include "take/take.h"

// It has one of the writer, the JSON and the capture. Its address must not change once it is open.
typedef struct sink {
    output output;
    limber_writer_options options;
    limber_writer *writer;
    bones_json_writer *json;
    limber_capture *capture;
    size_t late_frames; // How many have come after --to.
} sink;

// The extension of the file that `option` names chooses the format. Applies the EXPORT_OPTIONS.
void sink_open(sink *sink, take *take, const option *option);
void sink_add(sink *sink, const take *take);

// Whether later frames can no longer change the file.
bool sink_is_full(const sink *sink);

void sink_finish(sink *sink, const take *take);

#endif
