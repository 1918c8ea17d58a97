#include "body/solve/foot_lock.h"

// An adult's metres.
#define RELEASE_HEIGHT 0.02f // Above a foot's `touch`, at which it is wholly free.
#define STEP_HEIGHT 0.05f
#define STEP_GAP 0.03f         // A foot that is this far out of its leg's reach steps.
#define SLIP_SPEED 0.02f       // A second: too slow to see.
#define NARROWEST_STANCE 0.16f // Between ankles that are side by side,
#define PASSING_GAP 0.18f      // and between ones that are not,
#define CROSSING_REACH 0.4f    // and how far ahead or behind one must be to cross the other's line.

// Seconds.
#define STEP_SECONDS 0.3f
#define RELEASE_SECONDS 0.12f // A foot gathers speed no faster, however quickly it rises.
#define OFFSET_HALF_LIFE 0.06f
#define SIDESTEP_HALF_LIFE 0.015f

#define STEP_DECAY_GAIN 5.0f // How much faster than that an offset decays, by the end of a step of the lock's own.

#define STEP_TWIST (35 * DEGREES) // At which a foot steps,
#define MOST_TWIST (42 * DEGREES) // and beyond which it pivots on its ball.
#define URGENT_NEED 3.0f          // It then steps whatever the other foot is doing.
#define LEADING_NEED 0.15f        // More for a foot that would step outward, so that a side-step never crosses.
#define NEED_TIE 1e-3f            // The left wins by this margin, so that rounding never decides.

// The offset and the twist as one length.
static float drift_of(const foot_lock *lock, const foot *shape) {
    return maxf(vec3_length(lock->offset), fabsf(lock->twist) * shape->length);
}

// Above 1, a foot that is held wants to step.
static float need_to_step(const lock_frame *frame, const foot_lock *lock, const foot *shape, const lock_goal *goal) {
    if (lock->step > 0 || lock->release > 0 || goal->is_led)
        return 0;
    if (goal->is_exact)
        return (drift_of(lock, shape) - goal->slide_limit) / goal->step_distance;
    float offset = vec3_length(lock->offset);
    float dragged = minf(lock->gap, offset / 2) / (STEP_GAP * frame->scale); // Only if a step would mend it.
    return maxf(maxf(offset / goal->step_distance, fabsf(lock->twist) / STEP_TWIST), dragged);
}

// Only the needier foot begins one, and it waits for the other to be down.
static void advance_steps(const lock_frame *frame, const foot *const shape[SIDE_COUNT],
                          const lock_goal goal[SIDE_COUNT], foot_lock *const lock[SIDE_COUNT]) {
    float need[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float outward = -side_sign(side) * vec3_dot(vec3_normalize(lock[side]->offset), frame->across);
        need[side] = need_to_step(frame, lock[side], shape[side], &goal[side]) * (1 + LEADING_NEED * outward);
    }
    limber_side needier = need[LIMBER_LEFT] + NEED_TIE >= need[LIMBER_RIGHT] ? LIMBER_LEFT : LIMBER_RIGHT;
    const foot_lock *other = lock[other_side(needier)];
    bool is_supported = other->release <= 0 && other->step <= 0 &&
                        goal[other_side(needier)].clearance <= goal[other_side(needier)].touch;
    if (need[needier] > (is_supported ? 1 : URGENT_NEED))
        lock[needier]->step = TINY;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        float *step = &lock[side]->step;
        *step = *step > 0 && *step + frame->seconds / STEP_SECONDS < 1 ? *step + frame->seconds / STEP_SECONDS : 0;
    }
}

// How far a foot is from keeping to its own side. `from_other` runs to it from the other ankle.
static vec3 sidestep(const lock_frame *frame, vec3 from_other, limber_side side) {
    vec3 outward = vec3_scale(frame->across, side_sign(side));
    float aside = vec3_dot(from_other, outward);
    float passed = (vec3_dot(from_other, from_other) - square(aside)) / square(CROSSING_REACH * frame->scale);
    vec3 push = vec3_scale(outward, maxf(NARROWEST_STANCE * frame->scale * (1 - passed) - aside, 0));
    // One that has got to the wrong side goes round the other foot, and not through it.
    vec3 apart = vec3_flat(from_other);
    float near = ramp(vec3_length(apart) / frame->scale, 1.5f * PASSING_GAP, PASSING_GAP) *
                 ramp(aside / frame->scale, NARROWEST_STANCE, NARROWEST_STANCE / 2);
    float lacking = PASSING_GAP * frame->scale - vec3_dot(vec3_add(apart, push), vec3_normalize(apart));
    return vec3_add_scaled(push, vec3_normalize(apart), near * maxf(lacking, 0));
}

static inline transform displaced(const foot_lock *lock, transform ankle, vec3 normal) {
    return (transform){vec3_add(ankle.position, lock->offset),
                       quat_mul(quat_from_turn(vec3_scale(normal, lock->twist)), ankle.rotation)};
}

// Takes back whatever would turn the foot, or move the point that it stands on, over the ground.
static void hold_still(const lock_frame *frame, const foot *shape, transform ankle, vec3 normal, float most_twist,
                       foot_lock *lock) {
    float hold = smoothstep(lock->release, 1, 0);
    transform was = lock->ankle;
    if (frame->turn != 0)
        was = transform_mul((transform){VEC3_ZERO, quat_about(VEC3_UP, -frame->turn)}, was);
    float turned = vec3_dot(turn_between(was.rotation, displaced(lock, ankle, normal).rotation), normal);
    lock->twist = clamp(lock->twist - hold * turned, -most_twist, most_twist);
    transform now = displaced(lock, ankle, normal);
    vec3 pivot = lb_foot_pivot(shape, quat_unrotate(now.rotation, normal));
    vec3 slid = vec3_add(vec3_sub(transform_point(now, pivot), transform_point(was, pivot)), frame->ground_motion);
    lock->offset = vec3_add_scaled(lock->offset, vec3_flat(slid), -hold);
}

// `seconds` is the share of the frame for which the foot is free.
static void let_go(const lock_goal *goal, float seconds, foot_lock *lock) {
    // A step of its own gathers speed, since its goal is at rest.
    float kept = decay(OFFSET_HALF_LIFE, lock->step > 0 ? STEP_DECAY_GAIN * square(lock->step) * seconds : seconds);
    vec3 offset = vec3_lerp(lock->step > 0 ? goal->lead : VEC3_ZERO, lock->offset, kept);
    lock->offset = (vec3){flush_to_zero(offset.x), 0, flush_to_zero(offset.z)};
    lock->twist = flush_to_zero(lock->twist * kept);
}

// `other` is where the other ankle was.
static void update_lock(const lock_frame *frame, const foot *shape, const lock_goal *goal, vec3 other, limber_side side,
                        foot_lock *lock) {
    float arc = 4 * lock->step * (1 - lock->step), lift = STEP_HEIGHT * frame->scale * smoothstep(arc, 0, 1);
    if (goal->clearance > maxf(lift, goal->touch + RELEASE_HEIGHT * frame->scale))
        lock->step = 0; // The goal has taken a step of its own, which will serve.
    transform ankle = goal->ankle;
    float clearance = maxf(goal->clearance, lift);
    ankle.position.y += clearance - goal->clearance;
    lock->release = minf(ramp(clearance, goal->touch, goal->touch + RELEASE_HEIGHT * frame->scale),
                         lock->release + frame->seconds / RELEASE_SECONDS);
    if (frame->is_first) {
        lock->ankle = ankle;
        return;
    }
    lock->offset_limit =
        goal->is_exact ? maxf(lock->offset_limit - SLIP_SPEED * frame->scale * frame->seconds, 0) : goal->slide_limit;
    float most_twist = minf(lock->offset_limit / shape->length, MOST_TWIST);
    if (lock->release < 1)
        hold_still(frame, shape, ankle, goal->normal, most_twist, lock);
    if (lock->release > 0) {
        float seconds = frame->seconds * smoothstep(lock->release, 0, 1);
        let_go(goal, seconds, lock);
        vec3 from_other = vec3_sub(vec3_add(ankle.position, lock->offset), vec3_sub(other, frame->ground_motion));
        float share = 1 - decay(SIDESTEP_HALF_LIFE, seconds * goal->avoidance);
        lock->offset = vec3_add_scaled(lock->offset, sidestep(frame, from_other, side), share);
    }
    lock->offset = vec3_limit(lock->offset, lock->offset_limit > 0 ? lock->offset_limit : goal->slide_limit);
    lock->ankle = displaced(lock, ankle, goal->normal);
    if (goal->is_exact)
        lock->offset_limit = minf(lock->offset_limit, drift_of(lock, shape));
}

void lb_lock_feet(const lock_frame *frame, const foot *const shape[SIDE_COUNT], const lock_goal goal[SIDE_COUNT],
                  foot_lock *const lock[SIDE_COUNT]) {
    advance_steps(frame, shape, goal, lock);
    const vec3 was[SIDE_COUNT] = {lock[LIMBER_LEFT]->ankle.position, lock[LIMBER_RIGHT]->ankle.position};
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        update_lock(frame, shape[side], &goal[side], was[other_side(side)], side, lock[side]);
}
