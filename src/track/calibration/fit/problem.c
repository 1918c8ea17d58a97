#include "track/calibration/fit/problem.h"

// Radians.
#define TISSUE_SIGMA 0.06f // The sigma that soft tissue adds to a bone's direction.
#define WRONG_BONE 0.6f    // The cap on a residual, so that a mount that has slipped favours neither bone.
#define LEAST_SWING 0.08f  // The score fades in as the bone's RMS swing goes from this to the next.
#define FULL_SWING 0.25f

int lb_samples_with(const fit_problem *problem, limber_role role) {
    int count = 0;
    for (int i = 0; i < problem->count; i++)
        count += (problem->batch[i].present & role_bit(role)) != 0;
    return count;
}

// The mean of a role's guesses, in the tracker's own frame. Axes are weighted by 1 / sigma^2. Its sigmas are not set.
static bone_guess mean_guess(const fit_problem *problem, limber_role role, bool is_other_bone) {
    bone_guess mean = {0};
    float count = 0;
    for (const fit_sample *sample = problem->batch; sample < problem->batch + problem->count; sample++) {
        if (!(sample->present & (is_other_bone ? sample->has_other_bone : UINT32_MAX) & role_bit(role)))
            continue;
        const bone_guess *guess = is_other_bone ? &sample->other[role] : &sample->guess[role];
        transform from_world = transform_inverse(sample->pose[role]);
        vec3 along = quat_rotate(from_world.rotation, guess->long_axis);
        vec3 across = quat_rotate(from_world.rotation, guess->cross_axis);
        mean.joint = vec3_lerp(mean.joint, transform_point(from_world, guess->joint), 1 / ++count);
        mean.long_axis = vec3_add_scaled(mean.long_axis, along, 1 / square(guess->long_sigma));
        mean.cross_axis = vec3_add_scaled(mean.cross_axis, across, 1 / square(guess->cross_sigma));
    }
    mean.long_axis = vec3_normalize(mean.long_axis);
    mean.cross_axis = vec3_normalize(vec3_reject(mean.cross_axis, mean.long_axis));
    return mean;
}

transform lb_guessed_mount(const fit_problem *problem, limber_role role) {
    bone_guess mean = mean_guess(problem, role, false);
    vec3 x = is_on_arm(role) ? mean.long_axis : mean.cross_axis, y = is_on_arm(role) ? mean.cross_axis : mean.long_axis;
    transform bone = {mean.joint, quat_from_axes(x, y, vec3_cross(x, y))};
    return transform_mul(problem->bone[role], transform_inverse(bone));
}

// The robust cost sqrt(1 + (residual / sigma)^2) of a guess, if the bone's long axis in the tracker's frame is
// `on_tracker`.
static float misfit(quat tracker, const bone_guess *guess, vec3 on_tracker, float sigma) {
    float residual = vec3_distance(quat_rotate(tracker, on_tracker), guess->long_axis);
    return sqrtf(1 + square(minf(residual, WRONG_BONE) / sigma));
}

static vec3 long_axis_on_tracker(const fit_problem *problem, limber_role role, quat bone) {
    return quat_unrotate(problem->belief.mean.device[role].rotation,
                         is_on_arm(role) ? quat_right(bone) : quat_up(bone));
}

float lb_other_bone_score(const fit_problem *problem, limber_role role, bool is_posed) {
    vec3 own = is_posed ? long_axis_on_tracker(problem, role, problem->bone[role].rotation)
                        : mean_guess(problem, role, false).long_axis;
    vec3 other_axis = is_posed ? long_axis_on_tracker(problem, role, problem->other_bone[role])
                               : mean_guess(problem, role, true).long_axis;
    vec3 mean_axis = VEC3_ZERO;
    float score = 0, count = 0;
    for (const fit_sample *sample = problem->batch; sample < problem->batch + problem->count; sample++) {
        if (!(sample->present & sample->has_other_bone & role_bit(role)))
            continue;
        quat tracker = sample->pose[role].rotation;
        const bone_guess *guess = &sample->guess[role], *other = &sample->other[role];
        float sigma = sqrtf(guess->long_sigma * other->long_sigma + square(TISSUE_SIGMA)); // One for both bones.
        score += misfit(tracker, guess, own, sigma) - misfit(tracker, other, other_axis, sigma);
        mean_axis = vec3_lerp(mean_axis, quat_rotate(tracker, own), 1 / ++count);
    }
    // Without a mount from a pose, a tracker that does not swing fits either bone equally well.
    float swing = root(1 - vec3_dot(mean_axis, mean_axis));
    return score / (float)problem->count * (is_posed ? 1 : ramp(swing, LEAST_SWING, FULL_SWING));
}
