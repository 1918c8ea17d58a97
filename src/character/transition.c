#include "character/transition.h"

void lb_leave_ground(limber_character *character) {
    character_state *state = &character->state;
    if (state->mode == ON_GROUND) {
        state->velocity.y += state->velocity.y == 0 ? state->hover_speed : 0;
        state->hover = state->hover_speed = 0;
        state->air_time = 0;
    }
    if (state->mode != IN_AIR) {
        state->inherited_velocity = vec3_flat(state->platform.velocity);
        state->velocity.y += maxf(state->platform.velocity.y, 0);
    }
    state->mode = IN_AIR;
    state->slope = VEC3_UP;
    state->wall = state->last_wall = VEC3_ZERO;
    state->platform = (platform_state){0};
}

void lb_land(limber_character *character) {
    character_state *state = &character->state;
    if (state->mode == IN_AIR && !is_grounded(character))
        state->events |= LIMBER_CHARACTER_EVENT_LANDED;
    state->mode = ON_GROUND;
    state->velocity.y = 0;
    state->inherited_velocity = state->wall = VEC3_ZERO;
    state->jump = (jump_state){0};
}

void lb_launch(limber_character *character, vec3 velocity) {
    character_state *state = &character->state;
    state->velocity = velocity;
    lb_leave_ground(character);
    state->jump = (jump_state){.count = maxf(state->jump.count, 1), .launched = true};
    state->timers.wedged = 0;
    state->had_contact = true;
}
