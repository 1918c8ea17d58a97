#include "character/locomotion.h"

#include "character/actions.h"
#include "character/climb.h"
#include "character/fast_path.h"
#include "character/fly.h"
#include "character/sweep.h"
#include "character/transition.h"
#include "character/walk.h"

// Air control cannot brake a slide, or enough of it would be a footing on any slope.
static vec3 keep_sliding(const character_state *state, vec3 steered) {
    if (state->mode != IN_AIR || state->timers.sliding == 0)
        return steered;
    vec3 downhill = state->downhill;
    float sliding = vec3_dot(state->velocity, downhill);
    return vec3_add_scaled(steered, downhill, sliding > 0 ? maxf(sliding - vec3_dot(steered, downhill), 0) : 0);
}

static void steer(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    float intensity = intent->held & LIMBER_BUTTON_SPRINT ? 1 : prefs->intensity;
    float pace = prefs->speed * lerp(1, prefs->sprint, intensity) * (state->is_crouched ? prefs->crouch_pace : 1);
    float grip = state->mode == ON_GROUND && state->timers.stagger == 0 ? 1 : prefs->air_control;
    if (state->mode == IN_AIR && (state->timers.no_steering > 0 || state->timers.stagger > 0))
        grip = 0;

    vec3 level = vec3_flat(state->velocity);
    if (state->timers.dash > 0) {
        level = state->dash;
    } else {
        level = is_zero(state->dash) ? level : vec3_limit(level, pace * vec3_length(intent->wish));
        level = vec3_toward(level, vec3_scale(intent->wish, pace), grip * prefs->acceleration * character->step);
        level = keep_sliding(state, level);
        state->dash = VEC3_ZERO;
    }
    state->velocity = raised(keep_to_lane(state->lane, level), state->velocity.y);
}

// Returns the rise over one step, which is exact for the two gravities on either side of the apex.
static float fall(limber_character *character) {
    const character_prefs *prefs = &character->prefs;
    float *speed = &character->state.velocity.y;
    float rising = clamp(*speed / (prefs->gravity + TINY), 0, character->step);
    float rise = (*speed - prefs->gravity * rising / 2) * rising;
    *speed -= prefs->gravity * rising;

    bool slides = prefs->wall_slide > 0 && !is_zero(character->state.wall);
    float fastest = slides ? minf(prefs->wall_slide, prefs->terminal_speed) : prefs->terminal_speed;
    float falling = character->step - rising;
    float start = maxf(*speed, -fastest);
    *speed = maxf(start - prefs->gravity * prefs->fall_gravity * falling, -fastest);
    return rise + (start + *speed) / 2 * falling;
}

static void move_in_air(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    float rise = fall(character);
    vec3 level = keep_to_lane(state->lane, vec3_add(vec3_flat(state->velocity), state->inherited_velocity));
    vec3 move = raised(vec3_scale(level, character->step), rise);
    bool is_unobstructed = lb_fly_unobstructed(character, move);
    if (!is_unobstructed && lb_fly(character, move, state->velocity.y <= 0)) {
        lb_land(character);
        return;
    }
    if (state->slope.y < 1) { // A slide need not touch its slope in every step.
        state->downhill = vec3_normalize(vec3_flat(state->slope));
        state->timers.sliding = CONTACT_MEMORY;
    }
    state->air_time += character->step;
    state->wall = VEC3_ZERO;
    float highest = state->now.soles.y + character->prefs.mantle_height;
    if (!is_unobstructed && lb_find_wall(character, intent->wish, &state->wall) && character->prefs.mantle_height > 0 &&
        state->velocity.y <= 0)
        lb_begin_mantle(character, vec3_scale(state->wall, -1), highest);
}

// In the step in which the ground ends, it goes on sinking at the hover spring's speed.
static void step_off(limber_character *character) {
    float sinking = minf(character->state.hover_speed, 0);
    limber_hit hit;
    lb_leave_ground(character);
    lb_sweep_move(character, (vec3){0, sinking * character->step, 0}, LIMBER_SOLID_KIND_ANY, &hit);
}

// Pushing at a wall is not running. At high step rates a wall is not touched in every step, so this lasts a moment.
static void note_blocking(character_state *state, vec3 wish) {
    if (vec3_dot(wish, state->last_wall) >= 0)
        return;
    state->passage = is_zero(state->velocity) ? 0 : vec3_length(vec3_reject(vec3_normalize(wish), state->last_wall));
    state->timers.blocked = CONTACT_MEMORY;
}

void lb_locomote(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    lb_dash(character, intent);
    lb_jump(character, intent);
    steer(character, intent);
    if (state->mode == IN_AIR)
        move_in_air(character, intent);
    else if (lb_walk(character, vec3_scale(state->velocity, character->step), LEAST_STEP_OVER))
        note_blocking(state, intent->wish);
    else
        step_off(character);
}
