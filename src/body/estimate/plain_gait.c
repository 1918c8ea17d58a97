// The stepper: one cycle that swings each foot about its standing place, in time with the body's velocity. The foot
// lock takes up whatever that velocity misjudges, and takes the odd step of a body that is not walking.
//
// Lengths and speeds are an adult's, scaled by the legs, so that short legs take short steps.
#include "body/estimate/plain.h"

// Seconds.
#define BALANCE_HALF_LIFE 0.08f // Over which the velocity is measured.
#define STICK_HALF_LIFE 0.04f
#define START_SECONDS 0.15f
#define SETTLE_SECONDS 0.06f // By which a contact is announced early, since a foot takes that long to settle.
#define HASTY_SECONDS 0.8f   // At the start of a walk.
#define QUICKEST_SWING 0.17f // However great the haste.
#define LONGEST_STANCE 0.72f
#define RUNNING_SWING 0.42f

// Metres a second.
#define START_SPEED 0.3f
#define BRISK_SPEED 0.55f
#define STOP_SPEED 0.2f
#define RUN_FROM 1.8f
#define RUN_BY 2.4f

// Metres.
#define SWAY_LAG 0.2f              // Of the trailing foot, at which a slow body walks. With less, it only sways.
#define START_LAG 0.08f            // The same at a brisk start.
#define LONGEST_STANCE_LENGTH 0.8f // That the body travels over a planted foot,
#define SHORTEST_STANCE_LENGTH 0.35f
#define SIDE_STANCE_LENGTH 0.38f // or sideways.
#define USUAL_TRAIL 0.03f        // Of a planted foot, behind its place in the cycle,
#define HASTY_TRAIL 0.16f        // and that at which the cycle has most haste.
#define STEP_HEIGHT 0.06f
#define RUNNING_STEP_HEIGHT 0.2f
#define WALKING_BEND 0.035f // The least that a knee stands off its leg's line.

#define MOST_HASTE 1.4f          // The share by which the cycle may run faster.
#define WALKING_SWING_SHARE 0.7f // Of the stance's time,
#define MOST_SWING_SHARE 3.0f    // and in a sprint.
#define LANDING_LEAD 0.4f        // The share of the stance's length by which a foot lands ahead of its place.
#define BACKWARD_LEAD 0.55f // The same going backward, where a lifted heel helps at the landing and not the leaving.
#define BACKWARD_STANCE_SHARE 0.72f // Of its length going forward.
#define TIPTOE_SHARE 0.9f           // Of the foot's length, which a lifted heel adds to the leg's.
#define USABLE_REACH 1.7f           // Times the radius of the floor that the leg can reach.
#define PUSH_OFF_PITCH 0.6f         // Radians, in a full stride.
#define PUSH_OFF_FROM 0.55f         // The share of the stance after which the heel lifts.

typedef struct cycle {
    vec3 velocity;
    float stance, swing; // Seconds.
    float run;           // 0 walking, 1 running.
} cycle;

// Of the body's weight, which a lean moves less than it does the head.
static vec3 measure_velocity(const plain_frame *frame, gait_memory *memory) {
    const observation *seen = frame->seen;
    vec3 balance = quat_rotate(frame->facing, lb_balance_point(frame));
    vec3 step = vec3_add(vec3_sub(balance, memory->balance), seen->shift);
    memory->balance = balance;
    memory->balance_lead = vec3_next_lead(memory->balance_lead, step, smoothing_over(BALANCE_HALF_LIFE, seen->seconds));
    vec3 travel = smooth_vec3(&memory->travel, seen->travel, smoothing_over(STICK_HALF_LIFE, seen->seconds));
    return quat_unrotate(frame->facing, vec3_add_scaled(travel, memory->balance_lead, LN_2 / BALANCE_HALF_LIFE));
}

// The body may travel only so far over a planted foot: less sideways or backward, and less on straight legs.
static cycle time_cycle(const plain_frame *frame, vec3 velocity) {
    const figure_side *own = &frame->figure->side[LIMBER_LEFT];
    float scale = frame->figure->leg_scale;
    float height =
        transform_point(frame->spine.bone[LIMBER_BONE_HIPS], frame->figure->hips_to_pelvis).y - frame->seen->floor;
    float radius =
        root(square(own->leg.length + TIPTOE_SHARE * own->foot.length) - square(height - own->foot.ball_height));
    float length = clamp(USABLE_REACH * radius, SHORTEST_STANCE_LENGTH * scale, LONGEST_STANCE_LENGTH * scale);
    length *= velocity.z > 0 ? BACKWARD_STANCE_SHARE : 1;
    float stances_a_second = vec3_length((vec3){velocity.x / (SIDE_STANCE_LENGTH * scale), 0, velocity.z / length});

    cycle made = {.velocity = velocity, .stance = 1 / maxf(stances_a_second, 1 / LONGEST_STANCE)};
    made.run = smoothstep(vec3_length(velocity) / maxf(scale, frame->figure->size), RUN_FROM, RUN_BY);
    made.swing = lerp(WALKING_SWING_SHARE * made.stance, minf(RUNNING_SWING, MOST_SWING_SHARE * made.stance), made.run);
    return made;
}

// Seconds since this foot last landed.
static float time_in_cycle(const cycle *cycle, float phase, limber_side side) {
    float own = phase + (side == LIMBER_LEFT ? 0 : 0.5f);
    return (own < 1 ? own : own - 1) * (cycle->stance + cycle->swing);
}

static bool is_swinging(const cycle *cycle, float phase) {
    return maxf(time_in_cycle(cycle, phase, LIMBER_LEFT), time_in_cycle(cycle, phase, LIMBER_RIGHT)) > cycle->stance;
}

// The first step is taken by the foot that is farthest behind, or to the side, by the one that leads.
static void start_walking(const plain_frame *frame, const cycle *cycle, const leg_target leg[SIDE_COUNT],
                          gait_memory *memory) {
    const float tie = 2e-5f; // The left wins by this margin, so that rounding never decides.
    float scale = frame->figure->leg_scale, lag[SIDE_COUNT];
    vec3 course = vec3_normalize(cycle->velocity);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 foot = quat_unrotate(frame->facing, frame->seen->last_foot[side]);
        lag[side] = vec3_dot(vec3_sub(leg[side].place, foot), course) / scale;
    }
    float brisk = ramp(vec3_length(cycle->velocity) / frame->figure->size, START_SPEED, BRISK_SPEED);
    bool is_carried = frame->seen->is_desktop || vec3_length(frame->seen->travel) > 0;
    if (maxf(lag[LIMBER_LEFT], lag[LIMBER_RIGHT]) < lerp(SWAY_LAG, START_LAG, is_carried ? 1 : brisk))
        return;
    bool left_first = lag[LIMBER_LEFT] - START_LAG * course.x + tie >= lag[LIMBER_RIGHT];
    float lift_off = cycle->stance / (cycle->stance + cycle->swing) + tie;
    memory->phase = left_first ? lift_off : (lift_off < 0.5f ? lift_off + 0.5f : lift_off - 0.5f);
    memory->is_walking = true;
}

static void advance(const plain_frame *frame, const cycle *cycle, const leg_target leg[SIDE_COUNT],
                    gait_memory *memory) {
    float seconds = frame->seen->seconds;
    float speed = vec3_length(cycle->velocity) * frame->stance.upright / frame->figure->size;
    if (frame->seen->is_first) {
        memory->is_walking = false;
    } else if (memory->is_walking) {
        float phase = memory->phase + seconds * (1 + memory->haste) / (cycle->stance + cycle->swing);
        memory->phase = phase - nearest_whole(phase - 0.5f);
        memory->is_walking = speed > STOP_SPEED || is_swinging(cycle, memory->phase);
    } else if (speed > START_SPEED && memory->stride <= 0) {
        start_walking(frame, cycle, leg, memory);
    }
    memory->walked_for =
        memory->is_walking && speed > START_SPEED ? minf(memory->walked_for + seconds, HASTY_SECONDS) : 0;
    memory->stride = move_toward(memory->stride, memory->is_walking ? 1 : 0, seconds / START_SECONDS);
}

// Over the ground a foot rests through its stance, and eases to its next landing in its swing.
static void move_foot(const plain_frame *frame, const cycle *cycle, const gait_memory *memory, limber_side side,
                      leg_target *leg) {
    float scale = frame->figure->leg_scale, stride = smoothstep(memory->stride, 0, 1);
    float time = time_in_cycle(cycle, memory->phase, side), period = cycle->stance + cycle->swing;
    float swung = ramp(time, cycle->stance, period);
    float left =
        smoothstep(time, period - minf(SETTLE_SECONDS, cycle->swing / 3) / 2, cycle->stance); // It stops, then settles.
    float lead = lerp(LANDING_LEAD, BACKWARD_LEAD, ramp(vec3_normalize(cycle->velocity).z, 0, 1));
    vec3 ahead = vec3_scale(cycle->velocity, lead * cycle->stance + period * (1 - left) - time);
    // Side-steps open and close, so each foot keeps out by half of its travel and the two never cross.
    ahead.x += side_sign(side) * fabsf(cycle->velocity.x) * period / 4;
    leg->place = vec3_add_scaled(leg->place, ahead, stride);
    leg->landing = vec3_scale(cycle->velocity, stride * period * left * (swung > 0 ? 1.0f : 0.0f));
    leg->least_bend = stride * WALKING_BEND * scale;

    float forward = clamp(-cycle->velocity.z * cycle->stance / (LONGEST_STANCE_LENGTH * scale), 0, 1);
    float push_off = smoothstep(time, PUSH_OFF_FROM * cycle->stance, cycle->stance) * left;
    leg->rotation = quat_mul(leg->rotation, quat_about(VEC3_RIGHT, -PUSH_OFF_PITCH * stride * forward * push_off));
    if (swung > 0 && memory->is_walking) {
        leg->contact *= period - time < SETTLE_SECONDS ? 1 : 0;
        leg->clearance += scale * lerp(STEP_HEIGHT, RUNNING_STEP_HEIGHT, cycle->run) * 4 * swung * (1 - swung);
    }
}

// A walk begins from feet that are already behind, so its first step is a quick one.
static float haste_for(const plain_frame *frame, const cycle *cycle, float phase, const leg_target leg[SIDE_COUNT]) {
    float trail = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        vec3 behind = vec3_sub(leg[side].place, quat_unrotate(frame->facing, frame->seen->last_foot[side]));
        if (time_in_cycle(cycle, phase, side) <= cycle->stance)
            trail = maxf(trail, behind.z * vec3_normalize(cycle->velocity).z);
    }
    return clamp(cycle->swing / QUICKEST_SWING - 1, 0, MOST_HASTE) *
           ramp(trail / frame->figure->leg_scale, USUAL_TRAIL, HASTY_TRAIL);
}

void lb_plain_gait(const plain_frame *frame, gait_memory *memory, leg_target leg[SIDE_COUNT]) {
    cycle cycle = time_cycle(frame, measure_velocity(frame, memory));
    advance(frame, &cycle, leg, memory);
    memory->haste = 0;
    if (memory->stride <= 0)
        return;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        move_foot(frame, &cycle, memory, side, &leg[side]);
    if (memory->walked_for < HASTY_SECONDS && is_swinging(&cycle, memory->phase))
        memory->haste = haste_for(frame, &cycle, memory->phase, leg) * (1 - cycle.run);
}
