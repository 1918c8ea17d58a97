// The calibrator's list of devices. Each keeps its slot from frame to frame, and a tracker is recognised by its serial.
#ifndef LIMBER_TRACK_CALIBRATION_DEVICE_LIST_H
#define LIMBER_TRACK_CALIBRATION_DEVICE_LIST_H

#include "track/calibration/record.h"

// The head, the two wrists, and then the trackers in the order in which they appeared.
enum { SLOT_HEAD, SLOT_WRISTS, SLOT_TRACKERS = SLOT_WRISTS + SIDE_COUNT, MOST_SLOTS = SLOT_TRACKERS + MOST_TRACKERS };

// Poses are in play space, lowered to put the ground at y = 0.
typedef struct device_slot {
    char name[DEVICE_NAME_SIZE];
    limber_role runtime_role;
    bool is_tracked; // In this frame, or so lately that its next pose is not yet due.
    float age;       // Of its pose, in seconds.
    transform pose;  // A hand's is its wrist's.

    transform stopped_at; // Its pose when it last moved.
    vec3 head_then;       // The head's position at that time.
    bool is_left_behind;  // The user has moved so far that a worn device would have moved too.
    bool has_moved;       // Since the last calibration pose was taken.
} device_slot;

typedef struct device_list {
    device_slot slot[MOST_SLOTS];
    int count;
    double time; // Of the last frame.
    // Metres, set by measures.c. Under a lower head the user may be seated, so no device is marked as left behind.
    float lowest_standing;
} device_list;

// Reads a frame. A device to which `record` gives a role stays a tracker, whatever the runtime now calls it.
void lb_device_list_read(device_list *devices, const limber_input *input, const limber_calibration *record,
                         const preferences *prefs);

bool lb_slot_is_tracker(const device_slot *slot, const recorded_tracker *tracker);

// A record's entry for this device, with no role yet.
static inline recorded_tracker tracker_from(const device_slot *slot, limber_tracker_state state, transform pose) {
    recorded_tracker made = {.runtime_role = slot->runtime_role, .state = state, .pose = pose};
    memcpy(made.name, slot->name, sizeof made.name);
    return made;
}

// The slot of a record's tracker, or NULL.
const device_slot *lb_device_list_find(const device_list *devices, const recorded_tracker *tracker);

// Whether a device is too far from a standing user to be worn.
bool lb_device_list_is_far(const device_list *devices, const device_slot *device);

// Whether a device is tracked, and could be on the user's body.
bool lb_device_list_is_near(const device_list *devices, int index);

#endif
