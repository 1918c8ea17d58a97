// The skeleton of Limber's own mannequin: an adult about 1.72 m tall.
#include "rig/rig.h"

// From each joint's parent, in metres, facing +Z. The right side mirrors the left.
static const vec3 offsets[LIMBER_BONE_COUNT] = {
    [LIMBER_BONE_HIPS] = {0, 0.960f, 0},
    [LIMBER_BONE_SPINE] = {0, 0.090f, 0},
    [LIMBER_BONE_CHEST] = {0, 0.120f, -0.005f},
    [LIMBER_BONE_UPPER_CHEST] = {0, 0.130f, -0.010f},
    [LIMBER_BONE_NECK] = {0, 0.150f, -0.005f},
    [LIMBER_BONE_HEAD] = {0, 0.095f, 0.015f},
    [LIMBER_BONE_LEFT_EYE] = {0.032f, 0.065f, 0.085f},
    [LIMBER_BONE_JAW] = {0, 0.010f, 0.025f},
    [LIMBER_BONE_LEFT_SHOULDER] = {0.025f, 0.105f, 0.015f},
    [LIMBER_BONE_LEFT_UPPER_ARM] = {0.150f, -0.010f, -0.015f},
    [LIMBER_BONE_LEFT_LOWER_ARM] = {0.285f, 0, 0},
    [LIMBER_BONE_LEFT_HAND] = {0.250f, 0, 0},
    [LIMBER_BONE_LEFT_UPPER_LEG] = {0.088f, -0.060f, 0},
    [LIMBER_BONE_LEFT_LOWER_LEG] = {0, -0.415f, 0},
    [LIMBER_BONE_LEFT_FOOT] = {0, -0.410f, 0},
    [LIMBER_BONE_LEFT_TOES] = {0, -0.055f, 0.135f},
    [LIMBER_BONE_LEFT_THUMB_METACARPAL] = {0.022f, -0.010f, 0.020f},
    [LIMBER_BONE_LEFT_THUMB_PROXIMAL] = {0.030f, 0, 0.030f},
    [LIMBER_BONE_LEFT_THUMB_DISTAL] = {0.023f, 0, 0.023f},
    [LIMBER_BONE_LEFT_INDEX_PROXIMAL] = {0.090f, 0, 0.028f},
    [LIMBER_BONE_LEFT_INDEX_INTERMEDIATE] = {0.040f, 0, 0},
    [LIMBER_BONE_LEFT_INDEX_DISTAL] = {0.023f, 0, 0},
    [LIMBER_BONE_LEFT_MIDDLE_PROXIMAL] = {0.092f, 0, 0.007f},
    [LIMBER_BONE_LEFT_MIDDLE_INTERMEDIATE] = {0.044f, 0, 0},
    [LIMBER_BONE_LEFT_MIDDLE_DISTAL] = {0.027f, 0, 0},
    [LIMBER_BONE_LEFT_RING_PROXIMAL] = {0.087f, 0, -0.013f},
    [LIMBER_BONE_LEFT_RING_INTERMEDIATE] = {0.041f, 0, 0},
    [LIMBER_BONE_LEFT_RING_DISTAL] = {0.025f, 0, 0},
    [LIMBER_BONE_LEFT_LITTLE_PROXIMAL] = {0.079f, 0, -0.031f},
    [LIMBER_BONE_LEFT_LITTLE_INTERMEDIATE] = {0.032f, 0, 0},
    [LIMBER_BONE_LEFT_LITTLE_DISTAL] = {0.018f, 0, 0},
};

void lb_mannequin_nodes(limber_node nodes[LIMBER_BONE_COUNT]) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        limber_bone left = lb_bone_on_side(bone, LIMBER_LEFT);
        vec3 offset = offsets[left];
        offset.x = bone == left ? offset.x : -offset.x;
        nodes[bone] = (limber_node){.size = sizeof(limber_node),
                                    .parent = limber_bone_parent(bone),
                                    .name = limber_bone_name(bone),
                                    .rest = {offset, QUAT_IDENTITY},
                                    .scale = {1, 1, 1}};
    }
}
