// Platforms. A rider keeps its place in the platform's own space, so that no error can add up.
#ifndef LIMBER_CHARACTER_PLATFORM_H
#define LIMBER_CHARACTER_PLATFORM_H

#include "character/character.h"

// Follows what the platform has done since the last update.
void lb_platform_carry(limber_character *character);

// Notes what the character now stands on or holds, if that can move.
void lb_platform_attach(limber_character *character);

#endif
