// What a posed leg may not do: go through the floor, or accelerate as no leg can.
#include "body/solve/leg.h"

#include "body/heading.h"

// An adult's metres.
#define KNEE_CLEARANCE 0.05f        // From the floor to the middle of a knee that rests on it.
#define LEAST_KNEE_CLEARANCE 0.005f // Of one that is on its way there.
#define TOES_CLEARANCE 0.005f

// An adult's metres a second squared: the most that the joints of a leg that is only estimated have.
#define UPRIGHT_ACCELERATION 100.0f
#define LOW_ACCELERATION 60.0f

// Their speed, likewise.
#define UPRIGHT_SPEED 14.0f
#define LOW_SPEED 3.0f
#define RUNNING_SPEED 2.5f // Of a gait, beyond which both limits grow with it.

#define SURELY_ON_FEET 0.75f // The chance from which a low body comes to have the upright limits.
#define KNEE_SPLAY 1.5f      // Outward, for each metre that a knee under its hip must rise off the floor.

// The vector as long as a bone that points along the floor as `way` does, and rises by `height`.
static vec3 at_height(vec3 way, float length, float height) {
    const float steepest = 0.95f; // Straight up, it would have no way.
    height = clamp(height, -length, steepest * length);
    return vec3_add_scaled((vec3){0, height, 0}, vec3_normalize(vec3_flat(way)), root(square(length) - square(height)));
}

void lb_leg_move_knee(leg_job *job, vec3 knee) {
    const float trail = 0.05f; // A shin that hangs straight down gives way backward.
    limb_pose *pose = &job->pose;
    float length = job->own->leg.lower;
    vec3 shin = vec3_scale(vec3_normalize(vec3_sub(pose->end, knee)), length);
    if (knee.y + shin.y < pose->end.y)
        shin = at_height(vec3_add_scaled(shin, quat_back(pose->lower), trail * (pose->end.y - knee.y - shin.y)), length,
                         pose->end.y - knee.y);
    *pose = (limb_pose){bone_aim(pose->upper, pose->joint, knee),
                        bone_aim(pose->lower, vec3_sub(pose->end, pose->joint), shin), knee, vec3_add(knee, shin)};
}

static void aim_shin(limb_pose *pose, vec3 shin) {
    pose->lower = bone_aim(pose->lower, vec3_sub(pose->end, pose->joint), shin);
    pose->end = vec3_add(pose->joint, shin);
}

// A leg that cannot fold as tightly as it was asked to overshoots, perhaps into the floor.
static void rest_on_floor(leg_job *job, float knee_clearance) {
    float floor = job->floor;
    const limb *leg = &job->own->leg;
    const foot *foot = &job->own->foot;
    limb_pose *pose = &job->pose;
    float scale = job->input->figure->leg_scale, lowest = floor + knee_clearance * scale;
    if (pose->joint.y < lowest) {
        vec3 outward = vec3_scale(quat_right(pose->upper), side_sign(job->side) * KNEE_SPLAY);
        lb_leg_move_knee(job,
                         at_height(vec3_add_scaled(pose->joint, outward, lowest - pose->joint.y), leg->upper, lowest));
    }
    if (job->free <= 0)
        return;
    float for_toes =
        minf(TOES_CLEARANCE * scale, foot->ball_height) + lb_foot_toes_depth(foot, up_in(job->ankle.rotation));
    lowest = floor + maxf(minf(foot->thickness / 2, foot->ankle_height), for_toes);
    if (pose->end.y < lowest)
        aim_shin(pose, at_height(vec3_sub(pose->end, pose->joint), leg->lower, lowest - pose->joint.y));
}

static vec3 toes_of(const leg_job *job) {
    return vec3_add(job->pose.end, quat_rotate(job->ankle.rotation, job->own->foot.ball));
}

// A knee that leaves the straight, a tight fold and the floor can each throw a leg about. Returns whether it has moved.
static bool limit_acceleration(leg_job *job) {
    leg_memory *memory = job->memory;
    const limb *leg = &job->own->leg;
    limb_pose *pose = &job->pose;
    float seconds = job->input->seen->seconds;
    const targets *targets =
        job->input->targets; // A cartwheel and a squatting walk are on their feet, with a low head.
    float on_feet = targets->leg[job->side].noisiness * smoothstep(targets->on_feet, SURELY_ON_FEET, 1);
    float upright = maxf(job->upright, maxf(on_feet, targets->striding));
    float pace = maxf(job->input->figure->size, targets->striding * vec3_length(targets->velocity) / RUNNING_SPEED);
    float gain = pace / maxf(job->limited, 1e-6f);
    float longest = lerp(LOW_SPEED, UPRIGHT_SPEED, upright) * gain * seconds;
    float change =
        minf(lerp(LOW_ACCELERATION, UPRIGHT_ACCELERATION, upright) * gain * square(seconds), 4 * leg->length);
    vec3 knee, ankle, toes;
    bool is_off = inertia_limit(&memory->knee, pose->joint, seconds, longest, change, &knee);
    is_off |= inertia_limit(&memory->ankle, pose->end, seconds, longest, change, &ankle);
    is_off |= inertia_limit(&memory->toes, toes_of(job), seconds, longest, change, &toes);
    if (!is_off || job->limited <= 0 || job->input->seen->is_first)
        return false;
    knee = vec3_scale(vec3_normalize(knee), leg->upper);
    pose->upper = bone_aim(pose->upper, pose->joint, knee);
    pose->end = vec3_add(pose->end, vec3_sub(knee, pose->joint));
    pose->joint = knee;
    aim_shin(pose, vec3_scale(vec3_normalize(vec3_sub(ankle, knee)), leg->lower));
    quat *foot = &job->ankle.rotation;
    *foot = bone_aim(*foot, quat_rotate(*foot, job->own->foot.ball), vec3_sub(toes, pose->end));
    return true;
}

// A knee that cannot stop in time sinks into its clearance, which gives less and less. An adult's metres.
static float cushioned_clearance(const leg_job *job) {
    const float cushion = KNEE_CLEARANCE - LEAST_KNEE_CLEARANCE;
    float height = (job->pose.joint.y - job->floor) / job->input->figure->leg_scale - LEAST_KNEE_CLEARANCE;
    return LEAST_KNEE_CLEARANCE + minf(soft_positive(height + cushion, 2 * cushion), cushion);
}

// A striding foot is not limited once it is down, so its lock must take it where it is, and not where it should be.
static void hand_lag_to_lock(leg_job *job, vec3 lag) {
    foot_lock *lock = &job->foot->lock;
    lag = vec3_scale(lag, job->input->targets->striding);
    lock->offset = vec3_add(lock->offset, lag);
    lock->ankle.position = vec3_add(lock->ankle.position, lag);
    job->memory->ankle.goal = vec3_add(job->memory->ankle.goal, lag);
    job->memory->toes.goal = vec3_add(job->memory->toes.goal, lag);
}

void lb_leg_limit(leg_job *job) {
    // Speeds are over the ground, where a planted foot is still whatever the hips do.
    const observation *seen = job->input->seen;
    leg_memory *memory = job->memory;
    vec3 moved = vec3_add(ground_motion_of(seen, job->input->targets->on_feet), vec3_sub(job->hip, memory->hip));
    moved.y += seen->climb - job->foot->ground_rise;
    memory->hip = job->hip;
    inertia_shift(&memory->knee, moved);
    inertia_shift(&memory->ankle, moved);
    inertia_shift(&memory->toes, moved);

    rest_on_floor(job, KNEE_CLEARANCE);
    vec3 unlimited = job->pose.end;
    if (limit_acceleration(job)) {
        rest_on_floor(job, cushioned_clearance(job));
        hand_lag_to_lock(job, vec3_flat(vec3_sub(job->pose.end, unlimited)));
    }
    float seconds = seen->seconds;
    inertia_keep(&memory->knee, job->pose.joint, seconds);
    inertia_keep(&memory->ankle, job->pose.end, seconds);
    inertia_keep(&memory->toes, toes_of(job), seconds);
}
