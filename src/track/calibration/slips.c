// Weighs what an explained batch says against each tracker's mount, and mends one that has slipped. Costs are a fit's,
// for one tracker.
#include "track/calibration/watch.h"

#define LEAST_GAIN 1.5f   // By which mending a slip must lower the cost, besides what flesh accounts for.
#define TELLING_LEAD 0.5f // Of the bone on the other side of the joint, as a log-likelihood a sample.

// In tolerances.
#define SURE_SLIP 1.4f      // From here on, all that anatomy gains counts.
#define BEYOND_POSTURE 2.5f // Up to here, the guesses may be wrong about one posture for as long as it is held.
#define GROSS 5.0f

// One batch can add only part of a conviction, since it may be an odd moment: a dancer on her points, a head turned
// aside. There is no such limit for a mount that has never fitted, once the record is known to be stale.
#define CONVICTION 3.0f
#define HASTY_CONVICTION 2.0f
#define PLAIN 1.0f // Of one batch, before it is limited.
#define SUSPICION_A_GAIN 0.3f
#define MOST_SUSPICION_A_BATCH 1.1f
#define MOST_IF_UNPROVEN 1.5f
#define POSTURE_SHARE 0.5f    // Of those, for a change that a posture could explain.
#define ODD_MOMENT_SHARE 0.2f // And for a batch in which all the other trackers look as if they had slipped too.
#define SAME_STORY 0.6f       // The share of a slip by which the next batch's may differ from it.
#define STEADY_MISFIT 0.5f    // The least share of its present misfit that a stale mount has had all along.

// What these samples hold against one tracker.
typedef struct charge {
    transform mount;     // That they would give it.
    float size;          // Of that change, in tolerances.
    float suspicion;     // That they would add as a whole batch, with no limit.
    bool may_be_posture; // Rather than a slip.
    bool shows_stale;    // The mount has always been this wrong, and no posture explains it.
} charge;

static bool is_suspect(const watch *watch, limber_role role) {
    return (watch->suspects & role_bit(role)) != 0;
}

// Whether a tracker is followed, and in enough of the samples to be judged by them.
static bool is_heard(const watch *watch, const recorded_tracker *tracker) {
    return is_followed(tracker) && 2 * lb_samples_with(&watch->evidence, tracker->role) >= watch->evidence.count;
}

static float suspicion_of(const watch *watch, const dossier *own, const recorded_tracker *tracker) {
    limber_role role = tracker->role;
    if (!is_suspect(watch, role))
        return 0;
    if (!own->is_unproven && lb_rival_lead(&watch->evidence, role, own->is_posed) > TELLING_LEAD)
        return 0; // It has not slipped, but is on another bone.
    const fit *kept = &watch->fit[TRIAL_KEPT], *accused = &watch->fit[TRIAL_ACCUSED];
    float size = change_between(watch, tracker, watch->evidence.belief.mean.device[role], accused->stance.device[role]);
    float gain = (kept->strain[role] - accused->strain[role]) * ramp(size, 1, SURE_SLIP) +
                 (kept->oddness[role] - accused->oddness[role]) * (1 - 1 / maxf(size, 1));
    return SUSPICION_A_GAIN * maxf(gain - LEAST_GAIN, 0);
}

static charge charge_against(const watch *watch, const dossier *own, const recorded_tracker *tracker) {
    charge made = {.mount = watch->fit[TRIAL_ACCUSED].stance.device[tracker->role]};
    made.size = change_between(watch, tracker, tracker->pose, made.mount);
    made.suspicion = suspicion_of(watch, own, tracker);
    made.may_be_posture = lb_mount_change_may_be_posture(tracker, tracker->pose, made.mount);
    bool is_steady = own->least_misfit == 0 || own->least_misfit > STEADY_MISFIT * made.size;
    made.shows_stale = own->is_unproven && made.suspicion > PLAIN && is_steady && !made.may_be_posture;
    return made;
}

// A record is stale if one mount that has never fitted is grossly wrong, or most are plainly so for a whole batch.
static bool is_stale(const charge *charges, uint32_t count, int heard, bool is_whole) {
    int plain = 0;
    for (const charge *charge = charges; charge < charges + count; charge++) {
        if (charge->shows_stale && charge->size > GROSS)
            return true;
        plain += charge->shows_stale;
    }
    return is_whole && plain > 1 && 2 * plain > heard;
}

// Straps slip one at a time. So the more of the others seem to have, the likelier it is that the posture misleads.
static float credence(const watch *watch, const limber_calibration *record, const charge *charges, uint32_t index) {
    float others = 0, misled = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        if (i == index || !is_heard(watch, &record->tracker[i]))
            continue;
        others++;
        if (is_suspect(watch, record->tracker[i].role) && (!watch->dossier[i].is_unproven || charges[i].may_be_posture))
            misled++;
    }
    return 1 / lerp(1, 1 / ODD_MOMENT_SHARE, misled / maxf(others, 1));
}

// A true slip stays as it is, so only batches that tell the same story add up.
static float suspicion_before(const watch *watch, const dossier *own, const recorded_tracker *tracker,
                              const charge *charge) {
    bool is_same =
        own->suspicion > 0 && change_between(watch, tracker, own->suspected, charge->mount) < SAME_STORY * charge->size;
    return is_same ? own->suspicion : 0;
}

// However long one posture is held, it overturns only a mount that is far out and has never fitted.
static float suspicion_added(const watch *watch, const dossier *own, const charge *charge, float credence) {
    float most = (own->is_unproven ? MOST_IF_UNPROVEN : MOST_SUSPICION_A_BATCH) * credence;
    float movement = own->is_unproven && charge->size > BEYOND_POSTURE ? movement_in(watch) : watch->evidence.worth;
    if (charge->may_be_posture)
        return minf(charge->suspicion, POSTURE_SHARE * most) * movement;
    return minf(charge->suspicion * movement, most);
}

// Returns whether the record changed.
static bool convict(watch *watch, const preferences *prefs, dossier *own, recorded_tracker *tracker, transform mount) {
    bool was_sure = is_relied_on(own);
    bool is_news = was_sure && tracker->state == LIMBER_TRACKER_WORN;
    if (is_news) {
        own->has_slipped = true;
        own->slip_distance = vec3_distance(mount.position, tracker->pose.position);
        own->slip_angle = quat_angle_between(mount.rotation, tracker->pose.rotation);
        own->checked = 0;
        tracker->state = LIMBER_TRACKER_SLIPPED;
    }
    if (was_sure && prefs->slips != SLIPS_CORRECT)
        return is_news;
    note_reliance(own, tracker);
    own->must_requalify = own->is_unproven && watch->is_stale;
    forget_mount(own, tracker);
    lb_watch_remount(watch, own, tracker, mount, false);
    return true;
}

// Whether a mount that was mended now looks much more like the one that it replaced.
static bool was_mistake(const watch *watch, const dossier *own, const recorded_tracker *tracker, const charge *charge) {
    if (own->is_posed || !own->was_posed || !is_suspect(watch, tracker->role))
        return false;
    float change = change_between(watch, tracker, own->posed, charge->mount);
    return change < 1 && 2 * change < charge->size;
}

// For a mount that has nothing against it. Returns whether the record, or the one to save, changed.
static bool acquit(const watch *watch, dossier *own, recorded_tracker *tracker) {
    own->checked += watch->evidence.count == BATCH_SIZE ? movement_in(watch) : 0;
    if (own->is_pose_kept && own->checked >= (watch->is_stale ? PROBATION : LONG_PROBATION)) {
        own->is_pose_kept = false;
        return true;
    }
    if (tracker->state != LIMBER_TRACKER_SLIPPED || own->checked < PROBATION)
        return false;
    tracker->state = LIMBER_TRACKER_WORN;
    return true;
}

static bool try_tracker(watch *watch, const preferences *prefs, dossier *own, recorded_tracker *tracker,
                        const charge *charge, float credence) {
    bool is_hasty = own->is_unproven && watch->is_stale;
    float added = is_hasty ? charge->suspicion : suspicion_added(watch, own, charge, credence);
    float share = (float)watch->evidence.count / BATCH_SIZE;
    float suspicion = charge->suspicion > 0 ? suspicion_before(watch, own, tracker, charge) + added * share : 0;

    own->is_unproven = own->is_unproven && is_suspect(watch, tracker->role) && own->checked < PROBATION;
    float least = own->least_misfit > 0 ? minf(own->least_misfit, charge->size) : charge->size;
    own->least_misfit = own->is_unproven ? least : 0;
    if (watch->evidence.count == BATCH_SIZE) {
        own->suspected = charge->mount;
        own->suspicion = minf(suspicion, CONVICTION);
    }
    if (charge->suspicion == 0)
        return acquit(watch, own, tracker);
    if (suspicion >= (is_hasty ? HASTY_CONVICTION : CONVICTION))
        return is_explained(&watch->fit[TRIAL_ACCUSED], tracker->role) &&
               convict(watch, prefs, own, tracker, charge->mount);
    own->checked = tracker->state == LIMBER_TRACKER_SLIPPED ? 0 : own->checked;
    return false;
}

bool lb_watch_find_slips(watch *watch, const preferences *prefs, limber_calibration *record, bool *is_uneasy) {
    charge charges[MOST_TRACKERS] = {0};
    int heard = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        if (!is_heard(watch, &record->tracker[i]))
            continue;
        charges[i] = charge_against(watch, &watch->dossier[i], &record->tracker[i]);
        heard++;
    }
    bool is_whole = watch->evidence.count == BATCH_SIZE;
    watch->is_stale = watch->is_stale || is_stale(charges, record->tracker_count, heard, is_whole);
    bool has_changed = false;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        dossier *own = &watch->dossier[i];
        if (!is_heard(watch, tracker))
            continue;
        bool is_undone = was_mistake(watch, own, tracker, &charges[i]);
        *is_uneasy = *is_uneasy || is_undone || charges[i].suspicion > 0;
        if (is_undone)
            lb_watch_remount(watch, own, tracker, own->posed, true);
        has_changed |=
            is_undone || try_tracker(watch, prefs, own, tracker, &charges[i], credence(watch, record, charges, i));
    }
    return has_changed;
}
