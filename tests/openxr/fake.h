// A fake OpenXR runtime for the real loader. It tracks a stage, holds its callers to the specification, and misbehaves
// as real runtimes do.
#ifndef LIMBER_TESTS_OPENXR_FAKE_H
#define LIMBER_TESTS_OPENXR_FAKE_H

#include "source/stage.h"

#include <openxr/openxr.h>

#define FAKE_EPOCH 7000000000000000000 // Nanoseconds: too large for a double to hold to the microsecond.
#define FAKE_LOCAL_HEIGHT 1.5f
#define FAKE_GRIP_ERROR 0.01f
#define FAKE_LOCAL_FLOOR ((XrReferenceSpaceType)1000426000)

// For a test that runs the program. They stand for `lacking_extension` and for the runtime's name.
#define FAKE_LACKING_VARIABLE "LIMBER_FAKE_LACKING"
#define FAKE_NAME_VARIABLE "LIMBER_FAKE_NAME"

// All zeros is a good runtime with a headset, controllers and the stage's trackers.
typedef struct fake_script {
    stage stage;
    const char *lacking_extension;
    const char *further_extensions; // Names those that it has only when asked: the vendors', and XR_KHR_maintenance1.
    const char *refused_path;       // Bindings whose paths hold this, or the next, fail the whole call.
    const char *other_refused_path;
    bool lacks_headset;
    bool tracks_hands;
    bool has_local_floor;
    bool stage_is_unlocatable;
    bool has_no_controllers;
    bool gives_grip_as_palm;
    bool has_partial_body, sees_no_body, doubts_body;
    uint32_t skeleton_changes;
    float left_trigger, left_squeeze;
    bool forgets_old_space;                          // Once a recentre is due, it applies to earlier times too.
    XrSpaceLocationFlags cleared[LIMBER_ROLE_COUNT]; // From each device's flags. What is not valid comes as NaN.
    const char *tracker_role[LIMBER_ROLE_COUNT];     // In place of the one that goes with where it is worn.

    // What the runtime has seen.
    int handles; // Made and not destroyed, apart from actions.
    int instances_made;
} fake_script;

extern fake_script fake;

XrTime fake_time(double seconds);

// Each of these queues the events that go with it.
void fake_set_state(XrSessionState state);
void fake_recentre(XrReferenceSpaceType type, double seconds, transform new_origin, bool says_pose);
void fake_set_tracker_role(limber_role worn_on, const char *role);

// Where body tracking has a role's joint, in Limber's axes.
transform fake_joint(limber_role role);

// Whether the last suggestion that was accepted for this profile had this path.
bool fake_is_bound(const char *profile, const char *path);

// ---- Between its own files ----

#define FUNCTION(name) \
    { "xr" #name, (PFN_xrVoidFunction)fake_##name }

typedef struct fake_function {
    const char *name;
    PFN_xrVoidFunction function;
} fake_function;

extern const fake_function fake_input_functions[], fake_space_functions[], fake_body_functions[], fake_xdev_functions[];

typedef struct fake_session {
    XrSession handle;
    XrSessionState state;
    bool is_running, has_action_sets, is_synced;
} fake_session;

extern fake_session fake_now;

void *fake_new_handle(size_t size);
XrResult fake_free_handle(void *handle);
bool fake_is_enabled(const char *extension);
bool fake_is_lost(void);
void fake_queue(const void *event, size_t size);
const char *fake_path_text(XrPath path);
XrPath fake_path(const char *text);
void fake_forget_bindings(void);
XrSpaceLocationFlags fake_locate(transform in_room, limber_role role, XrSpace base, XrTime time, XrPosef *pose);
XrResult fake_make_device_space(limber_role role, XrPosef offset, XrSpace *space);

// The device and the kind of pose that drive an action now, or LIMBER_ROLE_UNKNOWN.
limber_role fake_device_of(XrAction action, limber_hand_pose *kind);

#endif
