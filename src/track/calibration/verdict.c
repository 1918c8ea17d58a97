// What the watch makes of a batch that it has explained.
#include "track/calibration/segments.h"
#include "track/calibration/watch.h"

// One batch can add only part of a conviction, since it may be an odd moment, or have the slip in its middle.
#define CONVICTION 3.0f
#define SUSPICION_A_GAIN 0.6f
#define MOST_SUSPICION_A_BATCH 2.0f
#define CLEAR_LEAD 0.2f       // The share of its gain by which a suspect must beat the next, to be corrected.
#define MOST_STRAIN_LEFT 6.0f // After a slip that explains the batch.
#define MOST_TURN_SPREAD 0.3f // Radians.
#define LONGEST_SLIDE 0.1f    // Metres away from its joint.

enum { SETTLING_BATCHES = 6, QUIET_BATCHES = 3, VOTES_TO_OVERRULE = 40 };

#define LEAST_NEWS 0.005f // Metres, or radians for a hinge.

static recorded_tracker *tracker_with(limber_calibration *record, limber_role role) {
    return &record->tracker[lb_record_find(record, role)];
}

// Returns whether a tracker was found to be on the other side of its joint.
static bool count_votes(watch *watch, limber_calibration *record) {
    bool is_overruled = false;
    for (recorded_tracker *tracker = record->tracker; tracker < record->tracker + record->tracker_count; tracker++) {
        int *votes = &watch->dossier[tracker->role].votes_above;
        for (int i = 0; i < BATCH_SIZE && tracker->state == LIMBER_TRACKER_WORN; i++) {
            *votes += lb_segment_vote(&watch->evidence.batch[i], watch->evidence.belief.joint, record, tracker);
            *votes = (int)clamp((float)*votes, -4 * VOTES_TO_OVERRULE, 4 * VOTES_TO_OVERRULE);
        }
        if ((tracker->is_above ? -*votes : *votes) >= VOTES_TO_OVERRULE) {
            tracker->is_above = !tracker->is_above;
            is_overruled = true;
        }
    }
    return is_overruled;
}

// Returns whether the record changed enough to tell.
static bool learn(watch *watch, const preferences *prefs, limber_calibration *record) {
    watch->evidence.belief = watch->learned;
    float change = 0;
    for (int i = 0; i < JOINT_COUNT; i++) {
        change = maxf(change, vec3_distance(record->joint[i].place, watch->learned_joints[i].place));
        change = maxf(change, vec3_distance(record->joint[i].spread, watch->learned_joints[i].spread));
    }
    if (!prefs->refine || !(change > LEAST_NEWS))
        return false;
    memcpy(record->joint, watch->learned_joints, sizeof record->joint);
    return true;
}

// A tracker that was in trouble is trusted again once it has fitted the body for a while.
static bool pardon(watch *watch, limber_calibration *record) {
    bool has_changed = false;
    for (recorded_tracker *tracker = record->tracker; tracker < record->tracker + record->tracker_count; tracker++) {
        dossier *own = &watch->dossier[tracker->role];
        float strain = watch->innocent.strain[tracker->role];
        bool is_troubled = tracker->state == LIMBER_TRACKER_SLIPPED || tracker->state == LIMBER_TRACKER_STALE;
        bool is_quiet = strain > 0 && strain < MOST_STRAIN_LEFT && own->suspicion == 0;
        own->quiet_batches = is_troubled && is_quiet ? own->quiet_batches + 1 : 0;
        if (own->quiet_batches >= QUIET_BATCHES) {
            tracker->state = LIMBER_TRACKER_WORN;
            has_changed = true;
        }
    }
    return has_changed;
}

// Where the tracker would have been in the calibration pose, had it been strapped as it is now.
static transform slipped_pose(const recorded_tracker *tracker, const fit *guilty) {
    transform pose = transform_mul(transform_inverse(guilty->slip), tracker->pose);
    return (transform){pose.position, quat_normalize(pose.rotation)};
}

// Whether the slip is pinned down, and leaves the tracker on the body.
static bool is_believable(const fit *guilty, const recorded_tracker *tracker) {
    vec3 joint = guilty->joint[lb_role_joint(tracker->role)];
    return guilty->turn_spread < MOST_TURN_SPREAD && vec3_distance(slipped_pose(tracker, guilty).position, joint) <
                                                         vec3_distance(tracker->pose.position, joint) + LONGEST_SLIDE;
}

// Whether it also explains the batch, as no other tracker's would.
static bool is_proven(const watch *watch, const recorded_tracker *tracker) {
    const fit *guilty = &watch->guilty;
    return is_believable(guilty, tracker) && guilty->strain[guilty->suspect] < MOST_STRAIN_LEFT &&
           watch->runner_up_cost - guilty->cost > CLEAR_LEAD * (watch->innocent.cost - guilty->cost);
}

static void convict(watch *watch, const preferences *prefs, limber_calibration *record, watch_news *news) {
    const fit *guilty = &watch->guilty;
    recorded_tracker *tracker = tracker_with(record, guilty->suspect);
    transform pose = slipped_pose(tracker, guilty);
    if (tracker->state != LIMBER_TRACKER_SLIPPED) {
        *news = (watch_news){true, guilty->suspect, vec3_distance(pose.position, tracker->pose.position),
                             quat_angle_between(pose.rotation, tracker->pose.rotation)};
        tracker->state = tracker->state == LIMBER_TRACKER_WORN ? LIMBER_TRACKER_SLIPPED : tracker->state;
    }
    if (prefs->slips != SLIPS_CORRECT || !is_proven(watch, tracker))
        return;
    tracker->pose = pose;
    tracker->state = LIMBER_TRACKER_WORN;
    watch->dossier[guilty->suspect] = (dossier){.settling = SETTLING_BATCHES};
    news->has_changed = true;
}

// Keeps a running mean, which the first correction began. Returns whether this batch added to it.
static bool settle(const watch *watch, recorded_tracker *tracker) {
    if (!is_believable(&watch->guilty, tracker))
        return false;
    float share = 1.5f / (float)(SETTLING_BATCHES + 2 - watch->dossier[tracker->role].settling);
    tracker->pose = transform_blend(tracker->pose, slipped_pose(tracker, &watch->guilty), share);
    return true;
}

// How far a slip moves what lies about its pivot, in metres.
static float size_of(transform slip, vec3 pivot) {
    return vec3_distance(transform_point(slip, pivot), pivot) +
           0.15f * quat_angle_between(slip.rotation, QUAT_IDENTITY);
}

// A true slip stays as it is, so only batches that tell the same story add up.
static void accuse(dossier *own, const fit *guilty, float gain) {
    float change = size_of(transform_mul(transform_inverse(own->slip), guilty->slip), guilty->pivot);
    bool is_same_story = change < 0.6f * size_of(guilty->slip, guilty->pivot);
    float added = minf(SUSPICION_A_GAIN * (gain - LEAST_GAIN), MOST_SUSPICION_A_BATCH);
    own->suspicion = clamp((is_same_story ? own->suspicion : 0) + added, 0, CONVICTION);
    own->slip = guilty->slip;
}

// Returns whether any tracker is under suspicion, or still settling.
static bool weigh_suspects(watch *watch) {
    bool is_uneasy = false;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        dossier *own = &watch->dossier[role];
        if (role == watch->guilty.suspect && !own->settling)
            accuse(own, &watch->guilty, watch->innocent.cost - watch->guilty.cost);
        else
            own->suspicion = maxf(own->suspicion - 1, 0);
        is_uneasy = is_uneasy || own->suspicion > 0 || own->settling > 0;
        own->settling -= own->settling > 0;
    }
    return is_uneasy;
}

watch_news lb_watch_judge(watch *watch, const preferences *prefs, limber_calibration *record) {
    watch_news news = {0};
    if (!isfinite(watch->innocent.cost + watch->guilty.cost))
        return news;
    if (prefs->refine && count_votes(watch, record)) {
        watch->is_started = false;
        return (watch_news){.has_changed = true};
    }
    limber_role suspect = watch->guilty.suspect;
    news.has_changed = watch->dossier[suspect].settling > 0 && settle(watch, tracker_with(record, suspect));
    if (!weigh_suspects(watch))
        news.has_changed = learn(watch, prefs, record);
    else if (watch->dossier[suspect].suspicion >= CONVICTION && prefs->slips != SLIPS_IGNORE)
        convict(watch, prefs, record, &news);
    news.has_changed = pardon(watch, record) || news.has_changed;
    return news;
}
