// An OpenXR 1.1 engine that Limber joins, on a running Monado whose devices keep still. It checks what the program's
// commands cannot show: the bindings that an engine is given, and that Monado's list of devices is really read.
#include "openxr/reader.h"

#include <math.h>
#include <time.h>

#define check(condition) ((condition) ? (void)0 : fail(#condition))
#define xr_check(call) check(XR_SUCCEEDED(call))

static XrInstance instance;
static XrSession session;
static limber_openxr *openxr;
static limber_source *source;

static _Noreturn void fail(const char *condition) {
    (void)fprintf(stderr, "monado_host: this is false: %s\n", condition);
    exit(EXIT_FAILURE);
}

static XrPath path_of(const char *text) {
    XrPath path = XR_NULL_PATH;
    xr_check(xrStringToPath(instance, text, &path));
    return path;
}

static void join(void) {
    const char *const extensions[] = {"XR_MND_headless", "XR_KHR_convert_timespec_time", "XR_MNDX_xdev_space"};
    XrInstanceCreateInfo info = {.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                 .applicationInfo = {.applicationName = "Host", .apiVersion = XR_MAKE_VERSION(1, 1, 0)},
                                 .enabledExtensionCount = COUNT_OF(extensions),
                                 .enabledExtensionNames = extensions};
    xr_check(xrCreateInstance(&info, &instance));
    limber_openxr_host host = {sizeof host, COUNT_OF(extensions), extensions, instance, xrGetInstanceProcAddr, 0};
    check(limber_openxr_join(&host, NULL, &openxr, &source, NULL) == LIMBER_OK);
}

static void suggest(const char *profile, uint32_t expected_count) {
    const XrActionSuggestedBinding *ours = NULL;
    uint32_t count = limber_openxr_get_bindings(openxr, path_of(profile), &ours);
    check(count == expected_count);
    if (count == 0)
        return;
    check(ours[1].binding == path_of("/user/hand/left/input/grip_surface/pose"));
    XrInteractionProfileSuggestedBinding all = {XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, NULL, path_of(profile),
                                                count, ours};
    xr_check(xrSuggestInteractionProfileBindings(instance, &all));
}

static void begin_session(void) {
    XrSystemGetInfo system = {XR_TYPE_SYSTEM_GET_INFO, NULL, XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSessionCreateInfo info = {.type = XR_TYPE_SESSION_CREATE_INFO};
    xr_check(xrGetSystem(instance, &system, &info.systemId));
    xr_check(xrCreateSession(instance, &info, &session));
    XrActionSet set = limber_openxr_get_action_set(openxr);
    XrSessionActionSetsAttachInfo attach = {XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, NULL, 1, &set};
    xr_check(xrAttachSessionActionSets(session, &attach));
    check(limber_openxr_set_session(openxr, session, 0, NULL) == LIMBER_OK);
    XrSessionBeginInfo begin = {XR_TYPE_SESSION_BEGIN_INFO, NULL, XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
    xr_check(xrBeginSession(session, &begin));
}

static const limber_input *read_frame(void) {
    XrResult (*convert)(XrInstance, const struct timespec *, XrTime *) = NULL;
    struct timespec now;
    XrTime time = 0;
    clock_gettime(CLOCK_MONOTONIC, &now);
    check(lb_openxr_load(openxr, "xrConvertTimespecTimeToTime", "KHR", &convert));
    xr_check(convert(instance, &now, &time));
    XrActiveActionSet active = {limber_openxr_get_action_set(openxr), XR_NULL_PATH};
    xr_check(xrSyncActions(session, &(XrActionsSyncInfo){XR_TYPE_ACTIONS_SYNC_INFO, NULL, 1, &active}));
    limber_openxr_set_time(openxr, time);
    const limber_input *input = NULL;
    check(limber_source_read(source, 1e-9 * (double)time, &input, NULL) == LIMBER_OK);
    return input;
}

// Monado's remote driver has no trackers. Its head and controllers must not be taken for any, by name or by place.
// Once they are declared to be trackers, they must come by serial, where the head and hands are.
static void check_devices(void) {
    check(read_frame()->device_count == HEAD_AND_HANDS && openxr->xdevs.count == HEAD_AND_HANDS);
    for (int i = 0; i < HEAD_AND_HANDS; i++)
        openxr->xdevs.devices[i].kind = XDEV_UNKNOWN;
    check(read_frame()->device_count == HEAD_AND_HANDS);
    for (int i = 0; i < HEAD_AND_HANDS; i++)
        openxr->xdevs.devices[i].kind = XDEV_TRACKER;
    const limber_input *input = read_frame();
    check(input->device_count == 2 * HEAD_AND_HANDS);
    for (int i = 0; i < HEAD_AND_HANDS; i++) {
        const limber_device *tracker = &input->devices[HEAD_AND_HANDS + i];
        limber_vec3 a = input->devices[i].pose.position, b = tracker->pose.position;
        check(tracker->flags == 0 && strstr(tracker->name, "Remote"));
        check(fabsf(a.x - b.x) + fabsf(a.y - b.y) + fabsf(a.z - b.z) < 1e-3f);
    }
}

int main(void) {
    join();
    suggest("/interaction_profiles/valve/index_controller", 8);
    suggest("/interaction_profiles/htc/vive_controller", 8);
    suggest("/interaction_profiles/khr/simple_controller", 6);
    suggest("/interaction_profiles/microsoft/xbox_controller", 0);
    suggest("/interaction_profiles/htc/vive_tracker_htcx", 0);
    begin_session();
    check_devices();
    limber_source_destroy(source);
    xr_check(xrDestroyInstance(instance));
    return EXIT_SUCCESS;
}
