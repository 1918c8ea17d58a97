// The legs: each reaches its ankle, with the knee over the toes or on its tracker, and above the floor.
#include "body/feet.h"
#include "body/spaces.h"
#include "solve/pole.h"

#define TOED_IN_SHARE 0.4f       // How far a knee follows a foot that turns in. Any more, and the knees would knock.
#define TURNED_OUT_SHARE 0.9f    // And one that turns out farther than an ankle alone could.
#define KNEE_SWIVEL_RATE 6.0f    // Radians a second.
#define TRACKED_SWIVEL_RATE 8.0f // More, for a knee with its own tracker.

// A leg as its two bones, from the hip.
typedef struct leg_job {
    const limb *leg;
    vec3 hip;
    vec3 outward; // Along the knee's hinge.
    limb_pose pose;
} leg_job;

// The vector as long as `bone` that points along the floor as `way` does, and rises by `height`.
static vec3 at_height(vec3 way, float length, float height) {
    height = clamp(height, -length, 0.95f * length);
    return vec3_add_scaled((vec3){0, height, 0}, vec3_normalize(vec3_flat(way)), root(square(length) - square(height)));
}

// Moves the knee, and aims the shin from there at the ankle's old place, or at least at its old height.
static void move_knee(leg_job *job, vec3 knee, bool keep_height) {
    limb_pose *pose = &job->pose;
    vec3 shin = vec3_sub(pose->end, knee);
    shin = vec3_scale(vec3_normalize(shin), job->leg->lower);
    if (keep_height || knee.y + shin.y < pose->end.y)
        shin = at_height(vec3_add_scaled(shin, quat_back(pose->lower), 0.05f * job->leg->lower), job->leg->lower,
                         pose->end.y - knee.y);
    pose->upper = bone_aim(pose->upper, pose->joint, knee);
    pose->lower = bone_aim(pose->lower, vec3_sub(pose->end, pose->joint), shin);
    pose->joint = knee;
    pose->end = vec3_add(knee, shin);
}

// A knee that would sink rests on the floor instead. A thigh that points straight down splays outward to do so.
static void rest_knee(leg_job *job, float lowest) {
    float depth = lowest - job->hip.y - job->pose.joint.y;
    if (depth > 0)
        move_knee(job,
                  at_height(vec3_add_scaled(job->pose.joint, job->outward, 1.5f * depth), job->leg->upper,
                            lowest - job->hip.y),
                  true);
}

// A leg that cannot fold as tightly as it was asked to overshoots, perhaps into the floor.
static void rest_ankle(leg_job *job, float lowest) {
    limb_pose *pose = &job->pose;
    if (job->hip.y + pose->end.y >= lowest)
        return;
    vec3 shin = vec3_sub(pose->end, pose->joint);
    vec3 raised = at_height(shin, job->leg->lower, lowest - job->hip.y - pose->joint.y);
    pose->lower = bone_aim(pose->lower, shin, raised);
    pose->end = vec3_add(pose->joint, raised);
}

// An ankle that ended up lower than it was sent may have taken the toes under the floor.
static quat rest_toes(const foot *foot, quat rotation, float headroom) {
    vec3 toes = quat_rotate(rotation, vec3_sub(foot->ball, foot->ankle));
    if (toes.y >= -headroom)
        return rotation;
    return bone_aim(rotation, toes,
                    at_height(vec3_add_scaled(toes, quat_up(rotation), 0.2f * foot->length), foot->length, -headroom));
}

static leg_job solve_leg(limber_body *body, const frame *frame, vec3 hip, transform ankle, limber_side side) {
    leg_state *state = &body->state.leg[side];
    leg_job job = {.leg = &body->figure.side[side].leg, .hip = hip};
    vec3 line = vec3_sub(ankle.position, hip);
    float distance = vec3_length(line);
    vec3 direction = lb_limb_direction(job.leg, frame->first ? VEC3_DOWN : state->direction, line, frame->seconds);

    // The knee is a hinge, and its axis lies across the foot.
    quat hips = frame->torso.hips;
    float toe_in = vec3_dot(quat_right(ankle.rotation), quat_back(hips)) * -side_sign(side);
    float wrung = ease(vec3_dot(quat_right(ankle.rotation), quat_right(hips)), 0.75f, 0.3f);
    float follows = lerp(body->tuning->knee_follows_foot, TURNED_OUT_SHARE, wrung);
    follows = lerp(follows, TOED_IN_SHARE, ramp(toe_in, 0, 0.4f));
    follows *=
        ease(fabsf(vec3_dot(quat_right(ankle.rotation), direction)), 0.95f, 0.5f); // A foot on its side says little.
    vec3 hinge = vec3_lerp(quat_right(hips), quat_right(ankle.rotation), follows);
    vec3 pole =
        vec3_normalize(vec3_add_scaled(vec3_cross(hinge, direction), vec3_reject(quat_back(hips), direction), -0.05f));
    job.outward = vec3_scale(hinge, side_sign(side));

    const tracker *knee = &frame->tracker[LIMBER_ROLE_LEFT_KNEE + side];
    float foot_weight = frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight;
    vec3 thigh = vec3_sub(knee->pose.position, hip);
    if (knee->weight > 0) {
        vec3 off_line = vec3_reject(thigh, direction);
        vec3 tracked =
            lb_tracked_pole(job.leg, off_line, vec3_cross(quat_right(knee->pose.rotation), direction), direction);
        pole = lb_pole_blend(pole, tracked, direction, knee->weight);
        distance = lb_tracked_distance(job.leg, off_line, distance, knee->weight * foot_weight);
    }
    // However a foot flicks, the thigh is too heavy to follow at once.
    float most = (KNEE_SWIVEL_RATE + knee->weight * TRACKED_SWIVEL_RATE) * frame->seconds;
    state->pole = lb_pole_follow(state->pole, state->direction, pole, direction, most);
    state->direction = direction;
    job.pose = lb_limb_solve(job.leg, direction, distance, state->pole);

    // Of a tracked knee and an inferred foot, it is the foot that gives way.
    float inferred = 1 - body->state.tracker[LIMBER_ROLE_LEFT_FOOT + side - LIMBER_ROLE_HIPS].weight;
    if (knee->weight > 0 && inferred > 0) {
        vec3 way = vec3_normalize(vec3_lerp(job.pose.joint, thigh, knee->weight * inferred));
        move_knee(&job, vec3_scale(way, job.leg->upper), false);
    }
    return job;
}

void lb_leg_write(limber_body *body, const frame *frame, const posed_leg *leg, limber_side side) {
    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
    rotation[0] = quat_relative(frame->torso.hips, leg->limb.upper);
    rotation[1] = quat_relative(leg->limb.upper, leg->limb.lower);
    rotation[2] = quat_relative(leg->limb.lower, leg->foot.ankle.rotation);
    rotation[3] = leg->foot.toes;
}

// A seat's foot goes exactly where the seat says, even under the floor.
static float seat_foot(const limber_body *body, const frame *frame, limber_side side, foot_pose *foot) {
    if (frame->pin.seated <= 0 || !body->state.seat.has_foot[side])
        return 0;
    transform ankle = transform_to_body(frame, room_from_steady(frame, body->state.seat.foot[side]));
    *foot = foot_pose_blend(*foot, (foot_pose){ankle, QUAT_IDENTITY}, frame->pin.seated);
    return frame->pin.seated;
}

static void pose_leg(limber_body *body, frame *frame, vec3 hip, foot_pose foot, limber_side side) {
    float seated = seat_foot(body, frame, side, &foot);
    leg_job job = solve_leg(body, frame, hip, foot.ankle, side);
    float ground = lesser(frame->floor, step_height(&body->state.gait.step[side])) - seated * job.leg->length;
    rest_knee(&job, ground + KNEE_CLEARANCE * body->figure.stride);
    if (frame->stance.upright < 1 && frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight < 1) {
        const struct foot *own = &body->figure.side[side].foot;
        rest_ankle(&job, ground + 0.5f * lesser(own->ankle.y, KNEE_CLEARANCE * body->figure.stride));
        foot.ankle.rotation =
            rest_toes(own, foot.ankle.rotation, hip.y + job.pose.end.y - ground - 0.005f * body->figure.stride);
    }
    body->state.leg[side].foot = foot.ankle.rotation;
    frame->leg[side] = (posed_leg){job.pose, foot};
    lb_inertia_steady_leg(body, frame, hip, ground, side, &frame->leg[side]);
    lb_leg_write(body, frame, &frame->leg[side], side);
}

static void report_foot(limber_body *body, const frame *frame, vec3 place, bool planted, limber_side side) {
    bool changed = planted != body->state.leg[side].planted && !frame->first;
    uint32_t change = planted ? LIMBER_FOOT_CAME_DOWN : LIMBER_FOOT_WENT_UP;
    body->report.foot_flags[side] = (planted ? LIMBER_FOOT_PLANTED : 0U) | (changed ? change : 0U);
    body->state.foothold[side] = vec3_scale(vec3_add(frame->origin, place), 1 / frame->fit.scale);
    body->state.leg[side].planted = planted;
}

static foot_pose place_foot(limber_body *body, const frame *frame, vec3 hip, limber_side side) {
    const step_state *step = &body->state.gait.step[side];
    float weight = frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight;
    foot_pose pose = {0};
    bool planted = false;
    if (weight < 1) {
        pose = lb_foot_stand(body, frame, hip, side);
        lb_foot_free(body, frame, hip, side, &pose);
        lb_foot_skirt(body, frame, hip, side, &pose);
        lb_foot_absorb(body, frame, hip, side, &pose);
        planted = !is_swinging(step) && step->gap <= 0;
    }
    if (weight > 0) {
        bool down = false;
        foot_pose tracked = lb_foot_track(body, frame, side, &down);
        pose = foot_pose_blend(pose, tracked, weight);
        planted = weight > 0.5f ? down : planted;
    }
    vec3 place = step->to.place;
    if (lb_foot_hand_over(body, frame, hip, side, &pose, &planted))
        place = vec3_add_scaled(vec3_flat(to_room(frame, pose.ankle.position)), VEC3_UP, place.y);
    if (body->controls.leg_weight[side] < 0.5f)
        planted = lb_base_foot_is_down(body, frame, side);
    report_foot(body, frame, place, planted || (frame->pin.seated > 0 && body->state.leg[side].planted), side);
    return pose;
}

void lb_legs_pose(limber_body *body, frame *frame) {
    vec3 hip[SIDE_COUNT];
    foot_pose foot[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        hip[side] = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], body->figure.side[side].hip);
        foot[side] = place_foot(body, frame, hip[side], side);
    }
    if (!are_both_tracked(frame, LIMBER_ROLE_LEFT_FOOT))
        lb_feet_keep_apart(body, frame, foot);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        pose_leg(body, frame, hip[side], foot[side], side);
}
