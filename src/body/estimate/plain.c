// Runs the plain rules in order, and has those for the arms.
#include "body/estimate/plain.h"

#include "body/heading.h"
#include "solve/elbow.h"
#include "solve/shoulder.h"

#define TRUNK_HALF_LIFE 0.1f // Seconds, over which its speed is measured.

// In arm lengths, for the right hand, in the chest's axes.
#define HANGING_WRIST ((vec3){0.2f, -0.955f, -0.08f})
#define RUNNING_WRIST ((vec3){0.15f, -0.6f, -0.33f})
#define ARM_SWING 0.55f // For each leg's length that the opposite foot is ahead of the other.
#define MOST_SWING 0.5f
#define SWING_RISE 0.6f // Times the square of the swing, which follows the arc.

// An adult's metres a second.
#define RUNNER_FROM 2.0f
#define RUNNER_BY 3.0f

// A hand with no device hangs, and swings against its own side's leg.
static vec3 free_wrist(const plain_frame *frame, const leg_target leg[SIDE_COUNT], float stride, float speed,
                       limber_side side) {
    const figure_side *own = &frame->figure->side[side];
    float lead = (leg[other_side(side)].place.z - leg[side].place.z) * own->leg.per_length;
    float swing = soft_limit(ARM_SWING * lead * stride, MOST_SWING);
    float running = stride * smoothstep(speed / frame->figure->size, RUNNER_FROM, RUNNER_BY);
    vec3 wrist = vec3_lerp(HANGING_WRIST, RUNNING_WRIST, running);
    wrist = (vec3){side_sign(side) * wrist.x, wrist.y + SWING_RISE * square(swing), wrist.z + swing};
    return vec3_scale(wrist, own->arm.length);
}

// `chest` and the result are in room space, and `free` is in the chest's axes.
static arm_target plain_arm(const plain_frame *frame, transform chest, vec3 free, limber_side side) {
    const figure_side *own = &frame->figure->side[side];
    const observed_joint *hand = &frame->seen->joint[LIMBER_ROLE_LEFT_HAND + side];
    vec3 held = quat_unrotate(chest.rotation, vec3_sub(hand->pose.position, chest.position));
    vec3 reach = vec3_lerp(free, vec3_sub(held, shoulder_on_chest(own)), hand->weight);
    vec3 collar = lb_shoulder_shift(&own->arm, reach);
    reach = vec3_sub(reach, collar);
    vec3 elbow = lb_elbow_pole(vec3_normalize(reach), vec3_length(reach) * own->arm.per_length, side);
    return (arm_target){quat_rotate(chest.rotation, collar), quat_rotate(chest.rotation, elbow),
                        quat_rotate(chest.rotation, free)};
}

void lb_plain_begin(const observation *seen, const figure *figure, const preferences *prefs, plain_memory *memory,
                    plain_frame *frame, targets *targets) {
    targets->yaw = lb_plain_yaw(seen, figure, prefs, &memory->yaw);
    targets->velocity = vec3_add(lb_head_velocity(&memory->yaw, figure), seen->travel);
    transform head = seen->joint[LIMBER_ROLE_HEAD].pose;
    frame->seen = seen;
    frame->figure = figure;
    frame->facing = quat_from_yaw(targets->yaw);
    frame->head = (transform){head.position, quat_relative(frame->facing, head.rotation)};
    frame->drop = seen->floor + figure->head.y - head.position.y;
    frame->height = 1 - frame->drop / figure->head.y;
    frame->stance = lb_plain_posture(frame, &memory->posture);
    memory->was_posed = memory->is_posed;
    memory->is_posed = false;
}

static float trunk_speed(const plain_frame *frame, plain_memory *memory) {
    vec3 base = quat_rotate(frame->facing, frame->spine.bone[LIMBER_BONE_NECK].position);
    vec3 step = vec3_add(vec3_sub(base, memory->neck_base), frame->seen->shift);
    memory->neck_base = base;
    memory->neck_base_lead =
        vec3_next_lead(memory->neck_base_lead, step, smoothing_over(TRUNK_HALF_LIFE, frame->seen->seconds));
    return vec3_length(memory->neck_base_lead) * (LN_2 / TRUNK_HALF_LIFE);
}

static void turn_into_room(quat facing, targets *targets) {
    spine_goal *torso = &targets->torso;
    *torso = (spine_goal){quat_mul(facing, torso->hips), quat_mul(facing, torso->chest), quat_mul(facing, torso->neck),
                          VEC3_ZERO};
    for (leg_target *leg = targets->leg; leg < targets->leg + SIDE_COUNT; leg++) {
        leg->place = quat_rotate(facing, leg->place);
        leg->rotation = quat_mul(facing, leg->rotation);
        leg->landing = quat_rotate(facing, leg->landing);
        leg->knee_hinge = quat_rotate(facing, leg->knee_hinge);
    }
}

void lb_plain_pose(plain_frame *frame, const preferences *prefs, plain_memory *memory, targets *targets) {
    const figure *figure = frame->figure;
    frame->nod = nod_of(figure, frame->head.rotation);
    targets->doubt = 0;
    targets->on_feet = frame->stance.upright;
    targets->torso = lb_plain_torso(frame, prefs, memory, &frame->trunk_drop);
    lb_spine_solve(&figure->spine, frame->head, &targets->torso, &frame->spine);
    frame->chest = transform_mul((transform){VEC3_ZERO, frame->facing}, frame->spine.bone[LIMBER_BONE_UPPER_CHEST]);
    frame->trunk_speed = trunk_speed(frame, memory);

    limber_posture *posture = &memory->posture.current;
    float pelvis = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], figure->hips_to_pelvis).y - frame->seen->floor;
    if (*posture <= LIMBER_POSTURE_CROUCHING)
        *posture = lb_upright_posture(figure, pelvis, *posture);
    targets->posture = *posture;

    if (!memory->was_posed)
        memory->gait = (gait_memory){.balance = quat_rotate(frame->facing, lb_balance_point(frame))};
    memory->is_posed = true;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        targets->leg[side] = lb_plain_leg(frame, side);
    lb_plain_gait(frame, &memory->gait, targets->leg);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 free = free_wrist(frame, targets->leg, memory->gait.stride, vec3_length(targets->velocity), side);
        targets->arm[side] = plain_arm(frame, frame->chest, free, side);
    }
    turn_into_room(frame->facing, targets);
}
