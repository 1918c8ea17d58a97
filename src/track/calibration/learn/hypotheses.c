// Fits a batch under each slip hypothesis in turn, one Gauss-Newton step in each frame.
#include "track/calibration/learn/learner.h"

enum { MOST_STEPS = 12 };

#define LEAST_PREDICTED_GAIN 0.05f // A fit has converged when a step is predicted to lower its cost by less.
#define LEAST_NOVELTY 0.02f        // The weight of a batch in which the user kept still.

// In tolerances. A mount that a fit moves by the first is a suspect. One whose guess is farther off than the second
// starts from that guess, since the fit might otherwise stop in a local minimum.
#define SUSPECT_CHANGE 0.8f
#define FAR_OFF 2.5f

void lb_learner_start_fits(learner *learner, const limber_calibration *record) {
    fit_problem *problem = &learner->problem;
    problem->count = learner->sample_count;
    problem->novelty = maxf((float)learner->novel_count / (float)problem->count, LEAST_NOVELTY);
    fit *no_slip = &learner->fit[HYPOTHESIS_NO_SLIP];
    *no_slip = (fit){0};
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        limber_role role = record->tracker[i].role;
        if (role == LIMBER_ROLE_UNKNOWN)
            continue;
        no_slip->free |= learner->estimates[i].is_posed ? 0 : role_bit(role);
        if (!is_followed(&record->tracker[i]) && lb_samples_with(problem, role) > 0)
            lb_belief_set_mount(&problem->belief, role, lb_guessed_mount(problem, role), INFINITY);
    }
    no_slip->geometry = problem->belief.mean;
    no_slip->believed = no_slip->free;
    learner->suspects = 0;
    learner->hypothesis = HYPOTHESIS_NO_SLIP;
    learner->steps = 0;
}

// Frees every mount that is firm enough to test, and returns whether there is any. One that is still being learned
// follows the data anyway.
static bool start_all_free(learner *learner, const limber_calibration *record) {
    const fit_problem *problem = &learner->problem;
    fit *all_free = &learner->fit[HYPOTHESIS_ALL_FREE];
    *all_free = learner->fit[HYPOTHESIS_NO_SLIP];
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        limber_role role = record->tracker[i].role;
        const tracker_estimate *estimate = &learner->estimates[i];
        bool is_firm = estimate->is_posed || estimate->agreeing_batches >= 1 || estimate->is_unverified;
        if (!is_followed(&record->tracker[i]) || !is_firm || 2 * lb_samples_with(problem, role) < problem->count)
            continue;
        all_free->free |= role_bit(role);
        all_free->believed &= ~role_bit(role);
        transform guessed = lb_guessed_mount(problem, role);
        if (change_between(learner, &record->tracker[i], all_free->geometry.device[role], guessed) > FAR_OFF)
            all_free->geometry.device[role] = guessed;
    }
    return all_free->free != all_free->believed;
}

// Frees only the mounts that moved far when all were free, and returns whether there is any.
static bool start_suspects(learner *learner, const limber_calibration *record) {
    const fit *all_free = &learner->fit[HYPOTHESIS_ALL_FREE];
    fit *suspects_free = &learner->fit[HYPOTHESIS_SUSPECTS];
    *suspects_free = learner->fit[HYPOTHESIS_NO_SLIP];
    for (const recorded_tracker *tracker = record->tracker; tracker < record->tracker + record->tracker_count;
         tracker++) {
        limber_role role = tracker->role;
        transform believed = learner->problem.belief.mean.device[role], moved = all_free->geometry.device[role];
        if (!(all_free->free & ~all_free->believed & role_bit(role)) ||
            change_between(learner, tracker, believed, moved) < SUSPECT_CHANGE)
            continue;
        learner->suspects |= role_bit(role);
        suspects_free->geometry.device[role] = moved;
    }
    suspects_free->free |= learner->suspects;
    suspects_free->believed &= ~learner->suspects;
    return learner->suspects != 0;
}

// Works out the belief that would follow if nothing has slipped. update.c adopts it only if no slip is suspected.
static void prepare_belief(learner *learner, const limber_calibration *record) {
    const fit *no_slip = &learner->fit[HYPOTHESIS_NO_SLIP];
    learner->learned = learner->problem.belief;
    memcpy(learner->learned_joints, record->joint, sizeof record->joint);
    if (no_slip->free & learner->followed)
        lb_belief_learn_mounts(&learner->learned, &no_slip->geometry, learner->normal.factor);
    if (no_slip->free != 0)
        return;
    lb_belief_note_costs(&learner->learned, no_slip->joint_cost, learner->problem.novelty);
    lb_belief_learn_joints(&learner->learned, &no_slip->geometry, learner->normal.information, learner->normal.factor,
                           learner->learned_joints);
}

bool lb_learner_step_fits(learner *learner, const preferences *prefs, const limber_calibration *record) {
    fit *fit = &learner->fit[learner->hypothesis];
    lb_fit_step(fit, &learner->problem, &learner->normal);
    if (++learner->steps < MOST_STEPS && fit->predicted_gain > LEAST_PREDICTED_GAIN)
        return false;
    learner->steps = 0;
    if (learner->hypothesis == HYPOTHESIS_NO_SLIP && learner->problem.count == BATCH_SIZE)
        prepare_belief(learner, record);
    learner->hypothesis++;
    if (learner->hypothesis == HYPOTHESIS_ALL_FREE)
        return prefs->slips == SLIPS_IGNORE || !start_all_free(learner, record);
    return learner->hypothesis == HYPOTHESIS_COUNT || !start_suspects(learner, record);
}
