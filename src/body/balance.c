// Where the feet belong under this torso, and whether a head that has drifted from them is leaning or stepping.
#include "body/body.h"

#define HEAD_WEIGHT 0.35f // The body balances this far from the pelvis toward the head.
#define MOST_LEAN 0.7f    // As a turn.
#define MOST_BACKWARD_LEAN 0.2f

// How far along the floor the feet are from the pelvis, with the knee on the floor and the shin along it.
static float kneeling_distance(const limb *leg, float height) {
    return 0.9f * leg->lower - root(square(leg->upper) - square(height - 0.12f * leg->upper));
}

static vec3 plain_home(const figure *figure, const frame *frame, limber_side side) {
    const struct figure_side *own = &figure->side[side];
    vec3 home = vec3_add(frame->centre, own->stance);
    const stance *stance = &frame->stance;
    if (stance->upright >= 1)
        return home;

    // Off the feet, they lie behind or ahead of their own hip joints.
    float height = greater(frame->pelvis.y - frame->floor, 0);
    float farthest = root(square(0.93f * own->leg.length) - square(height - own->foot.ankle.y));
    float seated = lesser(
        lerp(0.75f * own->leg.length, 0.85f * own->leg.upper, ramp(height, 0.3f * own->leg.lower, own->leg.lower)),
        farthest);
    vec3 hip =
        transform_point(frame->spine.bone[LIMBER_BONE_HIPS], vec3_add(own->hip, (vec3){0.2f * own->hip.x, 0, 0}));
    vec3 low = vec3_scale(hip, 1 - stance->upright);
    low.z += stance->kneel * lesser(kneeling_distance(&own->leg, height), farthest) - stance->sit * seated;
    low = vec3_add_scaled(low, stance->recline, stance->lie * farthest);
    return vec3_add_scaled(vec3_flat(low), home, stance->upright);
}

// The lean that would bring the homes back over the feet, as far as the head's drop shows that it could be one.
static vec3 wanted_lean(const limber_body *body, const frame *frame) {
    const gait_state *gait = &body->state.gait;
    vec3 feet = vec3_lerp(lb_foot_footing(&gait->foot[LIMBER_LEFT]).place,
                          lb_foot_footing(&gait->foot[LIMBER_RIGHT]).place, 0.5f);
    vec3 homes = vec3_lerp(frame->home[LIMBER_LEFT], frame->home[LIMBER_RIGHT], 0.5f);
    vec3 drift = vec3_flat(vec3_sub(homes, to_body(frame, vec3_sub(feet, frame->shift))));
    float length = body->figure.trunk_length;
    vec3 lean = vec3_limit(vec3_scale(drift, body->tuning->lean_share / length), MOST_LEAN);

    vec3 trunk = vec3_sub(frame->spine.bone[LIMBER_BONE_NECK].position, frame->pelvis);
    vec3 already = vec3_scale(vec3_flat(vec3_sub(trunk, body->figure.trunk)), 1 / length);
    vec3 total = vec3_add(already, lean);
    total.z = lesser(total.z, greater(already.z, MOST_BACKWARD_LEAN));
    total = vec3_limit(total, greater(vec3_length(already), lesser(frame->lean_room, 0.9f)));

    float speed = vec3_length(vec3_flat(frame->motion.head[PACE_SLOW])) / body->figure.size;
    float standing = ease(speed, 0.9f, 0.5f) * ease(frame->lean_room, 0, 0.15f);
    return vec3_scale(vec3_sub(total, already), standing * (frame->stance.upright + frame->stance.sit));
}

void lb_balance_keep(limber_body *body, frame *frame) {
    const figure *figure = &body->figure;
    float hinted = frame->hints.trust_feet * body->tuning->hinted_home;
    vec3 balance = vec3_sub(vec3_lerp(frame->pelvis, VEC3_ZERO, HEAD_WEIGHT),
                            vec3_lerp(figure->pelvis, figure->head, HEAD_WEIGHT));
    frame->centre = vec3_flat(balance);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        frame->home[side] = vec3_lerp(plain_home(figure, frame, side), frame->hints.foot[side].place, hinted);
    if (frame->first)
        return;

    vec3 wanted = wanted_lean(body, frame);
    smoothing by = smoothing_over(body->tuning->lean_half_life, frame->seconds);
    smoothed *state = body->state.torso.lean;
    vec3 lean = {smooth(&state[0], wanted.x, by), 0, smooth(&state[1], wanted.z, by)};
    quat turn = quat_from_turn(vec3_cross(VEC3_UP, lean));
    frame->torso.hips = quat_mul(turn, frame->torso.hips);
    frame->torso.chest = quat_mul(turn, frame->torso.chest);
    frame->centre = vec3_add_scaled(frame->centre, wanted, -figure->trunk_length);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        frame->home[side] = vec3_add_scaled(frame->home[side], wanted, -figure->trunk_length);
}
