#include "io/frames.h"

#include <iconv.h>

static const char *describe_device(const limber_device *device) {
    const char *const states[] = {"", " no position", " no rotation", " lost"};
    vec3 p = device->pose.position;
    quat q = device->pose.rotation;
    const char *name = device->role ? limber_role_name(device->role) : text_of("?%s", device->name);
    return text_of(" %s %g %g %g %g %g %g %g%s%s;", name, p.x, p.y, p.z + 0.0, q.x + 0.0, q.y + 0.0, q.z, q.w,
                   states[device->flags & LIMBER_DEVICE_LOST],
                   device->flags & LIMBER_DEVICE_TIMED ? text_of(" at %g", device->time) : "");
}

const char *frames_in(span bytes) {
    limber_stream_in stream = stream_from(&bytes);
    limber_recording *recording = NULL;
    const limber_input *input = NULL;
    limber_error error = {0};
    buffer text = scratch();
    limber_status status = limber_recording_open(&stream, NULL, &recording, &error);
    while (status == LIMBER_OK && (status = limber_recording_read(recording, &input, &error)) == LIMBER_OK) {
        lb_buffer_append_text(&text, text_of("%g:", input->time));
        for (uint32_t i = 0; i < input->device_count; i++)
            lb_buffer_append_text(&text, describe_device(&input->devices[i]));
        lb_buffer_append_byte(&text, '\n');
    }
    if (recording)
        cr_assert_eq(limber_recording_read(recording, &input, NULL), status);
    limber_recording_destroy(recording);
    lb_buffer_append_text(&text, status == LIMBER_END ? "" : error.message);
    return as_text(&text);
}

const char *frames_of(const char *text) {
    return frames_in(span_of_text(text));
}

span encoded(const char *text, const char *encoding) {
    buffer bytes = scratch();
    size_t left = strlen(text), room = 4 * left;
    char *from = (char *)text, *to = lb_buffer_extend(&bytes, room);
    iconv_t converter = iconv_open(encoding, "UTF-8");
    cr_assert_eq(iconv(converter, &from, &left, &to, &room), 0);
    iconv_close(converter);
    return (span){bytes.bytes, bytes.size - room};
}
