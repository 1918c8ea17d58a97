// Solved bones as JSON, which any solver can write. docs/cli.md gives the format.
#ifndef LIMBER_CLI_BONES_JSON_H
#define LIMBER_CLI_BONES_JSON_H

#include "motion.h"

#include <stdio.h>

#define BONES_JSON_FORMAT "limber-bones"
enum { BONES_JSON_VERSION = 1 };

// A file is at least one frame, the first of them marked, and then the end. It lists the bones that `rig` has.
void bones_json_write_frame(FILE *out, bool is_first, const limber_rig *rig, const frame *frame,
                            const limber_body_report *report);
void bones_json_write_end(FILE *out);

// At least one frame.
motion bones_json_read(const char *path);

#endif
