// One arm: collarbone, elbow and wrist, solved in the chest's space.
#include "body/arm.h"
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

void lb_wrists_place(frame *frame) {
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const held_hand *held = &frame->held[side];
        transform *wrist = &frame->wrist[side];
        *wrist = transform_to_body(frame, frame->room[LIMBER_ROLE_LEFT_HAND + side]);
        if (!any_lane(held->share > 0))
            continue;
        set_where(held->share > 0, *wrist, transform_blend(*wrist, held->wrist, held->share));
        set_where(held->share >= 1, *wrist, held->wrist);
    }
}

real lb_arm_reach(const limber_body *body, limber_side side) {
    const limb *arm = &body->figure.side[side].arm;
    return lesser(arm->length, lb_limb_reach(arm, body->state.arm[side].haste * MOVING_BEND * arm->length));
}

// An elbow that locked at speed would stop dead, so a fast arm keeps a little bend, and straightens as it slows.
static real soften_reach(limber_body *body, const frame *frame, real distance, limber_side side) {
    const limb *arm = &body->figure.side[side].arm;
    arm_state *state = &body->state.arm[side];
    smoothing by = frame->pace[PACE_QUICK];
    smooth(&state->distance, distance, by);
    if (body->controls.owns_hand[side]) {
        state->haste = wide(0);
        return distance;
    }
    real speed = fabsf(state->distance.lead) / (pace_seconds(PACE_QUICK) * body->figure.size);
    state->haste =
        greater(lerp(ease(speed, 0.12f, 0.45f), state->haste, by.kept), state->haste * frame->pace[PACE_BRISK].kept);

    real most = MOVING_BEND * arm->length;
    real wanted = greater(lesser(lb_limb_bend(arm, distance), most), state->haste * most);
    real bend = smooth(&state->bend, wanted, by) * (1 - frame->tracker[LIMBER_ROLE_LEFT_ELBOW + side].weight);
    return pick(bend > 1e-5f * arm->length, lesser(distance, lb_limb_reach(arm, bend)), distance);
}

static void place_shoulder(const limber_body *body, const frame *frame, arm_job *job) {
    const struct figure_side *own = &body->figure.side[job->side];
    real strength = pick(is_detailed(body), body->prefs.shoulder_strength * own->has_collar, 0);
    vec3 reach = vec3_sub(job->wrist.position, shoulder_on_chest(own));
    job->collar = QUAT_IDENTITY;
    if (any_lane(strength > 0))
        set_where(strength > 0, job->collar, lb_shoulder_solve(&own->arm, own->collar, reach, strength));
    if (frame->has_trackers) {
        ALONE(lb_arm_aim_collar(body, frame, job));
    }
    job->shoulder = vec3_add(own->collar_root, quat_rotate(job->collar, own->collar));
}

// A straight arm is left as it was modelled, and a direction that lies along the arm says nothing.
static vec3 bias_pole(const preferences *prefs, const arm_job *job, real extension, vec3 pole) {
    vec3 way = pick_struct(wide(side_sign(job->side)) < 0,
                           VEC3(-prefs->left_pole_out, prefs->left_pole_up, prefs->left_pole_back),
                           VEC3(prefs->right_pole_out, prefs->right_pole_up, prefs->right_pole_back));
    vec3 across = vec3_reject(vec3_normalize(way), job->direction);
    real share = prefs->pole_weight * ease(extension, 0.99f, 0.9f);
    // A trace of the pole is kept, so that the two never cancel to nothing.
    return vec3_normalize(vec3_lerp(pole, across, 0.999f * share));
}

static vec3 inferred_pole(const limber_body *body, const arm_job *job, real swivel) {
    const limb *arm = &body->figure.side[job->side].arm;
    real extension = job->distance / arm->length;
    vec3 pole = lb_pole_swivel(lb_elbow_pole(job->direction, extension, job->side), job->direction, swivel);
    pole = bias_pole(&body->prefs, job, extension, pole);
    return lb_elbow_avoid_torso(arm, job->shoulder, job->direction, job->distance, pole);
}

static void find_headroom(const limb *arm, arm_job *job) {
    job->headroom = job->chest.position.y - job->lowest;
    mask is_near = job->headroom <= 2 * arm->length;
    if (!any_lane(is_near))
        return;
    job->up = quat_unrotate(job->chest.rotation, VEC3_UP);
    job->headroom = pick(is_near, job->headroom + vec3_dot(job->shoulder, job->up), job->headroom);
}

static vec3 above_floor(const limb *arm, const arm_job *job, vec3 pole) {
    mask may_touch = job->headroom < arm->upper;
    if (!any_lane(may_touch))
        return pole;
    return pick_struct(may_touch,
                       lb_elbow_avoid_floor(arm, job->up, job->headroom, job->direction, job->distance, pole), pole);
}

static vec3 choose_pole(limber_body *body, const frame *frame, arm_job *job) {
    const limb *arm = &body->figure.side[job->side].arm;
    arm_state *state = &body->state.arm[job->side];
    vec3 pole =
        inferred_pole(body, job, smooth(&state->swivel, frame->hints.swivel[job->side], frame->pace[PACE_QUICK]));
    ALONE(pole = lb_arm_follow_elbow(body, frame, job, pole));
    real rate = lerp(SWIVEL_RATE, TRACKED_SWIVEL_RATE, frame->tracker[LIMBER_ROLE_LEFT_ELBOW + job->side].weight);
    real most = rate * frame->seconds +
                SWIVEL_PER_ARM * vec3_distance(job->wrist.position, state->wrist.position) * arm->per_length;
    // The floor has the last word, since an elbow that lags a rolling chest would dig into it.
    pole = lb_pole_follow(state->pole, state->direction, above_floor(arm, job, pole), job->direction, most);
    return above_floor(arm, job, pole);
}

static void write_arm(limber_body *body, const arm_job *job, const limb_pose *solved) {
    quat forearm = solved->lower;
    set_where(body->figure.side[job->side].rolls > 0, forearm,
              quat_mul(forearm, lb_forearm_roll(forearm, job->wrist.rotation)));
    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_SHOULDER, job->side)];
    rotation[0] = job->collar;
    rotation[1] = quat_relative(job->collar, solved->upper);
    rotation[2] = quat_relative(solved->upper, forearm);
    rotation[3] = quat_relative(forearm, job->wrist.rotation);
}

void lb_arm_pose(limber_body *body, const frame *frame, limber_side side) {
    stop_for_errands(body, 2);
    const limb *arm = &body->figure.side[side].arm;
    arm_state *state = &body->state.arm[side];
    arm_job job; // Filled as it goes: clearing it first shows in a profile.
    job.side = side;
    job.chest = frame->spine.bone[LIMBER_BONE_UPPER_CHEST];
    job.lowest = frame->floor + FLOOR_CLEARANCE * body->figure.size;
    job.up = VEC3_UP;
    transform wrist = frame->wrist[side];
    bool owned = body->controls.owns_hand[side] && any_lane(frame->has_hand[side] > 0);
    wrist.position.y = owned ? wrist.position.y : greater(wrist.position.y, job.lowest);
    job.wrist = from_chest(&job, wrist);
    ALONE(lb_arm_hang_from_elbow(body, frame, &job));

    place_shoulder(body, frame, &job);
    find_headroom(arm, &job);
    vec3 reach = vec3_sub(job.wrist.position, job.shoulder);
    state->extension = vec3_length(reach) * arm->per_length;
    job.distance = soften_reach(body, frame, vec3_length(reach), side);
    job.direction = lb_limb_direction(arm, frame->first ? VEC3_FORWARD : state->direction, reach, frame->seconds);
    stop_for_errands(body, 2);
    state->pole = choose_pole(body, frame, &job);
    state->direction = job.direction;
    state->wrist = job.wrist;

    stop_for_errands(body, 2);
    limb_pose solved = lb_limb_solve(arm, job.direction, job.distance, state->pole);
    mask may_touch = job.headroom < arm->upper;
    if (any_lane(may_touch))
        set_where(may_touch, solved,
                  lb_elbow_rest(arm, job.up, job.headroom + FLOOR_CLEARANCE * body->figure.size / 2, solved));
    ALONE(body->view.wrist_offset[side] =
              owned ? quat_rotate(job.chest.rotation, vec3_sub(reach, solved.end)) : VEC3_ZERO);
    write_arm(body, &job, &solved);
}
