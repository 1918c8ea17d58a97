// What the character is locked on to.
#ifndef LIMBER_CHARACTER_LOCK_H
#define LIMBER_CHARACTER_LOCK_H

#include "character/character.h"

void lb_lock_on(limber_character *character, const limber_character_input *input);

#endif
