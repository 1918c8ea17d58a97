// The preferences of characters.
#ifndef LIMBER_BASE_PREFS_CHARACTER_H
#define LIMBER_BASE_PREFS_CHARACTER_H

#include "base/prefs/table.h"

// clang-format off
#define CHARACTER_PREFS(NUMBER, SWITCH, CHOICE) \
    NUMBER(gravity, "character.gravity", "m/s^2", 9.81f, 0, 100, \
           "The downward acceleration.")
// clang-format on

DECLARE_PREFS(character_prefs, lb_character_prefs, CHARACTER_PREFS);

#endif
