// Climbing: onto ledges, and up and down ladders.
#ifndef LIMBER_CHARACTER_CLIMB_H
#define LIMBER_CHARACTER_CLIMB_H

#include "character/character.h"

// Starts a climb if there is a ledge ahead, no higher than `highest`, with room for the capsule all the way.
bool lb_begin_mantle(limber_character *character, vec3 inward, float highest);

// Each says whether it has moved the character for this step.
bool lb_mantle(limber_character *character);
bool lb_climb_ladder(limber_character *character, const intent *intent);

#endif
