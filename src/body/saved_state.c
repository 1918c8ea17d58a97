// Saves and restores a body's state.
#include "body/body.h"

#include "base/error.h"
#include "util/hash.h"

typedef struct saved_state {
    uint64_t checksum; // Of the size and the state, and of the build that laid them out.
    uint32_t weights;  // The checksum of the prior's, whose memory is in the state.
    float size;        // The avatar's.
    body_state state;
} saved_state;

static uint64_t checksum_of(const unsigned char *bytes) {
    uint64_t sum = FNV64_START ^ sizeof(saved_state) ^ (uint64_t)offsetof(body_state, estimate) << 16U ^
                   (uint64_t)offsetof(body_state, solve) << 32U;
    sum = fnv64_add_text(sum, LIMBER_VERSION);
    for (size_t at = offsetof(saved_state, size); at < sizeof(saved_state); at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, bytes + at, sizeof word);
        sum = fnv64_add(sum, word);
    }
    return sum;
}

static bool is_switch(const bool *value) {
    return *(const unsigned char *)value <= 1;
}

// A capture may come from anyone, with a true checksum on a state that no body had. Its numbers can only spoil a pose,
// but a switch must be 0 or 1, and a choice one of its kind.
static bool is_possible(const body_state *state) {
    const user_memory *user = &state->observe.user;
    const estimate_memory *estimate = &state->estimate;
    bool is_so = is_switch(&state->was_solved) && is_switch(&user->has_started) && is_switch(&user->given.has_ground) &&
                 is_switch(&user->given.has_play_space) && is_switch(&user->given.has_desktop) &&
                 is_switch(&state->observe.fitting.is_settled) && is_switch(&estimate->prior.is_running) &&
                 is_switch(&estimate->prior.insists) && is_switch(&estimate->prior.history.descent.has_stood) &&
                 is_switch(&estimate->blend.has_posture) && is_switch(&estimate->blend.is_blending) &&
                 is_switch(&estimate->blend.is_behind) && is_switch(&estimate->gait.is_walking) &&
                 is_switch(&estimate->gait.is_running) && is_switch(&estimate->plain.is_posed) &&
                 is_switch(&estimate->gait.is_backward) && (uint32_t)estimate->prior.given.posture < POSTURE_COUNT &&
                 (uint32_t)estimate->plain.posture.current < POSTURE_COUNT;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        is_so = is_so && is_switch(&state->solve.foot[side].is_down) &&
                is_switch(&state->solve.foot[side].is_planted) && is_switch(&state->last.foot[side].is_planted) &&
                is_switch(&state->base_moves_fingers[side]);
    return is_so && lb_followers_are_valid(&user->followers);
}

size_t limber_body_get_state_size(void) {
    return sizeof(saved_state);
}

limber_status limber_body_save_state(const limber_body *body, void *state, size_t size, limber_error *error) {
    if (!state || size < sizeof(saved_state))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a body's state needs %zu bytes, not %zu", sizeof(saved_state),
                    state ? size : 0);
    unsigned char *bytes = state;
    memcpy(bytes + offsetof(saved_state, weights), &lb_prior_network.checksum, sizeof lb_prior_network.checksum);
    memcpy(bytes + offsetof(saved_state, size), &body->figure.size, sizeof body->figure.size);
    memcpy(bytes + offsetof(saved_state, state), &body->state, sizeof body->state);
    uint64_t checksum = checksum_of(bytes);
    memcpy(bytes, &checksum, sizeof checksum);
    return LIMBER_OK;
}

limber_status limber_body_restore_state(limber_body *body, const void *state, size_t size, limber_error *error) {
    saved_state saved;
    bool is_whole = state && size >= sizeof saved;
    if (is_whole)
        memcpy(&saved, state, sizeof saved);
    if (!is_whole || saved.checksum != checksum_of(state) || !is_possible(&saved.state))
        return FAIL(error, LIMBER_ERROR_FORMAT, "this state is damaged, cut short, or from another build of Limber");
    if (saved.weights != lb_prior_network.checksum)
        return FAIL(error, LIMBER_ERROR_FORMAT, "this state belongs to the motion prior %08x, and this build has %08x",
                    (unsigned)saved.weights, (unsigned)lb_prior_network.checksum);
    memcpy(&body->state, &saved.state, sizeof body->state);
    if (saved.size != body->figure.size)
        body->state.observe.fitting.is_settled = false;
    body->frame.is_whole = false;
    notify_observer(body, BODY_RESTORE_STATE, NULL);
    return LIMBER_OK;
}
