// Runs the steps on a group of bodies, at the width that LANES has.
#ifndef LIMBER_BODY_LANES_EACH_WIDTH_H
#define LIMBER_BODY_LANES_EACH_WIDTH_H

#include "body/lanes/limb_steps.h"
#include "body/lanes/trunk_steps.h"

// Errands are spread evenly through the frame.
#define lb_yaw_follow(body, ...) (run_few_errands((body)->errands), lb_yaw_follow(body, __VA_ARGS__))
#define lb_motion_measure(body, ...) (run_few_errands((body)->errands), lb_motion_measure(body, __VA_ARGS__))
#define lb_posture_choose(body, ...) (run_few_errands((body)->errands), lb_posture_choose(body, __VA_ARGS__))
#define lb_torso_plan(body, ...) (run_few_errands((body)->errands), lb_torso_plan(body, __VA_ARGS__))
#define lb_hints_predict(body, ...) (run_few_errands((body)->errands), lb_hints_predict(body, __VA_ARGS__))
#define lb_torso_solve(body, ...) (run_few_errands((body)->errands), lb_torso_solve(body, __VA_ARGS__))
#define lb_gait_step(body, ...) (run_few_errands((body)->errands), lb_gait_step(body, __VA_ARGS__))
#define lb_arm_pose(body, ...) (run_few_errands((body)->errands), lb_arm_pose(body, __VA_ARGS__))
#define lb_foot_stand(body, ...) (run_few_errands((body)->errands), lb_foot_stand(body, __VA_ARGS__))
#define lb_foot_absorb(body, ...) (run_few_errands((body)->errands), lb_foot_absorb(body, __VA_ARGS__))
#define lb_inertia_steady_leg(body, ...) (run_few_errands((body)->errands), lb_inertia_steady_leg(body, __VA_ARGS__))
#define lb_feet_keep_apart(body, ...) (run_few_errands((body)->errands), lb_feet_keep_apart(body, __VA_ARGS__))

// NOLINTBEGIN(bugprone-suspicious-include)
#include "body/steps/legs.c"
#include "body/steps/run.c"
// NOLINTEND(bugprone-suspicious-include)

#include "body/lanes/lanes.h"
#include "body/lanes/transpose.h"

static void run_lanes(const lane_group *group) {
    static const run runs[] = {BODY_RUNS(RUN_OF)};
    limber_body body;
    body.errands = group->errands;
    body.tuning = group->tuning;
    body.predictor = group->predictor;
    body.controls = (limber_controls){0};
    memset(&body.frame, 0, offsetof(frame, seconds));

    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        lane_word *lanes = (lane_word *)((char *)&body + runs[i].start);
        if (runs[i].use & READ && (!(runs[i].use & WHILE_LOW) || any_lane(body.state.inertia.weight > 0)))
            gather(lanes, group->body, group->runs[i].start, runs[i].size / sizeof(real));
    }
    lb_steps_face(&body, &body.frame);
    lb_steps_pose(&body, &body.frame);
    for (size_t i = 0; i < COUNT_OF(runs); i++)
        if (runs[i].use & WRITTEN && (!(runs[i].use & WHILE_LOW) || any_lane(body.state.inertia.weight > 0)))
            scatter((lane_word *)((char *)&body + runs[i].start), group->body, group->runs[i].start,
                    runs[i].size / sizeof(real));
}

#endif
