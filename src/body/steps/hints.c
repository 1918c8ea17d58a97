// Asks the predictor, in body-relative and scale-free terms, and decides how far to believe it.
// tools/fit/network.py reads the outputs in the same way.
#include "body/steps.h"

#define LONGEST_REACH 1.2f // Arm lengths. Beyond it, a hand says nothing more.

// One hand, mirrored to look like a right one.
static void describe_hand(const limber_body *body, const frame *frame, limber_side side, real *values) {
    const struct figure_side *own = &body->figure.side[side];
    float sign = side_sign(side);
    real per_size = 1 / body->figure.size;
    vec3 reach = vec3_sub(frame->wrist[side].position, vec3_add(frame->head.position, own->shoulder));

    reach = vec3_limit(vec3_scale(reach, 1 / (own->arm.length * (1 + body->state.allowance.arms))),
                       LONGEST_REACH + greater(frame->drop, 0) * per_size);
    const vec3 vectors[] = {
        reach,
        vec3_scale(quat_right(frame->wrist[side].rotation), sign),
        quat_up(frame->wrist[side].rotation),
        vec3_scale(frame->motion.wrist_quick[side], per_size),
        vec3_scale(frame->motion.wrist_slow[side], per_size),
    };
    _Static_assert(3 * COUNT_OF(vectors) + 1 == SIDE_INPUTS, "each input is filled");
    for (size_t i = 0; i < COUNT_OF(vectors); i++) {
        *values++ = vectors[i].x * sign;
        *values++ = vectors[i].y;
        *values++ = vectors[i].z;
    }
    *values = vec3_length(reach);
}

void lb_hints_describe(const limber_body *body, const frame *frame, predictor_input *input) {
    const motion *motion = &frame->motion;
    real per_size = 1 / body->figure.size;
    vec3 crown = quat_up(frame->head.rotation);
    vec3 back = quat_back(frame->head.rotation);
    real *even = input->even;
    real *odd = input->odd;

    *even++ = frame->drop * per_size;
    *even++ = crown.y;
    *even++ = crown.z;
    *even++ = back.y;
    *even++ = vec3_length(vec3_flat(motion->head[PACE_BRISK])) * per_size;
    *even++ = frame->drift.z * per_size;
    *even++ = frame->plain.chest.x;
    *odd++ = frame->drift.x * per_size;
    *odd++ = crown.x;
    *odd++ = back.x;
    *odd++ = quat_right(frame->head.rotation).y;
    for (int pace = 0; pace < PACE_COUNT; pace++) {
        *odd++ = motion->head[pace].x * per_size;
        *even++ = motion->head[pace].y * per_size;
        *even++ = motion->head[pace].z * per_size;
    }
    for (int pace = PACE_BRISK; pace <= PACE_SLOW; pace++) {
        const vec3 *gaze = pace == PACE_BRISK ? &motion->gaze_brisk : &motion->gaze_slow;
        *odd++ = motion->yaw[pace];
        *odd++ = gaze->x;
        *even++ = gaze->y;
    }

    real left[SIDE_INPUTS];
    real right[SIDE_INPUTS];
    describe_hand(body, frame, LIMBER_LEFT, left);
    describe_hand(body, frame, LIMBER_RIGHT, right);
    for (int i = 0; i < SIDE_INPUTS; i++) {
        even[i] = right[i] + left[i];
        odd[i] = right[i] - left[i];
    }
}

// 1 for a trunk that is still and at its full height, with straight arms held alike, however the head looks about.
// That is a rest pose, and it gets no hints, so that an avatar which is fed its own does not move.
static real restfulness(const limber_body *body, const frame *frame) {
    const figure *figure = &body->figure;
    vec3 neck = vec3_scale(figure->spine.offset[LIMBER_BONE_HEAD], figure->spine.has_neck);
    real nodding = vec3_length(neck) * vec3_length(frame->motion.gaze_brisk);
    real speed = (vec3_length(frame->motion.head[PACE_BRISK]) - nodding) / figure->size;
    real astray = ramp(speed, 0.01f, 0.15f) + ramp(fabsf(frame->trunk_drop) / figure->size, 0.004f, 0.02f);
    if (all_lanes(astray >= 1))
        return wide(0);

    vec3 upright_head =
        vec3_add(vec3_sub(frame->head.position, quat_rotate(quat_from_turn(frame->plain.neck), neck)), neck);
    vec3 reach[SIDE_COUNT];
    real bent = wide(0);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const struct figure_side *own = &figure->side[side];
        reach[side] = vec3_scale(vec3_sub(frame->wrist[side].position, vec3_add(upright_head, own->shoulder)),
                                 1 / own->arm.length);
        reach[side].x *= side_sign(side);
        bent = greater(bent, ramp(vec3_length(reach[side]), 0.93f, 0.7f) + ramp(fabsf(reach[side].z), 0.35f, 0.8f));
    }
    return ease(astray + bent + ramp(vec3_distance(reach[LIMBER_LEFT], reach[LIMBER_RIGHT]), 0.1f, 0.5f), 1, 0);
}

// The hips' turn about each axis, the chest's and the neck's, and then each side's own, mirrored to look like the
// right.
enum { TORSO_VALUES = 9, HINT_VALUES = TORSO_VALUES + SIDE_COUNT * SIDE_OUTPUTS };

static void unpack(const predictor_output *output, real value[HINT_VALUES]) {
    for (size_t part = 0; part < 3; part++) {
        value[3 * part] = output->even[part];
        value[3 * part + 1] = output->odd[2 * part];
        value[3 * part + 2] = output->odd[2 * part + 1];
    }
    for (int i = 0; i < SIDE_OUTPUTS; i++) {
        real even = output->even[EVEN_OUTPUTS - SIDE_OUTPUTS + i];
        real odd = output->odd[ODD_OUTPUTS - SIDE_OUTPUTS + i];
        value[TORSO_VALUES + i] = even - odd;
        value[TORSO_VALUES + SIDE_OUTPUTS + i] = even + odd;
    }
    // Every hint is bounded: to a turn of 1, a right angle of swivel, or an adult's metre.
    for (int i = 0; i < HINT_VALUES; i++)
        value[i] = soft_limit(value[i], 1);
}

static void read_side(const figure *figure, const real *value, real trust, limber_side side, hints *hints) {
    float sign = side_sign(side);
    vec3 standing = vec3_flat(vec3_sub(figure->side[side].stance, figure->head));
    hints->swivel[side] = sign * value[0] * trust;
    hints->foot[side] = (struct foot_hint){
        .place = vec3_add_scaled(standing, VEC3(sign * value[1], 0, value[2]), figure->stride),
        .landing = vec3_add_scaled(standing, VEC3(sign * value[3], 0, value[4]), figure->stride),
        .yaw = sign * value[5],
        .swinging = value[6],
        .remaining = value[7],
    };
}

static bool is_all_tracked(const frame *frame) {
    return is_torso_tracked(frame) && are_both_tracked(frame, LIMBER_ROLE_LEFT_FOOT) &&
           are_both_tracked(frame, LIMBER_ROLE_LEFT_ELBOW);
}

void lb_hints_predict(limber_body *body, frame *frame) {
    stop_for_errands(body, 3);
    real trust = frame->trust * frame->stance.upright * (1 - frame->pin.share);
    if (any_lane(trust > 0) && !is_all_tracked(frame))
        trust *= 1 - restfulness(body, frame);
    if (!any_lane(trust > 0) || is_all_tracked(frame)) {
        frame->hints = (hints){0};
        return;
    }

    predictor_input input;
    predictor_output output;
#if LANES > 1
    input.errands = body->errands;
#endif
    lb_hints_describe(body, frame, &input);
    lb_predict(body->predictor, &input, &output);
    stop_for_errands(body, 2);
    mask is_asked = trust > 0;
    trust *= output.familiarity;

    real value[HINT_VALUES];
    unpack(&output, value);
    hints *hints = &frame->hints;
    real turns = pick(body->prefs.yaw_follows != 0, 1, 0);
    hints->hips = vec3_scale(VEC3(value[0], value[1] * turns, value[2]), trust);
    hints->chest = vec3_scale(VEC3(value[3], value[4] * turns, value[5]), trust);
    hints->neck = vec3_scale(VEC3(value[6], value[7], value[8]), trust);
    read_side(&body->figure, &value[TORSO_VALUES], trust, LIMBER_LEFT, hints);
    read_side(&body->figure, &value[TORSO_VALUES + SIDE_OUTPUTS], trust, LIMBER_RIGHT, hints);
    // Legs that are far from human in length cannot keep time with the user's.
    hints->trust_feet = trust * ease(body->figure.stride / body->figure.size, 0.65f, 0.85f);
    // Nor does the user's head know of the steps that the stick causes.
    hints->trust_feet *= ramp(vec3_length(frame->travel) / body->figure.size, 0.3f, 0);
    if (!all_lanes(is_asked))
        set_where(is_not(is_asked), *hints, (struct hints){0});
}
