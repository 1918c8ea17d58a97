#include "track/flyaway.h"

// Lengths and speeds are in the user's eye heights.
#define LEG_FROM_HIPS 0.8f  // The farthest that a knee's or foot's tracker can be from the hips' one.
#define FASTEST_LIMB 15.0f  // A speed beyond that of the hardest kick.
#define SHORTEST_JUMP 0.15f // A shorter step is never too fast, however short the frame.

// A limb turns about a joint, so it cannot go far and fast without turning. A tracker that has lost its base stations
// does: its position drifts while its gyroscope holds its rotation true.
#define DRIFT_SPEED 0.9f
#define LONGEST_DRIFT 0.14f
#define DRIFT_COSINE 0.99985f // cos(2 degrees / 2), to compare with a dot product of quaternions.

#define STEADY_HEAD_COSINE 0.99f // cos(16 degrees / 2). A head that turns more in a frame was turned by the host.
#define SETTLING_SECONDS 0.15f   // Of plausible samples, before a device is followed again.

// The farthest that each role can be from the headset, with room for its strap. A host may put a hand's target beyond
// the arm's reach, so only a controller that is across the room counts.
static const float farthest_from_head[LIMBER_ROLE_COUNT] = {
    [LIMBER_ROLE_LEFT_HAND] = 2,      [LIMBER_ROLE_RIGHT_HAND] = 2,        [LIMBER_ROLE_HIPS] = 0.68f,
    [LIMBER_ROLE_CHEST] = 0.5f,       [LIMBER_ROLE_LEFT_FOOT] = 1.25f,     [LIMBER_ROLE_RIGHT_FOOT] = 1.25f,
    [LIMBER_ROLE_LEFT_KNEE] = 1,      [LIMBER_ROLE_RIGHT_KNEE] = 1,        [LIMBER_ROLE_LEFT_ELBOW] = 0.6f,
    [LIMBER_ROLE_RIGHT_ELBOW] = 0.6f, [LIMBER_ROLE_LEFT_SHOULDER] = 0.42f, [LIMBER_ROLE_RIGHT_SHOULDER] = 0.42f,
};

static float squared_distance(vec3 a, vec3 b) {
    return vec3_dot(vec3_sub(a, b), vec3_sub(a, b));
}

static inline bool is_out_of_reach(const devices *devices, limber_role role, float eye_height) {
    vec3 position = devices->pose[role].position;
    bool is_leg = role >= LIMBER_ROLE_LEFT_FOOT && role <= LIMBER_ROLE_RIGHT_KNEE;
    if (is_leg && is_tracked(devices, LIMBER_ROLE_HIPS) &&
        squared_distance(position, devices->pose[LIMBER_ROLE_HIPS].position) > square(LEG_FROM_HIPS * eye_height))
        return true;
    return squared_distance(position, devices->pose[LIMBER_ROLE_HEAD].position) >
           square(farthest_from_head[role] * eye_height);
}

// Whether a tracker has moved too fast, or drifted too far. The smaller of its step through the room and its step
// relative to the head counts, since a planted foot has only the second, and a jumping body's only the first.
static bool moves_wrongly(struct drift *drift, const devices *devices, limber_role role, float eye_height,
                          float seconds) {
    transform now = devices->pose[role];
    vec3 step = vec3_sub(now.position, devices->before[role].position);
    vec3 head_step = vec3_sub(devices->pose[LIMBER_ROLE_HEAD].position, devices->before[LIMBER_ROLE_HEAD].position);
    float moved = sqrtf(minf(vec3_dot(step, step), squared_distance(step, head_step))) / eye_height;
    if (moved > DRIFT_SPEED * seconds && fabsf(quat_dot(now.rotation, drift->rotation)) > DRIFT_COSINE)
        drift->length += moved;
    else
        *drift = (struct drift){now.rotation, 0};
    return moved > maxf(FASTEST_LIMB * seconds, SHORTEST_JUMP) || drift->length > LONGEST_DRIFT;
}

static inline bool is_checked(const devices *devices, uint32_t trusted, limber_role role) {
    return is_tracked(devices, role) && !(trusted & role_bit(role));
}

// Returns the set of body trackers that move as no limb can.
static uint32_t check_motion(flyaway_detector *detector, const devices *devices, uint32_t trusted, float eye_height,
                             float seconds) {
    bool comparable = is_tracked(devices, LIMBER_ROLE_HEAD) &&
                      fabsf(quat_dot(devices->pose[LIMBER_ROLE_HEAD].rotation,
                                     devices->before[LIMBER_ROLE_HEAD].rotation)) > STEADY_HEAD_COSINE;
    uint32_t strapped = detector->was_tracked & ~(devices->joints | devices->switched), tracked = 0, wrong = 0;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_checked(devices, trusted, role))
            continue;
        struct drift *drift = &detector->drift[role - LIMBER_ROLE_HIPS];
        tracked |= role_bit(role);
        if (comparable && strapped & role_bit(role) && seconds > 0)
            wrong |= moves_wrongly(drift, devices, role, eye_height, seconds) ? role_bit(role) : 0;
        else if (seconds > 0)
            drift->length = 0;
    }
    detector->was_tracked = tracked;
    return wrong;
}

static inline void update_loss(flyaway_detector *detector, devices *devices, limber_role role, bool checked, bool wrong,
                               float eye_height, float seconds) {
    float *wait = &detector->wait[role - LIMBER_ROLE_LEFT_HAND];
    if (!checked)
        *wait = 0;
    else if (wrong || (is_tracked(devices, LIMBER_ROLE_HEAD) && is_out_of_reach(devices, role, eye_height)))
        *wait = SETTLING_SECONDS;
    else if (*wait > 0)
        *wait = maxf(*wait - seconds, 0);
    if (*wait > 0)
        devices->loss[role] = LIMBER_LOSS_FLEW_OFF;
}

void lb_flyaway_detect(flyaway_detector *detector, devices *devices, uint32_t trusted, float eye_height,
                       float seconds) {
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_HIPS; role++)
        update_loss(detector, devices, role, is_checked(devices, trusted, role), false, eye_height, seconds);
    uint32_t wrong = check_motion(detector, devices, trusted, eye_height, seconds);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        update_loss(detector, devices, role, detector->was_tracked & role_bit(role), wrong & role_bit(role), eye_height,
                    seconds);
}
