// Whose foot a leg reaches for: the planner's, a tracker's, the host's walk's or a seat's.
#include "body/feet.h"
#include "body/spaces.h"

static void report_foot(limber_body *body, const frame *frame, vec3 place, bool planted, limber_side side) {
    bool changed = planted != body->state.planted[side] && !frame->first;
    uint32_t change = planted ? LIMBER_FOOT_CAME_DOWN : LIMBER_FOOT_WENT_UP;
    body->report.foot_flags[side] = (planted ? LIMBER_FOOT_PLANTED : 0U) | (changed ? change : 0U);
    body->state.foothold[side] = vec3_scale(vec3_add(frame->origin, place), 1 / frame->fit.scale);
    body->state.planted[side] = planted;
}

static bool is_planned_down(const step_state *step) {
    return !is_swinging(step) && step->gap <= 0;
}

void lb_foot_report_planned(limber_body *body, const frame *frame, limber_side side) {
    const step_state *step = &body->state.gait.step[side];
    report_foot(body, frame, step->to.place, is_planned_down(step), side);
}

foot_pose lb_foot_choose(limber_body *body, frame *frame, vec3 hip, limber_side side, foot_pose planned) {
    const step_state *step = &body->state.gait.step[side];
    float weight = frame->tracker[LIMBER_ROLE_LEFT_FOOT + side].weight;
    foot_pose pose = planned;
    bool planted = is_planned_down(step);
    if (weight > 0) {
        bool down = false;
        pose = foot_pose_blend(pose, lb_foot_track(body, frame, side, &down), weight);
        planted = weight > 0.5f ? down : planted;
    }
    vec3 place = step->to.place;
    if (lb_foot_hand_over(body, frame, hip, side, &pose, &planted))
        place = vec3_add_scaled(vec3_flat(to_room(frame, pose.ankle.position)), VEC3_UP, place.y);
    const handover_state *handover = &body->state.handover[side];
    frame->handed[side] = handover->active ? 1 : handover->share;
    if (body->controls.leg_weight[side] < 0.5f)
        planted = lb_base_foot_is_down(body, frame, side);
    report_foot(body, frame, place, planted || (frame->pin.seated > 0 && body->state.planted[side]), side);
    return pose;
}

// A seat's foot goes exactly where the seat says, even under the floor.
float lb_foot_seat(const limber_body *body, const frame *frame, limber_side side, foot_pose *foot) {
    if (frame->pin.seated <= 0 || !body->state.seat.has_foot[side])
        return 0;
    transform ankle = transform_to_body(frame, room_from_steady(frame, body->state.seat.foot[side]));
    *foot = foot_pose_blend(*foot, (foot_pose){ankle, QUAT_IDENTITY}, frame->pin.seated);
    return frame->pin.seated;
}
