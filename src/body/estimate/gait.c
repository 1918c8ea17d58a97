// The gait's clock: how fast and which way the body goes, and when it starts and stops walking.
#include "body/estimate/gait.h"

#include "body/heading.h"

// Seconds.
#define BALANCE_HALF_LIFE 0.08f // Over which the user's own velocity is measured.
#define VELOCITY_HALF_LIFE 0.03f
#define ACCELERATION_HALF_LIFE 0.2f
#define CLIMB_HALF_LIFE 0.2f // Long enough to even out a stair.
#define TURN_HALF_LIFE 0.08f
#define START_SECONDS 0.15f
#define QUICKEST_STEP 0.25f // Of the first.
#define STOP_SECONDS 0.4f
#define TAKE_OFF_SECONDS 0.25f
#define LANDING_SECONDS 0.12f

// An adult's metres a second.
#define SLOWEST_STICK 0.1f // The user's head knows nothing of the steps that faster travel causes.
#define FULL_STICK 0.3f
#define START_SPEED 0.3f
#define BRISK_SPEED 0.55f
#define STOP_SPEED 0.2f
#define FASTEST_SIDE_STEP 1.3f // From here the legs turn as far as they can.

// An adult's metres.
#define SWAY_LAG 0.2f    // Of the trailing foot, at which a slow body walks. With less, it only sways.
#define START_LAG 0.08f  // The same at a brisk start.
#define CLOSED_FEET 0.1f // From their places, within which a walk may end.
#define FLIGHT_RISE 0.2f // Of the pelvis, above its standing height.

// The `unseen` share from which the user's velocity is measured. From a half, the gait takes their steps.
#define LEAST_UNSEEN 0.15f

#define STEEPEST_SLOPE 0.7f // Rise over run.
#define LAG_PER_LIFT 10.0f  // A lifted foot counts as this much farther behind, so that it steps first.
#define FIRST_SWING 0.46f   // The share of it that a walk begins at. Both feet are then about under the body.

// Of the legs, from the hips toward the course.
#define SLOW_TURN (20 * DEGREES)
#define FORWARD_TURN (75 * DEGREES)
#define BACKWARD_TURN (55 * DEGREES)
#define TRACKED_TURN (35 * DEGREES) // Under hips that cannot turn with them.

// Of the course from the hips, at which a body changes to walking backward, and forward again.
#define BACKWARD_COURSE (118 * DEGREES)
#define FORWARD_COURSE (102 * DEGREES)

// Of the body's weight, which a lean moves less than it does the head.
static void measure_velocity(gait_memory *memory, gait_frame *frame) {
    const observation *seen = frame->seen;
    vec3 step = vec3_add(vec3_sub(frame->balance, memory->balance), seen->shift);
    memory->balance = frame->balance;
    memory->balance_lead = vec3_next_lead(memory->balance_lead, step, smoothing_over(BALANCE_HALF_LIFE, seen->seconds));
    vec3 travel = smooth_vec3(&memory->velocity, seen->travel, smoothing_over(VELOCITY_HALF_LIFE, seen->seconds));
    frame->velocity = vec3_add_scaled(travel, memory->balance_lead, LN_2 / BALANCE_HALF_LIFE);

    // A smooth turn of the play space bends the course, though it stays the same in the room.
    memory->slow_velocity.input = quat_rotate(quat_from_yaw(-seen->turn), memory->slow_velocity.input);
    smooth_vec3(&memory->slow_velocity, frame->velocity, smoothing_over(ACCELERATION_HALF_LIFE, seen->seconds));
    frame->velocity_lead = vec3_scale(memory->slow_velocity.lead, frame->carried);
}

static void measure_slope(gait_memory *memory, gait_frame *frame) {
    const observation *seen = frame->seen;
    if (memory->flying > 0 || (seen->climb == 0 && memory->climb_lead == 0)) {
        memory->climb_lead = 0;
        return;
    }
    memory->climb_lead = next_lead(memory->climb_lead, seen->climb, smoothing_over(CLIMB_HALF_LIFE, seen->seconds));
    float speed = maxf(vec3_length(frame->velocity), START_SPEED * frame->figure->size);
    frame->slope = clamp(memory->climb_lead * (LN_2 / CLIMB_HALF_LIFE) / speed, -STEEPEST_SLOPE, STEEPEST_SLOPE);
}

// Nobody side-steps as fast as a stick strafes, so the legs turn to walk along the course, forward or backward.
static void turn_legs(const targets *targets, gait_memory *memory, gait_frame *frame) {
    const observation *seen = frame->seen;
    quat hips = targets->torso.hips;
    if (seen->hips_turn.weight > 0)
        hips = quat_blend(hips, seen->hips_turn.pose.rotation, seen->hips_turn.weight);
    frame->hips_yaw = yaw_of(hips);
    float course = wrap_angle(yaw_between(VEC3_FORWARD, frame->velocity) - frame->hips_yaw);
    float speed = vec3_length(frame->velocity) / frame->figure->size;
    memory->is_backward =
        fabsf(course) > (memory->is_backward && speed > STOP_SPEED ? FORWARD_COURSE : BACKWARD_COURSE);

    float most = lerp(memory->is_backward ? BACKWARD_TURN : FORWARD_TURN, TRACKED_TURN, seen->hips_turn.weight);
    most = lerp(SLOW_TURN, most, smoothstep(speed, START_SPEED, FASTEST_SIDE_STEP)) * ramp(speed, 0, START_SPEED);
    float wanted = clamp(memory->is_backward ? course - copysignf(PI, course) : course, -most, most);
    frame->turn = smooth(&memory->turn, wanted * frame->carried, smoothing_over(TURN_HALF_LIFE, seen->seconds));
    frame->facing = quat_from_yaw(frame->hips_yaw + frame->turn);
}

// From where a foot is to where it would stand, in an adult's metres.
static vec3 lag_of(const gait_frame *frame, limber_side side) {
    vec3 lag = vec3_flat(vec3_sub(standing_place(frame, side), frame->seen->last_foot[side]));
    return vec3_scale(lag, 1 / frame->figure->leg_scale);
}

// The first step is taken by the foot that is farthest behind, or to the side, by the one that leads.
static void start_walking(const gait_frame *frame, float speed, gait_memory *memory) {
    const float tie = 2e-5f; // The left wins by this margin, so that rounding never decides.
    vec3 course = vec3_normalize(frame->velocity);
    float left = vec3_dot(lag_of(frame, LIMBER_LEFT), course), right = vec3_dot(lag_of(frame, LIMBER_RIGHT), course);
    if (maxf(left, right) < lerp(SWAY_LAG, START_LAG, maxf(frame->carried, ramp(speed, START_SPEED, BRISK_SPEED))))
        return;
    float higher =
        (frame->seen->last_foot[LIMBER_LEFT].y - frame->seen->last_foot[LIMBER_RIGHT].y) / frame->figure->leg_scale;
    bool left_first = left + LAG_PER_LIFT * higher - START_LAG * quat_unrotate(frame->facing, course).x + tie >= right;
    const gait_cycle *cycle = &frame->cycle;
    float phase = tie +
                  (cycle->stance + clamp(cycle->swing - QUICKEST_STEP, 0, FIRST_SWING * cycle->swing)) /
                      (cycle->stance + cycle->swing) +
                  (left_first ? 0 : 0.5f);
    memory->phase = phase < 1 ? phase : phase - 1;
    memory->is_walking = true;
}

// A walk ends with both feet down and side by side.
static bool has_steps_left(const gait_frame *frame, float phase) {
    bool has = false;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        has = has || time_in_cycle(&frame->cycle, phase, side) > frame->cycle.stance ||
              vec3_length(lag_of(frame, side)) > CLOSED_FEET;
    return has;
}

static void advance(const gait_frame *frame, limber_posture posture, bool is_wanted, gait_memory *memory) {
    const observation *seen = frame->seen;
    float seconds = seen->seconds, speed = vec3_length(frame->velocity) / frame->figure->size;
    bool flies = seen->is_falling || (frame->carried > 0 && -frame->crouch > FLIGHT_RISE * frame->figure->leg_scale);
    memory->flying = move_toward(memory->flying, flies ? 1 : 0, seconds / (flies ? TAKE_OFF_SECONDS : LANDING_SECONDS));
    if (seen->is_first || posture > LIMBER_POSTURE_CROUCHING) {
        memory->is_walking = false;
    } else if (memory->is_walking) {
        // In the air, it goes on only until a foot is about to land.
        float step = seconds / (frame->cycle.stance + frame->cycle.swing);
        float to_landing = (memory->phase < 0.5f ? 0.5f : 1) - memory->phase;
        float phase = memory->phase + (flies ? minf(step, maxf(to_landing - 0.01f, 0)) : step);
        memory->phase = phase - nearest_whole(phase - 0.5f);
        memory->is_walking =
            speed > STOP_SPEED ? is_wanted || frame->carried > 0 : !flies && has_steps_left(frame, memory->phase);
    } else if (is_wanted && speed > START_SPEED) {
        start_walking(frame, speed, memory);
    }
    float change = seconds / (memory->is_walking ? START_SECONDS : STOP_SECONDS);
    memory->striding = move_toward(memory->striding, memory->is_walking ? 1 : 0, change);
}

void lb_gait_walk(const observation *seen, const figure *figure, const preferences *prefs, float unseen,
                  gait_memory *memory, targets *targets) {
    float by_stick = smoothstep(vec3_length(seen->travel) / figure->size, SLOWEST_STICK, FULL_STICK);
    bool has_begun = memory->is_running && !seen->is_first;
    memory->is_running =
        unseen > LEAST_UNSEEN || by_stick > 0 || seen->is_falling || memory->striding + memory->flying > 0;
    if (!memory->is_running)
        return;
    gait_frame frame = {.seen = seen, .figure = figure};
    lb_gait_balance(targets, &frame);
    if (!has_begun)
        *memory = (gait_memory){.is_running = true, .balance = frame.balance};

    // It lasts while the body comes to rest.
    float lately = vec3_length(vec3_sub(memory->velocity.input, memory->velocity.lead)) / figure->size;
    frame.carried = seen->is_desktop ? 1 : maxf(by_stick, smoothstep(lately, SLOWEST_STICK, FULL_STICK));
    measure_velocity(memory, &frame);
    measure_slope(memory, &frame);
    turn_legs(targets, memory, &frame);
    vec3 velocity = vec3_scale(quat_unrotate(frame.facing, frame.velocity), 1 / figure->leg_scale);
    frame.cycle = lb_gait_cycle(velocity, frame.crouch / figure->leg_scale, frame.slope);
    advance(&frame, targets->posture, unseen > 0.5f || frame.carried > 0.5f, memory);
    if (memory->striding + memory->flying > 0)
        lb_gait_pose(&frame, prefs, memory, targets);
}
