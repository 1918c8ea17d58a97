// How near a solved body is to the true one.
#include "eval/score.h"

#include "common/system.h"

#include <stdlib.h>

#define CM 100.0
#define PLANTED_SPEED 0.1 // m/s. A true foot any slower is planted.
#define TOUCH_GAP 0.005f  // m above its rest height, under which a joint of the foot is on the floor.
#define POP 0.04f         // m by which a joint's step changes from one frame to the next.

enum { JOINTS = LIMBER_BONE_RIGHT_TOES + 1, GLITCH_MARGIN = 3 };

const char *const column_names[COLUMN_COUNT] = {
    "all", "upper", "lower",  "hips",  "elbow", "knee",   "wrist",
    "eye", "speed", "jitter", "skate", "slide", "height", "pops",
};

static void tally(score *score, column column, double value, double weight) {
    score->sum[column] += value;
    score->weight[column] += weight;
}

// The first, second or third difference of a joint's place, over the frames that end with this one.
static vec3 difference(const frame *last, limber_bone bone, int order) {
    vec3 steps[4];
    for (int i = 0; i <= order; i++)
        steps[i] = last[-i].bones[bone].position;
    for (; order > 0; order--)
        for (int i = 0; i < order; i++)
            steps[i] = vec3_sub(steps[i], steps[i + 1]);
    return steps[0];
}

// The column that a joint has to itself, or shares with its twin. COLUMN_COUNT for the others.
static column own_column(limber_bone bone) {
    switch (bone) {
    case LIMBER_BONE_HIPS:
        return COLUMN_HIPS;
    case LIMBER_BONE_LEFT_LOWER_ARM:
    case LIMBER_BONE_RIGHT_LOWER_ARM:
        return COLUMN_ELBOW;
    case LIMBER_BONE_LEFT_LOWER_LEG:
    case LIMBER_BONE_RIGHT_LOWER_LEG:
        return COLUMN_KNEE;
    case LIMBER_BONE_LEFT_HAND:
    case LIMBER_BONE_RIGHT_HAND:
        return COLUMN_WRIST;
    default:
        return COLUMN_COUNT;
    }
}

// `history` is how many scored frames come before this one.
static void score_joint(score *score, const frame *got, const frame *real, limber_bone bone, size_t history) {
    double error = CM * vec3_distance(got->bones[bone].position, real->bones[bone].position);
    bool is_upper = bone > LIMBER_BONE_HIPS && bone <= LIMBER_BONE_RIGHT_HAND;
    tally(score, COLUMN_ALL, error, 1);
    tally(score, is_upper ? COLUMN_UPPER : COLUMN_LOWER, error, 1);
    if (own_column(bone) != COLUMN_COUNT)
        tally(score, own_column(bone), error, 1);
    if (history >= 1)
        tally(score, COLUMN_SPEED, CM * vec3_distance(difference(got, bone, 1), difference(real, bone, 1)),
              real->time - real[-1].time);
    if (history >= 3)
        tally(score, COLUMN_JITTER, vec3_length(difference(got, bone, 3)), vec3_length(difference(real, bone, 3)));
}

// A skeleton without eye bones is scored at its estimated eye point.
static vec3 eye_place(const motion *motion, const frame *frame, limber_bone eye) {
    return motion->has_position[eye] ? frame->bones[eye].position
                                     : transform_point(frame->bones[LIMBER_BONE_HEAD], motion->body.eye_offset);
}

// How far the stiller of a foot's ankle and toes has moved since the frame before.
static float foot_step(const frame *frame, limber_side side) {
    return fminf(vec3_length(difference(frame, bone_on(side, LIMBER_BONE_LEFT_FOOT), 1)),
                 vec3_length(difference(frame, bone_on(side, LIMBER_BONE_LEFT_TOES), 1)));
}

static float stillest_step(const frame *frame) {
    return fminf(foot_step(frame, LIMBER_LEFT), foot_step(frame, LIMBER_RIGHT));
}

// The lower of a foot's ankle and toes, each above its own height in `base`.
static float foot_height(const frame *frame, limber_side side, const struct frame *base) {
    limber_bone ankle = bone_on(side, LIMBER_BONE_LEFT_FOOT), toes = bone_on(side, LIMBER_BONE_LEFT_TOES);
    return fminf(frame->bones[ankle].position.y - base->bones[ankle].position.y,
                 frame->bones[toes].position.y - base->bones[toes].position.y);
}

static float lowest_height(const frame *frame) {
    static const struct frame floor;
    return fminf(foot_height(frame, LIMBER_LEFT, &floor), foot_height(frame, LIMBER_RIGHT, &floor));
}

static void score_feet(score *score, const frame *got, const frame *real, const frame *rest, size_t history) {
    tally(score, COLUMN_HEIGHT, CM * fabsf(lowest_height(got) - lowest_height(real)), 1);
    if (history == 0)
        return;
    double seconds = real->time - real[-1].time;
    if (stillest_step(real) < PLANTED_SPEED * seconds)
        tally(score, COLUMN_SKATE, CM * stillest_step(got), seconds);
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        if (foot_height(got, side, rest) < TOUCH_GAP && foot_height(got - 1, side, rest) < TOUCH_GAP)
            tally(score, COLUMN_SLIDE, CM * foot_step(got, side), seconds);
}

// The most by which any joint's step changes, beyond how much it does in `allowed` if that is not NULL.
static float jolt(const frame *frame, const struct frame *allowed) {
    float most = 0;
    for (limber_bone bone = 0; bone < JOINTS; bone++)
        most = fmaxf(most, vec3_length(difference(frame, bone, 2)) -
                               (allowed ? vec3_length(difference(allowed, bone, 2)) : 0));
    return most;
}

// Frames near a jolt in the capture itself are left out.
static void score_pops(score *score, const motion *solved, const motion *truth) {
    const size_t first = WARM_UP + 2;
    bool *is_near_glitch = allocate(truth->count + GLITCH_MARGIN, sizeof(bool));
    for (size_t i = first; i < truth->count; i++)
        if (jolt(&truth->frames[i], NULL) > POP)
            for (size_t near = i - GLITCH_MARGIN; near <= i + GLITCH_MARGIN; near++)
                is_near_glitch[near] = true;
    for (size_t i = first; i < truth->count; i++) {
        const frame *real = &truth->frames[i];
        if (!is_near_glitch[i])
            tally(score, COLUMN_POPS, jolt(&solved->frames[i], real) > POP, (real->time - real[-1].time) / 60);
    }
    free(is_near_glitch);
}

score score_motion(const motion *solved, const motion *truth) {
    score result = {0};
    for (size_t i = WARM_UP; i < truth->count; i++) {
        const frame *got = &solved->frames[i], *real = &truth->frames[i];
        for (limber_bone bone = 0; bone < JOINTS; bone++)
            if (truth->has_position[bone])
                score_joint(&result, got, real, bone, i - WARM_UP);
        for (limber_bone eye = LIMBER_BONE_LEFT_EYE; eye <= LIMBER_BONE_RIGHT_EYE; eye++)
            tally(&result, COLUMN_EYE, CM * vec3_distance(eye_place(truth, got, eye), eye_place(truth, real, eye)), 1);
        score_feet(&result, got, real, &truth->rest, i - WARM_UP);
    }
    score_pops(&result, solved, truth);
    return result;
}

void score_add(score *total, const score *part) {
    for (column column = 0; column < COLUMN_COUNT; column++)
        tally(total, column, part->sum[column], part->weight[column]);
}

double score_figure(const score *score, column column) {
    return score->weight[column] > 0 ? score->sum[column] / score->weight[column] : 0;
}
