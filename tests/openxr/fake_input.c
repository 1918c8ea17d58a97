// The fake runtime's actions, bindings and trackers.
#include "openxr/fake.h"

#include <stdio.h>
#include <string.h>

#define TOUCH "/interaction_profiles/oculus/touch_controller"
#define TRACKERS "/interaction_profiles/htc/vive_tracker_htcx"
#define ROLES "/user/vive_tracker_htcx/role/"

enum { MOST_PROFILES = 8, MOST_BINDINGS = 40, MOST_ACTIONS = 40 };

typedef struct profile {
    XrPath path;
    uint32_t count;
    XrActionSuggestedBinding bindings[MOST_BINDINGS];
} profile;

struct XrAction_T {
    XrActionSet set;
    char name[XR_MAX_ACTION_NAME_SIZE];
};

struct XrActionSet_T {
    bool is_attached, is_active;
    uint32_t priority;
    int count;
    struct XrAction_T actions[MOST_ACTIONS];
};

static profile profiles[MOST_PROFILES];

void fake_forget_bindings(void) {
    memset(profiles, 0, sizeof profiles);
    fake_now = (fake_session){0};
}

static profile *profile_at(XrPath path) {
    profile *found = profiles;
    while (found->path && found->path != path)
        found++;
    found->path = path;
    return found;
}

bool fake_is_bound(const char *profile_path, const char *path) {
    const profile *found = profile_at(fake_path(profile_path));
    for (uint32_t i = 0; i < found->count; i++)
        if (found->bindings[i].binding == fake_path(path))
            return true;
    return false;
}

// ---- Trackers ----

static const char *tracker_role(limber_role worn_on) {
    if (worn_on < LIMBER_ROLE_HIPS || !fake.stage.has[worn_on])
        return NULL;
    if (fake.tracker_role[worn_on])
        return fake.tracker_role[worn_on];
    return worn_on == LIMBER_ROLE_HIPS ? "waist" : limber_role_name(worn_on);
}

static XrViveTrackerPathsHTCX paths_of(limber_role worn_on) {
    char persistent[96], role[96];
    const char *chosen = tracker_role(worn_on);
    chosen = chosen ? chosen : "";
    (void)snprintf(persistent, sizeof persistent, "/devices/htc/vive_tracker%s", fake.stage.serial[worn_on]);
    (void)snprintf(role, sizeof role, ROLES "%s", chosen);
    return (XrViveTrackerPathsHTCX){XR_TYPE_VIVE_TRACKER_PATHS_HTCX, NULL, fake_path(persistent),
                                    *chosen ? fake_path(role) : XR_NULL_PATH};
}

void fake_set_tracker_role(limber_role worn_on, const char *role) {
    static XrViveTrackerPathsHTCX paths[LIMBER_ROLE_COUNT];
    fake.tracker_role[worn_on] = role;
    paths[worn_on] = paths_of(worn_on);
    XrEventDataViveTrackerConnectedHTCX event = {XR_TYPE_EVENT_DATA_VIVE_TRACKER_CONNECTED_HTCX, NULL, &paths[worn_on]};
    fake_queue(&event, sizeof event);
}

static XrResult fake_EnumerateViveTrackerPathsHTCX(XrInstance instance, uint32_t capacity, uint32_t *count,
                                                   XrViveTrackerPathsHTCX *paths) {
    (void)instance;
    *count = 0;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        if (tracker_role(role) && *count < capacity)
            paths[*count] = paths_of(role);
        *count += tracker_role(role) != NULL;
    }
    return XR_SUCCESS;
}

// ---- Actions ----

static XrResult fake_CreateActionSet(XrInstance instance, const XrActionSetCreateInfo *info, XrActionSet *set) {
    (void)instance;
    *set = fake_new_handle(sizeof **set);
    (*set)->priority = info->priority;
    return XR_SUCCESS;
}

static XrResult fake_DestroyActionSet(XrActionSet set) {
    for (profile *each = profiles; each < profiles + MOST_PROFILES; each++)
        for (uint32_t i = 0; i < each->count; i++)
            if (each->bindings[i].action >= set->actions && each->bindings[i].action < set->actions + MOST_ACTIONS)
                each->bindings[i] = (XrActionSuggestedBinding){0};
    return fake_free_handle(set);
}

static XrResult fake_CreateAction(XrActionSet set, const XrActionCreateInfo *info, XrAction *action) {
    if (set->is_attached)
        return XR_ERROR_ACTIONSETS_ALREADY_ATTACHED;
    for (int i = 0; i < set->count; i++)
        if (strcmp(set->actions[i].name, info->actionName) == 0)
            return XR_ERROR_NAME_DUPLICATED;
    *action = &set->actions[set->count++];
    (*action)->set = set;
    memcpy((*action)->name, info->actionName, sizeof info->actionName);
    return XR_SUCCESS;
}

static bool is_refused(const char *profile_path, const char *path) {
    if ((fake.refused_path && strstr(path, fake.refused_path)) ||
        (fake.other_refused_path && strstr(path, fake.other_refused_path)))
        return true;
    if (strcmp(profile_path, TRACKERS) == 0)
        return !fake_is_enabled("XR_HTCX_vive_tracker_interaction") || !strstr(path, ROLES);
    if (strstr(profile_path, "xbox"))
        return !strstr(path, "/user/gamepad/");
    if (strstr(path, "palm_ext") || strstr(path, "grip_surface"))
        return !fake_is_enabled(strstr(path, "palm_ext") ? "XR_EXT_palm_pose" : "XR_KHR_maintenance1");
    if (strstr(profile_path, "simple_controller"))
        return !strstr(path, "/grip/") && !strstr(path, "/select/");
    bool squeeze_clicks = strstr(profile_path, "vive_controller") || strstr(profile_path, "motion_controller");
    return !strstr(path, "/user/hand/") || strstr(path, "/select/") ||
           strstr(path, squeeze_clicks ? "squeeze/value" : "squeeze/click");
}

static XrResult fake_SuggestInteractionProfileBindings(XrInstance instance,
                                                       const XrInteractionProfileSuggestedBinding *suggestion) {
    (void)instance;
    if (fake_now.has_action_sets)
        return XR_ERROR_ACTIONSETS_ALREADY_ATTACHED;
    uint32_t count = suggestion->countSuggestedBindings;
    for (uint32_t i = 0; i < count; i++)
        if (is_refused(fake_path_text(suggestion->interactionProfile),
                       fake_path_text(suggestion->suggestedBindings[i].binding)))
            return XR_ERROR_PATH_UNSUPPORTED;
    profile *replaced = profile_at(suggestion->interactionProfile);
    replaced->count = count;
    memcpy(replaced->bindings, suggestion->suggestedBindings, count * sizeof *replaced->bindings);
    return XR_SUCCESS;
}

static XrResult fake_AttachSessionActionSets(XrSession session, const XrSessionActionSetsAttachInfo *info) {
    (void)session;
    if (fake_now.has_action_sets)
        return XR_ERROR_ACTIONSETS_ALREADY_ATTACHED;
    fake_now.has_action_sets = true;
    for (uint32_t i = 0; i < info->countActionSets; i++)
        info->actionSets[i]->is_attached = true;
    return XR_SUCCESS;
}

static XrResult fake_SyncActions(XrSession session, const XrActionsSyncInfo *info) {
    (void)session;
    if (fake_is_lost())
        return XR_ERROR_INSTANCE_LOST;
    fake_now.is_synced = fake_now.state == XR_SESSION_STATE_FOCUSED;
    for (uint32_t i = 0; i < info->countActiveActionSets; i++) {
        if (!info->activeActionSets[i].actionSet->is_attached)
            return XR_ERROR_ACTIONSET_NOT_ATTACHED;
        info->activeActionSets[i].actionSet->is_active = true;
    }
    return fake_now.is_synced ? XR_SUCCESS : XR_SESSION_NOT_FOCUSED;
}

static bool is_outranked(const profile *profile, XrActionSuggestedBinding binding) {
    for (const XrActionSuggestedBinding *other = profile->bindings; other < profile->bindings + profile->count; other++)
        if (other->binding == binding.binding && other->action->set->is_active &&
            other->action->set->priority > binding.action->set->priority)
            return true;
    return false;
}

static const char *binding_of(XrAction action, const char *profile_path) {
    const profile *found = profile_at(fake_path(profile_path));
    for (uint32_t i = 0; i < found->count; i++)
        if (found->bindings[i].action == action && !is_outranked(found, found->bindings[i]))
            return fake_path_text(found->bindings[i].binding);
    return "";
}

limber_role fake_device_of(XrAction action, limber_hand_pose *kind) {
    if (!fake_now.is_synced || !action->set->is_active)
        return LIMBER_ROLE_UNKNOWN;
    const char *on_hand = binding_of(action, TOUCH), *on_tracker = binding_of(action, TRACKERS);
    *kind =
        strstr(on_hand, "palm_ext") || strstr(on_hand, "grip_surface") ? LIMBER_HAND_POSE_PALM : LIMBER_HAND_POSE_GRIP;
    if (*on_hand && !fake.has_no_controllers)
        return strstr(on_hand, "/left/") ? LIMBER_ROLE_LEFT_HAND : LIMBER_ROLE_RIGHT_HAND;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT && *on_tracker; role++) {
        char path[128];
        const char *chosen = tracker_role(role);
        (void)snprintf(path, sizeof path, ROLES "%s/input/grip/pose", chosen ? chosen : "");
        if (strcmp(path, on_tracker) == 0)
            return role;
    }
    return LIMBER_ROLE_UNKNOWN;
}

static XrResult fake_GetActionStatePose(XrSession session, const XrActionStateGetInfo *info, XrActionStatePose *state) {
    (void)session;
    limber_hand_pose kind = 0;
    state->isActive = fake_device_of(info->action, &kind) != LIMBER_ROLE_UNKNOWN;
    return info->action->set->is_attached ? XR_SUCCESS : XR_ERROR_ACTIONSET_NOT_ATTACHED;
}

static XrResult fake_GetActionStateFloat(XrSession session, const XrActionStateGetInfo *info,
                                         XrActionStateFloat *state) {
    (void)session;
    limber_hand_pose kind = 0;
    const char *path = binding_of(info->action, TOUCH);
    state->isActive = fake_device_of(info->action, &kind) != LIMBER_ROLE_UNKNOWN;
    state->currentState = strstr(path, "left/input/trigger/value")   ? fake.left_trigger
                          : strstr(path, "left/input/squeeze/value") ? fake.left_squeeze
                                                                     : 0;
    return info->action->set->is_attached ? XR_SUCCESS : XR_ERROR_ACTIONSET_NOT_ATTACHED;
}

const fake_function fake_input_functions[] = {
    FUNCTION(EnumerateViveTrackerPathsHTCX),
    FUNCTION(CreateActionSet),
    FUNCTION(DestroyActionSet),
    FUNCTION(CreateAction),
    FUNCTION(SuggestInteractionProfileBindings),
    FUNCTION(AttachSessionActionSets),
    FUNCTION(SyncActions),
    FUNCTION(GetActionStatePose),
    FUNCTION(GetActionStateFloat),
    {NULL, NULL},
};
