// Saves and restores a character's state.
#include "base/error.h"
#include "character/rigid_body.h"

#include <string.h>

typedef struct saved_state {
    char build[32];
    character_state state;
} saved_state;

static const char this_build[32] = "limber character " LIMBER_VERSION;

size_t limber_character_get_state_size(void) {
    return sizeof(saved_state);
}

limber_status limber_character_save_state(const limber_character *character, void *state, size_t size,
                                          limber_error *error) {
    if (!state || size < sizeof(saved_state))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a character's state needs %u bytes", (unsigned)sizeof(saved_state));
    memcpy(state, this_build, sizeof this_build);
    memcpy((char *)state + offsetof(saved_state, state), &character->state, sizeof character->state);
    return LIMBER_OK;
}

limber_status limber_character_restore_state(limber_character *character, const void *state, size_t size,
                                             limber_error *error) {
    if (!state || size < sizeof(saved_state) || memcmp(state, this_build, sizeof this_build) != 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is not a whole character's state from Limber " LIMBER_VERSION);
    memcpy(&character->state, (const char *)state + offsetof(saved_state, state), sizeof character->state);
    if (!character->state.is_disabled)
        lb_rigid_body_restore(character);
    return LIMBER_OK;
}
