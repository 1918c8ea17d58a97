// Faults that other character controllers shipped. Those of room scale are in room_test.c.
#include "character/stage.h"

enum { JUMP = LIMBER_BUTTON_JUMP, FOOTING = LIMBER_CHARACTER_FOOTING, GROUNDED = LIMBER_CHARACTER_GROUNDED };
#define RADIANS 0.017453293f
#define foreach(value, ...) \
    for (const float *value = (const float[]){__VA_ARGS__, NAN}; !isnan(*value); value++) // NOLINT: it is a name.

// ---- Frame rates ----

// Ten seconds of running, turning and jumping, the fourth and fifth of which may be one frame.
static v3 travel_at(float rate, bool stalls) {
    strike();
    piece_add_terrain(stage.scene, (v3){0}, 120, 4, 0);
    add_block((v3){5, 0, -30}, (v3){30, 0.3f, 0});
    spawn((v3){0});
    for (int second = 0; second < 10; second++) {
        stage.frame = stalls && second == 3 ? 2 : 1 / rate;
        stick(second < 3 ? 0 : 1, second < 7 ? 1 : -0.2f);
        hold(second == 1 || second == 3 || second == 4 ? JUMP : 0);
        play(stalls && second == 3 ? 2 : 1);
        second += stalls && second == 3;
        assert_above(stage.seen.low.y, -1 * MM);
    }
    return stage.now.position;
}

SCENE(the_frame_rate_changes_nothing) {
    v3 end = travel_at(60, false);
    foreach (rate, 10, 24, 30, 72, 90, 144, 240) {
        assert_below(distance(travel_at(*rate, true), end), 5 * MM);
        assert_below(distance(travel_at(*rate, false), end), 5 * MM);
        stick(0, 0);
        play(1);
        play(3);
        assert_below(stage.seen.high.y - stage.seen.low.y, 0.1 * MM);
        assert_near(jump_height(), 0.8155, 0.008);
    }
}

SCENE(uneven_frames_move_evenly) {
    add_floor();
    add_block((v3){0.5f, 0, -90}, (v3){1, 2, 5});
    spawn((v3){0});
    stick(0.6f, 0.8f);
    play(2);
    dice dice = {1};
    for (int i = 0; i < 600; i++) {
        stage.frame = roll(&dice, 0.003f, 0.045f);
        assert_near(level_speed(), 3.2, 0.03);
    }
}

// ---- Steps ----

typedef struct step_case {
    float share, tilt, approach, speed, rate;
    bool has_wall, is_upright;
} step_case;

// The riser is at z = 0. It is square to the tilted ground, or else upright with a level top.
static bool climbs(step_case step) {
    strike();
    limber_quat tilt = turn_about((v3){1, 0, 0}, step.tilt);
    add_turned((v3){-30, -1, -10}, (v3){30, 0, 10}, tilt);
    add_turned((v3){-30, -1, -10}, (v3){30, 0.35f * step.share, 0}, step.is_upright ? turn_about((v3){0}, 0) : tilt);
    if (step.has_wall)
        add_block((v3){0.35f, -5, -10}, (v3){1, 5, 10});
    stage.frame = 1 / step.rate;
    prefer("move.speed", step.speed / 1.6f);
    spawn(turn_point(tilt, (v3){0, 0, 0.52f}));
    stick(sinf(step.approach * RADIANS), cosf(step.approach * RADIANS));
    float seconds = 0.4f + 0.8f / (step.speed * stage.input.move_y);
    for (long left = lroundf(seconds * step.rate); left > 0 && stage.now.position.z > -0.15f; left--)
        frame();
    return stage.now.position.z <= -0.15f && has(FOOTING);
}

SCENE(a_step_under_the_limit_is_always_climbed_and_one_over_it_never) {
    int count = 0;
    foreach (tilt, -20, 0, 10, 20)
        foreach (approach, 0, 45, 75)
            foreach (speed, 0.2f, 1.5f, 6)
                for (int kind = 0; kind < 8; kind++) {
                    stage.is_hollow = kind >= 4;
                    static const float rates[] = {30, 60, 300, 90, 45};
                    step_case step = {0.95f, *tilt, *approach, *speed, rates[count++ % 5], kind % 2, kind / 2 % 2};
                    cr_expect(climbs(step), "tilt %g, approach %g, speed %g, kind %d", *tilt, *approach, *speed, kind);
                    step.share = 1.05f;
                    cr_expect_not(climbs(step), "tilt %g, approach %g, speed %g, kind %d", *tilt, *approach, *speed,
                                  kind);
                }
}

// ---- Steep slopes and corners ----

static void assert_steady_for(float seconds) {
    play(seconds);
    assert_below(stage.seen.high.y - stage.seen.low.y, 0.5 * MM);
    cr_assert(stage.seen.always & FOOTING);
}

static void assert_backs_out(void) {
    float z = stage.now.position.z;
    stick(0, -1);
    assert_steady_for(0.5f);
    assert_above(stage.now.position.z - z, 1.7);
}

SCENE(pushing_along_a_steep_slope_neither_lifts_nor_shakes) {
    prefer("ground.slope", 45 * RADIANS);
    foreach (degrees, 50, 56, 70, 80, 89)
        foreach (angle, 0, 30, 60)
            foreach (is_hollow, 0, 1) {
                stage.is_hollow = *is_hollow != 0;
                strike();
                add_floor();
                add_slope(*degrees);
                spawn((v3){-18, 0, 0.6f});
                stick(sinf(*angle * RADIANS), cosf(*angle * RADIANS));
                assert_steady_for(1);
                assert_steady_for(9);
                double sideways = (stage.seen.high.x - stage.seen.low.x) / 9;
                assert_near(sideways, 4 * stage.input.move_x, 0.001 + 0.02 * sideways);
                assert_backs_out();
            }
}

static limber_quat then(limber_quat b, limber_quat a) {
    return (limber_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
                         a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

SCENE(pushing_into_a_corner_neither_lifts_nor_shakes) {
    foreach (corner, 20, 45, 90, 135, 170)
        foreach (steepness, 60, 90) {
            strike();
            add_floor();
            foreach (side, -1, 1)
                add_turned(
                    (v3){-9, -1, -4}, (v3){9, 0, 1},
                    then(turn_about((v3){1, 0, 0}, *steepness), turn_about((v3){0, 1, 0}, *side * (90 - *corner / 2))));
            spawn((v3){0.1f, 0, 3});
            stick(0, 1);
            assert_steady_for(8);
            assert_steady_for(2);
            assert_below(distance(stage.seen.low, stage.seen.high), 0.5 * MM);
            assert_backs_out();
        }
}

// ---- Riding ----

static void ride(float speed, float spin) {
    strike();
    limber_solid lift = add_piece(LIMBER_PIECE_BOX, LIMBER_SOLID_KIND_KINEMATIC, (v3){-3, -0.1f, -3}, (v3){3, 0, 3});
    spawn((v3){2, 0, 1});
    const limber_physics *physics = stage.scene->physics;
    for (int i = 0; i < 3600; i++) {
        set_motion(lift, (v3){0, i / 90 % 2 ? -speed : speed, 0}, (v3){0, spin, 0});
        frame();
        limber_solid_info state = {.size = sizeof state};
        physics->get_solid(physics->context, lift, &state);
        v3 place = turn_point(state.pose.rotation, (v3){2, state.pose.position.y + 0.05f, 1});
        assert_below(distance(stage.now.position, place), 0.5 * MM);
        assert_below(distance(stage.now.travel, (v3){0}), 0.001);
        // The floating drive's body cannot foresee a reversal, and is back within a few frames. Bullet moves a
        // lift before it looks for contacts, so it throws the body up by part of a frame's climb.
        if (i % 90 > 3 && physics->get_solid(physics->context, stage.now.solid, &state))
            assert_below(distance(state.pose.position, stage.now.centre), 0.002 + fabsf(speed) / 60);
    }
    cr_assert(stage.seen.always & FOOTING);
}

SCENE(a_rider_keeps_its_place_for_a_minute) {
    foreach (speed, 0.1f, -1, 5)
        ride(*speed, 0);
    ride(0, 90 * RADIANS);
    ride(2, 90 * RADIANS);
    stage.frame = 0.1f;
    ride(0.5f, 90 * RADIANS);
}

// ---- Resting, and crossing seams ----

SCENE(rest_on_a_slope_does_not_creep) {
    foreach (degrees, 5, 30, 44, 54) {
        strike();
        add_slope(*degrees);
        spawn((v3){0, 1, 0});
        play(1);
        assert_steady_for(60);
        assert_below(distance(stage.seen.low, stage.seen.high), 0.1 * MM);
    }
}

static void assert_crosses_evenly(void) {
    foreach (angle, 0, 20, 45) {
        spawn((v3){-8, 0, 8});
        stick(sinf(*angle * RADIANS), cosf(*angle * RADIANS));
        hold(LIMBER_BUTTON_SPRINT);
        assert_steady_for(0.2f);
        for (int i = 0; i < 180; i++)
            assert_near(level_speed(), 5, 0.05);
        assert_below(stage.seen.high.y - stage.seen.low.y, 0.5 * MM);
    }
}

SCENE(seams_in_a_floor_are_not_felt) {
    piece_add_terrain(stage.scene, (v3){0}, 20, 71, 0);
    assert_crosses_evenly();
    strike();
    for (int x = -10; x < 10; x++)
        for (int z = -10; z < 10; z++)
            add_block((v3){(float)x, -1, (float)z}, (v3){(float)x + 1, 0, (float)z + 1});
    assert_crosses_evenly();
}

// ---- Jumping ----

SCENE(a_ramp_adds_nothing_to_a_jump) {
    foreach (degrees, -44, -20, 0, 15, 25, 44) {
        strike();
        add_turned((v3){-5, -1, *degrees > 30 ? -3 : -20}, (v3){5, 0, 20}, turn_about((v3){1, 0, 0}, *degrees));
        add_block((v3){-5, -21, -50}, (v3){5, -20, 50});
        spawn((v3){0});
        stick(0, 1);
        play(0.55f); // The steepest ramp ends here, or it would meet the jump on its way up.
        cr_assert(has(FOOTING));
        assert_near(jump_height(), 1.023, 2 * MM);
    }
}

SCENE(a_steps_edge_adds_nothing_to_a_jump) {
    add_floor();
    add_ledge(0.3f);
    for (int frames = 20; frames < 36; frames++) {
        spawn((v3){0});
        stick(0, 1);
        play((float)frames / 60);
        assert_near(jump_height(), 1.023, 0.005);
    }
}

SCENE(jumping_at_a_steep_face_gains_no_height) {
    add_floor();
    add_slope(60);
    spawn((v3){0, 0, 2});
    stick(0, 1);
    for (int i = 0; i < 1200; i++) {
        hold(i % 2 ? JUMP : 0);
        frame();
    }
    assert_near(stage.seen.high.y, 1.023, 0.005);
}
