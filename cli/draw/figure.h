// A readable figure for one frame of any humanoid's motion.
#ifndef LIMBER_CLI_FIGURE_H
#define LIMBER_CLI_FIGURE_H

#include "draw/canvas.h"
#include "files/motion.h"

enum { MOST_SOLIDS = 48 };

// Points on the middle line of a sole.
typedef struct sole {
    vec3 heel, ball, toe;
    float half_width;
} sole;

typedef struct figure {
    solid solids[MOST_SOLIDS];
    size_t count;
    sole soles[2];
} figure;

figure shape_figure(const motion *motion, const frame *frame);

#endif
