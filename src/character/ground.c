#include "character/ground.h"

#include "base/smooth.h"
#include "character/query.h"
#include "character/sweep.h"

#define PAST_EDGE 0.01f // How far behind an edge its top is looked for.

static surface surface_of(const limber_hit *hit) {
    return (surface){hit->point, hit->normal, hit->solid, hit->kind};
}

// A capsule that floats higher than a step glides over more.
static float step_limit(const limber_character *character) {
    return maxf(character->prefs.step_height, character->gap);
}

static bool find_top(const limber_character *character, vec3 spot, float highest, float lowest, limber_hit *top) {
    return lb_query_ray(character, (vec3){spot.x, highest, spot.z}, (vec3){0, lowest - highest, 0}, top) &&
           is_walkable(character, top->normal);
}

// Where a riser that leans back would end: level with `from` if it is below that, and else a step above it.
static vec3 top_of_riser(const limber_character *character, const limber_hit *hit, const surface *from) {
    vec3 uphill = vec3_normalize(vec3_reject(VEC3_UP, hit->normal));
    float above = vec3_dot(vec3_sub(hit->point, from->point), from->normal);
    float rise = above < 0 ? -above : maxf(step_limit(character) - above, 0);
    return vec3_add_scaled(hit->point, uphill, rise / maxf(vec3_dot(uphill, from->normal), 0.2f));
}

tread_kind lb_find_tread(const limber_character *character, const limber_hit *hit, const surface *from,
                         surface *tread) {
    if (hit->normal.y < -0.5f)
        return NO_TREAD;
    vec3 inward = vec3_scale(vec3_normalize(vec3_flat(hit->normal)), -PAST_EDGE);
    vec3 spot = vec3_add(hit->point, inward);
    float lowest = hit->point.y - 0.03f;
    float highest = hit->point.y + 0.05f;
    limber_hit top;
    if (is_walkable(character, hit->normal)) {
        bool has_top = find_top(character, spot, highest, lowest, &top);
        if (!has_top || vec3_dot(top.normal, hit->normal) > 0.9995f) {
            *tread = (surface){hit->point, has_top ? top.normal : hit->normal, hit->solid, hit->kind};
            return TREAD_FACE;
        }
    } else {
        if (hit->point.y - height_on(from, hit->point) > 1.5f * step_limit(character))
            return NO_TREAD; // Its top is higher still.
        highest = maxf(highest, height_on(from, spot) + 1.5f * step_limit(character));
        bool has_top = find_top(character, spot, highest, lowest, &top);
        if (!has_top && hit->normal.y > 0.02f) {
            spot = vec3_add(top_of_riser(character, hit, from), inward);
            has_top = find_top(character, spot, maxf(highest, spot.y + 0.05f), lowest, &top);
        }
        if (!has_top)
            return NO_TREAD;
    }
    *tread = surface_of(&top);
    float rise = (top.point.y - height_on(from, top.point)) * top.normal.y;
    return rise <= step_limit(character) + 1e-4f ? TREAD_EDGE : NO_TREAD;
}

// ---- Standing ----

// Ground, and the height of the soles when they rest on it.
typedef struct ground_contact {
    surface ground;
    float height;
    bool is_edge;
    bool is_ledge; // An edge that it is not going onto, over a drop of more than a step.
} ground_contact;

// The floating drive's probe: a ray under the middle and four around it. It answers when all five find one plane.
static bool probe(const limber_character *character, ground_contact *found) {
    static const vec3 spots[] = {{0, 1, 0}, {0.7f, 1, 0}, {-0.7f, 1, 0}, {0, 1, 0.7f}, {0, 1, -0.7f}};
    float radius = character->prefs.radius;
    vec3 base = raised(character->state.now.soles, character->gap);
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        limber_hit hit;
        if (!lb_query_ray(character, vec3_add_scaled(base, spots[i], radius),
                          (vec3){0, -character->gap - 3 * radius, 0}, &hit))
            return false;
        if (i == 0)
            found->ground = surface_of(&hit);
        if (!is_walkable(character, hit.normal) || !lies_in(&found->ground, &hit))
            return false;
    }
    found->height = resting_height(character, &found->ground, character->state.now.soles);
    return true;
}

static bool find_below(const limber_character *character, limber_hit *below) {
    vec3 soles = character->state.now.soles;
    float lowest = soles.y - character->state.hover - step_limit(character);
    return find_top(character, soles, soles.y + character->prefs.radius, lowest, below);
}

static bool classify_contact(const limber_character *character, const limber_hit *hit, vec3 heading,
                             ground_contact *found) {
    const surface *last = &character->state.ground;
    found->is_edge = found->is_ledge = false;
    if (lies_in(last, hit) && is_walkable(character, last->normal)) {
        found->ground = (surface){hit->point, last->normal, hit->solid, hit->kind};
        return true;
    }
    tread_kind kind = lb_find_tread(character, hit, last, &found->ground);
    if (kind != TREAD_EDGE)
        return kind == TREAD_FACE;

    // On wide triangles an engine may report a seam beside the capsule before the floor that is under it.
    limber_hit below;
    bool is_leaving = vec3_dot(vec3_flat(hit->normal), heading) >= 0;
    bool may_be_seam = vec3_dot(hit->normal, found->ground.normal) > 0.98f;
    bool has_below = (is_leaving || may_be_seam) && find_below(character, &below);
    if (has_below && lies_in(&found->ground, &below))
        return true;

    // An edge that pushes more sideways than up holds a character that is going onto it, or that is on a stair.
    found->is_edge = true;
    found->is_ledge = is_leaving && !has_below;
    return !found->is_ledge || is_walkable(character, hit->normal);
}

static bool sweep_down(const limber_character *character, vec3 heading, float reach, ground_contact *found) {
    vec3 soles = character->state.now.soles;
    float clearance = character->gap - STANDING_SKIN;
    limber_query capsule = lb_query_capsule(character, soles, STANDING_SKIN, LIMBER_SOLID_KIND_ANY);
    limber_hit hit;
    if (!lb_query_shape(character, capsule, (vec3){0, -reach - clearance, 0}, &hit))
        return false;
    if (classify_contact(character, &hit, heading, found)) {
        // On a wide triangle an engine's point is truer than its distance.
        found->height =
            found->is_edge ? soles.y - hit.distance + clearance : resting_height(character, &found->ground, soles);
        return true;
    }

    // Something steep came first. A thinner capsule slips past it, to ground that may be right there.
    float radius = capsule.radius;
    capsule.radius -= 0.012f + (character->gap - GROUND_GAP) * 0.1f;
    capsule.kinds = hit.kind == LIMBER_SOLID_KIND_DYNAMIC ? NOT_DYNAMIC : LIMBER_SOLID_KIND_ANY;
    if (!lb_query_shape(character, capsule, (vec3){0, -reach - clearance - 0.1f, 0}, &hit) ||
        !classify_contact(character, &hit, heading, found))
        return false;
    float aside = vec3_length(vec3_flat(vec3_sub(hit.point, soles)));
    found->height = found->is_edge ? hit.point.y + root(square(radius) - square(aside)) - radius
                                   : resting_height(character, &found->ground, character->state.now.soles);
    return found->height > soles.y - 0.02f - character->state.hover;
}

// Critically damped and exact at any step. It does not carry the character's weight, so it cannot sag.
static float spring(limber_character *character, float stretch) {
    character_state *state = &character->state;
    float rate = character->prefs.float_spring;
    float kept = decay(LN_2 / rate, character->step);
    float push = (state->hover_speed + rate * stretch) * character->step;
    state->hover_speed = (state->hover_speed - rate * push) * kept;
    return (stretch + push) * kept;
}

bool lb_snap_to_ground(limber_character *character, vec3 heading, float reach, bool at_once) {
    character_state *state = &character->state;
    vec3 *soles = &state->now.soles;
    // Rays can miss what is between them, so only the capsule itself may say that there is room to sink.
    ground_contact found = {0};
    bool may_sink = at_once || state->hover > 0;
    bool is_probed = character->floats && !may_sink && probe(character, &found) && found.height > soles->y - 0.001f;
    if (!is_probed && !sweep_down(character, heading, reach + maxf(state->hover, 0), &found))
        return false;
    state->ground = found.ground;
    state->slope = found.ground.normal;
    state->body.is_path_curved |= found.is_edge;
    state->had_contact |= found.is_edge;

    // The kinematic drive borrows the spring at a ledge, where a run would otherwise dip round the edge before it fell.
    float stretch = soles->y - found.height;
    bool is_soft = stretch < -GROUND_GAP || (stretch > 0.002f && !at_once) || (state->hover != 0 && !at_once);
    if ((character->floats || found.is_ledge) && is_soft && fabsf(stretch) > 2e-4f)
        state->hover = maxf(spring(character, stretch), minf(stretch, 0)); // It never overshoots into the ground.
    else
        state->hover = state->hover_speed = 0;
    float rise = state->hover - stretch;
    limber_hit ceiling;
    if (rise > 0.001f)
        lb_sweep_move(character, (vec3){0, rise, 0}, NOT_DYNAMIC, &ceiling);
    else if (fabsf(rise) > ENGINE_ROUNDING)
        soles->y += rise;
    return true;
}
