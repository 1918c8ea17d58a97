// Every preference is written once, in the table of its part. The structs, the defaults, the checks, the settings file
// and the manual's page all derive from these rows:
//
//     NUMBER(field, name, unit, default, minimum, maximum, description)
//     SWITCH(field, name, default, description)
//     CHOICE(field, name, default, choices, description)
#ifndef LIMBER_BASE_PREFS_TABLE_H
#define LIMBER_BASE_PREFS_TABLE_H

#include "limber/base.h"

#define PREF_NUMBER_FIELD(field, ...) float field;
#define PREF_WHOLE_FIELD(field, ...) int32_t field;

// A part's values as a plain struct, which its objects copy, and the function that gives them: the defaults for NULL.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define DECLARE_PREFS(type, getter, TABLE)                           \
    typedef struct type {                                            \
        TABLE(PREF_NUMBER_FIELD, PREF_WHOLE_FIELD, PREF_WHOLE_FIELD) \
    } type;                                                          \
    type getter(const limber_prefs *prefs)
// NOLINTEND(bugprone-macro-parentheses)

#endif
