// Where each frame is seen from, and the page around the frames.
#include "draw/picture.h"

#include "common/output.h"
#include "common/system.h"
#include "common/terminal.h"
#include "draw/figure.h"
#include "draw/gif.h"
#include "draw/marks.h"
#include "draw/scene.h"
#include "take/solver.h"

#include <stdlib.h>

// The page is laid out in these units, and then scaled to the size asked for.
enum {
    PANEL_WIDTH = 240,
    PANEL_HEIGHT = 300,
    STRIP_HEIGHT = 46,
    LABEL_HEIGHT = 20,
    HEADER_HEIGHT = 34,
    LEGEND_WIDTH = 118, // Of one entry.
    LEGEND_HEIGHT = 22,
    GAP = 6,
};
enum { LONGEST_SIDE = 16000 };

#define PAGE_COLOUR ((colour){0.89, 0.90, 0.92})

typedef struct shot {
    double time;
    vec3 centre, forward;
} shot;

typedef struct sheet {
    const motion *solved, *truth;
    bool is_moving; // Its shots are then pages of their own.
    shot *shots;
    int count, columns;
    double card_width, card_height;
    double zoom;
    cairo_t *cairo;
} sheet;

static vec3 centre_of(const frame *frame) {
    vec3 centre = vec3_lerp(frame->bones[LIMBER_BONE_HIPS].position, frame->bones[LIMBER_BONE_HEAD].position, 0.25f);
    return (vec3){centre.x, 0, centre.z};
}

// The hips' side axis still gives a heading when they face the floor or the sky.
static vec3 heading_of(const frame *frame) {
    quat hips = frame->bones[LIMBER_BONE_HIPS].rotation;
    return vec3_sub(vec3_scale(vec3_cross(VEC3_UP, quat_rotate(hips, VEC3_RIGHT)), 2), quat_rotate(hips, VEC3_BACK));
}

static shot aim_shot(const sheet *sheet, double time) {
    enum { STEPS = 12 }; // On each side.
    const motion *followed = sheet->truth ? sheet->truth : sheet->solved;
    vec3 forward = {0, 0, -1e-6f}, centre = {0, 0, 0};
    for (int step = -STEPS; step <= STEPS; step++) {
        frame near = motion_between(followed, time + VIEW_WINDOW * step / (STEPS + 1));
        float weight = (float)(STEPS + 1 - abs(step)) / ((STEPS + 1) * (STEPS + 1));
        forward = vec3_add(forward, vec3_scale(heading_of(&near), weight));
        centre = vec3_add(centre, vec3_scale(centre_of(&near), weight));
    }
    forward.y = 0;
    return (shot){time, sheet->is_moving ? centre : centre_of(motion_nearest(followed, time)),
                  vec3_scale(forward, 1 / vec3_length(forward))};
}

// A sheet shows no frame twice.
static void choose_shots(sheet *sheet, picture_plan plan, const arguments *arguments) {
    double seconds = plan.step * (plan.count - 1);
    ptrdiff_t available =
        motion_nearest(sheet->solved, plan.from + seconds) - motion_nearest(sheet->solved, plan.from) + 1;
    sheet->count = plan.is_moving || plan.count < available ? plan.count : (int)available;
    sheet->shots = allocate((size_t)sheet->count, sizeof *sheet->shots);
    for (int i = 0; i < sheet->count; i++) {
        double time = plan.from + seconds * i / fmax(sheet->count - 1, 1);
        sheet->shots[i] = aim_shot(sheet, plan.is_moving ? time : motion_nearest(sheet->solved, time)->time);
    }
    int rows = (sheet->count + 7) / 8, columns = plan.is_moving ? 1 : (sheet->count + rows - 1) / rows;
    sheet->columns = option_whole(arguments, &columns_option, columns, 1, MOST_SHEET_FRAMES);
}

// The largest zoom at which a figure fits both of a shot's views.
static double zoom_to_fit(const shot *shot, const motion *motion) {
    figure figure = shape_figure(motion, motion_nearest(motion, shot->time));
    double height = 1.1 * motion->body.eye_height, reach = height / 4;
    for (size_t i = 0; i < figure.count * MOST_BALLS; i++) {
        ball ball = figure.solids[i / MOST_BALLS].balls[i % MOST_BALLS];
        if (ball.radius > 0) {
            vec3 offset = vec3_sub(ball.centre, shot->centre);
            float ahead = vec3_dot(offset, shot->forward), aside = vec3_cross(offset, shot->forward).y;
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

static void draw_labels(cairo_t *cairo, double time, const frame *frame) {
    char text[64];
    snprintf(text, sizeof text, "%.2f s", time);
    draw_text(cairo, (point){8, 16}, INK, text);

    float miss = 0;
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        if (frame->targets.tracked_roles & 1U << (LIMBER_ROLE_LEFT_HAND + side))
            miss = fmaxf(miss, vec3_distance(frame->targets.of[LIMBER_ROLE_LEFT_HAND + side].position,
                                             frame->bones[bone_on(side, LIMBER_BONE_LEFT_HAND)].position));
    snprintf(text, sizeof text, "miss %.0f cm", 100 * miss);
    if (miss >= LEAST_MISS)
        draw_text_before(cairo, (point){PANEL_WIDTH - 8, 16}, MISS_COLOUR, text);
}

// The front view, and the view from the body's right: under it on a sheet, and beside it in a moving picture.
static void draw_card(const sheet *sheet, const shot *shot, int index) {
    cairo_t *cairo = sheet->cairo;
    int column = index % sheet->columns, row = index / sheet->columns;
    cairo_save(cairo);
    cairo_translate(cairo, GAP + column * (sheet->card_width + GAP), HEADER_HEIGHT + row * (sheet->card_height + GAP));
    const vec3 rights[] = {vec3_cross(VEC3_UP, shot->forward), shot->forward};
    for (int i = 0; i < 2; i++) {
        point corner = {i * (sheet->card_width - PANEL_WIDTH), i * (sheet->card_height - PANEL_HEIGHT)};
        cairo_save(cairo);
        cairo_rectangle(cairo, corner.x, corner.y, PANEL_WIDTH, PANEL_HEIGHT);
        cairo_clip(cairo);
        use_colour(cairo, WHITE, 1);
        cairo_paint(cairo);
        point origin = {corner.x + PANEL_WIDTH / 2.0, corner.y + PANEL_HEIGHT - STRIP_HEIGHT};
        view view = {cairo, shot->centre, rights[i], origin, sheet->zoom, .line = 0.85};
        draw_scene(&view, STRIP_HEIGHT, sheet->solved, sheet->truth, shot->time);
        cairo_restore(cairo);
    }
    draw_labels(cairo, shot->time, motion_nearest(sheet->solved, shot->time));
    cairo_restore(cairo);
}

static void draw_header(const sheet *sheet, const char *title, double width) {
    bool has_targets = sheet->solved->has_targets && !sheet->solved->marks;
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

static cairo_surface_t *draw_page(sheet *sheet, const shot *shots, int count, const char *title, double scale) {
    int rows = (count + sheet->columns - 1) / sheet->columns;
    double width = GAP + sheet->columns * (sheet->card_width + GAP);
    double bottom = HEADER_HEIGHT + rows * (sheet->card_height + GAP);
    int per_row = (int)(sheet->columns * sheet->card_width / LEGEND_WIDTH);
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
    for (int i = 0; i < count; i++)
        draw_card(sheet, &shots[i], i);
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

static void write_png(sheet *sheet, const char *title, double scale, output *output) {
    cairo_surface_t *page = draw_page(sheet, sheet->shots, sheet->count, title, scale);
    cairo_status_t status = cairo_surface_write_to_png_stream(page, write_bytes, output);
    if (status != CAIRO_STATUS_SUCCESS)
        die("%s: cannot write: %s", output->path, cairo_status_to_string(status));
    cairo_surface_destroy(page);
}

// GIF times are whole centiseconds. Rounding each frame's end, and not its length, keeps the picture to its clock.
static void write_gif(sheet *sheet, const char *title, double scale, double step, output *output) {
    gif *gif = NULL;
    for (int i = 0; i < sheet->count; i++) {
        cairo_surface_t *page = draw_page(sheet, &sheet->shots[i], 1, title, scale);
        if (!gif)
            gif = gif_begin(output, cairo_image_surface_get_width(page), cairo_image_surface_get_height(page));
        gif_add(gif, page, (int)(lround(100 * step * (i + 1)) - lround(100 * step * i)));
        cairo_surface_destroy(page);
    }
    gif_finish(gif);
}

void write_picture(const arguments *arguments, const option *output_option, const char *title, picture_plan plan,
                   const motion *solved, const motion *truth) {
    output output = output_open(arguments, output_option);
    sheet sheet = {.solved = solved, .truth = truth, .is_moving = plan.is_moving};
    sheet.card_width = plan.is_moving ? 2 * PANEL_WIDTH + GAP : PANEL_WIDTH;
    sheet.card_height = plan.is_moving ? PANEL_HEIGHT : 2 * PANEL_HEIGHT;
    choose_shots(&sheet, plan, arguments);
    choose_zoom(&sheet);
    double scale = (double)option_whole(arguments, &size_option, PANEL_HEIGHT, 60, 2000) / PANEL_HEIGHT;
    if (plan.is_moving)
        write_gif(&sheet, title, scale, plan.step, &output);
    else
        write_png(&sheet, title, scale, &output);
    free(sheet.shots);
    output_finish(&output);
}
