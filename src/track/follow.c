#include "track/follow.h"

#include "base/sized.h"
#include "track/leap.h"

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

static transform steady_pose(const space *space, const limber_device *device) {
    return pose_from_world(space, (transform){device->pose.position, quat_normalize(device->pose.rotation)});
}

static void take(follower *follower, const space *space, const limber_device *device, limber_loss loss, float age) {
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
    transform pose = steady_pose(space, device);
    follower->sample.rotation = pose.rotation;
    if (loss == LIMBER_LOSS_NONE)
        follower->sample.position = pose.position;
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

// The input's devices, by role.
typedef struct roll_call {
    const limber_device *given[LIMBER_ROLE_COUNT];
    limber_loss loss[LIMBER_ROLE_COUNT];
} roll_call;

static bool is_comparable(const follower *followers, const roll_call *call, limber_role role) {
    const follower *follower = &followers[role];
    return call->given[role] && call->loss[role] == LIMBER_LOSS_NONE && follower->seen &&
           follower->loss == LIMBER_LOSS_NONE && follower->age < 1e-3f;
}

static bool find_leap(const follower *followers, const roll_call *call, const space *space, float seconds,
                      transform *leap) {
    if (!is_comparable(followers, call, LIMBER_ROLE_HEAD) ||
        !is_sudden(followers[LIMBER_ROLE_HEAD].sample, steady_pose(space, call->given[LIMBER_ROLE_HEAD]), seconds))
        return false;
    transform expected[LIMBER_ROLE_COUNT];
    transform now[LIMBER_ROLE_COUNT];
    uint32_t roles = 0;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_comparable(followers, call, role))
            continue;
        roles |= role_bit(role);
        expected[role] = pose_now(&followers[role], lesser(seconds, LONGEST_PERIOD));
        now[role] = steady_pose(space, call->given[role]);
    }
    return lb_leap_find(expected, now, roles, leap);
}

static space find_space(const follower *followers, leaps *leaps, const limber_input *input, const roll_call *call,
                        float seconds) {
    space announced = space_of(input);
    space found = leaps->any ? space_after(&announced, leaps->sum) : announced;
    transform leap;
    if (!find_leap(followers, call, &found, seconds, &leap))
        return found;
    leap = leaps->any ? transform_mul(leaps->sum, leap) : leap;
    *leaps = (struct leaps){{leap.position, quat_normalize(leap.rotation)}, true};
    return space_after(&announced, leaps->sum);
}

space lb_follow_devices(follower *followers, leaps *leaps, const limber_input *input, following how, devices *devices) {
    roll_call call = {0};
    const limber_device **given = call.given;
    limber_loss *loss = call.loss;
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = sized_element(input->devices, i);
        bool calibrated = false;
        limber_role role = find_role(device, how.binding, &calibrated);
        if (given[role] && loss[role] == LIMBER_LOSS_NONE)
            continue; // Of two with one role, the first that is tracked counts.
        given[role] = device;
        loss[role] = calibrated ? loss_of(device) : LIMBER_LOSS_UNCALIBRATED;
    }

    space space = find_space(followers, leaps, input, &call, how.seconds);
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        follower *follower = &followers[role];
        devices->loss[role] = LIMBER_LOSS_ABSENT;
        if (!given[role] && !follower->seen)
            continue;
        follower->age = lesser(follower->age + how.seconds, 1e3f);
        if (given[role])
            take(follower, &space, given[role], loss[role], age_of(given[role], input->time));
        float patience = given[role] ? 2 * LONGEST_PERIOD : OVERDUE_PERIODS * follower->period;
        bool usable = follower->loss == LIMBER_LOSS_NONE || follower->loss == LIMBER_LOSS_ROTATION_ONLY;
        if ((usable || !given[role]) && (!follower->seen || follower->age > patience))
            follower->loss = LIMBER_LOSS_ABSENT;
        devices->loss[role] = follower->loss;
        if (has_rotation(devices, role))
            devices->pose[role] = how.exact & role_bit(role) ? follower->sample : pose_now(follower, how.prediction);
    }
    return space;
}
