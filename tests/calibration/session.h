// A simulated user, a calibrator and a body, wired together as a host would.
#ifndef LIMBER_TESTS_CALIBRATION_SESSION_H
#define LIMBER_TESTS_CALIBRATION_SESSION_H

#include "calibration/user.h"
#include "support/skeleton.h"

typedef struct session {
    user user;
    limber_prefs *prefs;
    limber_calibrator *calibrator;
    limber_body *body; // Has the user's own skeleton.
    limber_calibrator_report report;
    uint32_t events; // All since the test last cleared them.
    int slips;
} session;

// The mannequin at another height, with longer or shorter arms and legs.
limber_rig *rig_with(float height, float arms, float legs);
limber_rig *mannequin(void);

// The session owns the rig. Hands give wrist poses.
session session_start(limber_rig *rig, uint64_t seed);
void session_end(session *session);
void session_set(session *session, const char *name, const char *value);

void session_feed(session *session, const limber_input *input);
void session_hold(session *session, posture posture, double seconds);
void session_dance(session *session, double seconds);

// Starts a session whose user wears these, and has calibrated in this posture.
session session_calibrated(uint32_t roles, strapping strapping, posture posture, uint64_t seed);

const limber_calibration *session_record(const session *session);
limber_calibration_info session_info(const session *session);

// Fails the test if the record lacks it.
limber_tracker_info session_tracker(const session *session, const strap *strap);

// The worst of the worn trackers, once the record has been bound to the body.
mount_error session_error(session *session);

// The record's JSON, which the caller frees.
char *text_of(const limber_calibration *record);

#endif
