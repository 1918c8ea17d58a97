// Looking at a trial's solved body beside the truth that drove it.
#ifndef LIMBER_TESTS_CALIBRATION_WATCHED_H
#define LIMBER_TESTS_CALIBRATION_WATCHED_H

#include "calibration/trial.h"

// Each body bone's place and canonical rotation, as seen from the user's corner of the room.
typedef struct watched {
    transform truth[BODY_BONE_COUNT], solved[BODY_BONE_COUNT];
} watched;

// Calibrated exactly and for good, so that only the body is on trial.
trial trial_tracked(uint32_t roles, strapping strapping, uint64_t seed);

// Gives the body the user's latest input, which a test may have tampered with, as showing this pose.
watched trial_watch(trial *trial, const limber_pose *pose);

// Shows the pose first.
watched trial_show(trial *trial, const limber_pose *pose);

// The latest input's device for a role.
limber_device *trial_device(trial *trial, limber_role role);
limber_role_report trial_role(const trial *trial, limber_role role);

double error_at(const watched *watched, limber_bone bone);
double degrees_off(const watched *watched, limber_bone bone);
quat turned_by(vec3 axis, float degrees);

#endif
