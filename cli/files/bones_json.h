// Solved bones as JSON, which any solver can write. docs/cli.md gives the format.
#ifndef LIMBER_CLI_FILES_BONES_JSON_H
#define LIMBER_CLI_FILES_BONES_JSON_H

#include "files/motion.h"

#include <stdio.h>

#define BONES_JSON_FORMAT "limber-bones"
enum { BONES_JSON_VERSION = 1 };

typedef struct bones_json_writer bones_json_writer;

// The file lists the bones that `rig` has. It is cut and resampled as `options` say, but keeps its frames' own clock.
bones_json_writer *bones_json_begin(FILE *out, const limber_rig *rig, const limber_writer_options *options);
void bones_json_add(bones_json_writer *writer, const frame *frame, const limber_pose *pose,
                    const limber_body_report *report);

// Frees the writer. False if it wrote no frame.
bool bones_json_finish(bones_json_writer *writer);

// At least one frame.
motion bones_json_read(const char *path);

#endif
