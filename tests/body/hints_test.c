// The fitted predictor: what it may change, and when it must keep quiet.
#include "body/body.h"
#include "body/scene.h"

Test(hints, they_move_the_body_a_bounded_way_and_can_be_turned_off) {
    scene hinted = scene_open(NULL);
    scene plain = scene_open(NULL);
    scene_set(&plain, "body.hints", 0);
    plain.body->predictor = NULL; // With hints off, it is never read.
    double farthest = 0;
    while (hinted.time < 20) {
        scene_frame(&hinted, scene_dancing(&hinted, 3, hinted.time));
        scene_frame(&plain, hinted.worn);
        farthest = fmax(farthest, farthest_apart(&hinted, &plain, 0, LIMBER_BONE_RIGHT_HAND));
        assert_below(distance(hinted.joint[LIMBER_BONE_HEAD], plain.joint[LIMBER_BONE_HEAD]), 0.01 * MM);
    }
    assert_near(farthest, 0.22, 0.2);
    scene_close(&hinted);
    scene_close(&plain);
}

static predictor_input random_input(dice *dice, float reach) {
    const predictor *fitted = &lb_fitted_predictor;
    predictor_input input;
    for (int i = 0; i < EVEN_INPUTS; i++)
        input.even[i] = fitted->even_centre[i] + roll(dice, -reach, reach) / fitted->even_scale[i];
    for (int i = 0; i < ODD_INPUTS; i++)
        input.odd[i] = roll(dice, -reach, reach) / fitted->odd_scale[i];
    return input;
}

Test(hints, a_mirrored_input_gives_exactly_the_mirrored_output) {
    dice dice = {1};
    for (int run = 0; run < 100; run++) {
        predictor_input input = random_input(&dice, 1);
        predictor_output output;
        predictor_output mirrored;
        lb_predict(&lb_fitted_predictor, &input, &output);
        for (int i = 0; i < ODD_INPUTS; i++)
            input.odd[i] = -input.odd[i];
        lb_predict(&lb_fitted_predictor, &input, &mirrored);
        for (int i = 0; i < EVEN_OUTPUTS; i++)
            cr_assert_eq(mirrored.even[i], output.even[i]);
        for (int i = 0; i < ODD_OUTPUTS; i++)
            cr_assert(mirrored.odd[i] == -output.odd[i] && output.odd[i] != 0);
        cr_assert_eq(output.familiarity, 1);
    }
}

Test(hints, they_fade_to_the_plain_rules_on_input_unlike_the_data) {
    scene hinted = scene_open(NULL);
    scene plain = scene_open(NULL);
    scene_set(&plain, "body.hints", 0);
    while (hinted.time < 3) {
        // Climbing at 6 m/s, as if in a lift.
        scene_frame(&hinted, worn_moved(scene_dancing(&hinted, 3, 2), (vec3){0, 6 * (float)hinted.time, 0}, 0));
        scene_frame(&plain, hinted.worn);
    }
    assert_below(farthest_apart(&hinted, &plain, 0, LIMBER_BONE_RIGHT_HAND), 1 * MM);
    scene_close(&hinted);
    scene_close(&plain);
}
