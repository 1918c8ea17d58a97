// The few parts of OpenVR's C interface that Limber calls. A table's layout belongs to its version, so each name here
// must change with its struct or not at all.
#ifndef LIMBER_OPENVR_TABLES_H
#define LIMBER_OPENVR_TABLES_H

#include "common/platform.h"

#include <stdbool.h>
#include <stdint.h>

enum { VR_MOST_DEVICES = 64, VR_BACKGROUND_APPLICATION = 3, VR_STANDING_UNIVERSE = 1 };
enum { VR_CLASS_HEADSET = 1, VR_CLASS_CONTROLLER = 2, VR_CLASS_TRACKER = 3 };
enum { VR_ROLE_LEFT_HAND = 1, VR_ROLE_RIGHT_HAND = 2 };
enum { VR_TRACKING_OK = 200, VR_TRACKING_ROTATION_ONLY = 300 };
enum { VR_ERROR_NO_INSTALLATION = 100, VR_ERROR_NO_HEADSET = 108, VR_ERROR_NO_PATHS = 110, VR_ERROR_NO_SERVER = 121 };

enum {
    VR_PROPERTY_DRIVER = 1000,
    VR_PROPERTY_SERIAL = 1002,
    VR_PROPERTY_RENDER_MODEL = 1003,
    VR_PROPERTY_REGISTERED_TYPE = 1036,
    VR_PROPERTY_CONTROLLER_TYPE = 7000,
};

enum {
    VR_EVENT_ACTIVATED = 100,
    VR_EVENT_UPDATED = 102,
    VR_EVENT_ROLE_CHANGED = 108,
    VR_EVENT_QUIT = 700,
    VR_EVENT_UNIVERSE_CHANGED = 801,
    VR_EVENT_SEATED_ORIGIN_RESET = 804,
    VR_EVENT_STANDING_ORIGIN_RESET = 808,
    VR_EVENT_TRACKER_ROLES_CHANGED = 866,
};

// Rows. The columns are the three axes and then the position.
typedef struct vr_matrix {
    float m[3][4];
} vr_matrix;

typedef struct vr_pose {
    vr_matrix matrix;
    float velocity[3], angular_velocity[3];
    int32_t result;
    bool is_valid, is_connected;
} vr_pose;

// The library checks its size, which is 64 bytes on Windows and 60 elsewhere.
typedef struct vr_event {
    uint32_t type, device;
    float age;
#ifdef _WIN32
    uint32_t padding;
#endif
    uint32_t data[12];
} vr_event;

enum { VR_GRIP_BUTTON = 1 << 2, VR_TRIGGER_AXIS = 1, VR_GRIP_AXIS = 2 };

// Its size is checked likewise. Each mask of buttons is a 64-bit number, low half first.
typedef struct vr_buttons {
    uint32_t packet;
#ifdef _WIN32
    uint32_t padding;
#endif
    uint32_t pressed[2], touched[2];
    float axis[5][2];
} vr_buttons;

typedef struct vr_component {
    vr_matrix for_drawing, for_attaching;
    uint32_t properties;
} vr_component;

#define VR_SYSTEM_TABLE "FnTable:IVRSystem_022"

typedef struct vr_system {
    any_function slots_0_to_10[11];
    void(OPENVR_TABLE_CALL *get_poses)(int32_t universe, float seconds_ahead, vr_pose *poses, uint32_t count);
    any_function slot_12;
    vr_matrix(OPENVR_TABLE_CALL *get_raw_in_standing)(void);
    any_function slots_14_to_17[4];
    int32_t(OPENVR_TABLE_CALL *get_role)(uint32_t device);
    int32_t(OPENVR_TABLE_CALL *get_class)(uint32_t device);
    any_function slots_20_to_26[7];
    uint32_t(OPENVR_TABLE_CALL *get_text)(uint32_t device, int32_t property, char *text, uint32_t size, int32_t *error);
    any_function slot_28;
    bool(OPENVR_TABLE_CALL *poll_event)(vr_event *event, uint32_t size);
    any_function slots_30_to_32[3];
    bool(OPENVR_TABLE_CALL *get_buttons)(uint32_t device, vr_buttons *buttons, uint32_t size);
    any_function slots_34_to_42[9];
    void(OPENVR_TABLE_CALL *acknowledge_quit)(void);
} vr_system;

#define VR_SETTINGS_TABLE "FnTable:IVRSettings_003"

typedef struct vr_settings {
    any_function slots_0_to_7[8];
    void(OPENVR_TABLE_CALL *get_text)(const char *section, const char *key, char *text, uint32_t size, int32_t *error);
} vr_settings;

#define VR_MODELS_TABLE "FnTable:IVRRenderModels_006"

typedef struct vr_models {
    any_function slots_0_to_13[14];
    bool(OPENVR_TABLE_CALL *get_component)(const char *model, const char *component, const vr_buttons *buttons,
                                           const bool *shows_scroll_wheel, vr_component *state);
} vr_models;

#define VR_INPUT_TABLE "FnTable:IVRInput_010"

typedef struct vr_action_set {
    uint64_t handle, device, secondary;
    uint32_t padding;
    int32_t priority;
} vr_action_set;

typedef struct vr_skeleton_state {
    bool is_active;
    uint64_t origin;
} vr_skeleton_state;

enum { VR_SUMMARY_FROM_ANIMATION = 0 }; // Which has every finger, even on a controller that senses only some.

// From the thumb to the little finger. A curl is 0 for straight and 1 for a fist.
typedef struct vr_hand_summary {
    float curl[5], splay[4];
} vr_hand_summary;

// Each returns 0 for success.
typedef struct vr_input {
    int32_t(OPENVR_TABLE_CALL *set_manifest)(const char *path);
    int32_t(OPENVR_TABLE_CALL *find_action_set)(const char *name, uint64_t *handle);
    int32_t(OPENVR_TABLE_CALL *find_action)(const char *name, uint64_t *handle);
    any_function slot_3;
    int32_t(OPENVR_TABLE_CALL *update)(vr_action_set *sets, uint32_t size, uint32_t count);
    any_function slots_5_to_8[4];
    int32_t(OPENVR_TABLE_CALL *get_skeleton_state)(uint64_t action, vr_skeleton_state *state, uint32_t size);
    any_function slots_10_to_17[8];
    int32_t(OPENVR_TABLE_CALL *get_summary)(uint64_t action, int32_t kind, vr_hand_summary *summary);
} vr_input;

// The library's own exports.
typedef struct vr_library {
    uint32_t (*init)(int32_t *error, int32_t application);    // VR_InitInternal
    void (*shut_down)(void);                                  // VR_ShutdownInternal
    void *(*get_interface)(const char *name, int32_t *error); // VR_GetGenericInterface
    const char *(*describe)(int32_t error);                   // VR_GetVRInitErrorAsEnglishDescription
    uint32_t (*get_token)(void);                              // VR_GetInitToken: changes at each start and shutdown.
} vr_library;

#endif
