// What the joined and the headless source share: actions, spaces, and reading poses through them.
#ifndef LIMBER_OPENXR_READER_H
#define LIMBER_OPENXR_READER_H

#include "common/adapter.h"
#include "limber/openxr.h"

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

typedef enum extension { PALM_POSE, HAND_TRACKING, VIVE_TRACKERS, LOCAL_FLOOR, EXTENSION_COUNT } extension;

// The pose actions: the hands' by side, and then one for each role that a tracker can have.
enum { GRIPS = 0, PALMS = 2, TRACKERS = 4, TRACKER_COUNT = 17, ACTION_COUNT = TRACKERS + TRACKER_COUNT };

typedef struct action_kind {
    const char *name;
    limber_role role;
} action_kind;

extern const action_kind lb_openxr_actions[ACTION_COUNT];

typedef struct pose_action {
    XrAction handle; // Null if the runtime lacks or refused it.
    XrPath user, input;
    XrSpace space;
    bool was_seen;
    char tracker[XR_MAX_PATH_LENGTH]; // The persistent path of the tracker that has the role, if it is known.
} pose_action;

enum { TRIGGER, SQUEEZE, BUTTON_KINDS };
typedef enum button_layout { ANALOG_SQUEEZE, CLICKING_SQUEEZE, SELECT_ONLY, LAYOUT_COUNT } button_layout;

// The hands' poses, and then their buttons.
typedef struct hand_bindings {
    XrActionSuggestedBinding bindings[TRACKERS + 2 * BUTTON_KINDS];
    uint32_t count;
} hand_bindings;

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
    functions call;
    bool has[EXTENSION_COUNT];

    XrActionSet action_set;
    pose_action actions[ACTION_COUNT];
    XrPath tracker_profile;
    XrActionSuggestedBinding bindings[ACTION_COUNT]; // The hands' and then the trackers'.
    uint32_t hand_binding_count, tracker_binding_count;
    XrAction buttons[2][BUTTON_KINDS]; // By side. Null if they are not read.
    hand_bindings layouts[LAYOUT_COUNT];

    XrSession session;
    XrSessionState state;
    XrTime time;
    XrSpace view;
    floor_space floors[FLOOR_KINDS]; // The best first.
    int floor_count, floor_in_use;   // The latter is LIMBER_NONE until the head has been found in one.
    XrEventDataReferenceSpaceChangePending changes[MOST_SPACE_CHANGES];
    int change_count;
    XrHandTrackerEXT hand_trackers[2];
    bool trackers_are_named;
    bool is_lost; // A call has said that the session or the instance is.
};

// ---- instance.c ----

limber_status lb_openxr_enter_instance(limber_openxr *xr, const limber_openxr_host *host, limber_error *error);

// Destroys Limber's handles, and forgets all but the source.
void lb_openxr_leave_instance(limber_openxr *xr);

// Fails, naming the function and the result, unless that is a success.
limber_status lb_openxr_check(const limber_openxr *xr, XrResult result, const char *function, limber_error *error);
#define CHECKED(xr, error, function, ...) lb_openxr_check(xr, (xr)->call.function(__VA_ARGS__), "xr" #function, error)

// ---- actions.c ----

limber_status lb_openxr_make_actions(limber_openxr *xr, uint32_t priority, limber_error *error);

// ---- buttons.c ----

// Once the hands' poses have their bindings.
void lb_openxr_make_buttons(limber_openxr *xr);

// NULL for a profile whose buttons are not known.
const hand_bindings *lb_openxr_find_layout(const limber_openxr *xr, XrPath profile);

// False if the hand has no button that can be read now.
bool lb_openxr_read_buttons(const limber_openxr *xr, limber_side side, limber_fingers *fingers);

// ---- poses.c ----

limber_status lb_openxr_read(limber_openxr *xr, limber_source_report *report, limber_error *error);

#endif
