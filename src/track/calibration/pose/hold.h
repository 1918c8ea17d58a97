// A pose that is being held: how long the user has kept still, and the record that it would make.
#ifndef LIMBER_TRACK_CALIBRATION_POSE_HOLD_H
#define LIMBER_TRACK_CALIBRATION_POSE_HOLD_H

#include "track/calibration/device_list.h"

#define SHORTEST_POSE 0.25f // Seconds.

// The sets have a bit for each slot of the device list.
typedef struct hold {
    float seconds, frames;
    uint64_t members;  // The devices that are near the user and still.
    uint64_t restless; // Trackers that have moved during this hold.
    struct stillness {
        transform first, mean;
        float seconds, frames; // Since it last moved.
        bool has_strayed;      // It was out of range in the last frame alone, which may have been a glitch.
    } of[MOST_SLOTS];
} hold;

// What is known of the user before the pose. Eye heights are 0 if unknown.
typedef struct user_facts {
    float typed_eye_height, seen_eye_height;
    bool seated;
    bool is_raised; // The headset is above where they are known to stand.
} user_facts;

// Carries the hold on, or starts another if the user has moved.
void lb_hold_follow(hold *hold, const device_list *devices, float seconds);

// Fills a record's head, wrists and measures, and gives it an average body's joints. Returns NULL, or a message that
// says why the pose is refused. Unless `is_forced`, the arms must be straight, and either hang or be held out.
const char *lb_hold_read_body(const hold *hold, const user_facts *facts, bool is_forced, limber_calibration *record);

// Call it after that to add the trackers and assign their roles. Returns NULL, or why the pose is refused.
const char *lb_hold_read_trackers(const hold *hold, const device_list *devices, limber_calibration *record);

#endif
