// The preferences' values as a plain struct, which objects copy.
#ifndef LIMBER_BASE_PREFS_H
#define LIMBER_BASE_PREFS_H

#include "base/pref_table.h"
#include "limber/base.h"

#define NUMBER_FIELD(field, ...) float field;
#define WHOLE_FIELD(field, ...) int32_t field;

typedef struct preferences {
    PREF_TABLE(NUMBER_FIELD, WHOLE_FIELD, WHOLE_FIELD)
} preferences;

#undef NUMBER_FIELD
#undef WHOLE_FIELD

// The values that `prefs` holds, or the defaults for NULL.
preferences lb_prefs_values(const limber_prefs *prefs);

#endif
