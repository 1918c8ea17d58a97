// The unknowns come in threes: each joint, then how the suspect has slid, and how it has turned.
#include "track/calibration/fit.h"

#include "track/calibration/cholesky.h"

enum { SLID = JOINT_COUNT, TURNED, MOST_TERMS = 5 };

#define SAMPLE_WORTH 0.33f // Neighbouring samples say much the same.
#define LIKELY_SLIDE 0.08f // Metres. These hold still whatever part of a slip the batch does not show.
#define LIKELY_TURN 0.8f   // Radians.
#define LONGEST_TURN_STEP 0.7f
#define MOST_OVERSTRETCH 0.02f // Metres at the wrist.
#define SUREST_SPREAD 0.002f   // Belief stops firming here, so that it can always follow new evidence.

// How one number of a link's error changes with the unknowns.
typedef struct slopes {
    int unknown[MOST_TERMS];
    vec3 slope[MOST_TERMS];
    int count;
} slopes;

typedef struct equations {
    matrix *information;
    float downhill[MOST_UNKNOWNS];
    fit *fit;
    vec3 pivot; // Of the slip's turn.
} equations;

// A point or direction that a device carries.
typedef struct carried {
    bool is_suspect;
    int joint;         // LIMBER_NONE for a direction.
    quat motion;       // The device's.
    vec3 slipped, now; // In stance space after any slip, and in the sample.
} carried;

static float *axis_of(vec3 *v, int axis) {
    float *const axes[] = {&v->x, &v->y, &v->z};
    return axes[axis];
}

static float component(vec3 v, int axis) {
    return *axis_of(&v, axis);
}

// ---- Equations ----

static void add_slope(slopes *slopes, int unknown, vec3 slope) {
    int i = 0;
    while (i < slopes->count && slopes->unknown[i] != unknown)
        i++;
    slopes->slope[i] = i < slopes->count ? vec3_add(slopes->slope[i], slope) : slope;
    slopes->unknown[i] = unknown;
    slopes->count += i == slopes->count;
}

static void add_to_three(float *three, vec3 v, float k) {
    three[0] += v.x * k;
    three[1] += v.y * k;
    three[2] += v.z * k;
}

static void add_equation(equations *equations, const slopes *slopes, float error, float weight) {
    for (int i = 0; i < slopes->count; i++) {
        int row = 3 * slopes->unknown[i];
        vec3 weighted = vec3_scale(slopes->slope[i], weight);
        add_to_three(&equations->downhill[row], weighted, -error);
        for (int j = 0; j < slopes->count; j++) {
            int column = 3 * slopes->unknown[j];
            if (column > row)
                continue;
            add_to_three(&equations->information->at[row][column], slopes->slope[j], weighted.x);
            add_to_three(&equations->information->at[row + 1][column], slopes->slope[j], weighted.y);
            add_to_three(&equations->information->at[row + 2][column], slopes->slope[j], weighted.z);
        }
    }
}

// Counts an error's cost, which grows as its square and then only in step with it, so that one wild sample cannot rule.
// Returns the weight of its equations.
static float charge(equations *equations, const body_link *link, float error) {
    float grown = sqrtf(1 + square(error / link->slack));
    float cost = 2 * (grown - 1) / BATCH_SIZE;
    equations->fit->cost += cost;
    equations->fit->strain[link->role[0]] += cost;
    equations->fit->strain[link->role[1]] += link->role[1] != link->role[0] ? cost : 0;
    return SAMPLE_WORTH / (grown * square(link->slack));
}

// ---- Links ----

static carried carry_point(const fit *fit, const sample *sample, limber_role role, int joint) {
    carried point = {role == fit->suspect, joint, sample->motion[role].rotation, fit->joint[joint], VEC3_ZERO};
    point.slipped = point.is_suspect ? transform_point(fit->slip, point.slipped) : point.slipped;
    point.now = transform_point(sample->motion[role], point.slipped);
    return point;
}

static carried carry_direction(const fit *fit, const sample *sample, limber_role role, vec3 direction) {
    carried way = {role == fit->suspect, LIMBER_NONE, sample->motion[role].rotation, direction, VEC3_ZERO};
    way.slipped = way.is_suspect ? quat_rotate(fit->slip.rotation, direction) : direction;
    way.now = quat_rotate(way.motion, way.slipped);
    return way;
}

// Adds the slopes of `along` . `thing.now`. Returns its slope against the thing's own place in stance space.
static vec3 add_slip_slopes(slopes *slopes, const equations *equations, const carried *thing, vec3 along) {
    vec3 in_stance = quat_unrotate(thing->motion, along);
    if (!thing->is_suspect)
        return in_stance;
    bool is_point = thing->joint != LIMBER_NONE;
    if (is_point)
        add_slope(slopes, SLID, in_stance);
    add_slope(slopes, TURNED,
              vec3_cross(is_point ? vec3_sub(thing->slipped, equations->pivot) : thing->slipped, in_stance));
    return quat_unrotate(equations->fit->slip.rotation, in_stance);
}

static void add_slopes(slopes *slopes, const equations *equations, const carried *thing, vec3 along) {
    vec3 own = add_slip_slopes(slopes, equations, thing, along);
    if (thing->joint != LIMBER_NONE)
        add_slope(slopes, thing->joint, own);
}

// Two things that should be the same.
static void add_match(equations *equations, const body_link *link, const carried *a, const carried *b) {
    vec3 error = vec3_sub(a->now, b->now);
    float weight = charge(equations, link, vec3_length(error));
    if (a->joint == LIMBER_NONE && !a->is_suspect && !b->is_suspect)
        return;
    for (int axis = 0; axis < 3; axis++) {
        vec3 along = VEC3_ZERO;
        *axis_of(&along, axis) = 1;
        slopes slopes = {0};
        add_slopes(&slopes, equations, a, along);
        add_slopes(&slopes, equations, b, vec3_scale(along, -1));
        add_equation(equations, &slopes, component(error, axis), weight);
    }
}

// The way from a to b should go as far along `now` as it went along `then` in the calibration pose.
static void add_run(equations *equations, const body_link *link, const carried ends[2], vec3 now, vec3 then,
                    slopes *slopes) {
    const vec3 *joint = equations->fit->joint;
    float error = vec3_dot(now, vec3_sub(ends[1].now, ends[0].now)) -
                  vec3_dot(then, vec3_sub(joint[link->joint[1]], joint[link->joint[0]]));
    for (int end = 0; end < 2; end++) {
        float sign = end ? 1.0f : -1.0f;
        add_slopes(slopes, equations, &ends[end], vec3_scale(now, sign));
        add_slope(slopes, link->joint[end], vec3_scale(then, -sign));
    }
    add_equation(equations, slopes, error, charge(equations, link, error));
}

static void add_anatomy(equations *equations, const body_link *link, const sample *sample) {
    const fit *fit = equations->fit;
    carried ends[2] = {carry_point(fit, sample, link->role[0], link->joint[0]),
                       carry_point(fit, sample, link->role[1], link->joint[1])};
    vec3 now = vec3_sub(ends[1].now, ends[0].now);
    vec3 then = vec3_sub(fit->joint[link->joint[1]], fit->joint[link->joint[0]]);
    slopes slopes = {0};
    if (link->kind == LINK_BALL) {
        add_match(equations, link, &ends[0], &ends[1]);
    } else if (link->kind == LINK_ROD) {
        add_run(equations, link, ends, vec3_normalize(now), vec3_normalize(then), &slopes);
    } else {
        vec3 axis = vec3_normalize(fit->joint[link->axis]);
        carried hinge = carry_direction(fit, sample, link->role[0], axis);
        vec3 fold = vec3_sub(add_slip_slopes(&slopes, equations, &hinge, now), then);
        add_slope(&slopes, link->axis, vec3_reject(fold, axis));
        add_run(equations, link, ends, hinge.now, axis, &slopes);
    }
}

static void add_fold(equations *equations, const body_link *link, const sample *sample) {
    const fit *fit = equations->fit;
    carried elbow = carry_point(fit, sample, link->role[0], link->joint[0]);
    vec3 forearm = vec3_sub(carry_point(fit, sample, link->role[1], link->joint[1]).now, elbow.now);
    vec3 upper_arm = vec3_sub(fit->joint[elbow.joint], fit->joint[elbow.joint - 1]);
    carried inward =
        carry_direction(fit, sample, link->role[0], vec3_normalize(vec3_cross(fit->joint[link->axis], upper_arm)));
    float error = minf(vec3_dot(inward.now, forearm) + MOST_OVERSTRETCH, 0);
    if (error == 0)
        return;
    slopes slopes = {0};
    add_slip_slopes(&slopes, equations, &inward, forearm);
    add_slip_slopes(&slopes, equations, &elbow, vec3_scale(inward.now, -1));
    add_equation(equations, &slopes, error, charge(equations, link, error));
}

static void add_habit(equations *equations, const body_link *link, const sample *sample) {
    const fit *fit = equations->fit;
    if (link->kind == LINK_FLOOR) {
        carried ankle = carry_point(fit, sample, link->role[0], link->joint[0]);
        float error = ankle.now.y - fit->joint[ankle.joint].y;
        slopes slopes = {0};
        add_slip_slopes(&slopes, equations, &ankle, VEC3_UP);
        add_equation(equations, &slopes, error, charge(equations, link, error));
        return;
    }
    vec3 way = link->kind == LINK_LEVEL ? VEC3_UP : VEC3_RIGHT;
    carried own = carry_direction(fit, sample, link->role[0], way);
    carried other = link->kind == LINK_LEVEL ? (carried){false, LIMBER_NONE, QUAT_IDENTITY, way, way}
                                             : carry_direction(fit, sample, link->role[1], way);
    add_match(equations, link, &own, &other);
}

static void add_link(equations *equations, const body_link *link, const sample *sample) {
    if (link->kind < LINK_FOLD)
        add_anatomy(equations, link, sample);
    else if (link->kind == LINK_FOLD)
        add_fold(equations, link, sample);
    else
        add_habit(equations, link, sample);
}

// ---- What was believed before ----

static void add_belief(equations *equations, const belief *belief) {
    float moved[JOINT_UNKNOWNS];
    for (int i = 0; i < JOINT_UNKNOWNS; i++)
        moved[i] = component(vec3_sub(equations->fit->joint[i / 3], belief->joint[i / 3]), i % 3);
    for (int i = 0; i < JOINT_UNKNOWNS; i++) {
        float pull = 0;
        for (int j = 0; j < JOINT_UNKNOWNS; j++)
            pull += (j <= i ? belief->information.at[i][j] : belief->information.at[j][i]) * moved[j];
        equations->downhill[i] -= pull;
        equations->fit->cost += pull * moved[i] / (SAMPLE_WORTH * BATCH_SIZE);
    }
}

static void add_restraint(equations *equations, int unknown, vec3 moved, float likely) {
    for (int row = 3 * unknown; row < 3 * unknown + 3; row++) {
        equations->information->at[row][row] += 1 / square(likely);
        equations->downhill[row] -= component(moved, row % 3) / square(likely);
    }
}

static vec3 three_at(const float *numbers, int unknown) {
    int row = 3 * unknown;
    return (vec3){numbers[row], numbers[row + 1], numbers[row + 2]};
}

static void take_step(const equations *equations, const matrix *factor) {
    fit *fit = equations->fit;
    float step[MOST_UNKNOWNS];
    memcpy(step, equations->downhill, sizeof step);
    lb_cholesky_solve(factor, MOST_UNKNOWNS, step);
    fit->promise = 0;
    for (int i = 0; i < MOST_UNKNOWNS; i++)
        fit->promise += step[i] * equations->downhill[i] / (SAMPLE_WORTH * BATCH_SIZE);
    for (int i = 0; i < JOINT_COUNT; i++)
        fit->joint[i] = vec3_add(fit->joint[i], three_at(step, i));

    vec3 slide = three_at(step, SLID);
    vec3 turn = vec3_limit(three_at(step, TURNED), LONGEST_TURN_STEP);
    quat rotation = quat_from_turn(turn);
    vec3 offset = vec3_add(slide, vec3_sub(equations->pivot, quat_rotate(rotation, equations->pivot)));
    fit->slip = transform_mul((transform){offset, rotation}, fit->slip);
    fit->slid = vec3_add(fit->slid, slide);
    fit->turned = vec3_add(fit->turned, turn);
    fit->last_turn = vec3_length(turn);
    fit->turn_spread = 0;
    for (int i = 3 * TURNED; i < MOST_UNKNOWNS; i++)
        fit->turn_spread = maxf(fit->turn_spread, sqrtf(lb_cholesky_variance(factor, MOST_UNKNOWNS, i)));
}

void lb_fit_step(fit *fit, const evidence *evidence, matrix *information, matrix *factor) {
    *information = evidence->belief.information;
    equations equations = {information, {0}, fit, transform_point(fit->slip, fit->pivot)};
    fit->cost = 0;
    memset(fit->strain, 0, sizeof fit->strain);
    add_belief(&equations, &evidence->belief);
    add_restraint(&equations, SLID, fit->slid, LIKELY_SLIDE);
    add_restraint(&equations, TURNED, fit->turned, LIKELY_TURN);
    for (const body_link *link = evidence->links.link; link < evidence->links.link + evidence->links.count; link++)
        for (const sample *sample = evidence->batch; sample < evidence->batch + BATCH_SIZE; sample++)
            if (lb_link_applies(link, sample))
                add_link(&equations, link, sample);

    lb_cholesky_factor(information, MOST_UNKNOWNS, factor);
    take_step(&equations, factor);
}

void lb_belief_start(belief *belief, const limber_calibration *record) {
    memset(belief, 0, sizeof *belief);
    for (int i = 0; i < JOINT_UNKNOWNS; i++) {
        belief->joint[i / 3] = record->joint[i / 3].place;
        belief->information.at[i][i] = 1 / square(component(record->joint[i / 3].spread, i % 3));
    }
}

void lb_belief_update(belief *belief, const fit *fit, const matrix *information, const matrix *factor,
                      joint_centre joints[JOINT_COUNT]) {
    float kept[JOINT_UNKNOWNS];
    for (int i = 0; i < JOINT_UNKNOWNS; i++) {
        belief->joint[i / 3] = joints[i / 3].place = fit->joint[i / 3];
        *axis_of(&joints[i / 3].spread, i % 3) = sqrtf(lb_cholesky_variance(factor, JOINT_UNKNOWNS, i));
        kept[i] = minf(1, 1 / (SUREST_SPREAD * sqrtf(information->at[i][i])));
        for (int j = 0; j <= i; j++)
            belief->information.at[i][j] = information->at[i][j] * kept[i] * kept[j];
    }
}
