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
    uint64_t seal = 0xcbf29ce484222325U ^ sizeof(snapshot) ^ (uint64_t)USER_STATE_END << 16U ^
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

static bool are_switches(const bool *first, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (((const unsigned char *)first)[i] > 1)
            return false;
    return true;
}

// A capture may come from anyone, with a true seal on a state that no body had. Its numbers can only spoil a pose, but
// a switch must be 0 or 1, and a choice one of its kind.
static bool is_possible(const body_state *state) {
    bool is_so = are_switches(&state->started, 3) && are_switches(&state->given.has_ground, 3) &&
                 are_switches(&state->has_trackers, 1) && are_switches(state->planted, SIDE_COUNT) &&
                 are_switches(state->seat.has_foot, SIDE_COUNT) &&
                 (uint32_t)state->posture.current <= LIMBER_POSTURE_SUPINE;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        is_so = is_so && are_switches(&state->handover[side].active, 2);
    for (size_t i = 0; i < sizeof state->followers.loss; i++)
        is_so = is_so && state->followers.loss[i] <= LIMBER_LOSS_UNCALIBRATED;
    return is_so;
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
    snapshot saved;
    if (seal)
        memcpy(&saved, bytes, sizeof saved);
    if (!seal || saved.seal != seal || !is_possible(&saved.state))
        return FAIL(error, LIMBER_ERROR_FORMAT, "this state is damaged, cut short, or from another build of Limber");
    memcpy(&body->state, &saved.state, sizeof body->state);
    body->state.settled = body->state.settled && saved.size == body->figure.size;
    body->view.is_current = false;
    notify_observer(body, BODY_RESTORE_STATE, NULL);
    return LIMBER_OK;
}
