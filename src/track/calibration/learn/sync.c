// Keeps the learner's state consistent with the record when its trackers or the user's size change.
#include "track/calibration/anatomy.h"
#include "track/calibration/learn/learner.h"

#define LOADED_MOUNT_SIGMA 0.05f // Radians. The sigma of a learned mount that comes from a file.
#define RESIZED 0.04f            // If the eye height changes by more than this share, the mounts are learned again.

// Sets the bone that a tracker's guesses are compared with. For a mount from a pose, the joint is where the network
// puts it in that pose. The network's bias for this user's build then cancels out.
static void set_bone(learner *learner, const limber_calibration *record, const recorded_tracker *tracker,
                     bool is_posed) {
    transform *bone = &learner->problem.bone[tracker->role];
    recorded_tracker other = {.role = tracker->role, .is_above = !tracker->is_above};
    *bone = lb_anatomy_bone(record, tracker);
    learner->problem.other_bone[tracker->role] = lb_anatomy_bone(record, &other).rotation;
    if (!is_posed)
        return;
    device_sample sample;
    int device[LIMBER_ROLE_COUNT];
    lb_sample_record(record, &sample, device);
    bone->position = lb_guess_bone(&sample, record->eye_height.metres, device, tracker->role, tracker->is_above).joint;
}

void lb_learner_start(learner *learner, const limber_calibration *record) {
    bool is_loaded = learner->is_loaded;
    memset(learner, 0, sizeof *learner);
    lb_belief_set_joints(&learner->problem.belief, record);
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        const recorded_tracker *tracker = &record->tracker[i];
        bool has_role = tracker->role != LIMBER_ROLE_UNKNOWN;
        bool is_from_pose = is_posed(learner, record, i) && (has_role || !is_loaded);
        learner->estimates[i] =
            (tracker_estimate){.switch_cost = is_loaded || !has_role ? LEAST_SWITCH_COST : MOST_SWITCH_COST,
                               .is_posed = is_from_pose,
                               .was_posed = record->pose && (has_role || is_from_pose),
                               .posed_mount = tracker->pose,
                               .is_unverified = is_loaded,
                               .other_bone_score = is_loaded ? -MOST_BONE_SCORE : 0};
    }
    learner->is_started = true;
    learner->arm_span = record->arm_span.metres;
}

bool lb_learner_resize_pose(learner *learner, limber_calibration *record) {
    belief *belief = &learner->problem.belief;
    float growth = record->eye_height.metres / (belief->mean.device[LIMBER_ROLE_HEAD].position.y + TINY) - 1;
    bool is_made = record->has_hand[LIMBER_LEFT] && growth == 0 && learner->arm_span == record->arm_span.metres;
    if (record->pose || record->tracker_count == 0 || is_made)
        return false;
    lb_anatomy_make_t_pose(record);
    learner->arm_span = record->arm_span.metres;
    for (uint32_t i = 0; i < record->tracker_count; i++) {
        recorded_tracker *tracker = &record->tracker[i];
        if (tracker->role == LIMBER_ROLE_UNKNOWN)
            continue;
        int joint = lb_role_joint(tracker->role);
        vec3 shift = vec3_sub(record->joint[joint].position, belief->mean.joint[joint]);
        transform *believed = &belief->mean.device[tracker->role];
        tracker->pose.position = vec3_add(tracker->pose.position, shift);
        believed->position = vec3_add(believed->position, shift);
        set_bone(learner, record, tracker, false);
        if (fabsf(growth) > RESIZED) {
            lb_belief_set_mount(belief, tracker->role, *believed, INFINITY);
            learner->estimates[i].agreeing_batches = 0;
        }
    }
    lb_belief_set_joints(belief, record);
    learner->is_fitting = false;
    return true;
}

void lb_learner_sync_roles(learner *learner, const limber_calibration *record) {
    fit_problem *problem = &learner->problem;
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        int index = lb_record_find(record, role);
        const recorded_tracker *tracker = index == LIMBER_NONE ? NULL : &record->tracker[index];
        int assignment = tracker ? 2 * (index + 1) + tracker->is_above : 0;
        bool is_dropped = tracker && !is_followed(tracker) && learner->followed & role_bit(role);
        if (assignment == learner->assignment[role] && !is_dropped)
            continue;
        bool is_first = learner->assignment[role] == 0, is_reassigned = assignment != learner->assignment[role];
        learner->assignment[role] = assignment;
        for (int i = 0; i < learner->sample_count; i++)
            problem->batch[i].present &= ~role_bit(role);
        if (!tracker)
            continue;
        lb_belief_set_mount(&problem->belief, role, tracker->pose, is_first ? LOADED_MOUNT_SIGMA : INFINITY);
        if (is_reassigned || !learner->estimates[index].was_posed)
            set_bone(learner, record, tracker, learner->estimates[index].is_posed);
    }
    learner->followed = lb_record_followed(record);
    lb_constraints_make(record, &problem->constraints);
    learner->is_fitting = false;
    problem->count = 0;
}
