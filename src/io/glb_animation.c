#include "io/glb_animation.h"

#include "animate/clip.h"
#include "base/error.h"
#include "base/memory.h"

#include <stdio.h>

// Differences below this share of a value's size are rounding.
static const float ROUNDING = 2e-6f;

// A translation is kept as a quaternion with no w.
typedef struct channel {
    uint32_t node;
    gltf_shape shape;
    uint32_t key_count; // 0 if the node's own transform will do, 1 if it is constant, and otherwise the clip's.
    quat value;         // At the first key while planning, and then at the last key stored.
    size_t offset;      // Of its keys in the binary data.
} channel;

typedef struct channel_list {
    channel *channels;
    size_t count;
} channel_list;

static quat part_of(transform local, gltf_shape shape) {
    return shape == GLTF_VEC4 ? quat_normalize(local.rotation)
                              : (quat){local.position.x, local.position.y, local.position.z, 0};
}

// The channel's part of `local`, with a rotation's sign following its value so far.
static quat next_value(const channel *own, transform local) {
    quat value = part_of(local, own->shape);
    return own->shape == GLTF_VEC4 ? quat_align(value, own->value) : value;
}

static bool differs(const channel *own, transform local) {
    quat a = own->value;
    quat b = next_value(own, local);
    quat gap = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return quat_dot(gap, gap) > square(ROUNDING) * quat_dot(a, a);
}

static void pose_at_key(const puppet *figure, const limber_clip *clip, uint32_t key) {
    limber_pose pose;
    lb_clip_get_key(clip, key, &pose);
    lb_puppet_pose(figure, &pose);
    if (clip->root_motion == LIMBER_ROOT_MOTION_EXTRACT)
        lb_puppet_move_root(figure, &pose, clip->keys[key].root);
}

// The hips come first and always have every key, so that the animation lasts as long as the clip.
static void list_channels(channel_list *list, const puppet *figure, const limber_clip *clip) {
    pose_at_key(figure, clip, 0);
    for (uint32_t i = 0; i < figure->node_count; i++) {
        uint32_t node = (i + (uint32_t)figure->hips) % figure->node_count;
        for (gltf_shape shape = GLTF_VEC3; shape <= GLTF_VEC4; shape++) {
            channel own = {.node = node, .shape = shape, .value = part_of(figure->locals[node], shape)};
            own.key_count = i == 0 ? limber_clip_get_key_count(clip) : differs(&own, figure->nodes[node].rest);
            list->channels[list->count++] = own;
        }
    }
}

static void plan_channels(channel_list *list, const puppet *figure, const limber_clip *clip) {
    uint32_t key_count = limber_clip_get_key_count(clip);
    list_channels(list, figure, clip);
    for (uint32_t key = 1; key < key_count; key++) {
        pose_at_key(figure, clip, key);
        for (channel *own = list->channels; own < list->channels + list->count; own++)
            if (own->key_count < key_count && differs(own, figure->locals[own->node]))
                own->key_count = key_count;
    }
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->channels[i].key_count > 0)
            list->channels[kept++] = list->channels[i];
    list->count = kept;
}

// Two times that are one float are moved apart, because glTF's must rise.
static float float_time(const limber_clip *clip, uint32_t key, float before) {
    float time = (float)limber_clip_get_key_time(clip, key);
    return key == 0 ? time : maxf(time, nextafterf(before, INFINITY));
}

// Adds the times of the clip's first `count` keys.
static uint32_t add_times(glb_builder *glb, const limber_clip *clip, uint32_t count) {
    const float start = float_time(clip, 0, 0);
    float time = start;
    for (uint32_t key = 0; key < count; key++)
        time = float_time(clip, key, time);
    size_t offset = 0;
    accessor_plan plan = {GLTF_SCALAR, GLTF_FLOAT, count, GLTF_NO_TARGET, &start, &time};
    uint32_t accessor = lb_glb_add_accessor(glb, &plan, &offset);
    for (uint32_t key = 0; key < count && !glb->binary.failed; key++) {
        time = float_time(clip, key, time);
        store_floats(glb->binary.bytes + offset + key * sizeof time, &time, 1);
    }
    return accessor;
}

static void write_samplers(glb_builder *glb, const channel_list *list, const limber_clip *clip) {
    uint32_t key_count = limber_clip_get_key_count(clip);
    uint32_t every_time = add_times(glb, clip, key_count);
    uint32_t first_time = every_time; // Until a constant channel needs an accessor of its own.
    lb_json_begin_array(&glb->json, "samplers");
    for (channel *own = list->channels; own < list->channels + list->count; own++) {
        bool is_constant = own->key_count < key_count;
        if (is_constant && first_time == every_time)
            first_time = add_times(glb, clip, 1);
        accessor_plan plan = {.shape = own->shape, .component = GLTF_FLOAT, .count = own->key_count};
        lb_json_begin_object(&glb->json, NULL);
        lb_json_put_whole(&glb->json, "input", is_constant ? first_time : every_time);
        lb_json_put_whole(&glb->json, "output", lb_glb_add_accessor(glb, &plan, &own->offset));
        lb_json_put_string(&glb->json, "interpolation", "LINEAR");
        lb_json_end_object(&glb->json);
    }
    lb_json_end_array(&glb->json);
}

static void write_channels(buffer *to, const channel_list *list) {
    lb_json_begin_array(to, "channels");
    for (size_t i = 0; i < list->count; i++) {
        lb_json_begin_object(to, NULL);
        lb_json_put_whole(to, "sampler", i);
        lb_json_begin_object(to, "target");
        lb_json_put_whole(to, "node", list->channels[i].node);
        lb_json_put_string(to, "path", list->channels[i].shape == GLTF_VEC4 ? "rotation" : "translation");
        lb_json_end_object(to);
        lb_json_end_object(to);
    }
    lb_json_end_array(to);
}

static void store_keys(char *binary, const channel_list *list, const puppet *figure, const limber_clip *clip) {
    for (uint32_t key = 0; key < limber_clip_get_key_count(clip); key++) {
        pose_at_key(figure, clip, key);
        for (channel *own = list->channels; own < list->channels + list->count; own++) {
            if (key >= own->key_count)
                continue;
            quat v = own->value = next_value(own, figure->locals[own->node]);
            size_t width = own->shape == GLTF_VEC4 ? 4 : 3;
            char *place = binary + own->offset + key * width * sizeof(float);
            store_floats(place, (const float[]){v.x, v.y, v.z, v.w}, width);
        }
    }
}

static limber_status add_animation(glb_builder *glb, const puppet *figure, const limber_clip *clip, const char *name,
                                   bool *is_animated, limber_error *error) {
    channel_list list = {lb_allocate(glb->json.allocator, 2 * (size_t)figure->node_count, sizeof(channel)), 0};
    if (!list.channels)
        return FAIL_MEMORY(error);
    plan_channels(&list, figure, clip);
    lb_json_begin_object(&glb->json, NULL);
    lb_json_put_string(&glb->json, "name", name);
    write_samplers(glb, &list, clip);
    write_channels(&glb->json, &list);
    lb_json_end_object(&glb->json);
    if (!glb->binary.failed)
        store_keys(glb->binary.bytes, &list, figure, clip);
    for (size_t i = 0; is_animated && i < list.count; i++)
        is_animated[list.channels[i].node] = true;
    lb_free(glb->json.allocator, list.channels);
    return LIMBER_OK;
}

static bool has_clip(const limber_avatar *avatar, const char *name) {
    for (char **own = avatar->clip_names; *own; own++)
        if (strcmp(*own, name) == 0)
            return true;
    return false;
}

limber_status lb_glb_add_animations(glb_builder *glb, const puppet *figure, const motion *take, bool *is_animated,
                                    limber_error *error) {
    // Engines find a clip by its name, and the avatar may itself be an earlier output.
    char usual[32] = "Limber";
    for (unsigned number = 2; !figure->plain && has_clip(take->avatar, usual); number++)
        (void)snprintf(usual, sizeof usual, "Limber %u", number);
    for (const animation *own = take->animations; own < take->animations + take->count; own++)
        TRY(add_animation(glb, figure, own->clip, own->name ? own->name : usual, is_animated, error));
    return LIMBER_OK;
}

limber_status lb_glb_finish_with_animation(glb_builder *glb, const puppet *figure, const motion *take,
                                           limber_error *error) {
    lb_json_begin_array(&glb->json, "animations");
    TRY(lb_glb_add_animations(glb, figure, take, NULL, error));
    lb_json_end_array(&glb->json);
    return lb_glb_finish(glb, take->stream, error);
}
