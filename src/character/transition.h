// Changes between the ground and the air.
#ifndef LIMBER_CHARACTER_TRANSITION_H
#define LIMBER_CHARACTER_TRANSITION_H

#include "character/character.h"

// It keeps its own velocity, and any platform's.
void lb_leave_ground(limber_character *character);
void lb_land(limber_character *character);

// Throws it into the air, which spends the first jump.
void lb_launch(limber_character *character, vec3 velocity);

#endif
