// A VMC receiver on the loopback, which reads OSC byte by byte. What is malformed fails the test.
#ifndef LIMBER_TESTS_VMC_RECEIVER_H
#define LIMBER_TESTS_VMC_RECEIVER_H

#include "support/check.h"

#include <stdbool.h>

typedef struct received_bone {
    char name[32];
    limber_transform local;
} received_bone;

typedef struct received_frame {
    int32_t status[4];
    float time;
    int root_count, bone_count;
    limber_transform root;
    received_bone bones[64];
} received_frame;

typedef struct receiver {
    int socket;
    uint32_t port;
    char address[32]; // As HOST:PORT.
    size_t largest_packet;
} receiver;

// Port 0 takes any that is free.
receiver receiver_open(uint16_t port);

// Waits for a frame as far as its last body bone, and takes as much more of it as has come. Returns false if no packet
// comes for this long.
bool receive_frame(receiver *receiver, int body_bone_count, double seconds, received_frame *frame);

// Fails the test if it did not come.
limber_transform received(const received_frame *frame, const char *name);

bool was_received(const received_frame *frame, const char *name);

// How many it has, apart from the eyes, jaw and fingers.
int body_bones(const limber_rig *rig);

#endif
