// Limber's actions: poses, and the buttons that curl the fingers of a hand that holds a controller.
#include "reader.h"

// A tracker's name is its role's in the extension. People strap on trackers under any role that is free, so those that
// name no joint are read too, and the calibrator finds where they are.
const action_kind lb_openxr_actions[ACTION_COUNT] = {
    {"left_grip", LIMBER_ROLE_LEFT_HAND},
    {"right_grip", LIMBER_ROLE_RIGHT_HAND},
    {"left_palm", LIMBER_ROLE_LEFT_HAND},
    {"right_palm", LIMBER_ROLE_RIGHT_HAND},
    {"waist", LIMBER_ROLE_HIPS},
    {"chest", LIMBER_ROLE_CHEST},
    {"left_foot", LIMBER_ROLE_LEFT_FOOT},
    {"right_foot", LIMBER_ROLE_RIGHT_FOOT},
    {"left_knee", LIMBER_ROLE_LEFT_KNEE},
    {"right_knee", LIMBER_ROLE_RIGHT_KNEE},
    {"left_elbow", LIMBER_ROLE_LEFT_ELBOW},
    {"right_elbow", LIMBER_ROLE_RIGHT_ELBOW},
    {"left_shoulder", LIMBER_ROLE_LEFT_SHOULDER},
    {"right_shoulder", LIMBER_ROLE_RIGHT_SHOULDER},
    {"left_wrist", LIMBER_ROLE_UNKNOWN},
    {"right_wrist", LIMBER_ROLE_UNKNOWN},
    {"left_ankle", LIMBER_ROLE_UNKNOWN},
    {"right_ankle", LIMBER_ROLE_UNKNOWN},
    {"camera", LIMBER_ROLE_UNKNOWN},
    {"keyboard", LIMBER_ROLE_UNKNOWN},
    {"handheld_object", LIMBER_ROLE_UNKNOWN},
};

static const char *const side_names[] = {"left", "right"};

user_path lb_openxr_user_path(int action) {
    user_path path;
    if (action < TRACKERS)
        (void)snprintf(path.text, sizeof path.text, "/user/hand/%s", side_names[action % 2]);
    else
        (void)snprintf(path.text, sizeof path.text, "/user/vive_tracker_htcx/role/%s", lb_openxr_actions[action].name);
    return path;
}

static XrResult make_action(limber_openxr *xr, XrActionCreateInfo info, XrAction *action) {
    info.type = XR_TYPE_ACTION_CREATE_INFO;
    memcpy(info.localizedActionName, info.actionName, sizeof info.actionName);
    XrResult result = xr->call.CreateAction(xr->action_set, &info, action);
    *action = XR_SUCCEEDED(result) ? *action : XR_NULL_HANDLE;
    return result;
}

static XrResult make_pose(limber_openxr *xr, int index) {
    pose_action *action = &xr->actions[index];
    XrActionCreateInfo info = {
        .actionType = XR_ACTION_TYPE_POSE_INPUT, .countSubactionPaths = 1, .subactionPaths = &action->user};
    (void)snprintf(info.actionName, sizeof info.actionName, "%s", lb_openxr_actions[index].name);
    XrResult result = xr->call.StringToPath(xr->instance, lb_openxr_user_path(index).text, &action->user);
    return XR_SUCCEEDED(result) ? make_action(xr, info, &action->handle) : result;
}

static void make_buttons(limber_openxr *xr, limber_side side) {
    for (int kind = 0; kind < BUTTON_KINDS; kind++) {
        XrActionCreateInfo info = {.actionType = XR_ACTION_TYPE_FLOAT_INPUT};
        (void)snprintf(info.actionName, sizeof info.actionName, "%s_%s", side_names[side],
                       kind == TRIGGER ? "trigger" : "squeeze");
        (void)make_action(xr, info, &xr->buttons[side][kind]);
    }
}

limber_status lb_openxr_make_actions(limber_openxr *xr, uint32_t priority, limber_error *error) {
    XrActionSetCreateInfo info = {.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                  .actionSetName = "limber",
                                  .localizedActionSetName = "Limber body",
                                  .priority = priority};
    TRY(CHECKED(xr, error, CreateActionSet, xr->instance, &info, &xr->action_set));
    for (int i = GRIPS; i < PALMS; i++)
        TRY(lb_openxr_check(xr, make_pose(xr, i), "xrCreateAction", error));
    for (int i = PALMS; i < (xr->has[VIVE_TRACKERS] ? ACTION_COUNT : TRACKERS); i++)
        (void)make_pose(xr, i);
    // A set that outranked one of the host's would take its buttons away.
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT && priority == 0; side++)
        make_buttons(xr, side);
    return LIMBER_OK;
}

XrActionSet limber_openxr_get_action_set(const limber_openxr *openxr) {
    return openxr->action_set;
}

bool lb_openxr_read_buttons(const limber_openxr *xr, limber_side side, limber_fingers *fingers) {
    float pulled[BUTTON_KINDS] = {0};
    bool has_any = false;
    for (int kind = 0; kind < BUTTON_KINDS; kind++) {
        XrActionStateGetInfo info = {.type = XR_TYPE_ACTION_STATE_GET_INFO, .action = xr->buttons[side][kind]};
        XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
        if (!info.action || xr->call.GetActionStateFloat(xr->session, &info, &state) != XR_SUCCESS || !state.isActive)
            continue;
        pulled[kind] = state.currentState;
        has_any = true;
    }
    limber_fingers_hold_controller(fingers, pulled[TRIGGER], pulled[SQUEEZE]);
    return has_any;
}
