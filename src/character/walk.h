// Moving over the ground: along slopes and walls, and up steps.
#ifndef LIMBER_CHARACTER_WALK_H
#define LIMBER_CHARACTER_WALK_H

#include "character/character.h"

// Makes a level move from `state.ground`, and says whether it ends on ground. A step is taken with a move of at least
// `least_step_over`. Walls take their share of the velocity.
bool lb_walk(limber_character *character, vec3 move, float least_step_over);

#endif
