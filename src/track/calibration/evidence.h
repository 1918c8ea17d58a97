// A batch of samples of movement, and what its guesses alone say of each tracker.
#ifndef LIMBER_TRACK_CALIBRATION_EVIDENCE_H
#define LIMBER_TRACK_CALIBRATION_EVIDENCE_H

#include "track/calibration/belief.h"
#include "track/calibration/guess.h"
#include "track/calibration/links.h"

enum { BATCH_SIZE = 24 };

// One moment, by role.
typedef struct sample {
    transform pose[LIMBER_ROLE_COUNT];
    bone_guess guess[LIMBER_ROLE_COUNT]; // For the trackers.
    bone_guess rival[LIMBER_ROLE_COUNT]; // If one were on the other side of its joint.
    uint32_t present, has_rival;         // Bit (1 << role).
} sample;

// All that a fit is given.
typedef struct evidence {
    links links;
    transform bone[LIMBER_ROLE_COUNT];  // In the stance: each tracker's joint, and the rotation of what carries it.
    quat rival_bone[LIMBER_ROLE_COUNT]; // And of the bone on the other side of that joint.
    belief belief;
    sample batch[BATCH_SIZE];
    int count;   // Of the samples to fit.
    float worth; // The share of them that tell something new.
} evidence;

int lb_samples_with(const evidence *evidence, limber_role role);

// Where the guesses would put a tracker in the stance. Some sample must have it.
transform lb_guessed_mount(const evidence *evidence, limber_role role);

// How much better a tracker's turning fits the bone on the other side of its joint, as a log-likelihood a sample.
float lb_rival_lead(const evidence *evidence, limber_role role, bool is_posed);

#endif
