// The names that a capture holds in place of devices' serials: "device-1" and so on, in the order of first sight. A
// body only asks whether two names are the same, so it cannot tell. Nothing of a serial, not even a hash, reaches the
// file.
#ifndef LIMBER_IO_CAPTURE_ALIASES_H
#define LIMBER_IO_CAPTURE_ALIASES_H

#include "track/calibration/record.h"

enum { MOST_ALIASES = 256 };

// Starts as zeros, with `calibration` set.
typedef struct aliases {
    const limber_calibration *calibration; // The body's. When the table is full, its trackers are never forgotten.
    uint32_t given;                        // The last number.
    size_t count, next_forgotten;
    struct alias_entry {
        uint64_t hash;
        uint32_t number;
    } entry[MOST_ALIASES];
} aliases;

typedef struct alias {
    char text[sizeof "device-4294967295"];
} alias;

// An empty name stays empty, since it means a device that is known by its role.
alias lb_alias_of(aliases *aliases, const char *name);

#endif
