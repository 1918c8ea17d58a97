// Runs the steps on a group of bodies, at the width that LANES has.
#ifndef LIMBER_BODY_LANES_EACH_WIDTH_H
#define LIMBER_BODY_LANES_EACH_WIDTH_H

#include "body/lanes/limb_steps.h"
#include "body/lanes/trunk_steps.h"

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
    make_plain(&body.frame);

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
