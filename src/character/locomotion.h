// One step on the ground or in the air: pace, gravity and walls.
#ifndef LIMBER_CHARACTER_LOCOMOTION_H
#define LIMBER_CHARACTER_LOCOMOTION_H

#include "character/character.h"

void lb_locomote(limber_character *character, const intent *intent);

#endif
