// Moving the capsule without passing through anything.
#include "character/character.h"

// A capsule is left this far off what it hits, so that rounding does not find the same surface again.
#define BACK_OFF 0.0005f

// Moves in a line as far as the first surface, and says whether there was one.
bool lb_advance(limber_character *character, vec3 move, limber_solid_kind kinds, limber_hit *hit) {
    vec3 *soles = &character->state.now.soles;
    if (!lb_query_shape(character, lb_query_capsule(character, *soles, MOVING_SKIN, kinds), move, hit)) {
        *soles = vec3_add(*soles, move);
        return false;
    }
    character->state.is_crowded = true;
    *soles = vec3_add_scaled(*soles, vec3_normalize(move), hit->distance);
    *soles = vec3_add_scaled(*soles, keep_to_lane(character->state.lane, hit->normal), BACK_OFF);
    return true;
}

// A move that is not the character's own, and so shows at once. It slides along what it meets.
void lb_shift(limber_character *character, vec3 move, limber_solid_kind kinds) {
    character_state *state = &character->state;
    vec3 start = state->now.soles;
    limber_hit hit;
    for (int i = 0; i < 3 && lb_advance(character, move, kinds, &hit); i++)
        move = vec3_reject(vec3_scale(move, 1 - hit.distance / vec3_length(move)), hit.normal);
    state->before.soles = vec3_add(state->before.soles, vec3_sub(state->now.soles, start));
}

// Leaves whatever has moved into the capsule, or it was put into. Dynamic bodies are the engine's to push away.
void lb_separate(limber_character *character) {
    character_state *state = &character->state;
    if (character->is_clear)
        return;
    character->is_clear = true;
    state->is_jostled = false;
    for (int i = 0; i < 6; i++) {
        limber_query capsule = lb_query_capsule(character, state->now.soles, OVERLAP_SKIN, NOT_DYNAMIC);
        limber_hit hits[MOST_OVERLAPS];
        uint32_t count = lb_query_overlaps(character, &capsule, hits);
        if (count == 0)
            return;
        const limber_hit *deepest = hits;
        for (uint32_t j = 1; j < count; j++)
            deepest = hits[j].distance < deepest->distance ? &hits[j] : deepest;

        float depth = MOVING_SKIN - OVERLAP_SKIN - deepest->distance;
        vec3 push = is_walkable(character, deepest->normal) ? (vec3){0, depth / deepest->normal.y, 0}
                                                            : vec3_scale(deepest->normal, depth);
        state->now.soles = vec3_add(state->now.soles, push);
        state->before.soles = vec3_add(state->before.soles, push);
        state->solid.is_bent = state->is_jostled = true;
    }
}
