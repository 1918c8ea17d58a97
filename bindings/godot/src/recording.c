#include "recording.h"

#include "limber/io.h"

#include <string.h>

typedef struct recording {
    instance base;
    uint8_t *bytes;
    size_t count, position;
    limber_recording *reader;
    const limber_input *frame; // NULL before the first and after the last.
    limber_error error;
} recording;

static void finish(void *self) {
    recording *own = self;
    limber_recording_destroy(own->reader);
    release(own->bytes);
    *own = (recording){.base = own->base};
}

static int64_t read_bytes(void *self, void *bytes, size_t capacity) {
    recording *own = self;
    size_t count = own->count - own->position < capacity ? own->count - own->position : capacity;
    memcpy(bytes, own->bytes + own->position, count);
    own->position += count;
    return (int64_t)count;
}

METHOD(open_bytes) {
    recording *own = self;
    finish(own);
    const uint8_t *bytes = bytes_read(given[0], &own->count);
    own->bytes = allocate(own->count, 1);
    if (bytes)
        memcpy(own->bytes, bytes, own->count);
    limber_recording_options options;
    limber_recording_options_init(&options, sizeof options);
    options.allocator = &godot_allocator;
    (void)limber_recording_open(&(limber_stream_in){read_bytes, own}, &options, &own->reader, &own->error);
}

// False at the end, and after an error.
METHOD(read_frame) {
    recording *own = self;
    if (!own->reader || limber_recording_read(own->reader, &own->frame, &own->error) != LIMBER_OK)
        own->frame = NULL;
    *(GDExtensionBool *)result = own->frame != NULL;
}

METHOD(get_error) {
    const limber_error *error = &((recording *)self)->error;
    string_assign(result, error->status > LIMBER_END ? error->message : NULL);
}

static limber_input frame_of(const recording *own) {
    return own->frame ? *own->frame : (limber_input){0};
}

static limber_device device_at(const recording *own, arguments given) {
    uint32_t index = (uint32_t)int_at(given, 0);
    return own->frame && index < own->frame->device_count ? own->frame->devices[index] : (limber_device){0};
}

METHOD(get_time) {
    *(double *)result = frame_of(self).time;
}

METHOD(get_device_count) {
    *(int64_t *)result = frame_of(self).device_count;
}

METHOD(get_role) {
    *(int64_t *)result = device_at(self, given).role;
}

METHOD(get_flags) {
    *(int64_t *)result = device_at(self, given).flags;
}

METHOD(get_serial) {
    string_assign(result, device_at(self, given).name);
}

METHOD(get_pose) {
    *(godot_transform *)result = transform_to_godot(device_at(self, given).pose);
}

static const method methods[] = {
    {"open_bytes", open_bytes, TYPE(NIL), {{"bytes", TYPE(PACKED_BYTE_ARRAY)}}},
    {"read_frame", read_frame, TYPE(BOOL), {{0}}},
    {"get_error", get_error, TYPE(STRING), {{0}}},
    {"get_time", get_time, TYPE(FLOAT), {{0}}},
    {"get_device_count", get_device_count, TYPE(INT), {{0}}},
    {"get_role", get_role, TYPE(INT), {{"device", TYPE(INT)}}},
    {"get_flags", get_flags, TYPE(INT), {{"device", TYPE(INT)}}},
    {"get_serial", get_serial, TYPE(STRING), {{"device", TYPE(INT)}}},
    {"get_pose", get_pose, TYPE(TRANSFORM3D), {{"device", TYPE(INT)}}},
    {0},
};

const class_table recording_class = {
    "LimberRecording", "RefCounted", sizeof(recording), NULL, finish, (const method *const[]){methods, NULL}};
