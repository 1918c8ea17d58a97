// How long steps take, from how fast the body is going and how far its legs reach.
#include "body/gait.h"

#define RUN_FROM 2.0f // Metres a second.
#define RUN_BY 2.8f
#define SIDE_STANCE_LENGTH 0.36f // How far the body travels sideways over a planted foot.
#define STANCE_TURN 1.6f         // And how many radians it turns.
#define TIPTOE_SHARE 0.92f       // Of the foot's length, which a lifted heel adds to the leg's.
#define LEAST_TETHER 0.22f

// The most that a swinging foot accelerates, in metres a second squared.
#define HARDEST_THROW 120.0f
#define GENTLEST_THROW 25.0f // With the hips near the floor.

static tether find_tether(const limber_body *body, const frame *frame, vec3 velocity, limber_side side) {
    const struct figure_side *own = &body->figure.side[side];
    real stride = body->figure.stride;
    vec3 hip = transform_point(frame->spine.bone[LIMBER_BONE_HIPS], own->hip);
    real length = own->leg.length + TIPTOE_SHARE * own->foot.length;
    real height = hip.y - frame->ground[side].height - own->foot.ball.y;
    real least = fabsf(own->stance.x - own->hip.x) + LEAST_TETHER * body->figure.sway;
    tether found = {.centre = vec3_flat(to_room(frame, vec3_sub(hip, own->foot.ball))),
                    .radius = greater(root(square(length) - square(height)), least)};

    // With a margin, since a body that is speeding up leaves sooner than it seems to.
    vec3 foot = vec3_flat(vec3_sub(body->state.gait.step[side].to.place, found.centre));
    real speed = vec3_length(velocity) + 1e-3f * stride;
    real ahead = vec3_dot(foot, velocity) / speed;
    real half_chord =
        soft_root(square(0.88f * found.radius) - vec3_dot(foot, foot) + square(ahead), square(0.05f * stride));
    found.seconds = greater(ahead + half_chord, 0) / speed +
                    ease(speed / body->figure.sway, 0.5f, 0.15f); // A swaying body is going nowhere.
    return found;
}

// Of the body's weight, which a lean moves less than it does the head.
static vec3 follow_velocity(limber_body *body, const frame *frame) {
    gait_state *gait = &body->state.gait;
    vec3 centre = to_room(frame, lb_balance_point(&body->figure, frame));
    vec3 step = vec3_add(vec3_sub(centre, gait->centre), frame->shift);
    gait->centre = centre;
    gait->centre_lead = vec3_next_lead(gait->centre_lead, step, frame->pace[PACE_BRISK]);
    real seconds = pace_seconds(PACE_BRISK) * body->state.motion.warmth[PACE_BRISK];
    return vec3_add_scaled(frame->travel, gait->centre_lead, 1 / seconds);
}

// The body may only travel so far over a planted foot: less sideways, less on straight legs, less while turning.
static void set_times(const limber_body *body, const frame *frame, rhythm *rhythm) {
    const tuning *tuning = body->tuning;
    real stride = body->figure.stride;
    real length = lesser(tuning->stance_length * stride,
                         rhythm->tether[LIMBER_LEFT].radius + rhythm->tether[LIMBER_RIGHT].radius);
    vec3 velocity = to_body(frame, rhythm->velocity);
    vec3 haste = VEC3(velocity.x / (SIDE_STANCE_LENGTH * stride), frame->motion.yaw[PACE_BRISK] / STANCE_TURN,
                      velocity.z / length);
    rhythm->stance_time = 1 / greater(vec3_length(haste), 1 / tuning->stance_time);
    real walking = lesser(tuning->stance_time * tuning->swing_share, 0.9f * rhythm->stance_time);
    real running = lesser(tuning->run_swing_time, 2.5f * rhythm->stance_time);
    rhythm->swing_time = greater(lerp(walking, running, rhythm->run), SHORTEST_SWING);
}

rhythm lb_rhythm_find(limber_body *body, const frame *frame) {
    gait_state *gait = &body->state.gait;
    const figure *figure = &body->figure;
    vec3 right = quat_right(frame->torso.hips);
    rhythm found = {.velocity = follow_velocity(body, frame), .across = to_room(frame, vec3_flat(right))};
    found.hips_yaw = body->state.yaw + arc_tangent(-right.z, right.x + 0.01f) * ease(fabsf(right.y), 0.9f, 0.5f);

    real speed = vec3_length(found.velocity);
    real travelling = ease(speed / (body->tuning->travel_speed * figure->sway) - 0.5f * frame->motion.rooted, 0.25f, 1);
    found.travel = smooth(&gait->travel, travelling, frame->pace[PACE_BRISK]);
    found.run = ease(speed / greater(figure->stride, figure->size), RUN_FROM, RUN_BY);
    real flight = ease((frame->pelvis.y - frame->floor - figure->pelvis.y) / figure->stride, 0.04f, 0.1f);
    found.flying = smooth(&gait->flight, flight, frame->pace[PACE_QUICK]) > 0.5f;

    const vec3 *head = frame->motion.head;
    vec3 freshest =
        vec3_add(frame->travel, to_room(frame, vec3_flat(vec3_lerp(head[PACE_BRISK], head[PACE_QUICK], 1.5f))));
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        found.tether[side] = find_tether(body, frame, freshest, side);
    set_times(body, frame, &found);
    return found;
}

real lb_swing_duration(const limber_body *body, const frame *frame, const rhythm *rhythm, limber_side side,
                       real duration) {
    const step_state *step = &body->state.gait.step[side];
    real most = (0.7f * rhythm->tether[other_side(side)].seconds + pick(step->phase > 0, frame->seconds, 0)) /
                (1 - step->phase);
    duration = lerp(duration, lesser(most, duration), (1 - rhythm->run) * frame->stance.upright);

    // An eased move of length d in time t peaks at 6 d / t^2.
    real length = vec3_distance(step->from.place, step->to.place) / body->figure.size;
    real standing = ramp((frame->pelvis.y - frame->floor) / body->figure.pelvis.y, 0.4f, 0.7f);
    real least = root(6 * length / lerp(GENTLEST_THROW, HARDEST_THROW, standing));
    return greater(duration, greater(least, SHORTEST_SWING));
}
