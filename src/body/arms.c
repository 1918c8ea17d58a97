// One arm: collarbone, elbow and wrist, solved in the chest's space.
#include "body/body.h"
#include "solve/elbow.h"
#include "solve/pole.h"
#include "solve/shoulder.h"

#define FLOOR_CLEARANCE 0.025f // Of the wrist and elbow, in an adult's metres.

#define MOVING_BEND 0.11f // Of the arm's length. It costs the last 2.4% of reach.

// The elbow follows its pole exactly, unless that would swing it faster than this. Since only the speed is limited,
// it always arrives: the hysteresis cannot latch.
#define SWIVEL_RATE 2.0f    // Radians a second,
#define SWIVEL_PER_ARM 3.5f // and radians for each arm's length that the wrist moves.

#define TRACKED_SWIVEL_RATE 13.0f

#define UPPER_ARM_SAY 0.8f // In where the shoulder is. The user's upper arm may not be as long as the avatar's.

float lb_arm_reach(const limber_body *body, limber_side side) {
    const limb *arm = &body->figure.side[side].arm;
    return lesser(arm->length, lb_limb_reach(arm, body->state.arm[side].haste * MOVING_BEND * arm->length));
}

// An elbow that locked at speed would stop dead, so a fast arm keeps a little bend, and straightens as it slows.
static float soften_reach(limber_body *body, const frame *frame, float distance, limber_side side) {
    const limb *arm = &body->figure.side[side].arm;
    arm_state *state = &body->state.arm[side];
    smoothing by = frame->pace[PACE_QUICK];
    smooth(&state->distance, distance, by);
    if (body->controls.owns_hand[side]) {
        state->haste = 0;
        return distance;
    }
    float speed = fabsf(state->distance.lead) / (pace_seconds(PACE_QUICK) * body->figure.size);
    state->haste =
        greater(lerp(ease(speed, 0.12f, 0.45f), state->haste, by.kept), state->haste * frame->pace[PACE_BRISK].kept);

    float most = MOVING_BEND * arm->length;
    float wanted = greater(lesser(lb_limb_bend(arm, distance), most), state->haste * most);
    float bend = smooth(&state->bend, wanted, by) * (1 - frame->tracker[LIMBER_ROLE_LEFT_ELBOW + side].weight);
    return bend > 1e-5f * arm->length ? lesser(distance, lb_limb_reach(arm, bend)) : distance;
}

// One arm in the making. The chest's space.
typedef struct arm_job {
    limber_side side;
    transform chest; // In body space.
    float lowest;    // The least height of the wrist and elbow, likewise.
    transform wrist;
    tracker elbow;
    quat collar;
    vec3 shoulder, direction;
    float distance;
    float headroom; // Of the shoulder, above `lowest`.
    vec3 up;        // Known only where that is small.
} arm_job;

static transform from_chest(const arm_job *job, transform pose) {
    return (transform){quat_unrotate(job->chest.rotation, vec3_sub(pose.position, job->chest.position)),
                       quat_relative(job->chest.rotation, pose.rotation)};
}

static bool is_on_upper_arm(const limber_body *body, limber_side side) {
    return body->binding.mount[LIMBER_ROLE_LEFT_ELBOW + side].bone == limb_bone(LIMBER_BONE_LEFT_UPPER_ARM, side);
}

// By the reach, by where a tracked upper arm must start, or best of all by its own tracker.
static void place_shoulder(const limber_body *body, const frame *frame, arm_job *job) {
    const struct figure_side *own = &body->figure.side[job->side];
    float strength = body->prefs.shoulder_strength * own->has_collar;
    vec3 at_rest = shoulder_on_chest(own);
    job->collar = QUAT_IDENTITY;
    if (strength > 0)
        job->collar = lb_shoulder_solve(&own->arm, own->collar, vec3_sub(job->wrist.position, at_rest), strength);
    if (strength > 0 && job->elbow.weight > 0 && is_on_upper_arm(body, job->side)) {
        vec3 start = transform_point(job->elbow.pose, (vec3){-side_sign(job->side) * own->arm.upper, 0, 0});
        quat aimed = lb_shoulder_aim(&own->arm, own->collar, vec3_sub(start, at_rest));
        job->collar = quat_blend(job->collar, aimed, job->elbow.weight * lesser(strength, 1) * UPPER_ARM_SAY);
    }
    const tracker *tracked = &frame->tracker[LIMBER_ROLE_LEFT_SHOULDER + job->side];
    if (tracked->weight * own->has_collar > 0) {
        quat aimed =
            lb_shoulder_aim(&own->arm, own->collar, vec3_sub(from_chest(job, tracked->pose).position, at_rest));
        job->collar = quat_blend(job->collar, aimed, tracked->weight);
    }
    job->shoulder = vec3_add(own->collar_root, quat_rotate(job->collar, own->collar));
}

// A straight arm is left as it was modelled, and a direction that lies along the arm says nothing.
static vec3 bias_pole(const preferences *prefs, const arm_job *job, float extension, vec3 pole) {
    vec3 way = job->side == LIMBER_LEFT ? (vec3){-prefs->left_pole_out, prefs->left_pole_up, prefs->left_pole_back}
                                        : (vec3){prefs->right_pole_out, prefs->right_pole_up, prefs->right_pole_back};
    vec3 across = vec3_reject(vec3_normalize(way), job->direction);
    float share = prefs->pole_weight * ease(extension, 0.99f, 0.9f);
    // A trace of the pole is kept, so that the two never cancel to nothing.
    return vec3_normalize(vec3_lerp(pole, across, 0.999f * share));
}

static vec3 inferred_pole(const limber_body *body, const arm_job *job, float swivel) {
    const limb *arm = &body->figure.side[job->side].arm;
    float extension = job->distance / arm->length;
    vec3 pole = lb_pole_swivel(lb_elbow_pole(job->direction, extension, job->side), job->direction, swivel);
    pole = bias_pole(&body->prefs, job, extension, pole);
    return lb_elbow_avoid_torso(arm, job->shoulder, job->direction, job->distance, pole);
}

static void find_headroom(const limb *arm, arm_job *job) {
    job->headroom = job->chest.position.y - job->lowest;
    if (job->headroom > 2 * arm->length)
        return;
    job->up = quat_unrotate(job->chest.rotation, VEC3_UP);
    job->headroom += vec3_dot(job->shoulder, job->up);
}

static vec3 above_floor(const limb *arm, const arm_job *job, vec3 pole) {
    if (job->headroom >= arm->upper)
        return pole;
    return lb_elbow_avoid_floor(arm, job->up, job->headroom, job->direction, job->distance, pole);
}

static vec3 choose_pole(limber_body *body, const frame *frame, arm_job *job) {
    const limb *arm = &body->figure.side[job->side].arm;
    arm_state *state = &body->state.arm[job->side];
    float swivel = smooth(&state->swivel, frame->hints.swivel[job->side], frame->pace[PACE_QUICK]);
    float weight = job->elbow.weight;
    bool turns_with_elbow = is_on_upper_arm(body, job->side); // A forearm also rolls with its hand.
    vec3 pole = weight >= 1 && turns_with_elbow ? VEC3_ZERO : inferred_pole(body, job, swivel);
    if (weight > 0) {
        vec3 off_line = vec3_reject(vec3_sub(job->elbow.pose.position, job->shoulder), job->direction);
        vec3 straight = turns_with_elbow ? quat_back(job->elbow.pose.rotation) : pole;
        pole = lb_pole_blend(pole, lb_tracked_pole(arm, off_line, straight, job->direction), job->direction, weight);
        job->distance = lb_tracked_distance(arm, off_line, job->distance, weight);
    }
    float most = lerp(SWIVEL_RATE, TRACKED_SWIVEL_RATE, weight) * frame->seconds +
                 SWIVEL_PER_ARM * vec3_distance(job->wrist.position, state->wrist.position) / arm->length;
    // The floor has the last word, since an elbow that lags a rolling chest would dig into it.
    pole = lb_pole_follow(state->pole, state->direction, above_floor(arm, job, pole), job->direction, most);
    return above_floor(arm, job, pole);
}

// A hand with no device of its own carries on from a tracked elbow.
static void hang_from_elbow(const limber_body *body, arm_job *job) {
    const arm_state *state = &body->state.arm[job->side];
    float lost = ease(state->hand.lost_for - body->prefs.hold_seconds, 0, body->prefs.fade_seconds);
    float weight = body->prefs.freeze ? 0 : job->elbow.weight * lost * ease(state->hand.returned, 1, 0);
    if (weight <= 0)
        return;
    float bend = is_on_upper_arm(body, job->side) ? 25 * DEGREES * side_sign(job->side) : 0;
    quat forearm = quat_mul(job->elbow.pose.rotation, quat_about(VEC3_UP, bend));
    vec3 wrist = vec3_add_scaled(job->elbow.pose.position, quat_right(forearm),
                                 side_sign(job->side) * body->figure.side[job->side].arm.lower);
    job->wrist = transform_blend(job->wrist, (transform){wrist, forearm}, weight);
}

void lb_arm_pose(limber_body *body, const frame *frame, limber_side side) {
    const limb *arm = &body->figure.side[side].arm;
    arm_state *state = &body->state.arm[side];
    arm_job job = {.side = side,
                   .chest = frame->spine.bone[LIMBER_BONE_UPPER_CHEST],
                   .lowest = frame->floor + FLOOR_CLEARANCE * body->figure.size,
                   .elbow = frame->tracker[LIMBER_ROLE_LEFT_ELBOW + side]};
    transform wrist = frame->wrist[side];
    bool owned = body->controls.owns_hand[side] && is_tracked(&frame->devices, hand_role(side));
    wrist.position.y = owned ? wrist.position.y : greater(wrist.position.y, job.lowest);
    job.wrist = from_chest(&job, wrist);
    if (job.elbow.weight > 0) {
        job.elbow.pose = from_chest(&job, job.elbow.pose);
        hang_from_elbow(body, &job);
    }

    place_shoulder(body, frame, &job);
    find_headroom(arm, &job);
    vec3 reach = vec3_sub(job.wrist.position, job.shoulder);
    state->extension = vec3_length(reach) * arm->per_length;
    job.distance = soften_reach(body, frame, vec3_length(reach), side);
    job.direction = lb_limb_direction(arm, frame->first ? VEC3_FORWARD : state->direction, reach, frame->seconds);
    state->pole = choose_pole(body, frame, &job);
    state->direction = job.direction;
    state->wrist = job.wrist;

    limb_pose solved = lb_limb_solve(arm, job.direction, job.distance, state->pole);
    if (job.headroom < arm->upper)
        lb_elbow_rest(arm, job.up, job.headroom + FLOOR_CLEARANCE * body->figure.size / 2, &solved);
    body->view.wrist_offset[side] = owned ? quat_rotate(job.chest.rotation, vec3_sub(reach, solved.end)) : VEC3_ZERO;
    quat forearm = solved.lower;
    if (!body->rest->spreads_roll[side])
        forearm = quat_mul(forearm, lb_forearm_roll(forearm, job.wrist.rotation));
    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_SHOULDER, side)];
    rotation[0] = job.collar;
    rotation[1] = quat_relative(job.collar, solved.upper);
    rotation[2] = quat_relative(solved.upper, forearm);
    rotation[3] = quat_relative(forearm, job.wrist.rotation);
}
