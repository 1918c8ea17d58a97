// The inside of a character, and the rules that move it. update.c lists them in order.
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

#define ENGINE_ROUNDING 5e-5f // Metres. It must not shake a character at rest.
#define LEAST_STRIDE 0.02f    // Metres over a step's edge that are enough to rest on it.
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
    vec3 heading;  // Likewise, but not kept to a lane.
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

static inline vec3 turned(vec3 v, float yaw) {
    float c = cosine(yaw), s = sine(yaw);
    return (vec3){c * v.x + s * v.z, v.y, c * v.z - s * v.x};
}

// query.c: the host's callbacks. What they return is checked, and nonsense counts as nothing.
bool lb_query_ray(const limber_character *character, vec3 from, vec3 move, limber_hit *hit);
bool lb_query_shape(const limber_character *character, limber_query shape, vec3 move, limber_hit *hit);
limber_query lb_query_capsule(const limber_character *character, vec3 soles, float skin, limber_solid_kind kinds);
uint32_t lb_query_overlaps(const limber_character *character, const limber_query *shape,
                           limber_hit hits[MOST_OVERLAPS]);
bool lb_query_solid(const limber_character *character, limber_solid solid, limber_solid_info *state);

// sweep.c
bool lb_advance(limber_character *character, vec3 move, limber_solid_kind kinds, limber_hit *hit);
void lb_shift(limber_character *character, vec3 move, limber_solid_kind kinds);
void lb_separate(limber_character *character);

// ground.c
typedef enum tread_kind { NO_TREAD, TREAD_FACE, TREAD_EDGE } tread_kind;
tread_kind lb_find_tread(const limber_character *character, const limber_hit *hit, const surface *from, surface *tread);
bool lb_settle(limber_character *character, vec3 heading, float reach, bool at_once);

// open.c
bool lb_glide(limber_character *character, vec3 move);
bool lb_soar(limber_character *character, vec3 move);

// walk.c and fly.c
bool lb_walk(limber_character *character, vec3 move, float least_stride);
bool lb_fly(limber_character *character, vec3 move, bool can_step);

// stride.c
void lb_stride(limber_character *character, const intent *intent);
void lb_leave_ground(limber_character *character);
void lb_land(limber_character *character);
void lb_launch(limber_character *character, vec3 velocity);
bool lb_is_grounded(const limber_character *character);

// actions.c
void lb_jump(limber_character *character, const intent *intent);
void lb_dash(limber_character *character, const intent *intent);
void lb_fit_height(limber_character *character, const intent *intent);

// swim.c and climb.c. Those that return true have moved the character for this step.
void lb_find_water(limber_character *character);
bool lb_swim(limber_character *character, const intent *intent);
bool lb_climb_ladder(limber_character *character, const intent *intent);
bool lb_mantle(limber_character *character);
bool lb_begin_mantle(limber_character *character, vec3 inward, float highest);
bool lb_find_wall(const limber_character *character, vec3 wish, vec3 *normal);

// facing.c
void lb_lock_on(limber_character *character, const limber_character_input *input);
void lb_face(limber_character *character, const intent *intent);

// ride.c
void lb_ride_carry(limber_character *character);
void lb_ride_board(limber_character *character);

// solid.c
limber_status lb_solid_check(const limber_character *character, limber_solid_info *solid, limber_error *error);
void lb_solid_heed(limber_character *character, const limber_solid_info *solid, float seconds);
void lb_solid_drive(limber_character *character, const limber_solid_info *solid, float seconds);
void lb_solid_place(limber_character *character);
void lb_solid_restore(limber_character *character);

// room.c
float lb_room_follow(limber_character *character, const limber_transform *head, float yaw);
void lb_room_measure_head(limber_character *character);

// report.c
placing lb_placing_shown(const limber_character *character);

#endif
