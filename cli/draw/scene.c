// One frame from one side: the floor, the body, its targets, and the true body if there is one.
#include "draw/scene.h"

#include "common/system.h"
#include "draw/figure.h"
#include "draw/marks.h"
#include "take/solver.h"

#define FLOOR_COLOUR ((colour){0.93, 0.93, 0.91})
#define PLAN_SQUASH 0.4   // How much the strip shortens distances toward the viewer.
#define CONTACT_GAP 0.01f // Of the eye height. A sole any lower is drawn as on the floor.

// Changes cairo's space to play space's x and z, as the strip shows them.
static void look_down(const view *view, double strip_height) {
    vec3 right = view->right;
    cairo_matrix_t heading;
    cairo_matrix_init(&heading, right.x, -right.z, right.z, right.x, 0, 0);
    cairo_translate(view->cairo, view->origin.x, view->origin.y + strip_height / 2);
    cairo_scale(view->cairo, view->zoom, view->zoom * PLAN_SQUASH);
    cairo_transform(view->cairo, &heading);
}

// Tiles are fixed in play space, so a foot that slides moves across them. Places are from the view's centre.
static void draw_tiles(const view *view, float eye_height) {
    double tile = 0.25 * exp2(round(log2(eye_height / 1.6)));
    double left, top, right, bottom;
    cairo_clip_extents(view->cairo, &left, &top, &right, &bottom);
    point shift = {fmod(view->centre.x, 2 * tile), fmod(view->centre.z, 2 * tile)};
    int reach = (int)fmin(fmax(right, bottom) / tile + 3, 40);
    for (int x = -reach; x <= reach; x++)
        for (int z = -reach; z <= reach; z++)
            if ((x + z) % 2 == 0)
                cairo_rectangle(view->cairo, x * tile - shift.x, z * tile - shift.y, tile, tile);
    use_colour(view->cairo, TILE_COLOUR, 1);
    cairo_fill(view->cairo);
}

// Solid while the foot is down, and faint while it is lifted.
static void draw_footprint(const view *view, const sole *sole, colour colour, float eye_height) {
    bool is_down = fminf(sole->heel.y, fminf(sole->ball.y, sole->toe.y)) < CONTACT_GAP * eye_height;
    vec3 heel = vec3_sub(sole->heel, view->centre),
         toe = vec3_sub(vec3_lerp(sole->ball, sole->toe, 0.6f), view->centre);
    cairo_move_to(view->cairo, heel.x, heel.z);
    cairo_line_to(view->cairo, toe.x, toe.z);
    cairo_set_line_width(view->cairo, 2 * sole->half_width);
    use_colour(view->cairo, colour, is_down ? 1 : 0.25);
    cairo_stroke(view->cairo);
}

static void draw_floor(const view *view, double strip_height, const figure *figure, float eye_height) {
    cairo_t *cairo = view->cairo;
    double left, top, right, bottom;
    cairo_clip_extents(cairo, &left, &top, &right, &bottom);
    cairo_save(cairo);
    cairo_rectangle(cairo, left, view->origin.y, right - left, strip_height);
    cairo_clip(cairo);
    use_colour(cairo, FLOOR_COLOUR, 1);
    cairo_paint(cairo);
    look_down(view, strip_height);
    draw_tiles(view, eye_height);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        draw_footprint(view, &figure->soles[side], side_colour(side), eye_height);
    cairo_restore(cairo);
    use_colour(cairo, INK, 0.8);
    draw_line(view, (point){left, view->origin.y}, (point){right, view->origin.y}, 1);
}

static void draw_silhouette(const view *view, const figure *figure) {
    use_colour(view->cairo, mix_colours(TRUTH_COLOUR, WHITE, 0.78), 1);
    for (size_t i = 0; i < figure->count; i++) {
        trace_solid(view, &figure->solids[i]);
        cairo_fill(view->cairo);
    }
}

static void draw_skeleton(const view *view, const frame *frame) {
    use_colour(view->cairo, TRUTH_COLOUR, 0.85);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_RIGHT_TOES; bone++) {
        point joint = project(view, frame->bones[bone].position);
        draw_line(view, project(view, frame->bones[limber_bone_parent(bone)].position), joint, 1.1);
        draw_ring(view, joint, 1, 1.6);
    }
}

// A ring with a tick the way that it points, and a line from where the body got to if that is not there.
static void draw_target(const view *view, transform target, vec3 pointing, vec3 reached) {
    point centre = project(view, target.position);
    bool missed = vec3_distance(target.position, reached) >= LEAST_MISS;
    use_colour(view->cairo, WHITE, 0.8);
    draw_ring(view, centre, 4, 3.2);
    use_colour(view->cairo, missed ? MISS_COLOUR : TARGET_COLOUR, 1);
    draw_ring(view, centre, 4, 1.6);
    draw_line(view, centre,
              project(view, transform_point(target, vec3_scale(pointing, (float)(13 * view->line / view->zoom)))), 1.3);
    if (missed)
        draw_line(view, project(view, reached), centre, 2);
}

static void draw_targets(const view *view, const motion *motion, const frame *frame) {
    const targets *targets = &frame->targets;
    if (targets->tracked_roles & 1U << LIMBER_ROLE_HEAD)
        draw_target(view, targets->of[LIMBER_ROLE_HEAD], VEC3_FORWARD,
                    transform_point(frame->bones[LIMBER_BONE_HEAD], motion->body.eye_offset));
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        if (targets->tracked_roles & 1U << (LIMBER_ROLE_LEFT_HAND + side))
            draw_target(view, targets->of[LIMBER_ROLE_LEFT_HAND + side],
                        vec3_scale(VEC3_RIGHT, side == LIMBER_LEFT ? -1.0f : 1.0f),
                        frame->bones[bone_on(side, LIMBER_BONE_LEFT_HAND)].position);

    // The joint of each role from the hips on.
    static const limber_bone joints[LIMBER_ROLE_COUNT - LIMBER_ROLE_HIPS] = {
        LIMBER_BONE_HIPS,           LIMBER_BONE_UPPER_CHEST,     LIMBER_BONE_LEFT_FOOT,
        LIMBER_BONE_RIGHT_FOOT,     LIMBER_BONE_LEFT_LOWER_LEG,  LIMBER_BONE_RIGHT_LOWER_LEG,
        LIMBER_BONE_LEFT_LOWER_ARM, LIMBER_BONE_RIGHT_LOWER_ARM, LIMBER_BONE_LEFT_UPPER_ARM,
        LIMBER_BONE_RIGHT_UPPER_ARM};
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        if (targets->tracked_roles & 1U << (unsigned)role)
            draw_target(view, targets->of[role], VEC3_FORWARD, frame->bones[joints[role - LIMBER_ROLE_HIPS]].position);
}

// So that marks inside the body can be read.
static void draw_faint_solids(const view *view, figure *body) {
    cairo_push_group(view->cairo);
    draw_solids(view, body->solids, body->count);
    cairo_pop_group_to_source(view->cairo);
    cairo_paint_with_alpha(view->cairo, 0.35);
}

void draw_scene(const view *view, double strip_height, const motion *solved, const motion *truth, double time) {
    // Targets belong to one frame. Without them, a clip with few keys can move between its frames.
    frame shown = solved->has_targets ? *motion_nearest(solved, time) : motion_between(solved, time);
    const frame *frame = &shown;
    figure body = shape_figure(solved, frame);
    draw_floor(view, strip_height, &body, solved->body.eye_height);
    if (truth) {
        figure true_body = shape_figure(truth, motion_nearest(truth, time));
        draw_silhouette(view, &true_body);
    }
    if (solved->marks) {
        draw_faint_solids(view, &body);
        draw_marks(view, solved->marks + frame->first_mark, frame->mark_count);
        return;
    }
    draw_solids(view, body.solids, body.count);
    if (truth)
        draw_skeleton(view, motion_nearest(truth, time));
    draw_targets(view, solved, frame);
}
