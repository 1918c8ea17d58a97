// Floating, swimming and diving.
#ifndef LIMBER_CHARACTER_SWIM_H
#define LIMBER_CHARACTER_SWIM_H

#include "character/character.h"

void lb_find_water(limber_character *character);

// Metres from the surface down to a floating swimmer's soles.
float lb_floating_depth(const limber_character *character);

// Says whether it has moved the character for this step.
bool lb_swim(limber_character *character, const intent *intent);

#endif
