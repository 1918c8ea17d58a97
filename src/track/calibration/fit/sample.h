// All the devices, sampled ten times a second. A higher rate would only give the learner more of the same.
#ifndef LIMBER_TRACK_CALIBRATION_FIT_SAMPLE_H
#define LIMBER_TRACK_CALIBRATION_FIT_SAMPLE_H

#include "track/calibration/device_list.h"

#define SAMPLE_PERIOD 0.1f // Seconds.

// The arrays are indexed by the slots of the device list.
typedef struct device_sample {
    uint64_t present; // A bit for each device whose pose is fresh, and which is not a hand that has been put down.
    transform pose[MOST_SLOTS];
    vec3 velocity[MOST_SLOTS]; // Metres a second, since the last sample.
    bool is_novel;             // Some tracker has moved since the last novel sample.

    transform last_novel[MOST_SLOTS]; // The poses in that sample.
    float age, due_in;                // Seconds since this sample, and until the next.
} device_sample;

static inline bool is_present(const device_sample *sample, int device) {
    return device != LIMBER_NONE && (sample->present >> (unsigned)device & 1U) != 0;
}

// Call it in each frame. Returns whether it took a new sample, which always has the head.
bool lb_sample_devices(device_sample *sample, const device_list *devices, float seconds);

// Makes a sample of a record's calibration pose. Also gives the slot of each tracker's role, or LIMBER_NONE.
void lb_sample_record(const limber_calibration *record, device_sample *posed, int device[LIMBER_ROLE_COUNT]);

#endif
