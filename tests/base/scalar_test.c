#include "base/quat.h"
#include "support/check.h"

Test(scalar, sine_and_cosine_are_good_to_a_millionth) {
    for (int i = -20000; i <= 20000; i++) {
        float angle = (float)i * 0.001f;
        assert_near(sine(angle), sin((double)angle), 1e-6);
        assert_near(cosine(angle), cos((double)angle), 1e-6);
    }
}

Test(scalar, arc_tangent_is_good_to_a_millionth) {
    dice dice = {1};
    for (int i = 0; i < 40000; i++) {
        float y = roll(&dice, -3, 3);
        float x = roll(&dice, -3, 3);
        assert_near(arc_tangent(y, x), atan2((double)y, (double)x), 1e-6);
    }
    cr_assert_eq(arc_tangent(0, 0), 0);
}

Test(scalar, decay_halves_in_each_half_life) {
    for (int i = 0; i < 3000; i++)
        assert_near(decay(0.25f, (float)i * 0.001f), exp2(-i * 0.004), 1e-6);
    assert_near(decay(0, 0), 0, 1e-12);
    assert_near(decay(0.1f, 1e9f), 0, 1e-12);
}

Test(quat, axes_give_back_their_rotation) {
    dice dice = {2};
    for (int i = 0; i < 2000; i++) {
        quat q = roll_rotation(&dice);
        assert_below(distance(quat_up(q), quat_rotate(q, VEC3_UP)), 1e-6);
        assert_below(degrees_between(quat_from_axes(quat_right(q), quat_up(q), quat_back(q)), q), 1e-4);
    }
}

Test(quat, a_quarter_turn_about_y_takes_forward_to_the_left) {
    assert_below(distance(quat_rotate(quat_about(VEC3_UP, PI / 2), VEC3_FORWARD), (vec3){-1, 0, 0}), 1e-6);
    assert_below(degrees_between(quat_between(VEC3_FORWARD, (vec3){-1, 0, 0}), quat_about(VEC3_UP, PI / 2)), 1e-4);
}
