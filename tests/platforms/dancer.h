// A seeded dancer, made with nothing but arithmetic and sqrtf, so that it is the same on every platform.
#ifndef LIMBER_TESTS_PLATFORMS_DANCER_H
#define LIMBER_TESTS_PLATFORMS_DANCER_H

#include <limber/limber.h>

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum { SEED = 1, RATE = 90, STILL_FRAMES = 3 * RATE };
enum { THREE_POINTS = 3, ELEVEN_POINTS = 11 };

static limber_error error;

static inline void expect(bool is_so, const char *otherwise) {
    if (is_so)
        return;
    (void)fprintf(stderr, "%s\n", otherwise);
    exit(EXIT_FAILURE);
}

static inline void must(limber_status status) {
    expect(status == LIMBER_OK, error.message);
}

// From -1 to 1. It has no state, since compilers differ in the order in which they work out arguments.
static inline float noise(int channel, int index) {
    uint32_t bits = SEED + (uint32_t)channel * 0x9E3779B9U + (uint32_t)index * 0x85EBCA6BU;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15U) * 0x2C1B3C6DU;
    return (float)(bits >> 8U) / 0x800000 - 1;
}

// Glides from 0 through a new value of `noise` in every `period` frames.
static inline float wander(int channel, int frame, int period) {
    int key = frame / period;
    float part = (float)(frame % period) / (float)period;
    float from = key ? noise(channel, key) : 0, to = noise(channel, key + 1);
    return from + (to - from) * part * part * (3 - 2 * part);
}

static inline limber_quat turn(float x, float y, float z) {
    float length = sqrtf(x * x + y * y + z * z + 1);
    return (limber_quat){x / length, y / length, z / length, 1 / length};
}

// At frame 0 it stands in a T-pose. Then it roams, turns, swings every joint, and at times sinks to the floor.
static inline void dance(const limber_rig *rig, int frame, limber_pose *pose) {
    limber_rig_get_rest_pose(rig, pose);
    float sink = wander(0, frame, 7 * RATE);
    sink = sink > 0 ? sink * sink * sink : 0;
    float height = limber_pose_get_hips(pose).y * (1 - 0.75f * sink);
    limber_pose_set_hips(pose, (limber_vec3){wander(1, frame, 3 * RATE), height, wander(2, frame, 2 * RATE)});
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++) {
        bool is_arm = bone == LIMBER_BONE_LEFT_UPPER_ARM || bone == LIMBER_BONE_RIGHT_UPPER_ARM ||
                      bone == LIMBER_BONE_LEFT_LOWER_ARM || bone == LIMBER_BONE_RIGHT_LOWER_ARM;
        float reach = is_arm ? 0.7f : 0.12f, angles[3];
        for (int axis = 0; axis < 3; axis++)
            angles[axis] = reach * wander(100 + 3 * bone + axis, frame, RATE / 2 + bone);
        limber_pose_set_rotation(pose, bone, turn(angles[0], angles[1], angles[2]));
    }
    limber_pose_set_rotation(pose, LIMBER_BONE_HIPS, turn(-1.2f * sink, 2 * wander(3, frame, 4 * RATE), 0));
}

// One frame of the dancer's recording, in which each device is lost now and then.
static inline limber_input record(const limber_rig *rig, limber_pose *pose, int frame, limber_device *devices,
                                  int count) {
    static const struct {
        limber_role role;
        limber_bone bone;
    } worn[ELEVEN_POINTS] = {
        {LIMBER_ROLE_HEAD, LIMBER_BONE_HEAD},
        {LIMBER_ROLE_LEFT_HAND, LIMBER_BONE_LEFT_HAND},
        {LIMBER_ROLE_RIGHT_HAND, LIMBER_BONE_RIGHT_HAND},
        {LIMBER_ROLE_HIPS, LIMBER_BONE_HIPS},
        {LIMBER_ROLE_LEFT_FOOT, LIMBER_BONE_LEFT_FOOT},
        {LIMBER_ROLE_RIGHT_FOOT, LIMBER_BONE_RIGHT_FOOT},
        {LIMBER_ROLE_CHEST, LIMBER_BONE_UPPER_CHEST},
        {LIMBER_ROLE_LEFT_KNEE, LIMBER_BONE_LEFT_LOWER_LEG},
        {LIMBER_ROLE_RIGHT_KNEE, LIMBER_BONE_RIGHT_LOWER_LEG},
        {LIMBER_ROLE_LEFT_ELBOW, LIMBER_BONE_LEFT_LOWER_ARM},
        {LIMBER_ROLE_RIGHT_ELBOW, LIMBER_BONE_RIGHT_LOWER_ARM},
    };
    limber_transform bones[LIMBER_BONE_COUNT];
    dance(rig, frame > STILL_FRAMES ? frame - STILL_FRAMES : 0, pose);
    limber_rig_locate_bones(rig, pose, bones, LIMBER_BONE_COUNT);
    for (int i = 0; i < count; i++) {
        bool is_lost = frame > STILL_FRAMES && noise(10 + i, frame / RATE) > 0.95f;
        devices[i] = (limber_device){.size = sizeof *devices,
                                     .role = worn[i].role,
                                     .pose = bones[worn[i].bone],
                                     .flags = is_lost ? LIMBER_DEVICE_LOST : 0};
    }
    return (limber_input){.size = sizeof(limber_input),
                          .devices = devices,
                          .device_count = (uint32_t)count,
                          .time = (double)frame / RATE};
}

// A frame of one of many dancers, each at their own place in the dance.
static inline limber_input record_member(const limber_rig *rig, limber_pose *pose, int member, int frame,
                                         limber_device devices[THREE_POINTS]) {
    return record(rig, pose, member * 11 * RATE + frame, devices, THREE_POINTS);
}

#endif
