#include "openvr/fake.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef void (*slot)(void);

typedef struct matrix {
    float m[3][4];
} matrix;

typedef struct device_pose {
    matrix pose;
    float velocities[6];
    int32_t result;
    bool is_valid, is_connected;
} device_pose;

fake_script fake;
static uint32_t token, events[16];
static int events_queued;

#ifdef _WIN32
enum { EVENT_SIZE = 64 };
#else
enum { EVENT_SIZE = 60 }; // Valve packs it to 4 bytes there.
#endif

static void require(bool condition) {
    if (!condition)
        abort();
}

void fake_equip(void) {
    fake.standing_origin = (transform){{0.3f, -2, 1}, quat_about(VEC3_UP, 1)};
    fake.raw_origin = transform_inverse(fake.standing_origin);
    fake.grip_component = "openxr_grip";
    fake.grips[LIMBER_LEFT] = fake.grips[LIMBER_RIGHT] = FAKE_GRIP;
    fake_device *at = fake.devices;
    at[AT_HEAD] = (fake_device){HEADSET, LIMBER_ROLE_HEAD, "HMD-1", .controller_type = "indexhmd"};
    at[AT_BASE] = (fake_device){BASE_STATION, LIMBER_ROLE_HEAD, "LHB-1", .controller_type = ""};
    at[AT_HIPS] = (fake_device){TRACKER, LIMBER_ROLE_HIPS, "LHR-4", "vive_tracker", .setting = "TrackerRole_Waist"};
    at[AT_LEFT_FOOT] =
        (fake_device){TRACKER, LIMBER_ROLE_LEFT_FOOT, "LHR-6", .controller_type = "vive_tracker_left_Foot"};
    at[AT_RIGHT_FOOT] = (fake_device){TRACKER, LIMBER_ROLE_RIGHT_FOOT, "LHR-7", .controller_type = "vive_tracker"};
    at[AT_LEFT_HAND] = (fake_device){CONTROLLER, LIMBER_ROLE_LEFT_HAND, "KN-L", "knuckles", .hand = 1};
    at[AT_RIGHT_HAND] = (fake_device){CONTROLLER, LIMBER_ROLE_RIGHT_HAND, "KN-R", "knuckles", .hand = 2};
    for (int i = 0; i < 64; i++)
        at[i].result = 200;
}

void fake_queue(uint32_t event) {
    events[events_queued++ % 16] = event;
}

// ---- IVRSystem_022 ----

static matrix matrix_of(transform t) {
    vec3 x = quat_right(t.rotation), y = quat_up(t.rotation), z = quat_back(t.rotation), p = t.position;
    return (matrix){{{x.x, y.x, z.x, p.x}, {x.y, y.y, z.y, p.y}, {x.z, y.z, z.z, p.z}}};
}

static transform pose_in_room(const fake_device *device) {
    double time = stage_now(&fake.stage);
    if (device->worn_on == LIMBER_ROLE_LEFT_HAND || device->worn_on == LIMBER_ROLE_RIGHT_HAND)
        return transform_mul(
            stage_hand(&fake.stage, device->worn_on - LIMBER_ROLE_LEFT_HAND, LIMBER_HAND_POSE_GRIP, time),
            transform_inverse(fake.grips[device->worn_on - LIMBER_ROLE_LEFT_HAND]));
    transform axes = {VEC3_ZERO, quat_about(VEC3_RIGHT, device->has_other_axes ? 90 * DEGREES : 0)};
    return transform_mul(stage_pose(&fake.stage, device->worn_on, time), axes);
}

static void get_poses(int32_t universe, float seconds_ahead, device_pose *poses, uint32_t count) {
    require(fake.is_started && universe == 1 && seconds_ahead == 0 && count <= 64);
    transform from_room = transform_inverse(transform_mul(fake.raw_origin, fake.standing_origin));
    static device_pose last[64];
    for (uint32_t i = 0; i < count; i++) {
        if (fake.has_crashed) {
            poses[i] = fake.crash_drops_poses ? (device_pose){0} : last[i];
            continue;
        }
        const fake_device *device = &fake.devices[i];
        poses[i] = (device_pose){.result = device->result, .is_connected = device->device_class && !device->is_off};
        poses[i].is_valid = poses[i].is_connected && !device->is_invalid;
        if (poses[i].is_valid)
            poses[i].pose = matrix_of(transform_mul(from_room, pose_in_room(device)));
        last[i] = poses[i];
    }
}

static matrix get_raw_in_standing(void) {
    require(fake.is_started);
    return matrix_of(transform_inverse(fake.standing_origin));
}

static int32_t get_hand(uint32_t index) {
    return fake.devices[index].hand;
}

static int32_t get_class(uint32_t index) {
    return fake.devices[index].device_class;
}

static uint32_t give_text(const char *prefix, const char *text, char *to, uint32_t size, int32_t *error) {
    uint32_t needed = text ? (uint32_t)snprintf(to, size, "%s%s", prefix, text) + 1 : 0;
    *error = !text || needed > size;
    return needed;
}

static uint32_t get_text(uint32_t index, int32_t property, char *text, uint32_t size, int32_t *error) {
    const fake_device *device = &fake.devices[index];
    switch (property) {
    case 1000:
        return give_text("", "lighthouse", text, size, error);
    case 1002:
        return give_text("", device->serial, text, size, error);
    case 1003:
    case 7000:
        return give_text("", device->controller_type, text, size, error);
    case 1036:
        return give_text("htc/vive_tracker", index == AT_HIPS ? device->serial : NULL, text, size, error);
    default:
        return give_text("", NULL, text, size, error);
    }
}

static bool poll_event(uint32_t *event, uint32_t size) {
    require(fake.is_started && size == EVENT_SIZE);
    fake.has_polled = true;
    if (stage_is_down(&fake.stage) && !fake.has_crashed)
        fake_queue(700);
    if (fake.events_taken == events_queued)
        return false;
    memset(event, 0, size);
    *event = events[fake.events_taken++ % 16];
    return true;
}

// It is packed as an event is, and ends with five pairs of floats.
static bool get_buttons(uint32_t index, unsigned char *state, uint32_t size) {
    require(fake.is_started && size == EVENT_SIZE);
    const fake_device *device = &fake.devices[index];
    const float axes[10] = {[2] = device->trigger, [4] = device->squeeze};
    const uint64_t masks[2] = {device->is_gripped ? 4 : 0};
    memcpy(state + size - sizeof axes, axes, sizeof axes);
    memcpy(state + size - sizeof axes - sizeof masks, masks, sizeof masks);
    return device->has_buttons;
}

static void acknowledge_quit(void) {
    fake.quits_acknowledged++;
}

// ---- IVRSettings_003 and IVRRenderModels_006 ----

// The hips are under a registered name, as HTC's trackers are, and the rest under their driver's and their serial.
static void get_setting(const char *section, const char *key, char *text, uint32_t size, int32_t *error) {
    const char *found = NULL;
    for (int i = 0; i < 64 && strcmp(section, "trackers") == 0; i++) {
        char own[128];
        (void)snprintf(own, sizeof own, "/devices/%s%s", i == AT_HIPS ? "htc/vive_tracker" : "lighthouse/",
                       fake.devices[i].serial ? fake.devices[i].serial : "");
        found = strcmp(own, key) == 0 ? fake.devices[i].setting : found;
    }
    give_text("", found, text, size, error);
}

static bool get_component(const char *model, const char *component, const void *buttons, const void *mode,
                          matrix *state) {
    require(buttons && mode);
    bool has_it = !strstr(model, "tracker") && strcmp(component, fake.grip_component) == 0;
    state[0] = matrix_of(TRANSFORM_IDENTITY);
    state[1] = matrix_of(has_it ? FAKE_GRIP : TRANSFORM_IDENTITY);
    return has_it;
}

// ---- IVRInput_010 ----

enum { ACTION_SET = 77, FIRST_ACTION = 100, NO_SUCH_NAME = 1 };

static bool file_holds(const char *path, const char *part) {
    char text[4096] = "";
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    (void)fclose(file);
    return strstr(text, part);
}

static int32_t set_manifest(const char *path) {
    require(fake.is_started && !fake.has_polled);
    (void)snprintf(fake.manifest, sizeof fake.manifest, "%s", path);
    return 0;
}

static int32_t find_action_set(const char *name, uint64_t *handle) {
    *handle = ACTION_SET;
    return file_holds(fake.manifest, name) ? 0 : NO_SUCH_NAME;
}

// An action is the hand that the Index controller's default bindings join it to.
static int32_t find_action(const char *name, uint64_t *handle) {
    char path[1100], binding[256];
    (void)snprintf(path, sizeof path, "%.*sknuckles.json", (int)(strrchr(fake.manifest, '/') + 1 - fake.manifest),
                   fake.manifest);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        const char *hand = side == LIMBER_LEFT ? "left" : "right";
        (void)snprintf(binding, sizeof binding, "\"%s\", \"path\": \"/user/hand/%s/input/skeleton/%s\"", name, hand,
                       hand);
        *handle = FIRST_ACTION + (uint64_t)side;
        if (file_holds(fake.manifest, name) && file_holds(fake.manifest, "knuckles.json") && file_holds(path, binding))
            return 0;
    }
    return NO_SUCH_NAME;
}

static int32_t update_actions(const uint64_t *sets, uint32_t size, uint32_t count) {
    require(fake.is_started && *fake.manifest && size == 32 && count == 1 && *sets == ACTION_SET);
    fake.has_updated_actions = true;
    return 0;
}

static int32_t get_skeleton_state(uint64_t action, bool *is_active, uint32_t size) {
    require(size == 16);
    *is_active = fake.has_updated_actions && fake.devices[AT_LEFT_HAND + action - FIRST_ACTION].curls;
    return 0;
}

static int32_t get_summary(uint64_t action, int32_t kind, float *summary) {
    require(kind == 0 || kind == 1);
    memset(summary, 0, 9 * sizeof *summary);
    memcpy(summary, fake.devices[AT_LEFT_HAND + action - FIRST_ACTION].curls, 5 * sizeof *summary);
    return 0;
}

// ---- The exports ----

uint32_t VR_InitInternal(int32_t *error, int32_t application) {
    require(application == 3 && !fake.is_started);
    *error = stage_is_down(&fake.stage) ? 121 : fake.init_error;
    if (!fake.grip_component)
        fake_equip();
    fake.is_started = *error == 0;
    fake.starts += fake.is_started;
    fake.events_taken = events_queued;
    return token += fake.is_started;
}

void VR_ShutdownInternal(void) {
    require(fake.is_started);
    fake.is_started = fake.has_crashed = fake.has_polled = fake.has_updated_actions = false;
    *fake.manifest = '\0';
    token++;
}

uint32_t VR_GetInitToken(void) {
    return token;
}

const char *VR_GetVRInitErrorAsEnglishDescription(int32_t error) {
    return error ? "Something Else (999)" : "No Error (0)";
}

const void *VR_GetGenericInterface(const char *name, int32_t *error) {
    static const struct {
        const char *name;
        slot slots[46];
    } tables[] = {
        {"FnTable:IVRSystem_022",
         {[11] = (slot)get_poses,
          [13] = (slot)get_raw_in_standing,
          [18] = (slot)get_hand,
          [19] = (slot)get_class,
          [27] = (slot)get_text,
          [29] = (slot)poll_event,
          [33] = (slot)get_buttons,
          [43] = acknowledge_quit}},
        {"FnTable:IVRSettings_003", {[8] = (slot)get_setting}},
        {"FnTable:IVRRenderModels_006", {[14] = (slot)get_component}},
        {"FnTable:IVRInput_010",
         {[0] = (slot)set_manifest,
          [1] = (slot)find_action_set,
          [2] = (slot)find_action,
          [4] = (slot)update_actions,
          [9] = (slot)get_skeleton_state,
          [18] = (slot)get_summary}},
    };
    *error = 0;
    for (size_t i = 0; i < COUNT_OF(tables) && fake.is_started; i++)
        if (strcmp(name, tables[i].name) == 0 && !(fake.lacking_table && strstr(name, fake.lacking_table)))
            return tables[i].slots;
    *error = fake.is_started ? 105 : 109;
    return NULL;
}
