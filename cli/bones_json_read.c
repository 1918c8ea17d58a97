// Reading solved bones from JSON.
#include "bones_json.h"

#include "json_grammar.h"
#include "system.h"
#include "terminal.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS // Without them, parsing is quadratic.
#include <jsmn.h>

#define LARGEST_NUMBER 1e15

typedef jsmntok_t token;

typedef struct document {
    const char *path;
    char *text;
    token *tokens; // Ended by one that starts past the text.
    float metres_per_unit;
} document;

static _Noreturn void die_at(const document *document, int offset, const char *cause) {
    int line = 1;
    for (int i = 0; i < offset; i++)
        line += document->text[i] == '\n';
    die("%s: line %d: %s", document->path, line, cause);
}

static document parse(const char *path) {
    document parsed = {.path = path, .text = read_text_file(path)};
    size_t length = strlen(parsed.text);
    if (length >= INT_MAX) // As UTF-16 may grow to be.
        die("%s: is over 2 GB", path);
    json_fault fault = json_grammar_check(parsed.text);
    if (fault.cause)
        die_at(&parsed, (int)fault.offset, fault.cause);
    jsmn_parser parser;
    jsmn_init(&parser);
    int count = jsmn_parse(&parser, parsed.text, length, NULL, 0);
    if (count > 0) {
        parsed.tokens = allocate((size_t)count + 1, sizeof(token));
        parsed.tokens[count].start = INT_MAX;
        jsmn_init(&parser);
        count = jsmn_parse(&parser, parsed.text, length, parsed.tokens, (unsigned)count);
    }
    if (count <= 0)
        die_at(&parsed, (int)parser.pos, count == JSMN_ERROR_PART ? "the JSON is cut short" : "this is not JSON");
    return parsed;
}

// The token after a value and all that it holds.
static const token *after(const token *value) {
    const token *next = value + 1;
    while (next->start < value->end)
        next++;
    return next;
}

static bool is_text(const document *document, const token *value, const char *text) {
    size_t length = (size_t)(value->end - value->start);
    return value->type == JSMN_STRING && strlen(text) == length &&
           memcmp(document->text + value->start, text, length) == 0;
}

// The key of an object's first member, or of the one after `key`. NULL past the last. Its value is the next token.
static const token *next_key(const token *object, const token *key) {
    key = key ? after(key + 1) : object + 1;
    return key->start < object->end ? key : NULL;
}

// NULL if there is none.
static const token *member(const document *document, const token *object, const char *name) {
    if (object->type != JSMN_OBJECT)
        die_at(document, object->start, "expected an object");
    for (const token *key = NULL; (key = next_key(object, key));)
        if (is_text(document, key, name))
            return key + 1;
    return NULL;
}

static const token *required_member(const document *document, const token *object, const char *name) {
    const token *value = member(document, object, name);
    if (!value)
        die_at(document, object->start, format_text("\"%s\" is missing", name));
    return value;
}

static double read_number(const document *document, const token *value) {
    char *end = NULL;
    double number = strtod(document->text + value->start, &end);
    if (value->type != JSMN_PRIMITIVE || end != document->text + value->end || !(fabs(number) < LARGEST_NUMBER))
        die_at(document, value->start, "expected a finite number");
    return number;
}

static void read_numbers(const document *document, const token *array, float *numbers, int count) {
    if (array->type != JSMN_ARRAY || array->size != count)
        die_at(document, array->start, format_text("expected an array of %d numbers", count));
    for (int i = 0; i < count; i++)
        numbers[i] = (float)read_number(document, array + 1 + i);
}

static limber_bone read_bone_name(const document *document, const token *key) {
    char name[64];
    snprintf(name, sizeof name, "%.*s", key->end - key->start, document->text + key->start);
    limber_bone bone = limber_bone_find(name);
    if (bone == LIMBER_NONE)
        die_at(document, key->start, format_text("\"%s\" is not a VRM 1.0 bone name, such as leftUpperArm", name));
    return bone;
}

// Returns whether the bone has a rotation.
static bool read_bone(const document *document, const token *object, transform *bone) {
    float p[3], q[4] = {0, 0, 0, 1};
    read_numbers(document, required_member(document, object, "position"), p, 3);
    const token *rotation = member(document, object, "rotation");
    if (rotation)
        read_numbers(document, rotation, q, 4);
    vec3 axis = {q[0], q[1], q[2]};
    float size = hypotf(length(axis), q[3]);
    if (fabsf(size - 1) > 0.1f)
        die_at(document, object->start, "the rotation is not a unit quaternion");
    bone->position = times((vec3){p[0], p[1], p[2]}, document->metres_per_unit);
    bone->rotation = from_parts(times(axis, 1 / size), q[3] / size);
    return rotation != NULL;
}

static double read_time(const document *document, const token *object) {
    return read_number(document, required_member(document, object, "time"));
}

static void read_frame(const document *document, const token *object, double start, motion *motion) {
    double time = read_time(document, object) - start;
    if (motion->count > 0 && time <= motion_end(motion))
        die_at(document, object->start, "the frames' times must rise");
    frame *added = motion_add(motion, time);

    const token *bones = required_member(document, object, "bones");
    if (bones->type != JSMN_OBJECT)
        die_at(document, bones->start, "\"bones\" must be an object");
    bool has_position[BODY_BONES] = {0}, has_rotation[BODY_BONES] = {0};
    for (const token *key = NULL; (key = next_key(bones, key));) {
        limber_bone bone = read_bone_name(document, key);
        if (bone < BODY_BONES) {
            has_position[bone] = true;
            has_rotation[bone] = read_bone(document, key + 1, &added->bones[bone]);
        }
    }
    for (limber_bone bone = 0; bone < BODY_BONES; bone++) {
        if (motion->count > 1 &&
            (has_position[bone] != motion->has_position[bone] || has_rotation[bone] != motion->has_rotation[bone]))
            die_at(document, bones->start,
                   format_text("%s is not given as it is in the first frame", limber_bone_name(bone)));
        motion->has_position[bone] = has_position[bone];
        motion->has_rotation[bone] = has_rotation[bone];
    }
}

static void read_header(document *document) {
    const token *root = document->tokens;
    const token *format = required_member(document, root, "format");
    if (!is_text(document, format, BONES_JSON_FORMAT))
        die_at(document, format->start, "\"format\" must be \"" BONES_JSON_FORMAT "\"");
    const token *version = required_member(document, root, "version");
    double stated = read_number(document, version);
    if (stated > BONES_JSON_VERSION)
        die_at(document, version->start,
               format_text("these bones are version %g, from a newer Limber; this one reads up to version %d", stated,
                           BONES_JSON_VERSION));
    if (stated != BONES_JSON_VERSION)
        die_at(document, version->start, "\"version\" must be a whole number, from 1");
    const token *unit = member(document, root, "metres_per_unit");
    document->metres_per_unit = unit ? (float)read_number(document, unit) : 1;
    if (unit && !(document->metres_per_unit > 0 && document->metres_per_unit <= 1000))
        die_at(document, unit->start, "\"metres_per_unit\" must be above 0 and at most 1000");
}

motion bones_json_read(const char *path) {
    document document = parse(path);
    read_header(&document);
    const token *frames = required_member(&document, document.tokens, "frames");
    if (frames->type != JSMN_ARRAY || frames->size == 0)
        die_at(&document, frames->start, "\"frames\" must be an array of at least one frame");

    motion read = {0};
    double start = read_time(&document, frames + 1);
    for (const token *object = frames + 1; object->start < frames->end; object = after(object))
        read_frame(&document, object, start, &read);
    free(document.tokens);
    free(document.text);
    return read;
}
