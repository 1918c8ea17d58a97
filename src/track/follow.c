#include "track/follow.h"

#include "base/sized.h"
#include "base/slew.h"
#include "track/grip.h"
#include "track/leap.h"

#define LONGEST_PERIOD 0.1f // Seconds. A longer silence is a loss, not a slow device.
#define FIRST_PERIOD 0.035f // Assumed until a second sample shows it.
#define OVERDUE_PERIODS 1.6f

#define POINT_COUNT 3U
#define THREE_POINTS (role_bit(LIMBER_ROLE_HIPS) - role_bit(LIMBER_ROLE_HEAD)) // The bits of the head and hands.

static const char *name_of(const limber_device *device) {
    return device->size >= offsetof(limber_device, time) && device->name ? device->name : "";
}

// A calibrated tracker keeps its place whatever role its runtime now gives it, even a hand's.
static limber_role find_calibrated(const limber_device *device, const binding *binding) {
    const char *name = name_of(device);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        const mount *mount = &binding->mount[role];
        bool is_it = *mount->name ? *name == *mount->name && strcmp(name, mount->name) == 0
                                  : mount->bound && device->role == mount->runtime_role;
        if (is_it)
            return role;
    }
    return LIMBER_ROLE_UNKNOWN;
}

// The input's devices, by role. The arrays are valid for the roles that are given.
typedef struct roll_call {
    uint32_t given; // Bits.
    struct answer {
        transform pose; // In the host's world, and valid as far as the loss allows.
        limber_loss loss;
        const limber_device *device;
    } of[LIMBER_ROLE_COUNT];
} roll_call;

static inline limber_loss read_pose(const limber_device *device, transform *pose) {
    if (device->flags & LIMBER_DEVICE_ROTATION_LOST)
        return LIMBER_LOSS_FLAGGED;
    quad rotation = quad_load(&device->pose.rotation);
    float squared = quad_dot(rotation, rotation);
    if (!is_about_unit(squared))
        return LIMBER_LOSS_INVALID;
    quad_store_transform(pose, quad_position(&device->pose), quad_scale(rotation, 1 / sqrtf(squared)));
    if (device->flags & LIMBER_DEVICE_POSITION_LOST)
        return LIMBER_LOSS_ROTATION_ONLY;
    return is_place(device->pose.position) ? LIMBER_LOSS_NONE : LIMBER_LOSS_INVALID;
}

static void call_roll(const limber_input *input, const following *how, const space *space, roll_call *call) {
    const binding *binding = how->binding;
    uint32_t given = 0;
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = sized_element(input->devices, i);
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
        answer->loss = calibrated ? read_pose(device, &answer->pose) : LIMBER_LOSS_UNCALIBRATED;
        if (answer->loss == LIMBER_LOSS_NONE || answer->loss == LIMBER_LOSS_ROTATION_ONLY)
            answer->pose = lb_preferred_pose(how->prefs, device, answer->pose, space->scale);
    }
    call->given = given;
}

// Whether a role's last sample was a whole one.
static bool is_whole(const followers *followers, limber_role role) {
    return followers->seen & role_bit(role) && followers->loss[role - LIMBER_ROLE_HEAD] == LIMBER_LOSS_NONE;
}

static void keep_pace(struct pace *pace, const transform *was, const transform *now, float interval) {
    float rate = interval > 0 ? 1 / interval : 0;
    pace->step = brief_from_vec3(vec3_scale(vec3_sub(now->position, was->position), rate));
    pace->turn = brief_from_vec3(vec3_scale(turn_between(was->rotation, now->rotation), rate));
}

// `interval` is since the last sample, or 0 if that is not one to go by.
static inline void keep_sample(followers *followers, limber_role role, const transform *pose, float interval) {
    transform *sample = &followers->FOLLOWER_OF(role).sample;
    if (role < LIMBER_ROLE_HIPS) {
        followers->trail[role - LIMBER_ROLE_HEAD].previous = *sample;
        followers->trail[role - LIMBER_ROLE_HEAD].interval = interval;
    } else {
        keep_pace(&followers->pace[role - LIMBER_ROLE_HIPS], sample, pose, interval);
    }
    *sample = *pose;
}

static inline bool is_usual_interval(float seconds) {
    return seconds > 1e-3f && seconds <= LONGEST_PERIOD;
}

static inline float period_after(const follower *follower, float interval) {
    return greater(interval, 0.8f * follower->period);
}

// Keeps the hands' samples comparable with those to come, after "hands.pose" has changed.
static void convert_samples(followers *followers, const preferences *prefs) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        transform change = lb_hand_pose_change(prefs, side, followers->hand_pose, prefs->hand_pose);
        transform *sample = &followers->FOLLOWER_OF(hand_role(side)).sample;
        transform *previous = &followers->trail[hand_role(side) - LIMBER_ROLE_HEAD].previous;
        *sample = transform_mul(*sample, change);
        *previous = transform_mul(*previous, change);
    }
    followers->hand_pose = (uint8_t)prefs->hand_pose;
}

// `interval` is since the hand's last sample. A hand that is the host's own is never blended.
static transform blend_hand(followers *followers, limber_role role, const following *how, uint32_t flags,
                            transform pose, float interval) {
    hand_blend *blend = &followers->blend[hand_side(role)];
    int kind = flags & LIMBER_DEVICE_WRIST ? HAND_POSE_WRIST : how->prefs->hand_pose;
    if (!(followers->seen & role_bit(role)) || how->exact & role_bit(role))
        *blend = (hand_blend){.kind = (uint8_t)kind};
    if (is_blend_idle(blend, kind))
        return pose;
    transform to_wrist = lb_hand_pose_change(how->prefs, hand_side(role), how->prefs->hand_pose, HAND_POSE_WRIST);
    const struct trail *trail = &followers->trail[role - LIMBER_ROLE_HEAD];
    wrist_trail wrists = {transform_mul(trail->previous, to_wrist),
                          transform_mul(followers->FOLLOWER_OF(role).sample, to_wrist), trail->interval};
    transform wrist = lb_hand_blend(blend, kind, transform_mul(pose, to_wrist), &wrists, interval);
    return transform_mul(wrist, transform_inverse(to_wrist));
}

static void take(followers *followers, limber_role role, const following *how, const space *space,
                 const struct answer *answer, float age) {
    follower *follower = &followers->FOLLOWER_OF(role);
    bool was_whole = is_whole(followers, role), seen = followers->seen & role_bit(role);
    followers->loss[role - LIMBER_ROLE_HEAD] = (uint8_t)answer->loss;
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
    keep_sample(followers, role, &pose, was_whole && is_usual_interval(interval) ? interval : 0);
    follower->age = age;
    followers->seen |= (uint16_t)role_bit(role);
}

// Between its samples, a slow device carries on as it was going rather than stopping and jumping.
static transform pose_now(const followers *followers, limber_role role, float prediction) {
    const follower *follower = &followers->FOLLOWER_OF(role);
    transform sample = follower->sample;
    float ahead = lesser(follower->age, LONGEST_PERIOD) + prediction;
    if (ahead <= 0)
        return sample;
    vec3 step, turn;
    if (role < LIMBER_ROLE_HIPS) {
        const struct trail *trail = &followers->trail[role - LIMBER_ROLE_HEAD];
        if (trail->interval <= 0)
            return sample;
        step = vec3_sub(sample.position, trail->previous.position);
        turn = turn_between(trail->previous.rotation, sample.rotation);
        ahead /= trail->interval;
    } else {
        step = brief_to_vec3(followers->pace[role - LIMBER_ROLE_HIPS].step);
        turn = brief_to_vec3(followers->pace[role - LIMBER_ROLE_HIPS].turn);
    }
    return (transform){vec3_add_scaled(sample.position, step, ahead),
                       quat_mul(quat_from_turn(vec3_limit(vec3_scale(turn, ahead), 1)), sample.rotation)};
}

static inline bool is_comparable(const followers *followers, const roll_call *call, limber_role role) {
    return call->given & role_bit(role) && call->of[role].loss == LIMBER_LOSS_NONE && is_whole(followers, role) &&
           followers->FOLLOWER_OF(role).age < 1e-3f;
}

static bool has_head_leapt(const followers *followers, const roll_call *call, const space *space, float seconds) {
    if (!is_comparable(followers, call, LIMBER_ROLE_HEAD))
        return false;
    transform now = pose_from_world(space, call->of[LIMBER_ROLE_HEAD].pose);
    return is_sudden(&followers->FOLLOWER_OF(LIMBER_ROLE_HEAD).sample, &now, seconds);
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
        expected[role] = pose_now(followers, role, lesser(seconds, LONGEST_PERIOD));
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

static void follow(followers *followers, limber_role role, const roll_call *call, const space *space, double time,
                   const following *how, devices *devices) {
    follower *follower = &followers->FOLLOWER_OF(role);
    uint8_t *loss = &followers->loss[role - LIMBER_ROLE_HEAD];
    bool given = call->given & role_bit(role);
    follower->age = lesser(follower->age + how->seconds, 1e3f);
    if (given)
        take(followers, role, how, space, &call->of[role], age_of(call->of[role].device, time));
    float patience = given ? 2 * LONGEST_PERIOD : OVERDUE_PERIODS * follower->period;
    bool usable = *loss == LIMBER_LOSS_NONE || *loss == LIMBER_LOSS_ROTATION_ONLY;
    if ((usable || !given) && (!(followers->seen & role_bit(role)) || follower->age > patience))
        *loss = LIMBER_LOSS_ABSENT;
    else if (usable && role >= LIMBER_ROLE_HIPS && !how->binding->mount[role].bound)
        *loss = LIMBER_LOSS_UNCALIBRATED; // Since its last sample.
    devices->loss[role] = *loss;
    if (has_rotation(devices, role))
        devices->pose[role] =
            how->exact & role_bit(role) ? follower->sample : pose_now(followers, role, how->prefs->prediction);
}

// Reads the head and both hands, if the input is those alone, whole and of this very moment.
static inline bool read_three_points(const limber_input *input, const binding *binding, transform *poses) {
    uint32_t given = 0;
    for (size_t i = 0; i < POINT_COUNT; i++) {
        const limber_device *device = sized_element(input->devices, i);
        limber_role role = device->role;
        if (device->flags || role < LIMBER_ROLE_HEAD || role >= LIMBER_ROLE_HIPS ||
            read_pose(device, &poses[role]) != LIMBER_LOSS_NONE)
            return false;
        given |= role_bit(role);
    }
    for (size_t i = 0; binding->calibrated && i < POINT_COUNT; i++)
        if (find_calibrated(sized_element(input->devices, i), binding) != LIMBER_ROLE_UNKNOWN)
            return false;
    return given == THREE_POINTS;
}

// What all the rest comes to in the usual frame, which has three plain devices, as the last had. False for any other.
static inline bool follow_three_points(followers *followers, const limber_input *input, const following *how,
                                       const space *space, devices *devices) {
    if (input->device_count != POINT_COUNT || followers->seen != THREE_POINTS || how->prefs->prediction > 0 ||
        !is_usual_interval(how->seconds))
        return false;
    for (size_t i = 0; i < POINT_COUNT; i++)
        if (followers->loss[i] != LIMBER_LOSS_NONE || followers->FOLLOWER_OF(LIMBER_ROLE_HEAD + i).age > 0)
            return false;
    if (followers->idle_pose != 1 << how->prefs->hand_pose)
        return false;
    if (!read_three_points(input, how->binding, devices->pose))
        return false;
    for (limber_role role = LIMBER_ROLE_HEAD; !space->is_world && role < LIMBER_ROLE_HIPS; role++)
        devices->pose[role] = pose_from_world(space, devices->pose[role]);
    if (is_sudden(&followers->FOLLOWER_OF(LIMBER_ROLE_HEAD).sample, &devices->pose[LIMBER_ROLE_HEAD], how->seconds))
        return false;

    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_HIPS; role++) {
        follower *follower = &followers->FOLLOWER_OF(role);
        keep_sample(followers, role, &devices->pose[role], how->seconds);
        follower->period = period_after(follower, how->seconds);
        devices->loss[role] = LIMBER_LOSS_NONE;
    }
    return true;
}

static void follow_any(followers *followers, leaps *leaps, const limber_input *input, const following *how,
                       devices *devices, space *space) {
    int kind = how->prefs->hand_pose;
    if (followers->hand_pose != kind)
        convert_samples(followers, how->prefs);
    roll_call call;
    call_roll(input, how, space, &call);
    if (has_head_leapt(followers, &call, space, how->seconds) && add_leap(followers, &call, space, how->seconds, leaps))
        *space = steady_space(input->play_space, leaps);

    uint32_t known = call.given | followers->seen;
    if (known > THREE_POINTS) {
        devices->end = LIMBER_ROLE_COUNT;
        for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
            devices->before[role] = pose_now(followers, role, how->prefs->prediction);
    }
    for (limber_role role = LIMBER_ROLE_HEAD; role < devices->end; role++)
        if (known & role_bit(role))
            follow(followers, role, &call, space, input->time, how, devices);
    bool is_idle =
        is_blend_idle(&followers->blend[LIMBER_LEFT], kind) && is_blend_idle(&followers->blend[LIMBER_RIGHT], kind);
    followers->idle_pose = (uint8_t)(is_idle << kind);
}

void lb_follow_devices(followers *followers, leaps *leaps, const limber_input *input, const following *how,
                       devices *devices, space *space) {
    *space = steady_space(input->play_space, leaps);
    devices->end = LIMBER_ROLE_HIPS;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        devices->loss[role] = LIMBER_LOSS_ABSENT;
    if (!follow_three_points(followers, input, how, space, devices))
        follow_any(followers, leaps, input, how, devices, space);
}
