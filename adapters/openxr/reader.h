// What the joined and the headless source share: actions, spaces, and reading poses through them.
#ifndef LIMBER_OPENXR_READER_H
#define LIMBER_OPENXR_READER_H

#include "common/adapter.h"
#include "extensions.h"
#include "limber/openxr.h"
#include "util/geometry.h"

// clang-format off
#define CORE_FUNCTIONS(F) \
    F(ResultToString) F(StringToPath) F(PathToString) F(CreateActionSet) F(DestroyActionSet) F(CreateAction) \
    F(SuggestInteractionProfileBindings) F(GetActionStatePose) F(GetActionStateFloat) \
    F(EnumerateReferenceSpaces) F(CreateReferenceSpace) \
    F(CreateActionSpace) F(DestroySpace) F(LocateSpace) \
    F(DestroyInstance) F(GetSystem) F(CreateSession) F(DestroySession) F(BeginSession) F(EndSession) F(PollEvent) \
    F(AttachSessionActionSets) F(SyncActions)
#define EXTENSION_FUNCTIONS(F) \
    F(CreateHandTrackerEXT) F(DestroyHandTrackerEXT) F(LocateHandJointsEXT) F(EnumerateViveTrackerPathsHTCX)
// clang-format on

#define FUNCTION_FIELD(name) PFN_xr##name name;

// Those of an extension that is not enabled are NULL.
typedef struct functions {
    CORE_FUNCTIONS(FUNCTION_FIELD)
    EXTENSION_FUNCTIONS(FUNCTION_FIELD)
} functions;

typedef enum extension {
    PALM_POSE,
    HAND_TRACKING,
    VIVE_TRACKERS,
    LOCAL_FLOOR,
    MAINTENANCE_1,
    XDEV_SPACE,
    FB_BODY,
    META_FULL_BODY,
    BD_BODY,
    HTC_BODY,
    EXTENSION_COUNT
} extension;

// The pose actions: the hands' by side, and then one for each role that a tracker can have.
enum { GRIPS = 0, PALMS = 2, TRACKERS = 4, TRACKER_COUNT = 17, ACTION_COUNT = TRACKERS + TRACKER_COUNT };

typedef struct action_kind {
    const char *name;
    limber_role role;
} action_kind;

extern const action_kind lb_openxr_actions[ACTION_COUNT];

typedef struct pose_action {
    XrAction handle; // Null if the runtime lacks or refused it.
    XrPath user;
    XrSpace space;
    bool was_seen;
    char tracker[XR_MAX_PATH_LENGTH]; // The persistent path of the tracker that has the role, if it is known.
} pose_action;

enum { TRIGGER, SQUEEZE, BUTTON_KINDS };

// Those of Limber's bindings that the runtime accepts for one interaction profile.
typedef struct profile_bindings {
    struct profile_bindings *next;
    XrPath profile;
    uint32_t count;
    XrActionSuggestedBinding bindings[TRACKER_COUNT]; // The hands have fewer.
} profile_bindings;

enum { MOST_XDEVS = 64, HEAD_AND_HANDS = 3 };

typedef struct xdev {
    XrSpace space;
    enum { XDEV_UNKNOWN, XDEV_TRACKER, XDEV_OTHER } kind;
    char serial[XDEV_TEXT_SIZE];
} xdev;

typedef struct xdev_list {
    xdev_functions call;
    any_handle handle;
    uint64_t generation;
    XrTime next_look;
    uint32_t listed, count; // Of all the runtime's devices, and of those that have a pose.
    xdev devices[MOST_XDEVS];
} xdev_list;

typedef struct body_tracker {
    const struct body_kind *kind; // NULL if the session has no body tracker.
    body_functions call;
    any_handle handle;
    bool has_skeleton;
    uint32_t skeleton_changes;
    limber_quat axes[LIMBER_ROLE_COUNT]; // Limber's axes for each role's joint, in the vendor's.
    bool was_seen[LIMBER_ROLE_COUNT];
} body_tracker;

enum { FLOOR_KINDS = 3, MOST_SPACE_CHANGES = 8 };

typedef struct floor_space {
    XrReferenceSpaceType type;
    XrSpace space;
    float origin_height; // Above the floor. 0 unless it is LOCAL.
} floor_space;

struct limber_openxr {
    limber_allocator allocator;
    limber_source *source;
    XrInstance instance;
    PFN_xrGetInstanceProcAddr get_proc_address;
    functions call;
    bool has[EXTENSION_COUNT];

    XrActionSet action_set;
    pose_action actions[ACTION_COUNT];
    XrAction buttons[2][BUTTON_KINDS]; // By side. Null if they are not read.
    profile_bindings *profiles;

    XrSession session;
    XrSessionState state;
    XrTime time;
    XrSpace view;
    floor_space floors[FLOOR_KINDS]; // The best first.
    int floor_count, floor_in_use;   // The latter is LIMBER_NONE until the head has been found in one.
    XrEventDataReferenceSpaceChangePending changes[MOST_SPACE_CHANGES];
    int change_count;
    XrHandTrackerEXT hand_trackers[2];
    xdev_list xdevs;
    body_tracker body;
    bool trackers_are_named;
    bool is_lost; // A call has said that the session or the instance is.
};

#define POSITION_BITS (XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_POSITION_TRACKED_BIT)
#define ROTATION_BITS (XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT)
#define VALID_BITS (XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT)

static inline bool succeeds(limber_openxr *xr, XrResult result) {
    xr->is_lost |=
        result == XR_ERROR_SESSION_LOST || result == XR_ERROR_INSTANCE_LOST || result == XR_SESSION_LOSS_PENDING;
    return result == XR_SUCCESS;
}

static inline limber_transform transform_of(XrPosef pose) {
    XrQuaternionf q = pose.orientation;
    return (limber_transform){{pose.position.x, pose.position.y, pose.position.z}, {q.x, q.y, q.z, q.w}};
}

// A lost device usually stays valid, with a guessed pose, and is only not tracked. What is not valid is not read.
static inline limber_device device_of(XrSpaceLocationFlags flags, XrPosef pose, const floor_space *floor) {
    limber_device device = {.size = sizeof device, .pose = TRANSFORM_IDENTITY};
    if (flags & XR_SPACE_LOCATION_POSITION_VALID_BIT) {
        device.pose.position = transform_of(pose).position;
        device.pose.position.y += floor->origin_height;
    }
    if (flags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT)
        device.pose.rotation = transform_of(pose).rotation;
    device.flags |= (flags & POSITION_BITS) == POSITION_BITS ? 0 : LIMBER_DEVICE_POSITION_LOST;
    device.flags |= (flags & ROTATION_BITS) == ROTATION_BITS ? 0 : LIMBER_DEVICE_ROTATION_LOST;
    return device;
}

static inline const floor_space *floor_of(const limber_openxr *xr) {
    return &xr->floors[xr->floor_in_use == LIMBER_NONE ? 0 : xr->floor_in_use];
}

// ---- instance.c ----

limber_status lb_openxr_enter_instance(limber_openxr *xr, const limber_openxr_host *host, limber_error *error);

// Destroys Limber's handles, and forgets all but the source.
void lb_openxr_leave_instance(limber_openxr *xr);

// Looks up the function whose name is `stem` and `suffix`, into the pointer at `function`. False if there is none.
bool lb_openxr_load(const limber_openxr *xr, const char *stem, const char *suffix, void *function);

// Fails, naming the function and the result, unless that is a success.
limber_status lb_openxr_check(const limber_openxr *xr, XrResult result, const char *function, limber_error *error);
#define CHECKED(xr, error, function, ...) lb_openxr_check(xr, (xr)->call.function(__VA_ARGS__), "xr" #function, error)

// ---- actions.c ----

limber_status lb_openxr_make_actions(limber_openxr *xr, uint32_t priority, limber_error *error);

typedef struct user_path {
    char text[64];
} user_path;

// Such as "/user/hand/left", for a pose action's index.
user_path lb_openxr_user_path(int action);

// False if the hand has no button that can be read now.
bool lb_openxr_read_buttons(const limber_openxr *xr, limber_side side, limber_fingers *fingers);

// ---- bindings.c ----

void lb_openxr_forget_bindings(limber_openxr *xr);

// ---- xdevs.c ----

// False if the instance lacks the extension's functions.
bool lb_openxr_load_xdevs(limber_openxr *xr);
void lb_openxr_close_xdevs(limber_openxr *xr);
limber_status lb_openxr_push_xdevs(limber_openxr *xr, const limber_device head_and_hands[HEAD_AND_HANDS], bool *has_any,
                                   limber_error *error);

// ---- body.c ----

void lb_openxr_open_body(limber_openxr *xr);
void lb_openxr_close_body(limber_openxr *xr);
limber_status lb_openxr_push_body(limber_openxr *xr, limber_error *error);

// ---- poses.c ----

// A null space is lost.
limber_device lb_openxr_locate(limber_openxr *xr, XrSpace space, const floor_space *floor, XrTime time);

limber_status lb_openxr_read(limber_openxr *xr, limber_source_report *report, limber_error *error);

#endif
