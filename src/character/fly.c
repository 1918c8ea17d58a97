#include "character/fly.h"

#include "character/ground.h"
#include "character/sweep.h"
#include "character/walk.h"

// Steep ground turns a fall aside, but never turns a run into a climb.
static vec3 deflect(vec3 v, vec3 normal) {
    if (normal.y > 0) {
        vec3 level = vec3_normalize(vec3_flat(normal));
        v = vec3_add_scaled(v, level, maxf(-vec3_dot(v, level), 0));
    }
    return vec3_add_scaled(v, normal, maxf(-vec3_dot(v, normal), 0));
}

static vec3 along_crease(vec3 v, vec3 crease) {
    vec3 along = vec3_scale(crease, vec3_dot(v, crease));
    return along.y > maxf(v.y, 0) + 1e-4f * vec3_length(v) ? VEC3_ZERO : along;
}

static bool try_landing(limber_character *character, const limber_hit *hit, tread_kind kind, const surface *tread,
                        vec3 rest) {
    character_state *state = &character->state;
    bool is_steep = !is_walkable(character, hit->normal);
    if (kind == NO_TREAD || (is_steep && vec3_dot(vec3_flat(rest), hit->normal) >= 0))
        return false;
    placement start = state->now;
    vec3 velocity = state->velocity;
    state->ground = *tread;

    if (lb_walk(character, vec3_flat(rest), LEAST_STEP_OVER) || !is_steep) {
        state->landing_speed = maxf(-velocity.y, 0);
        state->body.is_path_curved = true;
        return true;
    }
    state->now = start;
    state->velocity = velocity;
    return false;
}

bool lb_fly(limber_character *character, vec3 move, bool can_step) {
    character_state *state = &character->state;
    state->had_contact = false;
    lb_depenetrate(character);
    vec3 last = VEC3_ZERO;
    int creases = 0;
    bool is_falling = move.y < 0;
    state->slope = VEC3_UP;
    limber_hit hit;
    for (int i = 0; i < 5 && lb_sweep_move(character, move, LIMBER_SOLID_KIND_ANY, &hit); i++) {
        move = vec3_scale(move, 1 - hit.distance / vec3_length(move));
        surface level = {.point = state->now.soles, .normal = VEC3_UP}, tread;
        tread_kind kind = lb_find_tread(character, &hit, &level, &tread);
        if ((can_step || kind == TREAD_FACE) && try_landing(character, &hit, kind, &tread, move))
            return true;

        vec3 normal = vec3_normalize(keep_to_lane(state->lane, hit.normal));
        state->slope = hit.normal.y > 0.02f ? hit.normal : state->slope;
        move = deflect(move, normal);
        if (kind == TREAD_EDGE && state->velocity.y > 0)
            continue; // It is about to clear the edge, and keeps its pace for then.
        state->velocity = deflect(state->velocity, normal);
        state->inherited_velocity = vec3_flat(deflect(state->inherited_velocity, normal));

        if (vec3_dot(normal, last) < 0.9999f && vec3_dot(move, last) < 0) {
            vec3 crease = ++creases > 1 ? VEC3_ZERO : vec3_normalize(vec3_cross(normal, last));
            move = along_crease(move, crease);
            state->velocity = along_crease(state->velocity, crease);
            // Held up between two faces that are each too steep, it could otherwise never get out.
            if (is_falling && normal.y + last.y > 0.02f && fabsf(crease.y) < 0.3f)
                state->timers.wedged = CONTACT_MEMORY;
        }
        last = normal;
    }
    return false;
}
