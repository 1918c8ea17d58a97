// Finding what can be stood on, and standing on it.
#ifndef LIMBER_CHARACTER_GROUND_H
#define LIMBER_CHARACTER_GROUND_H

#include "character/character.h"

typedef enum tread_kind { NO_TREAD, TREAD_FACE, TREAD_EDGE } tread_kind;

// A round capsule feels an edge as a slope, so a ray asks what is really there. An edge counts if its top is walkable,
// and no more than a step above the plane `from`.
tread_kind lb_find_tread(const limber_character *character, const limber_hit *hit, const surface *from, surface *tread);

// Puts the soles on ground that is within `reach` below them. `state.ground` must be the last that was stood on.
bool lb_snap_to_ground(limber_character *character, vec3 heading, float reach, bool at_once);

#endif
