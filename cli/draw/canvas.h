// A level, orthographic view of play space on a cairo surface, and rounded solids drawn in it from back to front.
#ifndef LIMBER_CLI_CANVAS_H
#define LIMBER_CLI_CANVAS_H

#include "util/geometry.h"

#include <cairo.h>
#include <stdbool.h>

typedef struct colour {
    double red, green, blue;
} colour;

#define INK ((colour){0.16, 0.18, 0.23})
#define WHITE ((colour){1, 1, 1})
#define LEFT_COLOUR ((colour){0.22, 0.52, 0.86})
#define RIGHT_COLOUR ((colour){0.95, 0.55, 0.18})
#define TORSO_COLOUR ((colour){0.74, 0.77, 0.83})
#define SKIN_COLOUR ((colour){0.97, 0.90, 0.80})
#define TILE_COLOUR ((colour){0.85, 0.85, 0.83})
#define TRUTH_COLOUR ((colour){0.30, 0.33, 0.38})
#define TARGET_COLOUR ((colour){0.02, 0.60, 0.33})
#define MISS_COLOUR ((colour){0.88, 0.10, 0.22})

typedef struct point {
    double x, y;
} point;

typedef struct view {
    cairo_t *cairo;
    vec3 centre;  // The place on the floor that is looked at.
    vec3 right;   // Level, and of unit length.
    point origin; // Where `centre` is drawn.
    double zoom;  // Pixels a metre.
    double line;  // The width of a fine line, in pixels.
} view;

enum { MOST_BALLS = 6 };

typedef struct ball {
    vec3 centre;
    float radius;
} ball;

// The convex hull of some balls. Those after the last have a radius of 0.
typedef struct solid {
    colour colour;
    ball balls[MOST_BALLS];
    bool is_seamless; // Its outline shows only where it is the whole figure's.
    float precedence; // It is drawn as if it were this many metres nearer.
    float depth;      // Set by draw_solids.
} solid;

colour side_colour(limber_side side);
colour mix_colours(colour a, colour b, double t);
void use_colour(cairo_t *cairo, colour colour, double opacity);

point project(const view *view, vec3 place);

// Metres toward the viewer from the view's centre.
float nearness(const view *view, vec3 place);

// These stroke in the current colour. Widths and the radius are in fine lines.
void draw_line(const view *view, point from, point to, double width);
void draw_ring(const view *view, point centre, double radius, double width);

// Makes the outline the current path.
void trace_solid(const view *view, const solid *solid);

// Sorts them, farthest first, and draws them.
void draw_solids(const view *view, solid *solids, size_t count);

#endif
