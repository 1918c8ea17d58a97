// Blends between a clip's keys. This runs every frame.
#include "animate/clip.h"

// The series below is good to 1e-4 degrees for keys up to 40 degrees apart, which is this dot product.
#define NEAR_KEYS 0.94f

quat lb_slerp(quat from, quat to, float t) {
    to = quat_align(to, from);
    if (quat_dot(from, to) > 0.9995f) // Under 4 degrees apart, a linear blend is as good.
        return quat_mix(from, to, t);
    float half = quat_angle_between(from, to) / 2;
    float toward = sine(t * half);
    return quat_mix(from, to, toward / (toward + sine((1 - t) * half)));
}

// A slerp's weight, sin(t a) / sin(a), as a cubic in cos(a) - 1. All the bones share it, and need no square root.
typedef struct slerp_weight {
    float term[4];
} slerp_weight;

static slerp_weight weight_at(float t) {
    float first = t * (t * t - 1) * (1.0f / 3);
    float second = first * (t * t - 4) * (1.0f / 10);
    return (slerp_weight){{t, first, second, second * (t * t - 9) * (1.0f / 21)}};
}

static float weigh(slerp_weight weight, float x) {
    return weight.term[0] + x * (weight.term[1] + x * (weight.term[2] + x * weight.term[3]));
}

// Written so that it compiles to vector products.
static void mix(const quat pair[2], float from, float to, quat *mixed) {
    float parts[2][4];
    float sum[4];
    memcpy(parts, pair, sizeof parts);
    for (int i = 0; i < 4; i++)
        sum[i] = parts[0][i] * from + parts[1][i] * to;
    memcpy(mixed, sum, sizeof sum);
}

// The weights have a loop of their own, in which four bones are done at a time.
static void blend_rotations(const limber_clip *clip, uint32_t key, float share, limber_pose *pose) {
    enum { PADDED = (LIMBER_BONE_COUNT + 3) / 4 * 4 };
    float gaps[PADDED] = {0};
    float from[PADDED];
    float to[PADDED];
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        const quat *rotations = clip->tracks[bone].rotations;
        if (rotations)
            gaps[bone] = quat_dot(rotations[key], rotations[key + 1]) - 1;
    }
    slerp_weight leaving = weight_at(1 - share);
    slerp_weight arriving = weight_at(share);
    for (int lane = 0; lane < PADDED; lane++) {
        from[lane] = weigh(leaving, gaps[lane]);
        to[lane] = weigh(arriving, gaps[lane]);
    }
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        const quat *rotations = clip->tracks[bone].rotations;
        if (!rotations)
            pose->rotation[bone] = clip->first.rotation[bone];
        else if (gaps[bone] > NEAR_KEYS - 1)
            mix(rotations + key, from[bone], to[bone], &pose->rotation[bone]);
        else
            pose->rotation[bone] = lb_slerp(rotations[key], rotations[key + 1], share);
    }
}

typedef struct place_in_clip {
    uint32_t key; // The last that is not after the time, or else the first.
    float share;  // Of the way to the next.
} place_in_clip;

static place_in_clip find_place(const limber_clip *clip, double time) {
    uint32_t low = 0;
    for (uint32_t count = clip->key_count; count > 1; count -= count / 2)
        low += clip->keys[low + count / 2].time <= time ? count / 2 : 0;
    const clip_key *before = &clip->keys[low];
    if (low + 1 == clip->key_count || !(time > before->time))
        return (place_in_clip){low, 0};
    return (place_in_clip){low, (float)((time - before->time) / (before[1].time - before->time))};
}

uint32_t lb_clip_find_key(const limber_clip *clip, double time) {
    return find_place(clip, time).key;
}

void limber_clip_sample(const limber_clip *clip, double time, limber_pose *pose) {
    if (clip->key_count == 0) {
        *pose = clip->rest;
        return;
    }
    place_in_clip at = find_place(clip, time);
    if (at.share == 0) {
        lb_clip_get_key(clip, at.key, pose);
        return;
    }
    pose->hips = vec3_lerp(clip->keys[at.key].hips, clip->keys[at.key + 1].hips, at.share);
    blend_rotations(clip, at.key, at.share, pose);
}

vec3 lb_clip_root_at(const limber_clip *clip, double time) {
    place_in_clip at = find_place(clip, time);
    const clip_key *before = &clip->keys[at.key];
    return at.share == 0 ? before->root : vec3_lerp(before->root, before[1].root, at.share);
}

limber_vec3 limber_clip_sample_root(const limber_clip *clip, double time) {
    return clip->root_motion == LIMBER_ROOT_MOTION_EXTRACT ? lb_clip_root_at(clip, time) : VEC3_ZERO;
}
