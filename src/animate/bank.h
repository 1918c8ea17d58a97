// What a bank holds.
#ifndef LIMBER_ANIMATE_BANK_H
#define LIMBER_ANIMATE_BANK_H

#include "animate/clip.h"
#include "limber/animator.h"

#define MEASURED_SPEED (-1.0f)

// A name's hash, in any letter case. An animator waits for a clip by it, and so keeps no text.
typedef uint64_t name_key;

typedef struct bank_entry {
    char *name;
    name_key key;
    limber_clip *clip;
} bank_entry;

typedef struct state_mapping {
    char *name;   // NULL if it is unmapped.
    int32_t clip; // LIMBER_NONE until one of that name is added.
    float speed;
} state_mapping;

struct limber_bank {
    limber_allocator allocator;
    const limber_rig *rig;
    bank_entry *entries;
    int32_t count;
    size_t capacity;
    state_mapping states[LIMBER_MOVEMENT_COUNT];
};

static inline bool is_movement(limber_movement movement) {
    return movement >= 0 && movement < LIMBER_MOVEMENT_COUNT;
}

name_key lb_name_key(const char *name);
int32_t lb_bank_find_key(const limber_bank *bank, name_key key);

// The state whose clip plays for this one, or LIMBER_NONE.
limber_movement lb_bank_fall_back(const limber_bank *bank, limber_movement movement);

// Takes back the clips that were added last, leaving `count`.
void lb_bank_truncate(limber_bank *bank, int32_t count);

// Replaces the whole map. `names` has NULL for an unmapped state. A failure leaves the map as it was.
limber_status lb_bank_set_map(limber_bank *bank, const char *const names[LIMBER_MOVEMENT_COUNT],
                              const float speeds[LIMBER_MOVEMENT_COUNT], limber_error *error);

#endif
