// LimberPreferences: a resource with a property for each of the library's preferences that concerns a body.
#ifndef LIMBER_GODOT_PREFERENCES_H
#define LIMBER_GODOT_PREFERENCES_H

#include "classes.h"

typedef struct preferences {
    instance base;
    limber_prefs *prefs;
} preferences;

extern const class_table preferences_class;

// Call it once the class is registered.
void preferences_add_properties(void);

// Gives the editor each property's description, for its tooltip and the class reference.
void preferences_add_help(void);

#endif
