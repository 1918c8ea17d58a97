#include "io/files.h"
#include "util/number.h"

#include <float.h>
#include <stdlib.h>

static const char *with_decimals(double value, int decimals) {
    buffer text = scratch();
    lb_write_decimals(&text, value, decimals);
    return as_text(&text);
}

static const char *as_float(float value) {
    buffer text = scratch();
    lb_write_float(&text, value);
    return as_text(&text);
}

Test(number, decimals_are_rounded_and_have_no_trailing_zeros) {
    cr_assert_str_eq(with_decimals(1.25, 4), "1.25");
    cr_assert_str_eq(with_decimals(-0.00126, 4), "-0.0013");
    cr_assert_str_eq(with_decimals(9.99996, 4), "10");
    cr_assert_str_eq(with_decimals(-1e-9, 4), "0");
    cr_assert_str_eq(with_decimals(4000000000.0, 0), "4000000000");
    cr_assert_str_eq(with_decimals(NAN, 4), "0");
    assert_near(strtod(with_decimals(-3e30, 6), NULL), -3e30, 1e16);
}

Test(number, any_float_reads_back_the_same) {
    dice dice = {1};
    for (int i = 0; i < 20000; i++) {
        float value = roll(&dice, -1, 1) * powf(10, roll(&dice, -44, 38));
        cr_assert_eq((float)strtod(as_float(value), NULL), value, "%s is not %.9g", as_float(value), value);
    }
    cr_assert_eq(strtof(as_float(FLT_MAX), NULL), FLT_MAX);
    cr_assert_str_eq(as_float(0.1f), "0.1");
}

Test(number, either_decimal_mark_is_read_but_not_both) {
    double number = 0;
    cr_assert(lb_read_number(span_of_text("-1,5e2"), &number));
    cr_assert_eq(number, -150);
    cr_assert_not(lb_read_number(span_of_text("1,234.5"), &number));
    cr_assert_not(lb_read_number(span_of_text(""), &number));
}
