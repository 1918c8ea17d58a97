// The body's debug drawing, and the samples of it that a legend shows.
#ifndef LIMBER_CLI_MARKS_H
#define LIMBER_CLI_MARKS_H

#include "draw/canvas.h"
#include "limber/controls.h"

enum { MARK_KINDS = LIMBER_MARK_TRACKER + 1 };

void draw_marks(const view *view, const limber_mark *marks, size_t count);

const char *mark_name(limber_mark_kind kind);
colour mark_colour(limber_mark_kind kind);
void draw_sample_mark(const view *view, limber_mark_kind kind, point from, point to);

#endif
