// The order in which the torso's constraints act, and its limits: twist, the floor, and the host's base pose.
#include "body/solve/torso.h"

#include "body/heading.h"

// An adult's metres above the floor.
#define PELVIS_CLEARANCE 0.07f
#define JOINT_CLEARANCE 0.025f // Of the spine, hip joints and shoulders.

#define MOST_LEAN_GAIN 2.0f    // An upright trunk has no way to lean, so one that is nearly so cannot swing far.
#define HIGHEST_PELVIS 0.7f    // Above the neck, in trunk lengths, to which that swing may bring it.
#define CHEST_TWIST_SHARE 0.5f // Of what the hips are turned by to keep to their limit.

#define PELVIS_HALF_LIFE 0.042f // Seconds.
#define MOST_STEADYING 0.2f     // As a turn.

// The hips face within "body.yaw.threshold" of the head, or else as near as the body's yaw has yet come.
static void limit_twist(const solve_input *input, spine_goal *goal) {
    vec3 head = heading_of(input->seen->joint[LIMBER_ROLE_HEAD].pose.rotation), hips = heading_of(goal->hips);
    float yaw = input->targets->yaw, threshold = input->prefs->yaw_threshold;
    if (vec3_dot(vec3_normalize(head), vec3_normalize(hips)) > cosine(threshold))
        return;
    float head_turn = wrap_angle(yaw_between(VEC3_FORWARD, head) - yaw);
    float turn = wrap_angle(yaw_between(VEC3_FORWARD, hips) - yaw);
    float excess = turn - clamp(turn, minf(head_turn - threshold, 0), maxf(head_turn + threshold, 0));
    if (excess == 0)
        return;
    // Hips that face straight back have no nearer way round.
    excess *=
        input->targets->on_feet * heading_weight(head) * heading_weight(hips) * smoothstep(fabsf(turn), PI, PI / 2);
    goal->hips = quat_mul(quat_from_yaw(-excess), goal->hips);
    goal->chest = quat_mul(quat_from_yaw(-CHEST_TWIST_SHARE * excess), goal->chest);
}

// A pelvis is steadier than the head that it hangs from. Taking its twice high-passed motion out of it leaves no lag at
// any steady speed.
static void steady_pelvis(const solve_input *input, torso_memory *memory, torso *torso) {
    const observation *seen = input->seen;
    vec3 pelvis = pelvis_of(input->figure, torso), *lead = memory->pelvis_lead, was = lead[0];
    smoothing by = smoothing_over(PELVIS_HALF_LIFE, seen->seconds);
    vec3 moved = seen->is_first ? VEC3_ZERO : vec3_add(vec3_sub(pelvis, memory->pelvis), seen->shift);
    memory->pelvis = pelvis;
    lead[0] = vec3_next_lead(lead[0], moved, by);
    lead[1] = vec3_next_lead(lead[1], vec3_sub(lead[0], was), by);
    float share =
        (1 - seen->hips_turn.weight) * (1 - seen->joint[LIMBER_ROLE_CHEST].weight) * input->targets->noisiness;
    if (share <= 0)
        return;
    vec3 trunk = vec3_sub(pelvis, torso->pose.bone[LIMBER_BONE_NECK].position);
    vec3 turn = vec3_scale(vec3_cross(lead[1], trunk), share / square(input->figure->trunk_length));
    quat swing = quat_from_turn(vec3_limit(turn, MOST_STEADYING));
    swing_trunk(input, swing, torso);
}

// Swings the trunk about the neck, the way that it leans already, until the pelvis is clear of the floor.
static void clear_floor(const solve_input *input, torso *torso) {
    const figure *figure = input->figure;
    float half_width = fabsf(figure->side[LIMBER_LEFT].hip.x - figure->hips_to_pelvis.x);
    float clearance = PELVIS_CLEARANCE * figure->size + half_width * fabsf(quat_right(torso->goal.hips).y);
    vec3 pelvis = pelvis_of(figure, torso);
    float depth = (input->seen->floor + clearance - pelvis.y) * (1 - input->seen->joint[LIMBER_ROLE_HIPS].weight);
    if (depth <= 0)
        return;
    vec3 trunk = vec3_sub(pelvis, torso->pose.bone[LIMBER_BONE_NECK].position);
    float length = vec3_length(trunk), height = minf(trunk.y + depth, HIGHEST_PELVIS * length);
    float spare = MOST_LEAN_GAIN * vec3_length(vec3_flat(trunk));
    if (trunk.y < 0)
        height = minf(height, spare < length ? -root(square(length) - square(spare)) : spare - length);
    vec3 lifted = vec3_add_scaled((vec3){0, height, 0}, vec3_normalize(vec3_flat(trunk)),
                                  minf(root(square(length) - square(height)), spare));
    quat swing = quat_between(vec3_normalize(trunk), vec3_normalize(lifted));
    swing_trunk(input, swing, torso);
}

// A big head's joint is far behind its eyes, and an avatar's shoulders or seat may reach lower than the user's.
// Rather than sink them, it lies or sits a little higher than the headset.
static void lift_off_floor(const solve_input *input, torso *torso) {
    const figure *figure = input->figure;
    const transform *bone = torso->pose.bone;
    float lowest = bone[LIMBER_BONE_HEAD].position.y;
    for (limber_bone each = LIMBER_BONE_HIPS; each < LIMBER_BONE_HEAD; each++)
        lowest = minf(lowest, bone[each].position.y);
    if (lowest > input->seen->floor + figure->pelvis.y / 2)
        return;
    for (const figure_side *side = figure->side; side < figure->side + SIDE_COUNT; side++) {
        lowest = minf(lowest, transform_point(bone[LIMBER_BONE_UPPER_CHEST], shoulder_on_chest(side)).y);
        lowest = minf(lowest, transform_point(bone[LIMBER_BONE_HIPS], side->hip).y);
    }
    shift_torso(torso, (vec3){0, maxf(input->seen->floor + JOINT_CLEARANCE * figure->size - lowest, 0), 0});
}

// The limbs are solved from the torso as it is left here, so they still reach their targets.
static void blend_with_base(const solve_input *input, torso *torso) {
    const base_torso *base = &input->seen->base;
    const spine *shape = &input->figure->spine;
    const spine_pose own = torso->pose;
    transform *bone = torso->pose.bone;
    float kept = upper_body_kept(base->spine_weight, base->head_weight);
    for (limber_bone child = LIMBER_BONE_SPINE; child < SPINE_BONE_COUNT; child++) {
        // The neck and head keep their rotation in the room, whatever the spine does.
        bool is_spine = child < LIMBER_BONE_NECK;
        quat parent = is_spine ? own.bone[child - 1].rotation : bone[child - 1].rotation;
        quat local = child == LIMBER_BONE_NECK && shape->has_neck <= 0
                         ? QUAT_IDENTITY
                         : quat_relative(parent, own.bone[child].rotation);
        local = over_base(base->local[child], local, is_spine ? base->spine_weight : base->head_weight);
        bone[child] = transform_mul(bone[child - 1], (transform){shape->offset[child], local});
        if (child == LIMBER_BONE_SPINE)
            bone[child].rotation = quat_blend(bone[child].rotation, base->waist.rotation, kept);
    }
    vec3 hung = vec3_sub(own.bone[LIMBER_BONE_HEAD].position, bone[LIMBER_BONE_HEAD].position);
    vec3 held = vec3_sub(base->waist.position, bone[LIMBER_BONE_SPINE].position);
    shift_torso(torso, vec3_lerp(vec3_scale(hung, 1 - input->seen->pinned), held, kept));
}

typedef struct torso_job {
    const solve_job *body;
    torso torso;
    vec3 asked; // Where the hips were asked to be.
} torso_job;

static void choose_goal(torso_job *job) {
    const solve_input *input = &job->body->input;
    solve_memory *memory = job->body->memory;
    spine_goal *goal = &job->torso.goal;
    *goal = input->targets->torso;
    if (input->seen->hips_turn.weight < 1)
        limit_twist(input, goal);
    lb_torso_turn_to_trackers(input, goal);
    float arm_reach[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        arm_reach[side] = lb_arm_reach(&input->figure->side[side].arm, &memory->arm[side]);
    lb_torso_give_to_hands(input, arm_reach, &memory->torso, goal);
}

static void hang_goal(torso_job *job) {
    hang(&job->body->input, &job->torso);
}

static void steady(torso_job *job) {
    steady_pelvis(&job->body->input, &job->body->memory->torso, &job->torso);
}

static void constrain(torso_job *job) {
    const solve_input *input = &job->body->input;
    torso_memory *memory = &job->body->memory->torso;
    lb_torso_hinge_over_feet(input, job->body->settled, &memory->hinged, &job->torso);
    lb_torso_keep_to_chair(input, &memory->chair, &job->torso);
    job->asked = lb_torso_reach_trackers(input, job->body->settled, memory, &job->torso);
}

static void finish(torso_job *job) {
    const solve_input *input = &job->body->input;
    const observation *seen = input->seen;
    torso *torso = &job->torso;
    const transform *bone = torso->pose.bone;
    clear_floor(input, torso);
    lift_off_floor(input, torso);
    if (seen->pinned > 0) // The hips then have the last word, and the head comes as near as it can.
        shift_torso(torso, vec3_scale(vec3_sub(job->asked, bone[LIMBER_BONE_HIPS].position), seen->pinned));
    if (seen->base.spine_weight < 1 || seen->base.head_weight < 1)
        blend_with_base(input, torso);
    solution *solved = job->body->solved;
    solved->spine = torso->pose;
    solved->local[LIMBER_BONE_HIPS] = bone[LIMBER_BONE_HIPS].rotation;
    for (limber_bone child = LIMBER_BONE_SPINE; child <= LIMBER_BONE_HEAD; child++)
        solved->local[child] = quat_relative(bone[child - 1].rotation, bone[child].rotation);
}

void lb_solve_torsos(const solve_job *jobs, size_t count) {
    torso_job torsos[MOST_LANES];
    for (size_t i = 0; i < count; i++)
        torsos[i].body = &jobs[i];
    FOR_ALL(choose_goal, torsos, count);
    FOR_ALL(hang_goal, torsos, count);
    FOR_ALL(steady, torsos, count);
    FOR_ALL(constrain, torsos, count);
    FOR_ALL(finish, torsos, count);
}
