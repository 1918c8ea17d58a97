// Costs are negative log-likelihoods.
#include "track/calibration/roles.h"

#include "track/calibration/sharing.h"

#define MOST_COST 8.0f    // Of one moment, which may be a glitch, or a posture like none that was captured.
#define OUT_OF_PLACE 7.0f // From this cost on, a moment says nothing of the tracker's mount.
#define LABEL_WORTH 6.0f  // The runtime's word, for each look.
#define LASTING_COST 1.0f // So much may come from where the strap is, which no number of looks changes.
#define CLEAR_MARGIN 4.0f
#define LONE_CHEST_COST 4.5f // A trunk's only tracker is nearly always meant for the hips, however high it is.

// However long a user keeps still, that is one look. Moments of movement add more.
#define STILL_WEIGHT 0.1f
#define MOST_WEIGHT 50.0f // So the mean forgets in five seconds of movement, or sooner with no role to lose.
#define FIRST_LOOK_A_MOMENT 0.25f
#define LOOKS_A_MOMENT 0.12f
#define MOST_LOOKS 6.0f
#define TRUST_A_MOMENT 0.3f

#define LONG_UNSEEN 5.0f // Seconds, in which a tracker could have been put on anew.

// ---- Each frame ----

// A runtime gives a controller other axes than a tracker.
static bool check(dossier *own, recorded_tracker *tracker, const census *census) {
    const sighting *seen = &census->device[own->device];
    if (!seen->is_tracked || tracker->state == LIMBER_TRACKER_SPARE)
        return false;
    if (seen->is_left_behind && (!seen->has_moved || tracker->state == LIMBER_TRACKER_DOUBTFUL)) {
        tracker->state = LIMBER_TRACKER_SPARE;
        tracker->role = LIMBER_ROLE_UNKNOWN;
        own->is_posed = own->is_pose_kept = false;
        return true;
    }
    bool has_new_axes = is_hand_role(seen->runtime_role) != is_hand_role(tracker->runtime_role);
    bool is_taken_off = is_followed(tracker) && seen->is_left_behind && lb_census_is_far(census, seen);
    if (tracker->role == LIMBER_ROLE_UNKNOWN || !(has_new_axes || is_taken_off))
        return false;
    tracker->runtime_role = seen->runtime_role;
    forget_mount(own, tracker);
    own->is_pose_kept = own->is_pose_kept && !has_new_axes;
    return true;
}

bool lb_roles_check(dossier dossiers[MOST_TRACKERS], const census *census, limber_calibration *record) {
    bool has_changed = false;
    uint64_t recorded = 0;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const sighting *seen = lb_census_find(census, &record->tracker[i]);
        dossiers[i].device = seen ? (int)(seen - census->device) : LIMBER_NONE;
        if (!seen)
            continue;
        recorded |= (uint64_t)1 << (unsigned)dossiers[i].device;
        has_changed = check(&dossiers[i], &record->tracker[i], census) || has_changed;
    }
    for (int i = SEEN_TRACKERS; i < census->count && record->tracker_count < MOST_TRACKERS; i++) {
        if (recorded >> (unsigned)i & 1U || !lb_census_is_near(census, i))
            continue;
        dossiers[record->tracker_count] = (dossier){.device = i};
        record->tracker[record->tracker_count++] =
            tracker_from(&census->device[i], LIMBER_TRACKER_DOUBTFUL, TRANSFORM_IDENTITY);
        has_changed = true;
    }
    return has_changed;
}

// ---- Each moment ----

static float cost_of(const site_costs *sites, limber_role role) {
    return minf(sites->of[role][0], sites->of[role][1]);
}

static void weigh(dossier *own, const site_costs *now, bool is_novel, limber_role held) {
    bool has_role = held != LIMBER_ROLE_UNKNOWN;
    float weight = is_novel || own->looks < 1 || !has_role ? 1 : STILL_WEIGHT;
    own->weight = minf(own->weight + weight, has_role ? MOST_WEIGHT : MOST_WEIGHT / 2);
    own->looks =
        minf(own->looks + (own->looks < 1 ? FIRST_LOOK_A_MOMENT : (float)is_novel * LOOKS_A_MOMENT), MOST_LOOKS);
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        for (int is_above = 0; is_above < 2; is_above++)
            own->sites.of[role][is_above] =
                lerp(own->sites.of[role][is_above], minf(now->of[role][is_above], MOST_COST), weight / own->weight);
    if (is_novel && has_role && cost_of(now, held) == 0)
        own->trust = minf(own->trust + TRUST_A_MOMENT, MOST_TRUST);
}

void lb_roles_weigh(dossier dossiers[MOST_TRACKERS], const moment *moment, const limber_calibration *record) {
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        dossier *own = &dossiers[i];
        bool is_seen = is_present(moment, own->device);
        own->unseen_for = is_seen ? 0 : own->unseen_for + MOMENT_SECONDS;
        own->is_in_place = false;
        if (is_seen) {
            site_costs now = lb_guess_site(moment, record->eye_height.metres, own->device);
            own->is_in_place = cost_of(&now, record->tracker[i].role) < OUT_OF_PLACE;
            if (!is_followed(&record->tracker[i]) || !is_beyond_question(own, moment, record->eye_height.metres))
                weigh(own, &now, moment->is_novel, record->tracker[i].role);
        } else if (own->unseen_for > LONG_UNSEEN) {
            own->weight = own->looks = own->checked = 0;
            own->is_unproven = true;
            own->trust = minf(own->trust, LEAST_TRUST);
        }
    }
}

// ---- Decisions ----

// A role that has been given has overcome its oddity, and is not charged for it again.
static float trust_in(const dossier *own, const recorded_tracker *tracker) {
    return (own->must_requalify ? 0 : maxf(own->trust, 1)) + (tracker->role == LIMBER_ROLE_CHEST ? LONE_CHEST_COST : 0);
}

// Returns the role that the tracker would take if it were alone.
static limber_role price(const dossier *own, const recorded_tracker *tracker, bool is_fixed, bool is_left_behind,
                         float cost[LIMBER_ROLE_COUNT]) {
    float least = MOST_COST;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        least = minf(least, cost_of(&own->sites, role));
    limber_role best = LIMBER_ROLE_UNKNOWN;
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role = role ? role + 1 : LIMBER_ROLE_HIPS) {
        bool is_labelled = role != LIMBER_ROLE_UNKNOWN && role == tracker->runtime_role;
        float mean = cost_of(&own->sites, role) - least, lasting = minf(mean, LASTING_COST);
        cost[role] = minf(own->looks, 1) * lasting + own->looks * (mean - lasting - (is_labelled ? LABEL_WORTH : 0));
        if (role == tracker->role && tracker->state != LIMBER_TRACKER_DOUBTFUL)
            cost[role] -= is_fixed ? MOST_LOOKS * (MOST_COST + LABEL_WORTH) + MOST_TRUST : trust_in(own, tracker);
        else if (role != LIMBER_ROLE_UNKNOWN && (own->looks < 1 || is_left_behind))
            cost[role] = IMPOSSIBLE;
        best = cost[role] < cost[best] ? role : best;
    }
    return best;
}

static void give_role(dossier *own, recorded_tracker *tracker, limber_role role) {
    bool is_back = own->relied_on == role;
    own->has_slipped = own->relied_on != LIMBER_ROLE_UNKNOWN && !is_back;
    // A pose showed where the tracker is, even if its role has been in doubt.
    bool keeps_mount = tracker->state == LIMBER_TRACKER_DOUBTFUL && own->is_posed && !own->has_slipped;
    own->relied_on = LIMBER_ROLE_UNKNOWN;
    own->slip_distance = own->slip_angle = 0;
    own->trust = CLEAR_MARGIN / 2;
    own->rival_lead = 0;
    tracker->role = role;
    tracker->is_above = is_back ? own->was_above : own->sites.of[role][1] < own->sites.of[role][0];
    tracker->state = LIMBER_TRACKER_WORN;
    own->is_unproven = true;
    if (!keeps_mount)
        forget_mount(own, tracker);
    own->is_pose_kept = own->is_pose_kept && is_back;
}

static void take_role(dossier *own, recorded_tracker *tracker, limber_tracker_state state) {
    own->is_posed = own->is_posed && state == LIMBER_TRACKER_DOUBTFUL;
    own->is_pose_kept = own->is_pose_kept && state == LIMBER_TRACKER_DOUBTFUL;
    own->has_slipped = tracker->is_above = false;
    own->trust = 0;
    tracker->role = LIMBER_ROLE_UNKNOWN;
    tracker->state = state;
}

// `taken` has the roles that the best sharing gives out.
static bool act_on(role_choice choice, uint32_t taken, dossier *own, recorded_tracker *tracker) {
    bool is_clear = choice.margin >= CLEAR_MARGIN && (own->looks >= 1 || tracker->role != LIMBER_ROLE_UNKNOWN);
    bool has_standing = tracker->state != LIMBER_TRACKER_DOUBTFUL && (is_clear || !own->must_requalify);
    own->must_requalify = false;
    if (choice.role == tracker->role && has_standing)
        return false;
    note_reliance(own, tracker);
    if (choice.role != LIMBER_ROLE_UNKNOWN && is_clear) {
        give_role(own, tracker, choice.role);
    } else if (tracker->role == LIMBER_ROLE_UNKNOWN) {
        if (!is_clear)
            return false;
        take_role(own, tracker, LIMBER_TRACKER_SPARE);
    } else if (taken & role_bit(tracker->role) || choice.role != LIMBER_ROLE_UNKNOWN) {
        take_role(own, tracker, choice.role == LIMBER_ROLE_UNKNOWN ? LIMBER_TRACKER_SPARE : LIMBER_TRACKER_DOUBTFUL);
    } else if (is_followed(tracker)) {
        forget_mount(own, tracker); // It is off the body, and keeps its role for when it is put back.
    } else {
        return false;
    }
    return true;
}

bool lb_roles_decide(dossier dossiers[MOST_TRACKERS], const census *census, bool may_overrule,
                     limber_calibration *record) {
    role_costs costs = {.count = (int)record->tracker_count, .lone_chest = LONE_CHEST_COST};
    bool is_open = false, has_changed = false;
    for (int i = 0; i < costs.count; i++) {
        dossier *own = &dossiers[i];
        recorded_tracker *tracker = &record->tracker[i];
        bool is_left_behind = own->device != LIMBER_NONE && census->device[own->device].is_left_behind;
        limber_role alone = price(own, tracker, !may_overrule && is_followed(tracker), is_left_behind, costs.of[i]);
        bool is_waiting = own->must_requalify || (tracker->state == LIMBER_TRACKER_DOUBTFUL && own->looks >= 1);
        is_open = is_open || is_waiting || alone != tracker->role;
    }
    if (!is_open)
        return false;
    role_choice choices[MOST_TRACKERS];
    uint32_t taken = 0;
    for (int i = 0; i < costs.count; i++) {
        choices[i] = lb_share_roles(&costs, i);
        taken |= role_bit(choices[i].role);
    }
    for (int i = 0; i < costs.count; i++)
        has_changed = act_on(choices[i], taken, &dossiers[i], &record->tracker[i]) || has_changed;
    return has_changed;
}
