#include "track/calibration/watch.h"

#define SAMPLE_PERIOD 0.1f  // Seconds.
#define OLDEST_SAMPLE 0.02f // A pose that is later than this would look like a slip.
#define LEAST_NOVELTY 0.03f // Metres that some device must have moved since the last sample that was kept.
#define PLANTED_STEP 0.008f // Metres between samples.
#define UPRIGHT_SHARE 0.88f // Of the eye height.

enum { MOST_STEPS = 24 };
// For another step to be worth its time, the last must have promised this much, or turned by these radians.
#define LEAST_PROMISE 0.03f
#define LEAST_TURN 0.03f

// ---- Samples ----

static void note(sample *sample, limber_role role, const sighting *seen, transform in_stance) {
    if (!seen || !seen->is_tracked || seen->age > OLDEST_SAMPLE)
        return;
    sample->motion[role] = transform_mul(seen->pose, transform_inverse(in_stance));
    sample->present |= role_bit(role);
}

static sample take_sample(const census *census, const limber_calibration *record) {
    const sighting *head = &census->device[SEEN_HEAD];
    sample taken = {.is_upright = !record->seated && head->is_tracked &&
                                  head->pose.position.y > UPRIGHT_SHARE * record->eye_height.metres};
    note(&taken, LIMBER_ROLE_HEAD, head, record->head);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        if (record->has_hand[side] && lb_census_is_near(census, SEEN_WRISTS + side))
            note(&taken, hand_role(side), &census->device[SEEN_WRISTS + side], record->wrist[side]);
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const recorded_tracker *tracker = &record->tracker[i];
        const sighting *seen = lb_census_find(census, tracker);
        if (tracker->role != LIMBER_ROLE_UNKNOWN && seen && !(seen->is_left_behind && !is_followed(tracker)))
            note(&taken, tracker->role, seen, tracker->pose);
    }
    return taken;
}

// How far a tracker's joint has moved between two samples, or infinity if either lacks it.
static float travel(const sample *a, const sample *b, const vec3 *joint, limber_role role) {
    vec3 point = joint[lb_role_joint(role)];
    if (!(a->present & b->present & role_bit(role)))
        return INFINITY;
    return vec3_distance(transform_point(a->motion[role], point), transform_point(b->motion[role], point));
}

static bool is_novel(const watch *watch, const sample *taken) {
    const sample *kept = &watch->evidence.batch[(watch->sample_count + BATCH_SIZE - 1) % BATCH_SIZE];
    if (taken->planted & ~kept->planted)
        return true;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        if (taken->present & role_bit(role) && travel(taken, kept, watch->evidence.belief.joint, role) > LEAST_NOVELTY)
            return true;
    return false;
}

// Still, and flat on the floor. A tracker that is both raised and tilted is on tiptoe, and either alone may be a slip.
static bool is_planted(const watch *watch, const sample *taken, const limber_calibration *record, limber_role foot) {
    if (!(travel(taken, &watch->last, watch->evidence.belief.joint, foot) < PLANTED_STEP))
        return false;
    vec3 place = record->tracker[lb_record_find(record, foot)].pose.position;
    float rise = transform_point(taken->motion[foot], place).y - place.y;
    return rise < (quat_up(taken->motion[foot].rotation).y > 0.97f ? 0.1f : 0.012f);
}

static void gather(watch *watch, const census *census, const limber_calibration *record) {
    sample taken = take_sample(census, record);
    for (limber_role foot = LIMBER_ROLE_LEFT_FOOT; foot <= LIMBER_ROLE_RIGHT_FOOT; foot++)
        taken.planted |= is_planted(watch, &taken, record, foot) ? role_bit(foot) : 0;
    watch->last = taken;
    if (is_novel(watch, &taken))
        watch->evidence.batch[watch->sample_count++] = taken;
}

// ---- Explanations ----

// A strap that works loose goes round the body. A tracker that is tilted has been put on again, where it was before.
static vec3 likely_pivot(const watch *watch, const limber_calibration *record, limber_role role) {
    const dossier *own = &watch->dossier[role];
    bool is_tilted = own->suspicion > 0 && quat_up(own->slip.rotation).y < 0.9f;
    if (is_tilted || left_role(role) == LIMBER_ROLE_LEFT_FOOT)
        return record->tracker[lb_record_find(record, role)].pose.position;
    return watch->innocent.joint[lb_role_joint(role)];
}

static void start_trial(watch *watch, const vec3 joint[JOINT_COUNT], limber_role suspect) {
    watch->trial = (fit){.suspect = suspect, .slip = TRANSFORM_IDENTITY};
    memcpy(watch->trial.joint, joint, sizeof watch->trial.joint);
    watch->steps = 0;
}

static void keep_trial(watch *watch) {
    const fit *trial = &watch->trial;
    if (trial->suspect == LIMBER_ROLE_UNKNOWN) {
        watch->innocent = watch->guilty = *trial;
        watch->runner_up_cost = trial->cost;
        lb_belief_update(&watch->learned, trial, &watch->information, &watch->factor, watch->learned_joints);
        return;
    }
    watch->runner_up_cost = minf(watch->runner_up_cost, maxf(trial->cost, watch->guilty.cost));
    if (trial->cost < watch->guilty.cost)
        watch->guilty = *trial;
}

// No slip can lower the cost by more than its tracker's strain.
static limber_role next_suspect(const watch *watch) {
    limber_role role = watch->trial.suspect == LIMBER_ROLE_UNKNOWN ? LIMBER_ROLE_HIPS : watch->trial.suspect + 1;
    while (role < LIMBER_ROLE_COUNT && watch->innocent.strain[role] < LEAST_GAIN && !watch->dossier[role].settling)
        role++;
    return role;
}

static bool is_worth_another_step(const watch *watch) {
    const fit *trial = &watch->trial;
    if (trial->suspect == LIMBER_ROLE_UNKNOWN)
        return trial->promise > LEAST_PROMISE;
    // Half a turn out, the cost is high but nearly level, so only a tracker with little strain is let off quickly.
    bool is_let_off = watch->innocent.cost - trial->cost + 2 * trial->promise < LEAST_GAIN &&
                      trial->strain[trial->suspect] < 4 * LEAST_GAIN && !watch->dossier[trial->suspect].settling;
    return !is_let_off && (watch->steps == 1 || trial->promise > LEAST_PROMISE || trial->last_turn > LEAST_TURN);
}

// Returns whether the batch has now been tried every way.
static bool explain(watch *watch, const limber_calibration *record) {
    lb_fit_step(&watch->trial, &watch->evidence, &watch->information, &watch->factor);
    if (++watch->steps < MOST_STEPS && is_worth_another_step(watch))
        return false;
    keep_trial(watch);
    limber_role suspect = next_suspect(watch);
    if (suspect == LIMBER_ROLE_COUNT)
        return true;
    start_trial(watch, watch->innocent.joint, suspect);
    watch->trial.pivot = likely_pivot(watch, record, suspect);
    return false;
}

static void start(watch *watch, const limber_calibration *record) {
    memset(watch, 0, sizeof *watch);
    watch->is_started = true;
    lb_links_make(record, &watch->evidence.links);
    lb_belief_start(&watch->evidence.belief, record);
}

watch_news lb_watch_step(watch *watch, const census *census, const preferences *prefs, float seconds,
                         limber_calibration *record) {
    if (lb_record_roles(record) == 0 || (!prefs->refine && prefs->slips == SLIPS_IGNORE))
        return (watch_news){0};
    if (!watch->is_started)
        start(watch, record);
    if (watch->sample_count == BATCH_SIZE) {
        if (!explain(watch, record))
            return (watch_news){0};
        watch->sample_count = 0;
        watch->last.present = 0;
        return lb_watch_judge(watch, prefs, record);
    }
    watch->sample_due_in -= seconds;
    if (watch->sample_due_in <= 0) {
        watch->sample_due_in = maxf(watch->sample_due_in + SAMPLE_PERIOD, SAMPLE_PERIOD / 2);
        gather(watch, census, record);
        if (watch->sample_count == BATCH_SIZE)
            start_trial(watch, watch->evidence.belief.joint, LIMBER_ROLE_UNKNOWN);
    }
    return (watch_news){0};
}
