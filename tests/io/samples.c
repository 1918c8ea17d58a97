#include "io/samples.h"

#include "base/quat.h"

#include <stdarg.h>
#include <stdio.h>

enum { ARENA_BYTES = 1 << 26, LONGEST_TEXT = 1 << 15, SMALL_BODY_JOINTS = LIMBER_BONE_RIGHT_TOES + 1 };

// Blocks only grow and are never freed, so the arena holds at least as many bytes as a new one needs.
static void *resize_in_arena(void *context, void *block, size_t size) {
    static _Alignas(max_align_t) char arena[ARENA_BYTES];
    size_t *used = context;
    cr_assert_lt(*used + size, sizeof arena);
    char *fresh = arena + *used;
    *used += (size + sizeof(max_align_t) - 1) / sizeof(max_align_t) * sizeof(max_align_t);
    return block ? memmove(fresh, block, size) : fresh;
}

buffer scratch(void) {
    static size_t used;
    static const limber_allocator allocator = {resize_in_arena, &used};
    return (buffer){.allocator = &allocator};
}

const char *as_text(buffer *from) {
    lb_buffer_append_byte(from, '\0');
    from->size--;
    return from->bytes;
}

const char *text_of(const char *format, ...) {
    static char room[LONGEST_TEXT];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(room, sizeof room, format, arguments);
    va_end(arguments);
    cr_assert_lt(length, LONGEST_TEXT);
    buffer text = scratch();
    lb_buffer_append_text(&text, room);
    return as_text(&text);
}

const char *replace(const char *text, const char *from, const char *to) {
    buffer changed = scratch();
    cr_assert_not_null(strstr(text, from), "the sample has no %s", from);
    for (const char *found = strstr(text, from); found; found = strstr(text, from)) {
        lb_buffer_append(&changed, (span){text, (size_t)(found - text)});
        lb_buffer_append_text(&changed, to);
        text = found + strlen(from);
    }
    lb_buffer_append_text(&changed, text);
    return as_text(&changed);
}

// ---- BVH ----

static const char *joint(const char *name, const char *offset, const char *inside) {
    return text_of("JOINT %s\n{\nOFFSET %s\n%s}\n", name, offset, inside);
}

static const char *end_site(const char *offset) {
    return text_of("End Site\n{\nOFFSET %s\n}\n", offset);
}

static const char *arm(const char *side, int x, const char *channels) {
    const char *hand = joint(text_of("%sHand", side), text_of("%d 0 0", 25 * x), end_site(text_of("%d 0 0", 17 * x)));
    const char *forearm = joint(text_of("%sForeArm", side), text_of("%d 0 0", 28 * x), hand);
    return joint(text_of("%sArm", side), text_of("%d 35 0", 18 * x), text_of("%s\n%s", channels, forearm));
}

static const char *leg(const char *side, int x) {
    const char *foot = joint(text_of("%sFoot", side), "0 -41 0", end_site("0 -8 15.123456789"));
    return joint(text_of("%sUpLeg", side), text_of("%d -6 0", 9 * x), joint(text_of("%sLeg", side), "0 -41 0", foot));
}

const char *sample_bvh(const char *frames) {
    const char *top =
        text_of("%s%s%s", joint("Head", "0 50 0", end_site("0 18 0")),
                arm("Left", 1, "CHANNELS 3 Xrotation Yrotation Zrotation"), arm("Right", -1, "CHANNELS 0"));
    return text_of("HIERARCHY\nROOT Hips\n{\nOFFSET 0 96 0\n"
                   "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                   "%s%s%s}\nMOTION\nFrames: 2\nFrame Time: 0.5\n%s",
                   joint("Spine", "0 10 0", top), leg("Left", 1), leg("Right", -1), frames);
}

// ---- glTF ----

skeleton small_body(void) {
    skeleton body = skeleton_mannequin();
    body.count = SMALL_BODY_JOINTS;
    return body;
}

static const char *node_transform(const limber_node *node, bool is_matrix) {
    vec3 t = node->rest.position;
    quat q = node->rest.rotation;
    float s = node->scale.x;
    if (!is_matrix)
        return text_of("\"translation\":[%.8g,%.8g,%.8g],\"rotation\":[%.8g,%.8g,%.8g,%.8g],\"scale\":[%g,%g,%g]", t.x,
                       t.y, t.z, q.x, q.y, q.z, q.w, s, s, s);
    const vec3 axes[] = {vec3_scale(quat_right(q), s), vec3_scale(quat_up(q), s), vec3_scale(quat_back(q), s)};
    const char *columns = "";
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        columns = text_of("%s%.8g,%.8g,%.8g,0,", columns, axes[i].x, axes[i].y, axes[i].z);
    return text_of("\"matrix\":[%s%.8g,%.8g,%.8g,1]", columns, t.x, t.y, t.z);
}

static const char *children_of(const skeleton *body, int32_t parent) {
    const char *list = "";
    for (int32_t i = 0; i < body->count; i++)
        if (body->joints[i].parent == parent)
            list = text_of("%s,%d", list, i);
    return list[0] ? text_of(",\"children\":[%s]", list + 1) : "";
}

const char *sample_gltf(const skeleton *body, bool has_matrices, const char *more) {
    static limber_node nodes[MOST_JOINTS];
    skeleton_nodes(body, nodes);
    const char *list = "";
    for (int32_t i = 0; i < body->count; i++)
        list = text_of("%s,\n{\"name\":\"%s\",%s%s}", list, nodes[i].name, node_transform(&nodes[i], has_matrices),
                       children_of(body, i));
    return text_of("{\"asset\":{\"version\":\"2.0\"},\"nodes\":[%s]%s}", list + 1, more);
}

const char *embedded_data(const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *data = bytes;
    buffer code = scratch();
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        unsigned pair = data[bit / 8] * 256U + (bit / 8 + 1 < size ? data[bit / 8 + 1] : 0U);
        lb_buffer_append_byte(&code, digits[pair >> (10 - bit % 8) & 63U]);
    }
    lb_buffer_align(&code, '=');
    return text_of(",\"buffers\":[{\"byteLength\":%zu,\"uri\":\"data:application/octet-stream;base64,%s\"}],"
                   "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}]",
                   size, as_text(&code), size);
}

const char *float_accessor(const char *type, int first_float, int count) {
    return text_of("{\"bufferView\":0,\"byteOffset\":%d,\"componentType\":5126,\"count\":%d,\"type\":\"%s\"}",
                   4 * first_float, count, type);
}

const char *vrm_1_extension(const char *more) {
    const char *table = "";
    for (limber_bone bone = 0; bone < SMALL_BODY_JOINTS; bone++)
        table = text_of("%s,\"%s\":{\"node\":%d}", table, limber_bone_name(bone), bone);
    return text_of(",\"extensions\":{\"VRMC_vrm\":{\"humanoid\":{\"humanBones\":{%s}}%s}}", table + 1, more);
}

const char *vrm_0_extension(const char *more_bones, const char *more) {
    const char *table = "";
    for (limber_bone bone = 0; bone < SMALL_BODY_JOINTS; bone++)
        table = text_of("%s,{\"bone\":\"%s\",\"node\":%d}", table, limber_bone_name(bone), bone);
    return text_of(",\"extensions\":{\"VRM\":{\"humanoid\":{\"humanBones\":[%s%s]}%s}}", table + 1, more_bones, more);
}

// ---- BSOR ----

static void add_strings(buffer *to, const char *text, int count) {
    for (int i = 0; i < count; i++) {
        lb_buffer_append_unsigned(to, (uint32_t)strlen(text), 4);
        lb_buffer_append_text(to, text);
    }
}

span sample_replay(const char *player, uint32_t stated_name_length, const float *times, uint32_t count) {
    buffer file = scratch();
    lb_buffer_append(&file, (span){"\x69\x3d\x2d\x44\x01\x00", 6});
    add_strings(&file, "1.0", 4);
    lb_buffer_append_unsigned(&file, stated_name_length, 4);
    lb_buffer_append_text(&file, player);
    add_strings(&file, "steam", 8);
    lb_buffer_append_unsigned(&file, 123456, 4);
    add_strings(&file, "", 3);
    lb_buffer_extend(&file, 21);
    lb_buffer_append_byte(&file, 1);
    lb_buffer_append_unsigned(&file, count, 4);
    for (uint32_t i = 0; i < count; i++) {
        const float frame[23] = {times[i], 0, times[i], 1.7f, 2, 0.1f, 0.7f, 0.5f, 0.5f};
        lb_buffer_append_floats(&file, frame, COUNT_OF(frame));
    }
    return span_of_buffer(&file);
}
