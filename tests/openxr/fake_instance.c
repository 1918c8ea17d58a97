// The fake runtime's meeting with the loader, its instance, its session and its events.
#include "openxr/fake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_PATHS = 512, MOST_EVENTS = 32, SYSTEM = 7, USUAL_EXTENSIONS = 6 };

#ifdef _WIN32
#define CLOCK_EXTENSION "XR_KHR_win32_convert_performance_counter_time"
#define CLOCK_CONVERTER "xrConvertWin32PerformanceCounterToTimeKHR"
#else
#define CLOCK_EXTENSION "XR_KHR_convert_timespec_time"
#define CLOCK_CONVERTER "xrConvertTimespecTimeToTimeKHR"
#endif

fake_script fake;
fake_session fake_now;

static const XrExtensionProperties extensions[] = {
    {.extensionName = "XR_MND_headless", .extensionVersion = 2},
    {.extensionName = CLOCK_EXTENSION, .extensionVersion = 1},
    {.extensionName = "XR_EXT_palm_pose", .extensionVersion = 2},
    {.extensionName = "XR_EXT_hand_tracking", .extensionVersion = 4},
    {.extensionName = "XR_HTCX_vive_tracker_interaction", .extensionVersion = 3},
    {.extensionName = "XR_EXT_local_floor", .extensionVersion = 1},
    {.extensionName = "XR_KHR_maintenance1", .extensionVersion = 1},
    {.extensionName = "XR_MNDX_xdev_space", .extensionVersion = 1},
    {.extensionName = "XR_FB_body_tracking", .extensionVersion = 1},
    {.extensionName = "XR_META_body_tracking_full_body", .extensionVersion = 1},
    {.extensionName = "XR_BD_body_tracking", .extensionVersion = 1},
    {.extensionName = "XR_HTC_body_tracking", .extensionVersion = 1},
};

static struct {
    bool is_lost, is_enabled[COUNT_OF(extensions)];
    char paths[MOST_PATHS][XR_MAX_PATH_LENGTH];
    size_t path_count;
    XrEventDataBuffer events[MOST_EVENTS];
    size_t events_queued, events_taken;
} instance_state;

// ---- Shared ----

void *fake_new_handle(size_t size) {
    fake.handles++;
    return calloc(1, size);
}

XrResult fake_free_handle(void *handle) {
    fake.handles--;
    free(handle);
    return XR_SUCCESS;
}

static bool is_offered(size_t index) {
    const char *name = extensions[index].extensionName;
    const char *lacking = fake.lacking_extension ? fake.lacking_extension : getenv(FAKE_LACKING_VARIABLE);
    if (lacking && strcmp(name, lacking) == 0)
        return false;
    if (index >= USUAL_EXTENSIONS)
        return fake.further_extensions && strstr(fake.further_extensions, name);
    return fake.has_local_floor || strcmp(name, "XR_EXT_local_floor") != 0;
}

bool fake_is_enabled(const char *extension) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (strcmp(extension, extensions[i].extensionName) == 0)
            return instance_state.is_enabled[i];
    return false;
}

// An instance stays lost when the runtime comes back.
bool fake_is_lost(void) {
    return instance_state.is_lost |= stage_is_down(&fake.stage);
}

void fake_queue(const void *event, size_t size) {
    memcpy(&instance_state.events[instance_state.events_queued++ % MOST_EVENTS], event, size);
}

XrPath fake_path(const char *text) {
    size_t i = 0;
    while (i < instance_state.path_count && strcmp(instance_state.paths[i], text) != 0)
        i++;
    if (i == instance_state.path_count)
        (void)snprintf(instance_state.paths[instance_state.path_count++], XR_MAX_PATH_LENGTH, "%s", text);
    return i + 1;
}

const char *fake_path_text(XrPath path) {
    return path > 0 && path <= instance_state.path_count ? instance_state.paths[path - 1] : "";
}

XrTime fake_time(double seconds) {
    return FAKE_EPOCH + (XrTime)(1e9 * seconds);
}

void fake_set_state(XrSessionState state) {
    fake_now.state = state;
    XrEventDataSessionStateChanged event = {XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED, NULL, fake_now.handle, state,
                                            fake_time(stage_now(&fake.stage))};
    fake_queue(&event, sizeof event);
}

// ---- The instance ----

static XrResult fake_EnumerateInstanceExtensionProperties(const char *layer, uint32_t capacity, uint32_t *count,
                                                          XrExtensionProperties *properties) {
    (void)layer;
    *count = 0;
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        if (is_offered(i) && *count < capacity) {
            properties[*count] = extensions[i];
            properties[*count].type = XR_TYPE_EXTENSION_PROPERTIES;
        }
        *count += is_offered(i);
    }
    return capacity > 0 && capacity < *count ? XR_ERROR_SIZE_INSUFFICIENT : XR_SUCCESS;
}

static XrResult fake_CreateInstance(const XrInstanceCreateInfo *info, XrInstance *instance) {
    if (stage_is_down(&fake.stage))
        return XR_ERROR_RUNTIME_FAILURE;
    if (XR_VERSION_MINOR(info->applicationInfo.apiVersion) > 0)
        return XR_ERROR_API_VERSION_UNSUPPORTED;
    memset(&instance_state, 0, sizeof instance_state);
    fake_forget_bindings();
    for (uint32_t asked = 0; asked < info->enabledExtensionCount; asked++) {
        size_t i = 0;
        while (i < COUNT_OF(extensions) && strcmp(info->enabledExtensionNames[asked], extensions[i].extensionName) != 0)
            i++;
        if (i == COUNT_OF(extensions) || !is_offered(i))
            return XR_ERROR_EXTENSION_NOT_PRESENT;
        instance_state.is_enabled[i] = true;
    }
    fake.instances_made++;
    *instance = fake_new_handle(1);
    return XR_SUCCESS;
}

static XrResult fake_DestroyInstance(XrInstance instance) {
    return fake_free_handle(instance);
}

static XrResult fake_GetInstanceProperties(XrInstance instance, XrInstanceProperties *properties) {
    (void)instance;
    const char *name = getenv(FAKE_NAME_VARIABLE);
    (void)snprintf(properties->runtimeName, sizeof properties->runtimeName, "%s", name ? name : "Fake");
    return XR_SUCCESS;
}

static XrResult fake_ResultToString(XrInstance instance, XrResult result, char *text) {
    (void)instance;
    if (result == XR_ERROR_PATH_UNSUPPORTED)
        (void)snprintf(text, XR_MAX_RESULT_STRING_SIZE, "XR_ERROR_PATH_UNSUPPORTED");
    else
        (void)snprintf(text, XR_MAX_RESULT_STRING_SIZE, "XR_UNKNOWN_FAILURE_%d", (int)result);
    return XR_SUCCESS;
}

static XrResult fake_StringToPath(XrInstance instance, const char *text, XrPath *path) {
    (void)instance;
    if (*text != '/' || strspn(text, "abcdefghijklmnopqrstuvwxyz0123456789-_./") != strlen(text))
        return XR_ERROR_PATH_FORMAT_INVALID;
    *path = fake_path(text);
    return XR_SUCCESS;
}

static XrResult fake_PathToString(XrInstance instance, XrPath path, uint32_t capacity, uint32_t *count, char *text) {
    (void)instance;
    *count = (uint32_t)snprintf(text, capacity, "%s", fake_path_text(path)) + 1;
    return *count > 1 ? XR_SUCCESS : XR_ERROR_PATH_INVALID;
}

static XrResult fake_PollEvent(XrInstance instance, XrEventDataBuffer *event) {
    (void)instance;
    if (fake_is_lost())
        return XR_ERROR_INSTANCE_LOST;
    if (instance_state.events_taken == instance_state.events_queued)
        return XR_EVENT_UNAVAILABLE;
    *event = instance_state.events[instance_state.events_taken++ % MOST_EVENTS];
    return XR_SUCCESS;
}

static XrResult fake_GetSystem(XrInstance instance, const XrSystemGetInfo *info, XrSystemId *system) {
    (void)instance, (void)info;
    *system = SYSTEM;
    return fake.lacks_headset ? XR_ERROR_FORM_FACTOR_UNAVAILABLE : XR_SUCCESS;
}

static XrResult convert_clock(XrInstance instance, const void *reading, XrTime *time) {
    (void)instance, (void)reading;
    *time = fake_time(stage_now(&fake.stage));
    return XR_SUCCESS;
}

// ---- The session ----

static XrResult fake_CreateSession(XrInstance instance, const XrSessionCreateInfo *info, XrSession *session) {
    (void)instance;
    if (info->systemId != SYSTEM)
        return XR_ERROR_SYSTEM_INVALID;
    if (!fake_is_enabled("XR_MND_headless"))
        return XR_ERROR_GRAPHICS_DEVICE_INVALID;
    fake_now = (fake_session){.handle = *session = fake_new_handle(1)};
    fake_set_state(XR_SESSION_STATE_IDLE);
    fake_set_state(XR_SESSION_STATE_READY);
    return XR_SUCCESS;
}

static XrResult fake_DestroySession(XrSession session) {
    return fake_free_handle(session);
}

static XrResult fake_BeginSession(XrSession session, const XrSessionBeginInfo *info) {
    (void)session, (void)info;
    if (fake_now.is_running || fake_now.state != XR_SESSION_STATE_READY)
        return fake_now.is_running ? XR_ERROR_SESSION_RUNNING : XR_ERROR_SESSION_NOT_READY;
    fake_now.is_running = true;
    fake_set_state(XR_SESSION_STATE_SYNCHRONIZED);
    fake_set_state(XR_SESSION_STATE_VISIBLE);
    fake_set_state(XR_SESSION_STATE_FOCUSED);
    return XR_SUCCESS;
}

static XrResult fake_EndSession(XrSession session) {
    (void)session;
    if (fake_now.state != XR_SESSION_STATE_STOPPING)
        return XR_ERROR_SESSION_NOT_STOPPING;
    fake_now.is_running = false;
    fake_set_state(XR_SESSION_STATE_IDLE);
    return XR_SUCCESS;
}

// ---- The loader ----

static const fake_function instance_functions[] = {
    FUNCTION(EnumerateInstanceExtensionProperties),
    FUNCTION(CreateInstance),
    FUNCTION(DestroyInstance),
    FUNCTION(GetInstanceProperties),
    FUNCTION(ResultToString),
    FUNCTION(StringToPath),
    FUNCTION(PathToString),
    FUNCTION(PollEvent),
    FUNCTION(GetSystem),
    {CLOCK_CONVERTER, (PFN_xrVoidFunction)convert_clock},
    FUNCTION(CreateSession),
    FUNCTION(DestroySession),
    FUNCTION(BeginSession),
    FUNCTION(EndSession),
    {NULL, NULL},
};

static XrResult get_proc_address(XrInstance instance, const char *name, PFN_xrVoidFunction *function) {
    (void)instance;
    const fake_function *const tables[] = {instance_functions, fake_input_functions, fake_space_functions,
                                           fake_body_functions, fake_xdev_functions};
    *function = strcmp(name, "xrGetInstanceProcAddr") == 0 ? (PFN_xrVoidFunction)get_proc_address : NULL;
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        for (const fake_function *entry = tables[i]; entry->name; entry++)
            *function = strcmp(entry->name, name) == 0 ? entry->function : *function;
    return *function ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

#ifdef _WIN32 // There the fake also stands in for a loader that the user has put beside the program.
XrResult xrGetInstanceProcAddr(XrInstance instance, const char *name, PFN_xrVoidFunction *function) {
    return get_proc_address(instance, name, function);
}
#endif

// What the loader asks a runtime to fill in. The headers of OpenXR 1.0.20 do not declare it.
typedef struct runtime_request {
    int32_t type;
    uint32_t version;
    size_t size;
    uint32_t interface_version;
    XrVersion api_version;
    PFN_xrGetInstanceProcAddr get_proc_address;
} runtime_request;

XrResult xrNegotiateLoaderRuntimeInterface(const void *loader, runtime_request *request) {
    (void)loader;
    request->interface_version = 1;
    request->api_version = XR_MAKE_VERSION(1, 0, 20);
    request->get_proc_address = get_proc_address;
    return XR_SUCCESS;
}
