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

static inline bool is_out_of_reach(const devices *devices, limber_role role, float eye_height) {
    vec3 place = devices->pose[role].position;
    bool is_leg = role >= LIMBER_ROLE_LEFT_FOOT && role <= LIMBER_ROLE_RIGHT_KNEE;
    if (is_leg && is_tracked(devices, LIMBER_ROLE_HIPS) &&
        squared_distance(place, devices->pose[LIMBER_ROLE_HIPS].position) > square(LEG_FROM_HIPS * eye_height))
        return true;
    return squared_distance(place, devices->pose[LIMBER_ROLE_HEAD].position) > square(leash[role] * eye_height);
}

// Only what moves both through the room and away from the head counts: a planted foot does one, a jump the other.
static bool moves_wrongly(struct glide *glide, const devices *devices, limber_role role, float eye_height,
                          float seconds) {
    transform now = devices->pose[role];
    vec3 step = vec3_sub(now.position, devices->before[role].position);
    vec3 head_step = vec3_sub(devices->pose[LIMBER_ROLE_HEAD].position, devices->before[LIMBER_ROLE_HEAD].position);
    float moved = sqrtf(minf(vec3_dot(step, step), squared_distance(step, head_step))) / eye_height;
    if (moved > GLIDE_SPEED * seconds && fabsf(quat_dot(now.rotation, glide->rotation)) > GLIDE_COSINE)
        glide->length += moved;
    else
        *glide = (struct glide){now.rotation, 0};
    return moved > maxf(FASTEST_LIMB * seconds, SHORTEST_LEAP) || glide->length > LONGEST_GLIDE;
}

static inline bool is_watched(const devices *devices, uint32_t trusted, limber_role role) {
    return is_tracked(devices, role) && !(trusted & role_bit(role));
}

// The bits of the body trackers that move as no limb can.
static uint32_t watch_motion(flight_watch *watch, const devices *devices, uint32_t trusted, float eye_height,
                             float seconds) {
    bool comparable = is_tracked(devices, LIMBER_ROLE_HEAD) &&
                      fabsf(quat_dot(devices->pose[LIMBER_ROLE_HEAD].rotation,
                                     devices->before[LIMBER_ROLE_HEAD].rotation)) > STEADY_HEAD_COSINE;
    uint32_t strapped = watch->was_tracked & ~(devices->joints | devices->switched), tracked = 0, wrong = 0;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_watched(devices, trusted, role))
            continue;
        struct glide *glide = &watch->glide[role - LIMBER_ROLE_HIPS];
        tracked |= role_bit(role);
        if (comparable && strapped & role_bit(role) && seconds > 0)
            wrong |= moves_wrongly(glide, devices, role, eye_height, seconds) ? role_bit(role) : 0;
        else if (seconds > 0)
            glide->length = 0;
    }
    watch->was_tracked = tracked;
    return wrong;
}

static inline void judge(flight_watch *watch, devices *devices, limber_role role, bool watched, bool wrong,
                         float eye_height, float seconds) {
    float *doubt = &watch->doubt[role - LIMBER_ROLE_LEFT_HAND];
    if (!watched)
        *doubt = 0;
    else if (wrong || (is_tracked(devices, LIMBER_ROLE_HEAD) && is_out_of_reach(devices, role, eye_height)))
        *doubt = SECONDS_TO_BELIEVE;
    else if (*doubt > 0)
        *doubt = maxf(*doubt - seconds, 0);
    if (*doubt > 0)
        devices->loss[role] = LIMBER_LOSS_FLEW_OFF;
}

void lb_flight_watch(flight_watch *watch, devices *devices, uint32_t trusted, float eye_height, float seconds) {
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_HIPS; role++)
        judge(watch, devices, role, is_watched(devices, trusted, role), false, eye_height, seconds);
    uint32_t wrong = watch_motion(watch, devices, trusted, eye_height, seconds);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        judge(watch, devices, role, watch->was_tracked & role_bit(role), wrong & role_bit(role), eye_height, seconds);
}
