// One frame: the floor, the head, the hands and the trackers.
#include "reader.h"

#include <math.h>

#define SAME_POSE_COSINE 0.996f // Of half of 10 degrees. A handle lies at 45 degrees or more to the fingers.

enum { MOST_TRACKERS = 64 };

_Static_assert(LIMBER_HAND_JOINT_COUNT == XR_HAND_JOINT_COUNT_EXT, "Limber's hand joints are OpenXR's.");

limber_device lb_openxr_locate(limber_openxr *xr, XrSpace space, const floor_space *floor, XrTime time) {
    XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
    bool is_located = space && succeeds(xr, xr->call.LocateSpace(space, floor->space, time, &location));
    return device_of(is_located ? location.locationFlags : 0, location.pose, floor);
}

static limber_device locate(limber_openxr *xr, XrSpace space, const floor_space *floor) {
    return lb_openxr_locate(xr, space, floor, xr->time);
}

// ---- The floor ----

// A runtime that does not say where the new origin is still shows it: a nanosecond before the change, the head is in
// the old space. Returns false if no difference shows, as when the runtime has forgotten that space.
static bool find_origin(limber_openxr *xr, const floor_space *floor, XrTime changed, limber_transform *origin) {
    limber_device before = lb_openxr_locate(xr, xr->view, floor, changed - 1);
    limber_device after = lb_openxr_locate(xr, xr->view, floor, changed);
    if (before.flags != 0 || after.flags != 0)
        return false;
    *origin = transform_mul(before.pose, transform_inverse(after.pose));
    limber_vec3 p = origin->position;
    return p.x * p.x + p.y * p.y + p.z * p.z + origin->rotation.y * origin->rotation.y > 1e-6f;
}

static void apply_change(limber_openxr *xr, const XrEventDataReferenceSpaceChangePending *change) {
    for (int i = 0; i < xr->floor_count; i++) {
        floor_space *floor = &xr->floors[i];
        if (floor->type != change->referenceSpaceType)
            continue;
        limber_transform origin = change->poseValid ? transform_of(change->poseInPreviousSpace) : TRANSFORM_IDENTITY;
        bool is_known = change->poseValid || find_origin(xr, floor, change->changeTime, &origin);
        if (floor->type == XR_REFERENCE_SPACE_TYPE_LOCAL) {
            floor->origin_height += origin.position.y; // The real floor has stayed where it was.
            origin.position.y = 0;
        }
        if (i == xr->floor_in_use)
            limber_source_recentre(xr->source, is_known ? &origin : NULL);
    }
}

static void apply_due_changes(limber_openxr *xr) {
    int kept = 0;
    for (int i = 0; i < xr->change_count; i++) {
        if (xr->changes[i].changeTime <= xr->time)
            apply_change(xr, &xr->changes[i]);
        else
            xr->changes[kept++] = xr->changes[i];
    }
    xr->change_count = kept;
}

static void use_floor(limber_openxr *xr, int index) {
    if (xr->floor_in_use != index && xr->floor_in_use != LIMBER_NONE)
        limber_source_recentre(xr->source, NULL);
    xr->floor_in_use = index;
    if (xr->floors[index].type == XR_REFERENCE_SPACE_TYPE_LOCAL)
        limber_source_add_note(xr->source, "OpenXR gives no floor, so it is taken to be 1.6 m below where the headset "
                                           "began. The runtime's room setup would place it.");
}

// A stage may be offered and yet not be locatable, so each frame uses the best space in which the head is tracked.
static limber_device locate_head(limber_openxr *xr) {
    for (int i = 0; i < xr->floor_count; i++) {
        limber_device head = locate(xr, xr->view, &xr->floors[i]);
        if (head.flags == 0 || (head.flags != LIMBER_DEVICE_LOST && xr->floor_in_use == LIMBER_NONE))
            use_floor(xr, i);
        if (xr->floor_in_use == i && head.flags != LIMBER_DEVICE_LOST)
            return head;
    }
    return locate(xr, XR_NULL_HANDLE, xr->floors);
}

// ---- Actions ----

// An action is inactive while its device is off, and while the session is not focused.
static limber_device locate_action(limber_openxr *xr, pose_action *action) {
    XrActionStateGetInfo info = {
        .type = XR_TYPE_ACTION_STATE_GET_INFO, .action = action->handle, .subactionPath = action->user};
    XrActionStatePose state = {.type = XR_TYPE_ACTION_STATE_POSE};
    bool is_active =
        action->space && succeeds(xr, xr->call.GetActionStatePose(xr->session, &info, &state)) && state.isActive;
    action->was_seen |= is_active;
    return locate(xr, is_active ? action->space : XR_NULL_HANDLE, floor_of(xr));
}

// ---- Hands ----

static bool locate_joints(limber_openxr *xr, limber_side side, limber_transform *joints, limber_device *wrist) {
    XrHandJointLocationEXT located[XR_HAND_JOINT_COUNT_EXT] = {{0}};
    XrHandJointsLocateInfoEXT info = {
        .type = XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, .baseSpace = floor_of(xr)->space, .time = xr->time};
    XrHandJointLocationsEXT hand = {
        .type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT, .jointCount = XR_HAND_JOINT_COUNT_EXT, .jointLocations = located};
    if (!xr->hand_trackers[side] ||
        !succeeds(xr, xr->call.LocateHandJointsEXT(xr->hand_trackers[side], &info, &hand)) || !hand.isActive)
        return false;
    for (int i = 0; i < XR_HAND_JOINT_COUNT_EXT; i++) {
        if ((located[i].locationFlags & VALID_BITS) != VALID_BITS)
            return false;
        limber_device joint = device_of(located[i].locationFlags, located[i].pose, floor_of(xr));
        joints[i] = joint.pose;
        *wrist = i == XR_HAND_JOINT_WRIST_EXT ? joint : *wrist;
    }
    return true;
}

// OpenXR 1.1 requires a palm pose of every controller, and a runtime that has none for one may give its grip again.
static bool repeats_grip(const limber_device *palm, const limber_device *grip) {
    return grip->flags == 0 && fabsf(quat_dot(grip->pose.rotation, palm->pose.rotation)) > SAME_POSE_COSINE;
}

// The nearer that a pose is to the wrist, the less must be assumed about the controller and the hand.
static limber_status push_hand(limber_openxr *xr, limber_side side, limber_device *pushed, limber_error *error) {
    limber_device poses[] = {
        [LIMBER_HAND_POSE_GRIP] = locate_action(xr, &xr->actions[GRIPS + side]),
        [LIMBER_HAND_POSE_PALM] = locate_action(xr, &xr->actions[PALMS + side]),
        [LIMBER_HAND_POSE_WRIST] = {.flags = LIMBER_DEVICE_LOST},
    };
    limber_transform joints[LIMBER_HAND_JOINT_COUNT];
    limber_fingers fingers = {.size = sizeof fingers, .joints = joints};
    bool has_joints = locate_joints(xr, side, joints, &poses[LIMBER_HAND_POSE_WRIST]);
    bool *was_seen = &xr->actions[GRIPS + side].was_seen;
    *was_seen |= has_joints || xr->actions[PALMS + side].was_seen;

    if (repeats_grip(&poses[LIMBER_HAND_POSE_PALM], &poses[LIMBER_HAND_POSE_GRIP]))
        poses[LIMBER_HAND_POSE_PALM].flags = LIMBER_DEVICE_LOST;
    limber_hand_pose best = LIMBER_HAND_POSE_WRIST;
    while (best > LIMBER_HAND_POSE_GRIP && poses[best].flags != 0)
        best--;
    poses[best].role = LIMBER_ROLE_LEFT_HAND + side;
    *pushed = poses[best];
    if (!*was_seen)
        return LIMBER_OK;
    bool has_fingers = has_joints || lb_openxr_read_buttons(xr, side, &fingers);
    return limber_source_push_hand(xr->source, &poses[best], best, has_fingers ? &fingers : NULL, error);
}

// ---- Trackers that have a role ----

static void name_tracker(limber_openxr *xr, XrViveTrackerPathsHTCX paths, bool *is_named) {
    char name[XR_MAX_PATH_LENGTH];
    uint32_t length = 0;
    if (XR_FAILED(xr->call.PathToString(xr->instance, paths.persistentPath, sizeof name, &length, name)))
        return;
    if (paths.rolePath == XR_NULL_PATH)
        limber_source_add_note(xr->source, "A tracker has no role, so OpenXR gives no pose for it. Give it one in "
                                           "SteamVR's Manage Trackers, or use OpenVR.");
    for (int i = TRACKERS; i < ACTION_COUNT; i++) {
        pose_action *action = &xr->actions[i];
        if (action->user != paths.rolePath && strcmp(action->tracker, name) == 0) {
            action->tracker[0] = '\0'; // It has been given another role.
            action->was_seen = false;
        } else if (action->user == paths.rolePath && is_named[i]) {
            limber_source_add_note(xr->source, "Two trackers have the same role, and OpenXR shows only one of them.");
        } else if (action->user == paths.rolePath) {
            memcpy(action->tracker, name, strlen(name) + 1);
            is_named[i] = true;
        }
    }
}

// Calibration goes by the persistent path, so that it follows a tracker whose role is changed.
static void name_trackers(limber_openxr *xr) {
    XrViveTrackerPathsHTCX paths[MOST_TRACKERS];
    for (int i = 0; i < MOST_TRACKERS; i++)
        paths[i] = (XrViveTrackerPathsHTCX){.type = XR_TYPE_VIVE_TRACKER_PATHS_HTCX};
    uint32_t count = 0;
    bool is_named[ACTION_COUNT] = {false};
    xr->trackers_are_named = true;
    if (xr->call.EnumerateViveTrackerPathsHTCX &&
        succeeds(xr, xr->call.EnumerateViveTrackerPathsHTCX(xr->instance, MOST_TRACKERS, &count, paths)))
        for (uint32_t i = 0; i < count; i++)
            name_tracker(xr, paths[i], is_named);
}

static limber_status push_tracker(limber_openxr *xr, int index, limber_error *error) {
    pose_action *action = &xr->actions[index];
    bool is_new = !action->was_seen;
    limber_device tracker = locate_action(xr, action);
    if (!action->was_seen)
        return LIMBER_OK;
    if (is_new && !*action->tracker)
        name_trackers(xr); // The event may be yet to come.
    tracker.role = lb_openxr_actions[index].role;
    tracker.name = *action->tracker ? action->tracker : lb_openxr_actions[index].name;
    return limber_source_push(xr->source, &tracker, error);
}

// ---- The frame ----

static limber_source_state state_of(const limber_openxr *xr) {
    bool is_shown = xr->state == XR_SESSION_STATE_SYNCHRONIZED || xr->state == XR_SESSION_STATE_VISIBLE;
    // A host that joins a running session has had its events already.
    bool is_focused = xr->state == XR_SESSION_STATE_FOCUSED || xr->state == XR_SESSION_STATE_UNKNOWN;
    if (!xr->session || xr->time <= 0 || xr->is_lost || !(is_shown || is_focused))
        return LIMBER_SOURCE_WAITING;
    return is_focused ? LIMBER_SOURCE_RUNNING : LIMBER_SOURCE_UNFOCUSED;
}

limber_status lb_openxr_read(limber_openxr *xr, limber_source_report *report, limber_error *error) {
    report->state = state_of(xr);
    if (report->state == LIMBER_SOURCE_WAITING)
        return LIMBER_OK;
    apply_due_changes(xr);
    limber_device worn[HEAD_AND_HANDS] = {locate_head(xr)};
    worn->role = LIMBER_ROLE_HEAD;
    TRY(limber_source_push(xr->source, worn, error));
    TRY(push_hand(xr, LIMBER_LEFT, &worn[1], error));
    TRY(push_hand(xr, LIMBER_RIGHT, &worn[2], error));
    bool has_xdevs = false;
    TRY(lb_openxr_push_xdevs(xr, worn, &has_xdevs, error));
    if (!xr->trackers_are_named)
        name_trackers(xr);
    // A runtime with both extensions would show each tracker twice.
    for (int i = TRACKERS; i < ACTION_COUNT && !has_xdevs; i++)
        TRY(push_tracker(xr, i, error));
    return lb_openxr_push_body(xr, error);
}
