// Moving the capsule without passing through anything.
#ifndef LIMBER_CHARACTER_SWEEP_H
#define LIMBER_CHARACTER_SWEEP_H

#include "character/character.h"

// Moves in a line as far as the first surface, and says whether there was one.
bool lb_sweep_move(limber_character *character, vec3 move, limber_solid_kind kinds, limber_hit *hit);

// Makes a move that is not the character's own, such as a platform's. It slides along what it meets, and is not
// interpolated.
void lb_displace(limber_character *character, vec3 move, limber_solid_kind kinds);

// Pushes the capsule out of whatever it overlaps. Dynamic bodies are the engine's to push away.
// Scenery has the last word: a platform never pushes the capsule into it, and goes through the capsule instead.
void lb_depenetrate(limber_character *character);

// Finds a wall that the stick presses the capsule into, and gives its level normal.
bool lb_find_wall(const limber_character *character, vec3 wish, vec3 *normal);

#endif
