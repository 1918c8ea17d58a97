#include "track/follow.h"

#include "base/sized.h"
#include "track/grip.h"
#include "track/teleport.h"

#define LONGEST_PERIOD 0.1f  // Seconds. A longer silence is a loss, not a slow device.
#define FIRST_PERIOD 0.035f  // Seconds. The period that is assumed until a second sample shows it.
#define OVERDUE_PERIODS 1.6f // A device that is left out of the input for so many of its periods is lost.
#define PERIOD_KEPT 0.8f // The estimate of a period rises at once, but falls to no less than this share at a sample.
#define SHORTEST_PERIOD 1e-3f    // Seconds. Samples that are closer give no useful velocity.
#define SAME_TIME 1e-4f          // Seconds. Two samples that are closer are the same one.
#define MOST_EXTRAPOLATED_TURN 1 // Radians.
#define WEIGHT_RATE 4.0f         // The most that a weight changes in a second. A runtime's confidence comes in steps.

enum { MOST_JUMPING = 2 }; // When more trackers jump at once, it is the body that has moved.

static const char *name_of(const limber_device *device) {
    return device->name ? device->name : "";
}

// A calibrated tracker keeps its role whatever role its runtime now gives it, even a hand's.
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

// The input's devices, by role. The array is valid for the roles that are given.
typedef struct role_inputs {
    uint32_t given;  // The set of roles that have a device in this frame.
    uint32_t joints; // Those of them that are given as joints.
    uint32_t jumped; // The body trackers whose samples are outliers.
    struct role_input {
        transform pose; // In the host's world, and valid as far as the loss allows.
        limber_loss loss;
        const limber_device *device;
    } of[LIMBER_ROLE_COUNT];
} role_inputs;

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

static void read_trackers(const limber_input *input, const follow_setup *setup, const space *space,
                          role_inputs *inputs) {
    const binding *binding = setup->binding;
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
        struct role_input *entry = &inputs->of[role];
        if (given & role_bit(role) && entry->loss == LIMBER_LOSS_NONE)
            continue; // Of two with one role, the first that is tracked counts.
        given |= role_bit(role);
        entry->device = device;
        entry->loss = calibrated ? lb_device_read(device, &entry->pose) : LIMBER_LOSS_UNCALIBRATED;
        if (entry->loss == LIMBER_LOSS_NONE || entry->loss == LIMBER_LOSS_ROTATION_ONLY)
            entry->pose = lb_preferred_pose(setup->prefs, device, entry->pose, space->scale);
    }
    inputs->given = given;
}

// Whether a role's last sample had both a position and a rotation.
static bool was_tracked(const followers *followers, limber_role role) {
    return followers->seen & role_bit(role) && followers->of[role].loss == LIMBER_LOSS_NONE;
}

// A joint serves a role while no tracker does. A tracker that is left out of this frame may only be slow, so it keeps
// the role until it is lost.
static void read_joints(const limber_input *input, const followers *followers, role_inputs *inputs) {
    inputs->joints = 0;
    for (uint32_t i = 0; i < input->device_count; i++) {
        const limber_device *device = sized_element(input->devices, i);
        if (!is_body_joint(device))
            continue;
        uint32_t bit = role_bit(device->role);
        struct role_input *entry = &inputs->of[device->role];
        bool is_served = inputs->given & bit ? entry->loss == LIMBER_LOSS_NONE
                                             : was_tracked(followers, device->role) && !(followers->joints & bit);
        if (is_served)
            continue;
        transform pose = TRANSFORM_IDENTITY;
        limber_loss loss = lb_device_read(device, &pose);
        if (inputs->given & bit && loss != LIMBER_LOSS_NONE)
            continue;
        *entry = (struct role_input){pose, loss, device};
        inputs->given |= bit;
        inputs->joints |= bit;
    }
}

// A tracker's samples and a joint's cannot be compared, so a role that changes between them starts afresh. Returns the
// set of roles that do.
static uint32_t switch_kinds(followers *followers, role_inputs *inputs) {
    uint32_t switched = (inputs->joints ^ followers->joints) & inputs->given;
    for (limber_role role = LIMBER_ROLE_HIPS; switched >> (unsigned)role; role++) {
        if (!(switched & followers->seen & role_bit(role)) || inputs->of[role].loss == LIMBER_LOSS_NONE)
            continue;
        switched &= ~role_bit(role); // Only a fully tracked sample takes over.
        inputs->given &= ~role_bit(role);
    }
    followers->joints ^= switched;
    followers->seen &= ~switched;
    return switched;
}

static bool is_usual_interval(float seconds) {
    return seconds > SHORTEST_PERIOD && seconds <= LONGEST_PERIOD;
}

static float period_after(const follower *follower, float interval) {
    return maxf(interval, PERIOD_KEPT * follower->period);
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

// `interval` is the seconds since the hand's last sample. A hand that the host owns is never blended.
static transform blend_hand(followers *followers, limber_role role, const follow_setup *setup, uint32_t flags,
                            transform pose, float interval) {
    hand_blend *blend = &followers->blend[hand_side(role)];
    int kind = is_wrist(flags) ? HAND_POSE_WRIST : setup->prefs->hand_pose;
    if (!(followers->seen & role_bit(role)) || setup->exact & role_bit(role))
        *blend = (hand_blend){.kind = (uint8_t)kind};
    if (is_blend_idle(blend, kind))
        return pose;
    transform to_wrist = lb_hand_pose_change(setup->prefs, hand_side(role), setup->prefs->hand_pose, HAND_POSE_WRIST);
    const follower *hand = &followers->of[role];
    wrist_trail wrists = {transform_mul(hand->previous, to_wrist), transform_mul(hand->sample, to_wrist),
                          hand->interval};
    transform wrist = lb_hand_blend(blend, kind, transform_mul(pose, to_wrist), &wrists, interval);
    return transform_mul(wrist, transform_inverse(to_wrist));
}

static vec3 filter_position(followers *followers, limber_role role, vec3 position, float interval, bool is_jump) {
    outlier_filter *filter = &followers->filters[role - LIMBER_ROLE_HIPS];
    if (is_usual_interval(interval))
        return lb_outlier_filter_update(filter, position, interval, is_jump);
    lb_outlier_filter_start(filter, position);
    return position;
}

static void take_sample(followers *followers, limber_role role, const follow_setup *setup, const space *space,
                        const role_inputs *inputs, float age) {
    const struct role_input *entry = &inputs->of[role];
    follower *follower = &followers->of[role];
    bool had_pose = was_tracked(followers, role), seen = followers->seen & role_bit(role);
    followers->of[role].loss = entry->loss;
    if (entry->loss != LIMBER_LOSS_NONE && entry->loss != LIMBER_LOSS_ROTATION_ONLY)
        return;
    float interval = follower->age - age;
    if (seen && (entry->device->flags & LIMBER_DEVICE_TIMED) && interval < SAME_TIME)
        return; // The same sample again, or an older one.

    if (!seen || interval <= LONGEST_PERIOD)
        follower->period = seen ? period_after(follower, interval) : FIRST_PERIOD;
    transform pose = pose_from_world(space, entry->pose);
    if (entry->loss != LIMBER_LOSS_NONE)
        pose.position = follower->sample.position;
    else if (is_hand_role(role))
        pose = blend_hand(followers, role, setup, entry->device->flags, pose, interval);
    else if (role >= LIMBER_ROLE_HIPS && !(setup->exact & role_bit(role)))
        pose.position =
            filter_position(followers, role, pose.position, had_pose ? interval : 0, inputs->jumped & role_bit(role));
    float weight = weight_of(entry->device);
    follower->weight = had_pose ? move_toward(follower->weight, weight, WEIGHT_RATE * maxf(interval, 0)) : weight;
    follower->previous = follower->sample;
    follower->sample = pose;
    follower->interval = had_pose && is_usual_interval(interval) ? interval : 0;
    follower->age = age;
    followers->seen |= role_bit(role);
}

// Extrapolates a role's last two samples to `prediction` seconds after the frame, so that a slow device does not stop
// and jump.
static transform pose_now(const followers *followers, limber_role role, float prediction) {
    const follower *follower = &followers->of[role];
    transform sample = follower->sample;
    float ahead = minf(follower->age, LONGEST_PERIOD) + prediction;
    if (ahead <= 0 || follower->interval <= 0)
        return sample;
    vec3 step = vec3_sub(sample.position, follower->previous.position);
    vec3 turn = turn_between(follower->previous.rotation, sample.rotation);
    ahead /= follower->interval;
    return (transform){
        vec3_add_scaled(sample.position, step, ahead),
        quat_mul(quat_from_turn(vec3_limit(vec3_scale(turn, ahead), MOST_EXTRAPOLATED_TURN)), sample.rotation)};
}

static bool is_comparable(const followers *followers, const role_inputs *inputs, limber_role role) {
    return inputs->given & role_bit(role) && inputs->of[role].loss == LIMBER_LOSS_NONE &&
           was_tracked(followers, role) && followers->of[role].age < SHORTEST_PERIOD;
}

static bool is_head_move_sudden(const followers *followers, const role_inputs *inputs, const space *space,
                                float seconds) {
    if (!is_comparable(followers, inputs, LIMBER_ROLE_HEAD))
        return false;
    transform now = pose_from_world(space, inputs->of[LIMBER_ROLE_HEAD].pose);
    return is_sudden(&followers->of[LIMBER_ROLE_HEAD].sample, &now, seconds);
}

static bool add_teleport(const followers *followers, const role_inputs *inputs, const space *space, float seconds,
                         teleports *teleports) {
    transform expected[LIMBER_ROLE_COUNT];
    transform now[LIMBER_ROLE_COUNT];
    uint32_t roles = 0;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_comparable(followers, inputs, role))
            continue;
        roles |= role_bit(role);
        expected[role] = pose_now(followers, role, minf(seconds, LONGEST_PERIOD));
        now[role] = pose_from_world(space, inputs->of[role].pose);
    }
    transform teleport;
    if (!lb_teleport_find(expected, now, roles, &teleport))
        return false;
    teleport = has_teleported(teleports) ? transform_mul(sum_of_teleports(teleports), teleport) : teleport;
    quat turn = quat_normalize(teleport.rotation);
    *teleports = (struct teleports){teleport.position.x, teleport.position.z, turn.y, turn.w};
    return true;
}

static uint32_t find_jumps(const followers *followers, const role_inputs *inputs, const space *space, double time,
                           float seconds) {
    uint32_t jumped = 0;
    int count = 0;
    for (limber_role role = LIMBER_ROLE_HIPS; inputs->given >> (unsigned)role; role++) {
        const struct role_input *entry = &inputs->of[role];
        if (!(inputs->given & role_bit(role)) || entry->loss != LIMBER_LOSS_NONE || !was_tracked(followers, role))
            continue;
        float interval = followers->of[role].age + seconds - age_of(entry->device, time);
        if (lb_outlier_filter_is_jump(&followers->filters[role - LIMBER_ROLE_HIPS],
                                      pose_from_world(space, entry->pose).position, interval)) {
            jumped |= role_bit(role);
            count++;
        }
    }
    return count > MOST_JUMPING ? 0 : jumped;
}

static void follow(followers *followers, limber_role role, const role_inputs *inputs, const space *space, double time,
                   const follow_setup *setup, devices *devices) {
    follower *follower = &followers->of[role];
    limber_loss *loss = &followers->of[role].loss;
    bool given = inputs->given & role_bit(role);
    follower->age = minf(follower->age + setup->seconds, OLDEST_AGE);
    if (given)
        take_sample(followers, role, setup, space, inputs, age_of(inputs->of[role].device, time));
    float timeout = given ? 2 * LONGEST_PERIOD : OVERDUE_PERIODS * follower->period;
    bool usable = *loss == LIMBER_LOSS_NONE || *loss == LIMBER_LOSS_ROTATION_ONLY;
    if ((usable || !given) && (!(followers->seen & role_bit(role)) || follower->age > timeout))
        *loss = LIMBER_LOSS_ABSENT;
    else if (usable && role >= LIMBER_ROLE_HIPS && !setup->binding->mount[role].bound &&
             !(followers->joints & role_bit(role)))
        *loss = LIMBER_LOSS_UNCALIBRATED; // Since its last sample.
    devices->loss[role] = *loss;
    devices->weight[role] = follower->weight;
    if (has_rotation(devices, role))
        devices->pose[role] =
            setup->exact & role_bit(role) ? follower->sample : pose_now(followers, role, setup->prefs->prediction);
}

void lb_follow_devices(followers *followers, teleports *teleports, const limber_input *input, const follow_setup *setup,
                       devices *devices, space *space) {
    *space = steady_space(input->play_space, teleports);
    if (followers->hand_pose != setup->prefs->hand_pose)
        convert_samples(followers, setup->prefs);
    role_inputs inputs;
    read_trackers(input, setup, space, &inputs);
    read_joints(input, followers, &inputs);
    devices->switched = switch_kinds(followers, &inputs);
    devices->joints = followers->joints;
    if (is_head_move_sudden(followers, &inputs, space, setup->seconds) &&
        add_teleport(followers, &inputs, space, setup->seconds, teleports))
        *space = steady_space(input->play_space, teleports);
    inputs.jumped = find_jumps(followers, &inputs, space, input->time, setup->seconds);

    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++) {
        devices->loss[role] = LIMBER_LOSS_ABSENT;
        if (!((inputs.given | followers->seen) & role_bit(role)))
            continue;
        devices->before[role] = pose_now(followers, role, setup->prefs->prediction);
        follow(followers, role, &inputs, space, input->time, setup, devices);
    }
}

bool lb_followers_are_valid(const followers *followers) {
    bool is_so = (uint32_t)followers->hand_pose < HAND_POSE_COUNT;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        is_so = is_so && (uint32_t)followers->of[role].loss <= LIMBER_LOSS_UNCALIBRATED;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        is_so = is_so && *(const unsigned char *)&followers->blend[side].has_just_changed <= 1;
    return is_so;
}
