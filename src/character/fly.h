// Moving through air or water, until there is ground.
#ifndef LIMBER_CHARACTER_FLY_H
#define LIMBER_CHARACTER_FLY_H

#include "character/character.h"

// Says whether the move ends on ground, which `can_step` lets be a ledge within a step of the soles. Walls and
// ceilings take their share of the velocity.
bool lb_fly(limber_character *character, vec3 move, bool can_step);

#endif
