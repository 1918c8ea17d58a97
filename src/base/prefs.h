// What loading and saving need of preferences, beyond the public interface.
#ifndef LIMBER_BASE_PREFS_H
#define LIMBER_BASE_PREFS_H

#include "limber/base.h"

const limber_allocator *lb_prefs_allocator(const limber_prefs *prefs);

// Copies the values alone.
void lb_prefs_copy(limber_prefs *to, const limber_prefs *from);

#endif
