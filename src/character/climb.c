#include "character/climb.h"

#include "character/fly.h"
#include "character/ground.h"
#include "character/query.h"
#include "character/sweep.h"
#include "character/transition.h"

#define HALF_STICK 0.5f

// ---- Ledges ----

static bool is_clear(const limber_character *character, vec3 soles, vec3 move) {
    limber_hit hit;
    return !lb_query_shape(character, lb_query_capsule(character, soles, MOVING_SKIN, LIMBER_SOLID_KIND_ANY), move,
                           &hit);
}

bool lb_begin_mantle(limber_character *character, vec3 inward, float highest) {
    character_state *state = &character->state;
    vec3 soles = state->now.soles;
    // Past the capsule. The second clears a ladder that stands off, and the third finds the top of a fence.
    static const float depths[] = {0.1f, 0.35f, 0.04f};
    for (size_t i = 0; i < COUNT_OF(depths); i++) {
        vec3 across = vec3_scale(inward, character->prefs.radius + depths[i]);
        float span = highest - soles.y + 0.001f;
        limber_hit top;
        if (span <= 0 || !lb_query_ray(character, raised(vec3_add(soles, across), span), (vec3){0, -span, 0}, &top) ||
            !is_walkable(character, top.normal))
            continue;
        surface ledge = {top.point, top.normal, top.solid, top.kind};
        float edge = height_on(&ledge, vec3_add_scaled(soles, inward, character->prefs.radius));
        float rise = maxf(top.point.y, edge) - soles.y + character->prefs.radius * (1 / top.normal.y - 1) + 0.005f;
        if (!is_clear(character, soles, (vec3){0, rise, 0}) || !is_clear(character, raised(soles, rise), across))
            continue;
        state->mode = MANTLING;
        state->mantle = raised(across, rise);
        state->ground = ledge;
        state->wall = vec3_scale(inward, -1);
        state->velocity = state->inherited_velocity = state->dash = VEC3_ZERO;
        state->timers.dash = 0;
        return true;
    }
    return false;
}

bool lb_mantle(limber_character *character) {
    character_state *state = &character->state;
    if (state->mode != MANTLING)
        return false;
    lb_depenetrate(character);
    vec3 leg = state->mantle.y > 1e-4f ? (vec3){0, state->mantle.y, 0} : vec3_flat(state->mantle);
    vec3 move = vec3_limit(leg, character->prefs.mantle_speed * character->step);
    state->mantle = vec3_sub(state->mantle, move);
    state->velocity = vec3_scale(move, 1 / character->step);
    state->body.is_path_curved = true;
    limber_hit hit;
    if (!lb_sweep_move(character, move, LIMBER_SOLID_KIND_ANY, &hit) && vec3_length(state->mantle) > 1e-3f)
        return true;

    state->velocity.y = 0;
    if (lb_snap_to_ground(character, leg, character->prefs.radius, true))
        lb_land(character);
    else
        lb_launch(character, VEC3_ZERO);
    return true;
}

// ---- Ladders ----

// Finds a ladder whose rungs are before the capsule and within reach of its hands.
static bool find_ladder(const limber_character *character, limber_ladder *ladder) {
    const character_state *state = &character->state;
    const limber_physics *physics = &character->physics;
    float radius = character->prefs.radius;
    vec3 centre = centre_over(character, state->now.soles);
    *ladder = (limber_ladder){.size = sizeof *ladder};
    if (!physics->find_ladder || !physics->find_ladder(physics->context, &centre, state->height / 2 + radius, ladder))
        return false;
    vec3 offset = vec3_sub(state->now.soles, ladder->foot);
    float out = vec3_dot(offset, ladder->normal);
    float reach = radius + (state->mode == ON_GROUND ? 0.1f : 0.25f);
    return out > 0 && out < reach && vec3_length(vec3_reject(vec3_flat(offset), ladder->normal)) <= ladder->width / 2 &&
           offset.y < ladder->height && offset.y > -0.75f * state->height;
}

static bool grab(limber_character *character, const intent *intent, limber_ladder *ladder) {
    character_state *state = &character->state;
    bool goes_up = intent->stick_y > HALF_STICK;
    bool goes_down = intent->stick_y < -HALF_STICK && state->mode == IN_AIR && state->velocity.y < 0;
    if (!(goes_up || goes_down) || state->timers.no_ladder > 0 || state->is_crouched || !find_ladder(character, ladder))
        return false;
    if (goes_up && vec3_dot(vec3_normalize(intent->heading), ladder->normal) > -0.7f)
        return false;
    lb_leave_ground(character);
    state->mode = ON_LADDER;
    state->inherited_velocity = state->dash = VEC3_ZERO;
    state->timers.dash = state->timers.jump_buffer = 0;
    state->jump = (jump_state){.count = 1, .launched = true};
    return true;
}

static void jump_away(limber_character *character, vec3 normal) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    lb_launch(character, raised(vec3_scale(normal, prefs->ladder_jump), prefs->jump_velocity));
    state->timers.no_ladder = state->timers.no_steering = prefs->ladder_lockout;
    state->events |= LIMBER_CHARACTER_EVENT_JUMPED;
}

bool lb_climb_ladder(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    limber_ladder ladder;
    bool was_on = state->mode == ON_LADDER;
    if (prefs->ladder_speed == 0 || !(was_on ? find_ladder(character, &ladder) : grab(character, intent, &ladder))) {
        if (was_on)
            lb_launch(character, VEC3_ZERO);
        return false;
    }
    if (intent->pressed & LIMBER_BUTTON_JUMP) {
        jump_away(character, ladder.normal);
        lb_fly(character, vec3_scale(keep_to_lane(state->lane, state->velocity), character->step), false);
        return true;
    }

    // A ladder's rails may run on a metre past the floor that it serves.
    state->wall = ladder.normal;
    vec3 soles = state->now.soles;
    float to_top = ladder.foot.y + ladder.height - soles.y;
    float step = maxf(prefs->step_height, 0.1f);
    if (intent->stick_y > 0 && to_top < 1 + step &&
        lb_begin_mantle(character, vec3_scale(ladder.normal, -1), soles.y + step))
        return lb_mantle(character);

    vec3 hold = vec3_add_scaled(ladder.foot, ladder.normal, prefs->radius + 0.03f);
    vec3 move = vec3_limit(keep_to_lane(state->lane, vec3_flat(vec3_sub(hold, soles))), character->step);
    move.y = minf(intent->stick_y * prefs->ladder_speed * character->step, maxf(to_top - 0.01f, 0));
    state->velocity = vec3_scale(move, 1 / character->step);
    if (lb_fly(character, move, false) && move.y < 0)
        lb_land(character);
    else
        state->ground = (surface){state->now.soles, VEC3_UP, ladder.solid, LIMBER_SOLID_KIND_KINEMATIC};
    return true;
}
