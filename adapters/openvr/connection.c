// Opens the user's OpenVR library, and keeps a connection to SteamVR through its restarts and recentres.
#include "common/manifest.h"
#include "devices.h"
#include "limber/openvr.h"
#include "util/geometry.h"

#define REFRESH_PERIOD 1.0 // Seconds between readings of every device's properties, for changes that raise no event.

// Seconds without motion before SteamVR is asked whether it is there, and between askings while that lasts.
#define FIRST_DOUBT 2.0
#define LATER_DOUBT 10.0

typedef struct connection {
    limber_allocator allocator;
    limber_source *source;
    bool is_joined;
    void *handle;
    vr_library library;

    vr_tables tables; // The system's is NULL while there is no connection.
    vr_curls curls;
    uint32_t token;
    double next_attempt, next_refresh;
    vr_matrix raw_in_standing;
    vr_device devices[VR_MOST_DEVICES];

    vr_matrix last_seen[VR_MOST_DEVICES];
    double still_since, patience; // The latter is 0 until the first read.
    bool is_doubted;              // The next read connects again.
} connection;

// ---- The library ----

// SteamVR may be in any of the user's Steam libraries.
static void *open_usual_library(void) {
    void *handle = open_library(OPENVR_LIBRARY);
    char list[PATH_SIZE], folder[PATH_SIZE], path[PATH_SIZE + sizeof STEAMVR_LIBRARY];
    if (handle || !find_openvr_paths(list) || !read_manifest(list, NULL, folder))
        return handle;
    (void)snprintf(path, sizeof path, "%s" STEAMVR_LIBRARY, folder);
    return open_library(path);
}

static limber_status load(connection *own, const char *path, limber_error *error) {
    own->handle = path ? open_library(path) : open_usual_library();
    if (!own->handle && path)
        return FAIL(error, LIMBER_ERROR_IO, "%s: cannot be opened as a library; it should be SteamVR's " OPENVR_LIBRARY,
                    path);
    if (!own->handle)
        return FAIL(error, LIMBER_ERROR_IO,
                    "the OpenVR library, " OPENVR_LIBRARY ", was not found: install and start SteamVR, or give the "
                    "path of the one in SteamVR's bin folder");
    vr_library *library = &own->library;
    library->init = (uint32_t(*)(int32_t *, int32_t))find_function(own->handle, "VR_InitInternal");
    library->shut_down = find_function(own->handle, "VR_ShutdownInternal");
    library->get_interface = (void *(*)(const char *, int32_t *))find_function(own->handle, "VR_GetGenericInterface");
    library->describe = (const char *(*)(int32_t))find_function(own->handle, "VR_GetVRInitErrorAsEnglishDescription");
    library->get_token = (uint32_t(*)(void))find_function(own->handle, "VR_GetInitToken");
    if (!library->init || !library->shut_down || !library->get_interface || !library->describe || !library->get_token)
        return FAIL(error, LIMBER_ERROR_IO, "%s: is not OpenVR's library", path ? path : OPENVR_LIBRARY);
    return LIMBER_OK;
}

// ---- Connecting ----

static limber_status explain(const connection *own, int32_t code, limber_error *error) {
    if (code == VR_ERROR_NO_SERVER)
        return FAIL(error, LIMBER_ERROR_IO, "SteamVR is not running: start it");
    if (code == VR_ERROR_NO_INSTALLATION || code == VR_ERROR_NO_PATHS)
        return FAIL(error, LIMBER_ERROR_IO, "SteamVR is not installed: install it from Steam, and start it");
    if (code == VR_ERROR_NO_HEADSET)
        return FAIL(error, LIMBER_ERROR_IO, "SteamVR sees no headset: connect it and switch it on");
    return FAIL(error, LIMBER_ERROR_IO, "OpenVR did not start: %s; start or restart SteamVR",
                own->library.describe(code));
}

static void *find_table(const connection *own, const char *name) {
    int32_t code = 0;
    void *table = own->library.get_interface(name, &code);
    return code ? NULL : table;
}

static limber_status connect_runtime(connection *own, limber_error *error) {
    int32_t code = 0;
    if (!own->is_joined)
        own->library.init(&code, VR_BACKGROUND_APPLICATION);
    if (code)
        return explain(own, code, error);
    own->tables = (vr_tables){find_table(own, VR_SYSTEM_TABLE), find_table(own, VR_SETTINGS_TABLE),
                              find_table(own, VR_MODELS_TABLE), &own->curls};
    if (!own->tables.system && own->is_joined)
        return FAIL(error, LIMBER_ERROR_IO, "the host has not started OpenVR, or it lacks " VR_SYSTEM_TABLE);
    if (!own->tables.system) {
        own->library.shut_down();
        return FAIL(error, LIMBER_ERROR_IO, "this OpenVR runtime lacks " VR_SYSTEM_TABLE ": update SteamVR");
    }
    own->token = own->library.get_token();
    lb_openvr_start_curls(&own->curls, own->is_joined ? NULL : find_table(own, VR_INPUT_TABLE));
    own->raw_in_standing = own->tables.system->get_raw_in_standing();
    memset(own->devices, 0, sizeof own->devices); // Indices do not outlast a run of SteamVR.
    return LIMBER_OK;
}

static void disconnect(connection *own) {
    if (own->tables.system && !own->is_joined && own->token == own->library.get_token())
        own->library.shut_down();
    own->tables.system = NULL;
    own->is_doubted = false;
}

// ---- Reading ----

typedef struct news {
    bool has_quit, has_new_origin, has_new_devices;
} news;

static news take_events(const connection *own) {
    news heard = {false};
    vr_event event;
    while (!own->is_joined && !heard.has_quit && own->tables.system->poll_event(&event, sizeof event)) {
        uint32_t type = event.type;
        heard.has_quit = type == VR_EVENT_QUIT;
        heard.has_new_origin |= type == VR_EVENT_UNIVERSE_CHANGED || type == VR_EVENT_SEATED_ORIGIN_RESET ||
                                type == VR_EVENT_STANDING_ORIGIN_RESET;
        heard.has_new_devices |= type == VR_EVENT_ACTIVATED || type == VR_EVENT_UPDATED ||
                                 type == VR_EVENT_ROLE_CHANGED || type == VR_EVENT_TRACKER_ROLES_CHANGED;
    }
    if (heard.has_quit)
        own->tables.system->acknowledge_quit();
    return heard;
}

static bool is_same_matrix(const vr_matrix *a, const vr_matrix *b) {
    for (int i = 0; i < 12; i++)
        if (a->m[i / 4][i % 4] != b->m[i / 4][i % 4])
            return false;
    return true;
}

// Returns whether the standing space has moved over the raw one, as recentring and play-space movers make it.
static bool follow_origin(connection *own) {
    vr_matrix now = own->tables.system->get_raw_in_standing();
    if (is_same_matrix(&now, &own->raw_in_standing))
        return false;
    limber_transform origin =
        transform_mul(lb_openvr_transform(&own->raw_in_standing), transform_inverse(lb_openvr_transform(&now)));
    limber_source_recentre(own->source, &origin);
    own->raw_in_standing = now;
    return true;
}

// A SteamVR that crashes sends no event, and the library has no call that tells. But a real device is never exactly
// where it was, so when none moves, connecting again settles it.
static void watch_for_life(connection *own, const vr_pose *poses, double time) {
    bool has_moved = false;
    for (int i = 0; i < VR_MOST_DEVICES; i++) {
        if (!poses[i].is_connected || !poses[i].is_valid)
            continue;
        has_moved |= !is_same_matrix(&poses[i].matrix, &own->last_seen[i]);
        own->last_seen[i] = poses[i].matrix;
    }
    if (has_moved || own->patience == 0) {
        own->still_since = time;
        own->patience = FIRST_DOUBT;
    } else if (time - own->still_since >= own->patience) {
        own->still_since = time;
        own->patience = LATER_DOUBT;
        own->is_doubted = !own->is_joined;
    }
}

static limber_status read_devices(connection *own, double time, news heard, limber_error *error) {
    vr_pose poses[VR_MOST_DEVICES] = {0};
    own->tables.system->get_poses(VR_STANDING_UNIVERSE, 0, poses, VR_MOST_DEVICES);
    if (follow_origin(own))
        own->tables.system->get_poses(VR_STANDING_UNIVERSE, 0, poses, VR_MOST_DEVICES); // It may have moved since.
    else if (heard.has_new_origin)
        limber_source_recentre(own->source, NULL); // A driver may move the raw space itself.
    watch_for_life(own, poses, time);
    if (heard.has_new_devices || time >= own->next_refresh) {
        own->next_refresh = time + REFRESH_PERIOD;
        for (int i = 0; i < VR_MOST_DEVICES; i++)
            own->devices[i].is_described = false;
    }
    return lb_openvr_push_devices(&own->tables, own->devices, poses, own->source, error);
}

static limber_status read_runtime(void *context, double time, limber_source *source, limber_source_report *report,
                                  limber_error *error) {
    (void)source;
    connection *own = context;
    bool is_shut_down = own->token != own->library.get_token(); // By the host, and the tables are gone.
    if (is_shut_down || own->is_doubted)
        disconnect(own);
    if (!own->tables.system && time >= own->next_attempt) {
        own->next_attempt = time + RETRY_PERIOD;
        (void)connect_runtime(own, NULL);
    }
    news heard = own->tables.system ? take_events(own) : (news){false};
    if (heard.has_quit) {
        disconnect(own);
        own->next_attempt = time + RETRY_PERIOD;
    }
    report->state = own->tables.system ? LIMBER_SOURCE_RUNNING : LIMBER_SOURCE_WAITING;
    return own->tables.system ? read_devices(own, time, heard, error) : LIMBER_OK;
}

static void destroy(void *context) {
    connection *own = context;
    disconnect(own);
    lb_openvr_remove_manifest(&own->curls);
    close_library(own->handle);
    release(own->allocator, own);
}

limber_status limber_openvr_open(const limber_openvr_options *openvr, const limber_source_options *options,
                                 limber_source **source, limber_error *error) {
    *source = NULL;
    if (openvr && openvr->size < offsetof(limber_openvr_options, library) + sizeof openvr->library)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the options' size must be sizeof(limber_openvr_options)");
    limber_openvr_options chosen;
    read_sized(&chosen, sizeof chosen, openvr);
    connection *own = allocate(allocator_of(options), sizeof *own);
    if (!own)
        return FAIL_MEMORY(error);
    own->allocator = allocator_of(options);
    own->is_joined = chosen.is_joined != 0;
    limber_reader reader = {sizeof reader, read_runtime, destroy, own};
    limber_status status = load(own, chosen.library, error);
    if (status == LIMBER_OK)
        status = connect_runtime(own, error);
    if (status == LIMBER_OK)
        status = limber_source_create(&reader, options, &own->source, error);
    return hand_over(status, own->source, &reader, source);
}
