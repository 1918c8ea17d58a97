// Keeps the watch's evidence in step with the record's trackers and the user's size.
#include "track/calibration/anatomy.h"
#include "track/calibration/watch.h"

#define SAVED_DOUBT 0.05f // Radians, about a learned mount that comes from a file.
#define RESIZED 0.04f // Of the eye height. Mounts that were learned for a user so much off in size count for little.

// What the guesses get wrong about a user's build they get wrong in the pose too, so a posed joint is where
// they put it.
static void place_bone(watch *watch, const limber_calibration *record, const recorded_tracker *tracker, bool is_posed) {
    transform *bone = &watch->evidence.bone[tracker->role];
    recorded_tracker rival = {.role = tracker->role, .is_above = !tracker->is_above};
    *bone = lb_anatomy_bone(record, tracker);
    watch->evidence.rival_bone[tracker->role] = lb_anatomy_bone(record, &rival).rotation;
    if (!is_posed)
        return;
    moment posed;
    int device[LIMBER_ROLE_COUNT];
    lb_moment_of_pose(record, &posed, device);
    bone->position = lb_guess_bone(&posed, record->eye_height.metres, device, tracker->role, tracker->is_above).joint;
}

void lb_watch_start(watch *watch, const limber_calibration *record) {
    bool is_loaded = watch->is_loaded;
    memset(watch, 0, sizeof *watch);
    lb_belief_set_joints(&watch->evidence.belief, record);
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const recorded_tracker *tracker = &record->tracker[i];
        bool has_role = tracker->role != LIMBER_ROLE_UNKNOWN;
        bool is_from_pose = is_posed(watch, record, i) && (has_role || !is_loaded);
        watch->dossier[i] = (dossier){.trust = is_loaded || !has_role ? LEAST_TRUST : MOST_TRUST,
                                      .is_posed = is_from_pose,
                                      .was_posed = record->pose && (has_role || is_from_pose),
                                      .posed = tracker->pose,
                                      .is_unproven = is_loaded,
                                      .rival_lead = is_loaded ? -MOST_LEAD : 0};
    }
    watch->is_started = true;
    watch->arm_span = record->arm_span.metres;
}

bool lb_watch_keep_stance(watch *watch, limber_calibration *record) {
    belief *belief = &watch->evidence.belief;
    float growth = record->eye_height.metres / (belief->mean.device[LIMBER_ROLE_HEAD].position.y + TINY) - 1;
    bool is_made = record->has_hand[LIMBER_LEFT] && growth == 0 && watch->arm_span == record->arm_span.metres;
    if (record->pose || record->tracker_count == 0 || is_made)
        return false;
    lb_anatomy_make_stance(record);
    watch->arm_span = record->arm_span.metres;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        if (tracker->role == LIMBER_ROLE_UNKNOWN)
            continue;
        int joint = lb_role_joint(tracker->role);
        vec3 shift = vec3_sub(record->joint[joint].place, belief->mean.joint[joint]);
        transform *believed = &belief->mean.device[tracker->role];
        tracker->pose.position = vec3_add(tracker->pose.position, shift);
        believed->position = vec3_add(believed->position, shift);
        place_bone(watch, record, tracker, false);
        if (fabsf(growth) > RESIZED) {
            lb_belief_set_mount(belief, tracker->role, *believed, INFINITY);
            watch->dossier[i].checked = 0;
        }
    }
    lb_belief_set_joints(belief, record);
    watch->is_explaining = false;
    return true;
}

void lb_watch_recast(watch *watch, const limber_calibration *record) {
    evidence *evidence = &watch->evidence;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        int index = lb_record_find(record, role);
        const recorded_tracker *tracker = index == LIMBER_NONE ? NULL : &record->tracker[index];
        int casting = tracker ? 2 * (index + 1) + tracker->is_above : 0;
        bool is_let_go = tracker && !is_followed(tracker) && watch->followed & role_bit(role);
        if (casting == watch->casting[role] && !is_let_go)
            continue;
        bool is_first = watch->casting[role] == 0, is_recast = casting != watch->casting[role];
        watch->casting[role] = casting;
        for (int i = 0; i < watch->sample_count; i++)
            evidence->batch[i].present &= ~role_bit(role);
        if (!tracker)
            continue;
        lb_belief_set_mount(&evidence->belief, role, tracker->pose, is_first ? SAVED_DOUBT : INFINITY);
        if (is_recast || !watch->dossier[index].was_posed)
            place_bone(watch, record, tracker, watch->dossier[index].is_posed);
    }
    watch->followed = lb_record_followed(record);
    lb_links_make(record, &evidence->links);
    watch->is_explaining = false;
    evidence->count = 0;
}
