#include "character/query.h"

static bool is_valid_hit(const limber_hit *hit) {
    return isfinite(hit->distance) && vec3_is_finite(hit->point) &&
           fabsf(vec3_dot(hit->normal, hit->normal) - 1) < 0.01f;
}

static bool aim_along(limber_query *query, vec3 move) {
    query->distance = vec3_length(move);
    query->direction = vec3_scale(move, 1 / (query->distance + TINY));
    return query->distance > 1e-6f;
}

// A ray that starts inside a solid has found no surface, least of all ground.
bool lb_query_ray(const limber_character *character, vec3 from, vec3 move, limber_hit *hit) {
    limber_query ray = {.size = sizeof ray, .from = from, .kinds = LIMBER_SOLID_KIND_ANY, .ignored = character->solid};
    *hit = (limber_hit){.size = sizeof *hit};
    return aim_along(&ray, move) && character->physics.cast_ray(character->physics.context, &ray, hit) &&
           is_valid_hit(hit) && hit->distance > 0;
}

bool lb_query_shape(const limber_character *character, limber_query shape, vec3 move, limber_hit *hit) {
    *hit = (limber_hit){.size = sizeof *hit};
    if (!aim_along(&shape, move) || !character->physics.sweep(character->physics.context, &shape, hit))
        return false;
    hit->distance = hit->distance < 0 ? 0 : minf(hit->distance, shape.distance);
    return is_valid_hit(hit);
}

limber_query lb_query_capsule(const limber_character *character, vec3 soles, float skin, limber_solid_kind kinds) {
    return (limber_query){
        .size = sizeof(limber_query),
        .from = centre_over(character, soles),
        .radius = character->prefs.radius + skin,
        .cylinder = maxf(character->state.height - 2 * character->prefs.radius, 0),
        .kinds = kinds,
        .ignored = character->solid,
    };
}

uint32_t lb_query_overlaps(const limber_character *character, const limber_query *shape,
                           limber_hit hits[MOST_OVERLAPS]) {
    for (int i = 0; i < MOST_OVERLAPS; i++)
        hits[i] = (limber_hit){.size = sizeof *hits};
    uint32_t count = character->physics.overlap(character->physics.context, shape, hits, MOST_OVERLAPS);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && i < MOST_OVERLAPS; i++)
        if (is_valid_hit(&hits[i]))
            hits[kept++] = hits[i];
    return kept;
}

bool lb_query_solid(const limber_character *character, limber_solid solid, limber_solid_info *state) {
    *state = (limber_solid_info){.size = sizeof *state};
    return solid && character->physics.get_solid &&
           character->physics.get_solid(character->physics.context, solid, state) &&
           vec3_is_finite(state->pose.position) && vec3_is_finite(state->velocity) && vec3_is_finite(state->spin) &&
           fabsf(quat_dot(state->pose.rotation, state->pose.rotation) - 1) < 0.01f;
}
