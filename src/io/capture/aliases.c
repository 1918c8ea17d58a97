#include "io/capture/aliases.h"

#include "util/hash.h"

#include <stdio.h>

_Static_assert((int)MOST_ALIASES > (int)MOST_TRACKERS, "a full table must have an entry that may be forgotten");

static uint64_t hash_of(const char *name) {
    return fnv64_add_text(FNV64_START, name);
}

static bool is_calibrated(const limber_calibration *record, uint64_t hash) {
    for (uint32_t i = 0; i < record->tracker_count; i++)
        if (hash_of(record->tracker[i].name) == hash)
            return true;
    return false;
}

static struct alias_entry *free_entry(aliases *aliases) {
    if (aliases->count < MOST_ALIASES)
        return &aliases->entry[aliases->count++];
    struct alias_entry *entry;
    do
        entry = &aliases->entry[aliases->next_forgotten++ % MOST_ALIASES];
    while (is_calibrated(aliases->calibration, entry->hash));
    return entry;
}

static uint32_t number_of(aliases *aliases, uint64_t hash) {
    for (size_t i = 0; i < aliases->count; i++)
        if (aliases->entry[i].hash == hash)
            return aliases->entry[i].number;
    *free_entry(aliases) = (struct alias_entry){hash, ++aliases->given};
    return aliases->given;
}

alias lb_alias_of(aliases *aliases, const char *name) {
    alias made = {""};
    if (*name)
        (void)snprintf(made.text, sizeof made.text, "device-%u", (unsigned)number_of(aliases, hash_of(name)));
    return made;
}
