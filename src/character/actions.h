// What the buttons do: jump, dash and crouch.
#ifndef LIMBER_CHARACTER_ACTIONS_H
#define LIMBER_CHARACTER_ACTIONS_H

#include "character/character.h"

void lb_jump(limber_character *character, const intent *intent);
void lb_dash(limber_character *character, const intent *intent);

// The soles stay put. A button's crouch ends only when there is room to stand; a headset takes all that there is.
void lb_fit_height(limber_character *character, const intent *intent);

#endif
