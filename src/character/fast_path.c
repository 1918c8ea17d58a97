#include "character/fast_path.h"

#include "character/query.h"

#define NEARBY 0.04f // A wall this near may be pressed into.

bool lb_walk_unobstructed(limber_character *character, vec3 move) {
    character_state *state = &character->state;
    // The capsules at the two ends of a longer move would leave room between them for a thin wall's edge.
    move.y = rise_along(state->ground.normal, move);
    if (state->had_contact || state->hover != 0 || vec3_dot(move, move) > 8 * character->prefs.radius * MOVING_SKIN)
        return false;
    vec3 soles = vec3_add(state->now.soles, move);
    limber_query capsule = lb_query_capsule(character, soles, character->gap + 0.002f, LIMBER_SOLID_KIND_ANY);
    limber_hit hits[MOST_OVERLAPS];
    uint32_t count = lb_query_overlaps(character, &capsule, hits);

    // Neighbouring triangles and boxes touch it too, with their edges, but those are in the same plane.
    const limber_hit *under = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (vec3_dot(vec3_sub(hits[i].point, state->ground.point), state->ground.normal) > 2e-4f)
            return false;
        if (lies_in(&state->ground, &hits[i]) && (!under || hits[i].distance < under->distance))
            under = &hits[i];
    }
    if (!under || count == MOST_OVERLAPS)
        return false;
    surface ground = {under->point, state->ground.normal, under->solid, under->kind};
    float height = resting_height(character, &ground, soles);
    if (fabsf(height - soles.y) > 5e-4f)
        return false;
    soles.y = fabsf(height - soles.y) > ENGINE_ROUNDING ? height : soles.y;
    state->now.soles = soles;
    state->ground = ground;
    return true;
}

bool lb_fly_unobstructed(limber_character *character, vec3 move) {
    character_state *state = &character->state;
    if (state->had_contact)
        return false;
    limber_query capsule = lb_query_capsule(character, vec3_add_scaled(state->now.soles, move, 0.5f),
                                            vec3_length(vec3_flat(move)) / 2 + NEARBY, LIMBER_SOLID_KIND_ANY);
    capsule.cylinder += fabsf(move.y);
    limber_hit hits[MOST_OVERLAPS];
    if (lb_query_overlaps(character, &capsule, hits) > 0)
        return false;
    state->now.soles = vec3_add(state->now.soles, move);
    state->slope = VEC3_UP;
    return true;
}
