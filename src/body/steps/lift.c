// When a planted foot takes a step.
#include "body/gait.h"

#define ROOTED_SWAY 0.25f       // How much farther a rooted user sways without a step.
#define PULLED_OFF_WITHIN 0.02f // Seconds.

// How far a foot is from home in a way that a step must mend.
static vec3 find_astray(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    vec3 astray = vec3_flat(vec3_sub(to_room(frame, frame->home[side]), body->state.gait.step[side].to.place));
    // A lean takes the body away from its feet without any need to step, unless the hips have gone along.
    vec3 leant = vec3_sub(vec3_sub(body->figure.pelvis, body->figure.head), frame->pelvis);
    real is_lean = ramp(vec3_dot(leant, frame->drift) / (vec3_dot(frame->drift, frame->drift) + TINY), 0, 0.3f);
    vec3 lean =
        to_room(frame, vec3_scale(frame->drift, body->tuning->lean_allowance * greater(is_lean, frame->motion.rooted)));
    astray = vec3_add_scaled(astray, lean, -clamp(vec3_dot(astray, lean) / (vec3_dot(lean, lean) + TINY), 0, 1));
    // While travelling, a foot that is ahead will come home by itself.
    vec3 course = vec3_normalize(rhythm->velocity);
    return vec3_add_scaled(astray, course, greater(-vec3_dot(astray, course), 0) * rhythm->travel);
}

// A foot wants to step when this passes 1.
static real need_to_step(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    const tuning *tuning = body->tuning;
    const step_state *step = &body->state.gait.step[side];
    mask cannot = is_swinging(step) | (frame->stance.slide > 0);
    if (all_lanes(cannot) || frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight >= 1)
        return wide(0);
    real allowed = lerp(tuning->step_distance, tuning->stride_distance, rhythm->travel);
    allowed *= lerp(body->figure.sway, body->figure.stride, rhythm->travel);
    allowed *= 1 - 0.5f * (frame->stance.kneel + frame->stance.sit);
    allowed *= 1 + ROOTED_SWAY * frame->motion.rooted * frame->stance.upright;
    vec3 astray = vec3_scale(find_astray(body, frame, rhythm, side), 1 / allowed);
    real twist = wrap_angle(rhythm->hips_yaw - step->to.yaw) / tuning->step_turn;
    real need = root(vec3_dot(astray, astray) + square(square(twist)));

    real urge = frame->hints.foot[side].swinging * frame->hints.trust_feet * tuning->hinted_urge;
    real tight = 3 * ramp(rhythm->tether[side].seconds, tuning->lift_notice, 0);
    // The foot on the side that the body moves or turns toward goes first.
    real leading = side_sign(side) * (0.1f * vec3_dot(astray, rhythm->across) - 0.04f * twist);
    return pick(cannot, 0, need + urge * rhythm->travel + tight + leading);
}

static mask may_step(const gait_state *gait, const rhythm *rhythm, limber_side side, real need) {
    const step_state *step = &gait->step[side];
    const step_state *other = &gait->step[other_side(side)];
    mask is_pulled_off =
        (rhythm->tether[side].seconds < PULLED_OFF_WITHIN) & ((rhythm->run > 0) | is_not(is_swinging(other)));

    // Walking, both feet are down for a moment between steps. Running, both are up.
    real both_down = (rhythm->stance_time - rhythm->swing_time) / 2;
    both_down *= pick(both_down > 0, ramp(need, 4, 1.5f), rhythm->run);
    real other_down_for = pick(is_swinging(other), -seconds_to_landing(other), other->down_for);
    mask its_turn = is_swinging(other) | (step->down_for >= other->down_for) | (step->down_for > rhythm->stance_time);
    return pick_struct(is_pulled_off, step->down_for > 0, its_turn & (other_down_for >= both_down));
}

static void lift_foot(limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side, mask lifts) {
    step_state *step = &body->state.gait.step[side];
    step_state planted = *step;
    step->from = step->to;
    step->phase = wide(0);
    step->to = lb_landing_plan(body, frame, rhythm, side, rhythm->swing_time);
    step->duration = lb_swing_duration(body, frame, rhythm, side, rhythm->swing_time);
    // The need arose at some time in the last frame.
    step->phase = lesser(frame->seconds / (2 * step->duration), 0.5f);
    step->to = lb_landing_plan(body, frame, rhythm, side, seconds_to_landing(step));
    step->to.place.y = step->from.place.y; // The host has yet to say what the ground is like there.
    // Unwrapped, so that the foot turns by way of the hips' heading.
    step->from.yaw =
        step->to.yaw - wrap_angle(step->to.yaw - rhythm->hips_yaw) - wrap_angle(rhythm->hips_yaw - step->from.yaw);
    step->height = lerp(body->tuning->step_height, body->tuning->run_height, rhythm->run) * body->figure.stride;
    set_where(is_not(lifts), *step, planted);
}

static void offer_step(limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side, real need,
                       mask offered) {
    mask lifts = offered & (need > 1) & is_not(rhythm->flying);
    if (any_lane(lifts))
        lifts &= may_step(&body->state.gait, rhythm, side, need);
    if (any_lane(lifts))
        lift_foot(body, frame, rhythm, side, lifts);
}

void lb_lift_feet(limber_body *body, const frame *frame, const rhythm *rhythm) {
    real left = need_to_step(body, frame, rhythm, LIMBER_LEFT);
    real right = need_to_step(body, frame, rhythm, LIMBER_RIGHT);
    // The needier foot is asked first. The left breaks a tie, by a margin, so that rounding never does.
    mask left_leads = left + 1e-3f >= right;
    offer_step(body, frame, rhythm, LIMBER_LEFT, left, left_leads);
    offer_step(body, frame, rhythm, LIMBER_RIGHT, right, right > 1);
    offer_step(body, frame, rhythm, LIMBER_LEFT, left, is_not(left_leads));
}
