// The character's own body in the host's engine. The floating drive gives it the velocity that takes it to where the
// rules have gone, and takes back whatever the engine then made it do instead.
#ifndef LIMBER_CHARACTER_RIGID_BODY_H
#define LIMBER_CHARACTER_RIGID_BODY_H

#include "character/character.h"

// Reads the body, and refuses one that is wrongly set up.
limber_status lb_rigid_body_check(const limber_character *character, limber_solid_info *solid, limber_error *error);

// Takes on whatever dynamic bodies did to it in the engine's last step.
void lb_rigid_body_read_back(limber_character *character, const limber_solid_info *solid, float seconds);

// The next frame is taken to be as long as the last. If it is not, the body misses, and is aimed again.
void lb_rigid_body_drive(limber_character *character, const limber_solid_info *solid, float seconds);
void lb_rigid_body_place(limber_character *character);

// Moves it far below, out of everything's way.
void lb_rigid_body_park(limber_character *character);

// Asks again what was last asked.
void lb_rigid_body_restore(limber_character *character);

#endif
