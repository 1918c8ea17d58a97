// limber/math.h, against answers that can be seen by eye.
#include "limber/math.h"

#include "support/check.h"

static const limber_vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};
static const float QUARTER = 1.5707963f;

#define assert_vector(value, ...) assert_below(distance(value, (limber_vec3){__VA_ARGS__}), 1e-6)

Test(math, vectors) {
    limber_vec3 v = {2, -3, 6};
    assert_near(limber_vec3_distance(limber_vec3_add(v, X), X), 7, 1e-6);
    assert_vector(limber_vec3_lerp(X, v, 0.5f), 1.5f, -1.5f, 3);
    assert_vector(limber_vec3_cross(X, Y), 0, 0, 1);
    assert_vector(limber_vec3_normalize(v), 2 / 7.0f, -3 / 7.0f, 6 / 7.0f);
    assert_vector(limber_vec3_normalize(limber_vec3_sub(v, v)), 0, 0, 0);
}

Test(math, a_product_applies_its_right_side_first) {
    limber_quat about_y = limber_quat_from_axis_angle(Y, QUARTER), about_z = limber_quat_from_axis_angle(Z, QUARTER);
    assert_vector(limber_quat_rotate(about_y, X), 0, 0, -1);
    assert_vector(limber_quat_rotate(limber_quat_mul(about_y, about_z), X), 0, 1, 0);
    limber_transform parent = {Y, about_y}, child = {X, about_z};
    limber_transform both = limber_transform_mul(parent, child);
    assert_vector(limber_transform_point(both, X), 0, 2, -1);
    assert_vector(limber_transform_point(limber_transform_inverse(both), (limber_vec3){0, 2, -1}), 1, 0, 0);
}

Test(math, a_slerp_goes_the_short_way_at_a_steady_rate) {
    limber_quat from = limber_quat_from_axis_angle(Y, 0.2f), to = limber_quat_from_axis_angle(Y, 2.2f + 4 * QUARTER);
    assert_below(degrees_between(limber_quat_slerp(from, to, 0.25f), limber_quat_from_axis_angle(Y, 0.7f)), 0.01);
    assert_below(degrees_between(limber_quat_slerp(from, from, 0.5f), from), 0.01);
    assert_near(limber_quat_normalize((limber_quat){0, 0, 0, 0}).w, 1, 1e-6);
}
