// Which way the model faces.
#ifndef LIMBER_CHARACTER_FACING_H
#define LIMBER_CHARACTER_FACING_H

#include "character/character.h"

void lb_face(limber_character *character, const intent *intent);

#endif
