// Turns a fuzzer's bytes into a host's values. Zeros give ordinary ones, so that a few bytes can spoil one thing.
#include "fuzz/fuzz.h"

#include <float.h>

span draw_span(span *data, size_t size) {
    span taken = {data->bytes, size < data->size ? size : data->size};
    *data = span_after(*data, taken.size);
    return taken;
}

uint32_t draw(span *data, size_t size) {
    span taken = draw_span(data, size);
    return load_unsigned(taken.bytes, taken.size);
}

float draw_float(span *data, float usual, float reach) {
    static const float edges[] = {0,    -0.0f, NAN,   INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, FLT_MIN,
                                  1e4f, -1e4f, 1e19f, -1e19f,   1e-20f,    1e9f,    100};
    uint32_t kind = draw(data, 1);
    if (kind < 240)
        return usual + reach * (float)(kind % 2 ? -1 : 1) * (float)kind / 240;
    if (kind < 255)
        return edges[kind - 240];
    char bytes[4];
    store_unsigned(bytes, draw(data, 4), 4);
    return load_float(bytes);
}

limber_vec3 draw_vector(span *data, limber_vec3 usual, float reach) {
    usual.x = draw_float(data, usual.x, reach);
    usual.y = draw_float(data, usual.y, reach);
    usual.z = draw_float(data, usual.z, reach);
    return usual;
}

limber_transform draw_transform(span *data, limber_transform usual) {
    usual.position = draw_vector(data, usual.position, 2);
    limber_quat q = usual.rotation;
    limber_vec3 axis = draw_vector(data, (limber_vec3){q.x, q.y, q.z}, 1);
    float w = draw_float(data, q.w, 1);
    float size = draw(data, 1) < 224 ? sqrtf(axis.x * axis.x + axis.y * axis.y + axis.z * axis.z + w * w) : 1;
    usual.rotation = (limber_quat){axis.x / size, axis.y / size, axis.z / size, w / size};
    return usual;
}

void draw_pref(span *data, limber_prefs *prefs, const char *prefix) {
    limber_pref_info info = {.size = sizeof info};
    uint32_t matches[512], count = 0;
    for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++)
        if (span_starts_with(span_of_text(info.name), prefix) && count < COUNT_OF(matches))
            matches[count++] = i;
    limber_prefs_describe(matches[draw(data, 1) % count], &info);
    float share = clamp(((float)draw(data, 1) - 64) / 128, 0, 1);
    float value = clamp(info.minimum + share * (info.maximum - info.minimum), info.minimum, info.maximum);
    MUST(limber_prefs_set(prefs, info.name, info.type == LIMBER_PREF_NUMBER ? value : roundf(value), &why));
}

host draw_host(span *data) {
    uint32_t bits = draw(data, 1);
    return (host){.device_count = (const int[]){3, 6, 11, 1}[bits % 4],
                  .frame = (int)(bits / 4) * 60,
                  .play_space = {UNMOVED, 1}};
}

static void spoil_device(span *data, host *host) {
    static const char *const names[] = {
        NULL,
        "",
        "a",
        "b",
        "LHR-\xC3\xA9\"\n\xFF",
        "a serial that is longer than any that a runtime has been known to give, by far"};
    uint32_t index = draw(data, 1) % MOST_DEVICES;
    if (index >= host->input.device_count) {
        index = host->input.device_count - (host->input.device_count == MOST_DEVICES);
        host->devices[index] = (limber_device){.size = sizeof(limber_device), .pose = UNMOVED};
        host->input.device_count = index + 1;
    }
    limber_device *device = &host->devices[index];
    uint32_t bits = draw(data, 1);
    if (bits & 1U)
        device->pose = draw_transform(data, device->pose);
    if (bits & 2U)
        device->role = (limber_role)(draw(data, 1) % 20) - 2;
    if (bits & 4U)
        device->flags = draw(data, 1);
    if (bits & 8U)
        device->name = names[draw(data, 1) % COUNT_OF(names)];
    device->time = host->input.time + (bits & 16U ? draw_float(data, 0, 0.1f) : 0);
}

static void draw_fingers(span *data, host *host) {
    uint32_t bits = draw(data, 1);
    host->fingers.size = sizeof host->fingers;
    host->fingers.curl[bits % LIMBER_FINGER_COUNT] = draw_float(data, 0.5f, 1);
    host->fingers.splay[bits % LIMBER_FINGER_COUNT] = draw_float(data, 0, 1);
    for (uint32_t i = 0; i < LIMBER_HAND_JOINT_COUNT; i++)
        host->joints[i] = i == bits % LIMBER_HAND_JOINT_COUNT ? draw_transform(data, UNMOVED) : UNMOVED;
    host->fingers.joints = bits & 64U ? host->joints : NULL;
    host->input.fingers[bits / 128] = &host->fingers;
}

static void draw_desktop(span *data, limber_desktop *desktop) {
    desktop->size = sizeof *desktop;
    desktop->position = draw_vector(data, (limber_vec3){0}, 1);
    desktop->yaw = draw_float(data, 0, 4);
    desktop->pitch = draw_float(data, 0, 2);
    desktop->crouch = draw_float(data, 0, 1);
}

static void stray(span *data, host *host) {
    limber_input *input = &host->input;
    switch (draw(data, 1) % 12) {
    case 0:
        input->time += draw_float(data, 0, 1);
        break;
    case 1:
        host->clock_offset += clamp(draw_float(data, 0, 2), -1e12f, 1e12f);
        break;
    case 2:
        input->device_count = draw(data, 1) % (input->device_count + 1);
        break;
    case 3:
        for (int side = 0; side < 2; side++) {
            host->ground[side].height = draw_float(data, 0, 1);
            host->ground[side].normal = draw_vector(data, (limber_vec3){0, 1, 0}, 1);
        }
        input->ground = host->ground;
        break;
    case 4:
        host->is_in_world = draw(data, 1) % 4 != 0;
        host->play_space.pose = draw_transform(data, UNMOVED);
        host->play_space.scale = draw_float(data, 1, 1);
        break;
    case 5:
        input->travel = draw_vector(data, (limber_vec3){0}, 6);
        break;
    case 6:
        draw_fingers(data, host);
        break;
    case 7:
        draw_desktop(data, &host->desktop);
        input->desktop = &host->desktop;
        break;
    default:
        spoil_device(data, host);
    }
}

const limber_input *draw_input(span *data, host *host) {
    uint32_t bits = draw(data, 1);
    host->frame += (const int[]){1, 2, 8, 0}[bits / 4 % 4];
    host->input = dancer_input(host->frame, host->device_count);
    host->input.time += host->clock_offset;
    host->input.devices = memcpy(host->devices, host->input.devices, host->input.device_count * sizeof *host->devices);
    for (uint32_t i = 0; i < bits % 4; i++)
        stray(data, host);
    host->input.play_space = host->is_in_world ? &host->play_space : NULL;
    return &host->input;
}
