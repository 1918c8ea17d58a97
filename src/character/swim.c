#include "character/swim.h"

#include "character/climb.h"
#include "character/fast_path.h"
#include "character/fly.h"
#include "character/sweep.h"
#include "character/transition.h"

#define NO_WATER (-1e30f)
#define DRAG 25.0f      // Metres a second squared with which water ends a plunge.
#define BUOYANCY 20.0f  // Metres a second toward the floating height, for each metre from it.
#define WAVE_SPEED 2.0f // Metres a second at which even a slow swimmer rises and falls with the waves.
#define AT_SURFACE 0.2f // This near its floating height, a swimmer can jump or climb out.

void lb_find_water(limber_character *character) {
    character_state *state = &character->state;
    const limber_physics *physics = &character->physics;
    vec3 centre = centre_over(character, state->now.soles);
    float height = 0;
    bool is_wet = physics->find_water && physics->find_water(physics->context, &centre, &height) && isfinite(height);
    state->water = is_wet ? height : NO_WATER;
    state->is_submerged = state->now.soles.y + state->height < state->water;
}

float lb_floating_depth(const limber_character *character) {
    const character_prefs *prefs = &character->prefs;
    return prefs->swim_depth > 0 ? prefs->swim_depth : maxf(standing_height(character) - prefs->swim_clearance, 0.1f);
}

static bool enter(limber_character *character, float floating) {
    character_state *state = &character->state;
    bool is_leaping = state->mode == IN_AIR && state->jump.launched && state->velocity.y > 0;
    if (state->mode == ON_LADDER || is_leaping || state->now.soles.y > floating - 0.02f)
        return false;
    lb_leave_ground(character);
    state->mode = IN_WATER;
    state->inherited_velocity = state->dash = VEC3_ZERO;
    state->timers.dash = state->timers.jump_buffer = state->dive = 0;
    state->jump = (jump_state){.count = 1, .launched = true};
    return true;
}

// By a jump that takes the soles a step above the water, or onto a ledge that is no higher.
static bool get_out(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    float highest = state->water + prefs->step_height;
    if ((intent->pressed & LIMBER_BUTTON_JUMP) && prefs->jump_velocity > 0 && prefs->jump_count >= 1) {
        lb_launch(character,
                  raised(vec3_flat(state->velocity), root(2 * prefs->gravity * (highest - state->now.soles.y))));
        state->events |= LIMBER_CHARACTER_EVENT_JUMPED;
        return true;
    }
    vec3 wall;
    return lb_find_wall(character, intent->wish, &wall) && lb_begin_mantle(character, vec3_scale(wall, -1), highest);
}

// A swimmer floats, or holds the depth that it dived to, which `swim_rise` wears away.
static void stroke(limber_character *character, const intent *intent, float floating) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    float sprint = prefs->swim_sprint > 0 ? prefs->swim_sprint : prefs->sprint;
    float speed = prefs->swim_speed * (intent->held & LIMBER_BUTTON_SPRINT ? sprint : 1);
    bool dives = intent->held & LIMBER_BUTTON_DIVE, rises = intent->held & LIMBER_BUTTON_JUMP;
    float fastest = rises ? speed : maxf(maxf(speed, prefs->swim_rise), WAVE_SPEED);
    float up = clamp((floating - (rises ? 0 : state->dive) - state->now.soles.y) * BUOYANCY, -fastest, fastest);

    vec3 level = vec3_toward(vec3_flat(state->velocity), vec3_scale(intent->wish, speed),
                             prefs->acceleration * character->step / 4);
    up = move_toward(state->velocity.y, dives && !rises ? -speed : up, DRAG * character->step);
    state->velocity = raised(keep_to_lane(state->lane, level), up);
    vec3 move = vec3_scale(state->velocity, character->step);
    if (!lb_fly_unobstructed(character, move) && lb_fly(character, move, !rises)) {
        state->velocity.y = 0;
        if (state->now.soles.y > floating)
            lb_land(character);
    }
    if (dives || rises)
        state->dive = maxf(floating - state->now.soles.y, 0);
    else
        state->dive -= prefs->swim_rise * character->step;
    if (!dives && state->dive < AT_SURFACE)
        state->dive = 0;
}

bool lb_swim(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    float floating = state->water - lb_floating_depth(character);
    if (character->prefs.swim_speed == 0 || state->now.soles.y > floating + 0.5f) {
        if (state->mode == IN_WATER)
            lb_leave_ground(character);
        return false;
    }
    if (state->mode != IN_WATER && !enter(character, floating))
        return false;
    if (state->now.soles.y > floating - AT_SURFACE && get_out(character, intent))
        return lb_mantle(character);
    stroke(character, intent, floating);
    return true;
}
