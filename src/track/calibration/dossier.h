// What the watch knows of one tracker, beyond what the record holds.
#ifndef LIMBER_TRACK_CALIBRATION_DOSSIER_H
#define LIMBER_TRACK_CALIBRATION_DOSSIER_H

#include "track/calibration/guess.h"

typedef struct dossier {
    int device; // In the census, or LIMBER_NONE.

    // Its role.
    site_costs sites;      // The mean of recent moments'.
    float weight;          // Of that mean.
    float looks;           // How many independent looks it is worth.
    float trust;           // What it would cost to give up the role that it has.
    float unseen_for;      // Seconds.
    limber_role relied_on; // The role that it was last followed in for good, until it is given another.
    bool was_above;        // In that role.
    bool must_requalify; // Its role came with a stale record, and is kept only if it is as clear as a new one must be.
    bool is_in_place;    // In this moment, it is where a tracker with its role could be.

    // Its mount.
    bool is_posed;      // The record has it as a pose showed it. Otherwise it is learned from movement.
    bool was_posed;     // So that it can go back to `posed`, if movement bears that out after all.
    transform posed;    // In the stance.
    bool is_pose_kept;  // `posed` is still the one to save, as its successor is on probation.
    bool is_unproven;   // It may have been put on anew, and nothing has yet shown that its mount still fits.
    float least_misfit; // In tolerances, while it is unproven. 0 until it has been tried.
    float checked;      // For how many batches of movement it has held good.
    float suspicion;
    transform suspected; // The mount that it was last suspected of having.
    float rival_lead;    // How far its turning has favoured the bone on the other side of its joint.

    bool has_slipped; // And the user has not yet been told.
    float slip_distance, slip_angle;
} dossier;

// A role that comes from a file, or whose tracker has moved on the body, is trusted less than one from a pose.
#define LEAST_TRUST 4.0f
#define MOST_TRUST 40.0f

// The most that `rival_lead` can be, either way. A saved bone starts with all of it: movement may have won that against
// the tracker's place, which would otherwise win it back at once.
#define MOST_LEAD 12.0f

// Batches of movement. A mount is new until it has held good for so many.
#define PROBATION 3.0f
#define LONG_PROBATION 8.0f // Before it is saved over a measured one, unless the record was plainly stale.

// Whether the user has reason to rely on the tracker's role and mount, and so should hear if they change.
static inline bool is_relied_on(const dossier *own) {
    return own->is_posed || own->is_unproven || own->checked >= PROBATION;
}

// Before a tracker's role or mount is given up.
static inline void note_reliance(dossier *own, const recorded_tracker *tracker) {
    if (!is_followed(tracker) || !is_relied_on(own))
        return;
    own->relied_on = tracker->role;
    own->was_above = tracker->is_above;
}

// Capture has little of sofas, beds and steps, and nothing of a headset on a desk. So only the guesses about a user who
// stands on the floor can overturn what is settled, or about one who sits, if the mount has never fitted.
static inline bool is_beyond_question(const dossier *own, const moment *moment, float eye_height) {
    const float sitting = 0.6f, standing = 0.8f, raised = 1.07f; // The least heights of the head.
    float height = moment->pose[SEEN_HEAD].position.y / eye_height;
    return is_relied_on(own) && !(height > (own->is_unproven ? sitting : standing) && height < raised);
}

// Whether its place is one where trackers are worn, in whatever role.
static inline bool seems_worn(const dossier *own) {
    const float clear_cost = 5;
    return own->looks >= 1 && own->sites.of[LIMBER_ROLE_UNKNOWN][0] > clear_cost;
}

// How much worse the tracker's place suits the other side of its joint.
static inline float rival_cost(const dossier *own, const recorded_tracker *tracker) {
    return own->sites.of[tracker->role][!tracker->is_above] - own->sites.of[tracker->role][tracker->is_above];
}

// The tracker is not followed until movement has shown its mount.
static inline void forget_mount(dossier *own, recorded_tracker *tracker) {
    tracker->state = LIMBER_TRACKER_STALE;
    own->trust = minf(own->trust, own->is_unproven ? LEAST_TRUST / 2 : LEAST_TRUST);
    own->is_pose_kept = own->is_pose_kept || own->is_posed;
    own->is_posed = own->is_unproven = false;
    own->checked = own->suspicion = own->least_misfit = 0;
}

#endif
