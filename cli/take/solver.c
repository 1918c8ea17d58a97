// A body set up from the command line, and what it has done so far.
#include "take/solver.h"

#include "common/terminal.h"

#include <stdlib.h>

const option hand_pose_option = {
    .name = "--hand-pose", .value = "grip|palm|wrist|aim", .help = "Which OpenXR pose the hands give. Default: grip."};
const option scale_option = {.name = "--scale",
                             .value = "height|armspan|blend|none",
                             .help = "How the user is fitted to the avatar. Default: height."};
const option set_option = {
    .name = "--set", .value = "NAME=VALUE", .help = "Set a preference; `limber prefs` lists them. Repeatable."};

solver solver_create(const limber_rig *rig) {
    solver created = {.rig = rig, .calibration.trigger_at = INFINITY, .report.size = sizeof created.report};
    limber_error error;
    require(limber_prefs_create(NULL, &created.prefs, &error), NULL, &error);
    require(limber_body_create(rig, NULL, &created.body, &error), NULL, &error);
    return created;
}

void solver_destroy(solver *solver) {
    free(solver->calibration.slips);
    limber_calibrator_destroy(solver->calibrator);
    limber_body_destroy(solver->body);
    limber_prefs_destroy(solver->prefs);
}

static void set_pref(limber_prefs *prefs, const char *name, const char *value) {
    limber_error error;
    require(limber_prefs_set_text(prefs, name, value, &error), NULL, &error);
}

void configure_prefs(limber_prefs *prefs, const arguments *arguments) {
    load_settings(prefs, arguments);
    for (size_t i = 0; i < arguments->option_count; i++) {
        given_option given = arguments->options[i];
        if (given.option == &hand_pose_option) {
            set_pref(prefs, "hands.pose", given.value);
        } else if (given.option == &scale_option) {
            set_pref(prefs, "scale.mode", given.value);
        } else if (given.option == &set_option) {
            const char *value = NULL;
            char *name = split_pair(&set_option, given.value, &value);
            set_pref(prefs, name, value);
            free(name);
        }
    }
}

void solver_set(solver *solver, const char *name, const char *value) {
    set_pref(solver->prefs, name, value);
    limber_body_set_prefs(solver->body, solver->prefs);
}

void solver_configure(solver *solver, const arguments *arguments) {
    configure_prefs(solver->prefs, arguments);
    limber_body_set_prefs(solver->body, solver->prefs);
}

limber_prefs *prefs_for(const tracking *tracking, const arguments *arguments) {
    limber_prefs *prefs = NULL;
    limber_error error;
    require(limber_prefs_create(NULL, &prefs, &error), NULL, &error);
    configure_prefs(prefs, arguments);
    if (!tracking->recording)
        set_pref(prefs, "hands.pose", "wrist");
    return prefs;
}

solver solver_for(const limber_rig *rig, const tracking *tracking, const arguments *arguments) {
    solver created = solver_create(rig);
    limber_prefs_destroy(created.prefs);
    created.prefs = prefs_for(tracking, arguments);
    limber_body_set_prefs(created.body, created.prefs);
    created.calibrator = calibrator_for(created.prefs, arguments);
    return created;
}

static void calibrate(solver *solver, const limber_input *input) {
    calibrator_update(solver->calibrator, input, solver->time, &solver->calibration);
    if (solver->calibration.report.events & LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED)
        limber_body_set_calibration(solver->body, limber_calibrator_get_live(solver->calibrator));
}

void solver_update(solver *solver, const limber_input *input) {
    if (solver->frames++ == 0)
        solver->start = input->time;
    solver->time = input->time - solver->start;
    if (solver->calibrator)
        calibrate(solver, input);
    limber_error error;
    require(limber_body_update(solver->body, input, &error), NULL, &error);
    solver_read(solver, solver->body);
    solver_count(solver);
}

void solver_read(solver *solver, const limber_body *body) {
    solver->report.size = sizeof solver->report;
    limber_body_get_report(body, &solver->report);
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        solver->roles[role].size = sizeof solver->roles[role];
        limber_body_get_role_report(body, role, &solver->roles[role]);
    }
}

void solver_count(solver *solver) {
    bool has_invalid = false;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        solver->was_followed[role] = solver->was_followed[role] || solver->roles[role].loss == LIMBER_LOSS_NONE;
        has_invalid = has_invalid || solver->roles[role].loss == LIMBER_LOSS_INVALID;
    }
    float miss = 0, offset = 0; // What the host makes up with an offset is not missed.
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        float made_up = vec3_length(solver->report.wrist_offset[side]);
        miss = fmaxf(miss, solver->roles[LIMBER_ROLE_LEFT_HAND + side].miss - made_up);
        offset = fmaxf(offset, made_up);
    }
    solver->headless_frames += solver->roles[LIMBER_ROLE_HEAD].loss != LIMBER_LOSS_NONE;
    solver->rejected_frames += has_invalid;
    solver->missed_frames += miss >= LEAST_MISS;
    solver->offset_frames += offset >= LEAST_MISS;
    solver->worst_miss = fmaxf(solver->worst_miss, miss);
    solver->worst_offset = fmaxf(solver->worst_offset, offset);
}

targets solver_targets(const solver *solver) {
    targets made = {0};
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        made.tracked_roles |= solver->roles[role].loss == LIMBER_LOSS_NONE ? 1U << (unsigned)role : 0;
        made.of[role] = solver->roles[role].target;
    }
    return made;
}

void solver_record(const solver *solver, motion *motion) {
    const limber_pose *pose = limber_body_get_pose(solver->body);
    motion->has_targets = true;
    motion_add_pose(motion, solver->time, solver->rig, pose)->targets = solver_targets(solver);
}

void solver_require_head(const solver *solver, const char *path) {
    if (solver->frames == 0)
        die("%s: has no frames", path);
    if (solver->headless_frames == solver->frames)
        die("%s: the head is never tracked; a recording needs a device named \"head\" with a valid pose", path);
}
