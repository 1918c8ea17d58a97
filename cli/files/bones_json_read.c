// Reading solved bones from JSON.
#include "files/bones_json.h"

#include "common/system.h"
#include "common/terminal.h"
#include "util/json.h"
#include "util/text_file.h"

#define LARGEST_NUMBER 1e15

typedef struct document {
    const char *path;
    span text;
    float metres_per_unit;
} document;

static _Noreturn void die_at(const document *document, const json *value, const char *cause) {
    die("%s: line %zu: %s", document->path,
        lb_line_at(document->text, (size_t)(value->source.bytes - document->text.bytes)), cause);
}

static const json *required_member(const document *document, const json *object, const char *name) {
    if (object->type != JSON_OBJECT)
        die_at(document, object, "expected an object");
    const json *value = lb_json_get(object, name);
    if (!value)
        die_at(document, object, format_text("\"%s\" is missing", name));
    return value;
}

static double read_number(const document *document, const json *value) {
    double number = 0;
    if (!lb_json_double(value, &number) || !(fabs(number) < LARGEST_NUMBER))
        die_at(document, value, "expected a finite number");
    return number;
}

static void read_numbers(const document *document, const json *array, float *numbers, uint32_t count) {
    if (array->type != JSON_ARRAY || array->count != count)
        die_at(document, array, format_text("expected an array of %u numbers", (unsigned)count));
    for (uint32_t i = 0; i < count; i++)
        numbers[i] = (float)read_number(document, lb_json_at(array, i));
}

static limber_bone read_bone_name(const document *document, const json *item) {
    limber_bone bone = limber_bone_find(item->key);
    if (bone == LIMBER_NONE)
        die_at(document, item, format_text("\"%.63s\" is not a VRM 1.0 bone name, such as leftUpperArm", item->key));
    return bone;
}

// Returns whether the bone has a rotation.
static bool read_bone(const document *document, const json *object, transform *bone) {
    float p[3], q[4] = {0, 0, 0, 1};
    read_numbers(document, required_member(document, object, "position"), p, 3);
    const json *rotation = lb_json_get(object, "rotation");
    if (rotation)
        read_numbers(document, rotation, q, 4);
    quat stated = {q[0], q[1], q[2], q[3]};
    if (fabsf(sqrtf(quat_dot(stated, stated)) - 1) > 0.1f)
        die_at(document, object, "the rotation is not a unit quaternion");
    bone->position = vec3_scale((vec3){p[0], p[1], p[2]}, document->metres_per_unit);
    bone->rotation = quat_normalize(stated);
    return rotation != NULL;
}

static void read_frame(const document *document, const json *object, double time, motion *motion) {
    if (motion->count > 0 && time <= motion_end(motion))
        die_at(document, object, "the frames' times must rise");
    frame *added = motion_add(motion, time);

    const json *bones = required_member(document, object, "bones");
    if (bones->type != JSON_OBJECT)
        die_at(document, bones, "\"bones\" must be an object");
    bool has_position[BODY_BONES] = {0}, has_rotation[BODY_BONES] = {0};
    for (const json *item = bones->items; item < bones->items + bones->count; item++) {
        limber_bone bone = read_bone_name(document, item);
        if (bone < BODY_BONES) {
            has_position[bone] = true;
            has_rotation[bone] = read_bone(document, item, &added->bones[bone]);
        }
    }
    for (limber_bone bone = 0; bone < BODY_BONES; bone++) {
        if (motion->count > 1 &&
            (has_position[bone] != motion->has_position[bone] || has_rotation[bone] != motion->has_rotation[bone]))
            die_at(document, bones, format_text("%s is not given as it is in the first frame", limber_bone_name(bone)));
        motion->has_position[bone] = has_position[bone];
        motion->has_rotation[bone] = has_rotation[bone];
    }
}

static void read_header(document *document, const json *root) {
    const json *format = required_member(document, root, "format");
    if (!lb_json_is(format, BONES_JSON_FORMAT))
        die_at(document, format, "\"format\" must be \"" BONES_JSON_FORMAT "\"");
    const json *version = required_member(document, root, "version");
    double stated = read_number(document, version);
    if (stated > BONES_JSON_VERSION)
        die_at(document, version,
               format_text("these bones are version %g, from a newer Limber; this one reads up to version %d", stated,
                           BONES_JSON_VERSION));
    if (stated != BONES_JSON_VERSION)
        die_at(document, version, "\"version\" must be a whole number, from 1");
    const json *unit = lb_json_get(root, "metres_per_unit");
    document->metres_per_unit = unit ? (float)read_number(document, unit) : 1;
    if (unit && !(document->metres_per_unit > 0 && document->metres_per_unit <= 1000))
        die_at(document, unit, "\"metres_per_unit\" must be above 0 and at most 1000");
}

motion bones_json_read(const char *path) {
    buffer text = read_text_file(path);
    document document = {.path = path, .text = span_of_buffer(&text)};
    json_document outline;
    limber_error error;
    require(lb_json_parse_outline(document.text, &heap, &outline, &error), path, &error);
    read_header(&document, outline.root);
    const json *frames = required_member(&document, outline.root, "frames");
    if (frames->type != JSON_ARRAY || frames->count == 0)
        die_at(&document, frames, "\"frames\" must be an array of at least one frame");

    motion read = {0};
    double start = 0;
    for (const json *item = frames->items; item < frames->items + frames->count; item++) {
        if (item->type != JSON_OBJECT)
            die_at(&document, item, "expected an object");
        json_document frame;
        require(lb_json_parse_part(document.text, item, &heap, &frame, &error), path, &error);
        double time = read_number(&document, required_member(&document, frame.root, "time"));
        start = read.count == 0 ? time : start;
        read_frame(&document, frame.root, time - start, &read);
        lb_json_free(&frame, &heap);
    }
    lb_json_free(&outline, &heap);
    lb_buffer_free(&text);
    return read;
}
