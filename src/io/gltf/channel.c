#include "io/gltf/channel.h"

#include "animate/clip.h"
#include "base/error.h"

enum { MOST_CURVE_SAMPLES = 32 }; // Between two cubic keys.

static const double CURVE_SAMPLES_PER_SECOND = 60;
static const double STEP_SECONDS = 1e-4; // How long a step takes once it is a blend.

// A cubic key holds these in turn.
typedef enum key_part { ARRIVING_TANGENT, KEY_VALUE, LEAVING_TANGENT, KEY_PART_COUNT } key_part;

// A translation uses the first three.
typedef struct value {
    float v[4];
} value;

double lb_gltf_key_time(const gltf_channel *channel, uint32_t key) {
    float time = 0;
    lb_gltf_read_element(&channel->times, key, &time);
    return time;
}

static value read_key(const gltf_channel *channel, uint32_t key, key_part part) {
    value read = {{0}};
    uint32_t element = channel->interpolation == GLTF_CUBIC ? key * KEY_PART_COUNT + part : key;
    lb_gltf_read_element(&channel->values, element, read.v);
    return read;
}

static quat as_quat(value a) {
    return quat_normalize((quat){a.v[0], a.v[1], a.v[2], a.v[3]});
}

// ---- Opening ----

uint32_t lb_gltf_find_key(const gltf_channel *channel, double time) {
    uint32_t low = 0;
    for (uint32_t count = channel->times.count; count > 1; count -= count / 2)
        low += lb_gltf_key_time(channel, low + count / 2) <= time ? count / 2 : 0;
    return low;
}

static uint32_t values_per_key(const gltf_channel *channel) {
    return channel->interpolation == GLTF_CUBIC ? KEY_PART_COUNT : 1;
}

limber_status lb_gltf_check_keys(const gltf_channel *channel, uint32_t first, uint32_t last, limber_error *error) {
    for (uint32_t key = first; key <= last; key++) {
        double time = lb_gltf_key_time(channel, key);
        if (!isfinite(time) || (key > first && time < lb_gltf_key_time(channel, key - 1)))
            return FAIL(error, LIMBER_ERROR_FORMAT, "channels[%u]: the time of key %u does not rise",
                        (unsigned)channel->index, (unsigned)key);
    }
    for (uint32_t i = first * values_per_key(channel); i < (last + 1) * values_per_key(channel); i++) {
        value read = {{0}};
        lb_gltf_read_element(&channel->values, i, read.v);
        if (!isfinite(read.v[0] + read.v[1] + read.v[2] + read.v[3]))
            return FAIL(error, LIMBER_ERROR_FORMAT, "channels[%u]: value %u is not a finite number",
                        (unsigned)channel->index, (unsigned)i);
    }
    return LIMBER_OK;
}

static limber_status check_counts(const gltf_channel *channel, limber_error *error) {
    if (channel->values.count != (uint64_t)channel->times.count * values_per_key(channel))
        return FAIL(error, LIMBER_ERROR_FORMAT, "it has %u times but %u values", (unsigned)channel->times.count,
                    (unsigned)channel->values.count);
    if (!channel->times.dense.bytes && channel->times.count > channel->times.sparse_count + 1)
        return FAIL(error, LIMBER_ERROR_FORMAT, "its times have no data");
    return LIMBER_OK;
}

static limber_status read_interpolation(const json *stated, gltf_interpolation *interpolation, limber_error *error) {
    static const char *const names[] = {[GLTF_LINEAR] = "LINEAR", [GLTF_STEP] = "STEP", [GLTF_CUBIC] = "CUBICSPLINE"};
    for (*interpolation = GLTF_LINEAR; *interpolation < COUNT_OF(names); ++*interpolation)
        if (!stated || lb_json_is(stated, names[*interpolation]))
            return LIMBER_OK;
    return FAIL(error, LIMBER_ERROR_FORMAT, "its interpolation is not LINEAR, STEP or CUBICSPLINE");
}

static limber_status describe_channel(const gltf *file, const json *animation, const json *object,
                                      gltf_channel *channel, limber_error *error) {
    const json *target = lb_json_get(object, "target");
    const json *path = lb_json_get(target, "path");
    const json *node = lb_json_get(target, "node");
    bool is_rotation = lb_json_is(path, "rotation");
    if (!node || (!is_rotation && !lb_json_is(path, "translation")))
        return LIMBER_END;
    *channel = (gltf_channel){0};
    if (!lb_json_index(node, lb_json_count(file->nodes), &channel->node))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its node is not one of the file's");

    const json *samplers = lb_json_get(animation, "samplers");
    uint32_t index = 0;
    if (!lb_json_index(lb_json_get(object, "sampler"), lb_json_count(samplers), &index))
        return FAIL(error, LIMBER_ERROR_FORMAT, "its sampler is not one of the animation's");
    const json *sampler = lb_json_at(samplers, index);
    gltf_shape shape = is_rotation ? GLTF_VEC4 : GLTF_VEC3;
    TRY(read_interpolation(lb_json_get(sampler, "interpolation"), &channel->interpolation, error));
    TRY(lb_gltf_find_accessor(file, lb_json_get(sampler, "input"), GLTF_SCALAR, &channel->times, error));
    TRY(lb_gltf_find_accessor(file, lb_json_get(sampler, "output"), shape, &channel->values, error));
    return check_counts(channel, error);
}

limber_status lb_gltf_open_channel(const gltf *file, const json *animation, uint32_t index, gltf_channel *channel,
                                   limber_error *error) {
    const json *object = lb_json_at(lb_json_get(animation, "channels"), index);
    limber_status status = describe_channel(file, animation, object, channel, error);
    if (status != LIMBER_OK && status != LIMBER_END)
        lb_error_prefix(error, "channels[%u]: ", (unsigned)index);
    TRY(status);
    channel->index = index;
    TRY(lb_gltf_check_keys(channel, 0, 0, error));
    return lb_gltf_check_keys(channel, channel->times.count - 1, channel->times.count - 1, error);
}

// ---- Playing ----

static value blend_linear(const gltf_channel *channel, uint32_t key, float t) {
    value from = read_key(channel, key, KEY_VALUE);
    value to = read_key(channel, key + 1, KEY_VALUE);
    if (channel->values.shape == GLTF_VEC4) {
        quat q = lb_slerp(as_quat(from), as_quat(to), t);
        return (value){{q.x, q.y, q.z, q.w}};
    }
    return (value){{lerp(from.v[0], to.v[0], t), lerp(from.v[1], to.v[1], t), lerp(from.v[2], to.v[2], t)}};
}

// Hermite's curve.
static value blend_cubic(const gltf_channel *channel, uint32_t key, float t, float seconds) {
    value from = read_key(channel, key, KEY_VALUE);
    value leaving = read_key(channel, key, LEAVING_TANGENT);
    value arriving = read_key(channel, key + 1, ARRIVING_TANGENT);
    value to = read_key(channel, key + 1, KEY_VALUE);
    for (size_t i = 0; i < COUNT_OF(from.v); i++) {
        float bow = seconds * t * (1 - t) * ((1 - t) * leaving.v[i] - t * arriving.v[i]);
        from.v[i] = lerp(from.v[i], to.v[i], smoothstep(t, 0, 1)) + bow;
    }
    return from;
}

static bool is_between_keys(const gltf_channel *channel) {
    return channel->next_key > 0 && channel->next_key < channel->times.count;
}

static value value_at(const gltf_channel *channel, double time) {
    uint32_t key = channel->next_key > 0 ? channel->next_key - 1 : 0;
    double start = lb_gltf_key_time(channel, key);
    if (!is_between_keys(channel) || channel->interpolation == GLTF_STEP || time == start)
        return read_key(channel, key, KEY_VALUE);
    double seconds = lb_gltf_key_time(channel, key + 1) - start;
    float t = (float)((time - start) / seconds);
    return channel->interpolation == GLTF_CUBIC ? blend_cubic(channel, key, t, (float)seconds)
                                                : blend_linear(channel, key, t);
}

void lb_gltf_play_channel(gltf_channel *channel, double time, transform *local) {
    while (channel->next_key > 0 && lb_gltf_key_time(channel, channel->next_key - 1) > time)
        channel->next_key--;
    while (channel->next_key < channel->times.count && lb_gltf_key_time(channel, channel->next_key) <= time)
        channel->next_key++;
    value now = value_at(channel, time);
    if (channel->values.shape == GLTF_VEC4)
        local->rotation = as_quat(now);
    else
        local->position = (vec3){now.v[0], now.v[1], now.v[2]};
}

static bool changes_at_next_key(const gltf_channel *channel) {
    value from = read_key(channel, channel->next_key - 1, KEY_VALUE);
    value to = read_key(channel, channel->next_key, KEY_VALUE);
    return from.v[0] != to.v[0] || from.v[1] != to.v[1] || from.v[2] != to.v[2] || from.v[3] != to.v[3];
}

double lb_gltf_next_sample_time(const gltf_channel *channel, double time) {
    if (channel->next_key == channel->times.count)
        return INFINITY;
    double end = lb_gltf_key_time(channel, channel->next_key);
    double sooner = end;
    if (is_between_keys(channel) && channel->interpolation == GLTF_STEP && changes_at_next_key(channel)) {
        sooner = end - STEP_SECONDS;
    } else if (is_between_keys(channel) && channel->interpolation == GLTF_CUBIC) {
        double seconds = end - lb_gltf_key_time(channel, channel->next_key - 1);
        double step = fmax(1 / CURVE_SAMPLES_PER_SECOND, seconds / MOST_CURVE_SAMPLES);
        sooner = end - time > 1.5 * step ? time + step : end;
    }
    return sooner > time ? sooner : end;
}
