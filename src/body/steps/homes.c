// Where the feet belong under the torso, in each posture.
#include "body/feet.h"

// How far along the floor the feet are from the pelvis, with the knee on the floor and the shin along it.
static real kneeling_distance(const limb *leg, real height) {
    return leg->lower - root(square(leg->upper) - square(height - 0.12f * leg->upper));
}

vec3 lb_balance_point(const figure *figure, const frame *frame) {
    vec3 now = vec3_add_scaled(frame->nod, frame->pelvis, 1 - HEAD_WEIGHT); // The head is over the origin.
    return vec3_flat(vec3_sub(now, vec3_lerp(figure->pelvis, figure->head, HEAD_WEIGHT)));
}

static vec3 plain_home(const figure *figure, const frame *frame, limber_side side) {
    const struct figure_side *own = &figure->side[side];
    vec3 home = vec3_add(lb_balance_point(figure, frame), own->stance);
    const stance *stance = &frame->stance;
    if (all_lanes(stance->upright >= 1))
        return home;

    // Off the feet, they lie behind or ahead of their own hip joints.
    real height = greater(frame->pelvis.y - frame->floor, 0);
    real farthest = root(square(0.93f * own->leg.length) - square(height - own->foot.ankle.y));
    real seated = lesser(
        lerp(0.75f * own->leg.length, 0.85f * own->leg.upper, ramp(height, 0.3f * own->leg.lower, own->leg.lower)),
        farthest);
    vec3 hip = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], vec3_add(own->hip, VEC3(0.2f * own->hip.x, 0, 0)));
    vec3 low = vec3_scale(hip, 1 - stance->upright);
    low.z += stance->kneel * lesser(kneeling_distance(&own->leg, height), farthest) - stance->sit * seated;
    low = vec3_add_scaled(low, stance->recline, stance->lie * farthest);
    return pick_struct(stance->upright >= 1, home, vec3_add_scaled(vec3_flat(low), home, stance->upright));
}

// Nobody steps without moving their head. While it is still, or keeps to one spot, any place between the plain home and
// the hinted one will do, so that a waving arm moves no foot.
static vec3 take_hint(const limber_body *body, const frame *frame, vec3 plain, limber_side side) {
    vec3 hinted = vec3_add_scaled(vec3_add(frame->hints.foot[side].place, frame->nod), frame->surprise,
                                  body->tuning->feet_follow_hips);
    vec3 way = vec3_scale(vec3_sub(hinted, plain), frame->hints.trust_feet * body->tuning->hinted_home);
    const step_state *step = &body->state.gait.step[side];
    real still = greater(frame->motion.rooted,
                         ease(vec3_length(frame->motion.head[PACE_SLOW]) / body->figure.size, 0.04f, 0.01f));
    mask stays = (still > 0) & is_not(is_swinging(step));
    if (frame->first || !any_lane(stays))
        return vec3_add(plain, way);
    real nearest = vec3_dot(vec3_sub(to_body(frame, step->to.place), plain), way) / (vec3_dot(way, way) + TINY);
    return vec3_add_scaled(plain, way, pick(stays, lerp(1, clamp(nearest, 0, 1), still), 1));
}

vec3 lb_foot_home(const limber_body *body, const frame *frame, limber_side side) {
    vec3 home = take_hint(body, frame, plain_home(&body->figure, frame, side), side);
    ALONE(home = lb_knee_home(body, frame, side, home));
    return home;
}
