#include "track/joint_heights.h"

#include "base/smooth.h"
#include "track/devices.h"

#define LEVEL_COSINE 0.985f   // cos(10 degrees). Heights are not learned from a bone that is tilted by more.
#define HALF_LIFE 3.0f        // Seconds.
#define SETTLING_SECONDS 0.5f // Of observation, for a certainty of 1.

// The user's metres. An ankle outside these is not that of a foot on the floor.
#define LOWEST_ANKLE 0.02f
#define HIGHEST_ANKLE 0.15f

static bool is_level(const devices *devices, limber_role role) {
    return is_tracked(devices, role) && quat_up(devices->pose[role].rotation).y > LEVEL_COSINE;
}

static bool is_level_joint(const devices *devices, limber_role role) {
    return devices->joints & role_bit(role) && is_level(devices, role);
}

static void learn(learned_length *length, float metres, float seconds) {
    length->metres = lerp(metres, length->metres, length->certainty * decay(HALF_LIFE, seconds));
    length->certainty = minf(length->certainty + seconds / SETTLING_SECONDS, 1);
}

static void learn_drop(learned_length *drop, const devices *devices, limber_role role, float seconds) {
    if (is_level_joint(devices, role))
        learn(drop, devices->pose[LIMBER_ROLE_HEAD].position.y - devices->pose[role].position.y, seconds);
}

void lb_joint_heights_learn(joint_heights *known, const devices *devices, float floor, float seconds) {
    bool is_bent = is_tracked(devices, LIMBER_ROLE_CHEST) && !is_level(devices, LIMBER_ROLE_CHEST) &&
                   devices->joints & role_bit(LIMBER_ROLE_CHEST);
    if (is_level(devices, LIMBER_ROLE_HEAD) && !is_bent) {
        learn_drop(&known->hips_drop, devices, LIMBER_ROLE_HIPS, seconds);
        learn_drop(&known->chest_drop, devices, LIMBER_ROLE_CHEST, seconds);
    }
    if (!is_level_joint(devices, LIMBER_ROLE_LEFT_FOOT) || !is_level_joint(devices, LIMBER_ROLE_RIGHT_FOOT))
        return;
    const transform *feet = &devices->pose[LIMBER_ROLE_LEFT_FOOT];
    float height = minf(feet[LIMBER_LEFT].position.y, feet[LIMBER_RIGHT].position.y) - floor;
    if (height > LOWEST_ANKLE && height < HIGHEST_ANKLE)
        learn(&known->ankle_height, height, seconds);
}
