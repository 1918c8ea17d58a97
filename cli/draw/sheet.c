// Contact sheets: which frames to show, where to look from, and the page around them.
#include "draw/sheet.h"

#include "draw/figure.h"
#include "draw/marks.h"
#include "draw/scene.h"
#include "output.h"
#include "solver.h"
#include "system.h"
#include "terminal.h"

#include <stdlib.h>

// The page is laid out in these units, and then scaled to the size asked for.
enum {
    PANEL_WIDTH = 240,
    PANEL_HEIGHT = 300,
    STRIP_HEIGHT = 46,
    LABEL_HEIGHT = 20,
    CARD_HEIGHT = 2 * PANEL_HEIGHT,
    HEADER_HEIGHT = 34,
    LEGEND_WIDTH = 118, // Of one entry.
    LEGEND_HEIGHT = 22,
    GAP = 6,
};
enum { MOST_FRAMES = 240, LONGEST_SIDE = 16000 };

#define PAGE_COLOUR ((colour){0.89, 0.90, 0.92})
#define HEADING_WINDOW 0.5 // Seconds on each side. Averaging a stride keeps the view from swaying with the hips.

typedef struct shot {
    const frame *frame;
    vec3 centre, forward;
} shot;

typedef struct sheet {
    const motion *solved, *truth;
    shot shots[MOST_FRAMES];
    int count, columns;
    double zoom;
    cairo_t *cairo;
} sheet;

// The hips' side axis still gives a heading when they face the floor or the sky.
static vec3 mean_heading(const motion *motion, double time) {
    vec3 sum = {0, 0, -1e-6f};
    const frame *last = motion_nearest(motion, time + HEADING_WINDOW);
    for (const frame *frame = motion_nearest(motion, time - HEADING_WINDOW); frame <= last; frame++) {
        quat hips = frame->bones[LIMBER_BONE_HIPS].rotation;
        sum = plus(sum, minus(times(cross(Y_AXIS, rotate(hips, X_AXIS)), 2), rotate(hips, Z_AXIS)));
    }
    sum.y = 0;
    return times(sum, 1 / length(sum));
}

static shot aim_shot(const sheet *sheet, double time) {
    const motion *followed = sheet->truth ? sheet->truth : sheet->solved;
    const transform *bones = motion_nearest(followed, time)->bones;
    vec3 centre = mix(bones[LIMBER_BONE_HIPS].position, bones[LIMBER_BONE_HEAD].position, 0.25f);
    centre.y = 0;
    return (shot){motion_nearest(sheet->solved, time), centre, mean_heading(followed, time)};
}

static void choose_shots(sheet *sheet, const arguments *arguments) {
    double end = motion_end(sheet->solved);
    double from = option_number(arguments, &from_option, 0, 0, end);
    double to = fmin(option_number(arguments, &to_option, end, from, 1e9), end);
    int available =
        (int)fmin((double)(motion_nearest(sheet->solved, to) - motion_nearest(sheet->solved, from)) + 1, MOST_FRAMES);
    int wanted = option_whole(arguments, &frames_option, 12, 1, MOST_FRAMES);
    sheet->count = wanted < available ? wanted : available;
    for (int i = 0; i < sheet->count; i++)
        sheet->shots[i] = aim_shot(sheet, from + (to - from) * i / fmax(sheet->count - 1, 1));

    int rows = (sheet->count + 7) / 8;
    sheet->columns = option_whole(arguments, &columns_option, (sheet->count + rows - 1) / rows, 1, MOST_FRAMES);
}

// The largest zoom at which a figure fits both of a shot's views.
static double zoom_to_fit(const shot *shot, const motion *motion) {
    figure figure = shape_figure(motion, motion_nearest(motion, shot->frame->time));
    double height = 1.1 * motion->body.eye_height, reach = height / 4;
    for (size_t i = 0; i < figure.count * MOST_BALLS; i++) {
        ball ball = figure.solids[i / MOST_BALLS].balls[i % MOST_BALLS];
        if (ball.radius > 0) {
            vec3 offset = minus(ball.centre, shot->centre);
            float ahead = dot(offset, shot->forward), aside = cross(offset, shot->forward).y;
            height = fmax(height, ball.centre.y + ball.radius);
            reach = fmax(reach, fmaxf(fabsf(ahead), fabsf(aside)) + ball.radius);
        }
    }
    return fmin((PANEL_HEIGHT - STRIP_HEIGHT - LABEL_HEIGHT) / height, (PANEL_WIDTH - GAP) / (2 * reach));
}

// One zoom for all, so that frames compare.
static void choose_zoom(sheet *sheet) {
    sheet->zoom = INFINITY;
    for (int i = 0; i < sheet->count; i++) {
        sheet->zoom = fmin(sheet->zoom, zoom_to_fit(&sheet->shots[i], sheet->solved));
        if (sheet->truth)
            sheet->zoom = fmin(sheet->zoom, zoom_to_fit(&sheet->shots[i], sheet->truth));
    }
}

// Draws text that ends at `end`, and returns where it begins.
static double draw_text_before(cairo_t *cairo, point end, colour colour, const char *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(cairo, text, &extents);
    cairo_move_to(cairo, end.x - extents.x_advance, end.y);
    use_colour(cairo, colour, 1);
    cairo_show_text(cairo, text);
    return end.x - extents.x_advance;
}

static void draw_text(cairo_t *cairo, point start, colour colour, const char *text) {
    cairo_move_to(cairo, start.x, start.y);
    use_colour(cairo, colour, 1);
    cairo_show_text(cairo, text);
}

static void draw_labels(cairo_t *cairo, const frame *frame) {
    char text[64];
    snprintf(text, sizeof text, "%.2f s", frame->time);
    draw_text(cairo, (point){8, 16}, INK, text);

    float miss = 0;
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        if (frame->targets.tracked_roles & 1U << (LIMBER_ROLE_LEFT_HAND + side))
            miss = fmaxf(miss, distance(frame->targets.of[LIMBER_ROLE_LEFT_HAND + side].position,
                                        frame->bones[bone_on(side, LIMBER_BONE_LEFT_HAND)].position));
    snprintf(text, sizeof text, "miss %.0f cm", 100 * miss);
    if (miss >= LEAST_MISS)
        draw_text_before(cairo, (point){PANEL_WIDTH - 8, 16}, MISS_COLOUR, text);
}

// The front view above the view from the body's right.
static void draw_card(const sheet *sheet, int index) {
    cairo_t *cairo = sheet->cairo;
    const shot *shot = &sheet->shots[index];
    int column = index % sheet->columns, row = index / sheet->columns;
    cairo_save(cairo);
    cairo_translate(cairo, GAP + column * (PANEL_WIDTH + GAP), HEADER_HEIGHT + row * (CARD_HEIGHT + GAP));
    cairo_rectangle(cairo, 0, 0, PANEL_WIDTH, CARD_HEIGHT);
    cairo_clip(cairo);
    use_colour(cairo, WHITE, 1);
    cairo_paint(cairo);
    const vec3 rights[] = {cross(Y_AXIS, shot->forward), shot->forward};
    for (int i = 0; i < 2; i++) {
        point origin = {PANEL_WIDTH / 2.0, (i + 1) * PANEL_HEIGHT - STRIP_HEIGHT};
        view view = {cairo, shot->centre, rights[i], origin, sheet->zoom, .line = 0.85};
        draw_scene(&view, STRIP_HEIGHT, sheet->solved, sheet->truth, shot->frame->time);
    }
    draw_labels(cairo, shot->frame);
    cairo_restore(cairo);
}

static void draw_header(const sheet *sheet, const char *title, double width) {
    bool has_targets = motion_nearest(sheet->solved, motion_end(sheet->solved))->targets.tracked_roles != 0;
    has_targets = has_targets && !sheet->solved->marks;
    const struct {
        const char *word;
        colour colour;
        bool is_shown;
    } key[] = {
        {"truth", TRUTH_COLOUR, sheet->truth != NULL},
        {"miss", MISS_COLOUR, has_targets},
        {"target", TARGET_COLOUR, has_targets},
        {"right", RIGHT_COLOUR, true},
        {"left", LEFT_COLOUR, true},
    };
    point end = {width - 2 * GAP, 22};
    for (size_t i = 0; i < COUNT_OF(key); i++)
        if (key[i].is_shown)
            end.x = draw_text_before(sheet->cairo, end, key[i].colour, key[i].word) - 2 * GAP;

    char shown[512];
    copy_text(shown, sizeof shown, title); // Cairo refuses broken UTF-8.
    cairo_rectangle(sheet->cairo, 0, 0, end.x, HEADER_HEIGHT);
    cairo_clip(sheet->cairo);
    draw_text(sheet->cairo, (point){2 * GAP, end.y}, INK, shown);
}

// Under the cards, in as many rows as the width needs.
static void draw_legend(cairo_t *cairo, double top, int per_row) {
    for (limber_mark_kind kind = 0; kind < MARK_KINDS; kind++) {
        int column = kind % per_row, row = kind / per_row;
        point start = {2 * GAP + column * LEGEND_WIDTH, top + (row + 0.4) * LEGEND_HEIGHT};
        draw_sample_mark(&(view){.cairo = cairo, .line = 0.85}, kind, start, (point){start.x + 20, start.y});
        draw_text(cairo, (point){start.x + 28, start.y + 4}, INK, mark_name(kind));
    }
}

static cairo_surface_t *draw_page(sheet *sheet, const char *title, double scale) {
    int rows = (sheet->count + sheet->columns - 1) / sheet->columns;
    double width = GAP + sheet->columns * (PANEL_WIDTH + GAP), bottom = HEADER_HEIGHT + rows * (CARD_HEIGHT + GAP);
    int per_row = sheet->columns * PANEL_WIDTH / LEGEND_WIDTH;
    int legend_rows = sheet->solved->marks ? (MARK_KINDS + per_row - 1) / per_row : 0;
    double height = bottom + legend_rows * LEGEND_HEIGHT;
    if (fmax(width, height) * scale > LONGEST_SIDE)
        die("the picture would be over %d pixels a side; ask for fewer --frames or a smaller --size", LONGEST_SIDE);
    cairo_surface_t *page = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)(width * scale), (int)(height * scale));
    cairo_t *cairo = sheet->cairo = cairo_create(page);
    cairo_scale(cairo, scale, scale);
    cairo_set_line_cap(cairo, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_select_font_face(cairo, "sans-serif", CAIRO_FONT_SLANT_NORMAL, CAIRO_FONT_WEIGHT_BOLD);
    cairo_set_font_size(cairo, 12);
    use_colour(cairo, PAGE_COLOUR, 1);
    cairo_paint(cairo);
    for (int i = 0; i < sheet->count; i++)
        draw_card(sheet, i);
    if (legend_rows > 0)
        draw_legend(cairo, bottom, per_row);
    draw_header(sheet, title, width);
    if (cairo_status(cairo) != CAIRO_STATUS_SUCCESS)
        die("cannot draw %s: %s", title, cairo_status_to_string(cairo_status(cairo)));
    cairo_destroy(cairo);
    return page;
}

static cairo_status_t write_bytes(void *output, const unsigned char *bytes, unsigned count) {
    output_write(output, bytes, count);
    return CAIRO_STATUS_SUCCESS;
}

void write_sheet(const arguments *arguments, const option *output_option, const char *title, const motion *solved,
                 const motion *truth) {
    output output = output_open(arguments, output_option);
    if (!has_extension(output.path, ".png"))
        die("%s: the picture's name must end in .png", output.path);
    sheet sheet = {.solved = solved, .truth = truth};
    choose_shots(&sheet, arguments);
    choose_zoom(&sheet);
    double size = option_whole(arguments, &size_option, PANEL_HEIGHT, 60, 2000);
    cairo_surface_t *page = draw_page(&sheet, title, size / PANEL_HEIGHT);
    cairo_status_t status = cairo_surface_write_to_png_stream(page, write_bytes, &output);
    if (status != CAIRO_STATUS_SUCCESS)
        die("%s: cannot write: %s", output.path, cairo_status_to_string(status));
    cairo_surface_destroy(page);
    output_finish(&output);
}
