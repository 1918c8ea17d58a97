// Every device that a source has shown, and how each is doing.
#ifndef LIMBER_CLI_LIVE_DEVICE_MONITOR_H
#define LIMBER_CLI_LIVE_DEVICE_MONITOR_H

#include "take/solver.h"

enum { MOST_LISTED = 64 };

// The worst first.
typedef enum device_state {
    DEVICE_GONE,
    DEVICE_LOST,
    DEVICE_ROTATION_ONLY,
    DEVICE_STALE,
    DEVICE_SLIPPED,
    DEVICE_UNCALIBRATED,
    DEVICE_SPARE,
    DEVICE_TRACKED,
    DEVICE_STATE_COUNT
} device_state;

extern const char *const device_state_words[DEVICE_STATE_COUNT];

typedef struct listed_device {
    char name[256]; // Empty if it is known by its role alone.
    limber_role role;
    device_state state;
    bool has_fingers;
    bool is_joint; // From a headset's body tracking, and so in need of no calibration.
    transform pose;
    double seen_at;
} listed_device;

typedef struct device_monitor {
    listed_device devices[MOST_LISTED];
    size_t count;
} device_monitor;

void device_monitor_update(device_monitor *monitor, const limber_input *input);

// The device as the body has it: with its calibrated role, and a state that says why it is not followed.
listed_device as_solved(listed_device device, const solver *solver);

#endif
