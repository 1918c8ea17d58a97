#include "character/actions.h"

#include "character/query.h"
#include "character/transition.h"

#define OVER_EYES 0.15f // From the headset to the top of the capsule.

static bool jump_off_wall(limber_character *character) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    if (state->mode != IN_AIR || is_zero(state->wall) || prefs->wall_jump_away + prefs->wall_jump_up == 0)
        return false;
    state->wall_jump_normal = state->wall;
    lb_launch(character, raised(vec3_scale(state->wall, prefs->wall_jump_away), prefs->wall_jump_up));
    state->inherited_velocity = VEC3_ZERO;
    state->timers.no_steering = prefs->wall_jump_lockout;
    state->timers.dash = 0;
    state->dash = VEC3_ZERO;
    state->events |= LIMBER_CHARACTER_EVENT_WALL_JUMPED;
    return true;
}

static bool jump_up(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    bool is_coyote = state->jump.count == 0 && state->air_time + character->step / 2 < prefs->coyote;
    bool has_footing = state->mode == ON_GROUND || state->timers.wedged > 0 || is_coyote;
    float spent = has_footing ? 0 : maxf(state->jump.count, 1);
    if (spent + 1 > prefs->jump_count || prefs->jump_velocity == 0)
        return false;

    float intensity = vec3_length(intent->wish) * (intent->held & LIMBER_BUTTON_SPRINT ? 1 : prefs->intensity);
    lb_launch(character,
              raised(vec3_flat(state->velocity), prefs->jump_velocity * lerp(1, prefs->jump_sprint, intensity)));
    state->jump.count = spent + 1;
    state->jump.can_cut = true;
    state->events |= LIMBER_CHARACTER_EVENT_JUMPED;
    return true;
}

void lb_jump(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    if (intent->pressed & LIMBER_BUTTON_JUMP)
        state->timers.jump_buffer = character->prefs.buffer + character->step;
    if (state->timers.jump_buffer > 0 && !state->is_crouched &&
        (jump_off_wall(character) || jump_up(character, intent)))
        state->timers.jump_buffer = 0;

    if (state->jump.can_cut && state->velocity.y > 0 && !(intent->held & LIMBER_BUTTON_JUMP)) {
        state->velocity.y *= character->prefs.release_cut;
        state->jump.can_cut = false;
    }
}

void lb_dash(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    if (!(intent->pressed & LIMBER_BUTTON_DASH) || prefs->dash_speed == 0 || state->timers.dash_cooldown > 0 ||
        state->is_crouched)
        return;
    vec3 way = intent->wish;
    if (is_zero(way))
        way = keep_to_lane(state->lane, rotated_by_yaw(prefs->backstep ? VEC3_BACK : VEC3_FORWARD, state->now.yaw));
    state->dash = vec3_scale(vec3_normalize(way), prefs->dash_speed);
    state->timers.dash = prefs->dash_time;
    state->timers.dash_cooldown = prefs->dash_time + prefs->dash_cooldown;
    state->events |= LIMBER_CHARACTER_EVENT_DASHED;
}

static float headroom(const limber_character *character, float wanted) {
    limber_query capsule =
        lb_query_capsule(character, character->state.now.soles, STANDING_SKIN, LIMBER_SOLID_KIND_ANY);
    limber_hit hit;
    return lb_query_shape(character, capsule, (vec3){0, wanted + 0.002f, 0}, &hit)
               ? clamp(hit.distance - 0.002f, 0, wanted)
               : wanted;
}

void lb_fit_height(limber_character *character, const intent *intent) {
    character_state *state = &character->state;
    const character_prefs *prefs = &character->prefs;
    float standing = standing_height(character);
    float crouching = prefs->crouch_height > 0 ? clamp(prefs->crouch_height, 2 * prefs->radius, standing) : standing;
    bool crouches = (intent->held & LIMBER_BUTTON_CROUCH) && prefs->crouch_height > 0 &&
                    (state->mode == ON_GROUND || state->mode == IN_AIR);
    float wanted = crouches ? crouching : standing;
    if (intent->has_head) {
        // A headset is never still, and an engine may have to make a new shape for each height.
        wanted = clamp(state->room.head.y + OVER_EYES, 2 * prefs->radius, 2 * standing);
        wanted = fabsf(wanted - state->height) < 0.005f ? state->height : wanted;
    }

    float old_height = state->height, growth = wanted - old_height;
    float room = growth > 0 ? headroom(character, growth) : growth;
    state->is_cramped = room < growth;
    if (!state->is_cramped)
        state->height = wanted;
    else if (intent->has_head)
        state->height += room > 0.001f ? room : 0;
    character->can_push &= state->height == old_height; // A body that changes size must be placed anew.
    state->is_crouched = crouches || (prefs->crouch_height > 0 && state->height < (crouching + standing) / 2);
}
