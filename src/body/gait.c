// The foot planner. A planted foot stays exactly where it is until it is too far from home, and then swings to where
// the body will need it. Lengths are an adult's, scaled by the legs, so short legs take short, quick steps.
#include "body/body.h"

#define RUN_FROM 2.0f // Metres a second.
#define RUN_BY 2.8f
#define SIDE_STANCE_LENGTH 0.36f    // How far the body travels sideways over a planted foot.
#define SHORTEST_SWING 0.14f        // Seconds.
#define HARDEST_THROW 120.0f        // Metres a second squared.
#define GENTLEST_THROW 25.0f        // Off the feet.
#define NARROWEST_STANCE 0.11f      // Between the ankles, across the body.
#define MOST_TOE_OUT (55 * DEGREES) // From the hips. Beyond these a planted foot pivots on its ball.
#define MOST_TOE_IN (35 * DEGREES)
#define TIPTOE_SHARE 0.92f // Of the foot's length, which a lifted heel adds to the leg's.

// The timing that the body's speed calls for, and what else both feet share. Room space.
typedef struct rhythm {
    vec3 velocity;
    vec3 across; // The hips' right, flattened: short when the body lies on its side.
    float hips_yaw;
    float travel; // 0 standing, 1 travelling.
    float run;    // 0 walking, 1 running.
    float stance_time, swing_time;
    bool flying;
    struct tether {
        vec3 centre; // The places that a leg can reach make a disc.
        float radius;
        float seconds; // Until the body's travel takes that disc off the foot.
    } tether[SIDE_COUNT];
} rhythm;

static bool is_swinging(const foot_state *foot) {
    return foot->phase < 1;
}

static float seconds_to_landing(const foot_state *foot) {
    return (1 - foot->phase) * foot->duration;
}

footing lb_foot_footing(const foot_state *foot) {
    if (!is_swinging(foot))
        return foot->to;
    float along = ease(foot->phase, 0, 1);
    footing now = {vec3_lerp(foot->from.place, foot->to.place, along),
                   vec3_normalize(vec3_lerp(foot->from.normal, foot->to.normal, along)),
                   lerp(foot->from.yaw, foot->to.yaw, along)};
    // Up a stair the foot rises early, and down one it falls late, to clear the edge.
    float climb = foot->to.place.y - foot->from.place.y;
    now.place.y = foot->from.place.y + climb * (climb > 0 ? ease(foot->phase, 0, 0.6f) : ease(foot->phase, 0.4f, 1));
    return now;
}

static struct tether find_tether(const limber_body *body, const frame *frame, limber_side side) {
    const struct figure_side *own = &body->figure.side[side];
    footing footing = body->state.gait.foot[side].to;
    vec3 hip = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], own->hip);
    float length = own->leg.length + TIPTOE_SHARE * vec3_distance(own->foot.ball, own->foot.ankle);
    float height = hip.y - frame->ground[side].height - own->foot.ball.y;
    float modelled = vec3_length(vec3_flat(vec3_sub(own->stance, own->hip)));
    struct tether tether = {
        .centre = vec3_flat(to_room(frame, vec3_sub(hip, own->foot.ball))),
        .radius = greater(root(square(length) - square(height)), modelled + 0.22f * body->figure.stride),
    };
    vec3 foot = vec3_flat(vec3_sub(footing.place, tether.centre));
    // The freshest velocity, and a margin, since a body that is speeding up leaves sooner than it seems to.
    vec3 velocity =
        to_room(frame, vec3_flat(vec3_lerp(frame->motion.head[PACE_BRISK], frame->motion.head[PACE_QUICK], 1.5f)));
    float speed = vec3_length(velocity) + 1e-3f * body->figure.stride;
    float ahead = vec3_dot(foot, velocity) / speed;
    tether.seconds = (ahead + soft_root(square(0.9f * tether.radius) - vec3_dot(foot, foot) + square(ahead),
                                        square(0.05f * body->figure.stride))) /
                     speed;
    return tether;
}

// Pivots a footing on its ball until the hips allow its yaw.
static void limit_twist(footing *footing, const foot *foot, const rhythm *rhythm, limber_side side) {
    float toe_in = wrap_angle(footing->yaw - rhythm->hips_yaw) * side_sign(side);
    float excess = (toe_in - clamp(toe_in, -MOST_TOE_OUT, MOST_TOE_IN)) * side_sign(side);
    if (excess == 0)
        return;
    vec3 ball = quat_rotate(quat_about(VEC3_UP, footing->yaw), vec3_flat(foot->ball));
    footing->place = vec3_add(footing->place, vec3_sub(ball, quat_rotate(quat_about(VEC3_UP, -excess), ball)));
    footing->yaw -= excess;
}

static rhythm find_rhythm(limber_body *body, const frame *frame) {
    gait_state *gait = &body->state.gait;
    const tuning *tuning = body->tuning;
    float stride = body->figure.stride;

    vec3 centre = to_room(frame, lb_balance_point(&body->figure, frame));
    vec3 step = frame->first ? VEC3_ZERO : vec3_add(vec3_sub(centre, gait->centre), frame->shift);
    gait->centre = centre;
    gait->centre_lead = vec3_next_lead(gait->centre_lead, step, frame->pace[PACE_BRISK]);
    vec3 velocity =
        vec3_scale(gait->centre_lead, 1 / (pace_seconds(PACE_BRISK) * body->state.motion.warmth[PACE_BRISK]));

    vec3 right = quat_right(frame->torso.hips);
    rhythm found = {.velocity = velocity, .across = to_room(frame, vec3_flat(right))};
    found.hips_yaw = body->state.yaw + arc_tangent(-right.z, right.x + 0.01f) * ease(fabsf(right.y), 0.9f, 0.5f);
    float speed = vec3_length(velocity) / stride;
    found.travel =
        smooth(&gait->travel, ease(speed, 0.25f * tuning->travel_speed, tuning->travel_speed), frame->pace[PACE_BRISK]);
    found.run = ease(speed * stride / greater(stride, body->figure.size), RUN_FROM, RUN_BY);

    const struct figure_side *leg = &body->figure.side[LIMBER_LEFT];
    float height = frame->pelvis.y - frame->floor - leg->foot.ankle.y;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        found.tether[side] = find_tether(body, frame, side);
    float flight = ease(height - leg->leg.length, 0.04f * stride, 0.1f * stride);
    found.flying = smooth(&gait->flight, flight, frame->pace[PACE_QUICK]) > 0.5f;

    // The body may only travel so far over a planted foot: less sideways, less on straight legs, less while turning.
    vec3 heading = to_body(frame, velocity);
    float length =
        lesser(tuning->stance_length * stride, found.tether[LIMBER_LEFT].radius + found.tether[LIMBER_RIGHT].radius);
    float haste = root(square(heading.z / length) + square(heading.x / (SIDE_STANCE_LENGTH * stride)) +
                       square(frame->motion.yaw[PACE_BRISK] / 1.6f));
    found.stance_time = 1 / greater(haste, 1 / tuning->stance_time);
    float walking_swing = lesser(tuning->stance_time * tuning->swing_share, 0.9f * found.stance_time);
    float running_swing = lesser(tuning->run_swing_time, 2.5f * found.stance_time);
    found.swing_time = greater(lerp(walking_swing, running_swing, found.run), SHORTEST_SWING);
    return found;
}

// Moves a place sideways until it is on its own side of the other foot.
static vec3 keep_apart(vec3 place, vec3 other, const rhythm *rhythm, float stride, limber_side side, float share) {
    vec3 outward = vec3_scale(rhythm->across, side_sign(side));
    float lacking = NARROWEST_STANCE * stride * vec3_length(outward) - vec3_dot(vec3_sub(place, other), outward);
    return vec3_add_scaled(place, outward, greater(lacking, 0) * share);
}

// Where a foot should come down, `seconds` from now.
static footing plan_landing(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side,
                            float seconds) {
    const tuning *tuning = body->tuning;
    const struct foot_hint *hint = &frame->hints.foot[side];
    float lead = rhythm->stance_time * tuning->landing_lead * rhythm->travel;
    vec3 place = vec3_add_scaled(to_room(frame, frame->home[side]), rhythm->velocity, lead);
    // Side-steps open and close, so the leading foot goes wide.
    float sideways = fabsf(vec3_dot(rhythm->velocity, rhythm->across)) * lead;
    place = vec3_add_scaled(place, rhythm->across, 0.5f * sideways * side_sign(side));
    place = vec3_lerp(place, to_room(frame, hint->landing),
                      frame->hints.trust_feet * tuning->hinted_landing * rhythm->travel);

    // A turning body will have taken the foot's place round with it.
    float rate = frame->motion.yaw[PACE_BRISK];
    float turning = clamp(rate * (seconds + 0.4f * rhythm->stance_time), -1.5f, 1.5f) * ease(fabsf(rate), 0.5f, 2);
    vec3 stance = to_room(frame, body->figure.side[side].stance);
    place = vec3_add(place, vec3_sub(quat_rotate(quat_from_turn((vec3){0, turning, 0}), stance), stance));

    const struct tether *tether = &rhythm->tether[side];
    place = vec3_add(tether->centre, vec3_limit(vec3_sub(place, tether->centre), tether->radius));
    place = vec3_add_scaled(place, rhythm->velocity, seconds * rhythm->travel);
    place.y = frame->ground[side].height;

    float yaw = lerp(wrap_angle(rhythm->hips_yaw - body->state.yaw), hint->yaw, frame->hints.trust_feet);
    return (footing){place, frame->ground[side].normal, wrap_angle(body->state.yaw + yaw + turning)};
}

// A foot wants to step when this passes 1.
static float need_to_step(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    const tuning *tuning = body->tuning;
    const foot_state *foot = &body->state.gait.foot[side];
    float stride = body->figure.stride;
    vec3 astray = vec3_flat(vec3_sub(to_room(frame, frame->home[side]), foot->to.place));
    // A lean takes the body away from its feet without any need to step.
    vec3 lean = to_room(frame, vec3_scale(frame->drift, tuning->lean_allowance));
    astray = vec3_add_scaled(astray, lean, -clamp(vec3_dot(astray, lean) / (vec3_dot(lean, lean) + TINY), 0, 1));
    // While travelling, a foot that is ahead will come home by itself.
    vec3 course = vec3_normalize(rhythm->velocity);
    astray = vec3_add_scaled(astray, course, greater(-vec3_dot(astray, course), 0) * rhythm->travel);

    float allowed = lerp(tuning->step_distance, tuning->stride_distance, rhythm->travel) * stride;
    allowed *= 1 - 0.5f * (frame->stance.kneel + frame->stance.sit);
    float twist = wrap_angle(rhythm->hips_yaw - foot->to.yaw) / tuning->step_turn;
    float need = root(vec3_dot(astray, astray) / square(allowed) + square(square(twist)));
    float urge = frame->hints.foot[side].swinging * frame->hints.trust_feet * tuning->hinted_urge * rhythm->travel;
    // The foot on the side that the body moves or turns toward goes first. The left breaks a tie.
    float leading = side_sign(side) * (0.5f * vec3_dot(astray, rhythm->across) / allowed + 0.2f * -twist);
    float tight = 3 * ramp(rhythm->tether[side].seconds, tuning->lift_notice, 0) * rhythm->travel;
    return need + urge + tight + 0.2f * leading + (side == LIMBER_LEFT ? 1e-3f : 0);
}

static bool may_step(const gait_state *gait, const rhythm *rhythm, limber_side side, float need) {
    const foot_state *foot = &gait->foot[side];
    const foot_state *other = &gait->foot[other_side(side)];
    if (is_swinging(foot) || rhythm->flying)
        return false;
    if (rhythm->tether[side].seconds < 0.02f && need > 1 && (rhythm->run > 0 || !is_swinging(other)))
        return foot->down_for > 0; // It is about to be pulled off the ground.

    // Walking, both feet are down for a moment between steps. Running, both are up.
    float both_down = (rhythm->stance_time - rhythm->swing_time) / 2;
    both_down = both_down > 0 ? both_down * ramp(need, 4, 1.5f) : both_down * rhythm->run;
    float other_down_for = is_swinging(other) ? -seconds_to_landing(other) : other->down_for;
    bool its_turn = is_swinging(other) || foot->down_for >= other->down_for || foot->down_for > rhythm->stance_time;
    return need > 1 && its_turn && other_down_for >= both_down;
}

// Short of a run, a foot must be down before the other is pulled off the ground.
static float hurried(const limber_body *body, const frame *frame, const rhythm *rhythm, float duration,
                     limber_side side) {
    const foot_state *foot = &body->state.gait.foot[side];
    float most = 0.75f * rhythm->tether[other_side(side)].seconds / (1 - foot->phase);
    duration = lerp(duration, lesser(most, duration), rhythm->travel * (1 - rhythm->run) * frame->stance.upright);
    // However pressed, a foot can only be thrown so hard. An eased move of length d peaks at 6 d / t^2.
    float length = vec3_distance(foot->from.place, foot->to.place) / body->figure.size;
    return greater(duration, greater(root(6 * length /
                                          lerp(GENTLEST_THROW, HARDEST_THROW,
                                               ramp(frame->pelvis.y - frame->floor, 0.4f * body->figure.pelvis.y,
                                                    0.7f * body->figure.pelvis.y))),
                                     SHORTEST_SWING));
}

static void lift_feet(limber_body *body, const frame *frame, const rhythm *rhythm) {
    gait_state *gait = &body->state.gait;
    float need[SIDE_COUNT] = {need_to_step(body, frame, rhythm, LIMBER_LEFT),
                              need_to_step(body, frame, rhythm, LIMBER_RIGHT)};
    limber_side first = need[LIMBER_LEFT] >= need[LIMBER_RIGHT] ? LIMBER_LEFT : LIMBER_RIGHT;
    for (limber_side turn = 0, side = first; turn < SIDE_COUNT; turn++, side = other_side(side)) {
        if (!may_step(gait, rhythm, side, need[side]))
            continue;
        foot_state *foot = &gait->foot[side];
        foot->from = foot->to;
        foot->phase = 0;
        foot->to = plan_landing(body, frame, rhythm, side, rhythm->swing_time);
        foot->duration = hurried(body, frame, rhythm, rhythm->swing_time, side);
        foot->phase =
            lesser(frame->seconds / (2 * foot->duration), 0.5f); // The need arose at some time in the last frame.
        foot->to = plan_landing(body, frame, rhythm, side, seconds_to_landing(foot));
        foot->from.yaw =
            foot->to.yaw - wrap_angle(foot->to.yaw - rhythm->hips_yaw) - wrap_angle(rhythm->hips_yaw - foot->from.yaw);
        foot->to.place.y = foot->from.place.y; // The host has yet to say what the ground is like there.
        foot->height = lerp(body->tuning->step_height, body->tuning->run_height, rhythm->run) * body->figure.stride;
    }
}

static void move_footing(footing *footing, struct footing goal, float share) {
    footing->place = vec3_lerp(footing->place, (vec3){goal.place.x, footing->place.y, goal.place.z}, share);
    footing->yaw += wrap_angle(goal.yaw - footing->yaw) * share;
}

static void swing(limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    const tuning *tuning = body->tuning;
    foot_state *foot = &body->state.gait.foot[side];
    const foot_state *other = &body->state.gait.foot[other_side(side)];

    // The swing hurries if the body has sped up, or if the hints expect the foot down sooner.
    float hinted = clamp(frame->hints.foot[side].remaining / (1.05f - foot->phase), 0.6f * rhythm->swing_time,
                         1.4f * rhythm->swing_time);
    float duration = lerp(rhythm->swing_time, hinted, frame->hints.trust_feet * tuning->hinted_pace * rhythm->travel);
    foot->duration =
        lerp(hurried(body, frame, rhythm, duration, side), foot->duration, square(frame->pace[PACE_QUICK].kept));
    float advance = frame->seconds / foot->duration;
    foot->down_for = greater(foot->phase + advance - 1, 0) * foot->duration;
    foot->phase = lesser(foot->phase + advance, 1);

    // The landing can be changed freely at first, and not at all by the end.
    footing goal = plan_landing(body, frame, rhythm, side, seconds_to_landing(foot));
    struct rhythm then = *rhythm;
    then.across = quat_rotate(
        quat_from_turn((vec3){0, clamp(frame->motion.yaw[PACE_BRISK] * seconds_to_landing(foot), -1, 1), 0}),
        rhythm->across);
    goal.place = keep_apart(goal.place, other->to.place, &then, body->figure.stride, side, is_swinging(other) ? 0 : 1);
    move_footing(&foot->to, goal, 1 - decay(tuning->retarget_half_life, frame->seconds * ramp(foot->phase, 1, 0.4f)));
}

static void stand(limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    foot_state *foot = &body->state.gait.foot[side];
    foot->down_for += frame->seconds;

    // In the air, a foot goes along with the body.
    float flight = smoothed_value(body->state.gait.flight) * ease(foot->gap, 0, 0.08f * body->figure.stride);
    if (flight > 0) {
        foot->to.place = vec3_add_scaled(foot->to.place, frame->shift, flight);
        move_footing(&foot->to, plan_landing(body, frame, rhythm, side, 0),
                     flight * (1 - frame->pace[PACE_BRISK].kept));
    }

    limit_twist(&foot->to, &body->figure.side[side].foot, rhythm, side);
}

static void follow_ground(foot_state *foot, const frame *frame, limber_side side) {
    float kept = square(frame->pace[PACE_QUICK].kept);
    foot->to.place.y = lerp(frame->ground[side].height, foot->to.place.y, kept);
    foot->to.normal = vec3_normalize(vec3_lerp(frame->ground[side].normal, foot->to.normal, kept));
}

static foot_goal place_foot(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side) {
    const foot_state *foot = &body->state.gait.foot[side];
    const foot_state *other = &body->state.gait.foot[other_side(side)];
    float stride = body->figure.stride;
    footing now = lb_foot_footing(foot);
    foot_goal goal = {0};
    if (is_swinging(foot)) {
        float arc = 4 * foot->phase * (1 - foot->phase);
        vec3 step = to_body(frame, vec3_flat(vec3_sub(foot->to.place, foot->from.place)));
        float share = ease(arc, 0, 0.8f) * (is_swinging(other) ? 0.5f : 1);
        // A fast body would outrun the start of the swing, and be outrun by its end.
        const struct tether *tether = &rhythm->tether[side];
        vec3 out = vec3_flat(vec3_sub(now.place, tether->centre));
        float beyond = greater(vec3_length(out) - tether->radius, 0);
        now.place = vec3_add_scaled(now.place, vec3_normalize(out),
                                    (soft_limit(beyond, 0.1f * stride) - beyond) * ease(arc, 0, 0.4f));
        now.place = keep_apart(now.place, lb_foot_footing(other).place, rhythm, stride, side, share);
        // A short step starts from a straight knee, which must be eased into bending.
        float length = ramp(vec3_length(step), 0.2f * stride, 0.8f * stride);
        now.place.y += foot->height * arc * lerp(0.7f * arc, 1, length);
        float trail = 28.9f * square(foot->phase * (1 - foot->phase)) * (1 - foot->phase); // Peaks at 1, early on.
        goal.roll = body->tuning->swing_roll * trail * lerp(0.2f, 1, ramp(-step.z, 0, stride));
        limit_twist(&now, &body->figure.side[side].foot, rhythm, side);
    }
    goal.place = to_body(frame, now.place);
    goal.rotation =
        quat_mul(quat_between(VEC3_UP, to_body(frame, now.normal)), quat_about(VEC3_UP, now.yaw - body->state.yaw));
    return goal;
}

void lb_gait_step(limber_body *body, frame *frame) {
    gait_state *gait = &body->state.gait;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->home[side] = lb_foot_home(body, frame, side);
        foot_state *foot = &gait->foot[side];
        foot->from.place = vec3_sub(foot->from.place, frame->shift);
        foot->to.place = vec3_sub(foot->to.place, frame->shift);
    }
    rhythm rhythm = find_rhythm(body, frame);
    for (limber_side side = 0; side < SIDE_COUNT && frame->first; side++) {
        gait->foot[side] = (foot_state){.to = plan_landing(body, frame, &rhythm, side, 0), .phase = 1, .down_for = 1};
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        if (is_swinging(&gait->foot[side]))
            swing(body, frame, &rhythm, side);
        else
            stand(body, frame, &rhythm, side);
        follow_ground(&gait->foot[side], frame, side);
    }
    lift_feet(body, frame, &rhythm);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->foot[side] = place_foot(body, frame, &rhythm, side);
        vec3 foothold = vec3_add(frame->origin, gait->foot[side].to.place);
        body->report.foothold[side] = vec3_scale(foothold, 1 / frame->fit.scale);
    }
}
