// The watch gathers a batch of samples while the user moves, and then explains it, a step in each frame: first with no
// slip, and then with each strained tracker as the suspect. The verdict refines the joints, or blames a tracker.
#ifndef LIMBER_TRACK_CALIBRATION_WATCH_H
#define LIMBER_TRACK_CALIBRATION_WATCH_H

#include "track/calibration/census.h"
#include "track/calibration/fit.h"

// What the batches so far say of one tracker.
typedef struct dossier {
    float suspicion;
    transform slip;    // That it was last suspected of.
    int quiet_batches; // In a row.
    int settling;      // How many more batches will improve its correction.
    int votes_above;
} dossier;

typedef struct watch {
    bool is_started; // Clear it when the record's trackers change.
    evidence evidence;
    int sample_count;
    float sample_due_in; // Seconds.
    sample last;         // Kept or not.

    fit trial; // The explanation that is being improved.
    int steps;
    fit innocent; // With no slip.
    fit guilty;   // The best with one. It has no suspect until one has been tried.
    float runner_up_cost;
    belief learned; // What the innocent fit would teach.
    joint_centre learned_joints[JOINT_COUNT];
    matrix information, factor;

    dossier dossier[LIMBER_ROLE_COUNT];
} watch;

typedef struct watch_news {
    bool has_changed; // The record.
    limber_role slipped;
    float distance, angle;
} watch_news;

watch_news lb_watch_step(watch *watch, const census *census, const preferences *prefs, float seconds,
                         limber_calibration *record);

// Acts on a batch that has been explained.
watch_news lb_watch_judge(watch *watch, const preferences *prefs, limber_calibration *record);

// A slip must lower the cost by more than this to be suspected at all.
#define LEAST_GAIN 1.5f

#endif
