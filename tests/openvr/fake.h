// A fake openvr_api library that tracks a stage. It shares no declaration with the adapter, and ends the process if it
// is called through a slot that it does not fill, or after it has been shut down.
#ifndef LIMBER_TESTS_OPENVR_FAKE_H
#define LIMBER_TESTS_OPENVR_FAKE_H

#include "source/stage.h"

enum { HEADSET = 1, CONTROLLER = 2, TRACKER = 3, BASE_STATION = 4 };

// The indices that the stage's devices start at. The trackers come before the controllers.
enum {
    AT_HEAD = 0,
    AT_BASE = 1,
    AT_HIPS = 2,
    AT_LEFT_FOOT = 3,
    AT_RIGHT_FOOT = 4,
    AT_LEFT_HAND = 7,
    AT_RIGHT_HAND = 8
};

// Where a controller's grip is on its raw pose.
#define FAKE_GRIP ((transform){{0, -0.01f, 0.1f}, {0.1736482f, 0, 0, 0.9848078f}})

typedef struct fake_device {
    int32_t device_class; // 0 for none.
    limber_role worn_on;
    const char *serial, *controller_type;
    const char *setting; // Its role in SteamVR's settings, or NULL.
    int32_t hand;        // 1 for left, 2 for right.
    int32_t result;
    bool is_off, is_invalid;
    bool has_buttons, is_gripped;
    float trigger, squeeze;
    const float *curls;  // Five, if it gives a skeleton.
    bool has_other_axes; // By 90 degrees.
} fake_device;

typedef struct fake_script {
    stage stage;
    fake_device devices[64];
    transform standing_origin; // In the raw space.
    transform raw_origin;      // In the room.
    const char *grip_component;
    transform grips[2]; // On each hand's raw pose.
    const char *lacking_table;
    int32_t init_error;
    bool has_crashed;       // No event comes, and this connection stays dead even once SteamVR is back.
    bool crash_drops_poses; // Otherwise they freeze.

    // What the library has seen.
    bool is_started;
    char manifest[1024]; // The path of the action manifest, which lasts as long as a connection.
    bool has_polled, has_updated_actions;
    int starts, events_taken, quits_acknowledged;
} fake_script;

extern fake_script fake;

// Gives the stage its usual devices.
void fake_equip(void);
void fake_queue(uint32_t event);

uint32_t VR_InitInternal(int32_t *error, int32_t application);
void VR_ShutdownInternal(void);

#endif
