// Limber's pose actions, and suggesting their bindings together with a host's.
#include "reader.h"

#define TRACKER_PROFILE "/interaction_profiles/htc/vive_tracker_htcx"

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

// Runtimes map other controllers onto these.
static const char *const usual_profiles[] = {
    "/interaction_profiles/khr/simple_controller",       "/interaction_profiles/oculus/touch_controller",
    "/interaction_profiles/valve/index_controller",      "/interaction_profiles/htc/vive_controller",
    "/interaction_profiles/microsoft/motion_controller",
};

// ---- Actions ----

static XrResult make_action(limber_openxr *xr, int index) {
    char user[64], input[96];
    const char *name = lb_openxr_actions[index].name;
    if (index < TRACKERS)
        (void)snprintf(user, sizeof user, "/user/hand/%s", index % 2 == LIMBER_LEFT ? "left" : "right");
    else
        (void)snprintf(user, sizeof user, "/user/vive_tracker_htcx/role/%s", name);
    (void)snprintf(input, sizeof input, "%s/input/%s/pose", user,
                   index >= PALMS && index < TRACKERS ? "palm_ext" : "grip");

    pose_action *action = &xr->actions[index];
    XrActionCreateInfo info = {.type = XR_TYPE_ACTION_CREATE_INFO,
                               .actionType = XR_ACTION_TYPE_POSE_INPUT,
                               .countSubactionPaths = 1,
                               .subactionPaths = &action->user};
    (void)snprintf(info.actionName, sizeof info.actionName, "%s", name);
    (void)snprintf(info.localizedActionName, sizeof info.localizedActionName, "%s", name);
    XrAction handle = XR_NULL_HANDLE;
    XrResult result = xr->call.StringToPath(xr->instance, user, &action->user);
    if (XR_SUCCEEDED(result))
        result = xr->call.StringToPath(xr->instance, input, &action->input);
    if (XR_SUCCEEDED(result))
        result = xr->call.CreateAction(xr->action_set, &info, &handle);
    action->handle = XR_SUCCEEDED(result) ? handle : XR_NULL_HANDLE;
    return result;
}

static void list_bindings(limber_openxr *xr) {
    xr->hand_binding_count = xr->tracker_binding_count = 0;
    for (int i = 0; i < ACTION_COUNT; i++) {
        if (!xr->actions[i].handle)
            continue;
        xr->bindings[xr->hand_binding_count + xr->tracker_binding_count] =
            (XrActionSuggestedBinding){xr->actions[i].handle, xr->actions[i].input};
        ++*(i < TRACKERS ? &xr->hand_binding_count : &xr->tracker_binding_count);
    }
}

limber_status lb_openxr_make_actions(limber_openxr *xr, uint32_t priority, limber_error *error) {
    XrActionSetCreateInfo info = {.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                  .actionSetName = "limber",
                                  .localizedActionSetName = "Limber body",
                                  .priority = priority};
    TRY(CHECKED(xr, error, CreateActionSet, xr->instance, &info, &xr->action_set));
    TRY(CHECKED(xr, error, StringToPath, xr->instance, TRACKER_PROFILE, &xr->tracker_profile));
    for (int i = GRIPS; i < PALMS; i++)
        TRY(lb_openxr_check(xr, make_action(xr, i), "xrCreateAction", error));
    for (int i = PALMS; i < ACTION_COUNT; i++)
        if (xr->has[i < TRACKERS ? PALM_POSE : VIVE_TRACKERS])
            (void)make_action(xr, i);
    list_bindings(xr);
    if (priority == 0) // A set that outranked one of the host's would take its buttons away.
        lb_openxr_make_buttons(xr);
    return LIMBER_OK;
}

XrActionSet limber_openxr_get_action_set(const limber_openxr *openxr) {
    return openxr->action_set;
}

// ---- Bindings ----

uint32_t limber_openxr_get_bindings(const limber_openxr *openxr, XrPath profile,
                                    const XrActionSuggestedBinding **bindings) {
    const hand_bindings *with_buttons = lb_openxr_find_layout(openxr, profile);
    if (with_buttons) {
        *bindings = with_buttons->bindings;
        return with_buttons->count;
    }
    bool is_trackers = profile == openxr->tracker_profile;
    *bindings = openxr->bindings + (is_trackers ? openxr->hand_binding_count : 0);
    return is_trackers ? openxr->tracker_binding_count : openxr->hand_binding_count;
}

static void drop_tracker(limber_openxr *xr, XrAction handle) {
    for (int i = TRACKERS; i < ACTION_COUNT; i++)
        if (xr->actions[i].handle == handle)
            xr->actions[i].handle = XR_NULL_HANDLE;
}

// One path that a runtime does not know fails the whole call, whatever revision it advertises. A call that fails
// changes nothing and one that succeeds replaces the last, so adding Limber's one at a time ends on all that it takes.
static XrResult suggest_with(limber_openxr *xr, XrInteractionProfileSuggestedBinding suggestion,
                             XrActionSuggestedBinding *room) {
    const XrActionSuggestedBinding *ours = NULL;
    uint32_t our_count = limber_openxr_get_bindings(xr, suggestion.interactionProfile, &ours);
    uint32_t kept = suggestion.countSuggestedBindings;
    if (kept > 0)
        memcpy(room, suggestion.suggestedBindings, kept * sizeof *room);
    memcpy(room + kept, ours, our_count * sizeof *room);
    suggestion.suggestedBindings = room;
    suggestion.countSuggestedBindings = kept + our_count;
    if (kept + our_count == 0 || XR_SUCCEEDED(xr->call.SuggestInteractionProfileBindings(xr->instance, &suggestion)))
        return XR_SUCCESS;

    suggestion.countSuggestedBindings = kept;
    XrResult of_host = kept > 0 ? xr->call.SuggestInteractionProfileBindings(xr->instance, &suggestion) : XR_SUCCESS;
    for (uint32_t i = 0; i < our_count && XR_SUCCEEDED(of_host); i++) {
        room[kept] = ours[i];
        suggestion.countSuggestedBindings = kept + 1;
        if (XR_SUCCEEDED(xr->call.SuggestInteractionProfileBindings(xr->instance, &suggestion)))
            kept++;
        else
            drop_tracker(xr, ours[i].action);
    }
    list_bindings(xr);
    return of_host;
}

static limber_status suggest(limber_openxr *xr, XrInteractionProfileSuggestedBinding suggestion, limber_error *error) {
    XrActionSuggestedBinding *room =
        allocate(xr->allocator, ((size_t)suggestion.countSuggestedBindings + ACTION_COUNT) * sizeof *room);
    if (!room)
        return FAIL_MEMORY(error);
    XrResult result = suggest_with(xr, suggestion, room);
    release(xr->allocator, room);
    return lb_openxr_check(xr, result, "xrSuggestInteractionProfileBindings", error);
}

static limber_status suggest_alone(limber_openxr *xr, const char *profile, limber_error *error) {
    XrInteractionProfileSuggestedBinding suggestion = {.type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING};
    TRY(CHECKED(xr, error, StringToPath, xr->instance, profile, &suggestion.interactionProfile));
    return suggest(xr, suggestion, error);
}

static void note_refused_roles(const limber_openxr *xr) {
    char note[320] = "The OpenXR runtime refused the tracker roles";
    size_t length = strlen(note), refused = 0;
    for (int i = TRACKERS; i < ACTION_COUNT; i++)
        if (!xr->actions[i].handle)
            length += (size_t)snprintf(note + length, sizeof note - length, "%s %s", refused++ ? "," : "",
                                       lb_openxr_actions[i].name);
    (void)snprintf(note + length, sizeof note - length, ".");
    if (refused > 0 && xr->has[VIVE_TRACKERS])
        limber_source_add_note(
            xr->source,
            refused < TRACKER_COUNT ? note : "The OpenXR runtime refused every tracker role. OpenVR may show them.");
}

// Limber suggests no controller that the host has not. The runtime would choose that profile over mapping one of the
// host's onto the controller, and the host's buttons would go dead.
limber_status limber_openxr_suggest_bindings(limber_openxr *openxr,
                                             const XrInteractionProfileSuggestedBinding *suggestions, uint32_t count,
                                             limber_error *error) {
    bool has_trackers = false;
    limber_status status = LIMBER_OK;
    for (uint32_t i = 0; i < count; i++) {
        // As with the host's own calls, one profile that is refused is no reason to go without the others.
        limber_status own = suggest(openxr, suggestions[i], status == LIMBER_OK ? error : NULL);
        status = status == LIMBER_OK ? own : status;
        has_trackers |= suggestions[i].interactionProfile == openxr->tracker_profile;
    }
    for (size_t i = 0; i < COUNT_OF(usual_profiles) && count == 0; i++)
        TRY(suggest_alone(openxr, usual_profiles[i], error));
    if (!has_trackers)
        TRY(suggest_alone(openxr, TRACKER_PROFILE, error));
    note_refused_roles(openxr);
    return status;
}
