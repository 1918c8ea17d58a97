#include "source/stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { MOST_FRAMES = 2048 };

static int64_t read_bytes(void *file, void *bytes, size_t capacity) {
    return (int64_t)fread(bytes, 1, capacity, file);
}

void stage_load(stage *stage, const char *path) {
    static stage_frame frames[MOST_FRAMES];
    FILE *file = fopen(path, "rb");
    limber_recording *recording = NULL;
    if (!file || limber_recording_open(&(limber_stream_in){read_bytes, file}, NULL, &recording, NULL) != LIMBER_OK)
        abort();
    *stage = (struct stage){.frames = frames};
    const limber_input *input = NULL;
    while (stage->frame_count < MOST_FRAMES && limber_recording_read(recording, &input, NULL) == LIMBER_OK) {
        stage_frame *frame = &frames[stage->frame_count++];
        frame->time = input->time;
        for (const limber_device *device = input->devices; device < input->devices + input->device_count; device++) {
            frame->pose[device->role] = (transform){device->pose.position, quat_normalize(device->pose.rotation)};
            stage->has[device->role] = true;
            (void)snprintf(stage->serial[device->role], sizeof *stage->serial, "%s", device->name);
        }
    }
    limber_recording_destroy(recording);
    (void)fclose(file);
}

static double real_time(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

double stage_now(stage *stage) {
    const char *path = getenv(STAGE_RECORDING_VARIABLE);
    if (!stage->frames && path) {
        stage_load(stage, path);
        stage->started = real_time();
    }
    return stage->started > 0 ? real_time() - stage->started : stage->time;
}

bool stage_is_down(stage *stage) {
    const char *path = getenv(STAGE_DOWN_VARIABLE);
    stage_now(stage);
    return stage->is_down || (path && access(path, F_OK) == 0);
}

transform stage_pose(const stage *stage, limber_role role, double time) {
    size_t index = 0;
    while (index + 1 < stage->frame_count && stage->frames[index + 1].time < time + 1e-4)
        index++;
    return stage->frames[index].pose[role];
}

// The wrist has -Z toward the fingers and +Y out of the back of the hand. The palm has the same -Z, and +X out of the
// left palm but into the right. The grip's -Z is turned from there toward the thumb.
transform stage_hand(const stage *stage, limber_side side, limber_hand_pose kind, double time) {
    quat palm = quat_about(VEC3_BACK, side == LIMBER_LEFT ? -90 * DEGREES : 90 * DEGREES);
    const transform on_wrist[] = {
        [LIMBER_HAND_POSE_GRIP] = {{0, -0.03f, -0.075f}, quat_mul(palm, quat_about(VEC3_RIGHT, 60 * DEGREES))},
        [LIMBER_HAND_POSE_PALM] = {{0, -0.015f, -0.06f}, palm},
        [LIMBER_HAND_POSE_WRIST] = TRANSFORM_IDENTITY,
        [LIMBER_HAND_POSE_AIM] = {vec3_add((vec3){0, -0.03f, -0.17f}, quat_rotate(palm, (vec3){0, 0.03f, 0})), palm},
    };
    return transform_mul(stage_pose(stage, LIMBER_ROLE_LEFT_HAND + side, time), on_wrist[kind]);
}
