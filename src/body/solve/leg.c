// Each leg reaches its ankle, by lifting the heel if it must, with the knee as estimated or tracked.
#include "body/solve/leg.h"

#include "body/heading.h"
#include "solve/pole.h"

// An adult's metres.
#define MOST_EASING 0.12f     // Of reach, over which a knee eases into its least bend.
#define MOST_LEAST_BEND 0.12f // Beyond this a knee moves no faster than its hip, and needs no easing.

// Seconds.
#define STRAIGHTENING_HALF_LIFE 0.04f // A knee that locked at once would snap.
#define SPEED_HALF_LIFE 0.025f
#define EASING_SECONDS 0.08f

#define CROUCHED_HEAD 0.7f // Shares of its standing height.
#define UPRIGHT_HEAD 0.85f

#define STEEPEST_FOOT (75 * DEGREES) // To which a heel lifts.
#define LYING_LEG 0.3f               // Sines of a leg's slope, between which its heel comes to lift for it.
#define STANDING_LEG 0.6f

#define NOISY_LEG 0.25f    // The noisiness from which a leg has the whole limit. A blend is no smoother than its parts.
#define HELD_LIMIT 0.7f    // The weight of the acceleration limit on a planted foot in the gait's walk.
#define RUNNING_FROM 1.35f // An adult's metres a second, from which that weight is 0.
#define HEEL_STRIKE 0.06f  // Of a leg's length, on either side of the hip, within which a foot comes to be ahead.

#define KNEE_FOLLOWS_FOOT 0.8f          // Of its turn from the estimate. The rest follows the hips'.
#define MOST_ANKLE_TWIST (45 * DEGREES) // Between the knee and the toes,
#define SIDEWAYS_FOOT 0.95f             // unless the foot lies on its side: cosines between its hinge and the leg.
#define UPRIGHT_FOOT 0.5f
#define KNEE_SWIVEL_RATE 8.0f // Radians a second. However a foot flicks, the thigh is too heavy to follow at once.
#define KNEE_LEADS_UNTIL 0.8f // The weight of a returning foot, by which its goal is near where its knee has it.
#define TRACKED_KNEE_RATE 14.0f

#define KNEE_PER_THIGH 0.75f  // Of their radii.
#define MOST_KNEE_GAP 0.8f    // That is asked for, as a share of that between the hip joints.
#define SOFT_KNEE 0.85f       // Of that gap, by which the knees part in full.
#define LEAST_KNEE_LEVER 0.3f // Of that gap. A straighter knee gains little by swivelling.
#define MOST_PARTING (35 * DEGREES)

// 1 for a foot that strides out ahead while the other bears the body. It comes down on its heel a little late, and
// not on its toes.
static float heel_strike(const leg_job *job, vec3 line) {
    const targets *targets = job->input->targets;
    if (targets->striding <= 0)
        return 0;
    vec3 back = quat_back(job->ankle.rotation);
    float ahead = -vec3_dot(vec3_flat(line), back) * job->own->leg.per_length;
    float forward = ramp(-vec3_dot(vec3_normalize(targets->velocity), back), 0, 0.5f);
    return targets->striding * job->supported * forward * smoothstep(ahead, -HEEL_STRIKE, HEEL_STRIKE);
}

static float sole_height(const leg_job *job) {
    return job->ankle.position.y -
           lb_foot_depth(&job->own->foot, quat_unrotate(job->ankle.rotation, job->foot->normal));
}

// Near straight, a knee moves many times faster than its hip, so there it has a bend of its own. The heel lifts to make
// up the difference, and if that is not enough the foot comes nearer.
static void bring_within_reach(leg_job *job) {
    leg_memory *memory = job->memory;
    float free = job->free;
    const limb *leg = &job->own->leg;
    float eased = memory->bend * decay(STRAIGHTENING_HALF_LIFE, job->input->seen->seconds);
    float wanted = job->input->targets->leg[job->side].least_bend * (1 - job->settled);
    wanted *= 1 - job->input->seen->walk[job->side].weight;
    float bend = minf(maxf(wanted, eased), MOST_LEAST_BEND * job->input->figure->leg_scale);
    float reach = bend > 0 ? minf(lb_limb_reach(leg, free * bend), leg->longest) : leg->longest;
    vec3 line = vec3_sub(job->ankle.position, job->hip);
    // The faster the leg folds or straightens, the sooner it begins to ease into that bend.
    float distance = vec3_length(line);
    smooth(&memory->distance, distance, smoothing_over(SPEED_HALF_LIFE, job->input->seen->seconds));
    float easing = free * EASING_SECONDS * fabsf(memory->distance.lead) * (LN_2 / SPEED_HALF_LIFE);
    easing = minf(easing, MOST_EASING * job->input->figure->leg_scale) + TINY;
    reach = distance - soft_positive(distance - reach + easing / 2, easing);
    job->foot->lock.gap = 0;
    if (distance <= reach)
        return;
    float pitch = arc_tangent(quat_back(job->ankle.rotation).y, quat_up(job->ankle.rotation).y);
    float most = free * (STEEPEST_FOOT - fabsf(pitch)) * smoothstep(-vec3_normalize(line).y, LYING_LEG, STANDING_LEG);
    most *= 1 - heel_strike(job, line);
    float sole = pitch < 0 ? sole_height(job) : 0;
    job->ankle = lb_foot_lift_heel(&job->own->foot, job->ankle, job->hip, reach, most);
    // A foot that strides out with its toes up turns about a ball that is not yet down, and so hovers.
    float hover = pitch < 0 ? job->input->targets->striding * maxf(sole_height(job) - sole, 0) : 0;
    line = vec3_sub(job->ankle.position, job->hip);
    reach = lerp(leg->length, reach, free);
    job->ankle.position = vec3_add(job->hip, vec3_limit(line, reach));
    job->foot->lock.gap = free * maxf(vec3_length(line) - reach, hover);
}

// The knee is a hinge, whose axis turns from its estimate as the foot and the hips do from theirs.
static vec3 estimated_pole(const leg_job *job, vec3 direction) {
    const targets *targets = job->input->targets;
    const leg_target *target = &targets->leg[job->side];
    vec3 foot = quat_right(job->ankle.rotation);
    float upright = smoothstep(fabsf(vec3_dot(foot, direction)), SIDEWAYS_FOOT, UPRIGHT_FOOT);
    vec3 change = vec3_lerp(vec3_sub(quat_right(job->hips), quat_right(targets->torso.hips)),
                            vec3_sub(foot, quat_right(target->rotation)), KNEE_FOLLOWS_FOOT * upright);
    vec3 pole = vec3_normalize(vec3_cross(vec3_add(target->knee_hinge, change), direction));
    vec3 over_toes = vec3_normalize(vec3_cross(foot, direction));
    return lb_pole_follow(over_toes, direction, pole, direction, lerp(2 * PI, MOST_ANKLE_TWIST, upright));
}

static void aim_at_ankle(leg_job *job) {
    const observation *seen = job->input->seen;
    vec3 line = vec3_sub(job->ankle.position, job->hip), was = seen->is_first ? VEC3_DOWN : job->memory->direction;
    job->direction = lb_limb_direction(&job->own->leg, was, line, seen->seconds);
    job->distance = vec3_length(line);
    job->pole = estimated_pole(job, job->direction);
}

static void swing_pole(leg_job *job) {
    const observation *seen = job->input->seen;
    const observed_joint *knee = &seen->joint[LIMBER_ROLE_LEFT_KNEE + job->side];
    const limb *leg = &job->own->leg;
    leg_memory *memory = job->memory;
    vec3 direction = job->direction;
    if (knee->weight > 0) {
        vec3 off_line = vec3_reject(vec3_sub(knee->pose.position, job->hip), direction);
        vec3 straight = vec3_cross(quat_right(knee->pose.rotation), direction);
        job->pole =
            lb_pole_blend(job->pole, lb_tracked_pole(leg, off_line, straight, direction), direction, knee->weight);
        float share = knee->weight * seen->joint[LIMBER_ROLE_LEFT_FOOT + job->side].weight;
        job->distance = lb_tracked_distance(leg, off_line, job->distance, share);
    }
    float most = lerp(KNEE_SWIVEL_RATE, TRACKED_KNEE_RATE, knee->weight) * seen->seconds;
    memory->pole = job->pole = lb_pole_follow(memory->pole, memory->direction, job->pole, direction, most);
    memory->direction = direction;
    memory->bend = flush_to_zero(lb_limb_bend(leg, job->distance));
}

static void pose_bones(leg_job *job) {
    const observed_joint *joint = job->input->seen->joint, *knee = &joint[LIMBER_ROLE_LEFT_KNEE + job->side];
    job->pose = lb_limb_solve(&job->own->leg, job->direction, job->distance, job->pole);

    // Of a tracked knee and an estimated foot, it is the foot that gives way. Trackers that are handed over
    // together leave the foot to its lock.
    const observed_joint *foot = &joint[LIMBER_ROLE_LEFT_FOOT + job->side];
    float leads = knee->weight * smoothstep(foot->weight, 1, KNEE_LEADS_UNTIL);
    if (leads <= 0 || (foot->is_live && job->input->seen->is_handing_over))
        return;
    vec3 thigh = vec3_lerp(job->pose.joint, vec3_sub(knee->pose.position, job->hip), leads);
    lb_leg_move_knee(job, vec3_scale(vec3_normalize(thigh), job->own->leg.upper));
}

// Knees that would meet swivel apart, as far as their bend allows.
static void part_knees(leg_job job[SIDE_COUNT]) {
    const figure *figure = job->input->figure;
    float at_rest = figure->side[LIMBER_RIGHT].hip.x - figure->side[LIMBER_LEFT].hip.x;
    float clearance = minf(2 * KNEE_PER_THIGH * figure->girth.thigh_radius, MOST_KNEE_GAP * at_rest);
    vec3 gap =
        vec3_sub(vec3_add(job[LIMBER_RIGHT].hip, job[LIMBER_RIGHT].pose.joint), vec3_add(job->hip, job->pose.joint));
    if (vec3_dot(gap, gap) >= square(clearance))
        return;
    // Each goes to its own side, even of a knee that it has just passed.
    vec3 right = quat_right(job->hips);
    float aside = maxf(vec3_dot(gap, right), 0);
    float depth = root(square(clearance) - vec3_dot(gap, gap) + square(aside)) - aside;
    depth *= ramp(vec3_length(gap), clearance, SOFT_KNEE * clearance);
    for (leg_job *leg = job; leg < job + SIDE_COUNT; leg++) {
        float lever = leg->memory->bend * vec3_dot(vec3_cross(leg->direction, leg->pole), right);
        float angle = side_sign(leg->side) * depth / 2 * lever / (square(lever) + square(LEAST_KNEE_LEVER * clearance));
        angle *= 1 - leg->input->seen->joint[LIMBER_ROLE_LEFT_KNEE + leg->side].weight;
        leg->pole = lb_pole_swivel(leg->pole, leg->direction, clamp(angle, -MOST_PARTING, MOST_PARTING) / 2);
        pose_bones(leg);
    }
}

static void begin(leg_job *job) {
    solution *solved = job->solved;
    const observation *seen = job->input->seen;
    const imposed_foot *seat = &seen->seat[job->side];
    const limb *leg = &job->own->leg;
    float own = 1 - seen->walk[job->side].weight;
    job->upright = smoothstep(head_height(seen, job->input->figure), CROUCHED_HEAD, UPRIGHT_HEAD);
    // The gait's feet are not limited while they are down in a run, since they must stay where they land.
    float walks =
        ramp(vec3_length(job->input->targets->velocity) / job->input->figure->size, RUNNING_FROM, 0.5f * RUNNING_FROM);
    float may_limit = maxf(maxf(ramp(job->input->targets->leg[job->side].noisiness, 0, NOISY_LEG), 1 - job->upright),
                           maxf(job->foot->lock.release, HELD_LIMIT * walks));
    job->free = (1 - seen->joint[LIMBER_ROLE_LEFT_FOOT + job->side].weight * own) * (1 - seat->weight);
    job->limited = job->free * (1 - seen->joint[LIMBER_ROLE_LEFT_KNEE + job->side].weight) * own * may_limit;
    job->hips = solved->spine.bone[LIMBER_BONE_HIPS].rotation;
    job->hip = transform_point(solved->spine.bone[LIMBER_BONE_HIPS], job->own->hip);
    job->ankle = job->foot->lock.ankle;
    solved->foot[job->side].shortfall = maxf(vec3_distance(job->hip, job->ankle.position) - leg->longest, 0);

    // A seat's foot goes exactly where the seat says, even under the floor.
    job->floor = minf(seen->floor, job->foot->ground) - seat->weight * leg->length - job->hip.y;
    if (seat->weight > 0)
        job->ankle = transform_blend(job->ankle, seat->ankle, seat->weight);
}

static void write_leg(const leg_job *job) {
    const imposed_foot *seat = &job->input->seen->seat[job->side], *walk = &job->input->seen->walk[job->side];
    vec3 up = quat_unrotate(job->ankle.rotation, job->foot->normal);
    quat toes = lb_foot_bend_toes(&job->own->foot, up, job->hip.y + job->pose.end.y - job->foot->ground);
    if (walk->weight > 0 && quat_to_turn(walk->toes).x > quat_to_turn(toes).x)
        toes = quat_blend(toes, walk->toes, walk->weight);
    quat *local = &job->solved->local[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, job->side)];
    local[0] = quat_relative(job->hips, job->pose.upper);
    local[1] = quat_relative(job->pose.upper, job->pose.lower);
    local[2] = quat_relative(job->pose.lower, job->ankle.rotation);
    local[3] = seat->weight > 0 ? quat_blend(toes, seat->toes, seat->weight) : toes;
}

void lb_solve_legs(const solve_job *jobs, size_t count) {
    leg_job legs[MOST_LANES * SIDE_COUNT];
    count *= SIDE_COUNT;
    for (size_t i = 0; i < count; i++) {
        const solve_job *body = &jobs[i / SIDE_COUNT];
        limber_side side = (limber_side)(i % SIDE_COUNT);
        leg_job *leg = &legs[i];
        leg->input = &body->input;
        leg->solved = body->solved;
        leg->own = &body->input.figure->side[side];
        leg->side = side;
        leg->memory = &body->memory->leg[side];
        leg->foot = &body->memory->foot[side];
        leg->settled = body->settled;
        leg->supported = 1 - body->memory->foot[other_side(side)].lock.release;
    }
    FOR_ALL(begin, legs, count);
    FOR_ALL(bring_within_reach, legs, count);
    FOR_ALL(aim_at_ankle, legs, count);
    FOR_ALL(swing_pole, legs, count);
    FOR_ALL(pose_bones, legs, count);
    for (size_t right = LIMBER_RIGHT; right < count; right += SIDE_COUNT)
        part_knees(&legs[right - LIMBER_RIGHT]);
    FOR_ALL(lb_leg_limit, legs, count);
    FOR_ALL(write_leg, legs, count);
}
