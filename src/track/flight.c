#include "track/flight.h"

// Lengths and speeds are in the user's eye heights.
#define LEG_FROM_HIPS 0.8f // The farthest that a knee's or foot's tracker can be from the hips' one.
#define FASTEST_LIMB 15.0f // Beyond the hardest kick.
#define SHORTEST_LEAP 0.15f

// A limb turns about a joint, so it cannot go far and fast without turning. A tracker that has lost its base stations
// does: its position drifts while its gyroscope holds its rotation true.
#define GLIDE_SPEED 0.9f
#define LONGEST_GLIDE 0.14f
#define GLIDE_COSINE 0.99985f // Of half of 2 degrees.

#define STEADY_HEAD_COSINE 0.99f // Of half a turn so sudden that it must be the play space's.
#define SECONDS_TO_BELIEVE 0.15f

// The farthest that each can be from the headset, with room for its strap. A hand may be reaching for what it cannot
// touch, so only a controller that is across the room counts.
static const float leash[LIMBER_ROLE_COUNT] = {
    [LIMBER_ROLE_LEFT_HAND] = 2,      [LIMBER_ROLE_RIGHT_HAND] = 2,        [LIMBER_ROLE_HIPS] = 0.68f,
    [LIMBER_ROLE_CHEST] = 0.5f,       [LIMBER_ROLE_LEFT_FOOT] = 1.25f,     [LIMBER_ROLE_RIGHT_FOOT] = 1.25f,
    [LIMBER_ROLE_LEFT_KNEE] = 1,      [LIMBER_ROLE_RIGHT_KNEE] = 1,        [LIMBER_ROLE_LEFT_ELBOW] = 0.6f,
    [LIMBER_ROLE_RIGHT_ELBOW] = 0.6f, [LIMBER_ROLE_LEFT_SHOULDER] = 0.42f, [LIMBER_ROLE_RIGHT_SHOULDER] = 0.42f,
};

static float squared_distance(vec3 a, vec3 b) {
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
}

static bool is_out_of_reach(const devices *devices, limber_role role, float eye_height) {
    vec3 place = devices->pose[role].position;
    bool is_leg = role >= LIMBER_ROLE_LEFT_FOOT && role <= LIMBER_ROLE_RIGHT_KNEE;
    if (is_leg && is_tracked(devices, LIMBER_ROLE_HIPS) &&
        squared_distance(place, devices->pose[LIMBER_ROLE_HIPS].position) > square(LEG_FROM_HIPS * eye_height))
        return true;
    return squared_distance(place, devices->pose[LIMBER_ROLE_HEAD].position) > square(leash[role] * eye_height);
}

// Only what moves both through the room and away from the head counts: a planted foot does one, a jump the other.
static bool moves_wrongly(struct flight *flight, transform now, vec3 head_step, float eye_height, float seconds) {
    vec3 step = vec3_sub(now.position, flight->place);
    float moved = sqrtf(lesser(vec3_dot(step, step), squared_distance(step, head_step))) / eye_height;
    bool gliding =
        moved > GLIDE_SPEED * seconds && fabsf(quat_dot(now.rotation, flight->glide_rotation)) > GLIDE_COSINE;
    flight->glided = gliding ? flight->glided + moved : 0;
    flight->glide_rotation = gliding ? flight->glide_rotation : now.rotation;
    return moved > greater(FASTEST_LIMB * seconds, SHORTEST_LEAP) || flight->glided > LONGEST_GLIDE;
}

void lb_flight_watch(flight_watch *watch, devices *devices, uint32_t trusted, float eye_height, float seconds) {
    bool has_head = is_tracked(devices, LIMBER_ROLE_HEAD);
    transform head = has_head ? devices->pose[LIMBER_ROLE_HEAD] : watch->head;
    vec3 head_step = vec3_sub(head.position, watch->head.position);
    bool comparable = has_head && fabsf(quat_dot(head.rotation, watch->head.rotation)) > STEADY_HEAD_COSINE;
    watch->head = head;

    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_COUNT; role++) {
        struct flight *flight = &watch->of[role];
        if (!is_tracked(devices, role) || trusted & role_bit(role)) {
            flight->was_tracked = false;
            flight->doubt = 0;
            continue;
        }
        transform now = devices->pose[role];
        bool wrong = has_head && is_out_of_reach(devices, role, eye_height);
        if (role >= LIMBER_ROLE_HIPS && comparable && flight->was_tracked && seconds > 0)
            wrong = moves_wrongly(flight, now, head_step, eye_height, seconds) || wrong;
        else if (seconds > 0)
            flight->glided = 0;
        flight->doubt = wrong ? SECONDS_TO_BELIEVE : greater(flight->doubt - seconds, 0);
        flight->place = now.position;
        flight->was_tracked = true;
        if (flight->doubt > 0)
            devices->loss[role] = LIMBER_LOSS_FLEW_OFF;
    }
}
