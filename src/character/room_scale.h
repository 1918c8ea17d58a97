// Room scale. The capsule follows the headset as far as it can, and the play space stays where it is meanwhile.
#ifndef LIMBER_CHARACTER_ROOM_SCALE_H
#define LIMBER_CHARACTER_ROOM_SCALE_H

#include "character/character.h"

// `yaw` is the host's turn of the play space. Returns the head's yaw in the world.
float lb_room_follow(limber_character *character, const limber_transform *head, float yaw);

// Sweeps the head out from inside the capsule, so that one that has gone right through a thin wall still counts.
void lb_room_measure_head(limber_character *character);

#endif
