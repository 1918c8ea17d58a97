// Each value follows Steffen's monotone cubic, whose speed is continuous and which never overshoots its keys. So what
// is still between two keys stays still. Blended leg angles would carry a planted foot on an arc, so the ankles are
// interpolated in play space, and the legs are then bent to them.
#include "animate/resampler.h"

#include "animate/clip.h"
#include "animate/legs.h"

void lb_resampler_push(resampler *curve, const timed_pose *frame) {
    resampler_key added = {.frame = *frame};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        added.ankles[side] = lb_legs_locate_ankle(curve->body, &frame->pose, side);
        added.ankles[side].position = vec3_add(added.ankles[side].position, frame->root);
    }
    for (size_t i = 0; i < 3; i++)
        curve->keys[i] = curve->has_keys ? curve->keys[i + 1] : added;
    curve->keys[3] = added;
    curve->has_keys = true;
}

typedef struct place_on_curve {
    float before, after; // The gaps to the outer keys, in units of the middle gap. 0 at an end of the motion.
    float share;         // Of the middle gap.
} place_on_curve;

// At a key, given the change over the middle gap and over the outer one on its other side.
static float slope(float change, float outer_change, float outer_gap) {
    if (outer_gap == 0)
        return change;
    float outer = outer_change / outer_gap;
    float parabola = (outer + change * outer_gap) / (1 + outer_gap);
    return outer * change > 0 ? copysignf(minf(fabsf(parabola), 2 * minf(fabsf(outer), fabsf(change))), change) : 0;
}

static float cubic(place_on_curve at, float a, float b, float c, float d) {
    float t = at.share, change = c - b;
    float leaving = slope(change, b - a, at.before), arriving = slope(change, d - c, at.after);
    return b + change * smoothstep(t, 0, 1) + t * (1 - t) * ((1 - t) * leaving - t * arriving);
}

static vec3 cubic_vector(place_on_curve at, vec3 a, vec3 b, vec3 c, vec3 d) {
    return (vec3){cubic(at, a.x, b.x, c.x, d.x), cubic(at, a.y, b.y, c.y, d.y), cubic(at, a.z, b.z, c.z, d.z)};
}

static quat cubic_rotation(place_on_curve at, quat a, quat b, quat c, quat d) {
    a = quat_align(a, b);
    c = quat_align(c, b);
    d = quat_align(d, c);
    return quat_normalize((quat){cubic(at, a.x, b.x, c.x, d.x), cubic(at, a.y, b.y, c.y, d.y),
                                 cubic(at, a.z, b.z, c.z, d.z), cubic(at, a.w, b.w, c.w, d.w)});
}

#define OF_EACH_KEY(field) keys[0].field, keys[1].field, keys[2].field, keys[3].field

static void plant_feet(const resampler *curve, place_on_curve at, timed_pose *frame) {
    const resampler_key *keys = curve->keys;
    foot_move moves[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        transform ankle = lb_legs_locate_ankle(curve->body, &frame->pose, side);
        vec3 position = vec3_sub(cubic_vector(at, OF_EACH_KEY(ankles[side].position)), frame->root);
        quat rotation = cubic_rotation(at, OF_EACH_KEY(ankles[side].rotation));
        moves[side] =
            (foot_move){vec3_sub(position, ankle.position), quat_mul(rotation, quat_inverse(ankle.rotation)), 1};
    }
    lb_legs_move_feet(curve->body, &frame->pose, moves, 0);
}

void lb_resampler_sample(const resampler *curve, double time, timed_pose *frame) {
    const resampler_key *keys = curve->keys;
    double start = keys[1].frame.time, end = keys[2].frame.time, gap = end - start;
    *frame = keys[time < end ? 1 : 2].frame;
    frame->time = time;
    if (time <= start || time >= end)
        return;
    place_on_curve at = {(float)((start - keys[0].frame.time) / gap), (float)((keys[3].frame.time - end) / gap),
                         (float)((time - start) / gap)};
    frame->root = cubic_vector(at, OF_EACH_KEY(frame.root));
    frame->pose.hips = cubic_vector(at, OF_EACH_KEY(frame.pose.hips));
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        frame->pose.rotation[bone] = cubic_rotation(at, OF_EACH_KEY(frame.pose.rotation[bone]));
    plant_feet(curve, at, frame);
}

void limber_clip_sample_smooth(const limber_clip *clip, double time, limber_pose *pose) {
    if (!(time > clip_start(clip) && time < limber_clip_get_key_time(clip, UINT32_MAX))) {
        limber_clip_sample(clip, time, pose);
        return;
    }
    uint32_t before = lb_clip_find_key(clip, time);
    resampler curve = {.body = &clip->body};
    timed_pose frame;
    for (uint32_t key = before - (before > 0); key <= before + 2; key++) {
        uint32_t own = key < clip->key_count ? key : key - 1;
        frame = (timed_pose){.time = clip->keys[own].time};
        lb_clip_get_key(clip, own, &frame.pose);
        lb_resampler_push(&curve, &frame);
    }
    lb_resampler_sample(&curve, time, &frame);
    *pose = frame.pose;
}
