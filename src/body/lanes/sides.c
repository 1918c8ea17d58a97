// The limbs of one body, with its left side in the lower lanes and its right in the upper. The steps see a body whose
// first side is both, and whose second is the other way round.
#include "body/lanes/widths.h"

#if HAS_SIDE_LANES
#define LANES 4
#if HAS_EIGHT_LANES // Four lanes also gain from AVX2's shorter code.
#include "body/lanes/avx2_begin.h"
#endif

#include "body/lanes/trunk_steps.h" // Only so that all that is declared is defined.

#undef SOLVED_SIDES
#undef of_other_side
#define SOLVED_SIDES 1
#define side_sign(side) ((void)(side), (real){-1, -1, 1, 1})
#define across_sides(x) ((real){(x)[2], (x)[3], (x)[0], (x)[1]})
// NOLINTNEXTLINE(bugprone-macro-parentheses): `member` starts with a dot.
#define of_other_side(array, side, member) across_sides((array)[side] member)
#include "body/lanes/limb_steps.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "body/steps/legs.c"
#include "body/steps/run.c"
// NOLINTEND(bugprone-suspicious-include)

#include "body/lanes/sides.h"
#include "body/lanes/transpose.h"

#define INLINED inline __attribute__((always_inline))

static INLINED void gather_sides(lane_word *lanes, const char *left, const char *right, size_t count) {
    size_t word = 0;
#pragma GCC unroll 32
    for (; word + 4 <= count; word += 4) {
        real a = *(const four_words *)(left + 4 * word), b = *(const four_words *)(right + 4 * word);
        lanes[word] = SHUFFLE(a, b, 0, 0, 4, 4);
        lanes[word + 1] = SHUFFLE(a, b, 1, 1, 5, 5);
        lanes[word + 2] = SHUFFLE(a, b, 2, 2, 6, 6);
        lanes[word + 3] = SHUFFLE(a, b, 3, 3, 7, 7);
    }
    for (; word < count; word++) {
        float a = ((const one_word *)left)[word], b = ((const one_word *)right)[word];
        lanes[word] = (real){a, a, b, b};
    }
}

static INLINED void scatter_sides(const lane_word *lanes, char *left, char *right, size_t count) {
    size_t word = 0;
#pragma GCC unroll 32
    for (; word + 4 <= count; word += 4) {
        real low = SHUFFLE(lanes[word], lanes[word + 1], 0, 2, 4, 6);
        real high = SHUFFLE(lanes[word + 2], lanes[word + 3], 0, 2, 4, 6);
        *(four_words *)(left + 4 * word) = SHUFFLE(low, high, 0, 2, 4, 6);
        *(four_words *)(right + 4 * word) = SHUFFLE(low, high, 1, 3, 5, 7);
    }
    for (; word < count; word++) {
        ((one_word *)left)[word] = lanes[word][0];
        ((one_word *)right)[word] = lanes[word][2];
    }
}

static INLINED void spread(lane_word *lanes, const char *from, size_t count) {
#pragma GCC unroll 32
    for (size_t word = 0; word < count; word++) {
        float value = ((const one_word *)from)[word];
        lanes[word] = (real){value, value, value, value};
    }
}

static INLINED void read_run(limber_body *body, side_run run, const char *one, const side_run *in_one) {
    lane_word *lanes = (lane_word *)((char *)body + run.left);
    if (!(run.use & READ) || (run.use & WHILE_LOW && !any_lane(body->state.inertia.weight > 0)))
        return;
    if (run.left == run.right)
        spread(lanes, one + in_one->left, run.size / sizeof(real));
    else
        gather_sides(lanes, one + in_one->left, one + in_one->right, run.size / sizeof(real));
}

static INLINED void write_run(const limber_body *body, side_run run, char *one, const side_run *in_one) {
    if (run.use & WRITTEN && (!(run.use & WHILE_LOW) || any_lane(body->state.inertia.weight > 0)))
        scatter_sides((const lane_word *)((const char *)body + run.left), one + in_one->left, one + in_one->right,
                      run.size / sizeof(real));
}

#define READ_RUN(...) read_run(&body, (side_run)SIDE_RUN(__VA_ARGS__), one, in_one++);
#define WRITE_RUN(...) write_run(&body, (side_run)SIDE_RUN(__VA_ARGS__), one, in_one++);

// As one function, so that the compiler drops the words that go unused.
__attribute__((flatten)) void lb_sides_run(char *one, const side_run *runs, const tuning *tuning) {
    limber_body body;
    body.errands = NULL;
    body.tuning = tuning;
    body.controls = (limber_controls){0};
    make_plain(&body.frame);
    const side_run *in_one = runs;
    SIDE_RUNS(READ_RUN)
    lb_arm_pose(&body, &body.frame, LIMBER_LEFT);
    lb_legs_pose(&body, &body.frame);
    in_one = runs;
    SIDE_RUNS(WRITE_RUN)
}

#include "body/lanes/target_end.h"
#endif
