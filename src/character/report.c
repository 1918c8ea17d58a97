// What a host reads from a character.
#include "base/sized.h"
#include "character/swim.h"

static uint32_t flags_of(const limber_character *character) {
    const character_state *state = &character->state;
    if (state->is_disabled)
        return LIMBER_CHARACTER_DISABLED;
    const struct {
        uint32_t flag;
        bool is_set;
    } rows[] = {
        {LIMBER_CHARACTER_GROUNDED, is_grounded(character)},
        {LIMBER_CHARACTER_FOOTING, state->mode == ON_GROUND},
        {LIMBER_CHARACTER_CROUCHED, state->is_crouched},
        {LIMBER_CHARACTER_CRAMPED, state->is_cramped},
        {LIMBER_CHARACTER_SWIMMING, state->mode == IN_WATER},
        {LIMBER_CHARACTER_SUBMERGED, state->is_submerged},
        {LIMBER_CHARACTER_ON_LADDER, state->mode == ON_LADDER},
        {LIMBER_CHARACTER_MANTLING, state->mode == MANTLING},
        {LIMBER_CHARACTER_ON_WALL, state->mode == IN_AIR && !is_zero(state->wall)},
        {LIMBER_CHARACTER_STAGGERED, state->timers.stagger > 0},
        {LIMBER_CHARACTER_TRAVELLING, state->is_travelling},
        {LIMBER_CHARACTER_CRUSHED, state->is_crushed},
    };
    uint32_t flags = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        flags |= rows[i].is_set ? rows[i].flag : 0;
    return flags;
}

static vec3 travel_of(const limber_character *character) {
    const character_state *state = &character->state;
    float climb = (state->now.soles.y - state->before.soles.y) + (state->now.stair_offset - state->before.stair_offset);
    return is_grounded(character) ? raised(vec3_flat(state->velocity), climb / character->step) : VEC3_ZERO;
}

static transform play_space_of(const room_state *room, placement shown) {
    quat rotation = quat_about(VEC3_UP, room->yaw);
    vec3 under_head = raised(vec3_add(shown.soles, room->lean), shown.stair_offset);
    return (transform){vec3_sub(under_head, quat_rotate(rotation, vec3_flat(room->head))), rotation};
}

void limber_character_get_report(const limber_character *character, limber_character_report *report) {
    const character_state *state = &character->state;
    placement shown = interpolated_placement(character);
    bool stands = state->mode == ON_GROUND;
    vec3 velocity = vec3_add(state->velocity, state->inherited_velocity);
    limber_character_report whole = {
        .size = sizeof whole,
        .movement = state->movement,
        .flags = flags_of(character),
        .events = state->events,
        .position = shown.soles,
        .centre = centre_over(character, shown.soles),
        .velocity = stands ? raised(velocity, rise_along(state->ground.normal, velocity)) : velocity,
        .radius = character->prefs.radius,
        .height = state->height,
        .stair_offset = shown.stair_offset,
        .landing_speed = state->landing_speed,
        .yaw = wrap_angle(shown.yaw + character->prefs.yaw_offset),
        .view_yaw = state->view_yaw,
        .view_pitch = state->view_pitch,
        .platform_turn = state->platform_turn,
        .slope = vec3_angle(state->slope, VEC3_UP),
        .ground_normal = state->slope,
        .lock_position = state->lock.position,
        .ground = stands ? state->ground.solid : 0,
        .solid = character->solid,
        .lock = state->lock.id,
        .play_space = play_space_of(&state->room, shown),
        .travel = travel_of(character),
        .correction = state->room.correction,
        .head_depth = state->room.head_depth,
        .wall_jump_normal = state->wall_jump_normal,
        .waterline = lb_floating_depth(character),
    };
    sized_copy(report, &whole);
}
