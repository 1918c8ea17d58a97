// Spreads an arm's roll over its twist nodes. This runs every frame, and remembers nothing.
#include "rig/twist.h"

// An upper arm turns further outward from the T-pose than inward, so its seam is put beyond both.
#define MIDDLE_OF_SHOULDER_ROLL (25 * DEGREES)

// A roll of a half turn is the same either way round, so the spread cannot follow it there without a jump or a memory
// that could wind up. From 144 degrees it runs back to none instead, this many times as fast.
#define UNWINDING 4.0f

// The roll of `turn` about X, for a seam that lies a half turn from `middle`.
static float roll_of(quat turn, float middle) {
    float roll = wrap_angle(2 * arc_tangent(turn.x, turn.w) - middle);
    float spread = middle + copysignf(minf(fabsf(roll), UNWINDING * (PI - fabsf(roll))), roll);
    // A bone that is swung right round has no roll to speak of. This fades from a swing of 130 degrees.
    return spread * minf(root(square(turn.x) + square(turn.w)) * (1 / 0.42f), 1);
}

// The hand's seam is a half turn from the elbow, however much of the roll the forearm has taken.
float lb_twist_roll(const twist_segment *segment, const limber_pose *pose) {
    quat own = pose->rotation[segment->bone];
    float middle = segment->source == segment->bone ? MIDDLE_OF_SHOULDER_ROLL : -roll_of(own, 0);
    return roll_of(pose->rotation[segment->source], middle) - segment->rest_roll;
}

quat lb_twist_spread(const twist_segment *segment, float roll, transform *locals) {
    quat bone = locals[segment->node].rotation, undo = QUAT_IDENTITY;
    for (const twist_node *twist = segment->nodes; twist < segment->nodes + segment->count; twist++) {
        float half = twist->share * roll / 2; // Seldom past a right angle, where the series starts to lose digits.
        float along = sine_near_zero(half), w = sine_near_zero(PI / 2 - fabsf(half));
        vec3 own = vec3_scale(twist->axis, along), back = vec3_scale(twist->end_axis, -along);
        quat start = twist->kind == TWIST_OWN ? bone : twist->rest;
        if (twist->kind == TWIST_BESIDE)
            start = quat_mul(bone, start);
        locals[twist->node].rotation = quat_mul(start, (quat){own.x, own.y, own.z, w});
        if (twist->kind == TWIST_INLINE || twist->kind == TWIST_OWN)
            undo = quat_mul((quat){back.x, back.y, back.z, w}, undo);
    }
    return undo;
}

void lb_twists_write(const rig_twists *twists, const limber_pose *pose, transform *locals) {
    float rolls[TWIST_SEGMENT_COUNT] = {0};
    for (int32_t i = 0; i < twists->count; i++) // Together, so that their long chains of arithmetic overlap.
        rolls[i] = lb_twist_roll(&twists->segments[i], pose);
    for (int32_t i = twists->count - 1; i >= 0; i--) { // From the shoulder out.
        const twist_segment *segment = &twists->segments[i];
        quat undo = lb_twist_spread(segment, rolls[i], locals);
        if (segment->has_inline)
            locals[segment->end].rotation = quat_mul(undo, locals[segment->end].rotation);
    }
}

quat lb_twist_gather(const twist_segment *segment, const transform *locals) {
    quat roll = QUAT_IDENTITY;
    for (const twist_node *twist = segment->nodes; twist < segment->nodes + segment->count; twist++) {
        if (twist->kind != TWIST_INLINE || segment->source != segment->bone)
            continue;
        quat turn = quat_relative(twist->rest, locals[twist->node].rotation);
        roll =
            quat_mul(roll, quat_normalize((quat){vec3_dot((vec3){turn.x, turn.y, turn.z}, twist->axis), 0, 0, turn.w}));
    }
    return roll;
}
