// Saves and restores a body's state.
#include "body/body.h"

#include "base/error.h"

typedef struct snapshot {
    uint64_t seal; // Of the rest, and of the build that laid it out.
    float size;    // The avatar's.
    body_state state;
} snapshot;

// FNV-1a, a word at a time.
static uint64_t seal_of(const unsigned char *bytes) {
    const uint64_t prime = 0x100000001b3U;
    uint64_t seal = 0xcbf29ce484222325U ^ sizeof(snapshot) ^ (uint64_t)offsetof(body_state, tracker) << 16U ^
                    (uint64_t)offsetof(body_state, gait) << 32U;
    for (const char *c = LIMBER_VERSION; *c; c++)
        seal = (seal ^ (unsigned char)*c) * prime;
    for (size_t at = sizeof seal; at < sizeof(snapshot); at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        seal = (seal ^ word) * prime;
    }
    return seal;
}

size_t limber_body_get_state_size(void) {
    return sizeof(snapshot);
}

limber_status limber_body_save_state(const limber_body *body, void *state, size_t size, limber_error *error) {
    if (!state || size < sizeof(snapshot))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a body's state needs %zu bytes, not %zu", sizeof(snapshot),
                    state ? size : 0);
    unsigned char *bytes = state;
    memset(bytes, 0, offsetof(snapshot, state));
    memcpy(bytes + offsetof(snapshot, size), &body->figure.size, sizeof body->figure.size);
    memcpy(bytes + offsetof(snapshot, state), &body->state, sizeof body->state);
    uint64_t seal = seal_of(bytes);
    memcpy(bytes, &seal, sizeof seal);
    return LIMBER_OK;
}

limber_status limber_body_restore_state(limber_body *body, const void *state, size_t size, limber_error *error) {
    const unsigned char *bytes = state;
    uint64_t seal = bytes && size >= sizeof(snapshot) ? seal_of(bytes) : 0;
    if (!seal || memcmp(bytes, &seal, sizeof seal) != 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this state is damaged, cut short, or from another build of Limber");
    float avatar_size;
    memcpy(&avatar_size, bytes + offsetof(snapshot, size), sizeof avatar_size);
    memcpy(&body->state, bytes + offsetof(snapshot, state), sizeof body->state);
    body->state.settled = body->state.settled && avatar_size == body->figure.size;
    body->view.is_current = false;
    notify_observer(body, BODY_RESTORE_STATE, NULL);
    return LIMBER_OK;
}
