#include "track/calibration/census.h"

#include "base/sized.h"
#include "track/grip.h"
#include "track/space.h"

// A device that changes by less than these has not moved.
#define LEAST_MOVE 0.015f
#define LEAST_TURN_COSINE 0.99966f // Of half of 3 degrees.

#define OLDEST_POSE 0.12f // Seconds. A device that has stopped reporting is not keeping still.
#define ARMS_LENGTH 1.3f  // Metres along the floor. Nothing that is worn is farther from the head of an upright user.

// How far a level head must go, in metres, to take a tracker along: one on a foot, and one on the trunk.
#define LONGEST_STRIDE 0.9f
#define FARTHEST_LEAN 0.25f
#define LEVEL_TRAVEL 0.04f // The most that it may rise or fall meanwhile.

// Of the head's height.
#define FOOT_LEVEL 0.15f
#define TRUNK_LEVEL 0.45f

static bool is_worn_tracker(const limber_calibration *record, const char *name) {
    for (uint32_t i = 0; *name && i < record->tracker_count; i++)
        if (record->tracker[i].role != LIMBER_ROLE_UNKNOWN && is_same_name(record->tracker[i].name, name))
            return true;
    return false;
}

static int find(const census *census, const char *name, limber_role role) {
    for (int i = SEEN_TRACKERS; i < census->count; i++)
        if (is_same_device(name, role, census->device[i].name, census->device[i].runtime_role))
            return i;
    return LIMBER_NONE;
}

bool lb_sighting_is_of(const sighting *seen, const recorded_tracker *tracker) {
    return is_same_device(seen->name, seen->runtime_role, tracker->name, tracker->runtime_role);
}

const sighting *lb_census_find(const census *census, const recorded_tracker *tracker) {
    int index = find(census, tracker->name, tracker->runtime_role);
    return index == LIMBER_NONE ? NULL : &census->device[index];
}

// A new tracker takes a free place, or else that of one that is not tracked. NULL if there is neither.
static sighting *enrol(census *census, const char *name) {
    int index = census->count < MOST_SEEN ? census->count++ : SEEN_TRACKERS;
    while (index < MOST_SEEN && census->device[index].is_tracked)
        index++;
    if (index == MOST_SEEN)
        return NULL;
    census->device[index] = (sighting){0};
    memcpy(census->device[index].name, name, strlen(name) + 1);
    return &census->device[index];
}

// NULL for a device that could not be told again: one with neither a usable name nor a role.
static sighting *identify(census *census, const limber_device *device, const limber_calibration *record) {
    const char *name = device->name && strlen(device->name) < DEVICE_NAME_SIZE ? device->name : "";
    bool is_head_or_hand = device->role >= LIMBER_ROLE_HEAD && device->role < LIMBER_ROLE_HIPS;
    if (is_head_or_hand && !is_worn_tracker(record, name))
        return &census->device[SEEN_HEAD + device->role - LIMBER_ROLE_HEAD];
    if (!*name && !is_tracker_role(device->role))
        return NULL;
    int index = find(census, name, device->role);
    return index == LIMBER_NONE ? enrol(census, name) : &census->device[index];
}

// A standing user's head that has moved has taken the hips along after a short way, and the feet after a long stride.
static void follow(sighting *device, vec3 head, float lowest_standing) {
    if (vec3_distance(device->pose.position, device->stopped_at.position) > LEAST_MOVE ||
        fabsf(quat_dot(device->pose.rotation, device->stopped_at.rotation)) < LEAST_TURN_COSINE) {
        device->stopped_at = device->pose;
        device->head_then = head;
        device->is_left_behind = false;
        device->has_moved = true;
    }
    vec3 travel = vec3_sub(head, device->head_then);
    float farthest =
        lerp(LONGEST_STRIDE, FARTHEST_LEAN, ramp(device->pose.position.y, FOOT_LEVEL * head.y, TRUNK_LEVEL * head.y));
    if (head.y > lowest_standing && fabsf(travel.y) < LEVEL_TRAVEL && vec3_length(travel) > farthest)
        device->is_left_behind = true;
}

static float ground_height(const limber_input *input, const space *space, vec3 near) {
    float height[SIDE_COUNT] = {0};
    for (limber_side side = 0; input->ground && side < SIDE_COUNT; side++)
        if (fabsf(input->ground[side].height) < FARTHEST)
            height[side] = height_from_world(space, input->ground[side].height, near);
    return floor_under_user(input, height[LIMBER_LEFT], height[LIMBER_RIGHT]);
}

static void see(sighting *seen, const limber_device *device, const limber_input *input) {
    seen->age = age_of(device, input->time);
    seen->runtime_role = limber_role_name(device->role) ? device->role : LIMBER_ROLE_UNKNOWN;
    space space = space_of(input);
    seen->pose = pose_from_world(&space, (transform){device->pose.position, quat_normalize(device->pose.rotation)});
    seen->pose.position.y -= ground_height(input, &space, device->pose.position);
    seen->is_tracked = is_place(vec3_scale(seen->pose.position, 2)); // So that one is a place as seen from another.
}

void lb_census_read(census *census, const limber_input *input, const limber_calibration *record,
                    const preferences *prefs) {
    // A device that is left out may only be slower than the others, so its last pose stands for a while.
    float seconds = (float)fabs(input->time - census->time);
    census->time = input->time;
    census->count = census->count < SEEN_TRACKERS ? SEEN_TRACKERS : census->count;
    for (sighting *seen = census->device; seen < census->device + census->count; seen++) {
        seen->age += seconds;
        seen->is_tracked = seen->is_tracked && seen->age < OLDEST_POSE;
    }

    uint64_t given = 0; // Of two devices with one name, the first that is tracked counts.
    for (uint32_t i = 0; i < input->device_count; i++) {
        limber_device device = device_at(input, i);
        sighting *seen = is_body_joint(&device) ? NULL : identify(census, &device, record);
        int index = seen ? (int)(seen - census->device) : 0;
        if (!seen || given >> (unsigned)index & 1U)
            continue;
        seen->is_tracked = false;
        if (device.flags & LIMBER_DEVICE_LOST || !is_place(device.pose.position) ||
            !is_rotation(device.pose.rotation) || age_of(&device, input->time) >= OLDEST_POSE)
            continue;
        given |= (uint64_t)1 << (unsigned)index;
        see(seen, &device, input);
        if (index >= SEEN_WRISTS && index < SEEN_TRACKERS)
            seen->pose = transform_mul(lb_preferred_pose(prefs, &device, seen->pose, 1),
                                       lb_wrist_on_device(prefs, index - SEEN_WRISTS));
    }
    for (int i = SEEN_WRISTS; i < census->count && census->device[SEEN_HEAD].is_tracked; i++)
        if (census->device[i].is_tracked)
            follow(&census->device[i], census->device[SEEN_HEAD].pose.position, census->lowest_standing);
}

bool lb_census_is_far(const census *census, const sighting *device) {
    vec3 from_head = vec3_flat(vec3_sub(device->pose.position, census->device[SEEN_HEAD].pose.position));
    return vec3_dot(from_head, from_head) > square(ARMS_LENGTH);
}

bool lb_census_is_near(const census *census, int index) {
    const sighting *device = &census->device[index];
    return device->is_tracked && !device->is_left_behind && !lb_census_is_far(census, device);
}
