// Joining an instance: its extensions and functions, and the source that reads from it.
#include "reader.h"

static const char *const extension_names[EXTENSION_COUNT] = {
    [PALM_POSE] = "XR_EXT_palm_pose",
    [HAND_TRACKING] = "XR_EXT_hand_tracking",
    [VIVE_TRACKERS] = "XR_HTCX_vive_tracker_interaction",
    [LOCAL_FLOOR] = "XR_EXT_local_floor",
    [MAINTENANCE_1] = "XR_KHR_maintenance1", // Gives OpenXR 1.0 the grip_surface pose.
    [XDEV_SPACE] = "XR_MNDX_xdev_space",
    [FB_BODY] = "XR_FB_body_tracking",
    [META_FULL_BODY] = "XR_META_body_tracking_full_body",
    [BD_BODY] = "XR_BD_body_tracking",
    [HTC_BODY] = "XR_HTC_body_tracking",
};

const char *limber_openxr_get_extension(uint32_t index) {
    return index < EXTENSION_COUNT ? extension_names[index] : NULL;
}

limber_status lb_openxr_check(const limber_openxr *xr, XrResult result, const char *function, limber_error *error) {
    if (XR_SUCCEEDED(result))
        return LIMBER_OK;
    char name[XR_MAX_RESULT_STRING_SIZE];
    if (XR_FAILED(xr->call.ResultToString(xr->instance, result, name)))
        (void)snprintf(name, sizeof name, "error %d", (int)result);
    return FAIL(error, LIMBER_ERROR_IO, "the OpenXR runtime answered %s with %s", function, name);
}

bool lb_openxr_load(const limber_openxr *xr, const char *stem, const char *suffix, void *function) {
    char name[64];
    (void)snprintf(name, sizeof name, "%s%s", stem, suffix);
    PFN_xrVoidFunction found = NULL;
    if (XR_FAILED(xr->get_proc_address(xr->instance, name, &found)))
        found = NULL;
    memcpy(function, &found, sizeof found);
    return found != NULL;
}

static limber_status load_functions(limber_openxr *xr, limber_error *error) {
    functions *call = &xr->call;
    bool has_core = true;
#define LOAD(name) lb_openxr_load(xr, "xr" #name, "", &call->name);
#define REQUIRE(name) has_core &= call->name != NULL;
    CORE_FUNCTIONS(LOAD)
    CORE_FUNCTIONS(REQUIRE)
    if (xr->has[HAND_TRACKING]) {
        LOAD(CreateHandTrackerEXT)
        LOAD(DestroyHandTrackerEXT)
        LOAD(LocateHandJointsEXT)
        xr->has[HAND_TRACKING] = call->CreateHandTrackerEXT && call->DestroyHandTrackerEXT && call->LocateHandJointsEXT;
    }
    if (xr->has[VIVE_TRACKERS]) {
        LOAD(EnumerateViveTrackerPathsHTCX)
    }
    xr->has[XDEV_SPACE] = xr->has[XDEV_SPACE] && lb_openxr_load_xdevs(xr);
    return has_core ? LIMBER_OK : FAIL(error, LIMBER_ERROR_IO, "the OpenXR instance lacks functions of version 1.0");
}

limber_status lb_openxr_enter_instance(limber_openxr *xr, const limber_openxr_host *host, limber_error *error) {
    xr->instance = host->instance;
    xr->get_proc_address = host->get_proc_address;
    for (uint32_t i = 0; i < host->extension_count; i++)
        for (extension known = 0; known < EXTENSION_COUNT; known++)
            xr->has[known] |= strcmp(host->extensions[i], extension_names[known]) == 0;
    TRY(load_functions(xr, error));
    if (!xr->has[VIVE_TRACKERS] && !xr->has[XDEV_SPACE])
        limber_source_add_note(xr->source, "This OpenXR runtime has no extension for body trackers. "
                                           "If there are any, OpenVR may show them.");
    return lb_openxr_make_actions(xr, host->priority, error);
}

void lb_openxr_leave_instance(limber_openxr *xr) {
    (void)limber_openxr_set_session(xr, XR_NULL_HANDLE, 0, NULL);
    lb_openxr_forget_bindings(xr);
    if (xr->action_set)
        xr->call.DestroyActionSet(xr->action_set);
    *xr = (limber_openxr){.allocator = xr->allocator, .source = xr->source};
}

static limber_status read_joined(void *xr, double time, limber_source *source, limber_source_report *report,
                                 limber_error *error) {
    (void)time, (void)source;
    return lb_openxr_read(xr, report, error);
}

static void destroy_joined(void *context) {
    limber_openxr *xr = context;
    lb_openxr_leave_instance(xr);
    release(xr->allocator, xr);
}

limber_status limber_openxr_join(const limber_openxr_host *host, const limber_source_options *options,
                                 limber_openxr **openxr, limber_source **source, limber_error *error) {
    *openxr = NULL;
    *source = NULL;
    limber_openxr_host whole;
    read_sized(&whole, sizeof whole, host);
    if (!whole.instance || !whole.get_proc_address || (whole.extension_count > 0 && !whole.extensions))
        return FAIL(error, LIMBER_ERROR_ARGUMENT,
                    "the host needs its size, its instance, its extensions and xrGetInstanceProcAddr");
    limber_openxr *xr = allocate(allocator_of(options), sizeof *xr);
    if (!xr)
        return FAIL_MEMORY(error);
    xr->allocator = allocator_of(options);
    limber_reader reader = {sizeof reader, read_joined, destroy_joined, xr};
    limber_status status = limber_source_create(&reader, options, &xr->source, error);
    if (status == LIMBER_OK)
        status = lb_openxr_enter_instance(xr, &whole, error);
    *openxr = status == LIMBER_OK ? xr : NULL;
    return hand_over(status, xr->source, &reader, source);
}
