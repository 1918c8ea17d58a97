// A make-believe game around a recording, which drives a body's controls as the HOST_OPTIONS say.
#ifndef LIMBER_CLI_TAKE_HOST_H
#define LIMBER_CLI_TAKE_HOST_H

#include "limber/animate.h"
#include "take/host_options.h"

typedef struct host {
    const arguments *arguments;
    host_plan plan;
    limber_clip *clip; // NULL without a base.
    float clip_scale;  // From the clip's skeleton to the avatar.
    float clip_yaw;    // Its hips' heading at its start.
    limber_pose *base;
    limber_play_space play_space;
    limber_device *devices; // The recording's, in the world.
    size_t device_capacity;
    limber_desktop desktop; // Its size is 0 until the head has been seen.
    float standing_height;  // Of the recording's head.
    double time;
    limber_input input;
} host;

host host_create(const limber_rig *rig, const arguments *arguments);
void host_destroy(host *host);

// Sets the body's controls for a frame, `time` seconds into the recording, and returns the input to update it with.
const limber_input *host_prepare(host *host, limber_body *body, const limber_input *recorded, double time);

#endif
