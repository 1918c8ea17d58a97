#include "character/walk.h"

#include "character/fast_path.h"
#include "character/ground.h"
#include "character/query.h"
#include "character/sweep.h"

typedef struct walk_state {
    vec3 rest;  // What is left of the level move.
    vec3 asked; // The same, but for walls.
    vec3 slope;
    vec3 wall; // The last that it met, in this move or the one before, or zero.
    limber_solid_kind kinds;
    float least_step_over;
    float lifted;
    bool can_step, has_climbed, has_met_wall, is_cornered;
} walk_state;

// Lifts the capsule over an edge. Snapping to the ground then lowers it onto the edge, so that it rolls up.
static bool lift_over(limber_character *character, walk_state *walk, const limber_hit *edge, const surface *tread) {
    character_state *state = &character->state;
    float start = state->now.soles.y;
    float rise = tread->point.y + 0.02f - start;
    limber_hit ceiling;
    if (!walk->can_step || rise < 0.001f)
        return false;
    walk->can_step = !lb_sweep_move(character, (vec3){0, rise, 0}, NOT_DYNAMIC, &ceiling);
    walk->lifted += maxf(state->now.soles.y - start, TINY);
    walk->slope = tread->normal;

    // A slow start would not get far enough over the edge to rest on it.
    vec3 inward = vec3_normalize(keep_to_lane(state->lane, vec3_scale(vec3_flat(edge->normal), -1)));
    if (edge->normal.y < 0.2f)
        walk->rest = vec3_add_scaled(walk->rest, inward, maxf(walk->least_step_over - vec3_dot(walk->rest, inward), 0));
    return true;
}

// Whether sliding along either wall would go into the other.
static bool is_corner(const limber_character *character, const walk_state *walk, vec3 wall) {
    if (vec3_dot(wall, walk->wall) > 0.9999f || vec3_dot(walk->rest, walk->wall) >= 0 ||
        vec3_dot(vec3_reject(walk->asked, walk->wall), wall) >= 0)
        return false;
    if (walk->has_met_wall)
        return true;
    // The other wall is from an earlier move, and may have gone.
    vec3 along = vec3_scale(vec3_normalize(walk->rest), 0.012f);
    limber_query capsule = lb_query_capsule(character, character->state.now.soles, MOVING_SKIN, walk->kinds);
    limber_hit other;
    return lb_query_shape(character, capsule, raised(along, rise_along(walk->slope, along)), &other);
}

// Whatever cannot be walked on is upright, and runs along the line where it meets the ground. So it lifts nobody.
static void follow_wall(limber_character *character, walk_state *walk, vec3 normal) {
    character_state *state = &character->state;
    vec3 level = vec3_flat(vec3_add_scaled(normal, walk->slope, -normal.y / walk->slope.y));
    vec3 wall = vec3_normalize(keep_to_lane(state->lane, level));
    walk->rest = vec3_reject(vec3_dot(walk->asked, wall) < 0 ? walk->asked : walk->rest, wall);
    state->velocity = vec3_add_scaled(state->velocity, wall, maxf(-vec3_dot(state->velocity, wall), 0));
    walk->is_cornered = is_corner(character, walk, wall);
    walk->has_met_wall = true;
    if (walk->is_cornered)
        walk->rest = state->velocity = VEC3_ZERO;
    else
        walk->wall = wall;
}

static void resolve_hit(limber_character *character, walk_state *walk, const limber_hit *hit) {
    character_state *state = &character->state;
    surface tread;
    tread_kind kind = lb_find_tread(character, hit, &state->ground, &tread);
    if (kind != NO_TREAD && is_walkable(character, hit->normal))
        walk->slope = kind == TREAD_FACE ? tread.normal : hit->normal;
    else if (kind == NO_TREAD || !lift_over(character, walk, hit, &tread))
        kind = NO_TREAD;

    if (kind != NO_TREAD) {
        state->ground = tread;
        walk->has_climbed = true;
    } else if (hit->kind == LIMBER_SOLID_KIND_DYNAMIC && character->can_push && walk->kinds != NOT_DYNAMIC) {
        walk->kinds = NOT_DYNAMIC; // The engine decides which of the two gives way.
        state->body.is_pushing = true;
    } else {
        follow_wall(character, walk, hit->normal);
    }
}

static bool try_walk(limber_character *character, walk_state *walk) {
    vec3 heading = walk->rest, start = character->state.now.soles;
    for (int i = 0; i < 6; i++) {
        vec3 move = raised(walk->rest, rise_along(walk->slope, walk->rest));
        limber_hit hit;
        if (!lb_sweep_move(character, move, walk->kinds, &hit))
            break;
        float left = 1 - hit.distance / vec3_length(move);
        walk->rest = vec3_scale(walk->rest, left);
        walk->asked = vec3_scale(walk->asked, left);
        resolve_hit(character, walk, &hit);
    }
    // Backing off each wall of a sharp corner in turn would shake the character.
    if (walk->is_cornered && vec3_distance(character->state.now.soles, start) < 0.01f)
        character->state.now.soles = start;

    // The ground may fall away by a step, or by what a crest does within one move.
    float reach = maxf(character->prefs.step_height, minf(3 * vec3_length(heading), 0.3f) + 0.02f);
    return lb_snap_to_ground(character, heading, reach + walk->lifted, walk->has_climbed);
}

bool lb_walk(limber_character *character, vec3 move, float least_step_over) {
    character_state *state = &character->state;
    if (lb_walk_unobstructed(character, move))
        return true;
    state->had_contact = false;
    lb_depenetrate(character);

    vec3 start = state->now.soles, velocity = state->velocity;
    surface ground = state->ground;
    walk_state fresh = {.rest = move,
                        .asked = move,
                        .slope = ground.normal,
                        .wall = state->last_wall,
                        .kinds = LIMBER_SOLID_KIND_ANY,
                        .least_step_over = least_step_over};
    walk_state walk = fresh;
    walk.can_step = true;
    bool stands = try_walk(character, &walk);
    if (!stands && walk.lifted > 0) {
        state->now.soles = start;
        state->velocity = velocity;
        state->ground = ground;
        walk = fresh;
        stands = try_walk(character, &walk);
    }
    state->body.is_path_curved |= walk.has_climbed;
    state->last_wall = walk.has_met_wall && stands ? walk.wall : VEC3_ZERO;

    // What the slope does not explain is a step, which the view takes later.
    vec3 moved = vec3_sub(state->now.soles, start);
    float before = rise_along(ground.normal, moved), after = rise_along(state->ground.normal, moved);
    float jolt = moved.y - clamp(moved.y, minf(before, after), maxf(before, after));
    float most = maxf(character->prefs.step_height, 0.1f);
    if (fabsf(jolt) > 0.001f)
        state->now.stair_offset = clamp(state->now.stair_offset - jolt, -most, most);
    return stands;
}
