// What loading and saving need of preferences, beyond the public interface.
#ifndef LIMBER_BASE_PREFS_H
#define LIMBER_BASE_PREFS_H

#include "limber/base.h"

#include <stdbool.h>

// A name in a settings file that is no preference's. It is kept, since it may be a newer Limber's.
typedef struct unknown_pref {
    struct unknown_pref *next;
    const char *name, *value; // The value is JSON.
    const char *note;         // NULL unless it came with the last load.
} unknown_pref;               // One allocation, with its texts behind it.

const limber_allocator *lb_prefs_allocator(const limber_prefs *prefs);
bool lb_prefs_has(const char *name);

// Copies the values, and which are set.
void lb_prefs_copy(limber_prefs *to, const limber_prefs *from);

// In the order in which they came.
const unknown_pref *lb_prefs_unknown(const limber_prefs *prefs);

// Copies the texts, in place of any that had this name.
limber_status lb_prefs_add_unknown(limber_prefs *prefs, const char *name, const char *value, size_t value_size,
                                   const char *note, limber_error *error);

// Copies the values of `draft`, and moves its unknown names into `prefs`, whose earlier notes are cleared. Both must
// have the same allocator.
void lb_prefs_take(limber_prefs *prefs, limber_prefs *draft);

#endif
