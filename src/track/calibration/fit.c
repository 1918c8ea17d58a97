#include "track/calibration/fit.h"

enum { MOST_TERMS = 7 };

// Neighbouring samples say much the same, and a user's guesses are all wrong in much the same way.
#define LINK_WORTH 0.33f
#define GUESS_WORTH 0.15f

#define FLESH_TURN 0.04f       // Radians by which flesh usually turns a tracker. It adds slack to a far joint.
#define MOST_OVERSTRETCH 0.02f // Metres at the wrist.
#define LONGEST_TURN_STEP 0.7f // Radians.

// These hold a mount where it was if the batch shows nothing else. They let go of one that has moved much farther.
#define LIKELY_SLIDE 0.05f // Metres.
#define LIKELY_TURN 0.3f   // Radians.

// How one number of an error changes with the unknowns.
typedef struct slopes {
    int first[MOST_TERMS]; // Of three unknowns.
    vec3 slope[MOST_TERMS];
    int count;
} slopes;

typedef struct equations {
    const evidence *evidence;
    fit *fit;
    float *information;
    float downhill[UNKNOWNS];
    transform motion[LIMBER_ROLE_COUNT]; // Of each device in the sample in hand, from the stance.
} equations;

// A point or direction that a device carries.
typedef struct carried {
    limber_role role;
    bool is_point;
    vec3 in_stance, now;
} carried;

static bool is_free(const fit *fit, limber_role role) {
    return (fit->free & role_bit(role)) != 0;
}

// ---- Equations ----

static void add_slope(slopes *slopes, int first, vec3 slope) {
    int i = 0;
    while (i < slopes->count && slopes->first[i] != first)
        i++;
    slopes->slope[i] = i < slopes->count ? vec3_add(slopes->slope[i], slope) : slope;
    slopes->first[i] = first;
    slopes->count += i == slopes->count;
}

static void add_to_three(float *three, vec3 v, float k) {
    three[0] += v.x * k;
    three[1] += v.y * k;
    three[2] += v.z * k;
}

static vec3 three_at(const float *three) {
    return (vec3){three[0], three[1], three[2]};
}

static void add_equation(equations *equations, const slopes *slopes, float error, float weight) {
    for (int i = 0; i < slopes->count; i++) {
        int first = slopes->first[i];
        vec3 own = slopes->slope[i], weighted = vec3_scale(own, weight);
        float *x = &equations->information[TRIANGLE(first)], *y = x + first + 1, *z = y + first + 2;
        add_to_three(&equations->downhill[first], weighted, -error);
        x[first] += weighted.x * own.x;
        y[first] += weighted.y * own.x;
        y[first + 1] += weighted.y * own.y;
        add_to_three(&z[first], own, weighted.z);
        for (int j = 0; j < slopes->count; j++) {
            int column = slopes->first[j];
            if (column >= first)
                continue;
            add_to_three(&x[column], slopes->slope[j], weighted.x);
            add_to_three(&y[column], slopes->slope[j], weighted.y);
            add_to_three(&z[column], slopes->slope[j], weighted.z);
        }
    }
}

// Adds an error's cost, which grows as its square and then only in step with it, so that one wild sample cannot rule.
// Returns the weight of its equations.
static float charge(const equations *equations, float error, float slack, float *cost) {
    float grown = sqrtf(1 + square(error / slack));
    *cost += 2 * (grown - 1) / (float)equations->evidence->count;
    return equations->evidence->worth / (grown * square(slack));
}

static carried carry_point(const equations *equations, limber_role role, vec3 point) {
    return (carried){role, true, point, transform_point(equations->motion[role], point)};
}

static carried carry_direction(const equations *equations, limber_role role, vec3 direction) {
    return (carried){role, false, direction, quat_rotate(equations->motion[role].rotation, direction)};
}

// From the tracker, for a point.
static vec3 lever_of(const fit *fit, const carried *thing) {
    return thing->is_point ? vec3_sub(thing->in_stance, fit->stance.device[thing->role].position) : thing->in_stance;
}

// Adds the slopes of `along` . `thing.now` against its device's mount. Returns that against its own place in the
// stance.
static vec3 add_mount_slopes(slopes *slopes, const equations *equations, const carried *thing, vec3 along) {
    vec3 in_stance = quat_unrotate(equations->motion[thing->role].rotation, along);
    if (!is_free(equations->fit, thing->role))
        return in_stance;
    int slide = JOINT_UNKNOWNS + first_unknown_of(thing->role);
    if (thing->is_point)
        add_slope(slopes, slide, vec3_scale(in_stance, -1));
    add_slope(slopes, slide + 3, vec3_cross(in_stance, lever_of(equations->fit, thing)));
    return in_stance;
}

// ---- Links ----

static float charge_link(const equations *equations, const body_link *link, const carried ends[2], float error) {
    float variance = square(link->slack), cost = 0;
    for (int end = 0; end < 2; end++)
        if (is_tracker_role(ends[end].role))
            variance += square(FLESH_TURN * vec3_length(lever_of(equations->fit, &ends[end])));
    float weight = LINK_WORTH * charge(equations, error, sqrtf(variance), &cost);
    for (int end = 0; end < 2; end++) {
        equations->fit->strain[ends[end].role] += cost;
        equations->fit->joint_strain[link->joint[end]] += cost / 2;
    }
    return weight;
}

// Of `along` . (the way from the first end to the second).
static void add_end_slopes(slopes *slopes, const equations *equations, const body_link *link, const carried ends[2],
                           vec3 along) {
    add_slope(slopes, 3 * link->joint[0], add_mount_slopes(slopes, equations, &ends[0], vec3_scale(along, -1)));
    add_slope(slopes, 3 * link->joint[1], add_mount_slopes(slopes, equations, &ends[1], along));
}

static void add_ball(equations *equations, const body_link *link, const carried ends[2]) {
    const vec3 axes[] = {VEC3_RIGHT, VEC3_UP, VEC3_BACK};
    vec3 error = vec3_sub(ends[1].now, ends[0].now);
    float weight = charge_link(equations, link, ends, vec3_length(error));
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        slopes slopes = {0};
        add_end_slopes(&slopes, equations, link, ends, axes[i]);
        add_equation(equations, &slopes, vec3_dot(error, axes[i]), weight);
    }
}

// The way from one end to the other should go as far along `now` as it went along `then` in the stance.
static void add_run(equations *equations, const body_link *link, const carried ends[2], vec3 now, vec3 then,
                    slopes *slopes) {
    float error = vec3_dot(now, vec3_sub(ends[1].now, ends[0].now)) -
                  vec3_dot(then, vec3_sub(ends[1].in_stance, ends[0].in_stance));
    add_end_slopes(slopes, equations, link, ends, now);
    add_slope(slopes, 3 * link->joint[0], then);
    add_slope(slopes, 3 * link->joint[1], vec3_scale(then, -1));
    add_equation(equations, slopes, error, charge_link(equations, link, ends, error));
}

static void add_fold(equations *equations, const body_link *link, const carried ends[2]) {
    const vec3 *joint = equations->fit->stance.joint;
    vec3 forearm = vec3_sub(ends[1].now, ends[0].now);
    vec3 upper_arm = vec3_sub(joint[link->joint[0]], joint[link->joint[0] - 1]);
    carried inward =
        carry_direction(equations, link->role[0], vec3_normalize(vec3_cross(joint[link->axis], upper_arm)));
    float error = vec3_dot(inward.now, forearm) + MOST_OVERSTRETCH;
    if (error >= 0)
        return;
    slopes slopes = {0};
    add_mount_slopes(&slopes, equations, &inward, forearm);
    add_mount_slopes(&slopes, equations, &ends[0], vec3_scale(inward.now, -1));
    add_equation(equations, &slopes, error, charge_link(equations, link, ends, error));
}

static void add_link(equations *equations, const body_link *link) {
    const vec3 *joint = equations->fit->stance.joint;
    carried ends[2] = {carry_point(equations, link->role[0], joint[link->joint[0]]),
                       carry_point(equations, link->role[1], joint[link->joint[1]])};
    vec3 now = vec3_sub(ends[1].now, ends[0].now), then = vec3_sub(ends[1].in_stance, ends[0].in_stance);
    slopes slopes = {0};
    if (link->kind == LINK_BALL) {
        add_ball(equations, link, ends);
    } else if (link->kind == LINK_ROD) {
        add_run(equations, link, ends, vec3_normalize(now), vec3_normalize(then), &slopes);
    } else if (link->kind == LINK_FOLD) {
        add_fold(equations, link, ends);
    } else {
        vec3 axis = vec3_normalize(joint[link->axis]);
        carried hinge = carry_direction(equations, link->role[0], axis);
        vec3 fold = vec3_sub(add_mount_slopes(&slopes, equations, &hinge, now), then);
        add_slope(&slopes, 3 * link->axis, vec3_reject(fold, axis));
        add_run(equations, link, ends, hinge.now, axis, &slopes);
    }
}

// ---- Guesses ----

// Compares the axes from `first` to `last`, of X, Z and Y.
static void add_guessed(equations *equations, carried thing, vec3 guess, float slack, int first, int last) {
    const vec3 axes[] = {VEC3_RIGHT, VEC3_BACK, VEC3_UP};
    vec3 error = vec3_sub(thing.now, guess);
    float squared = 0;
    for (int i = first; i <= last; i++)
        squared += square(vec3_dot(error, axes[i]));
    float weight = GUESS_WORTH * charge(equations, sqrtf(squared), slack, &equations->fit->oddness[thing.role]);
    for (int i = first; i <= last && is_free(equations->fit, thing.role); i++) {
        slopes slopes = {0};
        add_mount_slopes(&slopes, equations, &thing, axes[i]);
        add_equation(equations, &slopes, vec3_dot(error, axes[i]), weight);
    }
}

static void add_guess(equations *equations, limber_role role, const bone_guess *guess) {
    transform bone = equations->evidence->bone[role];
    carried joint = carry_point(equations, role, bone.position);
    carried x = carry_direction(equations, role, quat_right(bone.rotation));
    carried y = carry_direction(equations, role, quat_up(bone.rotation));
    add_guessed(equations, joint, guess->joint, guess->level_slack, 0, 1);
    add_guessed(equations, joint, guess->joint, guess->height_slack, 2, 2);
    add_guessed(equations, is_on_arm(role) ? x : y, guess->long_axis, guess->long_slack, 0, 2);
    add_guessed(equations, is_on_arm(role) ? y : x, guess->cross_axis, guess->cross_slack, 0, 2);
}

// ---- What was believed before ----

// Adds a block of the belief, for the unknowns from `first` on. Those that are not `believed` are left out.
static void add_block(equations *equations, const float *information, int first, int size, const float *moved,
                      const bool *believed) {
    for (int i = 0; i < size; i++) {
        for (int j = 0; j <= i && believed[first + i]; j++) {
            float known = believed[first + j] ? information[TRIANGLE(i) + j] : 0;
            equations->information[TRIANGLE(first + i) + first + j] += known;
            equations->downhill[first + i] -= known * moved[first + j];
            equations->downhill[first + j] -= j < i ? known * moved[first + i] : 0;
        }
    }
}

static void add_tether(equations *equations, int first, const float *moved, float likely) {
    float weight = equations->evidence->worth / (square(likely) + square(vec3_length(three_at(&moved[first]))));
    for (int i = first; i < first + 3; i++) {
        equations->information[TRIANGLE(i) + i] += weight;
        equations->downhill[i] -= weight * moved[i];
    }
}

static void add_belief(equations *equations) {
    const belief *belief = &equations->evidence->belief;
    const fit *fit = equations->fit;
    float moved[UNKNOWNS] = {0};
    bool believed[UNKNOWNS];
    for (int i = 0; i < UNKNOWNS; i++)
        believed[i] = i < JOINT_UNKNOWNS || fit->believed & role_bit(LIMBER_ROLE_HIPS + (i - JOINT_UNKNOWNS) / 6);
    for (int first = 0; first < JOINT_UNKNOWNS; first += 3)
        add_to_three(&moved[first], vec3_sub(fit->stance.joint[first / 3], belief->mean.joint[first / 3]), 1);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        int slide = JOINT_UNKNOWNS + first_unknown_of(role);
        transform was = belief->mean.device[role], now = fit->stance.device[role];
        if (is_free(fit, role)) {
            add_to_three(&moved[slide], vec3_sub(now.position, was.position), 1);
            add_to_three(&moved[slide + 3], turn_between(was.rotation, now.rotation), 1);
        }
        add_tether(equations, slide, moved, LIKELY_SLIDE);
        add_tether(equations, slide + 3, moved, LIKELY_TURN);
    }
    add_block(equations, belief->joint_information, 0, JOINT_UNKNOWNS, moved, believed);
    add_block(equations, belief->mount_information, JOINT_UNKNOWNS, MOUNT_UNKNOWNS, moved, believed);
}

// ---- A step ----

static void take_step(const equations *equations, const float *factor) {
    fit *fit = equations->fit;
    float step[UNKNOWNS];
    memcpy(step, equations->downhill, sizeof step);
    lb_cholesky_solve(factor, UNKNOWNS, step);
    float samples = LINK_WORTH * equations->evidence->worth * (float)equations->evidence->count;
    fit->promise = 0;
    for (int i = 0; i < UNKNOWNS; i++)
        fit->promise += step[i] * equations->downhill[i] / samples;
    for (int first = 0; first < JOINT_UNKNOWNS; first += 3)
        fit->stance.joint[first / 3] = vec3_add(fit->stance.joint[first / 3], three_at(&step[first]));
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        if (!is_free(fit, role))
            continue;
        const float *own = &step[JOINT_UNKNOWNS + first_unknown_of(role)];
        transform *pose = &fit->stance.device[role];
        quat turn = quat_from_turn(vec3_limit(three_at(own + 3), LONGEST_TURN_STEP));
        *pose = (transform){vec3_add(pose->position, three_at(own)), quat_normalize(quat_mul(turn, pose->rotation))};
    }
}

void lb_fit_step(fit *fit, const evidence *evidence, normal_equations *normal) {
    equations equations = {.evidence = evidence, .fit = fit, .information = normal->information};
    memset(normal->information, 0, sizeof normal->information);
    memset(fit->strain, 0, sizeof fit->strain);
    memset(fit->oddness, 0, sizeof fit->oddness);
    memset(fit->joint_strain, 0, sizeof fit->joint_strain);
    add_belief(&equations);
    const links *links = &evidence->links;
    for (const sample *sample = evidence->batch; sample < evidence->batch + evidence->count; sample++) {
        for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
            if (sample->present & role_bit(role))
                equations.motion[role] = transform_mul(sample->pose[role], transform_inverse(fit->stance.device[role]));
        for (const body_link *link = links->link; link < links->link + links->count; link++)
            if (sample->present & role_bit(link->role[0]) && sample->present & role_bit(link->role[1]))
                add_link(&equations, link);
        for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
            if (sample->present & role_bit(role))
                add_guess(&equations, role, &sample->guess[role]);
    }
    lb_cholesky_factor(normal->information, UNKNOWNS, normal->factor);
    take_step(&equations, normal->factor);
}
