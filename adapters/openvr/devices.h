// OpenVR's devices: who each is, and what it is to the body.
#ifndef LIMBER_OPENVR_DEVICES_H
#define LIMBER_OPENVR_DEVICES_H

#include "curls.h"

enum { SERIAL_SIZE = 128 };

typedef struct vr_tables {
    const vr_system *system;
    const vr_settings *settings; // NULL if the runtime lacks it.
    const vr_models *models;     // Likewise.
    const vr_curls *curls;
} vr_tables;

typedef struct vr_device {
    char serial[SERIAL_SIZE]; // Empty for an index that has had no device.
    int32_t device_class;
    bool is_described;     // Clearing this has its properties read again.
    bool is_tracker;       // By make. It stays one if the runtime makes it a controller.
    limber_role body_role; // A tracker's, from SteamVR's settings.
    limber_role hand_role; // A controller's. It outlasts the runtime taking it away.
    bool has_grip;         // Otherwise its grip is a guess.

    limber_transform left_grip, right_grip; // On a controller's raw pose, for the hand that holds it.
} vr_device;

limber_transform lb_openvr_transform(const vr_matrix *matrix);

// Both arrays have VR_MOST_DEVICES elements.
limber_status lb_openvr_push_devices(const vr_tables *tables, vr_device *devices, const vr_pose *poses,
                                     limber_source *source, limber_error *error);

#endif
