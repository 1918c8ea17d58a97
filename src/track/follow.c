#include "track/follow.h"

#include "base/sized.h"
#include "track/input.h"

#define LONGEST_PERIOD 0.1f // Seconds. A longer silence is a loss, not a slow device.
#define FIRST_PERIOD 0.035f // Assumed until a second sample shows it.
#define OVERDUE_PERIODS 1.6f

static const char *name_of(const limber_device *device) {
    return device->size >= offsetof(limber_device, time) && device->name ? device->name : "";
}

// A calibrated tracker keeps its place whatever role its runtime now gives it, even a hand's.
static limber_role find_role(const limber_device *device, const binding *binding, bool *calibrated) {
    const char *name = name_of(device);
    for (limber_role role = LIMBER_ROLE_HIPS; binding->calibrated && role < LIMBER_ROLE_COUNT; role++) {
        const mount *mount = &binding->mount[role];
        bool is_it = *mount->name ? *name == *mount->name && strcmp(name, mount->name) == 0
                                  : mount->bound && device->role == mount->runtime_role;
        if (is_it) {
            *calibrated = mount->bound;
            return role;
        }
    }
    *calibrated = device->role < LIMBER_ROLE_HIPS;
    return device->role > LIMBER_ROLE_UNKNOWN && device->role < LIMBER_ROLE_COUNT ? device->role : LIMBER_ROLE_UNKNOWN;
}

static limber_loss loss_of(const limber_device *device) {
    if (device->flags & LIMBER_DEVICE_ROTATION_LOST)
        return LIMBER_LOSS_FLAGGED;
    if (!is_rotation(device->pose.rotation))
        return LIMBER_LOSS_INVALID;
    if (device->flags & LIMBER_DEVICE_POSITION_LOST)
        return LIMBER_LOSS_ROTATION_ONLY;
    return is_place(device->pose.position) ? LIMBER_LOSS_NONE : LIMBER_LOSS_INVALID;
}

static void take(follower *follower, const limber_device *device, limber_loss loss, float age) {
    bool was_whole = follower->seen && follower->loss == LIMBER_LOSS_NONE;
    follower->loss = loss;
    if (loss != LIMBER_LOSS_NONE && loss != LIMBER_LOSS_ROTATION_ONLY)
        return;
    float interval = follower->age - age;
    if (follower->seen && (device->flags & LIMBER_DEVICE_TIMED) && interval < 1e-4f)
        return; // The same sample again, or an older one.

    if (!follower->seen || interval <= LONGEST_PERIOD)
        follower->period = follower->seen ? greater(interval, 0.8f * follower->period) : FIRST_PERIOD;
    follower->previous = follower->sample;
    follower->sample.rotation = quat_normalize(device->pose.rotation);
    if (loss == LIMBER_LOSS_NONE)
        follower->sample.position = device->pose.position;
    follower->interval = was_whole && interval > 1e-3f && interval <= LONGEST_PERIOD ? interval : 0;
    follower->age = age;
    follower->seen = true;
}

// Between its samples, a slow device carries on as it was going rather than stopping and jumping.
static transform pose_now(const follower *follower, float prediction) {
    float ahead = lesser(follower->age, LONGEST_PERIOD) + prediction;
    if (ahead <= 0 || follower->interval <= 0)
        return follower->sample;
    float steps = ahead / follower->interval;
    vec3 turn = quat_to_turn(quat_mul(follower->sample.rotation, quat_inverse(follower->previous.rotation)));
    return (transform){vec3_lerp(follower->previous.position, follower->sample.position, 1 + steps),
                       quat_mul(quat_from_turn(vec3_limit(vec3_scale(turn, steps), 1)), follower->sample.rotation)};
}

void lb_follow_devices(follower *followers, const limber_input *input, const binding *binding, float seconds,
                       float prediction, devices *devices) {
    const limber_device *given[LIMBER_ROLE_COUNT] = {0};
    limber_loss loss[LIMBER_ROLE_COUNT] = {0};
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = sized_element(input->devices, i);
        bool calibrated = false;
        limber_role role = find_role(device, binding, &calibrated);
        if (given[role] && loss[role] == LIMBER_LOSS_NONE)
            continue; // Of two with one role, the first that is tracked counts.
        given[role] = device;
        loss[role] = calibrated ? loss_of(device) : LIMBER_LOSS_UNCALIBRATED;
    }

    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        follower *follower = &followers[role];
        devices->loss[role] = LIMBER_LOSS_ABSENT;
        if (!given[role] && !follower->seen)
            continue;
        follower->age = lesser(follower->age + seconds, 1e3f);
        if (given[role])
            take(follower, given[role], loss[role], age_of(given[role], input->time));
        float patience = given[role] ? 2 * LONGEST_PERIOD : OVERDUE_PERIODS * follower->period;
        bool usable = follower->loss == LIMBER_LOSS_NONE || follower->loss == LIMBER_LOSS_ROTATION_ONLY;
        if ((usable || !given[role]) && (!follower->seen || follower->age > patience))
            follower->loss = LIMBER_LOSS_ABSENT;
        devices->loss[role] = follower->loss;
        if (has_rotation(devices, role))
            devices->pose[role] = pose_now(follower, prediction);
    }
}
