// A simulated user, a calibrator and a body, wired together as a host would.
#ifndef LIMBER_TESTS_CALIBRATION_TRIAL_H
#define LIMBER_TESTS_CALIBRATION_TRIAL_H

#include "calibration/user.h"
#include "support/skeleton.h"

typedef struct trial {
    user user;
    limber_prefs *prefs;
    limber_calibrator *calibrator;
    limber_rig *rig;   // The first user's, which is the body's too.
    limber_rig *guest; // NULL, or a later user's.
    limber_body *body;
    limber_calibrator_report report;
    uint32_t events; // All since the test last cleared them.
    int slips;
} trial;

// The mannequin at another height, with longer or shorter arms and legs.
limber_rig *rig_with(float height, float arms, float legs);
limber_rig *mannequin(void);

// The trial owns the rig. Hands give wrist poses.
trial trial_start(limber_rig *rig, uint64_t seed);
void trial_end(trial *trial);
void trial_set(trial *trial, const char *name, const char *value);

void trial_feed(trial *trial, const limber_input *input);
void trial_hold(trial *trial, posture posture, double seconds);
void trial_dance(trial *trial, double seconds);

// Starts a trial whose user wears these, and has calibrated in this posture.
trial trial_calibrated(uint32_t roles, strapping strapping, posture posture, uint64_t seed);

const limber_calibration *trial_record(const trial *trial);
limber_calibration_info trial_info(const trial *trial);

// Fails the test if the record lacks it.
limber_tracker_info trial_tracker(const trial *trial, const strap *strap);

// The worst of the worn trackers, once the record has been bound to the body.
mount_error trial_error(trial *trial);

// The record's JSON, which the caller frees.
char *text_of(const limber_calibration *record);

#endif
