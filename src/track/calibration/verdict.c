// What the watch learns from a batch that it has explained: mounts, joints, and which bone carries a tracker.
#include "track/calibration/watch.h"

#define MENDED_DOUBT 0.25f // Radians.

// In tolerances.
#define BORNE_OUT 0.7f // From the mount that a pose showed.
#define LEAST_MOUNT_NEWS 0.08f

#define LEAST_JOINT_NEWS 0.005f // Metres, or radians for a hinge.

// Log-likelihoods, for the bone on the other side of a joint.
#define LEAD_WORTH 4.0f
#define MOST_LEAD_A_BATCH 5.0f
#define CLEAR_LEAD 3.0f

enum { LEAST_SAMPLES = 4 };

void lb_watch_remount(watch *watch, dossier *own, recorded_tracker *tracker, transform pose, bool is_posed) {
    tracker->pose = pose;
    tracker->state = LIMBER_TRACKER_WORN;
    own->is_posed = is_posed;
    own->is_pose_kept = own->is_pose_kept && !is_posed;
    own->suspicion = 0;
    lb_belief_set_mount(&watch->evidence.belief, tracker->role, pose, MENDED_DOUBT);
}

// Returns whether the record changed enough to tell.
static bool learn_mount(watch *watch, dossier *own, recorded_tracker *tracker) {
    limber_role role = tracker->role;
    const fit *kept = &watch->fit[TRIAL_KEPT];
    transform fitted = kept->stance.device[role];
    if (lb_samples_with(&watch->evidence, role) < LEAST_SAMPLES || !is_explained(kept, role))
        return false;
    // Anatomy shows a small change well, and guesses alone do not.
    bool is_guessed = own->was_posed && !lb_links_tie_to_tracker(&watch->evidence.links, role);
    transform mended = is_guessed ? lb_mount_mend(watch->evidence.bone[role], tracker, own->posed, fitted) : fitted;
    if (own->was_posed && change_between(watch, tracker, own->posed, fitted) < BORNE_OUT)
        lb_watch_remount(watch, own, tracker, own->posed, true);
    else if (!is_followed(tracker))
        lb_watch_remount(watch, own, tracker, fitted, false);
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
        float lead = LEAD_WORTH * movement_in(watch) * lb_rival_lead(&watch->evidence, tracker->role, own->is_posed);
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
    bool is_uneasy = false;
    bool has_changed = lb_watch_find_slips(watch, prefs, record, &is_uneasy);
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
