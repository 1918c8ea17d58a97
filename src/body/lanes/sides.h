// Solves both arms of one plain body at once, and then both legs, with a side in each half of the lanes.
#ifndef LIMBER_BODY_LANES_SIDES_H
#define LIMBER_BODY_LANES_SIDES_H

#include "body/lanes/lanes.h"

// The members that the limbs use: the first and last of a run, and the first of its twin on the right. One that both
// sides share is its own twin.
// clang-format off
#define SHARED_RUN(RUN, first, last) RUN(READ, first, last, first)
// NOLINTNEXTLINE(bugprone-macro-parentheses): these are parts of a member's name.
#define TWIN_RUN(RUN, use, array, first, last) RUN(use, array[0] first, array[0] last, array[1] first)
#define SIDE_RUNS(RUN) \
    SHARED_RUN(RUN, prefs.left_pole_out, prefs.pole_weight) \
    SHARED_RUN(RUN, prefs.shoulder_strength, prefs.detail) \
    SHARED_RUN(RUN, figure.size, figure.stride) \
    SHARED_RUN(RUN, state.motion.bounce, state.motion.bounce) \
    SHARED_RUN(RUN, state.gait.travel, state.gait.travel) \
    SHARED_RUN(RUN, state.inertia.weight, state.inertia.age) \
    SHARED_RUN(RUN, frame.seconds, frame.seconds) \
    SHARED_RUN(RUN, frame.floor, frame.floor) \
    SHARED_RUN(RUN, frame.facing, frame.facing) \
    SHARED_RUN(RUN, frame.torso.hips, frame.torso.hips) \
    SHARED_RUN(RUN, frame.spine.bone[LIMBER_BONE_HIPS], frame.spine.bone[LIMBER_BONE_HIPS]) \
    SHARED_RUN(RUN, frame.spine.bone[LIMBER_BONE_UPPER_CHEST], frame.spine.bone[LIMBER_BONE_UPPER_CHEST]) \
    SHARED_RUN(RUN, frame.pace[PACE_QUICK], frame.pace[PACE_BRISK]) \
    SHARED_RUN(RUN, frame.motion.head[PACE_QUICK], frame.motion.head[PACE_QUICK]) \
    SHARED_RUN(RUN, frame.stance.kneel, frame.stance.slide) \
    SHARED_RUN(RUN, frame.pelvis, frame.pelvis) \
    TWIN_RUN(RUN, READ, figure.side, , ) \
    TWIN_RUN(RUN, READ, frame.wrist, , ) \
    TWIN_RUN(RUN, READ, frame.hints.swivel, , ) \
    TWIN_RUN(RUN, READ, frame.foot, , ) \
    TWIN_RUN(RUN, READ, state.gait.step, .from.place.y, .from.place.y) \
    TWIN_RUN(RUN, READ, state.gait.step, .to.place.y, .to.place.y) \
    TWIN_RUN(RUN, READ, state.gait.step, .phase, .down_for) \
    RUN(READ, state.gait.step[1].phase, state.gait.step[1].down_for, state.gait.step[0].phase) \
    TWIN_RUN(RUN, WRITTEN, state.gait.step, .gap, .gap) \
    TWIN_RUN(RUN, READ | WRITTEN, state.arm, , ) \
    TWIN_RUN(RUN, READ | WRITTEN, state.leg, , ) \
    TWIN_RUN(RUN, READ | WRITTEN | WHILE_LOW, state.slews.leg, , ) \
    TWIN_RUN(RUN, WRITTEN, frame.leg, , ) \
    RUN(WRITTEN, pose.rotation[LIMBER_BONE_LEFT_SHOULDER], pose.rotation[LIMBER_BONE_LEFT_HAND], \
        pose.rotation[LIMBER_BONE_RIGHT_SHOULDER]) \
    RUN(WRITTEN, pose.rotation[LIMBER_BONE_LEFT_UPPER_LEG], pose.rotation[LIMBER_BONE_LEFT_TOES], \
        pose.rotation[LIMBER_BONE_RIGHT_UPPER_LEG])
// clang-format on

typedef struct side_run {
    unsigned use;
    uint32_t left, size, right; // Bytes.
} side_run;

#define SIDE_RUN(use, first, last, twin) \
    { use, offsetof(struct limber_body, first), RUN_SIZE(first, last), offsetof(struct limber_body, twin) }

// `one` is a body that has taken the steps before its limbs, and `runs` are its SIDE_RUNS. On x86 this needs AVX2.
void lb_sides_run(char *one, const side_run *runs, const tuning *tuning);

#endif
