// The host's callbacks. What they return is checked, and nonsense counts as nothing.
#ifndef LIMBER_CHARACTER_QUERY_H
#define LIMBER_CHARACTER_QUERY_H

#include "character/character.h"

// Each says whether the move hit something.
bool lb_query_ray(const limber_character *character, vec3 from, vec3 move, limber_hit *hit);
bool lb_query_shape(const limber_character *character, limber_query shape, vec3 move, limber_hit *hit);

// The character's capsule over these soles, with `skin` added to its radius.
limber_query lb_query_capsule(const limber_character *character, vec3 soles, float skin, limber_solid_kind kinds);

uint32_t lb_query_overlaps(const limber_character *character, const limber_query *shape,
                           limber_hit hits[MOST_OVERLAPS]);
bool lb_query_solid(const limber_character *character, limber_solid solid, limber_solid_info *state);

#endif
