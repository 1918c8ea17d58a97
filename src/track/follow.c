#include "track/follow.h"

#include "base/sized.h"
#include "track/grip.h"
#include "track/leap.h"

#define LONGEST_PERIOD 0.1f // Seconds. A longer silence is a loss, not a slow device.
#define FIRST_PERIOD 0.035f // Assumed until a second sample shows it.
#define OVERDUE_PERIODS 1.6f
#define WEIGHT_RATE 4.0f // A second. A runtime's confidence changes in steps.

enum { MOST_JUMPING = 2 }; // When more trackers jump at once, it is the body that has moved.

static const char *name_of(const limber_device *device) {
    return device->name ? device->name : "";
}

// A calibrated tracker keeps its place whatever role its runtime now gives it, even a hand's.
static limber_role find_calibrated(const limber_device *device, const binding *binding) {
    const char *name = name_of(device);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        const mount *mount = &binding->mount[role];
        bool is_it =
            *mount->name ? is_same_name(name, mount->name) : mount->bound && device->role == mount->runtime_role;
        if (is_it)
            return role;
    }
    return LIMBER_ROLE_UNKNOWN;
}

// The input's devices, by role. The arrays are valid for the roles that are given.
typedef struct roll_call {
    uint32_t given;  // Bits.
    uint32_t joints; // Likewise: those that are given as joints,
    uint32_t jumped; // and the body trackers whose samples have jumped.
    struct answer {
        transform pose; // In the host's world, and valid as far as the loss allows.
        limber_loss loss;
        const limber_device *device;
    } of[LIMBER_ROLE_COUNT];
} roll_call;

limber_loss lb_device_read(const limber_device *device, transform *pose) {
    if (device->flags & LIMBER_DEVICE_ROTATION_LOST || weight_of(device) <= 0)
        return LIMBER_LOSS_FLAGGED;
    float squared = quat_dot(device->pose.rotation, device->pose.rotation);
    if (!is_about_unit(squared))
        return LIMBER_LOSS_INVALID;
    *pose = (transform){device->pose.position, quat_scale(device->pose.rotation, 1 / sqrtf(squared))};
    if (device->flags & LIMBER_DEVICE_POSITION_LOST)
        return LIMBER_LOSS_ROTATION_ONLY;
    return is_place(device->pose.position) ? LIMBER_LOSS_NONE : LIMBER_LOSS_INVALID;
}

static void call_trackers(const limber_input *input, const following *how, const space *space, roll_call *call) {
    const binding *binding = how->binding;
    uint32_t given = 0;
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = sized_element(input->devices, i);
        if (is_body_joint(device))
            continue;
        limber_role role = binding->calibrated ? find_calibrated(device, binding) : LIMBER_ROLE_UNKNOWN;
        bool calibrated = role != LIMBER_ROLE_UNKNOWN ? binding->mount[role].bound : device->role < LIMBER_ROLE_HIPS;
        role = role != LIMBER_ROLE_UNKNOWN ? role : device->role;
        if (role <= LIMBER_ROLE_UNKNOWN || role >= LIMBER_ROLE_COUNT)
            continue;
        struct answer *answer = &call->of[role];
        if (given & role_bit(role) && answer->loss == LIMBER_LOSS_NONE)
            continue; // Of two with one role, the first that is tracked counts.
        given |= role_bit(role);
        answer->device = device;
        answer->loss = calibrated ? lb_device_read(device, &answer->pose) : LIMBER_LOSS_UNCALIBRATED;
        if (answer->loss == LIMBER_LOSS_NONE || answer->loss == LIMBER_LOSS_ROTATION_ONLY)
            answer->pose = lb_preferred_pose(how->prefs, device, answer->pose, space->scale);
    }
    call->given = given;
}

// Whether a role's last sample was a whole one.
static bool is_whole(const followers *followers, limber_role role) {
    return followers->seen & role_bit(role) && followers->of[role].loss == LIMBER_LOSS_NONE;
}

// A joint serves a role while no tracker does. One that is left out of this frame may only be slow.
static void call_joints(const limber_input *input, const followers *followers, roll_call *call) {
    call->joints = 0;
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = sized_element(input->devices, i);
        if (!is_body_joint(device))
            continue;
        uint32_t bit = role_bit(device->role);
        struct answer *answer = &call->of[device->role];
        bool is_served = call->given & bit ? answer->loss == LIMBER_LOSS_NONE
                                           : is_whole(followers, device->role) && !(followers->joints & bit);
        if (is_served)
            continue;
        transform pose = TRANSFORM_IDENTITY;
        limber_loss loss = lb_device_read(device, &pose);
        if (call->given & bit && loss != LIMBER_LOSS_NONE)
            continue;
        *answer = (struct answer){pose, loss, device};
        call->given |= bit;
        call->joints |= bit;
    }
}

// A tracker's samples and a joint's cannot be compared, so a role that goes from one to the other starts afresh.
// Returns the bits of those that do.
static uint32_t switch_kinds(followers *followers, roll_call *call) {
    uint32_t switched = (call->joints ^ followers->joints) & call->given;
    for (limber_role role = LIMBER_ROLE_HIPS; switched >> (unsigned)role; role++) {
        if (!(switched & followers->seen & role_bit(role)) || call->of[role].loss == LIMBER_LOSS_NONE)
            continue;
        switched &= ~role_bit(role); // Only a whole sample takes over.
        call->given &= ~role_bit(role);
    }
    followers->joints ^= switched;
    followers->seen &= ~switched;
    return switched;
}

static bool is_usual_interval(float seconds) {
    return seconds > 1e-3f && seconds <= LONGEST_PERIOD;
}

static float period_after(const follower *follower, float interval) {
    return maxf(interval, 0.8f * follower->period);
}

// Keeps the hands' samples comparable with those to come, after "hands.pose" has changed.
static void convert_samples(followers *followers, const preferences *prefs) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        transform change = lb_hand_pose_change(prefs, side, followers->hand_pose, prefs->hand_pose);
        follower *hand = &followers->of[hand_role(side)];
        hand->sample = transform_mul(hand->sample, change);
        hand->previous = transform_mul(hand->previous, change);
    }
    followers->hand_pose = prefs->hand_pose;
}

// `interval` is since the hand's last sample. A hand that is the host's own is never blended.
static transform blend_hand(followers *followers, limber_role role, const following *how, uint32_t flags,
                            transform pose, float interval) {
    hand_blend *blend = &followers->blend[hand_side(role)];
    int kind = is_wrist(flags) ? HAND_POSE_WRIST : how->prefs->hand_pose;
    if (!(followers->seen & role_bit(role)) || how->exact & role_bit(role))
        *blend = (hand_blend){.kind = (uint8_t)kind};
    if (is_blend_idle(blend, kind))
        return pose;
    transform to_wrist = lb_hand_pose_change(how->prefs, hand_side(role), how->prefs->hand_pose, HAND_POSE_WRIST);
    const follower *hand = &followers->of[role];
    wrist_trail wrists = {transform_mul(hand->previous, to_wrist), transform_mul(hand->sample, to_wrist),
                          hand->interval};
    transform wrist = lb_hand_blend(blend, kind, transform_mul(pose, to_wrist), &wrists, interval);
    return transform_mul(wrist, transform_inverse(to_wrist));
}

static vec3 steady(followers *followers, limber_role role, vec3 place, float interval, bool is_jump) {
    steadier *own = &followers->steadier[role - LIMBER_ROLE_HIPS];
    if (is_usual_interval(interval))
        return lb_steadier_follow(own, place, interval, is_jump);
    lb_steadier_start(own, place);
    return place;
}

static void take(followers *followers, limber_role role, const following *how, const space *space,
                 const roll_call *call, float age) {
    const struct answer *answer = &call->of[role];
    follower *follower = &followers->of[role];
    bool was_whole = is_whole(followers, role), seen = followers->seen & role_bit(role);
    followers->of[role].loss = answer->loss;
    if (answer->loss != LIMBER_LOSS_NONE && answer->loss != LIMBER_LOSS_ROTATION_ONLY)
        return;
    float interval = follower->age - age;
    if (seen && (answer->device->flags & LIMBER_DEVICE_TIMED) && interval < 1e-4f)
        return; // The same sample again, or an older one.

    if (!seen || interval <= LONGEST_PERIOD)
        follower->period = seen ? period_after(follower, interval) : FIRST_PERIOD;
    transform pose = pose_from_world(space, answer->pose);
    if (answer->loss != LIMBER_LOSS_NONE)
        pose.position = follower->sample.position;
    else if (is_hand_role(role))
        pose = blend_hand(followers, role, how, answer->device->flags, pose, interval);
    else if (role >= LIMBER_ROLE_HIPS && !(how->exact & role_bit(role)))
        pose.position = steady(followers, role, pose.position, was_whole ? interval : 0, call->jumped & role_bit(role));
    float weight = weight_of(answer->device);
    follower->weight = was_whole ? move_toward(follower->weight, weight, WEIGHT_RATE * maxf(interval, 0)) : weight;
    follower->previous = follower->sample;
    follower->sample = pose;
    follower->interval = was_whole && is_usual_interval(interval) ? interval : 0;
    follower->age = age;
    followers->seen |= role_bit(role);
}

// Between its samples, a slow device carries on as it was going rather than stopping and jumping.
static transform pose_now(const followers *followers, limber_role role, float prediction) {
    const follower *follower = &followers->of[role];
    transform sample = follower->sample;
    float ahead = minf(follower->age, LONGEST_PERIOD) + prediction;
    if (ahead <= 0 || follower->interval <= 0)
        return sample;
    vec3 step = vec3_sub(sample.position, follower->previous.position);
    vec3 turn = turn_between(follower->previous.rotation, sample.rotation);
    ahead /= follower->interval;
    return (transform){vec3_add_scaled(sample.position, step, ahead),
                       quat_mul(quat_from_turn(vec3_limit(vec3_scale(turn, ahead), 1)), sample.rotation)};
}

static bool is_comparable(const followers *followers, const roll_call *call, limber_role role) {
    return call->given & role_bit(role) && call->of[role].loss == LIMBER_LOSS_NONE && is_whole(followers, role) &&
           followers->of[role].age < 1e-3f;
}

static bool has_head_leapt(const followers *followers, const roll_call *call, const space *space, float seconds) {
    if (!is_comparable(followers, call, LIMBER_ROLE_HEAD))
        return false;
    transform now = pose_from_world(space, call->of[LIMBER_ROLE_HEAD].pose);
    return is_sudden(&followers->of[LIMBER_ROLE_HEAD].sample, &now, seconds);
}

static bool add_leap(const followers *followers, const roll_call *call, const space *space, float seconds,
                     leaps *leaps) {
    transform expected[LIMBER_ROLE_COUNT];
    transform now[LIMBER_ROLE_COUNT];
    uint32_t roles = 0;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_comparable(followers, call, role))
            continue;
        roles |= role_bit(role);
        expected[role] = pose_now(followers, role, minf(seconds, LONGEST_PERIOD));
        now[role] = pose_from_world(space, call->of[role].pose);
    }
    transform leap;
    if (!lb_leap_find(expected, now, roles, &leap))
        return false;
    leap = has_leapt(leaps) ? transform_mul(sum_of_leaps(leaps), leap) : leap;
    quat turn = quat_normalize(leap.rotation);
    *leaps = (struct leaps){leap.position.x, leap.position.z, turn.y, turn.w};
    return true;
}

static uint32_t find_jumps(const followers *followers, const roll_call *call, const space *space, double time,
                           float seconds) {
    uint32_t jumped = 0;
    int count = 0;
    for (limber_role role = LIMBER_ROLE_HIPS; call->given >> (unsigned)role; role++) {
        const struct answer *answer = &call->of[role];
        if (!(call->given & role_bit(role)) || answer->loss != LIMBER_LOSS_NONE || !is_whole(followers, role))
            continue;
        float interval = followers->of[role].age + seconds - age_of(answer->device, time);
        if (lb_steadier_sees_jump(&followers->steadier[role - LIMBER_ROLE_HIPS],
                                  pose_from_world(space, answer->pose).position, interval)) {
            jumped |= role_bit(role);
            count++;
        }
    }
    return count > MOST_JUMPING ? 0 : jumped;
}

static void follow(followers *followers, limber_role role, const roll_call *call, const space *space, double time,
                   const following *how, devices *devices) {
    follower *follower = &followers->of[role];
    limber_loss *loss = &followers->of[role].loss;
    bool given = call->given & role_bit(role);
    follower->age = minf(follower->age + how->seconds, 1e3f);
    if (given)
        take(followers, role, how, space, call, age_of(call->of[role].device, time));
    float patience = given ? 2 * LONGEST_PERIOD : OVERDUE_PERIODS * follower->period;
    bool usable = *loss == LIMBER_LOSS_NONE || *loss == LIMBER_LOSS_ROTATION_ONLY;
    if ((usable || !given) && (!(followers->seen & role_bit(role)) || follower->age > patience))
        *loss = LIMBER_LOSS_ABSENT;
    else if (usable && role >= LIMBER_ROLE_HIPS && !how->binding->mount[role].bound &&
             !(followers->joints & role_bit(role)))
        *loss = LIMBER_LOSS_UNCALIBRATED; // Since its last sample.
    devices->loss[role] = *loss;
    devices->weight[role] = follower->weight;
    if (has_rotation(devices, role))
        devices->pose[role] =
            how->exact & role_bit(role) ? follower->sample : pose_now(followers, role, how->prefs->prediction);
}

void lb_follow_devices(followers *followers, leaps *leaps, const limber_input *input, const following *how,
                       devices *devices, space *space) {
    *space = steady_space(input->play_space, leaps);
    if (followers->hand_pose != how->prefs->hand_pose)
        convert_samples(followers, how->prefs);
    roll_call call;
    call_trackers(input, how, space, &call);
    call_joints(input, followers, &call);
    devices->switched = switch_kinds(followers, &call);
    devices->joints = followers->joints;
    if (has_head_leapt(followers, &call, space, how->seconds) && add_leap(followers, &call, space, how->seconds, leaps))
        *space = steady_space(input->play_space, leaps);
    call.jumped = find_jumps(followers, &call, space, input->time, how->seconds);

    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++) {
        devices->loss[role] = LIMBER_LOSS_ABSENT;
        if (!((call.given | followers->seen) & role_bit(role)))
            continue;
        devices->before[role] = pose_now(followers, role, how->prefs->prediction);
        follow(followers, role, &call, space, input->time, how, devices);
    }
}

bool lb_followers_are_possible(const followers *followers) {
    bool is_so = (uint32_t)followers->hand_pose < HAND_POSE_COUNT;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        is_so = is_so && (uint32_t)followers->of[role].loss <= LIMBER_LOSS_UNCALIBRATED;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        is_so = is_so && *(const unsigned char *)&followers->blend[side].has_just_changed <= 1;
    return is_so;
}
