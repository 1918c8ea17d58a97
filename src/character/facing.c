#include "character/facing.h"

// Zero to stay as it is.
static vec3 facing_direction(const limber_character *character, const intent *intent) {
    const character_state *state = &character->state;
    if (state->mode == ON_LADDER || state->mode == MANTLING)
        return vec3_scale(state->wall, -1);
    if (state->lock.id)
        return vec3_sub(state->lock.position, state->now.soles);
    if (intent->has_head)
        return rotated_by_yaw(VEC3_FORWARD, state->view_yaw);
    if (character->prefs.facing == FACING_AIM)
        return vec3_sub(intent->aim, state->now.soles);
    if (state->timers.dash > 0) // A backstep does not turn.
        return is_zero(intent->wish) ? VEC3_ZERO : state->dash;
    return state->mode == IN_AIR && state->timers.no_steering > 0 ? state->velocity : intent->wish;
}

void lb_face(limber_character *character, const intent *intent) {
    vec3 way = vec3_flat(facing_direction(character, intent));
    if (character->prefs.facing == FACING_HOST || vec3_length(way) < 0.01f)
        return;
    float *yaw = &character->state.now.yaw;
    float most = character->prefs.turn_speed * character->step;
    *yaw = wrap_angle(*yaw + clamp(wrap_angle(yaw_of(way) - *yaw), -most, most));
}
