// Limber in a host's instance and session. The host here is what docs/sources.md describes.
#include "openxr/fixture.h"

#define TOUCH "/interaction_profiles/oculus/touch_controller"
#define GAMEPAD "/interaction_profiles/microsoft/xbox_controller"
#define TRIGGER "/user/hand/left/input/trigger/value"
#define BUTTON "/user/gamepad/input/a/click"
#define GRIP "/user/hand/left/input/grip/pose"

#define xr_must(call) cr_assert(XR_SUCCEEDED(call))

enum { PRIORITY = 5 };

static XrInstance instance;
static XrSession session;
static XrActionSet sets[2];
static XrActionSuggestedBinding own_bindings[2];
static XrInteractionProfileSuggestedBinding suggestions[2];
static limber_openxr *openxr;

static XrPath path_of(const char *text) {
    XrPath path = XR_NULL_PATH;
    xr_must(xrStringToPath(instance, text, &path));
    return path;
}

static void make_host(void) {
    prepare();
    const char *extensions[8] = {"XR_MND_headless"};
    uint32_t count = 1;
    for (const char *name; (name = limber_openxr_get_extension(count - 1)) && !strstr(name, "floor");)
        extensions[count++] = name;
    XrInstanceCreateInfo info = {.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                 .applicationInfo = {.applicationName = "Game", .apiVersion = XR_MAKE_VERSION(1, 0, 0)},
                                 .enabledExtensionCount = count,
                                 .enabledExtensionNames = extensions};
    xr_must(xrCreateInstance(&info, &instance));

    XrActionSetCreateInfo set = {XR_TYPE_ACTION_SET_CREATE_INFO, .actionSetName = "game",
                                 .localizedActionSetName = "Game", .priority = PRIORITY};
    XrActionCreateInfo fire = {XR_TYPE_ACTION_CREATE_INFO, .actionName = "fire", .localizedActionName = "Fire",
                               .actionType = XR_ACTION_TYPE_BOOLEAN_INPUT};
    XrAction action = XR_NULL_HANDLE;
    xr_must(xrCreateActionSet(instance, &set, &sets[0]));
    xr_must(xrCreateAction(sets[0], &fire, &action));
    for (int i = 0; i < 2; i++) {
        own_bindings[i] = (XrActionSuggestedBinding){action, path_of(i == 0 ? TRIGGER : BUTTON)};
        suggestions[i] = (XrInteractionProfileSuggestedBinding){XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, NULL,
                                                                path_of(i == 0 ? TOUCH : GAMEPAD), 1, &own_bindings[i]};
    }
    limber_openxr_host host = {sizeof host, count, extensions, instance, xrGetInstanceProcAddr, PRIORITY};
    assert_ok(limber_openxr_join(&host, NULL, &openxr, &source, &error));
    sets[1] = limber_openxr_get_action_set(openxr);
}

TestSuite(joined, .init = make_host);

static void begin_session(XrReferenceSpaceType space) {
    XrSystemGetInfo system = {XR_TYPE_SYSTEM_GET_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSessionCreateInfo info = {.type = XR_TYPE_SESSION_CREATE_INFO};
    xr_must(xrGetSystem(instance, &system, &info.systemId));
    xr_must(xrCreateSession(instance, &info, &session));
    XrSessionActionSetsAttachInfo attach = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL, 2, sets};
    xr_must(xrAttachSessionActionSets(session, &attach));
    assert_ok(limber_openxr_set_session(openxr, session, space, &error));
    XrSessionBeginInfo begin = {XR_TYPE_SESSION_BEGIN_INFO, NULL, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    xr_must(xrBeginSession(session, &begin));
}

static const limber_input *run_frame(double display_time) {
    XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
    for (; xrPollEvent(instance, &event) == XR_SUCCESS; event = (XrEventDataBuffer){.type = XR_TYPE_EVENT_DATA_BUFFER})
        limber_openxr_handle_event(openxr, &event);
    XrActiveActionSet active[2] = {{sets[0], XR_NULL_PATH}, {sets[1], XR_NULL_PATH}};
    xr_must(xrSyncActions(session, &(XrActionsSyncInfo){XR_TYPE_ACTIONS_SYNC_INFO, NULL, 2, active}));
    limber_openxr_set_time(openxr, fake_time(display_time));
    const limber_input *input = NULL;
    assert_ok(limber_source_read(source, display_time, &input, &error));
    return input;
}

static void end_host(void) {
    limber_source_destroy(source);
    source = NULL;
    if (session)
        xr_must(xrDestroySession(session));
    xr_must(xrDestroyActionSet(sets[0]));
    xr_must(xrDestroyInstance(instance));
    finish();
}

Test(joined, poses_are_for_the_hosts_time_and_its_bindings_survive) {
    fake.refused_path = "_ankle";
    assert_ok(limber_openxr_suggest_bindings(openxr, suggestions, 2, &error));
    cr_assert(fake_is_bound(TOUCH, TRIGGER) && fake_is_bound(TOUCH, GRIP) && fake_is_bound(GAMEPAD, BUTTON));
    cr_assert_not(fake_is_bound("/interaction_profiles/valve/index_controller", GRIP));
    cr_assert_not_null(note_with(source, "left_ankle, right_ankle"));

    const limber_input *input = NULL;
    assert_ok(limber_source_read(source, 0, &input, &error));
    cr_assert(input->device_count == 0 && report_of(source).state == LIMBER_SOURCE_WAITING);
    begin_session(XR_REFERENCE_SPACE_TYPE_STAGE);
    assert_shows_stage(run_frame(6), 6);
    fake_set_state(XR_SESSION_STATE_VISIBLE);
    cr_assert_eq(device_with(run_frame(6.1), LIMBER_ROLE_HIPS).flags, LIMBER_DEVICE_LOST);
    cr_assert_eq(report_of(source).state, LIMBER_SOURCE_UNFOCUSED);
    end_host();
}

Test(joined, it_shares_a_pose_with_the_hosts_own_action) {
    XrActionCreateInfo info = {XR_TYPE_ACTION_CREATE_INFO, .actionName = "hand", .localizedActionName = "Hand",
                               .actionType = XR_ACTION_TYPE_POSE_INPUT};
    own_bindings[0].binding = path_of(GRIP);
    xr_must(xrCreateAction(sets[0], &info, &own_bindings[0].action));
    fake.refused_path = "palm_ext";
    assert_ok(limber_openxr_suggest_bindings(openxr, suggestions, 1, &error));
    begin_session(0);
    cr_assert_eq(device_with(run_frame(6), LIMBER_ROLE_LEFT_HAND).flags, 0);
    limber_hand_pose kind = 0;
    cr_assert_eq(fake_device_of(own_bindings[0].action, &kind), LIMBER_ROLE_LEFT_HAND);
    end_host();
}

Test(joined, an_engine_may_add_the_bindings_itself_and_make_its_session_again) {
    XrActionSuggestedBinding all[8] = {own_bindings[0]};
    const XrActionSuggestedBinding *ours = NULL;
    uint32_t count = limber_openxr_get_bindings(openxr, path_of(TOUCH), &ours);
    memcpy(all + 1, ours, count * sizeof *ours);
    suggestions[0].countSuggestedBindings += count;
    suggestions[0].suggestedBindings = all;
    xr_must(xrSuggestInteractionProfileBindings(instance, suggestions));
    for (int i = 0; i < 2; i++) {
        begin_session(0);
        const limber_input *input = run_frame(6);
        cr_assert(input->device_count == 3 && device_with(input, LIMBER_ROLE_RIGHT_HAND).flags == 0);
        assert_ok(limber_openxr_set_session(openxr, XR_NULL_HANDLE, 0, &error));
        xr_must(xrDestroySession(session));
    }
    session = XR_NULL_HANDLE;
    end_host();
}

Test(joined, an_engine_is_given_no_binding_that_the_runtime_refuses) {
    fake.refused_path = "palm_ext";
    fake.other_refused_path = "_ankle";
    const char *const profiles[] = {TOUCH, GAMEPAD, "/interaction_profiles/htc/vive_tracker_htcx"};
    const uint32_t counts[] = {2, 0, 15};
    const XrActionSuggestedBinding *ours[3], *again = NULL;
    for (int i = 0; i < 3; i++)
        cr_assert_eq(limber_openxr_get_bindings(openxr, path_of(profiles[i]), &ours[i]), counts[i]);
    for (int i = 0; i < 3; i++) {
        XrActionSuggestedBinding all[16];
        memcpy(all, ours[i], counts[i] * sizeof *all);
        all[counts[i]] = own_bindings[i % 2];
        XrInteractionProfileSuggestedBinding both = {XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, NULL,
                                                     path_of(profiles[i]), counts[i] + (i < 2), all};
        xr_must(xrSuggestInteractionProfileBindings(instance, &both));
    }
    cr_assert_eq(limber_openxr_get_bindings(openxr, path_of(TOUCH), &again), 2);
    cr_assert(fake_is_bound(TOUCH, TRIGGER) && fake_is_bound(TOUCH, GRIP) && fake_is_bound(GAMEPAD, BUTTON));
    cr_assert_not_null(note_with(source, "left_ankle, right_ankle"));
    end_host();
}

Test(joined, a_fault_in_the_hosts_own_bindings_is_reported_and_spoils_no_others) {
    fake.refused_path = "trigger";
    assert_refused(limber_openxr_suggest_bindings(openxr, suggestions, 2, &error), "XR_ERROR_PATH_UNSUPPORTED");
    cr_assert(fake_is_bound(GAMEPAD, BUTTON) && !fake_is_bound(TOUCH, GRIP));
    limber_openxr *other = NULL;
    limber_source *other_source = NULL;
    assert_refused(limber_openxr_join(NULL, NULL, &other, &other_source, &error), "instance");
    end_host();
}

// Without this, the layer's silence in every other test would prove nothing.
Test(joined, the_validation_layer_is_listening) {
    XrSystemGetInfo mistyped = {XR_TYPE_SESSION_BEGIN_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSystemId system = 0;
    cr_assert_eq(xrGetSystem(instance, &mistyped, &system), XR_ERROR_VALIDATION_FAILURE);
    cr_assert(strstr(take_complaints(), "VUID-XrSystemGetInfo-type-type"));
    end_host();
}
