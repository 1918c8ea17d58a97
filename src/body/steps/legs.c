// The legs: each reaches its ankle, with the knee over the toes or on its tracker, and above the floor.
#include "body/feet.h"
#include "solve/pole.h"

#define TOED_IN_SHARE 0.4f     // How far a knee follows a foot that turns in. Any more, and the knees would knock.
#define TURNED_OUT_SHARE 0.9f  // And one that turns out farther than an ankle alone could.
#define KNEE_SWIVEL_RATE 6.0f  // Radians a second.
#define TRACKED_KNEE_RATE 8.0f // More, for a knee with its own tracker.

// The vector as long as `bone` that points along the floor as `way` does, and rises by `height`.
static vec3 at_height(vec3 way, real length, real height) {
    height = clamp(height, -length, 0.95f * length);
    return vec3_add_scaled(VEC3(0, height, 0), vec3_normalize(vec3_flat(way)), root(square(length) - square(height)));
}

limb_pose lb_knee_moved(const leg_job *job, vec3 knee, bool keep_height) {
    const limb_pose *pose = &job->pose;
    vec3 shin = vec3_scale(vec3_normalize(vec3_sub(pose->end, knee)), job->leg->lower);
    vec3 level = at_height(vec3_add_scaled(shin, quat_back(pose->lower), 0.05f * job->leg->lower), job->leg->lower,
                           pose->end.y - knee.y);
    shin = keep_height ? level : pick_struct(knee.y + shin.y < pose->end.y, level, shin);
    return (limb_pose){bone_aim(pose->upper, pose->joint, knee),
                       bone_aim(pose->lower, vec3_sub(pose->end, pose->joint), shin), knee, vec3_add(knee, shin)};
}

// A knee that would sink rests on the floor instead. A thigh that points straight down splays outward to do so.
static void rest_knee(leg_job *job, real lowest) {
    real depth = lowest - job->hip.y - job->pose.joint.y;
    if (!any_lane(depth > 0))
        return;
    vec3 knee =
        at_height(vec3_add_scaled(job->pose.joint, job->outward, 1.5f * depth), job->leg->upper, lowest - job->hip.y);
    set_where(depth > 0, job->pose, lb_knee_moved(job, knee, true));
}

// A leg that cannot fold as tightly as it was asked to overshoots, perhaps into the floor.
static void rest_ankle(leg_job *job, real lowest, mask may) {
    limb_pose *pose = &job->pose;
    mask sinks = may & (job->hip.y + pose->end.y < lowest);
    if (!any_lane(sinks))
        return;
    vec3 shin = vec3_sub(pose->end, pose->joint);
    vec3 raised = at_height(shin, job->leg->lower, lowest - job->hip.y - pose->joint.y);
    set_where(sinks, pose->lower, bone_aim(pose->lower, shin, raised));
    set_where(sinks, pose->end, vec3_add(pose->joint, raised));
}

// An ankle that ended up lower than it was sent may have taken the toes under the floor.
static quat rest_toes(const foot *foot, quat rotation, real headroom, mask may) {
    vec3 toes = quat_rotate(rotation, vec3_sub(foot->ball, foot->ankle));
    mask sink = may & (toes.y < -headroom);
    if (!any_lane(sink))
        return rotation;
    vec3 raised = at_height(vec3_add_scaled(toes, quat_up(rotation), 0.2f * foot->length), foot->length, -headroom);
    return pick_struct(sink, bone_aim(rotation, toes, raised), rotation);
}

static leg_job solve_leg(limber_body *body, const frame *frame, vec3 hip, transform ankle, limber_side side) {
    leg_state *state = &body->state.leg[side];
    leg_job job;
    job.leg = &body->figure.side[side].leg;
    job.hip = hip;
    vec3 line = vec3_sub(ankle.position, hip);
    real distance = vec3_length(line);
    vec3 direction = lb_limb_direction(job.leg, frame->first ? VEC3_DOWN : state->direction, line, frame->seconds);

    // The knee is a hinge, and its axis lies across the foot.
    quat hips = frame->torso.hips;
    real toe_in = vec3_dot(quat_right(ankle.rotation), quat_back(hips)) * -side_sign(side);
    real wrung = ease(vec3_dot(quat_right(ankle.rotation), quat_right(hips)), 0.75f, 0.3f);
    real follows = lerp(body->tuning->knee_follows_foot, TURNED_OUT_SHARE, wrung);
    follows = lerp(follows, TOED_IN_SHARE, ramp(toe_in, 0, 0.4f));
    follows *=
        ease(fabsf(vec3_dot(quat_right(ankle.rotation), direction)), 0.95f, 0.5f); // A foot on its side says little.
    vec3 hinge = vec3_lerp(quat_right(hips), quat_right(ankle.rotation), follows);
    vec3 pole =
        vec3_normalize(vec3_add_scaled(vec3_cross(hinge, direction), vec3_reject(quat_back(hips), direction), -0.05f));
    job.outward = vec3_scale(hinge, side_sign(side));

    ALONE(lb_knee_aim(frame, &job, side, direction, &pole, &distance));
    // However a foot flicks, the thigh is too heavy to follow at once.
    real most =
        (KNEE_SWIVEL_RATE + frame->tracker[LIMBER_ROLE_LEFT_KNEE + side].weight * TRACKED_KNEE_RATE) * frame->seconds;
    state->pole = lb_pole_follow(state->pole, state->direction, pole, direction, most);
    state->direction = direction;
    job.pose = lb_limb_solve(job.leg, direction, distance, state->pole);
    ALONE(lb_knee_lead(body, frame, &job, side));
    return job;
}

void lb_leg_write(limber_body *body, const frame *frame, const posed_leg *leg, limber_side side) {
    quat *rotation = &body->pose.rotation[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
    rotation[0] = quat_relative(frame->torso.hips, leg->limb.upper);
    rotation[1] = quat_relative(leg->limb.upper, leg->limb.lower);
    rotation[2] = quat_relative(leg->limb.lower, leg->foot.ankle.rotation);
    rotation[3] = leg->foot.toes;
}

static void pose_leg(limber_body *body, frame *frame, vec3 hip, foot_pose foot, limber_side side) {
    float seated = 0;
    ALONE(seated = lb_foot_seat(body, frame, side, &foot));
    stop_for_errands(body, 2);
    leg_job job = solve_leg(body, frame, hip, foot.ankle, side);
    real ground = lesser(frame->floor, step_height(&body->state.gait.step[side])) - seated * job.leg->length;
    rest_knee(&job, ground + KNEE_CLEARANCE * body->figure.stride);
    mask off_feet = frame->stance.upright < 1;
    if (any_lane(off_feet) && frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight < 1) {
        const struct foot *own = &body->figure.side[side].foot;
        rest_ankle(&job, ground + 0.5f * lesser(own->ankle.y, KNEE_CLEARANCE * body->figure.stride), off_feet);
        real headroom = hip.y + job.pose.end.y - ground - 0.005f * body->figure.stride;
        foot.ankle.rotation = rest_toes(own, foot.ankle.rotation, headroom, off_feet);
    }
    body->state.leg[side].foot = foot.ankle.rotation;
    frame->leg[side] = (posed_leg){job.pose, foot};
    lb_inertia_steady_leg(body, frame, hip, ground, side, &frame->leg[side]);
    lb_leg_write(body, frame, &frame->leg[side], side);
}

static foot_pose planned_foot(limber_body *body, const frame *frame, vec3 hip, limber_side side) {
    if (frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight >= 1)
        return (foot_pose){0};
    stop_for_errands(body, 3);
    foot_pose pose = lb_foot_stand(body, frame, hip, side);
    lb_foot_free(body, frame, hip, side, &pose);
    lb_foot_skirt(body, frame, hip, side, &pose);
    stop_for_errands(body, 3);
    lb_foot_absorb(body, frame, hip, side, &pose);
    return pose;
}

void lb_legs_pose(limber_body *body, frame *frame) {
    vec3 hip[SIDE_COUNT];
    foot_pose foot[SIDE_COUNT];
    for (limber_side side = 0; side < SOLVED_SIDES; side++) {
        hip[side] = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], body->figure.side[side].hip);
        foot[side] = planned_foot(body, frame, hip[side], side);
        ALONE(foot[side] = lb_foot_choose(body, frame, hip[side], side, foot[side]));
    }
    if (!are_both_tracked(frame, LIMBER_ROLE_LEFT_FOOT))
        lb_feet_keep_apart(body, frame, foot);
    for (limber_side side = 0; side < SOLVED_SIDES; side++)
        pose_leg(body, frame, hip[side], foot[side], side);
}
