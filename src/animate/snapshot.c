// Saves and restores an animator's state.
#include "animate/animator.h"

#include "base/error.h"

#include <string.h>

// What gives a state's clip numbers their meaning.
typedef struct stamp {
    char build[32];
    const limber_bank *bank; // Only ever compared.
    int32_t clip_count;
} stamp;

static const stamp this_build = {.build = "limber animator " LIMBER_VERSION};

size_t limber_animator_get_state_size(void) {
    return sizeof(stamp) + sizeof(animator_state);
}

limber_status limber_animator_save_state(const limber_animator *animator, void *state, size_t size,
                                         limber_error *error) {
    if (!state || size < limber_animator_get_state_size())
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "an animator's state needs %u bytes",
                    (unsigned)limber_animator_get_state_size());
    stamp made;
    memcpy(&made, &this_build, sizeof made); // With its padding, so that equal states are equal bytes.
    made.bank = animator->bank;
    made.clip_count = animator->bank->count;
    memcpy(state, &made, sizeof made);
    memcpy((char *)state + sizeof made, &animator->state, sizeof animator->state);
    return LIMBER_OK;
}

limber_status limber_animator_restore_state(limber_animator *animator, const void *state, size_t size,
                                            limber_error *error) {
    if (!state || size < limber_animator_get_state_size() ||
        memcmp(state, this_build.build, sizeof this_build.build) != 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is not a whole animator's state from Limber " LIMBER_VERSION);
    stamp found;
    memcpy(&found, state, sizeof found);
    if (found.bank != animator->bank || found.clip_count > animator->bank->count)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "this state is from an animator with another bank");
    memcpy(&animator->state, (const char *)state + sizeof found, sizeof animator->state);
    return LIMBER_OK;
}
