// Runs the steps on several bodies at once. A body's reals are gathered into lanes, stepped, and scattered back.
#ifndef LIMBER_BODY_LANES_LANES_H
#define LIMBER_BODY_LANES_LANES_H

#include "body/lanes/widths.h"
#include "body/predictor.h"
#include "body/tuning.h"

enum { MOST_LANES = 16 };

// The runs of a body's members that the steps use, each from its first member to its last. All are four bytes wide
// in one body, so a run is laid out alike in lanes.
// clang-format off
#define BODY_RUNS(RUN) \
    RUN(READ, prefs.yaw_threshold, prefs.hints) \
    RUN(READ, figure, figure) \
    RUN(READ, frame.seconds, frame.room[LIMBER_ROLE_RIGHT_HAND]) \
    RUN(READ | WRITTEN, state.yaw, state.posture) \
    RUN(READ | WRITTEN, state.allowance, state.inertia) \
    RUN(READ | WRITTEN | WHILE_LOW, state.slews, state.slews) \
    RUN(WRITTEN, frame.facing, frame.leg) \
    RUN(WRITTEN, pose.rotation[LIMBER_BONE_SPINE], pose.rotation[LIMBER_BONE_RIGHT_TOES])
// clang-format on

enum { READ = 1U << 0U, WRITTEN = 1U << 1U, WHILE_LOW = 1U << 2U };

typedef struct run {
    unsigned use;
    size_t start, size; // Bytes.
} run;

#define RUN_SIZE(first, last) \
    (offsetof(struct limber_body, last) + sizeof(((struct limber_body *)0)->last) - offsetof(struct limber_body, first))
#define RUN_OF(use, first, last) {use, offsetof(struct limber_body, first), RUN_SIZE(first, last)},

// Bodies that have begun their updates, and are plain. One may stand in more than one lane.
typedef struct lane_group {
    char *body[MOST_LANES];
    const run *runs; // BODY_RUNS, for one body.
    const tuning *tuning;
    const predictor *predictor;
    errands *errands; // Or NULL.
} lane_group;

void lb_lanes_run_4(const lane_group *group);
void lb_lanes_run_8(const lane_group *group);  // Needs AVX2.
void lb_lanes_run_16(const lane_group *group); // Needs AVX-512 F and DQ.

#endif
