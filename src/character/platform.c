#include "character/platform.h"

#include "character/query.h"
#include "character/sweep.h"

static vec3 velocity_under(const limber_solid_info *platform, vec3 soles) {
    return vec3_add(platform->velocity, vec3_cross(platform->spin, vec3_sub(soles, platform->pose.position)));
}

void lb_platform_carry(limber_character *character) {
    character_state *state = &character->state;
    platform_state *ride = &state->platform;
    limber_solid_info platform;
    if (!character->prefs.rides || !lb_query_solid(character, ride->solid, &platform)) {
        *ride = (platform_state){0};
        return;
    }
    ride->local = vec3_add(ride->local, quat_unrotate(ride->rotation, vec3_sub(state->now.soles, ride->soles)));
    quat turn = quat_normalize(quat_mul(platform.pose.rotation, quat_inverse(ride->rotation)));
    ride->rotation = platform.pose.rotation;
    ride->soles = transform_point(platform.pose, ride->local);
    ride->velocity = velocity_under(&platform, ride->soles);

    vec3 to_ground = quat_rotate(turn, vec3_sub(state->ground.point, state->now.soles));
    vec3 normal = vec3_normalize(quat_rotate(turn, state->ground.normal));
    state->ground.point = vec3_add(ride->soles, to_ground);
    state->ground.normal = is_walkable(character, normal) ? normal : state->ground.normal;
    lb_displace(character, vec3_sub(ride->soles, state->now.soles), LIMBER_SOLID_KIND_STATIC);

    float yaw = wrap_angle(2 * arc_tangent(turn.y, turn.w));
    state->now.yaw = wrap_angle(state->now.yaw + yaw);
    state->before.yaw = wrap_angle(state->before.yaw + yaw);
    state->mantle = quat_rotate(quat_about(VEC3_UP, yaw), state->mantle);
    state->platform_turn = yaw;
}

void lb_platform_attach(limber_character *character) {
    character_state *state = &character->state;
    bool rides = character->prefs.rides && state->mode != IN_AIR && state->mode != IN_WATER &&
                 state->ground.kind != LIMBER_SOLID_KIND_STATIC;
    if (rides && state->platform.solid == state->ground.solid)
        return;
    state->platform = (platform_state){0};
    limber_solid_info platform;
    vec3 soles = state->now.soles;
    if (rides && lb_query_solid(character, state->ground.solid, &platform))
        state->platform = (platform_state){state->ground.solid, platform.pose.rotation,
                                           transform_point(transform_inverse(platform.pose), soles), soles,
                                           velocity_under(&platform, soles)};
}
