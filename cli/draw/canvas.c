// A level, orthographic view of play space, and rounded solids drawn in it.
#include "draw/canvas.h"

#include <stdlib.h>

enum { OUTLINE_STEPS = 72 };

colour side_colour(limber_side side) {
    return side == LIMBER_LEFT ? LEFT_COLOUR : RIGHT_COLOUR;
}

colour mix_colours(colour a, colour b, double t) {
    return (colour){a.red + (b.red - a.red) * t, a.green + (b.green - a.green) * t, a.blue + (b.blue - a.blue) * t};
}

void use_colour(cairo_t *cairo, colour colour, double opacity) {
    cairo_set_source_rgba(cairo, colour.red, colour.green, colour.blue, opacity);
}

point project(const view *view, vec3 place) {
    return (point){view->origin.x + view->zoom * vec3_dot(vec3_sub(place, view->centre), view->right),
                   view->origin.y - view->zoom * place.y};
}

float nearness(const view *view, vec3 place) {
    return vec3_dot(vec3_sub(place, view->centre), vec3_cross(view->right, VEC3_UP));
}

void draw_line(const view *view, point from, point to, double width) {
    cairo_move_to(view->cairo, from.x, from.y);
    cairo_line_to(view->cairo, to.x, to.y);
    cairo_set_line_width(view->cairo, width * view->line);
    cairo_stroke(view->cairo);
}

void draw_ring(const view *view, point centre, double radius, double width) {
    cairo_new_path(view->cairo);
    cairo_arc(view->cairo, centre.x, centre.y, radius * view->line, 0, 2 * M_PI);
    cairo_set_line_width(view->cairo, width * view->line);
    cairo_stroke(view->cairo);
}

static size_t ball_count(const solid *solid) {
    size_t count = 1;
    while (count < MOST_BALLS && solid->balls[count].radius > 0)
        count++;
    return count;
}

static int by_depth(const void *a, const void *b) {
    float first = ((const solid *)a)->depth, second = ((const solid *)b)->depth;
    return (first < second) - (first > second);
}

static void sort_solids(const view *view, solid *solids, size_t count) {
    for (solid *solid = solids; solid < solids + count; solid++) {
        size_t balls = ball_count(solid);
        solid->depth = -solid->precedence;
        for (size_t i = 0; i < balls; i++)
            solid->depth -= nearness(view, solid->balls[i].centre) / (float)balls;
    }
    qsort(solids, count, sizeof *solids, by_depth);
}

// The point of the outline that lies farthest in a unit direction.
static point farthest(const view *view, const solid *solid, point direction) {
    point best = {0, 0};
    double best_reach = -INFINITY;
    for (size_t i = 0; i < ball_count(solid); i++) {
        point centre = project(view, solid->balls[i].centre);
        double radius = view->zoom * solid->balls[i].radius;
        double reach = centre.x * direction.x + centre.y * direction.y + radius;
        if (reach > best_reach) {
            best_reach = reach;
            best = (point){centre.x + radius * direction.x, centre.y + radius * direction.y};
        }
    }
    return best;
}

void trace_solid(const view *view, const solid *solid) {
    cairo_new_path(view->cairo);
    for (int step = 0; step < OUTLINE_STEPS; step++) {
        double angle = 2 * M_PI * step / OUTLINE_STEPS;
        point edge = farthest(view, solid, (point){cos(angle), sin(angle)});
        cairo_line_to(view->cairo, edge.x, edge.y);
    }
    cairo_close_path(view->cairo);
}

static void add_stop(cairo_pattern_t *pattern, double offset, colour colour) {
    cairo_pattern_add_color_stop_rgb(pattern, offset, colour.red, colour.green, colour.blue);
}

static void stroke_outline(const view *view, const solid *solid, double width, double opacity) {
    use_colour(view->cairo, mix_colours(solid->colour, INK, 0.55), opacity);
    cairo_set_line_width(view->cairo, width * view->line);
    cairo_stroke(view->cairo);
}

static void draw_solid(const view *view, const solid *solid) {
    point lit = farthest(view, solid, (point){-0.8, -0.6}), shaded = farthest(view, solid, (point){0.8, 0.6});
    cairo_pattern_t *shading = cairo_pattern_create_linear(lit.x, lit.y, shaded.x, shaded.y);
    add_stop(shading, 0, mix_colours(solid->colour, WHITE, 0.22));
    add_stop(shading, 1, mix_colours(solid->colour, INK, 0.08));
    trace_solid(view, solid);
    cairo_set_source(view->cairo, shading);
    cairo_fill_preserve(view->cairo);
    cairo_pattern_destroy(shading);
    stroke_outline(view, solid, 1, solid->is_seamless ? 0.08 : 0.8);
}

void draw_solids(const view *view, solid *solids, size_t count) {
    sort_solids(view, solids, count);
    for (size_t i = 0; i < count; i++) {
        trace_solid(view, &solids[i]);
        stroke_outline(view, &solids[i], 2, 1);
    }
    for (size_t i = 0; i < count; i++)
        draw_solid(view, &solids[i]);
}
