// Gives each foot's lock its goal: the estimate's on the host's ground, then the tracker's, then the host's walk's.
#include "body/solve/solve.h"

#include "body/heading.h"

// The estimate's chance of contact at which a foot comes down, and the lower one at which it goes up.
#define DOWN_CHANCE 0.55f
#define UP_CHANCE 0.35f

#define KNEELING_STEP_SHARE 0.7f // Times the usual. A foot that is out of place keeps its knee off the floor.
#define NEARLY_GIVEN 0.95f       // The weight by which a returning tracker has drawn its foot in.

// Seconds.
#define GRIP_SECONDS 0.07f      // For an estimated foot to settle or lift.
#define GROUND_HALF_LIFE 0.02f  // Of a foot's move to the height of new ground,
#define DESCENT_HALF_LIFE 0.08f // or in the air to lower ground, so as to clear the edge of a stair.
#define WALKING_SECONDS 0.3f    // After an estimated step, within which another is likely.
#define STEP_LEAD_SECONDS 0.15f // Of the body's travel by which a step lands ahead.

// An adult's metres.
#define LEAST_LIFT 0.03f          // Of an estimated foot that is not in contact, so that it is never seen to slide.
#define ESTIMATED_TOUCH 0.002f    // The clearance at which a foot is on the ground,
#define GIVEN_TOUCH 0.015f        // which trackers and animations do not give so exactly.
#define LONGEST_SLIDE_LIMIT 0.75f // An estimated foot slides if it is held farther than this from its goal.
#define MOST_SKATE 0.03f          // The slide limit of a tracked foot, at the preference's full strength.

// How far a held foot is from its goal when it takes a step of its own, likewise.
#define STILL_STEP_DISTANCE 0.24f   // Under a still head,
#define MOVING_STEP_DISTANCE 0.22f  // and under one that moves.
#define EXACT_STEP_DISTANCE 0.02f   // Of a foot that is still out of place after a hand-off.
#define PATIENT_STEP_DISTANCE 0.35f // Of any foot, when a step will soon come.

// An adult's metres a second.
#define LANDING_SPEED 0.6f // On average, of a foot that is in contact before it is low.
#define STILL_SPEED 0.03f  // Of a head that is still,
#define MOVING_SPEED 0.15f // and of one that moves.

static void follow_ground(const observation *seen, limber_side side, foot_memory *memory) {
    limber_ground ground = seen->ground[side];
    memory->ground -= seen->climb;
    memory->ground_rise = 0;
    if (memory->ground == ground.height && memory->normal.y >= 1 && ground.normal.y >= 1)
        return;
    float in_air = ground.height < memory->ground ? memory->lock.release : 0;
    float kept = decay(lerp(GROUND_HALF_LIFE, DESCENT_HALF_LIFE, in_air), seen->seconds);
    vec3 lean = vec3_scale(vec3_sub(memory->normal, ground.normal), kept);
    float height = ground.height + flush_to_zero((memory->ground - ground.height) * kept);
    memory->ground_rise = height - memory->ground;
    memory->ground = height;
    memory->normal = vec3_length(lean) > 1e-5f ? vec3_normalize(vec3_add(ground.normal, lean)) : ground.normal;
}

// A foot that bears the body through the other's own step stays down until that has ended, and one under a
// chair stays down too.
static void judge_contact(const solve_input *input, limber_side side, bool sits, foot_memory feet[SIDE_COUNT]) {
    foot_memory *memory = &feet[side];
    bool bears = memory->is_down && (sits || feet[other_side(side)].lock.step > 0);
    memory->down_for = memory->is_down ? minf(memory->down_for + input->seen->seconds, LONG_AGO) : 0;
    memory->is_down = bears || input->targets->leg[side].contact > (memory->is_down ? UP_CHANCE : DOWN_CHANCE);
}

static transform estimated_ankle(const solve_input *input, limber_side side, foot_memory *memory) {
    const leg_target *target = &input->targets->leg[side];
    float descent = memory->is_down ? target->clearance / input->figure->leg_scale : 0;
    float seconds = maxf(GRIP_SECONDS, descent / LANDING_SPEED);
    memory->grip = move_toward(memory->grip, memory->is_down ? 1 : 0, input->seen->seconds / seconds);
    float clearance = maxf(target->clearance, LEAST_LIFT * input->figure->leg_scale) * smoothstep(memory->grip, 1, 0);
    float height = clearance + lb_foot_depth(&input->figure->side[side].foot, up_in(target->rotation));
    return (transform){
        vec3_add_scaled((vec3){target->place.x, memory->ground, target->place.z}, memory->normal, height),
        memory->normal.y >= 1 ? target->rotation : quat_mul(quat_between(VEC3_UP, memory->normal), target->rotation)};
}

static transform laid_over(transform under, transform over, float weight) {
    return weight <= 0 ? under : (weight >= 1 ? over : transform_blend(under, over, weight));
}

// In a walk another step will soon come.
static float free_step_distance(const foot_memory memory[SIDE_COUNT], float moving) {
    float stood_for = minf(memory[LIMBER_LEFT].down_for, memory[LIMBER_RIGHT].down_for);
    return stood_for < WALKING_SECONDS ? PATIENT_STEP_DISTANCE
                                       : lerp(STILL_STEP_DISTANCE, MOVING_STEP_DISTANCE, moving);
}

static void choose_limits(const solve_input *input, limber_side side, const foot_memory memory[SIDE_COUNT],
                          lock_goal *goal) {
    const observation *seen = input->seen;
    float scale = input->figure->leg_scale, given = given_share(seen, side), walk = seen->walk[side].weight;
    float moving = smoothstep(vec3_length(input->targets->velocity) / input->figure->size, STILL_SPEED, MOVING_SPEED);
    goal->is_exact = given >= 1 && (walk <= 0 || walk >= 1);
    // A tracker that comes back draws its foot in as it does, but a hand-over waits for a step.
    if (goal->is_exact)
        goal->slide_limit = scale * MOST_SKATE * input->prefs->skate_strength * (1 - walk);
    else if (seen->is_handing_over)
        goal->slide_limit = scale * LONGEST_SLIDE_LIMIT;
    else if (seen->joint[LIMBER_ROLE_LEFT_FOOT + side].is_live)
        goal->slide_limit =
            minf(scale * LONGEST_SLIDE_LIMIT * ramp(given, NEARLY_GIVEN, 0), vec3_length(memory[side].lock.offset));
    else
        goal->slide_limit = scale * LONGEST_SLIDE_LIMIT * (1 - given);
    // A user sways by their own size, however short their avatar's legs.
    float build = maxf(scale, (scale + input->figure->size) / 2);
    build *= input->targets->posture == LIMBER_POSTURE_KNEELING
                 ? lerp(1, KNEELING_STEP_SHARE, input->targets->noisiness)
                 : 1;
    goal->step_distance = goal->is_exact ? scale * lerp(EXACT_STEP_DISTANCE, PATIENT_STEP_DISTANCE, moving)
                                         : build * free_step_distance(memory, moving);
}

static lock_goal choose_goal(const solve_input *input, limber_side side, foot_memory *memory) {
    const observation *seen = input->seen;
    const observed_joint *tracked = &seen->joint[LIMBER_ROLE_LEFT_FOOT + side];
    const imposed_foot *walk = &seen->walk[side];
    float given = given_share(seen, side), walking = (1 - given) * input->targets->on_feet;
    follow_ground(seen, side, memory);

    lock_goal goal = {.normal = memory->normal, .avoidance = walking};
    goal.ankle = laid_over(estimated_ankle(input, side, memory), tracked->pose, tracked->weight);
    goal.ankle = laid_over(goal.ankle, walk->ankle, walk->weight);
    float depth = lb_foot_depth(&input->figure->side[side].foot, quat_unrotate(goal.ankle.rotation, goal.normal));
    goal.clearance = goal.ankle.position.y - memory->ground - depth;
    goal.ankle.position.y += maxf(-goal.clearance, 0) * walk->weight;
    goal.clearance = maxf(goal.clearance, 0);
    goal.touch = lerp(ESTIMATED_TOUCH, GIVEN_TOUCH, given) * input->figure->leg_scale;
    goal.lead = vec3_scale(input->targets->velocity, STEP_LEAD_SECONDS * walking);
    return goal;
}

void lb_place_feet(const solve_input *input, vec3 across, const chair_memory *chair, foot_memory memory[SIDE_COUNT],
                   lock_goal goal[SIDE_COUNT]) {
    const observation *seen = input->seen;
    // Striding legs may have turned far from the hips.
    const leg_target *leg = input->targets->leg;
    across = vec3_lerp(across, vec3_middle(leg[LIMBER_LEFT].knee_hinge, leg[LIMBER_RIGHT].knee_hinge),
                       input->targets->striding);
    // The stick carries a body that is off its feet as it is, and a chair takes the feet with it.
    lock_frame frame = {seen->seconds,
                        seen->is_first,
                        vec3_sub(ground_motion_of(seen, input->targets->on_feet), chair->ground_motion),
                        seen->turn * input->targets->striding - chair->turn,
                        vec3_flat(across),
                        input->figure->leg_scale};
    bool sits = chair->feet_share * chair->share >= 1;
    const foot *shape[SIDE_COUNT];
    foot_lock *lock[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        shape[side] = &input->figure->side[side].foot;
        judge_contact(input, side, sits, memory);
        goal[side] = choose_goal(input, side, &memory[side]);
        goal[side].is_led = input->targets->striding >= 1 || sits;
        lock[side] = &memory[side].lock;
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        choose_limits(input, side, memory, &goal[side]);
    lb_lock_feet(&frame, shape, goal, lock);
}
