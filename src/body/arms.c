// One arm: collarbone, elbow and wrist, solved in the chest's space.
#include "body/body.h"
#include "solve/elbow.h"
#include "solve/shoulder.h"

#define FLOOR_CLEARANCE 0.025f // Of the wrist and elbow, in an adult's metres.

#define MOVING_BEND 0.11f // Of the arm's length. It costs the last 2.4% of reach.

// The elbow follows its pole exactly, unless that would swing it faster than this. Since only the speed is limited,
// it always arrives: the hysteresis cannot latch.
#define SWIVEL_RATE 2.0f    // Radians a second,
#define SWIVEL_PER_ARM 3.5f // and radians for each arm's length that the wrist moves.

static float moving_reach(const limb *arm, float haste) {
    return lb_limb_reach(arm, MOVING_BEND * haste * arm->length);
}

float lb_arm_reach(const limber_body *body, limber_side side) {
    const limb *arm = &body->figure.side[side].arm;
    return lesser(arm->length, moving_reach(arm, smoothed_value(body->state.arm[side].haste)));
}

// An elbow that locked at speed would stop dead, so a fast arm keeps a little bend, and straightens as it slows.
static float soften_reach(limber_body *body, const frame *frame, float distance, limber_side side) {
    const limb *arm = &body->figure.side[side].arm;
    arm_state *state = &body->state.arm[side];
    smoothing by = frame->first ? (smoothing){0, 0} : frame->pace[PACE_QUICK];
    smooth(&state->distance, distance, by);
    float speed = fabsf(state->distance.lead) / (pace_seconds(PACE_QUICK) * body->figure.size);
    float haste = greater(ease(speed, 0.12f, 0.45f), state->haste.input * frame->pace[PACE_BRISK].kept);
    haste = smooth(&state->haste, haste, by);
    return haste > 1e-4f ? lesser(distance, moving_reach(arm, haste)) : distance;
}

static vec3 follow_pole(const arm_state *state, vec3 direction, vec3 wanted, float most) {
    // Last frame's pole, carried along with the arm.
    vec3 halfway = vec3_add(state->direction, direction);
    float lean = 2 * vec3_dot(state->pole, direction) / (vec3_dot(halfway, halfway) + 1e-6f);
    vec3 carried = vec3_normalize(vec3_reject(vec3_add_scaled(state->pole, halfway, -lean), direction));
    float sine = vec3_dot(vec3_cross(carried, wanted), direction);
    float cosine = vec3_dot(carried, wanted);
    float swivel = most / 2;
    bool near = fabsf(sine) <= swivel * (1 + cosine) && cosine > -0.9f;
    return near || vec3_dot(carried, carried) < 0.5f
               ? wanted
               : lb_pole_swivel(carried, direction, copysignf(lesser(swivel, 1), sine));
}

void lb_arm_pose(limber_body *body, const frame *frame, limber_side side) {
    const struct figure_side *own = &body->figure.side[side];
    const limb *arm = &own->arm;
    arm_state *state = &body->state.arm[side];
    transform chest = frame->spine.bone[LIMBER_BONE_UPPER_CHEST];
    float lowest = frame->floor + FLOOR_CLEARANCE * body->figure.size;

    transform target = frame->wrist[side];
    vec3 above_floor = {target.position.x, greater(target.position.y, lowest), target.position.z};
    transform wrist = {quat_unrotate(chest.rotation, vec3_sub(above_floor, chest.position)),
                       quat_relative(chest.rotation, target.rotation)};

    vec3 from_collar = vec3_sub(wrist.position, own->collar_root);
    quat collar = lb_shoulder_solve(arm, own->collar, vec3_sub(from_collar, own->collar),
                                    body->prefs.shoulder_strength * own->has_collar);
    vec3 shoulder = vec3_add(own->collar_root, quat_rotate(collar, own->collar));
    vec3 reach = vec3_sub(wrist.position, shoulder);
    float distance = soften_reach(body, frame, vec3_length(reach), side);
    vec3 direction = lb_limb_direction(arm, frame->first ? VEC3_FORWARD : state->direction, reach,
                                       frame->first ? LONG_AGO : frame->seconds);

    vec3 up = quat_unrotate(chest.rotation, VEC3_UP);
    float swivel =
        smooth(&state->swivel, frame->hints.swivel[side], frame->first ? (smoothing){0, 0} : frame->pace[PACE_QUICK]);
    vec3 pole = lb_pole_swivel(lb_elbow_pole(direction, distance / arm->length, side), direction, swivel);
    pole = lb_elbow_avoid_torso(arm, shoulder, direction, distance, pole);
    pole = lb_elbow_avoid_floor(arm, up, chest.position.y + vec3_dot(shoulder, up) - lowest, direction, distance, pole);
    float most = SWIVEL_RATE * frame->seconds +
                 SWIVEL_PER_ARM * vec3_distance(wrist.position, state->wrist.position) / arm->length;
    pole = frame->first ? pole : follow_pole(state, direction, pole, most);
    state->direction = direction;
    state->pole = pole;
    state->wrist = wrist;

    limb_pose solved = lb_limb_solve(arm, direction, distance, pole);
    quat forearm = quat_mul(solved.lower, lb_forearm_roll(solved.lower, wrist.rotation));
    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_SHOULDER, side)];
    rotation[0] = collar;
    rotation[1] = quat_relative(collar, solved.upper);
    rotation[2] = quat_relative(solved.upper, forearm);
    rotation[3] = quat_relative(forearm, wrist.rotation);

    // The report is of the device, even while the wrist is still gliding back to it.
    transform aim =
        frame->tracked[side] ? frame->room_wrist[side] : transform_mul((transform){VEC3_ZERO, frame->facing}, target);
    vec3 reached = to_room(frame, transform_point(chest, vec3_add(shoulder, solved.end)));
    body->report.wrist_target[side] = (transform){vec3_add(frame->origin, aim.position), aim.rotation};
    body->report.wrist_miss[side] = frame->tracked[side] ? vec3_distance(reached, aim.position) : 0;
}
