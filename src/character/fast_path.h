// Most steps are in the open, over even ground or through empty air. One overlap can show that, in place of the several
// sweeps and rays that would find nothing.
#ifndef LIMBER_CHARACTER_FAST_PATH_H
#define LIMBER_CHARACTER_FAST_PATH_H

#include "character/character.h"

// Makes a level move over the plane of `state.ground`, if that and nothing else is at its end.
bool lb_walk_unobstructed(limber_character *character, vec3 move);

// Makes a move if nothing is near any part of it.
bool lb_fly_unobstructed(limber_character *character, vec3 move);

#endif
