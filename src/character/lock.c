#include "character/lock.h"

#include "base/error.h"
#include "base/sized.h"
#include "character/query.h"

#define EYE_LEVEL 0.9f // Of the capsule's height.

static bool is_visible(const limber_character *character, const limber_candidate *candidate) {
    const character_state *state = &character->state;
    vec3 eye = raised(state->now.soles, EYE_LEVEL * state->height);
    limber_hit hit;
    return !lb_query_ray(character, eye, vec3_sub(candidate->position, eye), &hit) ||
           (candidate->solid && hit.solid == candidate->solid);
}

static limber_candidate candidate_at(const limber_character_input *input, uint32_t index) {
    limber_candidate candidate = {.size = sizeof candidate};
    size_t stride = sized_size(input->candidates);
    memcpy(&candidate, sized_element(input->candidates, index), stride < sizeof candidate ? stride : sizeof candidate);
    return candidate;
}

static float distance_to(const limber_character *character, vec3 position) {
    return vec3_distance(position, centre_over(character, character->state.now.soles));
}

static lock_state find_nearest(const limber_character *character, const limber_character_input *input) {
    lock_state lock = {0};
    float nearest = character->prefs.lock_range;
    for (uint32_t i = 0; i < input->candidate_count; i++) {
        limber_candidate candidate = candidate_at(input, i);
        float distance = distance_to(character, candidate.position);
        if (candidate.id && distance <= nearest && is_visible(character, &candidate)) {
            nearest = distance;
            lock = (lock_state){.id = candidate.id, .position = candidate.position};
        }
    }
    return lock;
}

static lock_state follow(const limber_character *character, const limber_character_input *input, lock_state lock) {
    float range = lock.is_given ? FARTHEST : character->prefs.lock_range * character->prefs.lock_release;
    for (uint32_t i = 0; i < input->candidate_count; i++) {
        limber_candidate candidate = candidate_at(input, i);
        if (candidate.id == lock.id && distance_to(character, candidate.position) <= range)
            return (lock_state){lock.id, candidate.position, lock.is_given};
    }
    return lock.is_given ? lock : (lock_state){0};
}

void lb_lock_on(limber_character *character, const limber_character_input *input) {
    character_state *state = &character->state;
    if (state->pressed & LIMBER_BUTTON_LOCK)
        state->lock = state->lock.id ? (lock_state){0} : find_nearest(character, input);
    else if (state->lock.id)
        state->lock = follow(character, input, state->lock);
    state->pressed &= ~(uint32_t)LIMBER_BUTTON_LOCK;
    if (state->lock.id != state->reported_lock)
        state->events |= LIMBER_CHARACTER_EVENT_LOCK_CHANGED;
    state->reported_lock = state->lock.id;
}

limber_status limber_character_lock(limber_character *character, const limber_candidate *target, limber_error *error) {
    if (!target || target->size < SIZE_THROUGH(limber_candidate, solid))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the target is NULL, or its `size` is not set");
    if (!target->id || !(vec3_length(target->position) < FARTHEST))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the target needs a finite position, and an id that is not 0");
    character->state.lock = (lock_state){target->id, target->position, .is_given = true};
    return LIMBER_OK;
}

void limber_character_unlock(limber_character *character) {
    character->state.lock = (lock_state){0};
}
