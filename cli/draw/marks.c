// The body's debug drawing. Each kind has a colour and a shape of its own.
#include "draw/marks.h"

typedef struct style {
    const char *name;
    colour colour;
    double line;         // Its width. 0 for a kind that has only points.
    double radius, ring; // Of a point, and the width of its stroke. 0 for a kind that has only lines.
} style;

static const style styles[MARK_KINDS] = {
    [LIMBER_MARK_TARGET] = {"target", {0.02, 0.60, 0.33}, 1.8, 4, 1.6},
    [LIMBER_MARK_POLE] = {"pole", {0.85, 0.10, 0.75}, 2.2, 0, 0},
    [LIMBER_MARK_BEND_PLANE] = {"bend plane", {0.35, 0.38, 0.45}, 0.9, 0, 0},
    [LIMBER_MARK_ELBOW] = {"elbow", {0.05, 0.05, 0.08}, 0, 1.5, 3},
    [LIMBER_MARK_STEP] = {"step", {0.62, 0.40, 0.02}, 1.8, 2, 4},
    [LIMBER_MARK_TRACKER] = {"tracker", {0.10, 0.20, 0.90}, 1.4, 2.6, 2},
};

static void draw_point(const view *view, const style *style, point place) {
    use_colour(view->cairo, WHITE, 0.8);
    draw_ring(view, place, style->radius, style->ring + 1.6);
    use_colour(view->cairo, style->colour, 1);
    draw_ring(view, place, style->radius, style->ring);
}

static void draw_mark(const view *view, const limber_mark *mark) {
    const style *style = &styles[mark->kind];
    use_colour(view->cairo, style->colour, 1);
    if (vec3_distance(mark->from, mark->to) > 0)
        draw_line(view, project(view, mark->from), project(view, mark->to), style->line);
    else if (style->radius > 0)
        draw_point(view, style, project(view, mark->from));
}

void draw_marks(const view *view, const limber_mark *marks, size_t count) {
    static const limber_mark_kind from_the_back[MARK_KINDS] = {LIMBER_MARK_BEND_PLANE, LIMBER_MARK_STEP,
                                                               LIMBER_MARK_POLE,       LIMBER_MARK_TRACKER,
                                                               LIMBER_MARK_ELBOW,      LIMBER_MARK_TARGET};
    for (size_t layer = 0; layer < MARK_KINDS; layer++)
        for (size_t i = 0; i < count; i++)
            if (marks[i].kind == from_the_back[layer])
                draw_mark(view, &marks[i]);
}

const char *mark_name(limber_mark_kind kind) {
    return styles[kind].name;
}

colour mark_colour(limber_mark_kind kind) {
    return styles[kind].colour;
}

void draw_sample_mark(const view *view, limber_mark_kind kind, point from, point to) {
    const style *style = &styles[kind];
    use_colour(view->cairo, style->colour, 1);
    if (style->line > 0)
        draw_line(view, from, to, style->line);
    if (style->radius > 0)
        draw_point(view, style, to);
}
