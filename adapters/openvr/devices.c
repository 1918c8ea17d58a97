#include "devices.h"

#include "util/geometry.h"

#include <math.h>

// ---- Properties ----

typedef struct property {
    char text[SERIAL_SIZE];
} property;

// Empty if the device lacks it.
static property read_property(const vr_tables *tables, uint32_t index, int32_t which) {
    property read = {{0}};
    int32_t error = 0;
    tables->system->get_text(index, which, read.text, sizeof read.text - 1, &error);
    return error ? (property){{0}} : read;
}

// Small letters alone, so that "TrackerRole_LeftFoot" and "vive_tracker_left_Foot" end alike.
static property letters_of(property from) {
    property letters = {{0}};
    size_t length = 0;
    for (const char *c = from.text; *c; c++)
        if ((*c | 0x20) >= 'a' && (*c | 0x20) <= 'z')
            letters.text[length++] = (char)(*c | 0x20);
    return letters;
}

static limber_role role_in(property text) {
    static const char *const endings[LIMBER_ROLE_COUNT] = {
        [LIMBER_ROLE_HIPS] = "waist",
        [LIMBER_ROLE_CHEST] = "chest",
        [LIMBER_ROLE_LEFT_FOOT] = "leftfoot",
        [LIMBER_ROLE_RIGHT_FOOT] = "rightfoot",
        [LIMBER_ROLE_LEFT_KNEE] = "leftknee",
        [LIMBER_ROLE_RIGHT_KNEE] = "rightknee",
        [LIMBER_ROLE_LEFT_ELBOW] = "leftelbow",
        [LIMBER_ROLE_RIGHT_ELBOW] = "rightelbow",
        [LIMBER_ROLE_LEFT_SHOULDER] = "leftshoulder",
        [LIMBER_ROLE_RIGHT_SHOULDER] = "rightshoulder",
    };
    property letters = letters_of(text);
    size_t length = strlen(letters.text);
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        if (endings[role] && length >= strlen(endings[role]) &&
            strcmp(letters.text + length - strlen(endings[role]), endings[role]) == 0)
            return role;
    return LIMBER_ROLE_UNKNOWN;
}

static property read_role_setting(const vr_tables *tables, const char *first, const char *second) {
    char key[3 * SERIAL_SIZE];
    (void)snprintf(key, sizeof key, "/devices/%s%s%s", first, *second ? "/" : "", second);
    property read = {{0}};
    int32_t error = 0;
    if (tables->settings && *first)
        tables->settings->get_text("trackers", key, read.text, sizeof read.text - 1, &error);
    return error ? (property){{0}} : read;
}

// The user's choice is kept under the device's registered name, which is usually its driver and serial. A driver may
// instead say the role in the controller type.
static limber_role read_body_role(const vr_tables *tables, uint32_t index, const char *serial) {
    property chosen = read_role_setting(tables, read_property(tables, index, VR_PROPERTY_REGISTERED_TYPE).text, "");
    if (!*chosen.text)
        chosen = read_role_setting(tables, read_property(tables, index, VR_PROPERTY_DRIVER).text, serial);
    return role_in(*chosen.text ? chosen : read_property(tables, index, VR_PROPERTY_CONTROLLER_TYPE));
}

// Where OpenXR's grip pose is on the raw pose of a left controller, by controller type. The first is the commonest.
static const struct known_grip {
    const char *type; // As letters_of gives it.
    limber_transform left;
} known_grips[] = {
    {"oculustouch", {{0.007f, -0.0018f, 0.102f}, {0.1788022f, 0, 0, 0.9838850f}}},
    {"knuckles", {{0, -0.015f, 0.13f}, {0.133920f, -0.018510f, 0.000140f, 0.990819f}}},
    {"vivecontroller", {{0, -0.015f, 0.097f}, {0.0436194f, 0, 0, 0.9990482f}}},
};

static limber_transform mirrored(limber_transform t) {
    return (limber_transform){{-t.position.x, t.position.y, t.position.z},
                              {t.rotation.x, -t.rotation.y, -t.rotation.z, t.rotation.w}};
}

// A controller's raw pose is at its tip. A render model's "openxr_grip" says where the grip is, but older runtimes and
// stand-ins for SteamVR lack it. Its "handgrip" is another pose, which on a Touch is 16 degrees from the grip.
static void read_grip(const vr_tables *tables, uint32_t index, vr_device *device) {
    property model = read_property(tables, index, VR_PROPERTY_RENDER_MODEL);
    vr_component state;
    device->has_grip =
        tables->models && *model.text &&
        tables->models->get_component(model.text, "openxr_grip", &(vr_buttons){0}, &(bool){false}, &state);
    if (device->has_grip) {
        device->left_grip = device->right_grip = lb_openvr_transform(&state.for_attaching);
        return;
    }
    property type = letters_of(read_property(tables, index, VR_PROPERTY_CONTROLLER_TYPE));
    device->left_grip = device->is_tracker ? TRANSFORM_IDENTITY : known_grips[0].left;
    for (size_t i = 0; i < COUNT_OF(known_grips); i++) {
        if (strcmp(type.text, known_grips[i].type) == 0) {
            device->left_grip = known_grips[i].left;
            device->has_grip = true;
        }
    }
    device->right_grip = mirrored(device->left_grip);
}

static void describe(const vr_tables *tables, uint32_t index, vr_device *device) {
    property serial = read_property(tables, index, VR_PROPERTY_SERIAL);
    if (!*serial.text)
        (void)snprintf(serial.text, sizeof serial.text, "device %u", (unsigned)index);
    if (strcmp(serial.text, device->serial) != 0)
        *device = (vr_device){.device_class = device->device_class};
    memcpy(device->serial, serial.text, sizeof device->serial);
    device->is_described = true;
    device->is_tracker |= device->device_class == VR_CLASS_TRACKER ||
                          strstr(letters_of(read_property(tables, index, VR_PROPERTY_CONTROLLER_TYPE)).text, "tracker");
    if (device->is_tracker)
        device->body_role = read_body_role(tables, index, device->serial);
    if (device->device_class == VR_CLASS_CONTROLLER)
        read_grip(tables, index, device);
}

// ---- Poses ----

// Each row of this table is the quaternion times four of one of its parts. The row with the largest is the most exact.
limber_transform lb_openvr_transform(const vr_matrix *matrix) {
    const float(*m)[4] = matrix->m;
    const float rows[4][4] = {
        {1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2]},
        {m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0]},
        {m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1]},
        {m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], 1 + m[0][0] + m[1][1] + m[2][2]},
    };
    int best = 3;
    for (int i = 0; i < 3; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    const float *q = rows[best];
    float k = 1 / sqrtf(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    return (limber_transform){{m[0][3], m[1][3], m[2][3]}, {k * q[0], k * q[1], k * q[2], k * q[3]}};
}

// A pose may be valid while the device is out of range or finding itself, and is then a guess.
static uint32_t flags_of(const vr_pose *pose) {
    if (!pose->is_connected || !pose->is_valid)
        return LIMBER_DEVICE_LOST;
    if (pose->result == VR_TRACKING_ROTATION_ONLY)
        return LIMBER_DEVICE_POSITION_LOST;
    return pose->result == VR_TRACKING_OK ? 0 : LIMBER_DEVICE_LOST;
}

static limber_device device_of(const vr_device *device, const vr_pose *pose, limber_role role) {
    return (limber_device){.size = sizeof(limber_device),
                           .role = role,
                           .pose = pose->is_valid ? lb_openvr_transform(&pose->matrix) : TRANSFORM_IDENTITY,
                           .flags = flags_of(pose),
                           .name = device->serial};
}

// ---- Hands ----

static bool is_hand(const vr_device *device) {
    return device->device_class == VR_CLASS_CONTROLLER && device->hand_role != LIMBER_ROLE_UNKNOWN;
}

// SteamVR gives a hand's role to a tracker that it has made a controller. Such a one takes no hand from a real one.
static void claim_hand(vr_device *devices, vr_device *claimant, int32_t runtime_role) {
    if (runtime_role != VR_ROLE_LEFT_HAND && runtime_role != VR_ROLE_RIGHT_HAND)
        return;
    limber_role role = runtime_role == VR_ROLE_LEFT_HAND ? LIMBER_ROLE_LEFT_HAND : LIMBER_ROLE_RIGHT_HAND;
    for (vr_device *other = devices; other < devices + VR_MOST_DEVICES; other++) {
        if (other->hand_role != role)
            continue;
        if (claimant->is_tracker && !other->is_tracker)
            return;
        other->hand_role = LIMBER_ROLE_UNKNOWN;
    }
    claimant->hand_role = role;
}

// Without a skeleton, the trigger and grip stand in. A wand's grip is only a button.
static bool read_fingers(const vr_tables *tables, uint32_t index, limber_role hand, limber_fingers *fingers) {
    if (lb_openvr_read_curls(tables->curls, hand - LIMBER_ROLE_LEFT_HAND, fingers))
        return true;
    vr_buttons buttons = {0};
    if (!tables->system->get_buttons(index, &buttons, sizeof buttons))
        return false;
    float squeeze = buttons.axis[VR_GRIP_AXIS][0];
    bool only_clicks = squeeze == 0 && (buttons.pressed[0] & VR_GRIP_BUTTON);
    limber_fingers_hold_controller(fingers, buttons.axis[VR_TRIGGER_AXIS][0], only_clicks ? 1 : squeeze);
    return true;
}

static limber_status push_hand(const vr_device *device, const vr_pose *pose, const limber_fingers *fingers,
                               limber_source *source, limber_error *error) {
    limber_device hand = device_of(device, pose, device->hand_role);
    hand.pose = transform_mul(hand.pose, hand.role == LIMBER_ROLE_LEFT_HAND ? device->left_grip : device->right_grip);
    if (!device->has_grip)
        limber_source_add_note(source, "SteamVR does not say where a controller's grip is, so that hand may sit a few "
                                       "centimetres off. The \"hands.grip\" preferences move it.");
    return limber_source_push_hand(source, &hand, LIMBER_HAND_POSE_GRIP, fingers, error);
}

// ---- Trackers ----

// A controller's axes are not a tracker's, and a hand's role is how the calibrator learns of the change. The tracker
// has that role only behind a real hand that is tracked, and is otherwise lost, so that it never drives a hand.
static limber_device turned_tracker(const vr_device *device, const vr_pose *pose, limber_role tracked_hand,
                                    limber_source *source) {
    char note[2 * SERIAL_SIZE];
    (void)snprintf(note, sizeof note,
                   "SteamVR treats the tracker %s as a controller. To wear it, give it a role in Manage Trackers.",
                   device->serial);
    limber_source_add_note(source, note);
    limber_device tracker = device_of(device, pose, tracked_hand);
    tracker.flags |= tracked_hand == LIMBER_ROLE_UNKNOWN ? LIMBER_DEVICE_LOST : 0;
    return tracker;
}

// ---- The frame ----

static void refresh(const vr_tables *tables, vr_device *devices, const vr_pose *poses) {
    for (uint32_t i = 0; i < VR_MOST_DEVICES; i++) {
        vr_device *device = &devices[i];
        if (!poses[i].is_connected) {
            device->is_described = false;
            continue;
        }
        int32_t device_class = tables->system->get_class(i);
        device->is_described &= device_class == device->device_class;
        device->device_class = device_class;
        if (!device->is_described)
            describe(tables, i, device);
        if (device_class == VR_CLASS_CONTROLLER)
            claim_hand(devices, device, tables->system->get_role(i));
        else
            device->hand_role = LIMBER_ROLE_UNKNOWN;
    }
}

limber_status lb_openvr_push_devices(const vr_tables *tables, vr_device *devices, const vr_pose *poses,
                                     limber_source *source, limber_error *error) {
    refresh(tables, devices, poses);
    lb_openvr_update_curls(tables->curls);
    limber_role tracked_hand = LIMBER_ROLE_UNKNOWN;
    for (uint32_t i = 0; i < VR_MOST_DEVICES; i++) {
        if (devices[i].device_class == VR_CLASS_HEADSET) {
            limber_device head = device_of(&devices[i], &poses[i], LIMBER_ROLE_HEAD);
            TRY(limber_source_push(source, &head, error));
        } else if (is_hand(&devices[i])) {
            limber_fingers fingers = {.size = sizeof fingers};
            bool has_fingers = read_fingers(tables, i, devices[i].hand_role, &fingers);
            TRY(push_hand(&devices[i], &poses[i], has_fingers ? &fingers : NULL, source, error));
            tracked_hand = flags_of(&poses[i]) == 0 ? devices[i].hand_role : tracked_hand;
        }
    }
    for (uint32_t i = 0; i < VR_MOST_DEVICES; i++) {
        const vr_device *device = &devices[i];
        if (!device->is_tracker || is_hand(device) || device->device_class == VR_CLASS_HEADSET)
            continue;
        limber_device tracker = device->device_class == VR_CLASS_CONTROLLER
                                    ? turned_tracker(device, &poses[i], tracked_hand, source)
                                    : device_of(device, &poses[i], device->body_role);
        TRY(limber_source_push(source, &tracker, error));
    }
    return LIMBER_OK;
}
