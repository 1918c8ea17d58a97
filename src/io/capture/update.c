// An update in a capture: its input as the host gave it, faults and all, and a hash of what came out.
#include "io/capture/contents.h"

#include "base/error.h"
#include "track/input.h"

enum {
    UPDATE_HASH = 1,
    UPDATE_DEVICE = 4,
    UPDATE_GROUND = 5,
    UPDATE_PLAY_SPACE = 6,
    UPDATE_FINGERS = 7, // And 8, by side.
    UPDATE_DESKTOP = 9,
};
static const field_row input_fields[] = {
    ROW(2, FIELD_WIDE, limber_input, time),
    ROW(3, FIELD_WORDS, limber_input, travel),
    {0},
};

enum { DEVICE_NAME = 4 };
static const field_row device_fields[] = {
    ROW(1, FIELD_WORDS, limber_device, role),
    ROW(2, FIELD_WORDS, limber_device, pose),
    ROW(3, FIELD_WORDS, limber_device, flags),
    {0},
};
static const field_row timed_device_fields[] = {ROW(5, FIELD_WIDE, limber_device, time), {0}};
static const field_row joint_fields[] = {ROW(6, FIELD_WORDS, limber_device, weight), {0}};

enum { FINGERS_JOINTS = 3 };
static const field_row fingers_fields[] = {
    ROW(1, FIELD_WORDS, limber_fingers, curl),
    ROW(2, FIELD_WORDS, limber_fingers, splay),
    {0},
};

static const field_row desktop_fields[] = {
    ROW(1, FIELD_WORDS, limber_desktop, position),
    ROW(2, FIELD_WORDS, limber_desktop, yaw),
    ROW(3, FIELD_WORDS, limber_desktop, pitch),
    ROW(4, FIELD_WORDS, limber_desktop, crouch),
    {0},
};

// ---- The hash ----

enum { LAST_HASHED_BONE = LIMBER_BONE_RIGHT_LITTLE_DISTAL, LAST_HASHED_ROLE = LIMBER_ROLE_RIGHT_SHOULDER }; // For good.

static uint32_t hash_floats(uint32_t hash, const void *floats, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(float)) {
        uint32_t bits;
        char bytes[sizeof bits];
        memcpy(&bits, (const char *)floats + at, sizeof bits);
        store_unsigned(bytes, bits, sizeof bits);
        hash = lb_checksum(hash, (span){bytes, sizeof bytes});
    }
    return hash;
}

static uint32_t hash_targets(const limber_body *body) {
    uint32_t hash = EMPTY_CHECKSUM;
    for (limber_role role = LIMBER_ROLE_HIPS; role <= LAST_HASHED_ROLE; role++) {
        transform target = TRANSFORM_IDENTITY;
        float share = limber_body_blend_target(body, role, 1, &target);
        hash = hash_floats(hash_floats(hash, &share, sizeof share), &target, sizeof target);
    }
    return hash;
}

uint32_t lb_capture_hash(const limber_body *body, record_kind kind) {
    if (kind == RECORD_UPDATE_TARGETS)
        return hash_targets(body);
    const limber_pose *pose = limber_body_get_pose(body);
    uint32_t hash = hash_floats(EMPTY_CHECKSUM, &pose->hips, sizeof pose->hips);
    return hash_floats(hash, pose->rotation, (LAST_HASHED_BONE + 1) * sizeof(quat));
}

// ---- Writing ----

static void put_device(buffer *to, limber_device device, aliases *aliases) {
    size_t begun = lb_field_begin(to, UPDATE_DEVICE);
    lb_fields_put(to, device_fields, &device);
    if (device.name)
        lb_field_put_text(to, DEVICE_NAME, lb_alias_of(aliases, device.name).text);
    if (device.flags & LIMBER_DEVICE_TIMED)
        lb_fields_put(to, timed_device_fields, &device);
    if (device.flags & LIMBER_DEVICE_JOINT)
        lb_fields_put(to, joint_fields, &device);
    lb_field_end(to, begun);
}

static void put_fingers(buffer *to, limber_side side, const limber_fingers *fingers) {
    size_t begun = lb_field_begin(to, (uint8_t)(UPDATE_FINGERS + side));
    lb_fields_put(to, fingers_fields, fingers);
    if (fingers->joints)
        lb_field_put_words(to, FINGERS_JOINTS, fingers->joints, LIMBER_HAND_JOINT_COUNT * sizeof *fingers->joints);
    lb_field_end(to, begun);
}

static void put_desktop(buffer *to, const limber_desktop *desktop) {
    size_t begun = lb_field_begin(to, UPDATE_DESKTOP);
    lb_fields_put(to, desktop_fields, desktop);
    lb_field_end(to, begun);
}

void lb_capture_put_update(buffer *to, const limber_input *input, uint32_t hash, aliases *aliases) {
    lb_field_put_words(to, UPDATE_HASH, &hash, sizeof hash);
    lb_fields_put(to, input_fields, input);
    for (uint32_t i = 0; i < input->device_count; i++)
        put_device(to, device_at(input, i), aliases);
    if (input->ground)
        lb_field_put_words(to, UPDATE_GROUND, input->ground, SIDE_COUNT * sizeof *input->ground);
    if (input->play_space)
        lb_field_put_words(to, UPDATE_PLAY_SPACE, input->play_space, sizeof *input->play_space);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (input->fingers[side])
            put_fingers(to, side, input->fingers[side]);
    if (input->desktop)
        put_desktop(to, input->desktop);
}

// ---- Reading ----

static bool get_device(span fields, limber_device *device, buffer *names) {
    *device = (limber_device){.size = sizeof *device};
    span name;
    if (lb_field_find(fields, DEVICE_NAME, &name)) {
        device->name = names->bytes + names->size;
        lb_buffer_append(names, name);
        lb_buffer_append_byte(names, '\0');
    }
    return lb_fields_get(fields, device_fields, device) && lb_fields_get(fields, timed_device_fields, device) &&
           lb_fields_get(fields, joint_fields, device);
}

static limber_status get_devices(span fields, held_input *held, limber_error *error) {
    held->devices.size = held->names.size = 0;
    if (!lb_buffer_extend(&held->names, fields.size)) // Room for every name, so that none moves.
        return FAIL_MEMORY(error);
    held->names.size = 0;
    for (span value; lb_field_next(&fields, UPDATE_DEVICE, &value); held->input.device_count++) {
        void *device = lb_buffer_extend(&held->devices, sizeof(limber_device));
        if (!device)
            return FAIL_MEMORY(error);
        if (!get_device(value, device, &held->names))
            return REFUSE_FIELDS(error, "a device");
    }
    held->input.devices = (const void *)held->devices.bytes;
    return LIMBER_OK;
}

static bool get_fingers(span fields, held_input *held, limber_side side) {
    span value;
    if (!lb_field_find(fields, (uint8_t)(UPDATE_FINGERS + side), &value))
        return true;
    limber_fingers *fingers = &held->fingers[side];
    *fingers = (limber_fingers){.size = sizeof *fingers};
    held->input.fingers[side] = fingers;
    if (lb_field_get_words(value, FINGERS_JOINTS, held->joints[side], sizeof held->joints[side]))
        fingers->joints = held->joints[side];
    return lb_fields_get(value, fingers_fields, fingers);
}

static bool get_desktop(span fields, held_input *held) {
    span value;
    held->desktop = (limber_desktop){.size = sizeof held->desktop};
    held->input.desktop = lb_field_find(fields, UPDATE_DESKTOP, &value) ? &held->desktop : NULL;
    return lb_fields_get(value, desktop_fields, &held->desktop);
}

limber_status lb_capture_get_update(span fields, held_input *held, uint32_t *hash, limber_error *error) {
    limber_input *input = &held->input;
    *input = (limber_input){.size = sizeof *input};
    if (!lb_fields_get(fields, input_fields, input) || !lb_field_get_words(fields, UPDATE_HASH, hash, sizeof *hash) ||
        !get_fingers(fields, held, LIMBER_LEFT) || !get_fingers(fields, held, LIMBER_RIGHT) ||
        !get_desktop(fields, held))
        return REFUSE_FIELDS(error, "an update");
    if (lb_field_get_words(fields, UPDATE_GROUND, held->ground, sizeof held->ground))
        input->ground = held->ground;
    if (lb_field_get_words(fields, UPDATE_PLAY_SPACE, &held->play_space, sizeof held->play_space))
        input->play_space = &held->play_space;
    return get_devices(fields, held, error);
}
