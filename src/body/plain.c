// A plain body is one that lanes can solve.
#include "body/feet.h"
#include "body/lanes/sides.h"

bool lb_is_plain(const limber_body *body) {
    const frame *frame = &body->frame;
    const limber_controls *controls = &body->controls;
    bool plain = !frame->first && !frame->is_desktop && !frame->has_trackers && !body->state.has_trackers &&
                 frame->pin.share <= 0 && !controls->seat && !controls->locomotion && controls->spine_weight >= 1 &&
                 controls->head_weight >= 1 && owned_roles(body) == 0 && !sees_trackers(&frame->devices);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const handover_state *handover = &body->state.handover[side];
        plain = plain && !handover->active && handover->share + handover->unclaimed <= 0 &&
                controls->leg_weight[side] >= 0.5f;
    }
    return plain;
}

#define LISTED(...) SIDE_RUN(__VA_ARGS__),

bool lb_limbs_pose_in_lanes(limber_body *body) {
#if HAS_SIDE_LANES
    static const side_run runs[] = {SIDE_RUNS(LISTED)};
#if HAS_EIGHT_LANES
    if (!__builtin_cpu_supports("avx2"))
        return false;
#endif
    if (!body->frame.pairs_sides)
        return false;
    lb_sides_run((char *)body, runs, body->tuning);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        lb_foot_report_planned(body, &body->frame, side);
    return true;
#else
    (void)body;
    return false;
#endif
}
