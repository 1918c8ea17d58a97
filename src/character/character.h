// What a character holds, and the small helpers that its rules share. update.c runs the rules in order.
#ifndef LIMBER_CHARACTER_CHARACTER_H
#define LIMBER_CHARACTER_CHARACTER_H

#include "base/prefs/character.h"
#include "character/state.h"

// Metres added to the capsule's radius. Each is thinner than the last, so that what one query leaves touching, the
// next finds clear, and all are thinner than the gap over the ground.
#define GROUND_GAP 0.01f
#define MOVING_SKIN 0.005f
#define STANDING_SKIN 0.004f
#define OVERLAP_SKIN 0.002f

#define ENGINE_ROUNDING 5e-5f // Metres. A smaller correction is rounding, and would shake a resting character.
#define LEAST_STEP_OVER 0.02f // Metres over a step's edge that are enough to rest on it.
#define CONTACT_MEMORY 0.1f   // Seconds for which a contact counts, since it may not be found in every step.
#define FARTHEST 1e9f         // Metres. Beyond this, squared lengths could overflow.
#define MOST_OVERLAPS 8
#define NOT_DYNAMIC (LIMBER_SOLID_KIND_STATIC | LIMBER_SOLID_KIND_KINEMATIC)

struct limber_character {
    limber_allocator allocator;
    limber_physics physics;
    character_prefs prefs;
    limber_solid solid;
    bool floats;
    bool can_push; // This update is short enough for the body to be driven by its velocity.

    bool is_clear; // Nothing has moved into the capsule since the last update.

    float step;     // Seconds.
    float gap;      // From the soles to the capsule.
    float walkable; // The least upward part of a walkable normal.

    character_state state;
};

// What the player asks of one step.
typedef struct intent {
    vec3 wish;     // The stick in the world: level, and no longer than 1.
    vec3 heading;  // The stick in the world, before it is kept to a lane.
    float stick_y; // The stick's own vertical.
    uint32_t held, pressed;
    vec3 aim;
    bool has_head;
} intent;

static inline float standing_height(const limber_character *character) {
    return 2 * character->prefs.radius + character->prefs.cylinder;
}

static inline vec3 raised(vec3 point, float by) {
    return (vec3){point.x, point.y + by, point.z};
}

static inline vec3 centre_over(const limber_character *character, vec3 soles) {
    return raised(soles, character->gap + character->state.height / 2);
}

static inline bool is_walkable(const limber_character *character, vec3 normal) {
    return normal.y >= character->walkable;
}

// How far a plane rises over a level move.
static inline float rise_along(vec3 normal, vec3 move) {
    return -(normal.x * move.x + normal.z * move.z) / normal.y;
}

static inline float height_on(const surface *plane, vec3 point) {
    return plane->point.y + rise_along(plane->normal, vec3_sub(point, plane->point));
}

static inline bool lies_in(const surface *plane, const limber_hit *hit) {
    return vec3_dot(hit->normal, plane->normal) > 0.9999f &&
           fabsf(vec3_dot(vec3_sub(hit->point, plane->point), plane->normal)) < 0.001f;
}

// The cap touches a slope off its centre, which holds the soles above the ground that is under them.
static inline float resting_height(const limber_character *character, const surface *plane, vec3 soles) {
    float radius = character->prefs.radius + STANDING_SKIN;
    return height_on(plane, soles) + radius / plane->normal.y - radius;
}

static inline vec3 keep_to_lane(vec3 lane, vec3 v) {
    return vec3_reject(v, (vec3){lane.z, 0, -lane.x});
}

static inline bool is_zero(vec3 v) {
    return vec3_dot(v, v) < 1e-12f;
}

static inline vec3 vec3_toward(vec3 from, vec3 to, float most) {
    return vec3_distance(from, to) <= most ? to : vec3_add(from, vec3_limit(vec3_sub(to, from), most));
}

static inline float yaw_of(vec3 direction) {
    return arc_tangent(-direction.x, -direction.z);
}

static inline vec3 rotated_by_yaw(vec3 v, float yaw) {
    float c = cosine(yaw), s = sine(yaw);
    return (vec3){c * v.x + s * v.z, v.y, c * v.z - s * v.x};
}

// Generous, for animation: it lasts over bumps and short drops.
static inline bool is_grounded(const limber_character *character) {
    const character_state *state = &character->state;
    bool has_just_left = !state->jump.launched && state->air_time < character->prefs.ground_grace;
    return state->mode == ON_GROUND || (state->mode == IN_AIR && (has_just_left || state->timers.wedged > 0));
}

// At the host's time, which is between the last two steps.
static inline placement interpolated_placement(const limber_character *character) {
    const character_state *state = &character->state;
    float back = minf((float)state->ahead / character->step, 1);
    return (placement){
        vec3_lerp(state->now.soles, state->before.soles, back),
        state->now.yaw + wrap_angle(state->before.yaw - state->now.yaw) * back,
        lerp(state->now.stair_offset, state->before.stair_offset, back),
    };
}

#endif
