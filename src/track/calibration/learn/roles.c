// Costs are negative log-likelihoods.
#include "track/calibration/learn/roles.h"

#include "track/calibration/matching.h"

#define MOST_COST 8.0f    // The cap for one sample, which may be a glitch, or a posture that the network never saw.
#define OUT_OF_PLACE 7.0f // From this cost on, a sample says nothing about the tracker's mount.
#define RUNTIME_ROLE_BONUS 6.0f // The bonus for the role that the runtime gives, per effective sample.
#define BIAS_COST 1.0f       // This much of a mean cost may be bias from the strap's position, so it counts only once.
#define CLEAR_MARGIN 4.0f    // By how much the next best matching must cost more.
#define LONE_CHEST_COST 4.5f // A trunk's only tracker is nearly always meant for the hips, however high.

// Samples of a user who keeps still are all alike, so together they count as one. Only novel samples add to that.
#define STILL_WEIGHT 0.1f // In the mean, against 1 for a novel sample.
#define MOST_WEIGHT 50.0f // The mean's memory: five seconds of movement, or half of that for a tracker with no role.
#define FIRST_SAMPLE_GAIN 0.25f // Effective samples that each sample adds, until there is one.
#define NOVEL_SAMPLE_GAIN 0.12f // What each novel sample adds after that.
#define MOST_EFFECTIVE_SAMPLES 6.0f
#define SWITCH_COST_GAIN 0.3f // Added by each novel sample in which the tracker's role is the likeliest.

#define LONG_UNSEEN 5.0f // Seconds. A tracker that is lost for longer may have been strapped on again.

// ---- Each frame ----

// Finds a tracker that was never worn, that has been taken off, or that the runtime now treats as a controller or no
// longer does, which changes its axes. Returns whether the record changed.
static bool check(tracker_estimate *estimate, recorded_tracker *tracker, const device_list *devices) {
    const device_slot *slot = &devices->slot[estimate->device];
    if (!slot->is_tracked || tracker->state == LIMBER_TRACKER_SPARE)
        return false;
    if (slot->is_left_behind && (!slot->has_moved || tracker->state == LIMBER_TRACKER_DOUBTFUL)) {
        tracker->state = LIMBER_TRACKER_SPARE;
        tracker->role = LIMBER_ROLE_UNKNOWN;
        estimate->is_posed = estimate->is_pose_kept = false;
        return true;
    }
    bool has_new_axes = is_hand_role(slot->runtime_role) != is_hand_role(tracker->runtime_role);
    bool is_taken_off = is_followed(tracker) && slot->is_left_behind && lb_device_list_is_far(devices, slot);
    if (tracker->role == LIMBER_ROLE_UNKNOWN || !(has_new_axes || is_taken_off))
        return false;
    tracker->runtime_role = slot->runtime_role;
    forget_mount(estimate, tracker);
    estimate->is_pose_kept = estimate->is_pose_kept && !has_new_axes;
    return true;
}

bool lb_roles_check(tracker_estimate estimates[MOST_TRACKERS], const device_list *devices, limber_calibration *record) {
    bool has_changed = false;
    uint64_t recorded = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const device_slot *slot = lb_device_list_find(devices, &record->tracker[i]);
        estimates[i].device = slot ? (int)(slot - devices->slot) : LIMBER_NONE;
        if (!slot)
            continue;
        recorded |= (uint64_t)1 << (unsigned)estimates[i].device;
        has_changed = check(&estimates[i], &record->tracker[i], devices) || has_changed;
    }
    for (int i = SLOT_TRACKERS; i < devices->count && record->tracker_count < MOST_TRACKERS; i++) {
        if (recorded >> (unsigned)i & 1U || !lb_device_list_is_near(devices, i))
            continue;
        estimates[record->tracker_count] = (tracker_estimate){.device = i};
        record->tracker[record->tracker_count++] =
            tracker_from(&devices->slot[i], LIMBER_TRACKER_DOUBTFUL, TRANSFORM_IDENTITY);
        has_changed = true;
    }
    return has_changed;
}

// ---- Each sample ----

static float cost_of(const site_costs *sites, limber_role role) {
    return minf(sites->of[role][0], sites->of[role][1]);
}

static void accumulate(tracker_estimate *estimate, const site_costs *now, bool is_novel, limber_role held) {
    bool has_role = held != LIMBER_ROLE_UNKNOWN;
    float weight = is_novel || estimate->effective_samples < 1 || !has_role ? 1 : STILL_WEIGHT;
    estimate->weight = minf(estimate->weight + weight, has_role ? MOST_WEIGHT : MOST_WEIGHT / 2);
    estimate->effective_samples =
        minf(estimate->effective_samples +
                 (estimate->effective_samples < 1 ? FIRST_SAMPLE_GAIN : (float)is_novel * NOVEL_SAMPLE_GAIN),
             MOST_EFFECTIVE_SAMPLES);
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        for (int is_above = 0; is_above < 2; is_above++)
            estimate->sites.of[role][is_above] =
                lerp(estimate->sites.of[role][is_above], minf(now->of[role][is_above], MOST_COST),
                     weight / estimate->weight);
    if (is_novel && has_role && cost_of(now, held) == 0)
        estimate->switch_cost = minf(estimate->switch_cost + SWITCH_COST_GAIN, MOST_SWITCH_COST);
}

void lb_roles_accumulate(tracker_estimate estimates[MOST_TRACKERS], const device_sample *sample,
                         const limber_calibration *record) {
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        tracker_estimate *estimate = &estimates[i];
        bool is_seen = is_present(sample, estimate->device);
        estimate->unseen_for = is_seen ? 0 : estimate->unseen_for + SAMPLE_PERIOD;
        estimate->is_in_place = false;
        if (is_seen) {
            site_costs now = lb_guess_site(sample, record->eye_height.metres, estimate->device);
            estimate->is_in_place = cost_of(&now, record->tracker[i].role) < OUT_OF_PLACE;
            if (!is_followed(&record->tracker[i]) || !ignores_guesses(estimate, sample, record->eye_height.metres))
                accumulate(estimate, &now, sample->is_novel, record->tracker[i].role);
        } else if (estimate->unseen_for > LONG_UNSEEN) {
            estimate->weight = estimate->effective_samples = estimate->agreeing_batches = 0;
            estimate->is_unverified = true;
            estimate->switch_cost = minf(estimate->switch_cost, LEAST_SWITCH_COST);
        }
    }
}

// ---- Decisions ----

// The cost of leaving the current role. For the chest it also cancels the cost of being a lone chest tracker, which was
// already overcome when the role was given.
static float cost_to_leave(const tracker_estimate *estimate, const recorded_tracker *tracker) {
    return (estimate->must_requalify ? 0 : maxf(estimate->switch_cost, 1)) +
           (tracker->role == LIMBER_ROLE_CHEST ? LONE_CHEST_COST : 0);
}

// Fills in the tracker's cost for each role. Returns the cheapest, which it would take if there were no other trackers.
static limber_role fill_costs(const tracker_estimate *estimate, const recorded_tracker *tracker, bool is_fixed,
                              bool is_left_behind, float cost[LIMBER_ROLE_COUNT]) {
    float least = MOST_COST;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        least = minf(least, cost_of(&estimate->sites, role));
    limber_role best = LIMBER_ROLE_UNKNOWN;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role = role ? role + 1 : LIMBER_ROLE_HIPS) {
        bool is_labelled = role != LIMBER_ROLE_UNKNOWN && role == tracker->runtime_role;
        float mean = cost_of(&estimate->sites, role) - least, bias = minf(mean, BIAS_COST);
        cost[role] = minf(estimate->effective_samples, 1) * bias +
                     estimate->effective_samples * (mean - bias - (is_labelled ? RUNTIME_ROLE_BONUS : 0));
        if (role == tracker->role && tracker->state != LIMBER_TRACKER_DOUBTFUL)
            cost[role] -= is_fixed ? MOST_EFFECTIVE_SAMPLES * (MOST_COST + RUNTIME_ROLE_BONUS) + MOST_SWITCH_COST
                                   : cost_to_leave(estimate, tracker);
        else if (role != LIMBER_ROLE_UNKNOWN && (estimate->effective_samples < 1 || is_left_behind))
            cost[role] = IMPOSSIBLE;
        best = cost[role] < cost[best] ? role : best;
    }
    return best;
}

static void give_role(tracker_estimate *estimate, recorded_tracker *tracker, limber_role role) {
    bool is_back = estimate->established_role == role;
    estimate->has_slipped = estimate->established_role != LIMBER_ROLE_UNKNOWN && !is_back;
    // A pose showed where the tracker is, even if its role has been in doubt.
    bool keeps_mount = tracker->state == LIMBER_TRACKER_DOUBTFUL && estimate->is_posed && !estimate->has_slipped;
    estimate->established_role = LIMBER_ROLE_UNKNOWN;
    estimate->slip_distance = estimate->slip_angle = 0;
    estimate->switch_cost = CLEAR_MARGIN / 2;
    estimate->other_bone_score = 0;
    tracker->role = role;
    tracker->is_above = is_back ? estimate->was_above : estimate->sites.of[role][1] < estimate->sites.of[role][0];
    tracker->state = LIMBER_TRACKER_WORN;
    estimate->is_unverified = true;
    if (!keeps_mount)
        forget_mount(estimate, tracker);
    estimate->is_pose_kept = estimate->is_pose_kept && is_back;
}

static void take_role(tracker_estimate *estimate, recorded_tracker *tracker, limber_tracker_state state) {
    estimate->is_posed = estimate->is_posed && state == LIMBER_TRACKER_DOUBTFUL;
    estimate->is_pose_kept = estimate->is_pose_kept && state == LIMBER_TRACKER_DOUBTFUL;
    estimate->has_slipped = tracker->is_above = false;
    estimate->switch_cost = 0;
    tracker->role = LIMBER_ROLE_UNKNOWN;
    tracker->state = state;
}

// Applies the best matching to one tracker, and returns whether it changed. `taken` is the set of roles in that
// matching.
static bool act_on(role_choice choice, uint32_t taken, tracker_estimate *estimate, recorded_tracker *tracker) {
    bool is_clear =
        choice.margin >= CLEAR_MARGIN && (estimate->effective_samples >= 1 || tracker->role != LIMBER_ROLE_UNKNOWN);
    bool keeps_role = tracker->state != LIMBER_TRACKER_DOUBTFUL && (is_clear || !estimate->must_requalify);
    estimate->must_requalify = false;
    if (choice.role == tracker->role && keeps_role)
        return false;
    remember_role(estimate, tracker);
    if (choice.role != LIMBER_ROLE_UNKNOWN && is_clear) {
        give_role(estimate, tracker, choice.role);
    } else if (tracker->role == LIMBER_ROLE_UNKNOWN) {
        if (!is_clear)
            return false;
        take_role(estimate, tracker, LIMBER_TRACKER_SPARE);
    } else if (taken & role_bit(tracker->role) || choice.role != LIMBER_ROLE_UNKNOWN) {
        take_role(estimate, tracker,
                  choice.role == LIMBER_ROLE_UNKNOWN ? LIMBER_TRACKER_SPARE : LIMBER_TRACKER_DOUBTFUL);
    } else if (is_followed(tracker)) {
        forget_mount(estimate, tracker); // It is off the body, and keeps its role for when it is put back.
    } else {
        return false;
    }
    return true;
}

bool lb_roles_decide(tracker_estimate estimates[MOST_TRACKERS], const device_list *devices, bool may_overrule,
                     limber_calibration *record) {
    role_costs costs = {.count = (int)record->tracker_count, .lone_chest = LONE_CHEST_COST};
    bool is_open = false, has_changed = false;
    for (int i = 0; i < costs.count; i++) {
        tracker_estimate *estimate = &estimates[i];
        recorded_tracker *tracker = &record->tracker[i];
        bool is_left_behind = estimate->device != LIMBER_NONE && devices->slot[estimate->device].is_left_behind;
        limber_role alone =
            fill_costs(estimate, tracker, !may_overrule && is_followed(tracker), is_left_behind, costs.of[i]);
        bool is_waiting =
            estimate->must_requalify || (tracker->state == LIMBER_TRACKER_DOUBTFUL && estimate->effective_samples >= 1);
        is_open = is_open || is_waiting || alone != tracker->role;
    }
    if (!is_open)
        return false;
    role_choice choices[MOST_TRACKERS];
    uint32_t taken = 0;
    for (int i = 0; i < costs.count; i++) {
        choices[i] = lb_match_roles(&costs, i);
        taken |= role_bit(choices[i].role);
    }
    for (int i = 0; i < costs.count; i++)
        has_changed = act_on(choices[i], taken, &estimates[i], &record->tracker[i]) || has_changed;
    return has_changed;
}
