#include "character/sweep.h"

#include "character/query.h"

// A capsule is left this far off what it hits, so that rounding does not find the same surface again.
#define BACK_OFF 0.0005f

#define CRUSHING_DEPTH 0.02f // Metres of a platform in the capsule that are more than a brush.

bool lb_sweep_move(limber_character *character, vec3 move, limber_solid_kind kinds, limber_hit *hit) {
    vec3 *soles = &character->state.now.soles;
    if (!lb_query_shape(character, lb_query_capsule(character, *soles, MOVING_SKIN, kinds), move, hit)) {
        *soles = vec3_add(*soles, move);
        return false;
    }
    character->state.had_contact = true;
    *soles = vec3_add_scaled(*soles, vec3_normalize(move), hit->distance);
    *soles = vec3_add_scaled(*soles, keep_to_lane(character->state.lane, hit->normal), BACK_OFF);
    return true;
}

void lb_displace(limber_character *character, vec3 move, limber_solid_kind kinds) {
    character_state *state = &character->state;
    vec3 start = state->now.soles;
    limber_hit hit;
    for (int i = 0; i < 3 && lb_sweep_move(character, move, kinds, &hit); i++)
        move = vec3_reject(vec3_scale(move, 1 - hit.distance / vec3_length(move)), hit.normal);
    state->before.soles = vec3_add(state->before.soles, vec3_sub(state->now.soles, start));
}

static bool find_deepest(const limber_character *character, limber_solid_kind kinds, limber_hit *deepest) {
    limber_query capsule = lb_query_capsule(character, character->state.now.soles, OVERLAP_SKIN, kinds);
    limber_hit hits[MOST_OVERLAPS];
    uint32_t count = lb_query_overlaps(character, &capsule, hits);
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 || hits[i].distance < deepest->distance)
            *deepest = hits[i];
    return count > 0;
}

void lb_depenetrate(limber_character *character) {
    character_state *state = &character->state;
    if (character->is_clear)
        return;
    character->is_clear = true;
    state->was_penetrated = state->is_crushed = false;
    limber_hit deepest;
    for (int i = 0; i < 6; i++) {
        if (!find_deepest(character, NOT_DYNAMIC, &deepest))
            return;
        float depth = MOVING_SKIN - OVERLAP_SKIN - deepest.distance;
        vec3 push = is_walkable(character, deepest.normal) ? (vec3){0, depth / deepest.normal.y, 0}
                                                           : vec3_scale(deepest.normal, depth);
        if (deepest.kind == LIMBER_SOLID_KIND_STATIC) {
            state->now.soles = vec3_add(state->now.soles, push);
            state->before.soles = vec3_add(state->before.soles, push);
        } else {
            lb_displace(character, push, LIMBER_SOLID_KIND_STATIC);
        }
        state->body.is_path_curved = state->was_penetrated = true;
    }
    state->is_crushed =
        find_deepest(character, LIMBER_SOLID_KIND_KINEMATIC, &deepest) && deepest.distance < -CRUSHING_DEPTH;
}

bool lb_find_wall(const limber_character *character, vec3 wish, vec3 *normal) {
    limber_query capsule =
        lb_query_capsule(character, character->state.now.soles, STANDING_SKIN, LIMBER_SOLID_KIND_ANY);
    vec3 way = vec3_normalize(wish);
    limber_hit hit;
    if (!lb_query_shape(character, capsule, vec3_scale(way, 0.03f), &hit) || fabsf(hit.normal.y) > 0.3f ||
        is_walkable(character, hit.normal) || vec3_dot(way, hit.normal) > -0.3f)
        return false;
    *normal = vec3_normalize(keep_to_lane(character->state.lane, vec3_flat(hit.normal)));
    return true;
}
