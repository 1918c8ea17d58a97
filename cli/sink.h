// Where a take's frames go: an animation through the library's writer, the program's own JSON, or a capture.
#ifndef LIMBER_CLI_SINK_H
#define LIMBER_CLI_SINK_H

#include "output.h"
#include "take.h"

// JSON has neither a writer nor a capture. Its address must not change once it is open.
typedef struct sink {
    output output;
    limber_writer *writer;
    limber_capture *capture;
} sink;

// The extension of the file that `option` names chooses the format.
void sink_open(sink *sink, const take *take, const option *option);
void sink_add(sink *sink, const take *take);
void sink_finish(sink *sink);

#endif
