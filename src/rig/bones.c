// The canonical humanoid's bones: their names and parents.
#include "base/text.h"
#include "rig/pose.h"

static const struct {
    const char *name;
    limber_bone parent;
} bones[LIMBER_BONE_COUNT] = {
    [LIMBER_BONE_HIPS] = {"hips", LIMBER_NONE},
    [LIMBER_BONE_SPINE] = {"spine", LIMBER_BONE_HIPS},
    [LIMBER_BONE_CHEST] = {"chest", LIMBER_BONE_SPINE},
    [LIMBER_BONE_UPPER_CHEST] = {"upperChest", LIMBER_BONE_CHEST},
    [LIMBER_BONE_NECK] = {"neck", LIMBER_BONE_UPPER_CHEST},
    [LIMBER_BONE_HEAD] = {"head", LIMBER_BONE_NECK},
    [LIMBER_BONE_LEFT_SHOULDER] = {"leftShoulder", LIMBER_BONE_UPPER_CHEST},
    [LIMBER_BONE_LEFT_UPPER_ARM] = {"leftUpperArm", LIMBER_BONE_LEFT_SHOULDER},
    [LIMBER_BONE_LEFT_LOWER_ARM] = {"leftLowerArm", LIMBER_BONE_LEFT_UPPER_ARM},
    [LIMBER_BONE_LEFT_HAND] = {"leftHand", LIMBER_BONE_LEFT_LOWER_ARM},
    [LIMBER_BONE_RIGHT_SHOULDER] = {"rightShoulder", LIMBER_BONE_UPPER_CHEST},
    [LIMBER_BONE_RIGHT_UPPER_ARM] = {"rightUpperArm", LIMBER_BONE_RIGHT_SHOULDER},
    [LIMBER_BONE_RIGHT_LOWER_ARM] = {"rightLowerArm", LIMBER_BONE_RIGHT_UPPER_ARM},
    [LIMBER_BONE_RIGHT_HAND] = {"rightHand", LIMBER_BONE_RIGHT_LOWER_ARM},
    [LIMBER_BONE_LEFT_UPPER_LEG] = {"leftUpperLeg", LIMBER_BONE_HIPS},
    [LIMBER_BONE_LEFT_LOWER_LEG] = {"leftLowerLeg", LIMBER_BONE_LEFT_UPPER_LEG},
    [LIMBER_BONE_LEFT_FOOT] = {"leftFoot", LIMBER_BONE_LEFT_LOWER_LEG},
    [LIMBER_BONE_LEFT_TOES] = {"leftToes", LIMBER_BONE_LEFT_FOOT},
    [LIMBER_BONE_RIGHT_UPPER_LEG] = {"rightUpperLeg", LIMBER_BONE_HIPS},
    [LIMBER_BONE_RIGHT_LOWER_LEG] = {"rightLowerLeg", LIMBER_BONE_RIGHT_UPPER_LEG},
    [LIMBER_BONE_RIGHT_FOOT] = {"rightFoot", LIMBER_BONE_RIGHT_LOWER_LEG},
    [LIMBER_BONE_RIGHT_TOES] = {"rightToes", LIMBER_BONE_RIGHT_FOOT},
    [LIMBER_BONE_LEFT_EYE] = {"leftEye", LIMBER_BONE_HEAD},
    [LIMBER_BONE_RIGHT_EYE] = {"rightEye", LIMBER_BONE_HEAD},
    [LIMBER_BONE_JAW] = {"jaw", LIMBER_BONE_HEAD},
    [LIMBER_BONE_LEFT_THUMB_METACARPAL] = {"leftThumbMetacarpal", LIMBER_BONE_LEFT_HAND},
    [LIMBER_BONE_LEFT_THUMB_PROXIMAL] = {"leftThumbProximal", LIMBER_BONE_LEFT_THUMB_METACARPAL},
    [LIMBER_BONE_LEFT_THUMB_DISTAL] = {"leftThumbDistal", LIMBER_BONE_LEFT_THUMB_PROXIMAL},
    [LIMBER_BONE_LEFT_INDEX_PROXIMAL] = {"leftIndexProximal", LIMBER_BONE_LEFT_HAND},
    [LIMBER_BONE_LEFT_INDEX_INTERMEDIATE] = {"leftIndexIntermediate", LIMBER_BONE_LEFT_INDEX_PROXIMAL},
    [LIMBER_BONE_LEFT_INDEX_DISTAL] = {"leftIndexDistal", LIMBER_BONE_LEFT_INDEX_INTERMEDIATE},
    [LIMBER_BONE_LEFT_MIDDLE_PROXIMAL] = {"leftMiddleProximal", LIMBER_BONE_LEFT_HAND},
    [LIMBER_BONE_LEFT_MIDDLE_INTERMEDIATE] = {"leftMiddleIntermediate", LIMBER_BONE_LEFT_MIDDLE_PROXIMAL},
    [LIMBER_BONE_LEFT_MIDDLE_DISTAL] = {"leftMiddleDistal", LIMBER_BONE_LEFT_MIDDLE_INTERMEDIATE},
    [LIMBER_BONE_LEFT_RING_PROXIMAL] = {"leftRingProximal", LIMBER_BONE_LEFT_HAND},
    [LIMBER_BONE_LEFT_RING_INTERMEDIATE] = {"leftRingIntermediate", LIMBER_BONE_LEFT_RING_PROXIMAL},
    [LIMBER_BONE_LEFT_RING_DISTAL] = {"leftRingDistal", LIMBER_BONE_LEFT_RING_INTERMEDIATE},
    [LIMBER_BONE_LEFT_LITTLE_PROXIMAL] = {"leftLittleProximal", LIMBER_BONE_LEFT_HAND},
    [LIMBER_BONE_LEFT_LITTLE_INTERMEDIATE] = {"leftLittleIntermediate", LIMBER_BONE_LEFT_LITTLE_PROXIMAL},
    [LIMBER_BONE_LEFT_LITTLE_DISTAL] = {"leftLittleDistal", LIMBER_BONE_LEFT_LITTLE_INTERMEDIATE},
    [LIMBER_BONE_RIGHT_THUMB_METACARPAL] = {"rightThumbMetacarpal", LIMBER_BONE_RIGHT_HAND},
    [LIMBER_BONE_RIGHT_THUMB_PROXIMAL] = {"rightThumbProximal", LIMBER_BONE_RIGHT_THUMB_METACARPAL},
    [LIMBER_BONE_RIGHT_THUMB_DISTAL] = {"rightThumbDistal", LIMBER_BONE_RIGHT_THUMB_PROXIMAL},
    [LIMBER_BONE_RIGHT_INDEX_PROXIMAL] = {"rightIndexProximal", LIMBER_BONE_RIGHT_HAND},
    [LIMBER_BONE_RIGHT_INDEX_INTERMEDIATE] = {"rightIndexIntermediate", LIMBER_BONE_RIGHT_INDEX_PROXIMAL},
    [LIMBER_BONE_RIGHT_INDEX_DISTAL] = {"rightIndexDistal", LIMBER_BONE_RIGHT_INDEX_INTERMEDIATE},
    [LIMBER_BONE_RIGHT_MIDDLE_PROXIMAL] = {"rightMiddleProximal", LIMBER_BONE_RIGHT_HAND},
    [LIMBER_BONE_RIGHT_MIDDLE_INTERMEDIATE] = {"rightMiddleIntermediate", LIMBER_BONE_RIGHT_MIDDLE_PROXIMAL},
    [LIMBER_BONE_RIGHT_MIDDLE_DISTAL] = {"rightMiddleDistal", LIMBER_BONE_RIGHT_MIDDLE_INTERMEDIATE},
    [LIMBER_BONE_RIGHT_RING_PROXIMAL] = {"rightRingProximal", LIMBER_BONE_RIGHT_HAND},
    [LIMBER_BONE_RIGHT_RING_INTERMEDIATE] = {"rightRingIntermediate", LIMBER_BONE_RIGHT_RING_PROXIMAL},
    [LIMBER_BONE_RIGHT_RING_DISTAL] = {"rightRingDistal", LIMBER_BONE_RIGHT_RING_INTERMEDIATE},
    [LIMBER_BONE_RIGHT_LITTLE_PROXIMAL] = {"rightLittleProximal", LIMBER_BONE_RIGHT_HAND},
    [LIMBER_BONE_RIGHT_LITTLE_INTERMEDIATE] = {"rightLittleIntermediate", LIMBER_BONE_RIGHT_LITTLE_PROXIMAL},
    [LIMBER_BONE_RIGHT_LITTLE_DISTAL] = {"rightLittleDistal", LIMBER_BONE_RIGHT_LITTLE_INTERMEDIATE},
};

const char *limber_bone_name(limber_bone bone) {
    return is_bone(bone) ? bones[bone].name : NULL;
}

limber_bone limber_bone_parent(limber_bone bone) {
    return is_bone(bone) ? bones[bone].parent : LIMBER_NONE;
}

limber_bone limber_bone_find(const char *name) {
    for (limber_bone bone = 0; name && bone < LIMBER_BONE_COUNT; bone++)
        if (lb_text_is(name, strlen(name), bones[bone].name))
            return bone;
    return LIMBER_NONE;
}

limber_bone lb_bone_on_side(limber_bone bone, limber_side side) {
    // Each run of bones on the left is followed by its twin on the right.
    static const struct {
        limber_bone first, count;
    } runs[] = {
        {LIMBER_BONE_LEFT_SHOULDER, LIMB_BONE_COUNT},
        {LIMBER_BONE_LEFT_UPPER_LEG, LIMB_BONE_COUNT},
        {LIMBER_BONE_LEFT_EYE, 1},
        {LIMBER_BONE_LEFT_THUMB_METACARPAL, FINGER_BONE_COUNT},
    };
    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        int32_t place = bone - runs[i].first;
        if (place >= 0 && place < SIDE_COUNT * runs[i].count)
            return runs[i].first + side * runs[i].count + place % runs[i].count;
    }
    return bone;
}
