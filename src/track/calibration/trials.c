// Explains a batch by each hypothesis in turn.
#include "track/calibration/watch.h"

enum { MOST_STEPS = 12 };

#define LEAST_PROMISE 0.05f // Of the last step, for another to be worth its time.
#define LEAST_WORTH 0.02f   // Of a batch in which the user kept still.

// In tolerances. A mount that moves by the first is accused, and from the second a fit might not find its way.
#define SUSPECT 0.8f
#define FAR_OFF 2.5f

void lb_watch_open_trials(watch *watch, const limber_calibration *record) {
    evidence *evidence = &watch->evidence;
    evidence->count = watch->sample_count;
    evidence->worth = maxf((float)watch->novel_count / (float)evidence->count, LEAST_WORTH);
    fit *kept = &watch->fit[TRIAL_KEPT];
    *kept = (fit){0};
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        limber_role role = record->tracker[i].role;
        if (role == LIMBER_ROLE_UNKNOWN)
            continue;
        kept->free |= watch->dossier[i].is_posed ? 0 : role_bit(role);
        if (!is_followed(&record->tracker[i]) && lb_samples_with(evidence, role) > 0)
            lb_belief_set_mount(&evidence->belief, role, lb_guessed_mount(evidence, role), INFINITY);
    }
    kept->stance = evidence->belief.mean;
    kept->believed = kept->free;
    watch->suspects = 0;
    watch->trial = TRIAL_KEPT;
    watch->steps = 0;
}

// Returns whether there is any mount to question. A mount that is still being learned follows the evidence anyway.
static bool start_open(watch *watch, const limber_calibration *record) {
    const evidence *evidence = &watch->evidence;
    fit *open = &watch->fit[TRIAL_OPEN];
    *open = watch->fit[TRIAL_KEPT];
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        limber_role role = record->tracker[i].role;
        const dossier *own = &watch->dossier[i];
        bool is_firm = own->is_posed || own->checked >= 1 || own->is_unproven;
        if (!is_followed(&record->tracker[i]) || !is_firm || 2 * lb_samples_with(evidence, role) < evidence->count)
            continue;
        open->free |= role_bit(role);
        open->believed &= ~role_bit(role);
        transform guessed = lb_guessed_mount(evidence, role);
        if (change_between(watch, &record->tracker[i], open->stance.device[role], guessed) > FAR_OFF)
            open->stance.device[role] = guessed;
    }
    return open->free != open->believed;
}

// Returns whether there is any suspect.
static bool start_accused(watch *watch, const limber_calibration *record) {
    const fit *open = &watch->fit[TRIAL_OPEN];
    fit *accused = &watch->fit[TRIAL_ACCUSED];
    *accused = watch->fit[TRIAL_KEPT];
    for (const recorded_tracker *tracker = record->tracker; tracker < record->tracker + record->tracker_count;
         tracker++) {
        limber_role role = tracker->role;
        transform believed = watch->evidence.belief.mean.device[role], moved = open->stance.device[role];
        if (!(open->free & ~open->believed & role_bit(role)) ||
            change_between(watch, tracker, believed, moved) < SUSPECT)
            continue;
        watch->suspects |= role_bit(role);
        accused->stance.device[role] = moved;
    }
    accused->free |= watch->suspects;
    accused->believed &= ~watch->suspects;
    return watch->suspects != 0;
}

static void draw_lesson(watch *watch, const limber_calibration *record) {
    const fit *kept = &watch->fit[TRIAL_KEPT];
    watch->learned = watch->evidence.belief;
    memcpy(watch->learned_joints, record->joint, sizeof record->joint);
    if (kept->free & watch->followed)
        lb_belief_learn_mounts(&watch->learned, &kept->stance, watch->normal.factor);
    if (kept->free != 0)
        return;
    lb_belief_note_strain(&watch->learned, kept->joint_strain, watch->evidence.worth);
    lb_belief_learn_joints(&watch->learned, &kept->stance, watch->normal.information, watch->normal.factor,
                           watch->learned_joints);
}

bool lb_watch_explain(watch *watch, const preferences *prefs, const limber_calibration *record) {
    fit *fit = &watch->fit[watch->trial];
    lb_fit_step(fit, &watch->evidence, &watch->normal);
    if (++watch->steps < MOST_STEPS && fit->promise > LEAST_PROMISE)
        return false;
    watch->steps = 0;
    if (watch->trial == TRIAL_KEPT && watch->evidence.count == BATCH_SIZE)
        draw_lesson(watch, record);
    watch->trial++;
    if (watch->trial == TRIAL_OPEN)
        return prefs->slips == SLIPS_IGNORE || !start_open(watch, record);
    return watch->trial == TRIAL_COUNT || !start_accused(watch, record);
}
