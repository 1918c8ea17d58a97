#include "track/hand_blend.h"

#define BLEND_SECONDS 0.3f
#define LONGEST_GAP 0.25f           // Seconds. After a longer one the hand was lost, and returns as any lost hand does.
#define LONGEST_EXTRAPOLATION 0.04f // Seconds.

// Where the wrist would have been without the change. A sample that was itself extrapolated is not carried further, or
// a hand that changed at every sample would coast away.
static transform expected_wrist(const hand_blend *blend, const wrist_trail *trail, float seconds) {
    if (trail->interval <= 0 || blend->has_just_changed)
        return trail->last;
    return transform_blend(trail->previous, trail->last, 1 + minf(seconds, LONGEST_EXTRAPOLATION) / trail->interval);
}

transform lb_hand_blend(hand_blend *blend, int kind, transform wrist, const wrist_trail *trail, float seconds) {
    bool has_changed = kind != blend->kind;
    if (!trail || !(seconds >= 0 && seconds <= LONGEST_GAP)) {
        *blend = (hand_blend){.kind = (uint8_t)kind};
        return wrist;
    }
    if (has_changed) {
        blend->offset = transform_mul(transform_inverse(wrist), expected_wrist(blend, trail, seconds));
        blend->seconds_left = BLEND_SECONDS;
    }
    blend->kind = (uint8_t)kind;
    blend->seconds_left = maxf(blend->seconds_left - seconds, 0);
    blend->has_just_changed = has_changed && blend->seconds_left > 0;
    float weight = square(blend->seconds_left / BLEND_SECONDS);
    return weight > 0 ? transform_mul(wrist, transform_blend(TRANSFORM_IDENTITY, blend->offset, weight)) : wrist;
}
