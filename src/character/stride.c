// One step on the ground or in the air: pace, gravity and walls.
#include "character/character.h"

void lb_leave_ground(limber_character *character) {
    character_state *state = &character->state;
    if (state->mode == ON_GROUND) {
        state->velocity.y += state->velocity.y == 0 ? state->hover_speed : 0;
        state->hover = state->hover_speed = 0;
        state->air_time = 0;
    }
    if (state->mode != IN_AIR) {
        state->drift = vec3_flat(state->ride.velocity);
        state->velocity.y += maxf(state->ride.velocity.y, 0);
    }
    state->mode = IN_AIR;
    state->slope = VEC3_UP;
    state->wall = state->brushed = VEC3_ZERO;
    state->ride = (ride_state){0};
}

void lb_land(limber_character *character) {
    character_state *state = &character->state;
    if (state->mode == IN_AIR && !lb_is_grounded(character))
        state->events |= LIMBER_CHARACTER_EVENT_LANDED;
    state->mode = ON_GROUND;
    state->velocity.y = 0;
    state->drift = state->wall = VEC3_ZERO;
    state->jump = (jump_state){0};
}

void lb_launch(limber_character *character, vec3 velocity) {
    character_state *state = &character->state;
    state->velocity = velocity;
    lb_leave_ground(character);
    state->jump = (jump_state){.count = maxf(state->jump.count, 1), .launched = true};
    state->left.wedged = 0;
    state->is_crowded = true;
}

bool lb_is_grounded(const limber_character *character) {
    const character_state *state = &character->state;
    bool has_just_left = !state->jump.launched && state->air_time < character->prefs.ground_grace;
    return state->mode == ON_GROUND || (state->mode == IN_AIR && (has_just_left || state->left.wedged > 0));
}

// Air control cannot brake a slide, or enough of it would be a footing on any slope.
static vec3 keep_sliding(const character_state *state, vec3 steered) {
    if (state->mode != IN_AIR || state->left.sliding == 0)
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
    float grip = state->mode == ON_GROUND && state->left.stagger == 0 ? 1 : prefs->air_control;
    if (state->mode == IN_AIR && (state->left.no_steering > 0 || state->left.stagger > 0))
        grip = 0;

    vec3 level = vec3_flat(state->velocity);
    if (state->left.dash > 0) {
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

bool lb_find_wall(const limber_character *character, vec3 wish, vec3 *normal) {
    limber_query capsule =
        lb_query_capsule(character, character->state.now.soles, STANDING_SKIN, LIMBER_SOLID_KIND_ANY);
    vec3 way = vec3_normalize(wish);
    limber_hit hit;
    if (!lb_query_shape(character, capsule, vec3_scale(way, 0.03f), &hit) || fabsf(hit.normal.y) > 0.3f ||
        is_walkable(character, hit.normal) || vec3_dot(way, hit.normal) > -0.3f)
        return false;
    *normal = vec3_normalize(keep_to_lane(character->state.lane, vec3_flat(hit.normal)));
    return true;
}

static void move_in_air(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    float rise = fall(character);
    vec3 level = keep_to_lane(state->lane, vec3_add(vec3_flat(state->velocity), state->drift));
    vec3 move = raised(vec3_scale(level, character->step), rise);
    bool is_in_the_open = lb_soar(character, move);
    if (!is_in_the_open && lb_fly(character, move, state->velocity.y <= 0)) {
        lb_land(character);
        return;
    }
    if (state->slope.y < 1) { // A slide need not touch its slope in every step.
        state->downhill = vec3_normalize(vec3_flat(state->slope));
        state->left.sliding = 0.1f;
    }
    state->air_time += character->step;
    state->wall = VEC3_ZERO;
    float highest = state->now.soles.y + character->prefs.mantle_height;
    if (!is_in_the_open && lb_find_wall(character, intent->wish, &state->wall) && character->prefs.mantle_height > 0 &&
        state->velocity.y <= 0)
        lb_begin_mantle(character, vec3_scale(state->wall, -1), highest);
}

// It goes on sinking as the spring had it, also during the step in which the ground ends.
static void step_off(limber_character *character) {
    float sinking = minf(character->state.hover_speed, 0);
    limber_hit hit;
    lb_leave_ground(character);
    lb_advance(character, (vec3){0, sinking * character->step, 0}, LIMBER_SOLID_KIND_ANY, &hit);
}

void lb_stride(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    lb_dash(character, intent);
    lb_jump(character, intent);
    steer(character, intent);
    if (state->mode == IN_AIR)
        move_in_air(character, intent);
    else if (!lb_walk(character, vec3_scale(state->velocity, character->step), LEAST_STRIDE))
        step_off(character);
}
