// Moves each foot through its stance and its swing.
#include "body/gait.h"

#define MOST_TOE_OUT (55 * DEGREES) // From the hips. Beyond these a foot pivots on its ball.
#define MOST_TOE_IN (35 * DEGREES)
#define SLIDE_HALF_LIFE 0.04f
#define SLIDE_SPEED 3.0f         // Metres a second.
#define LONGEST_REMEMBERED 10.0f // Seconds on the ground.

static footing footing_now(const step_state *step) {
    if (!any_lane(is_swinging(step)))
        return step->to;
    real along = ease(step->phase, 0, 1);
    footing now = {vec3_lerp(step->from.place, step->to.place, along),
                   vec3_lerp(step->from.normal, step->to.normal, along), lerp(step->from.yaw, step->to.yaw, along)};
    now.place.y = step_height(step);
    return pick_struct(is_swinging(step), now, step->to);
}

static void limit_twist(footing *footing, const foot *foot, const rhythm *rhythm, limber_side side) {
    real toe_in = wrap_angle(footing->yaw - rhythm->hips_yaw) * side_sign(side);
    real excess = (toe_in - clamp(toe_in, -MOST_TOE_OUT, MOST_TOE_IN)) * side_sign(side);
    if (all_lanes(excess == 0))
        return;
    vec3 ball = quat_rotate(quat_about(VEC3_UP, footing->yaw), vec3_flat(foot->ball));
    vec3 pivoted = vec3_add(footing->place, vec3_sub(ball, quat_rotate(quat_about(VEC3_UP, -excess), ball)));
    set_where(excess != 0, footing->place, pivoted);
    footing->yaw = pick(excess != 0, footing->yaw - excess, footing->yaw);
}

// Along the ground only: its height and slope follow the host's.
static footing moved_toward(footing from, footing goal, real share) {
    return (footing){vec3_add_scaled(from.place, vec3_flat(vec3_sub(goal.place, from.place)), share), from.normal,
                     from.yaw + wrap_angle(goal.yaw - from.yaw) * share};
}

static void swing(limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side, mask swings) {
    const tuning *tuning = body->tuning;
    step_state *step = &body->state.gait.step[side];

    // The swing hurries if the body has sped up, or if the hints expect the foot down sooner. Its phase is still
    // the last frame's.
    real hinted = clamp((frame->hints.foot[side].remaining + frame->seconds) / (1.05f - step->phase),
                        0.6f * rhythm->swing_time, 1.4f * rhythm->swing_time);
    real duration = lerp(rhythm->swing_time, hinted, frame->hints.trust_feet * tuning->hinted_pace * rhythm->travel);
    duration = lb_swing_duration(body, frame, rhythm, side, duration);
    duration = lerp(duration, step->duration, square(frame->pace[PACE_QUICK].kept));
    real phase = step->phase + frame->seconds / duration;
    step->duration = pick(swings, duration, step->duration);
    step->down_for = pick(swings, greater(phase - 1, 0) * duration, step->down_for);
    step->phase = pick(swings, lesser(phase, 1), step->phase);
}

// The landing can be changed freely at first, and not at all by the end.
static void retarget(limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    step_state *step = &body->state.gait.step[side];
    if (!any_lane(is_swinging(step)))
        return;
    real share = 1 - decay(body->tuning->retarget_half_life, frame->seconds * ramp(step->phase, 1, 0.4f));
    footing landing = lb_landing_plan(body, frame, rhythm, side, seconds_to_landing(step));
    set_where(is_swinging(step), step->to, moved_toward(step->to, landing, share));
}

static void stand(limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side, mask stands) {
    step_state *step = &body->state.gait.step[side];
    step->down_for = pick(stands, lesser(step->down_for + frame->seconds, LONGEST_REMEMBERED), step->down_for);
    footing place = step->to;
    real flight = smoothed_value(body->state.gait.flight) * ease(step->gap, 0, 0.08f * body->figure.stride);
    if (any_lane(stands & ((flight > 0) | (frame->stance.slide > 0)))) {
        // In the air, a foot goes along with the body.
        footing home = lb_landing_plan(body, frame, rhythm, side, wide(0));
        footing flown = {vec3_add_scaled(place.place, vec3_flat(frame->passage), flight), place.normal, place.yaw};
        set_where(flight > 0, place, moved_toward(flown, home, flight * (1 - frame->pace[PACE_BRISK].kept)));

        real seconds = frame->seconds * frame->stance.slide;
        real most = SLIDE_SPEED * body->figure.stride * seconds / (vec3_distance(home.place, place.place) + TINY);
        set_where(frame->stance.slide > 0, place,
                  moved_toward(place, home, lesser(1 - decay(SLIDE_HALF_LIFE, seconds), most)));
    }
    limit_twist(&place, &body->figure.side[side].foot, rhythm, side);
    set_where(stands, step->to, place);
}

static void follow_ground(step_state *step, const frame *frame, limber_side side) {
    real kept = square(frame->pace[PACE_QUICK].kept);
    step->to.place.y = lerp(frame->ground[side].height, step->to.place.y, kept);
    step->to.normal = vec3_lerp(frame->ground[side].normal, step->to.normal, kept);
}

// Lifts a swinging foot off the straight line between its footings, and returns how far its toes trail.
static real arch(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side, footing *now) {
    const step_state *step = &body->state.gait.step[side];
    const step_state *other = &body->state.gait.step[other_side(side)];
    real stride = body->figure.stride;
    real arc = 4 * step->phase * (1 - step->phase);

    // A fast body would outrun the start of the swing, and be outrun by its end.
    vec3 out = vec3_flat(vec3_sub(now->place, rhythm->tether[side].centre));
    real beyond = greater(vec3_length(out) - rhythm->tether[side].radius, 0);
    real drawn_in = (beyond - soft_limit(beyond, 0.1f * stride)) * ease(arc, 0, 0.4f);
    now->place = vec3_add_scaled(now->place, vec3_normalize(out), -drawn_in);

    vec3 round_other =
        lb_sidestep(now->place, footing_now(other).place, vec3_scale(rhythm->across, side_sign(side)), stride);
    now->place = vec3_add_scaled(now->place, round_other, ease(arc, 0, 0.8f) * pick(is_swinging(other), 0.5f, 1));
    limit_twist(now, &body->figure.side[side].foot, rhythm, side);

    // A short step starts from a straight knee, which must be eased into bending.
    vec3 way = to_body(frame, vec3_scale(vec3_flat(vec3_sub(step->to.place, step->from.place)), 1 / stride));
    now->place.y += step->height * arc * lerp(0.7f * arc, 1, ramp(vec3_length(way), 0.2f, 0.8f));
    real trail = 1.8f * square(arc) * (1 - step->phase); // Peaks at 1, early in the swing.
    return body->tuning->swing_roll * trail * lerp(0.2f, 1, ramp(-way.z, 0, 1));
}

static foot_goal goal_of(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    const step_state *step = &body->state.gait.step[side];
    footing now = footing_now(step);
    real roll = wide(0);
    if (any_lane(is_swinging(step))) {
        footing arched = now;
        roll = pick(is_swinging(step), arch(body, frame, rhythm, side, &arched), 0);
        set_where(is_swinging(step), now, arched);
    }
    quat rotation = quat_about(VEC3_UP, now.yaw - body->state.yaw);
    if (any_lane(now.normal.y < 1))
        set_where(now.normal.y < 1, rotation,
                  quat_mul(quat_between(VEC3_UP, to_body(frame, vec3_normalize(now.normal))), rotation));
    return (foot_goal){to_body(frame, now.place), rotation, roll};
}

static void plan_steps(limber_body *body, frame *frame) {
    step_state *step = body->state.gait.step;
    rhythm rhythm = lb_rhythm_find(body, frame);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->home[side] = lb_foot_home(body, frame, side);
        if (frame->first)
            step[side] = (step_state){.to = lb_landing_plan(body, frame, &rhythm, side, wide(0)), .phase = wide(1)};
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        stop_for_errands(body, 2);
        mask swings = is_swinging(&step[side]);
        if (any_lane(swings))
            swing(body, frame, &rhythm, side, swings);
        if (!all_lanes(swings))
            stand(body, frame, &rhythm, side, is_not(swings));
    }
    // Only now, so that each foot sees the other as it is in this frame.
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        retarget(body, frame, &rhythm, side);
        follow_ground(&step[side], frame, side);
    }
    stop_for_errands(body, 3);
    lb_lift_feet(body, frame, &rhythm);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        frame->foot[side] = goal_of(body, frame, &rhythm, side);
    body->state.gait.spread = vec3_flat(vec3_sub(frame->foot[LIMBER_RIGHT].place, frame->foot[LIMBER_LEFT].place));
}

void lb_gait_step(limber_body *body, frame *frame) {
    gait_state *gait = &body->state.gait;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        gait->step[side].from.place = vec3_sub(gait->step[side].from.place, frame->passage);
        gait->step[side].to.place = vec3_sub(gait->step[side].to.place, frame->passage);
    }
    if (!are_both_tracked(frame, LIMBER_ROLE_LEFT_FOOT)) {
        plan_steps(body, frame);
        return;
    }
    // There is nothing to plan, but a foot may be lost at any moment.
    gait->centre = to_room(frame, lb_balance_point(&body->figure, frame));
    gait->centre_lead = vec3_flat(body->state.motion.head_lead[PACE_BRISK]);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        follow_ground(&gait->step[side], frame, side);
}
