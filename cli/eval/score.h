// How near a solved body is to the true one. docs/cli.md defines each figure.
#ifndef LIMBER_CLI_EVAL_SCORE_H
#define LIMBER_CLI_EVAL_SCORE_H

#include "files/motion.h"

// Frames at the start of a clip that are not scored.
enum { WARM_UP = 15 };

typedef enum column {
    COLUMN_ALL,
    COLUMN_UPPER,
    COLUMN_LOWER,
    COLUMN_HIPS,
    COLUMN_ELBOW,
    COLUMN_KNEE,
    COLUMN_WRIST,
    COLUMN_EYE,
    COLUMN_SPEED,
    COLUMN_JITTER,
    COLUMN_SKATE,
    COLUMN_SLIDE,
    COLUMN_HEIGHT,
    COLUMN_POPS,
    COLUMN_COUNT
} column;

// Each figure is its sum over its weight, so scores pool by adding.
typedef struct score {
    double sum[COLUMN_COUNT], weight[COLUMN_COUNT];
} score;

extern const char *const column_names[COLUMN_COUNT];

// Both have the same skeleton and the same frames.
score score_motion(const motion *solved, const motion *truth);
void score_add(score *total, const score *part);

// 0 where there was nothing to measure.
double score_figure(const score *score, column column);

#endif
