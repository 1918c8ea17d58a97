// Limber as its own host: an instance and a session that draw nothing, made again whenever the runtime comes back.
#include "common/platform.h"
#include "loader.h"
#include "reader.h"

#define HEADLESS_EXTENSION "XR_MND_headless"

typedef XrResult(XRAPI_PTR *clock_converter)(XrInstance instance, const clock_reading *reading, XrTime *time);

typedef struct headless {
    limber_openxr xr;
    loader loader;
    const char *extensions[EXTENSION_COUNT + 2];
    uint32_t extension_count;
    XrInstance instance;
    XrSession session;
    clock_converter convert_clock;
    bool is_running, has_exited;
    double next_attempt;
} headless;

static PFN_xrVoidFunction look_up(const headless *own, const char *name) {
    PFN_xrVoidFunction function = NULL;
    return XR_SUCCEEDED(own->loader.get_proc_address(own->instance, name, &function)) ? function : NULL;
}

// ---- Connecting ----

static bool enable_if_offered(headless *own, const XrExtensionProperties *offered, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++) {
        if (strcmp(offered[i].extensionName, name) == 0) {
            own->extensions[own->extension_count++] = name;
            return true;
        }
    }
    return false;
}

static limber_status choose_extensions(headless *own, limber_error *error) {
    PFN_xrEnumerateInstanceExtensionProperties enumerate =
        (PFN_xrEnumerateInstanceExtensionProperties)look_up(own, "xrEnumerateInstanceExtensionProperties");
    uint32_t count = 0;
    if (!enumerate || XR_FAILED(enumerate(NULL, 0, &count, NULL)))
        return FAIL(error, LIMBER_ERROR_IO, NO_RUNTIME);
    XrExtensionProperties *offered = allocate(own->xr.allocator, (count + 1) * sizeof *offered);
    if (!offered)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; i++)
        offered[i].type = XR_TYPE_EXTENSION_PROPERTIES;
    count = XR_SUCCEEDED(enumerate(NULL, count, &count, offered)) ? count : 0;

    own->extension_count = 0;
    bool has_headless = enable_if_offered(own, offered, count, HEADLESS_EXTENSION);
    bool has_clock = enable_if_offered(own, offered, count, CLOCK_EXTENSION);
    for (uint32_t i = 0; i < EXTENSION_COUNT; i++)
        enable_if_offered(own, offered, count, limber_openxr_get_extension(i));
    release(own->xr.allocator, offered);
    if (!has_headless || !has_clock)
        return FAIL(
            error, LIMBER_ERROR_IO,
            "the active OpenXR runtime lacks %s, so it cannot track without drawing: use OpenVR, or " START_A_RUNTIME,
            has_headless ? CLOCK_EXTENSION : HEADLESS_EXTENSION);
    return LIMBER_OK;
}

// A runtime that has only OpenXR 1.0 refuses 1.1, whatever the loader has.
static limber_status create_instance(headless *own, limber_error *error) {
    XrInstanceCreateInfo info = {.type = XR_TYPE_INSTANCE_CREATE_INFO,
                                 .applicationInfo = {.applicationName = "Limber"},
                                 .enabledExtensionCount = own->extension_count,
                                 .enabledExtensionNames = own->extensions};
    PFN_xrCreateInstance create = (PFN_xrCreateInstance)look_up(own, "xrCreateInstance");
    XrInstance instance = XR_NULL_HANDLE;
    XrResult result = XR_ERROR_FUNCTION_UNSUPPORTED;
    for (int minor = own->loader.has_version_1_1 ? 1 : 0; create && minor >= 0 && XR_FAILED(result); minor--) {
        info.applicationInfo.apiVersion = XR_MAKE_VERSION(1, (XrVersion)minor, 0);
        result = create(&info, &instance);
        if (result == XR_ERROR_RUNTIME_FAILURE)
            break; // It is not there at all.
    }
    if (XR_FAILED(result))
        return FAIL(error, LIMBER_ERROR_IO, "the OpenXR runtime is not running (error %d): " START_A_RUNTIME,
                    (int)result);
    own->instance = instance;
    return LIMBER_OK;
}

static limber_status make_instance(headless *own, limber_error *error) {
    TRY(choose_extensions(own, error));
    TRY(create_instance(own, error));
    limber_openxr_host host = {.size = sizeof host,
                               .extension_count = own->extension_count,
                               .extensions = own->extensions,
                               .instance = own->instance,
                               .get_proc_address = own->loader.get_proc_address};
    TRY(lb_openxr_enter_instance(&own->xr, &host, error));
    own->convert_clock = (clock_converter)look_up(own, CLOCK_CONVERTER);
    if (!own->convert_clock)
        return FAIL(error, LIMBER_ERROR_IO, "the OpenXR runtime lacks " CLOCK_CONVERTER ": use OpenVR");
    return LIMBER_OK;
}

static limber_status make_session(headless *own, limber_error *error) {
    limber_openxr *xr = &own->xr;
    XrSystemGetInfo wanted = {.type = XR_TYPE_SYSTEM_GET_INFO, .formFactor = XR_FORM_FACTOR_HEAD_MOUNTED_DISPLAY};
    XrSessionCreateInfo info = {.type = XR_TYPE_SESSION_CREATE_INFO};
    XrResult result = xr->call.GetSystem(own->instance, &wanted, &info.systemId);
    if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE)
        return FAIL(error, LIMBER_ERROR_IO, "the OpenXR runtime sees no headset: connect it and switch it on");
    TRY(lb_openxr_check(xr, result, "xrGetSystem", error));
    TRY(limber_openxr_suggest_bindings(xr, NULL, 0, error));
    XrSession session = XR_NULL_HANDLE;
    TRY(CHECKED(xr, error, CreateSession, own->instance, &info, &session));
    own->session = session;
    XrSessionActionSetsAttachInfo sets = {
        .type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO, .countActionSets = 1, .actionSets = &xr->action_set};
    TRY(CHECKED(xr, error, AttachSessionActionSets, session, &sets));
    return limber_openxr_set_session(xr, session, 0, error);
}

// A session may be destroyed in any state, so there is no need to wait for the runtime to stop it.
static void disconnect(headless *own) {
    functions call = own->xr.call;
    lb_openxr_leave_instance(&own->xr);
    if (own->session && call.DestroySession)
        call.DestroySession(own->session);
    if (own->instance && call.DestroyInstance)
        call.DestroyInstance(own->instance);
    own->session = XR_NULL_HANDLE;
    own->instance = XR_NULL_HANDLE;
    own->is_running = false;
}

static limber_status connect_runtime(headless *own, limber_error *error) {
    limber_status status = make_instance(own, error);
    if (status == LIMBER_OK)
        status = make_session(own, error);
    if (status != LIMBER_OK)
        disconnect(own);
    return status;
}

// ---- Running ----

static void follow_state(headless *own) {
    limber_openxr *xr = &own->xr;
    if (xr->state == XR_SESSION_STATE_READY && !own->is_running) {
        // The type is to be ignored, but some runtimes check it.
        XrSessionBeginInfo info = {.type = XR_TYPE_SESSION_BEGIN_INFO,
                                   .primaryViewConfigurationType = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO};
        own->is_running = XR_SUCCEEDED(xr->call.BeginSession(own->session, &info));
        xr->is_lost |= !own->is_running;
    } else if (xr->state == XR_SESSION_STATE_STOPPING && own->is_running) {
        xr->call.EndSession(own->session);
        own->is_running = false;
    }
    if (xr->state == XR_SESSION_STATE_EXITING) {
        own->has_exited = true;
        limber_source_add_note(xr->source, "The OpenXR runtime has asked its applications to exit.");
    }
}

static void poll_events(headless *own) {
    XrResult result = XR_SUCCESS;
    while (result == XR_SUCCESS && !own->xr.is_lost) {
        XrEventDataBuffer event = {.type = XR_TYPE_EVENT_DATA_BUFFER};
        result = own->xr.call.PollEvent(own->instance, &event);
        if (result == XR_SUCCESS) {
            limber_openxr_handle_event(&own->xr, &event);
            follow_state(own);
        }
    }
    own->xr.is_lost |= XR_FAILED(result);
}

static void start_frame(headless *own) {
    limber_openxr *xr = &own->xr;
    XrActiveActionSet active = {.actionSet = xr->action_set};
    XrActionsSyncInfo info = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    XrResult synced = xr->call.SyncActions(own->session, &info);
    clock_reading reading = read_clock();
    xr->is_lost |= XR_FAILED(synced) || XR_FAILED(own->convert_clock(own->instance, &reading, &xr->time));

    // Without a frame loop a runtime may announce no state after READY, so the answer to the sync settles it. Being
    // out of focus counts as a success.
    xr->state = synced == XR_SESSION_NOT_FOCUSED ? XR_SESSION_STATE_VISIBLE : XR_SESSION_STATE_FOCUSED;
}

static limber_status read_headless(void *context, double time, limber_source *source, limber_source_report *report,
                                   limber_error *error) {
    (void)source;
    headless *own = context;
    if (!own->instance && !own->has_exited && time >= own->next_attempt) {
        own->next_attempt = time + RETRY_PERIOD;
        (void)connect_runtime(own, NULL);
    }
    if (own->instance)
        poll_events(own);
    if (own->is_running && !own->xr.is_lost)
        start_frame(own);
    if (own->xr.is_lost || own->has_exited) {
        disconnect(own);
        own->next_attempt = time + RETRY_PERIOD;
    }
    return own->has_exited ? LIMBER_END : lb_openxr_read(&own->xr, report, error);
}

static void destroy_headless(void *context) {
    headless *own = context;
    disconnect(own);
    close_library(own->loader.library);
    release(own->xr.allocator, own);
}

limber_status limber_openxr_open(const limber_source_options *options, limber_source **source, limber_error *error) {
    *source = NULL;
    headless *own = allocate(allocator_of(options), sizeof *own);
    if (!own)
        return FAIL_MEMORY(error);
    own->xr.allocator = allocator_of(options);
    limber_reader reader = {sizeof reader, read_headless, destroy_headless, own};
    limber_status status = lb_openxr_open_loader(&own->loader, error);
    if (status == LIMBER_OK)
        status = limber_source_create(&reader, options, &own->xr.source, error);
    if (status == LIMBER_OK)
        status = connect_runtime(own, error);
    return hand_over(status, own->xr.source, &reader, source);
}

// ---- Asking which runtime it is ----

static limber_status read_runtime_name(headless *own, char *name, size_t capacity, limber_error *error) {
    TRY(lb_openxr_open_loader(&own->loader, error));
    TRY(choose_extensions(own, error));
    TRY(create_instance(own, error));
    PFN_xrGetInstanceProperties describe = (PFN_xrGetInstanceProperties)look_up(own, "xrGetInstanceProperties");
    XrInstanceProperties properties = {.type = XR_TYPE_INSTANCE_PROPERTIES};
    bool has_name = describe && XR_SUCCEEDED(describe(own->instance, &properties));
    (void)snprintf(name, capacity, "%s", has_name ? properties.runtimeName : "");
    own->xr.call.DestroyInstance = (PFN_xrDestroyInstance)look_up(own, "xrDestroyInstance");
    return LIMBER_OK;
}

limber_status limber_openxr_get_runtime_name(char *name, size_t capacity, limber_error *error) {
    headless *own = allocate(allocator_of(NULL), sizeof *own);
    if (!own)
        return FAIL_MEMORY(error);
    limber_status status = read_runtime_name(own, name, capacity, error);
    destroy_headless(own);
    return status;
}
