// Where the feet belong under the torso in each posture, and how they lie.
#include "body/estimate/plain.h"

#define INSTEP_PITCH (-145 * DEGREES) // Of a kneeling foot.
#define RELAXED_PITCH (-45 * DEGREES) // Of a lying one, from its hips.
#define KNEE_FOLLOWS_FOOT 0.75f       // The rest follows the hips.

// Shares of the leg's length.
#define LYING_REACH 0.95f
#define FLOOR_SEAT_REACH 0.75f
#define CHAIR_REACH 0.43f
#define KNEE_HEIGHT 0.06f // On the floor.

// An adult's metres that the pelvis is above its standing height, between which the feet leave the ground.
#define TIPTOE_RISE 0.07f
#define FLIGHT_RISE 0.11f

static vec3 pelvis_of(const plain_frame *frame) {
    return transform_point(frame->spine.bone[LIMBER_BONE_HIPS], frame->figure->hips_to_pelvis);
}

// Off the feet, each lies behind or ahead of its own hip joint.
static vec3 low_place(const plain_frame *frame, const figure_side *own) {
    const posture_weights *weights = &frame->weights;
    const limb *leg = &own->leg;
    vec3 hip = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], own->hip);
    float height = maxf(hip.y - frame->seen->floor, 0);
    float farthest = root(square(LYING_REACH * leg->length) - square(height - own->foot.thickness));
    float kneeling = leg->lower - root(square(leg->upper) - square(height - KNEE_HEIGHT * leg->length));
    float seated = leg->length * lerp(FLOOR_SEAT_REACH, CHAIR_REACH, ramp(height, leg->lower / 3, leg->lower));
    vec3 place =
        vec3_add_scaled(vec3_scale(vec3_flat(hip), 1 - weights->upright), frame->recline, weights->lie * farthest);
    place.z += weights->kneel * minf(kneeling, farthest) - weights->sit * minf(seated, farthest);
    return place;
}

leg_target lb_plain_leg(const plain_frame *frame, limber_side side) {
    const figure *figure = frame->figure;
    const figure_side *own = &figure->side[side];
    const posture_weights *weights = &frame->weights;
    quat hips = frame->spine.bone[LIMBER_BONE_HIPS].rotation;
    vec3 balance = balance_point(figure, QUAT_IDENTITY, pelvis_of(frame), frame->nod);
    leg_target leg = {.place = vec3_add(balance, own->rest_foot), .rotation = QUAT_IDENTITY};
    if (weights->upright < 1) {
        leg.place = vec3_add_scaled(low_place(frame, own), leg.place, weights->upright);
        leg.rotation = quat_about(VEC3_RIGHT, INSTEP_PITCH * weights->kneel / maxf(1 - weights->lie, 0.5f));
        leg.rotation = quat_blend(leg.rotation, quat_mul(hips, quat_about(VEC3_RIGHT, RELAXED_PITCH)), weights->lie);
    }
    leg.knee_hinge = vec3_lerp(quat_right(hips), quat_right(leg.rotation), KNEE_FOLLOWS_FOOT);

    float rise = pelvis_of(frame).y - frame->seen->floor - figure->pelvis.y;
    leg.contact = smoothstep(rise / figure->leg_scale, FLIGHT_RISE, TIPTOE_RISE);
    leg.clearance = maxf(rise - TIPTOE_RISE * figure->leg_scale, 0);
    return leg;
}
