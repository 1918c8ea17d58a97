// Decides how far the prior is to be trusted, and blends its targets with the plain rules'.
#include "body/estimate/estimate.h"

#define TRUST_SECONDS 0.5f   // For a whole change of estimator,
#define OPPOSED_SECONDS 2.0f // and for one between hips that face opposite ways.

#define BLEND_TURN_RATE 2.5f // Radians a second.
#define CAUGHT_UP 0.9999f    // The cosine of half of 1.6 degrees.
#define POSTURE_SHARE 0.85f  // That an estimator must have before its posture is the one reported.

// An adult's metres a second.
#define SLOWEST_WALK 0.3f
#define FULL_WALK 0.7f

// Legs that are this long for their height cannot keep time with the user's walk, and those that are this long can.
#define TOO_SHORT_LEGS 0.65f
#define HUMAN_LEGS 0.85f

// An adult's metres by which the floor has lately risen or fallen.
#define LEVEL_FLOOR 0.01f
#define STEPPED_FLOOR 0.03f

// How far a body may be from a rest pose and still be one: wholly at the first value, and not at all at the second.
typedef struct tolerance {
    float wholly, none;
} tolerance;
static const tolerance rest_speed = {0.01f, 0.1f};  // Of the base of the neck, in an adult's metres a second.
static const tolerance rest_drop = {0.003f, 0.01f}; // Of the same, in metres.
static const tolerance rest_reach = {0.95f, 0.88f}; // Of each hand from its shoulder, in arm lengths,
static const tolerance rest_ahead = {0.35f, 0.6f};  // its part ahead or behind,
static const tolerance rest_unlike = {0.04f, 0.2f}; // and its difference from the other's.

static float excess(float value, tolerance allowed) {
    return ramp(value, allowed.wholly, allowed.none);
}

// An avatar that is given its own rest pose must not move, and only the plain rules are that exact. They take over
// when the arms and the trunk are both at rest. This is 1 for straight arms that mirror each other.
static float arms_at_rest(const plain_frame *plain) {
    const figure *figure = plain->figure;
    // Where the head joint would be on a straight neck. A nod that has taken the neck with it has lowered the joint.
    vec3 nod = vec3_sub(quat_rotate(plain->head.rotation, neck_of(figure)), neck_of(figure)), reach[SIDE_COUNT];
    float taken = clamp(-plain->drop * nod.y / (square(nod.y) + square(rest_drop.wholly * figure->size)), 0, 1);
    vec3 head = vec3_add_scaled(plain->head.position, nod, -taken);
    float unrest = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const figure_side *own = &figure->side[side];
        const observed_joint *hand = &plain->seen->joint[LIMBER_ROLE_LEFT_HAND + side];
        vec3 from_head = vec3_sub(quat_unrotate(plain->facing, hand->pose.position), head);
        reach[side] = vec3_scale(vec3_sub(from_head, own->shoulder), own->arm.per_length);
        reach[side].x *= side_sign(side);
        unrest += excess(vec3_length(reach[side]), rest_reach) + excess(fabsf(reach[side].z), rest_ahead);
        unrest += 1 - hand->weight;
    }
    return smoothstep(unrest + excess(vec3_distance(reach[LIMBER_LEFT], reach[LIMBER_RIGHT]), rest_unlike), 1, 0);
}

// 1 for a trunk that is still and at its full height. lb_plain_pose must have run.
static float trunk_at_rest(const plain_frame *plain) {
    float size = plain->figure->size;
    return smoothstep(
        excess(plain->trunk_speed / size, rest_speed) + excess(fabsf(plain->trunk_drop) / size, rest_drop), 1, 0);
}

// A lone head is left to the preferences for yaw, and a desktop player's moves as no person's does.
static bool wants_prior(const observation *seen, const preferences *prefs) {
    bool has_more = false;
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_COUNT; role++)
        has_more = has_more || seen->joint[role].weight > 0;
    return has_more && !seen->is_desktop && prefs->hints && prefs->detail == DETAIL_FULL && prefs->yaw_follows;
}

// The share of the user's own steps that the targets lack. The prior has never seen stairs, and takes a walk down them
// for kneeling.
static float unseen_steps(const figure *figure, const targets *targets, const estimate_memory *memory) {
    float walking = smoothstep(vec3_length(targets->velocity) / figure->size, SLOWEST_WALK, FULL_WALK);
    float short_legs = smoothstep(figure->leg_scale / figure->size, HUMAN_LEGS, TOO_SHORT_LEGS);
    float stairs = smoothstep(fabsf(memory->prior.floor_lead[0]) / figure->size, LEVEL_FLOOR, STEPPED_FLOOR);
    return 1 - memory->trust * (1 - walking * maxf(short_legs, stairs));
}

static void blend_arm(arm_target *arm, const arm_target *to, float share) {
    arm->collar = vec3_lerp(arm->collar, to->collar, share);
    arm->elbow = vec3_lerp(arm->elbow, to->elbow, share);
    arm->wrist = vec3_lerp(arm->wrist, to->wrist, share);
}

// The shortest blend between two rotations flips as they pass through being opposite, so its rate is limited.
static quat blend_hips(quat from, quat to, float share, float seconds, blend_memory *last) {
    quat whole = quat_relative(from, to), wanted = quat_blend(QUAT_IDENTITY, whole, share);
    float most = BLEND_TURN_RATE * seconds + share * vec3_length(turn_between(last->whole, whole));
    last->whole = whole;
    last->turn = last->is_blending && share < 1 ? quat_toward(last->turn, wanted, most) : wanted;
    last->is_blending = true;
    last->is_behind = fabsf(quat_dot(last->turn, wanted)) < CAUGHT_UP;
    return quat_mul(from, last->turn);
}

static void blend(targets *made, const targets *to, float share, float seconds, blend_memory *last) {
    spine_goal *torso = &made->torso;
    quat chest =
        quat_blend(quat_relative(torso->hips, torso->chest), quat_relative(to->torso.hips, to->torso.chest), share);
    quat neck =
        quat_blend(quat_relative(torso->chest, torso->neck), quat_relative(to->torso.chest, to->torso.neck), share);
    torso->hips = blend_hips(torso->hips, to->torso.hips, share, seconds, last);
    torso->chest = quat_mul(torso->hips, chest);
    torso->neck = quat_mul(torso->chest, neck);
    torso->bulge = vec3_lerp(torso->bulge, to->torso.bulge, share);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        blend_arm(&made->arm[side], &to->arm[side], share);
        lb_blend_leg(&made->leg[side], &to->leg[side], share);
    }
    last->has_posture = share > (last->has_posture ? 1 - POSTURE_SHARE : POSTURE_SHARE);
    made->posture = last->has_posture ? to->posture : made->posture;
    made->noisiness = lerp(made->noisiness, to->noisiness, share);
    made->on_feet = lerp(made->on_feet, to->on_feet, share);
}

static void forget_if_new(const observation *seen, estimate_memory *memory) {
    if (seen->is_new)
        memset(memory, 0, sizeof *memory);
}

static void blend_with_prior(estimate_job *job) {
    const observation *seen = job->seen;
    const preferences *prefs = job->prefs;
    estimate_memory *memory = job->memory;
    plain_frame *plain = &job->plain;
    targets *targets = job->targets;
    float sureness = lb_prior_finish(&job->prior, targets);
    float wanted = job->wants_prior ? sureness * (1 - seen->pinned) : 0; // Pinned hips say nothing of the user.
    float at_rest = arms_at_rest(plain);
    if (minf(memory->trust, wanted) >= 1 && at_rest <= 0) {
        memory->blend = (blend_memory){.has_posture = true};
        return;
    }
    const struct targets prior = *targets;
    lb_plain_pose(plain, prefs, &memory->plain, targets);
    wanted *= 1 - at_rest * trunk_at_rest(plain);
    float apart = 1 - square(quat_dot(targets->torso.hips, prior.torso.hips));
    bool is_told = seen->is_new && prefs->yaw_start == YAW_FROM_INITIAL; // A body that is told where to face starts so.
    float most = memory->blend.is_behind ? 0 : seen->seconds / lerp(TRUST_SECONDS, OPPOSED_SECONDS, apart);
    memory->trust = is_told ? 0 : move_toward(memory->trust, wanted, most);
    if (memory->trust <= 0)
        memory->blend = (blend_memory){0};
    else
        blend(targets, &prior, smoothstep(memory->trust, 0, 1), seen->seconds, &memory->blend);
}

static void begin_plain(estimate_job *job) {
    forget_if_new(job->seen, job->memory);
    lb_plain_begin(job->seen, job->figure, job->prefs, &job->memory->plain, &job->plain, job->targets);
}

static void begin_prior(estimate_job *job) {
    estimate_memory *memory = job->memory;
    job->wants_prior = wants_prior(job->seen, job->prefs);
    job->runs_prior = job->wants_prior || (memory->trust > 0 && !job->seen->is_first);
    if (job->runs_prior) {
        lb_prior_begin(job->seen, job->figure, job->targets->velocity, &memory->prior, &job->prior);
        return;
    }
    memory->prior.is_running = false;
    memory->trust = 0;
}

static void run_network(estimate_job *jobs, size_t count) {
    network_tick *ticks[MOST_LANES];
    size_t tick_count = 0;
    for (estimate_job *job = jobs; job < jobs + count; job++)
        if (job->runs_prior && job->prior.has_tick)
            ticks[tick_count++] = &job->prior.tick;
    if (tick_count > 0)
        lb_network_run(&lb_prior_network, ticks, tick_count);
}

static void pose(estimate_job *job) {
    if (job->runs_prior)
        blend_with_prior(job);
    else
        lb_plain_pose(&job->plain, job->prefs, &job->memory->plain, job->targets);
}

static void walk(estimate_job *job) {
    targets *targets = job->targets;
    if (job->seen->forced_posture != LIMBER_NONE)
        targets->posture = job->seen->forced_posture;
    targets->striding = 0;
    float unseen = unseen_steps(job->figure, targets, job->memory);
    lb_gait_walk(job->seen, job->figure, job->prefs, unseen, &job->memory->gait, targets);
}

void lb_estimate(estimate_job *jobs, size_t count) {
    FOR_ALL(begin_plain, jobs, count);
    FOR_ALL(begin_prior, jobs, count);
    run_network(jobs, count);
    FOR_ALL(pose, jobs, count);
    FOR_ALL(walk, jobs, count);
}

float lb_estimate_yaw(const observation *seen, const figure *figure, const preferences *prefs,
                      estimate_memory *memory) {
    forget_if_new(seen, memory);
    memory->prior.is_running = memory->gait.is_running = false;
    return lb_plain_yaw(seen, figure, prefs, &memory->plain.yaw);
}
