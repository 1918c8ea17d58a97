// Where a swinging foot comes down.
#include "body/gait.h"

#define NARROWEST_STANCE 0.11f // Between the ankles, across the body.

vec3 lb_sidestep(vec3 place, vec3 other, vec3 outward, real stride) {
    real lacking = NARROWEST_STANCE * stride * vec3_length(outward) - vec3_dot(vec3_sub(place, other), outward);
    return vec3_scale(outward, greater(lacking, 0));
}

// Ahead of home by part of the next stance's travel, or where the hints expect it. The body has not moved yet.
static vec3 wanted_place(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    const tuning *tuning = body->tuning;
    real lead = rhythm->stance_time * tuning->landing_lead * rhythm->travel;
    vec3 place = vec3_add_scaled(to_room(frame, frame->home[side]), rhythm->velocity, lead);
    // Side-steps open and close, so the leading foot goes wide.
    real sideways = fabsf(vec3_dot(rhythm->velocity, rhythm->across)) * lead;
    place = vec3_add_scaled(place, rhythm->across, 0.5f * sideways * side_sign(side));

    vec3 hinted = vec3_add_scaled(frame->hints.foot[side].landing, frame->surprise, tuning->feet_follow_hips);
    return vec3_lerp(place, to_room(frame, hinted), frame->hints.trust_feet * tuning->hinted_landing * rhythm->travel);
}

footing lb_landing_plan(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side,
                        real seconds) {
    // A turning body will have taken the foot's place round with it.
    real rate = frame->motion.yaw[PACE_BRISK];
    real turning = clamp(rate * (seconds + 0.4f * rhythm->stance_time), -1.5f, 1.5f) * ease(fabsf(rate), 0.5f, 2);
    vec3 stance = to_room(frame, body->figure.side[side].stance);
    vec3 carried = vec3_sub(quat_rotate(quat_from_turn(VEC3(0, turning, 0)), stance), stance);
    vec3 place = vec3_add(wanted_place(body, frame, rhythm, side), carried);

    const tether *tether = &rhythm->tether[side];
    place = vec3_add(tether->centre, vec3_limit(vec3_sub(place, tether->centre), tether->radius));
    place = vec3_add_scaled(place, rhythm->velocity, seconds * rhythm->travel);
    const step_state *other = &body->state.gait.step[other_side(side)];
    mask may_cross = (seconds > 0) & is_not(is_swinging(other));
    if (any_lane(may_cross)) {
        vec3 across = quat_rotate(quat_from_turn(VEC3(0, clamp(rate * seconds, -1, 1), 0)), rhythm->across);
        vec3 aside = lb_sidestep(place, other->to.place, vec3_scale(across, side_sign(side)), body->figure.stride);
        set_where(may_cross, place, vec3_add(place, aside));
    }
    place.y = frame->ground[side].height;

    real yaw = lerp(rhythm->hips_yaw - body->state.yaw, frame->hints.foot[side].yaw, frame->hints.trust_feet);
    return (footing){place, frame->ground[side].normal, wrap_angle(body->state.yaw + yaw + turning)};
}
