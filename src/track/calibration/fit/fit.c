#include "track/calibration/fit/fit.h"

enum { MOST_TERMS = 7 }; // Blocks of three unknowns that one residual can depend on.

// Weights below 1 allow for correlated errors: neighbouring samples are alike, and so are the errors of one user's
// guesses.
#define CONSTRAINT_WEIGHT 0.33f
#define GUESS_WEIGHT 0.15f

#define TISSUE_TURN 0.04f      // Radians by which soft tissue turns a tracker. Times the lever, it adds to a sigma.
#define MOST_OVERSTRETCH 0.02f // Metres by which a wrist may pass behind the line of a straight arm.
#define LONGEST_TURN_STEP 0.7f // Radians. The largest rotation of a mount in one step.

// Scales of the damping that holds a mount where it was if the batch says nothing about it. See add_damping.
#define TRANSLATION_SCALE 0.05f // Metres.
#define ROTATION_SCALE 0.3f     // Radians.

// One sparse row of the Jacobian: the gradient of a scalar residual, in blocks of three unknowns.
typedef struct jacobian_row {
    int first[MOST_TERMS]; // The index of each block's first unknown.
    vec3 gradient[MOST_TERMS];
    int count;
} jacobian_row;

// The normal equations, J'WJ step = -J'Wr, while they are being summed.
typedef struct equations {
    const fit_problem *problem;
    fit *fit;
    float *information;                  // J'WJ, as a lower triangle.
    float right_side[UNKNOWNS];          // -J'Wr.
    transform motion[LIMBER_ROLE_COUNT]; // Of each device, from the calibration pose to the current sample.
} equations;

// A point or direction that is fixed to a device: in the calibration pose, and in the current sample.
typedef struct carried {
    limber_role role;
    bool is_point;
    vec3 calibrated, now;
} carried;

static bool is_free(const fit *fit, limber_role role) {
    return (fit->free & role_bit(role)) != 0;
}

// ---- Equations ----

static void add_gradient(jacobian_row *row, int first, vec3 gradient) {
    int i = 0;
    while (i < row->count && row->first[i] != first)
        i++;
    row->gradient[i] = i < row->count ? vec3_add(row->gradient[i], gradient) : gradient;
    row->first[i] = first;
    row->count += i == row->count;
}

static void add_to_three(float *three, vec3 v, float k) {
    three[0] += v.x * k;
    three[1] += v.y * k;
    three[2] += v.z * k;
}

static vec3 three_at(const float *three) {
    return (vec3){three[0], three[1], three[2]};
}

static void add_equation(equations *equations, const jacobian_row *row, float residual, float weight) {
    for (int i = 0; i < row->count; i++) {
        int first = row->first[i];
        vec3 own = row->gradient[i], weighted = vec3_scale(own, weight);
        float *x = &equations->information[TRIANGLE(first)], *y = x + first + 1, *z = y + first + 2;
        add_to_three(&equations->right_side[first], weighted, -residual);
        x[first] += weighted.x * own.x;
        y[first] += weighted.y * own.x;
        y[first + 1] += weighted.y * own.y;
        add_to_three(&z[first], own, weighted.z);
        for (int j = 0; j < row->count; j++) {
            int column = row->first[j];
            if (column >= first)
                continue;
            add_to_three(&x[column], row->gradient[j], weighted.x);
            add_to_three(&y[column], row->gradient[j], weighted.y);
            add_to_three(&z[column], row->gradient[j], weighted.z);
        }
    }
}

// Adds a residual's pseudo-Huber cost, 2 (sqrt(1 + (r / sigma)^2) - 1), divided by the number of samples. It is
// quadratic near zero and then linear, so that one outlier cannot dominate. Returns the residual's weight for
// iteratively reweighted least squares.
static float add_cost(const equations *equations, float residual, float sigma, float *cost) {
    float grown = sqrtf(1 + square(residual / sigma));
    *cost += 2 * (grown - 1) / (float)equations->problem->count;
    return equations->problem->novelty / (grown * square(sigma));
}

static carried carry_point(const equations *equations, limber_role role, vec3 point) {
    return (carried){role, true, point, transform_point(equations->motion[role], point)};
}

static carried carry_direction(const equations *equations, limber_role role, vec3 direction) {
    return (carried){role, false, direction, quat_rotate(equations->motion[role].rotation, direction)};
}

// The vector that a rotation of the mount acts on: from the tracker to a point, or a direction itself.
static vec3 lever_of(const fit *fit, const carried *thing) {
    return thing->is_point ? vec3_sub(thing->calibrated, fit->geometry.device[thing->role].position)
                           : thing->calibrated;
}

// Adds the gradient of dot(along, thing->now) with respect to the device's mount, if that is free. Returns its gradient
// with respect to `thing->calibrated`.
static vec3 add_mount_gradient(jacobian_row *row, const equations *equations, const carried *thing, vec3 along) {
    vec3 calibrated = quat_unrotate(equations->motion[thing->role].rotation, along);
    if (!is_free(equations->fit, thing->role))
        return calibrated;
    int translation = JOINT_UNKNOWNS + first_unknown_of(thing->role);
    if (thing->is_point)
        add_gradient(row, translation, vec3_scale(calibrated, -1));
    add_gradient(row, translation + 3, vec3_cross(calibrated, lever_of(equations->fit, thing)));
    return calibrated;
}

// ---- Constraints ----

static float add_constraint_cost(const equations *equations, const constraint *constraint, const carried ends[2],
                                 float residual) {
    float variance = square(constraint->sigma), cost = 0;
    for (int end = 0; end < 2; end++)
        if (is_tracker_role(ends[end].role))
            variance += square(TISSUE_TURN * vec3_length(lever_of(equations->fit, &ends[end])));
    float weight = CONSTRAINT_WEIGHT * add_cost(equations, residual, sqrtf(variance), &cost);
    for (int end = 0; end < 2; end++) {
        equations->fit->constraint_cost[ends[end].role] += cost;
        equations->fit->joint_cost[constraint->joint[end]] += cost / 2;
    }
    return weight;
}

// Adds the gradient of dot(along, second end - first end).
static void add_end_gradients(jacobian_row *row, const equations *equations, const constraint *constraint,
                              const carried ends[2], vec3 along) {
    add_gradient(row, 3 * constraint->joint[0], add_mount_gradient(row, equations, &ends[0], vec3_scale(along, -1)));
    add_gradient(row, 3 * constraint->joint[1], add_mount_gradient(row, equations, &ends[1], along));
}

static void add_ball(equations *equations, const constraint *constraint, const carried ends[2]) {
    const vec3 axes[] = {VEC3_RIGHT, VEC3_UP, VEC3_BACK};
    vec3 residual = vec3_sub(ends[1].now, ends[0].now);
    float weight = add_constraint_cost(equations, constraint, ends, vec3_length(residual));
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        jacobian_row row = {0};
        add_end_gradients(&row, equations, constraint, ends, axes[i]);
        add_equation(equations, &row, vec3_dot(residual, axes[i]), weight);
    }
}

// Adds the residual dot(now, second end - first end) minus the same in the calibration pose, where the axis is `then`.
static void add_projection(equations *equations, const constraint *constraint, const carried ends[2], vec3 now,
                           vec3 then, jacobian_row *row) {
    float residual = vec3_dot(now, vec3_sub(ends[1].now, ends[0].now)) -
                     vec3_dot(then, vec3_sub(ends[1].calibrated, ends[0].calibrated));
    add_end_gradients(row, equations, constraint, ends, now);
    add_gradient(row, 3 * constraint->joint[0], then);
    add_gradient(row, 3 * constraint->joint[1], vec3_scale(then, -1));
    add_equation(equations, row, residual, add_constraint_cost(equations, constraint, ends, residual));
}

// A one-sided residual: how far the wrist is behind the line of the upper arm, beyond what is allowed.
static void add_limit(equations *equations, const constraint *constraint, const carried ends[2]) {
    const vec3 *joint = equations->fit->geometry.joint;
    vec3 forearm = vec3_sub(ends[1].now, ends[0].now);
    vec3 upper_arm = vec3_sub(joint[constraint->joint[0]], joint[constraint->joint[0] - 1]);
    carried inward =
        carry_direction(equations, constraint->role[0], vec3_normalize(vec3_cross(joint[constraint->axis], upper_arm)));
    float residual = vec3_dot(inward.now, forearm) + MOST_OVERSTRETCH;
    if (residual >= 0)
        return;
    jacobian_row row = {0};
    add_mount_gradient(&row, equations, &inward, forearm);
    add_mount_gradient(&row, equations, &ends[0], vec3_scale(inward.now, -1));
    add_equation(equations, &row, residual, add_constraint_cost(equations, constraint, ends, residual));
}

static void add_constraint(equations *equations, const constraint *constraint) {
    const vec3 *joint = equations->fit->geometry.joint;
    carried ends[2] = {carry_point(equations, constraint->role[0], joint[constraint->joint[0]]),
                       carry_point(equations, constraint->role[1], joint[constraint->joint[1]])};
    vec3 now = vec3_sub(ends[1].now, ends[0].now), then = vec3_sub(ends[1].calibrated, ends[0].calibrated);
    jacobian_row row = {0};
    if (constraint->kind == CONSTRAINT_BALL) {
        add_ball(equations, constraint, ends);
    } else if (constraint->kind == CONSTRAINT_DISTANCE) {
        add_projection(equations, constraint, ends, vec3_normalize(now), vec3_normalize(then), &row);
    } else if (constraint->kind == CONSTRAINT_LIMIT) {
        add_limit(equations, constraint, ends);
    } else {
        vec3 axis = vec3_normalize(joint[constraint->axis]);
        carried hinge = carry_direction(equations, constraint->role[0], axis);
        vec3 fold = vec3_sub(add_mount_gradient(&row, equations, &hinge, now), then);
        add_gradient(&row, 3 * constraint->axis, vec3_reject(fold, axis));
        add_projection(equations, constraint, ends, hinge.now, axis, &row);
    }
}

// ---- Guesses ----

// Adds the residual `thing.now` - `guess`, along the axes from `first` to `last`, where 0 is X, 1 is Z and 2 is Y.
static void add_guessed(equations *equations, carried thing, vec3 guess, float sigma, int first, int last) {
    const vec3 axes[] = {VEC3_RIGHT, VEC3_BACK, VEC3_UP};
    vec3 residual = vec3_sub(thing.now, guess);
    float squared = 0;
    for (int i = first; i <= last; i++)
        squared += square(vec3_dot(residual, axes[i]));
    float weight = GUESS_WEIGHT * add_cost(equations, sqrtf(squared), sigma, &equations->fit->guess_cost[thing.role]);
    for (int i = first; i <= last && is_free(equations->fit, thing.role); i++) {
        jacobian_row row = {0};
        add_mount_gradient(&row, equations, &thing, axes[i]);
        add_equation(equations, &row, vec3_dot(residual, axes[i]), weight);
    }
}

static void add_guess(equations *equations, limber_role role, const bone_guess *guess) {
    transform bone = equations->problem->bone[role];
    carried joint = carry_point(equations, role, bone.position);
    carried x = carry_direction(equations, role, quat_right(bone.rotation));
    carried y = carry_direction(equations, role, quat_up(bone.rotation));
    add_guessed(equations, joint, guess->joint, guess->horizontal_sigma, 0, 1);
    add_guessed(equations, joint, guess->joint, guess->vertical_sigma, 2, 2);
    add_guessed(equations, is_on_arm(role) ? x : y, guess->long_axis, guess->long_sigma, 0, 2);
    add_guessed(equations, is_on_arm(role) ? y : x, guess->cross_axis, guess->cross_sigma, 0, 2);
}

// ---- The belief from earlier batches ----

// Adds one of the belief's information matrices, for the unknowns from `first` on. `moved` is each unknown's distance
// from the belief's mean. Those that are not `believed` are left out.
static void add_block(equations *equations, const float *information, int first, int size, const float *moved,
                      const bool *believed) {
    for (int i = 0; i < size; i++) {
        for (int j = 0; j <= i && believed[first + i]; j++) {
            float known = believed[first + j] ? information[TRIANGLE(i) + j] : 0;
            equations->information[TRIANGLE(first + i) + first + j] += known;
            equations->right_side[first + i] -= known * moved[first + j];
            equations->right_side[first + j] -= j < i ? known * moved[first + i] : 0;
        }
    }
}

// Pulls three unknowns toward the belief's mean with the weight 1 / (scale^2 + distance^2). That is a Cauchy loss,
// which lets go of a mount that has moved much farther than `scale`.
static void add_damping(equations *equations, int first, const float *moved, float scale) {
    float weight = equations->problem->novelty / (square(scale) + square(vec3_length(three_at(&moved[first]))));
    for (int i = first; i < first + 3; i++) {
        equations->information[TRIANGLE(i) + i] += weight;
        equations->right_side[i] -= weight * moved[i];
    }
}

static void add_belief(equations *equations) {
    const belief *belief = &equations->problem->belief;
    const fit *fit = equations->fit;
    float moved[UNKNOWNS] = {0};
    bool believed[UNKNOWNS];
    for (int i = 0; i < UNKNOWNS; i++)
        believed[i] = i < JOINT_UNKNOWNS || fit->believed & role_bit(LIMBER_ROLE_HIPS + (i - JOINT_UNKNOWNS) / 6);
    for (int first = 0; first < JOINT_UNKNOWNS; first += 3)
        add_to_three(&moved[first], vec3_sub(fit->geometry.joint[first / 3], belief->mean.joint[first / 3]), 1);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        int translation = JOINT_UNKNOWNS + first_unknown_of(role);
        transform was = belief->mean.device[role], now = fit->geometry.device[role];
        if (is_free(fit, role)) {
            add_to_three(&moved[translation], vec3_sub(now.position, was.position), 1);
            add_to_three(&moved[translation + 3], turn_between(was.rotation, now.rotation), 1);
        }
        add_damping(equations, translation, moved, TRANSLATION_SCALE);
        add_damping(equations, translation + 3, moved, ROTATION_SCALE);
    }
    add_block(equations, belief->joint_information, 0, JOINT_UNKNOWNS, moved, believed);
    add_block(equations, belief->mount_information, JOINT_UNKNOWNS, MOUNT_UNKNOWNS, moved, believed);
}

// ---- A step ----

static void take_step(const equations *equations, const float *factor) {
    fit *fit = equations->fit;
    float step[UNKNOWNS];
    memcpy(step, equations->right_side, sizeof step);
    lb_cholesky_solve(factor, UNKNOWNS, step);
    float samples = CONSTRAINT_WEIGHT * equations->problem->novelty * (float)equations->problem->count;
    fit->predicted_gain = 0;
    for (int i = 0; i < UNKNOWNS; i++)
        fit->predicted_gain += step[i] * equations->right_side[i] / samples;
    for (int first = 0; first < JOINT_UNKNOWNS; first += 3)
        fit->geometry.joint[first / 3] = vec3_add(fit->geometry.joint[first / 3], three_at(&step[first]));
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_free(fit, role))
            continue;
        const float *own = &step[JOINT_UNKNOWNS + first_unknown_of(role)];
        transform *pose = &fit->geometry.device[role];
        quat turn = quat_from_turn(vec3_limit(three_at(own + 3), LONGEST_TURN_STEP));
        *pose = (transform){vec3_add(pose->position, three_at(own)), quat_normalize(quat_mul(turn, pose->rotation))};
    }
}

void lb_fit_step(fit *fit, const fit_problem *problem, normal_equations *normal) {
    equations equations = {.problem = problem, .fit = fit, .information = normal->information};
    memset(normal->information, 0, sizeof normal->information);
    memset(fit->constraint_cost, 0, sizeof fit->constraint_cost);
    memset(fit->guess_cost, 0, sizeof fit->guess_cost);
    memset(fit->joint_cost, 0, sizeof fit->joint_cost);
    add_belief(&equations);
    const constraint_list *constraints = &problem->constraints;
    for (const fit_sample *sample = problem->batch; sample < problem->batch + problem->count; sample++) {
        for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
            if (sample->present & role_bit(role))
                equations.motion[role] =
                    transform_mul(sample->pose[role], transform_inverse(fit->geometry.device[role]));
        for (const constraint *constraint = constraints->item; constraint < constraints->item + constraints->count;
             constraint++)
            if (sample->present & role_bit(constraint->role[0]) && sample->present & role_bit(constraint->role[1]))
                add_constraint(&equations, constraint);
        for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
            if (sample->present & role_bit(role))
                add_guess(&equations, role, &sample->guess[role]);
    }
    lb_cholesky_factor(normal->information, UNKNOWNS, normal->factor);
    take_step(&equations, normal->factor);
}
