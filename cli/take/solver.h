// A body set up from the command line, and what it has done so far.
#ifndef LIMBER_CLI_TAKE_SOLVER_H
#define LIMBER_CLI_TAKE_SOLVER_H

#include "files/settings.h"
#include "files/tracking.h"
#include "limber/body.h"
#include "take/calibration.h"

extern const option hand_pose_option, scale_option, set_option;
#define SOLVE_OPTIONS &hand_pose_option, &scale_option, &set_option, SETTINGS_OPTIONS

// Metres. A wrist any nearer to its target than this has reached it.
#define LEAST_MISS 0.01f

typedef struct solver {
    const limber_rig *rig;
    limber_prefs *prefs;
    limber_body *body;
    limber_calibrator *calibrator; // NULL unless it came from solver_for.
    calibration_log calibration;
    limber_body_report report;
    limber_role_report roles[LIMBER_ROLE_COUNT]; // Of the last frame.
    double start, time;                          // The first frame's own time, and the last frame's since then.
    size_t frames;
    size_t headless_frames, rejected_frames, missed_frames, offset_frames;
    float worst_miss, worst_offset;
    bool was_followed[LIMBER_ROLE_COUNT]; // In any frame.
} solver;

// With default preferences.
solver solver_create(const limber_rig *rig);
void solver_destroy(solver *solver);

void solver_set(solver *solver, const char *name, const char *value);

// These apply the SOLVE_OPTIONS: the settings files, and then the rest in the order given.
void solver_configure(solver *solver, const arguments *arguments);
void configure_prefs(limber_prefs *prefs, const arguments *arguments);

// New preferences with the SOLVE_OPTIONS applied. Hands that are derived from a motion file are always wrist poses.
limber_prefs *prefs_for(const tracking *tracking, const arguments *arguments);

// A solver with those preferences, which calibrates as it goes.
solver solver_for(const limber_rig *rig, const tracking *tracking, const arguments *arguments);

void solver_update(solver *solver, const limber_input *input);

// The last two steps of an update, for a body that something else has updated: taking its reports, and counting them.
void solver_read(solver *solver, const limber_body *body);
void solver_count(solver *solver);

targets solver_targets(const solver *solver);

// Adds the last frame and its targets.
void solver_record(const solver *solver, motion *motion);

// Dies unless the head was tracked in some frame.
void solver_require_head(const solver *solver, const char *path);

#endif
