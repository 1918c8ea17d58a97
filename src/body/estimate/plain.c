// Runs the plain rules in order, and has those for the arms.
#include "body/estimate/plain.h"

#include "body/heading.h"
#include "solve/elbow.h"
#include "solve/shoulder.h"

#define TRUNK_HALF_LIFE 0.1f // Seconds, over which its speed is measured.

// In arm lengths, for the right hand, in the chest's axes.
#define HANGING_WRIST ((vec3){0.2f, -0.955f, -0.08f})

// `chest` and the result are in room space. A hand with no device hangs.
static arm_target plain_arm(const plain_frame *frame, transform chest, limber_side side) {
    const figure_side *own = &frame->figure->side[side];
    vec3 free = vec3_scale(HANGING_WRIST, own->arm.length);
    free.x *= side_sign(side);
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
    frame->seconds = memory->is_posed ? seen->seconds : LONG_AGO;
    memory->is_posed = false;
    frame->facing = targets->facing = quat_from_yaw(targets->yaw);
    frame->head = (transform){head.position, quat_relative(frame->facing, head.rotation)};
    frame->drop = seen->floor + figure->head.y - head.position.y;
    frame->height = 1 - frame->drop / figure->head.y;
    frame->may_climb = may_be_on_stairs(seen, figure, targets->velocity);
    frame->weights = lb_plain_posture(frame, &memory->posture);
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
    memory->is_posed = true;
    frame->nod = nod_of(figure, frame->head.rotation);
    frame->recline = lb_plain_recline(frame, &memory->posture);
    targets->noisiness = 0;
    targets->on_feet = frame->weights.upright;
    targets->torso = lb_plain_torso(frame, prefs, memory, &frame->trunk_drop);
    lb_spine_solve(&figure->spine, frame->head, &targets->torso, &frame->spine);
    transform chest = transform_mul((transform){VEC3_ZERO, frame->facing}, frame->spine.bone[LIMBER_BONE_UPPER_CHEST]);
    frame->trunk_speed = trunk_speed(frame, memory);

    limber_posture *posture = &memory->posture.current;
    float pelvis = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], figure->hips_to_pelvis).y - frame->seen->floor;
    if (*posture <= LIMBER_POSTURE_CROUCHING)
        *posture = lb_upright_posture(figure, pelvis, *posture);
    targets->posture = *posture;

    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        targets->leg[side] = lb_plain_leg(frame, side);
        targets->arm[side] = plain_arm(frame, chest, side);
    }
    turn_into_room(frame->facing, targets);
}
