// Sends poses over the VMC protocol, to an application that draws the avatar. Link limber::vmc.
#ifndef LIMBER_VMC_H
#define LIMBER_VMC_H

#include "limber/calibration.h"

typedef struct limber_vmc limber_vmc;

// Each bone is sent with its position as well as its rotation, and many receivers apply both. So with either kind, the
// rig should be that of the avatar that the receiver shows.
typedef int32_t limber_vmc_bones;
enum {
    LIMBER_VMC_BONES_RAW = 0,        // In the avatar's own axes, as the protocol recommends.
    LIMBER_VMC_BONES_NORMALISED = 1, // With no rotation in a T-pose, for a receiver that poses VRM 1.0's control rig.
};

// Zeros after the port mean the defaults.
typedef struct limber_vmc_options {
    uint32_t size;
    uint32_t port;    // Receivers usually listen on 39539.
    const char *host; // A name or an IPv4 address.
    limber_vmc_bones bones;
    uint32_t is_mirrored; // 1 swaps left and right, as a mirror does.
    const limber_allocator *allocator;
} limber_vmc_options;

// What goes with a pose.
typedef struct limber_vmc_input {
    uint32_t size;
    limber_calibrator_state calibration;
    uint32_t is_tracked; // 0 or 1.
    float time;          // Seconds since the sender started.

    // By side. 1 leaves that hand's fingers to the receiver. Set it while the body's input has none for that hand,
    // since the pose then holds an idle hand's.
    uint32_t has_idle_fingers[2];

    limber_vec3 wrist_offset[2]; // The body's report's, which is added to the position of a hand that the host owns.
} limber_vmc_input;

// Looks up the host's name, and fails if it has no address. The rig must outlive the sender.
LIMBER_LINKAGE limber_status limber_vmc_create(const limber_rig *rig, const limber_vmc_options *options,
                                               limber_vmc **vmc, limber_error *error);
LIMBER_LINKAGE void limber_vmc_destroy(limber_vmc *vmc);

// Sends the status, the time, the root and the avatar's bones, as UDP packets of at most 1,400 bytes. The eyes, the
// jaw and each hand's fingers are left out while the pose has them at rest, so that the receiver can move them itself.
// A NULL input is a calibrated and tracked one. That nothing is listening is not a failure.
LIMBER_LINKAGE limber_status limber_vmc_send(limber_vmc *vmc, const limber_pose *pose, const limber_vmc_input *input,
                                             limber_error *error);

#endif
