// Writes cairo's images as the frames of an animated GIF.
#ifndef LIMBER_CLI_GIF_H
#define LIMBER_CLI_GIF_H

#include "common/output.h"

#include <cairo.h>

typedef struct gif gif;

// Dies in a build without giflib.
gif *gif_begin(output *output, int width, int height);

// `image` is RGB24, and of the GIF's size.
void gif_add(gif *gif, cairo_surface_t *image, int centiseconds);
void gif_finish(gif *gif);

#endif
