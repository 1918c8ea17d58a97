// The motion prior: its network, and when it must leave the body to the plain rules.
#include "body/body.h"
#include "body/scene.h"

static network_input random_input(dice *dice) {
    network_input input;
    for (int i = 0; i < EVEN_INPUTS; i++)
        input.even[i] = roll(dice, -2, 2);
    for (int i = 0; i < ODD_INPUTS; i++)
        input.odd[i] = roll(dice, -2, 2);
    return input;
}

Test(prior, a_mirrored_history_gives_exactly_the_mirrored_output) {
    dice dice = {1};
    lstm_memory memory = {0}, mirrored_memory = {0};
    for (int tick = 0; tick < 100; tick++) {
        network_tick own = {.input = random_input(&dice), .memory = &memory},
                     twin = {own.input, &mirrored_memory, {{0}, {0}}};
        for (int i = 0; i < ODD_INPUTS; i++)
            twin.input.odd[i] = -own.input.odd[i];
        lb_network_run(&lb_prior_network, (network_tick *[]){&own, &twin}, 2);
        network_output output = own.output, mirrored = twin.output;
        for (int i = 0; i < EVEN_OUTPUTS; i++)
            cr_assert_eq(mirrored.even[i], output.even[i]);
        for (int i = 0; i < ODD_OUTPUTS; i++)
            cr_assert_eq(mirrored.odd[i], -output.odd[i]);
        cr_assert_neq(output.odd[0], 0);
    }
}

Test(prior, this_processors_vectors_give_the_exact_sums_at_any_value) {
    enum { MOST = 256 };
    const int16_t extremes[] = {LARGEST_VALUE, -LARGEST_VALUE};
    const network *net = &lb_prior_network;
    const network_layer *layers[] = {&net->embed, &net->gates, &net->mix, &net->refine, &net->answer};
    dice dice = {2};
    for (size_t run = 0; run < 6 * COUNT_OF(layers); run++) {
        const weight_matrix *matrix = run % 2 ? &layers[run / 6]->odd : &layers[run / 6]->even;
        cr_assert(matrix->rows <= MOST && matrix->columns <= MOST);
        int16_t values[MOST];
        int32_t expected[MOST] = {0};
        for (int column = 0; column < matrix->columns; column++) {
            const int8_t *weights = matrix->weights + (ptrdiff_t)column / 4 * 64 + column % 4;
            // Extremes of the first row's signs give the largest sum. Some runs of values are zero.
            int rolled = column / 6 % 3 == 0 ? 0 : (int)roll(&dice, -LARGEST_VALUE, LARGEST_VALUE);
            values[column] = (int16_t)(run % 6 < 4 ? rolled : extremes[*weights < 0]);
            for (ptrdiff_t row = 0; row < matrix->rows; row++)
                expected[row] += weights[row / 16 * 16 * matrix->columns + row % 16 * 4] * values[column];
        }
        multiplier *ways[4] = {lb_multiply, lb_multiply_plain};
#if HAS_X86_VECTORS
        ways[2] = __builtin_cpu_supports("avx2") ? lb_multiply_avx2 : NULL;
        ways[3] = has_avx512() ? lb_multiply_avx512 : NULL;
#endif
        for (size_t way = 0; way < COUNT_OF(ways) && ways[way]; way++) {
            static const int16_t zeros[MOST];
            static const int32_t none[MOST];
            int32_t sums[2][MOST];
            ways[way](matrix, (product[]){{zeros, sums[0]}, {values, sums[1]}}, 2);
            cr_assert_arr_eq(sums[0], none, (size_t)matrix->rows * sizeof *none, "way %zu", way);
            cr_assert_arr_eq(sums[1], expected, (size_t)matrix->rows * sizeof *none, "way %zu", way);
        }
    }
}

Test(prior, it_moves_the_body_but_never_the_head_and_can_be_turned_off) {
    scene fitted = scene_open(NULL);
    scene plain = scene_open(NULL);
    scene_set(&plain, "body.hints", 0);
    double farthest = 0;
    while (fitted.time < 20) {
        scene_frame(&fitted, scene_dancing(&fitted, 3, fitted.time));
        scene_frame(&plain, fitted.worn);
        farthest = fmax(farthest, farthest_apart(&fitted, &plain, 0, LIMBER_BONE_RIGHT_HAND));
        assert_below(distance(fitted.joint[LIMBER_BONE_HEAD], plain.joint[LIMBER_BONE_HEAD]), 0.01 * MM);
        cr_assert_not(plain.body->state.estimate.prior.is_running);
    }
    assert_near(farthest, 0.22, 0.2);
    scene_close(&fitted);
    scene_close(&plain);
}

// Lifted as by a crane; with the controllers left across the room; and carried along with no steps.
static worn unlike_the_data(const scene *scene, int kind, float seconds) {
    worn now = scene_dancing(scene, 3, 2);
    float gone = soft_positive(seconds, 1);
    for (int i = LEFT_WRIST; kind == 1 && i <= RIGHT_WRIST; i++)
        now.at[i].position.z += minf(gone, 2.5f);
    return worn_moved(now, (vec3){kind == 2 ? 2 * gone : 0, kind == 0 ? 3 * gone : 0, 0}, 0);
}

Test(prior, input_unlike_the_data_gives_the_plain_rules_body_with_no_jump) {
    for (int kind = 0; kind < 3; kind++) {
        scene fitted = scene_open(NULL);
        scene plain = scene_open(NULL);
        scene_set(&plain, "body.hints", 0);
        double apart_at_first = 0, sharpest = 0;
        while (fitted.time < 8) {
            vec3 before = fitted.step[LIMBER_BONE_HIPS];
            scene_frame(&fitted, unlike_the_data(&fitted, kind, (float)fitted.time - 2));
            scene_frame(&plain, fitted.worn);
            double apart = farthest_apart(&fitted, &plain, 0, LIMBER_BONE_RIGHT_HAND);
            apart_at_first = fitted.time < 2 ? apart : apart_at_first;
            sharpest = fitted.time > 1 ? fmax(sharpest, distance(fitted.step[LIMBER_BONE_HIPS], before)) : 0;
        }
        cr_expect_gt(apart_at_first, 10 * MM, "kind %d", kind);
        cr_expect_lt(farthest_apart(&fitted, &plain, 0, LIMBER_BONE_RIGHT_HAND), 1 * MM, "kind %d", kind);
        cr_expect_lt(sharpest, 5 * MM, "kind %d: %g", kind, sharpest);
        scene_close(&fitted);
        scene_close(&plain);
    }
}

// Each pose is far from a rest pose, so the prior has the body throughout.
Test(prior, a_user_who_stands_still_for_minutes_takes_no_step_and_does_not_creep) {
    dice dice = {3};
    scene scene = scene_open(NULL);
    for (int run = 0; run < 6; run++) {
        scene_restart(&scene);
        worn holding = scene_standing(&scene);
        holding.at[HEADSET].position.y -= 0.004f * (float)run;
        for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++)
            holding.at[i].position =
                vec3_add(holding.at[i].position, (vec3){0, roll(&dice, 0.2f, 0.4f), roll(&dice, -0.35f, -0.15f)});
        scene_frame(&scene, holding);
        vec3 toes[] = {scene.joint[LIMBER_BONE_LEFT_TOES], scene.joint[LIMBER_BONE_RIGHT_TOES]};
        while (scene.time < 120) {
            float time = (float)scene.time * (float)(run % 2); // Every other user breathes and sways.
            vec3 sway = {0.01f * sine(0.9f * time), 0.002f * sine(1.5f * time), 0.015f * sine(0.6f * time)};
            scene_frame(&scene, worn_moved(holding, vec3_add_scaled(sway, roll_direction(&dice), 0.0003f), 0));
        }
        cr_expect_eq(scene.body->state.estimate.trust, 1, "run %d", run);
        cr_expect_eq(scene.steps[LIMBER_LEFT] + scene.steps[LIMBER_RIGHT], 0, "run %d", run);
        assert_below(distance(scene.joint[LIMBER_BONE_LEFT_TOES], toes[LIMBER_LEFT]), 2 * MM);
        assert_below(distance(scene.joint[LIMBER_BONE_RIGHT_TOES], toes[LIMBER_RIGHT]), 2 * MM);
    }
    scene_close(&scene);
}
