// Which way the model faces, and what it is locked on to.
#include "character/character.h"

#include "base/sized.h"

static bool is_visible(const limber_character *character, const limber_candidate *candidate) {
    const character_state *state = &character->state;
    vec3 eye = raised(state->now.soles, 0.9f * state->height);
    limber_hit hit;
    return !lb_query_ray(character, eye, vec3_sub(candidate->position, eye), &hit) ||
           (candidate->solid && hit.solid == candidate->solid);
}

void lb_lock_on(limber_character *character, const limber_character_input *input) {
    character_state *state = &character->state;
    uint64_t old = state->lock;
    bool toggles = state->pressed & LIMBER_BUTTON_LOCK;
    bool seeks = toggles && !old, keeps = !toggles && old;
    state->pressed &= ~(uint32_t)LIMBER_BUTTON_LOCK;
    state->lock = 0;
    state->lock_position = VEC3_ZERO;

    float nearest = character->prefs.lock_range * (keeps ? character->prefs.lock_release : 1);
    for (uint32_t i = 0; i < input->candidate_count && (seeks || keeps); i++) {
        limber_candidate candidate = {.size = sizeof candidate};
        size_t stride = sized_size(input->candidates);
        memcpy(&candidate, sized_element(input->candidates, i), stride < sizeof candidate ? stride : sizeof candidate);
        float distance = vec3_distance(candidate.position, centre_over(character, state->now.soles));
        if (distance <= nearest && (keeps ? candidate.id == old : candidate.id && is_visible(character, &candidate))) {
            nearest = distance;
            state->lock = candidate.id;
            state->lock_position = candidate.position;
        }
    }
    if (state->lock != state->told_lock)
        state->events |= LIMBER_CHARACTER_EVENT_LOCK_CHANGED;
    state->told_lock = state->lock;
}

// Zero to stay as it is.
static vec3 way_to_face(const limber_character *character, const intent *intent) {
    const character_state *state = &character->state;
    if (state->mode == ON_LADDER || state->mode == MANTLING)
        return vec3_scale(state->wall, -1);
    if (state->lock)
        return vec3_sub(state->lock_position, state->now.soles);
    if (intent->has_head)
        return turned(VEC3_FORWARD, state->view_yaw);
    if (character->prefs.facing == FACING_AIM)
        return vec3_sub(intent->aim, state->now.soles);
    if (state->left.dash > 0) // A backstep does not turn.
        return is_zero(intent->wish) ? VEC3_ZERO : state->dash;
    return state->mode == IN_AIR && state->left.no_steering > 0 ? state->velocity : intent->wish;
}

void lb_face(limber_character *character, const intent *intent) {
    vec3 way = vec3_flat(way_to_face(character, intent));
    if (character->prefs.facing == FACING_HOST || vec3_length(way) < 0.01f)
        return;
    float *yaw = &character->state.now.yaw;
    float most = character->prefs.turn_speed * character->step;
    *yaw = wrap_angle(*yaw + clamp(wrap_angle(yaw_of(way) - *yaw), -most, most));
}
