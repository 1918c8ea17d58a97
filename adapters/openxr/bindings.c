// Suggesting Limber's bindings together with a host's. One path that a runtime does not know fails a whole suggestion,
// and neither its version nor its extensions say for sure which it knows. So each path is tried on the runtime first.
#include "reader.h"

#define TRACKER_PROFILE "/interaction_profiles/htc/vive_tracker_htcx"

// Runtimes map other controllers onto these.
static const char *const usual_profiles[] = {
    "/interaction_profiles/khr/simple_controller",       "/interaction_profiles/oculus/touch_controller",
    "/interaction_profiles/valve/index_controller",      "/interaction_profiles/htc/vive_controller",
    "/interaction_profiles/microsoft/motion_controller",
};

static XrResult suggest(const limber_openxr *xr, XrPath profile, const XrActionSuggestedBinding *bindings,
                        uint32_t count) {
    XrInteractionProfileSuggestedBinding suggestion = {XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, NULL, profile,
                                                       count, bindings};
    return xr->call.SuggestInteractionProfileBindings(xr->instance, &suggestion);
}

// ---- Finding what the runtime accepts ----

// A call that fails changes nothing and one that succeeds replaces the last, so these end on all that is accepted.
static bool try_binding(const limber_openxr *xr, profile_bindings *ours, XrAction action, const char *user,
                        const char *input) {
    char path[XR_MAX_PATH_LENGTH];
    (void)snprintf(path, sizeof path, "%s/input/%s", user, input);
    XrActionSuggestedBinding *next = &ours->bindings[ours->count];
    next->action = action;
    bool is_accepted = action && XR_SUCCEEDED(xr->call.StringToPath(xr->instance, path, &next->binding)) &&
                       XR_SUCCEEDED(suggest(xr, ours->profile, ours->bindings, ours->count + 1));
    ours->count += is_accepted;
    return is_accepted;
}

static void try_hand(const limber_openxr *xr, profile_bindings *ours, limber_side side) {
    static const char *const button_inputs[BUTTON_KINDS][2] = {
        [TRIGGER] = {"trigger/value", "select/click"},
        [SQUEEZE] = {"squeeze/value", "squeeze/click"},
    };
    user_path user = lb_openxr_user_path(GRIPS + side);
    if (!try_binding(xr, ours, xr->actions[GRIPS + side].handle, user.text, "grip/pose"))
        return; // It is not a hand's controller.
    XrAction palm = xr->actions[PALMS + side].handle;
    if (!xr->has[PALM_POSE] || !try_binding(xr, ours, palm, user.text, "palm_ext/pose"))
        try_binding(xr, ours, palm, user.text, "grip_surface/pose"); // The same pose, as OpenXR 1.1 names it.
    for (int kind = 0; kind < BUTTON_KINDS; kind++)
        if (!try_binding(xr, ours, xr->buttons[side][kind], user.text, button_inputs[kind][0]))
            try_binding(xr, ours, xr->buttons[side][kind], user.text, button_inputs[kind][1]);
}

static void try_trackers(const limber_openxr *xr, profile_bindings *ours) {
    char note[320] = "The OpenXR runtime refused the tracker roles";
    size_t length = strlen(note), refused = 0;
    for (int i = TRACKERS; i < ACTION_COUNT; i++)
        if (!try_binding(xr, ours, xr->actions[i].handle, lb_openxr_user_path(i).text, "grip/pose"))
            length += (size_t)snprintf(note + length, sizeof note - length, "%s %s", refused++ ? "," : "",
                                       lb_openxr_actions[i].name);
    (void)snprintf(note + length, sizeof note - length, ".");
    if (refused > 0 && xr->has[VIVE_TRACKERS])
        limber_source_add_note(
            xr->source,
            refused < TRACKER_COUNT ? note : "The OpenXR runtime refused every tracker role. OpenVR may show them.");
}

// The answer is kept, since a second trial would replace what the host has suggested since. NULL if memory is refused.
static const profile_bindings *bindings_for(limber_openxr *xr, XrPath profile) {
    profile_bindings *ours = xr->profiles;
    while (ours && ours->profile != profile)
        ours = ours->next;
    if (ours)
        return ours;
    ours = allocate(xr->allocator, sizeof *ours);
    if (!ours)
        return NULL;
    *ours = (profile_bindings){.next = xr->profiles, .profile = profile};
    xr->profiles = ours;
    XrPath trackers = XR_NULL_PATH;
    if (XR_SUCCEEDED(xr->call.StringToPath(xr->instance, TRACKER_PROFILE, &trackers)) && profile == trackers) {
        try_trackers(xr, ours);
    } else {
        try_hand(xr, ours, LIMBER_LEFT);
        try_hand(xr, ours, LIMBER_RIGHT);
    }
    return ours;
}

void lb_openxr_forget_bindings(limber_openxr *xr) {
    while (xr->profiles) {
        profile_bindings *first = xr->profiles;
        xr->profiles = first->next;
        release(xr->allocator, first);
    }
}

uint32_t limber_openxr_get_bindings(const limber_openxr *openxr, XrPath profile,
                                    const XrActionSuggestedBinding **bindings) {
    const profile_bindings *ours = bindings_for((limber_openxr *)openxr, profile); // Only its cache changes.
    *bindings = ours ? ours->bindings : NULL;
    return ours ? ours->count : 0;
}

// ---- Suggesting ----

// The host's go first and alone, so that Limber leaves no trial behind on a profile where the host has nothing.
static limber_status suggest_with(limber_openxr *xr, XrInteractionProfileSuggestedBinding host, limber_error *error) {
    uint32_t count = host.countSuggestedBindings;
    if (count > 0)
        TRY(CHECKED(xr, error, SuggestInteractionProfileBindings, xr->instance, &host));
    XrActionSuggestedBinding *both = allocate(xr->allocator, ((size_t)count + TRACKER_COUNT) * sizeof *both);
    const profile_bindings *ours = both ? bindings_for(xr, host.interactionProfile) : NULL;
    limber_status status = ours ? LIMBER_OK : FAIL_MEMORY(error);
    if (ours && ours->count > 0) {
        if (count > 0)
            memcpy(both, host.suggestedBindings, count * sizeof *both);
        memcpy(both + count, ours->bindings, ours->count * sizeof *both);
        host.suggestedBindings = both;
        host.countSuggestedBindings += ours->count;
        status = CHECKED(xr, error, SuggestInteractionProfileBindings, xr->instance, &host);
    }
    release(xr->allocator, both);
    return status;
}

static limber_status suggest_alone(limber_openxr *xr, const char *name, limber_error *error) {
    XrPath profile = XR_NULL_PATH;
    TRY(CHECKED(xr, error, StringToPath, xr->instance, name, &profile));
    return bindings_for(xr, profile) ? LIMBER_OK : FAIL_MEMORY(error); // The trial has left them suggested.
}

// Limber suggests no controller that the host has not. The runtime would choose that profile over mapping one of the
// host's onto the controller, and the host's buttons would go dead.
limber_status limber_openxr_suggest_bindings(limber_openxr *openxr,
                                             const XrInteractionProfileSuggestedBinding *suggestions, uint32_t count,
                                             limber_error *error) {
    limber_status status = LIMBER_OK;
    for (uint32_t i = 0; i < count; i++) {
        // As with the host's own calls, one profile that is refused is no reason to go without the others.
        limber_status own = suggest_with(openxr, suggestions[i], status == LIMBER_OK ? error : NULL);
        status = status == LIMBER_OK ? own : status;
    }
    for (size_t i = 0; i < COUNT_OF(usual_profiles) && count == 0; i++)
        TRY(suggest_alone(openxr, usual_profiles[i], error));
    TRY(suggest_alone(openxr, TRACKER_PROFILE, error));
    return status;
}
