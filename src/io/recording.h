// The readers behind limber_recording, and the frame that they fill.
#ifndef LIMBER_IO_RECORDING_H
#define LIMBER_IO_RECORDING_H

#include "io/csv/csv.h"

enum { MOST_RECORDED_DEVICES = 64, LONGEST_DEVICE_NAME = 255 };

typedef struct recorded_frame {
    limber_input input;
    limber_device devices[MOST_RECORDED_DEVICES];
    char names[MOST_RECORDED_DEVICES][LONGEST_DEVICE_NAME + 1];
    limber_fingers fingers[2];
    limber_transform joints[2][LIMBER_HAND_JOINT_COUNT];
} recorded_frame;

// A frame may have both a tracker and a joint in one role.
static inline bool has_same_job(const limber_device *a, const limber_device *b) {
    return a->role == b->role && !((a->flags ^ b->flags) & LIMBER_DEVICE_JOINT);
}

// ---- CSV: what the device column may say ----

// A role's name, or for the head and hands any that a log might have, such as "HMD" or "Left Controller".
limber_role lb_role_of_label(const char *label);

#define RECORDER_HEADER "time,device,px,py,pz,qx,qy,qz,qw,tracked,device_serial\n"

typedef struct joint_label {
    char text[32];
} joint_label;

joint_label lb_joint_label(limber_side side, int joint);
bool lb_find_joint(span label, limber_side *side, int *joint);

// For a device with LIMBER_DEVICE_JOINT. A label that is no such joint's has the unknown role.
joint_label lb_body_joint_label(limber_role role);
limber_role lb_find_body_joint(span label);

// Whether the device column would be read as this name, and not as a role or a joint.
bool lb_is_plain_serial(const char *name);

#endif
