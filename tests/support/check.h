// Assertions on geometry, computed in doubles and apart from the library's own maths. NaN fails them all.
#ifndef LIMBER_TESTS_CHECK_H
#define LIMBER_TESTS_CHECK_H

#include "limber/limber.h"

#include <criterion/criterion.h>
#include <string.h>

#define MM 0.001

// The call may pass `&error`.
#define assert_ok(call)                                                    \
    do {                                                                   \
        limber_error error = {0};                                          \
        if ((call) != LIMBER_OK)                                           \
            cr_assert_fail("%s failed with \"%s\"", #call, error.message); \
    } while (0)

#define assert_has(text, part) cr_assert_not_null(strstr(text, part), "\"%s\" is not in \"%.600s\"", part, text)

#define assert_below(value, limit)                                            \
    do {                                                                      \
        double value_ = (value);                                              \
        double limit_ = (limit);                                              \
        if (!(value_ < limit_))                                               \
            cr_assert_fail("%s is %g, not below %g", #value, value_, limit_); \
    } while (0)

#define assert_above(value, limit)                                            \
    do {                                                                      \
        double value_ = (value);                                              \
        double limit_ = (limit);                                              \
        if (!(value_ > limit_))                                               \
            cr_assert_fail("%s is %g, not above %g", #value, value_, limit_); \
    } while (0)

#define assert_near(value, expected, tolerance)                                                              \
    do {                                                                                                     \
        double value_ = (value);                                                                             \
        double expected_ = (expected);                                                                       \
        if (!(value_ >= expected_ - (tolerance) && value_ <= expected_ + (tolerance)))                       \
            cr_assert_fail("%s is %g, not within %g of %g", #value, value_, (double)(tolerance), expected_); \
    } while (0)

double distance(limber_vec3 a, limber_vec3 b);
double degrees_between(limber_quat a, limber_quat b);

// Seeded random numbers: the same on every run and platform.
typedef struct dice {
    uint64_t state;
} dice;

float roll(dice *dice, float low, float high);
limber_vec3 roll_direction(dice *dice);
limber_quat roll_rotation(dice *dice);

// The path of a file under ../shared, valid until the next call. If that is absent the test is skipped with a
// message, or fails when CI=true.
const char *shared_file(const char *name);

#endif
