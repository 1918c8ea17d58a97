#include "track/calibration/device_list.h"

#include "base/sized.h"
#include "track/grip.h"
#include "track/space.h"

// A device that changes by less than these has not moved.
#define LEAST_MOVE 0.015f          // Metres.
#define LEAST_TURN_COSINE 0.99966f // cos(3 degrees / 2), to compare with a dot product of quaternions.

#define OLDEST_POSE 0.12f // Seconds. An older pose is not tracked, so that a silent device does not seem to keep still.
#define FARTHEST_WORN 1.3f // Metres along the floor. Nothing that is worn is farther from the head of an upright user.

// Metres that the head can travel at one height before a worn tracker must move too: one on a foot, one on the trunk.
#define LONGEST_STRIDE 0.9f
#define FARTHEST_LEAN 0.25f
#define MOST_HEIGHT_CHANGE 0.04f // Metres that the head may rise or fall and still be at one height.

// Heights of a foot's tracker and of the lowest trunk tracker, as shares of the head's height.
#define FOOT_HEIGHT 0.15f
#define TRUNK_HEIGHT 0.45f

static bool is_worn_tracker(const limber_calibration *record, const char *name) {
    for (uint32_t i = 0; *name && i < record->tracker_count; i++)
        if (record->tracker[i].role != LIMBER_ROLE_UNKNOWN && is_same_name(record->tracker[i].name, name))
            return true;
    return false;
}

static int find(const device_list *devices, const char *name, limber_role role) {
    for (int i = SLOT_TRACKERS; i < devices->count; i++)
        if (is_same_device(name, role, devices->slot[i].name, devices->slot[i].runtime_role))
            return i;
    return LIMBER_NONE;
}

bool lb_slot_is_tracker(const device_slot *slot, const recorded_tracker *tracker) {
    return is_same_device(slot->name, slot->runtime_role, tracker->name, tracker->runtime_role);
}

const device_slot *lb_device_list_find(const device_list *devices, const recorded_tracker *tracker) {
    int index = find(devices, tracker->name, tracker->runtime_role);
    return index == LIMBER_NONE ? NULL : &devices->slot[index];
}

// A new tracker takes a free slot, or else the slot of one that is not tracked. Returns NULL if there is neither.
static device_slot *add_slot(device_list *devices, const char *name) {
    int index = devices->count < MOST_SLOTS ? devices->count++ : SLOT_TRACKERS;
    while (index < MOST_SLOTS && devices->slot[index].is_tracked)
        index++;
    if (index == MOST_SLOTS)
        return NULL;
    devices->slot[index] = (device_slot){0};
    memcpy(devices->slot[index].name, name, strlen(name) + 1);
    return &devices->slot[index];
}

// Returns NULL for a device that could not be recognised in the next frame: one with neither a usable name nor a role.
static device_slot *identify(device_list *devices, const limber_device *device, const limber_calibration *record) {
    const char *name = device->name && strlen(device->name) < DEVICE_NAME_SIZE ? device->name : "";
    if (is_head_or_hand(device->role) && !is_worn_tracker(record, name))
        return &devices->slot[SLOT_HEAD + device->role - LIMBER_ROLE_HEAD];
    if (!*name && !is_tracker_role(device->role))
        return NULL;
    int index = find(devices, name, device->role);
    return index == LIMBER_NONE ? add_slot(devices, name) : &devices->slot[index];
}

// Finds trackers that are not worn. When a standing user's head travels, the hips follow after a short way and the feet
// after a stride, so a tracker that stays still for longer has been left behind.
static void check_left_behind(device_slot *device, vec3 head, float lowest_standing) {
    if (vec3_distance(device->pose.position, device->stopped_at.position) > LEAST_MOVE ||
        fabsf(quat_dot(device->pose.rotation, device->stopped_at.rotation)) < LEAST_TURN_COSINE) {
        device->stopped_at = device->pose;
        device->head_then = head;
        device->is_left_behind = false;
        device->has_moved = true;
    }
    vec3 travel = vec3_sub(head, device->head_then);
    float farthest =
        lerp(LONGEST_STRIDE, FARTHEST_LEAN, ramp(device->pose.position.y, FOOT_HEIGHT * head.y, TRUNK_HEIGHT * head.y));
    if (head.y > lowest_standing && fabsf(travel.y) < MOST_HEIGHT_CHANGE && vec3_length(travel) > farthest)
        device->is_left_behind = true;
}

static float ground_height(const limber_input *input, const space *space, vec3 near) {
    float height[SIDE_COUNT] = {0};
    for (limber_side side = 0; input->ground && side < SIDE_COUNT; side++)
        if (fabsf(input->ground[side].height) < FARTHEST)
            height[side] = height_from_world(space, input->ground[side].height, near);
    return floor_under_user(input, height[LIMBER_LEFT], height[LIMBER_RIGHT]);
}

static void read_pose(device_slot *slot, const limber_device *device, const limber_input *input) {
    slot->age = age_of(device, input->time);
    slot->runtime_role = limber_role_name(device->role) ? device->role : LIMBER_ROLE_UNKNOWN;
    space space = space_of(input);
    slot->pose = pose_from_world(&space, (transform){device->pose.position, quat_normalize(device->pose.rotation)});
    slot->pose.position.y -= ground_height(input, &space, device->pose.position);
    // Only half of the usual range is allowed, so that the difference of two positions is in range too.
    slot->is_tracked = is_place(vec3_scale(slot->pose.position, 2));
}

void lb_device_list_read(device_list *devices, const limber_input *input, const limber_calibration *record,
                         const preferences *prefs) {
    // A device that is left out may only be slower than the others, so its last pose stands for a while.
    float seconds = (float)fabs(input->time - devices->time);
    devices->time = input->time;
    devices->count = devices->count < SLOT_TRACKERS ? SLOT_TRACKERS : devices->count;
    for (device_slot *slot = devices->slot; slot < devices->slot + devices->count; slot++) {
        slot->age += seconds;
        slot->is_tracked = slot->is_tracked && slot->age < OLDEST_POSE;
    }

    uint64_t given = 0; // A bit for each slot. Of two devices with one name, the first that is tracked counts.
    for (uint32_t i = 0; i < input->device_count; i++) {
        limber_device device = device_at(input, i);
        device_slot *slot = is_body_joint(&device) ? NULL : identify(devices, &device, record);
        int index = slot ? (int)(slot - devices->slot) : 0;
        if (!slot || given >> (unsigned)index & 1U)
            continue;
        slot->is_tracked = false;
        if (device.flags & LIMBER_DEVICE_LOST || !is_place(device.pose.position) ||
            !is_rotation(device.pose.rotation) || age_of(&device, input->time) >= OLDEST_POSE)
            continue;
        given |= (uint64_t)1 << (unsigned)index;
        read_pose(slot, &device, input);
        if (index >= SLOT_WRISTS && index < SLOT_TRACKERS)
            slot->pose = transform_mul(lb_preferred_pose(prefs, &device, slot->pose, 1),
                                       lb_wrist_on_device(prefs, index - SLOT_WRISTS));
    }
    for (int i = SLOT_WRISTS; i < devices->count && devices->slot[SLOT_HEAD].is_tracked; i++)
        if (devices->slot[i].is_tracked)
            check_left_behind(&devices->slot[i], devices->slot[SLOT_HEAD].pose.position, devices->lowest_standing);
}

bool lb_device_list_is_far(const device_list *devices, const device_slot *device) {
    vec3 from_head = vec3_flat(vec3_sub(device->pose.position, devices->slot[SLOT_HEAD].pose.position));
    return vec3_dot(from_head, from_head) > square(FARTHEST_WORN);
}

bool lb_device_list_is_near(const device_list *devices, int index) {
    const device_slot *device = &devices->slot[index];
    return device->is_tracked && !device->is_left_behind && !lb_device_list_is_far(devices, device);
}
