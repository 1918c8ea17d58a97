// The arms: collarbone, elbow and wrist. They are solved in the chest's space.
#include "body/solve/clearance.h"

#include "solve/elbow.h"
#include "solve/pole.h"
#include "solve/shoulder.h"
#include "solve/swivel.h"

#define FLOOR_CLEARANCE 0.025f // Of the wrist and elbow, in an adult's metres.
#define UPPER_ARM_SAY 0.8f // Of its tracker, in where the shoulder is. The user's may not be as long as the avatar's.

// Shares of the arm's length, between which a pole's bias goes. A straight arm is left as it was modelled.
#define BENT_ARM 0.9f
#define STRAIGHT_ARM 0.99f
#define MOST_BIAS 0.999f // A trace of the pole is kept, so that the two never cancel to nothing.

// The elbow follows its pole exactly, unless that would swing it faster than this. Since only the speed is limited,
// it always arrives: the hysteresis cannot latch.
#define SWIVEL_RATE 1.7f    // Radians a second,
#define SWIVEL_PER_ARM 3.0f // and radians for each arm's length that the wrist moves.
#define TRACKED_SWIVEL_RATE 13.0f
#define SWIVEL_ACCELERATION 220.0f // Radians a second squared, unless it is tracked.
#define NEGLIGIBLE_SWIVEL 1e-5f

// An elbow that locked at speed would stop dead, so a fast arm keeps this bend, and the chest gives the rest.
#define MOVING_BEND 0.095f    // Of the arm's length. It costs the last 1.8% of reach.
#define NEGLIGIBLE_BEND 1e-5f // An arm with less may be as over-straightened as it was modelled.
#define SLOW_REACH 0.12f      // An adult's metres a second, toward or from the shoulder.
#define FAST_REACH 0.45f
#define REACH_HALF_LIFE 0.035f // Seconds.
#define URGENCY_HALF_LIFE 0.1f

typedef struct arm_job {
    const solve_input *input;
    solution *solved;
    const figure_side *own;
    const arm_target *target;
    arm_memory *memory;
    const capsule *trunk;
    limber_side side;
    transform to_chest; // From room space.
    observed_joint hand, elbow;
    quat collar;
    vec3 shoulder, line, direction; // The line goes from there to the wrist.
    float distance;
    vec3 up;
    float lowest; // The least height of the wrist and elbow, along `up`.
    vec3 wrist, pole;
    limb_pose pose; // From the shoulder.
} arm_job;

static observed_joint on_chest(const arm_job *job, limber_role left) {
    observed_joint joint = job->input->seen->joint[left + job->side];
    if (joint.weight > 0)
        joint.pose = transform_mul(job->to_chest, joint.pose);
    return joint;
}

static vec3 place_wrist(const arm_job *job) {
    vec3 wrist = job->hand.weight < 1 ? lb_free_wrist(job->input, job->solved, job->side, &job->hand, &job->elbow)
                                      : job->hand.pose.position;
    float sunk = job->input->seen->owns_hand[job->side] ? 0 : job->lowest - vec3_dot(wrist, job->up);
    return vec3_add_scaled(wrist, job->up, maxf(sunk, 0));
}

// As estimated; or to where a tracked upper arm must start; or better, to its own tracker.
static quat turn_collar(const arm_job *job) {
    const figure_side *own = job->own;
    const preferences *prefs = job->input->prefs;
    if (!own->has_collar)
        return QUAT_IDENTITY;
    vec3 rest = shoulder_on_chest(own);
    quat collar = QUAT_IDENTITY;
    if (prefs->detail == DETAIL_FULL && prefs->shoulder_strength > 0) {
        vec3 shift = quat_rotate(job->to_chest.rotation, job->target->collar);
        float room = maxf(vec3_dot(rest, job->up) - job->lowest, 0); // Of a shoulder that lies on the floor.
        shift = vec3_add_scaled(shift, job->up, maxf(-vec3_dot(shift, job->up) - room, 0));
        collar = lb_shoulder_solve(&own->arm, own->collar, vec3_sub(job->wrist, rest),
                                   lb_arm_reach(&own->arm, job->memory), shift, prefs->shoulder_strength);
    }
    if (job->elbow.weight > 0 && job->input->seen->is_on_upper_arm[job->side]) {
        vec3 start = transform_point(job->elbow.pose, (vec3){-side_sign(job->side) * own->arm.upper, 0, 0});
        collar = quat_blend(collar, lb_shoulder_aim(&own->arm, own->collar, vec3_sub(start, rest)),
                            job->elbow.weight * minf(prefs->shoulder_strength, 1) * UPPER_ARM_SAY);
    }
    observed_joint tracked = on_chest(job, LIMBER_ROLE_LEFT_SHOULDER);
    if (tracked.weight > 0)
        collar = quat_blend(collar, lb_shoulder_aim(&own->arm, own->collar, vec3_sub(tracked.pose.position, rest)),
                            tracked.weight);
    return collar;
}

float lb_arm_reach(const limb *arm, const arm_memory *memory) {
    return minf(arm->length, lb_limb_reach(arm, memory->urgency * MOVING_BEND * arm->length));
}

static float soften_reach(const arm_job *job, float distance, arm_memory *memory) {
    const observation *seen = job->input->seen;
    const limb *arm = &job->own->arm;
    smoothing by = smoothing_over(REACH_HALF_LIFE, seen->seconds);
    smooth(&memory->distance, distance, by);
    if (seen->owns_hand[job->side]) {
        memory->urgency = 0;
        return distance;
    }
    float speed = fabsf(memory->distance.lead) * (LN_2 / REACH_HALF_LIFE) / job->input->figure->size;
    memory->urgency = flush_to_zero(maxf(lerp(smoothstep(speed, SLOW_REACH, FAST_REACH), memory->urgency, by.kept),
                                         memory->urgency * decay(URGENCY_HALF_LIFE, seen->seconds)));
    float most = MOVING_BEND * arm->length;
    float wanted = clamp(lb_limb_bend(arm, distance), memory->urgency * most, most);
    float bend = smooth(&memory->bend, wanted, by) * (1 - job->elbow.weight);
    return bend > NEGLIGIBLE_BEND * arm->length ? minf(distance, lb_limb_reach(arm, bend)) : distance;
}

// The estimator's, drawn toward the host's, and then as the wrist and the trunk allow.
static vec3 estimated_pole(const arm_job *job) {
    const preferences *prefs = job->input->prefs;
    vec3 pole = vec3_normalize(vec3_reject(quat_rotate(job->to_chest.rotation, job->target->elbow), job->direction));
    vec3 way = job->side == LIMBER_LEFT ? (vec3){-prefs->left_pole_out, prefs->left_pole_up, prefs->left_pole_back}
                                        : (vec3){prefs->right_pole_out, prefs->right_pole_up, prefs->right_pole_back};
    float steered = prefs->pole_weight * minf(vec3_length(way), 1);
    if (steered > 0) {
        float bias = steered * smoothstep(job->distance * job->own->arm.per_length, STRAIGHT_ARM, BENT_ARM);
        pole = vec3_normalize(vec3_lerp(pole, vec3_reject(vec3_normalize(way), job->direction), MOST_BIAS * bias));
    }
    swivel_problem problem = {&job->own->arm,   job->trunk,         job->shoulder,
                              job->direction,   job->distance,      job->hand.pose.rotation,
                              job->hand.weight, square(1 - steered)};
    return lb_swivel_relieve(&problem, pole);
}

// It may also change the distance.
static vec3 follow_tracker(arm_job *job, vec3 estimated) {
    const limb *arm = &job->own->arm;
    vec3 off_line = vec3_reject(vec3_sub(job->elbow.pose.position, job->shoulder), job->direction);
    // A forearm also rolls with its hand, so its tracker cannot say which way a straight arm would fold.
    vec3 straight = job->input->seen->is_on_upper_arm[job->side] ? quat_back(job->elbow.pose.rotation) : estimated;
    job->distance = lb_tracked_distance(arm, off_line, job->distance, job->elbow.weight);
    return lb_pole_blend(estimated, lb_tracked_pole(arm, off_line, straight, job->direction), job->direction,
                         job->elbow.weight);
}

// Of the shoulder, above the lowest that the elbow may go.
static float headroom(const arm_job *job) {
    return vec3_dot(job->shoulder, job->up) - job->lowest;
}

static vec3 above_floor(const arm_job *job, vec3 pole) {
    const limb *arm = &job->own->arm;
    if (headroom(job) >= arm->length)
        return pole;
    return lb_elbow_avoid_floor(arm, job->up, headroom(job), job->direction, job->distance, pole);
}

// Swings the last pole toward this one, as fast as it may while it can still stop there.
static vec3 swivel_toward(const arm_job *job, vec3 wanted, arm_memory *memory) {
    float seconds = job->input->seen->seconds;
    vec3 pole = lb_pole_carry(memory->pole, memory->direction, job->direction);
    if (vec3_dot(pole, pole) < 0.5f)
        pole = wanted;
    float aside = vec3_dot(vec3_cross(pole, wanted), job->direction), along = vec3_dot(pole, wanted);
    float gap = along > 0 ? aside : copysignf(1 - along, aside); // Near enough to the angle.
    float most = lerp(SWIVEL_RATE, TRACKED_SWIVEL_RATE, job->elbow.weight) * seconds +
                 SWIVEL_PER_ARM * vec3_distance(vec3_limit(job->line, job->own->arm.length), memory->line) *
                     job->own->arm.per_length;
    float change = SWIVEL_ACCELERATION * square(seconds) / maxf(1 - job->elbow.weight, 0.01f);
    float lag = memory->swivel_lag, closing = root(change * fabsf(lag));
    float wished = gap - lag + clamp(lag, -closing, closing);
    float step = move_toward(memory->swivel_rate * seconds, clamp(wished, -most, most), change);
    memory->swivel_lag = flush_to_zero(gap - step);
    memory->swivel_rate = flush_to_zero(step / maxf(seconds, TINY));
    if (fabsf(step - gap) < NEGLIGIBLE_SWIVEL)
        return wanted;
    return lb_pole_swivel(pole, job->direction, step / 2);
}

static void begin(arm_job *job) {
    transform chest = job->solved->spine.bone[LIMBER_BONE_UPPER_CHEST];
    job->to_chest = transform_inverse(chest);
    job->hand = on_chest(job, LIMBER_ROLE_LEFT_HAND);
    job->elbow = on_chest(job, LIMBER_ROLE_LEFT_ELBOW);
    job->up = quat_up(job->to_chest.rotation);
    job->lowest = job->input->seen->floor + FLOOR_CLEARANCE * job->input->figure->size - chest.position.y;
    job->wrist = place_wrist(job);
}

static void place_shoulder(arm_job *job) {
    job->collar = turn_collar(job);
    job->shoulder = vec3_add(job->own->collar_root, quat_rotate(job->collar, job->own->collar));
    job->line = vec3_sub(job->wrist, job->shoulder);
}

static void aim_at_wrist(arm_job *job) {
    const observation *seen = job->input->seen;
    vec3 was = seen->is_first ? VEC3_FORWARD : job->memory->direction;
    job->direction = lb_limb_direction(&job->own->arm, was, job->line, seen->seconds);
    job->distance = soften_reach(job, vec3_length(job->line), job->memory);
}

static void choose_pole(arm_job *job) {
    vec3 pole = above_floor(job, estimated_pole(job));
    job->pole = job->elbow.weight > 0 ? follow_tracker(job, pole) : pole;
}

static void swing_pole(arm_job *job) {
    arm_memory *memory = job->memory;
    memory->pole = job->pole = swivel_toward(job, job->pole, memory);
    memory->direction = job->direction;
    memory->line = vec3_limit(job->line, job->own->arm.length);
}

static void pose_bones(arm_job *job) {
    const limb *arm = &job->own->arm;
    job->pose = lb_limb_solve(arm, job->direction, job->distance, job->pole);
    if (headroom(job) < arm->upper)
        job->pose =
            lb_elbow_rest(arm, job->up, headroom(job) + FLOOR_CLEARANCE * job->input->figure->size / 2, job->pose);
}

// A hand with no device carries on from its forearm. As with the wrist, only the host's may go through the floor.
static quat turn_hand(const arm_job *job, floor_touch *touch) {
    const observed_joint *tracked = &job->hand;
    const palm *palm = &job->own->palm;
    quat hand = over_base(job->pose.lower, tracked->pose.rotation, tracked->weight);
    float height = headroom(job) + vec3_dot(job->pose.end, job->up) + FLOOR_CLEARANCE * job->input->figure->size / 2;
    *touch = (floor_touch){0};
    if (height >= palm_reach(palm) || job->input->seen->owns_hand[job->side])
        return hand;
    hand = lb_palm_rest(palm, hand, job->up, height, 1 - tracked->weight);
    *touch = lb_palm_touch(palm, hand, job->up, height);
    return hand;
}

static void write_arm(const arm_job *job) {
    solution *solved = job->solved;
    const limb_pose *arm = &job->pose;
    quat forearm = arm->lower, hand = turn_hand(job, &solved->touch[job->side]);
    if (job->own->forearm_rolls)
        forearm = quat_mul(forearm, lb_forearm_roll(forearm, hand));
    quat *local = &solved->local[limb_bone(LIMBER_BONE_LEFT_SHOULDER, job->side)];
    local[0] = job->collar;
    local[1] = quat_relative(job->collar, arm->upper);
    local[2] = quat_relative(arm->upper, forearm);
    local[3] = quat_relative(forearm, hand);
    bool is_owned = job->input->seen->owns_hand[job->side];
    solved->wrist_offset[job->side] =
        is_owned ? quat_unrotate(job->to_chest.rotation, vec3_sub(job->line, arm->end)) : VEC3_ZERO;
}

void lb_solve_arms(const solve_job *jobs, size_t count) {
    capsule trunks[MOST_LANES];
    arm_job arms[MOST_LANES * SIDE_COUNT], *arm = arms;
    for (size_t i = 0; i < count; i++) {
        const solve_input *input = &jobs[i].input;
        trunks[i] = lb_trunk_capsule(input->figure, &jobs[i].solved->spine);
        for (limber_side side = 0; side < SIDE_COUNT; side++, arm++) {
            arm->input = input;
            arm->solved = jobs[i].solved;
            arm->trunk = &trunks[i];
            arm->own = &input->figure->side[side];
            arm->side = side;
            arm->target = &input->targets->arm[side];
            arm->memory = &jobs[i].memory->arm[side];
        }
    }
    count *= SIDE_COUNT;
    FOR_ALL(begin, arms, count);
    FOR_ALL(place_shoulder, arms, count);
    FOR_ALL(aim_at_wrist, arms, count);
    FOR_ALL(choose_pole, arms, count);
    FOR_ALL(swing_pole, arms, count);
    FOR_ALL(pose_bones, arms, count);
    FOR_ALL(write_arm, arms, count);
}
