#include "live/device_monitor.h"

#include <string.h>
#include <strings.h>

#define LONGEST_SILENCE 0.25 // Seconds, after which a device that is left out has gone.

const char *const device_state_words[DEVICE_STATE_COUNT] = {"gone",    "lost",         "rotation only", "stale",
                                                            "slipped", "uncalibrated", "spare",         "tracked"};

static bool is_head_or_hand(limber_role role) {
    return role >= LIMBER_ROLE_HEAD && role < LIMBER_ROLE_HIPS;
}

static device_state state_of(const limber_device *device) {
    float size = sqrtf(quat_dot(device->pose.rotation, device->pose.rotation));
    if (device->flags & LIMBER_DEVICE_ROTATION_LOST || !(size > 0.5f && size < 2))
        return DEVICE_LOST;
    if (device->flags & LIMBER_DEVICE_POSITION_LOST)
        return DEVICE_ROTATION_ONLY;
    return isfinite(vec3_length(device->pose.position)) ? DEVICE_TRACKED : DEVICE_LOST;
}

// A tracker is known by its name. The head, each hand and each joint are one entry, whichever device gives them.
static listed_device *find(device_monitor *monitor, const limber_device *device, const char *name, bool is_main) {
    for (listed_device *listed = monitor->devices; listed < monitor->devices + monitor->count; listed++) {
        bool is_joint = !is_main && device->flags & LIMBER_DEVICE_JOINT, by_role = is_main || is_joint || !*name;
        if (listed->is_joint != is_joint)
            continue;
        if (by_role ? listed->role == device->role : !is_head_or_hand(listed->role) && strcmp(listed->name, name) == 0)
            return listed;
    }
    return monitor->count < MOST_LISTED ? &monitor->devices[monitor->count++] : NULL;
}

void device_monitor_update(device_monitor *monitor, const limber_input *input) {
    bool is_taken[LIMBER_ROLE_HIPS] = {false};
    for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++) {
        bool is_main = is_head_or_hand(device->role) && !is_taken[device->role];
        const char *name = device->name ? device->name : "";
        listed_device *listed = find(monitor, device, name, is_main);
        if (!listed)
            continue;
        *listed = (listed_device){
            .role = is_main || !is_head_or_hand(device->role) ? device->role : LIMBER_ROLE_UNKNOWN,
            .state = state_of(device),
            .has_fingers = is_main && device->role != LIMBER_ROLE_HEAD &&
                           input->fingers[device->role - LIMBER_ROLE_LEFT_HAND] != NULL,
            .is_joint = !is_main && device->flags & LIMBER_DEVICE_JOINT,
            .pose = device->pose,
            .seen_at = input->time,
        };
        snprintf(listed->name, sizeof listed->name, "%s", name);
        if (is_main)
            is_taken[device->role] = true;
    }
    for (listed_device *listed = monitor->devices; listed < monitor->devices + monitor->count; listed++)
        if (input->time - listed->seen_at > LONGEST_SILENCE)
            listed->state = DEVICE_GONE;
}

static device_state state_in_record(limber_tracker_state state) {
    switch (state) {
    case LIMBER_TRACKER_WORN:
        return DEVICE_TRACKED;
    case LIMBER_TRACKER_SPARE:
        return DEVICE_SPARE;
    case LIMBER_TRACKER_SLIPPED:
        return DEVICE_SLIPPED;
    case LIMBER_TRACKER_STALE:
        return DEVICE_STALE;
    default:
        return DEVICE_UNCALIBRATED;
    }
}

// A record may have the serial that OpenVR gave, and the device the OpenXR path that ends in it, or the other way
// round.
static bool is_path_of(const char *path, const char *serial) {
    size_t length = strlen(serial);
    return *path == '/' && length > 0 && strlen(path) > length && strcasecmp(path + strlen(path) - length, serial) == 0;
}

static bool is_recorded_as(const listed_device *device, const limber_tracker_info *tracker) {
    if (!*tracker->name)
        return tracker->role && tracker->role == device->role;
    return strcmp(tracker->name, device->name) == 0 || is_path_of(tracker->name, device->name) ||
           is_path_of(device->name, tracker->name);
}

listed_device as_solved(listed_device device, const solver *solver) {
    if (device.is_joint)
        return device;
    device_state of_record = is_head_or_hand(device.role) ? DEVICE_TRACKED : DEVICE_UNCALIBRATED;
    const limber_calibration *record = limber_calibrator_get_calibration(solver->calibrator);
    limber_tracker_info tracker = {.size = sizeof tracker};
    for (uint32_t i = 0; limber_calibration_get_tracker(record, i, &tracker) == LIMBER_OK; i++) {
        if (is_recorded_as(&device, &tracker)) {
            device.role = tracker.state == LIMBER_TRACKER_DOUBTFUL ? device.role : tracker.role;
            of_record = state_in_record(tracker.state);
            break;
        }
    }
    if (device.state == DEVICE_TRACKED || of_record == DEVICE_SPARE)
        device.state = of_record;
    if (device.state == DEVICE_TRACKED && solver->roles[device.role].loss == LIMBER_LOSS_FLEW_OFF)
        device.state = DEVICE_LOST;
    return device;
}
