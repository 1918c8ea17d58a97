// The triggers and grip buttons, which curl the fingers of a hand that holds a controller.
#include "reader.h"

// Their paths differ by profile, and one that a profile lacks would fail the host's bindings too.
static const char *const inputs[LAYOUT_COUNT][BUTTON_KINDS] = {
    [ANALOG_SQUEEZE] = {"trigger/value", "squeeze/value"},
    [CLICKING_SQUEEZE] = {"trigger/value", "squeeze/click"},
    [SELECT_ONLY] = {"select/click", NULL},
};

static const struct {
    const char *profile;
    button_layout layout;
} known[] = {
    {"khr/simple_controller", SELECT_ONLY},           {"htc/vive_controller", CLICKING_SQUEEZE},
    {"htc/vive_cosmos_controller", CLICKING_SQUEEZE}, {"microsoft/motion_controller", CLICKING_SQUEEZE},
    {"oculus/touch_controller", ANALOG_SQUEEZE},      {"facebook/touch_controller_pro", ANALOG_SQUEEZE},
    {"meta/touch_controller_plus", ANALOG_SQUEEZE},   {"valve/index_controller", ANALOG_SQUEEZE},
    {"hp/mixed_reality_controller", ANALOG_SQUEEZE},  {"bytedance/pico4_controller", ANALOG_SQUEEZE},
};

static const char *const side_names[] = {"left", "right"};

static void make_button(limber_openxr *xr, limber_side side, int kind) {
    XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO, .actionType = XR_ACTION_TYPE_FLOAT_INPUT};
    (void)snprintf(info.actionName, sizeof info.actionName, "%s_%s", side_names[side],
                   kind == TRIGGER ? "trigger" : "squeeze");
    memcpy(info.localizedActionName, info.actionName, sizeof info.actionName);
    XrAction handle = XR_NULL_HANDLE;
    if (XR_FAILED(xr->call.CreateAction(xr->action_set, &info, &handle)))
        return;
    xr->buttons[side][kind] = handle;
    for (button_layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        char path[64];
        XrActionSuggestedBinding binding = {handle, XR_NULL_PATH};
        if (!inputs[layout][kind])
            continue;
        (void)snprintf(path, sizeof path, "/user/hand/%s/input/%s", side_names[side], inputs[layout][kind]);
        if (XR_SUCCEEDED(xr->call.StringToPath(xr->instance, path, &binding.binding)))
            xr->layouts[layout].bindings[xr->layouts[layout].count++] = binding;
    }
}

void lb_openxr_make_buttons(limber_openxr *xr) {
    for (button_layout layout = 0; layout < LAYOUT_COUNT; layout++) {
        xr->layouts[layout].count = xr->hand_binding_count;
        memcpy(xr->layouts[layout].bindings, xr->bindings, xr->hand_binding_count * sizeof *xr->bindings);
    }
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        for (int kind = 0; kind < BUTTON_KINDS; kind++)
            make_button(xr, side, kind);
}

const hand_bindings *lb_openxr_find_layout(const limber_openxr *xr, XrPath profile) {
    char name[XR_MAX_PATH_LENGTH], wanted[XR_MAX_PATH_LENGTH];
    uint32_t length = 0;
    if (XR_FAILED(xr->call.PathToString(xr->instance, profile, sizeof name, &length, name)))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        (void)snprintf(wanted, sizeof wanted, "/interaction_profiles/%s", known[i].profile);
        if (strcmp(name, wanted) == 0 && xr->layouts[known[i].layout].count > 0)
            return &xr->layouts[known[i].layout];
    }
    return NULL;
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
