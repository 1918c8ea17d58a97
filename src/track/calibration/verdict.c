// What the watch makes of a batch that it has explained. Costs are a fit's, for one tracker.
#include "track/calibration/flesh.h"
#include "track/calibration/watch.h"

// Mending a slip must lower the cost by more than the first, besides what flesh accounts for, and leave no more than
// the second.
#define LEAST_GAIN 1.5f
#define MOST_COST_LEFT 22.0f
#define SURE_SLIP 1.4f // In tolerances. From here on, all that anatomy gains counts.

// One batch can add only part of a conviction, since it may be an odd moment: a dancer on her points, a head turned
// aside. There is no such limit for a mount that has never fitted, if it is grossly wrong or not the only one.
#define CONVICTION 3.0f
#define HASTY_CONVICTION 2.0f
#define GROSS 5.0f // In tolerances.
#define SUSPICION_A_GAIN 0.3f
#define MOST_SUSPICION_A_BATCH 1.1f
#define MOST_IF_UNPROVEN 1.5f
#define POSTURE_SHARE 0.5f // Of those, for a change that a posture could explain.
#define STILL_SHARE 0.25f  // Of the suspicion, for a batch with no movement in it.
#define SAME_STORY 0.6f    // The share of a slip by which the next batch's may differ from it.
#define MENDED_DOUBT 0.25f // Radians.
#define BORNE_OUT 0.7f     // In tolerances, from the mount that a pose showed.
#define LEAST_MOUNT_NEWS 0.08f
#define LEAST_JOINT_NEWS 0.005f // Metres, or radians for a hinge.

// Log-likelihoods, for the bone on the other side of a joint.
#define TELLING_LEAD 0.5f // For each sample.
#define LEAD_WORTH 4.0f
#define MOST_LEAD_A_BATCH 5.0f
#define CLEAR_LEAD 3.0f

enum { LEAST_SAMPLES = 4 };

static float cost_of(const fit *fit, limber_role role) {
    return fit->strain[role] + fit->oddness[role];
}

static float change_between(const watch *watch, const recorded_tracker *tracker, transform from, transform to) {
    return lb_mount_change(watch->evidence.bone[tracker->role], tracker, from, to);
}

// ---- Slips ----

// What these samples add to the suspicion of a tracker, as if they were a whole batch.
static float accuse(const watch *watch, const dossier *own, const recorded_tracker *tracker) {
    limber_role role = tracker->role;
    const fit *accused = &watch->fit[TRIAL_ACCUSED];
    if (!(watch->suspects & role_bit(role)))
        return 0;
    if (!own->is_unproven && lb_rival_lead(&watch->evidence, role, own->is_posed) > TELLING_LEAD)
        return 0; // It has not slipped, but is on another bone.
    float size = change_between(watch, tracker, watch->evidence.belief.mean.device[role], accused->stance.device[role]);
    const fit *kept = &watch->fit[TRIAL_KEPT];
    float gain = (kept->strain[role] - accused->strain[role]) * ramp(size, 1, SURE_SLIP) +
                 (kept->oddness[role] - accused->oddness[role]) * (1 - 1 / maxf(size, 1));
    return SUSPICION_A_GAIN * maxf(gain - LEAST_GAIN, 0);
}

// A true slip stays as it is, so only batches that tell the same story add up.
static float suspicion_before(const watch *watch, const dossier *own, const recorded_tracker *tracker) {
    transform moved = watch->fit[TRIAL_ACCUSED].stance.device[tracker->role];
    float size = change_between(watch, tracker, tracker->pose, moved);
    bool is_same = own->suspicion > 0 && change_between(watch, tracker, own->suspected, moved) < SAME_STORY * size;
    return is_same ? own->suspicion : 0;
}

static void remount(watch *watch, dossier *own, recorded_tracker *tracker, transform pose, bool is_posed) {
    tracker->pose = pose;
    tracker->state = LIMBER_TRACKER_WORN;
    own->is_posed = is_posed;
    own->suspicion = 0;
    lb_belief_set_mount(&watch->evidence.belief, tracker->role, pose, MENDED_DOUBT);
}

// Returns whether the record changed.
static bool convict(watch *watch, const preferences *prefs, dossier *own, recorded_tracker *tracker) {
    transform moved = watch->fit[TRIAL_ACCUSED].stance.device[tracker->role];
    bool was_sure = is_relied_on(own);
    bool is_news = was_sure && tracker->state == LIMBER_TRACKER_WORN;
    if (is_news) {
        watch->is_stale = watch->is_stale || own->is_unproven;
        own->has_slipped = true;
        own->slip_distance = vec3_distance(moved.position, tracker->pose.position);
        own->slip_angle = quat_angle_between(moved.rotation, tracker->pose.rotation);
        own->checked = 0;
        tracker->state = LIMBER_TRACKER_SLIPPED;
    }
    if (was_sure && prefs->slips != SLIPS_CORRECT)
        return is_news;
    forget_mount(own, tracker);
    remount(watch, own, tracker, moved, false);
    return true;
}

// Whether a mount that was mended now looks much more like the one that it replaced.
static bool was_mistake(const watch *watch, const dossier *own, const recorded_tracker *tracker) {
    limber_role role = tracker->role;
    if (own->is_posed || !own->was_posed || !(watch->suspects & role_bit(role)))
        return false;
    transform moved = watch->fit[TRIAL_ACCUSED].stance.device[role];
    float change = change_between(watch, tracker, own->posed, moved);
    return change < 1 && 2 * change < change_between(watch, tracker, tracker->pose, moved);
}

// Whether most of the trackers have never fitted, and not in ways that a posture explains.
static bool are_most_wrong(const watch *watch, const limber_calibration *record) {
    int wrong = 0, worn = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const recorded_tracker *tracker = &record->tracker[i];
        transform moved = watch->fit[TRIAL_ACCUSED].stance.device[tracker->role];
        worn += lb_samples_with(&watch->evidence, tracker->role) > 0;
        wrong += watch->dossier[i].is_unproven && accuse(watch, &watch->dossier[i], tracker) > 1 &&
                 !lb_mount_change_may_be_posture(tracker, tracker->pose, moved);
    }
    return wrong > 1 && 2 * wrong > worn;
}

// Returns whether the record changed. Sets `is_uneasy` if the tracker is under suspicion.
static bool try_tracker(watch *watch, const preferences *prefs, dossier *own, recorded_tracker *tracker,
                        bool *is_uneasy) {
    limber_role role = tracker->role;
    const evidence *evidence = &watch->evidence;
    if (2 * lb_samples_with(evidence, role) < evidence->count)
        return false;
    float gain = accuse(watch, own, tracker), share = (float)evidence->count / BATCH_SIZE;
    float movement = lerp(STILL_SHARE, 1, evidence->worth);
    transform moved = watch->fit[TRIAL_ACCUSED].stance.device[role];
    bool is_hasty =
        own->is_unproven && (watch->is_stale || change_between(watch, tracker, tracker->pose, moved) > GROSS);
    float most = (own->is_unproven ? MOST_IF_UNPROVEN : MOST_SUSPICION_A_BATCH) *
                 (lb_mount_change_may_be_posture(tracker, tracker->pose, moved) ? POSTURE_SHARE : 1);
    float added = is_hasty ? gain : minf(gain * movement, most);
    float suspicion = gain > 0 ? suspicion_before(watch, own, tracker) + added * share : 0;
    *is_uneasy = *is_uneasy || gain > 0;
    own->is_unproven = own->is_unproven && watch->suspects & role_bit(role) && own->checked < PROBATION;
    if (evidence->count == BATCH_SIZE) {
        own->checked += gain > 0 ? 0 : movement;
        own->suspected = moved;
        own->suspicion = minf(suspicion, CONVICTION);
    }
    if (was_mistake(watch, own, tracker)) {
        remount(watch, own, tracker, own->posed, true);
        *is_uneasy = true;
        return true;
    }
    if (suspicion >= (is_hasty ? HASTY_CONVICTION : CONVICTION))
        return cost_of(&watch->fit[TRIAL_ACCUSED], role) < MOST_COST_LEFT && convict(watch, prefs, own, tracker);
    own->checked = tracker->state == LIMBER_TRACKER_SLIPPED && gain > 0 ? 0 : own->checked;
    if (tracker->state != LIMBER_TRACKER_SLIPPED || gain > 0 || own->checked < PROBATION)
        return false;
    tracker->state = LIMBER_TRACKER_WORN; // It has fitted the body again for a while.
    return true;
}

// ---- Learning ----

// Returns whether the record changed enough to tell.
static bool learn_mount(watch *watch, dossier *own, recorded_tracker *tracker) {
    limber_role role = tracker->role;
    const fit *kept = &watch->fit[TRIAL_KEPT];
    transform fitted = kept->stance.device[role];
    if (lb_samples_with(&watch->evidence, role) < LEAST_SAMPLES || !(cost_of(kept, role) < MOST_COST_LEFT))
        return false;
    // Anatomy shows a small change well, and guesses alone do not.
    bool is_guessed = own->was_posed && !lb_links_tie_to_tracker(&watch->evidence.links, role);
    transform mended = is_guessed ? lb_mount_mend(watch->evidence.bone[role], tracker, own->posed, fitted) : fitted;
    if (own->was_posed && change_between(watch, tracker, own->posed, fitted) < BORNE_OUT)
        remount(watch, own, tracker, own->posed, true);
    else if (!is_followed(tracker))
        remount(watch, own, tracker, fitted, false);
    else if (change_between(watch, tracker, tracker->pose, mended) > LEAST_MOUNT_NEWS)
        tracker->pose = mended;
    else
        return false;
    return true;
}

// Returns whether a tracker was found to be on the other side of its joint. Its place is the same every time, so that
// counts once, and its turning counts for each batch.
static bool review_bones(watch *watch, limber_calibration *record) {
    bool is_overruled = false;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        dossier *own = &watch->dossier[i];
        if (!(watch->evidence.batch[BATCH_SIZE - 1].has_rival & role_bit(tracker->role)))
            continue;
        float lead = LEAD_WORTH * lerp(STILL_SHARE, 1, watch->evidence.worth) *
                     lb_rival_lead(&watch->evidence, tracker->role, own->is_posed);
        own->rival_lead =
            clamp(own->rival_lead + clamp(lead, -MOST_LEAD_A_BATCH, MOST_LEAD_A_BATCH), -MOST_LEAD, MOST_LEAD);
        if (own->rival_lead < rival_cost(own, tracker) + (own->is_posed ? CLEAR_LEAD : CLEAR_LEAD / 2))
            continue;
        own->rival_lead = -own->rival_lead;
        own->suspicion = 0;
        tracker->is_above = !tracker->is_above;
        is_overruled = true;
        if (!own->is_posed)
            own->checked = 0;
    }
    return is_overruled;
}

static bool learn_joints(const watch *watch, limber_calibration *record) {
    float change = 0;
    for (int i = 0; i < JOINT_COUNT; i++) {
        change = maxf(change, vec3_distance(record->joint[i].place, watch->learned_joints[i].place));
        change = maxf(change, vec3_distance(record->joint[i].spread, watch->learned_joints[i].spread));
    }
    if (!(change > LEAST_JOINT_NEWS))
        return false;
    memcpy(record->joint, watch->learned_joints, sizeof record->joint);
    return true;
}

bool lb_watch_judge(watch *watch, const preferences *prefs, limber_calibration *record) {
    if (!isfinite(watch->fit[TRIAL_KEPT].promise))
        return false;
    bool is_whole = watch->evidence.count == BATCH_SIZE;
    if (is_whole && prefs->refine && review_bones(watch, record)) {
        lb_belief_set_joints(&watch->evidence.belief, record);
        return true;
    }
    watch->is_stale = watch->is_stale || are_most_wrong(watch, record);
    bool is_uneasy = false, has_changed = false;
    for (uint32_t i = 0; i < record->tracker_count; i++)
        if (is_followed(&record->tracker[i]))
            has_changed |= try_tracker(watch, prefs, &watch->dossier[i], &record->tracker[i], &is_uneasy);
    if (is_whole && !is_uneasy) {
        watch->evidence.belief = watch->learned;
        has_changed |= prefs->refine && learn_joints(watch, record);
    }
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        if (watch->fit[TRIAL_KEPT].free & role_bit(tracker->role) && !(is_uneasy && is_followed(tracker)))
            has_changed |= learn_mount(watch, &watch->dossier[i], tracker);
    }
    return has_changed;
}
