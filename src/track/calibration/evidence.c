#include "track/calibration/evidence.h"

// Radians.
#define FLESH_SLACK 0.06f
#define WRONG_BONE 0.6f // A bone that is this far off is simply wrong, so a mount that has slipped favours neither.
#define LEAST_SWING 0.08f
#define FULL_SWING 0.25f

int lb_samples_with(const evidence *evidence, limber_role role) {
    int count = 0;
    for (int i = 0; i < evidence->count; i++)
        count += (evidence->batch[i].present & role_bit(role)) != 0;
    return count;
}

// The mean of the guesses, in the tracker's axes. Its slacks are not set.
static bone_guess mean_guess(const evidence *evidence, limber_role role, bool is_rival) {
    bone_guess mean = {0};
    float count = 0;
    for (const sample *sample = evidence->batch; sample < evidence->batch + evidence->count; sample++) {
        if (!(sample->present & (is_rival ? sample->has_rival : UINT32_MAX) & role_bit(role)))
            continue;
        const bone_guess *guess = is_rival ? &sample->rival[role] : &sample->guess[role];
        transform from_world = transform_inverse(sample->pose[role]);
        vec3 along = quat_rotate(from_world.rotation, guess->long_axis);
        vec3 across = quat_rotate(from_world.rotation, guess->cross_axis);
        mean.joint = vec3_lerp(mean.joint, transform_point(from_world, guess->joint), 1 / ++count);
        mean.long_axis = vec3_add_scaled(mean.long_axis, along, 1 / square(guess->long_slack));
        mean.cross_axis = vec3_add_scaled(mean.cross_axis, across, 1 / square(guess->cross_slack));
    }
    mean.long_axis = vec3_normalize(mean.long_axis);
    mean.cross_axis = vec3_normalize(vec3_reject(mean.cross_axis, mean.long_axis));
    return mean;
}

transform lb_guessed_mount(const evidence *evidence, limber_role role) {
    bone_guess mean = mean_guess(evidence, role, false);
    vec3 x = is_on_arm(role) ? mean.long_axis : mean.cross_axis, y = is_on_arm(role) ? mean.cross_axis : mean.long_axis;
    transform bone = {mean.joint, quat_from_axes(x, y, vec3_cross(x, y))};
    return transform_mul(evidence->bone[role], transform_inverse(bone));
}

// A guess's cost, if the bone's long axis is `on_tracker`.
static float misfit(quat tracker, const bone_guess *guess, vec3 on_tracker, float slack) {
    float error = vec3_distance(quat_rotate(tracker, on_tracker), guess->long_axis);
    return sqrtf(1 + square(minf(error, WRONG_BONE) / slack));
}

static vec3 long_axis_on_tracker(const evidence *evidence, limber_role role, quat bone) {
    return quat_unrotate(evidence->belief.mean.device[role].rotation,
                         is_on_arm(role) ? quat_right(bone) : quat_up(bone));
}

float lb_rival_lead(const evidence *evidence, limber_role role, bool is_posed) {
    vec3 own = is_posed ? long_axis_on_tracker(evidence, role, evidence->bone[role].rotation)
                        : mean_guess(evidence, role, false).long_axis;
    vec3 rival = is_posed ? long_axis_on_tracker(evidence, role, evidence->rival_bone[role])
                          : mean_guess(evidence, role, true).long_axis;
    vec3 mean_axis = VEC3_ZERO;
    float lead = 0, count = 0;
    for (const sample *sample = evidence->batch; sample < evidence->batch + evidence->count; sample++) {
        if (!(sample->present & sample->has_rival & role_bit(role)))
            continue;
        quat tracker = sample->pose[role].rotation;
        const bone_guess *guess = &sample->guess[role], *other = &sample->rival[role];
        float slack = sqrtf(guess->long_slack * other->long_slack + square(FLESH_SLACK)); // Fair to both.
        lead += misfit(tracker, guess, own, slack) - misfit(tracker, other, rival, slack);
        mean_axis = vec3_lerp(mean_axis, quat_rotate(tracker, own), 1 / ++count);
    }
    // With no pose to compare it with, a tracker that does not swing fits either bone.
    float swing = root(1 - vec3_dot(mean_axis, mean_axis));
    return lead / (float)evidence->count * (is_posed ? 1 : ramp(swing, LEAST_SWING, FULL_SWING));
}
