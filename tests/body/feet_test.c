// Steps, and the ground.
#include "body/fixture.h"

#include <stdlib.h>

#define ANKLE_HEIGHT 0.075f // The mannequin's.
#define TOES_HEIGHT 0.02f

TestSuite(feet, .init = open_play_standing, .fini = close_play);

static int steps(void) {
    return play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT];
}

static bool has(limber_side side, uint32_t flag) {
    return (play.report.foot_flags[side] & flag) != 0;
}

static vec3 joint(limber_bone left, limber_side side) {
    return play.joint[limb_bone(left, side)];
}

static double shin_gap(void) {
    double nearest = INFINITY;
    for (int i = 0; i <= 10; i++)
        for (int k = 0; k <= 10; k++)
            nearest = fmin(nearest, distance(vec3_lerp(joint(LIMBER_BONE_LEFT_LOWER_LEG, LIMBER_LEFT),
                                                       joint(LIMBER_BONE_LEFT_FOOT, LIMBER_LEFT), (float)i / 10),
                                             vec3_lerp(joint(LIMBER_BONE_LEFT_LOWER_LEG, LIMBER_RIGHT),
                                                       joint(LIMBER_BONE_LEFT_FOOT, LIMBER_RIGHT), (float)k / 10)));
    return nearest;
}

// What is seen of the feet over many frames.
typedef struct footwork {
    vec3 heel[SIDE_COUNT], toes[SIDE_COUNT];
    double slip[SIDE_COUNT], worst_slip; // While planted, of whichever end is stiller.
    double narrowest;
    int repeats, airborne; // Steps by the foot that stepped last, and frames with neither down.
    limber_side last;
} footwork;

static void watch(footwork *seen) {
    double lowest_sole = INFINITY;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        transform ankle = {joint(LIMBER_BONE_LEFT_FOOT, side), play.world[limb_bone(LIMBER_BONE_LEFT_FOOT, side)]};
        vec3 heel = transform_point(ankle, lb_rig_rest_body(play.rig)->foot[side].heel);
        vec3 toes = joint(LIMBER_BONE_LEFT_TOES, side);
        bool stayed = has(side, LIMBER_FOOT_PLANTED) && !has(side, LIMBER_FOOT_CAME_DOWN) && seen->narrowest > 0;
        double slip = fmin(distance(vec3_flat(heel), vec3_flat(seen->heel[side])),
                           distance(vec3_flat(toes), vec3_flat(seen->toes[side])));
        seen->slip[side] = stayed ? seen->slip[side] + slip : 0;
        seen->worst_slip = fmax(seen->worst_slip, seen->slip[side]);
        lowest_sole = fmin(lowest_sole, minf(heel.y, toes.y - TOES_HEIGHT));
        seen->heel[side] = heel;
        seen->toes[side] = toes;
        if (has(side, LIMBER_FOOT_WENT_UP)) {
            seen->repeats += steps() > 1 && side == seen->last;
            seen->last = side;
        }
    }
    seen->airborne += lowest_sole > 10 * MM;
    seen->narrowest = seen->narrowest > 0 ? fmin(seen->narrowest, shin_gap()) : shin_gap();
}

// Speeds up and turns about as hard as an athlete can.
static footwork travel(float degrees, float speed, double reverse_every, double seconds) {
    footwork seen = {0};
    scene_restart(&play);
    scene_frame(&play, scene_standing(&play));
    vec3 place = VEC3_ZERO;
    vec3 velocity = VEC3_ZERO;
    while (play.time < seconds) {
        float sign = (int)(play.time / reverse_every) % 2 ? -1.0f : 1.0f;
        vec3 wanted = vec3_scale(quat_rotate(turned(VEC3_UP, degrees), VEC3_FORWARD), speed * sign);
        velocity = vec3_add(velocity, vec3_limit(vec3_sub(wanted, velocity), 4 * maxf(speed, 1) / (float)play.rate));
        place = vec3_add_scaled(place, velocity, 1 / (float)play.rate);
        scene_frame(&play, scene_walking(&play, place, velocity, play.time));
        watch(&seen);
    }
    return seen;
}

Test(feet, stand_at_their_rest_spacing_through_sway_and_waving_arms) {
    vec3 toes = joint(LIMBER_BONE_LEFT_TOES, LIMBER_LEFT);
    assert_near(distance(toes, joint(LIMBER_BONE_LEFT_TOES, LIMBER_RIGHT)), 0.176, 1 * MM);
    while (play.time < 30) {
        float time = (float)play.time - 0.5f;
        worn worn = scene_standing(&play);
        worn.at[HEADSET].rotation = turned(VEC3_UP, 20 * sine(0.9f * time));
        worn.at[RIGHT_WRIST].position =
            vec3_add_scaled(worn.at[RIGHT_WRIST].position, (vec3){0, 0.5f, -0.35f}, square(sine(time)));
        scene_frame(&play,
                    worn_moved(worn,
                               (vec3){0.06f * sine(2 * time), -0.01f * square(sine(time)), 0.05f * sine(1.3f * time)},
                               0));
        assert_below(distance(joint(LIMBER_BONE_LEFT_TOES, LIMBER_LEFT), toes), 2 * MM);
    }
    cr_assert_eq(steps(), 0);
}

Test(feet, walk_and_run_in_every_direction_at_any_frame_rate) {
    play_with(PLAIN_RULES);
    const float speeds[] = {0.2f, 0.7f, 1.3f, 3, 8};
    const double rates[] = {30, 90, 165};
    for (int degrees = 0; degrees < 360; degrees += 45) {
        for (size_t run = 0; run < 2 * COUNT_OF(speeds) * COUNT_OF(rates); run++) {
            bool reversing = run % 2;
            // The quickest side-shuffle is about 3 m/s. Far beyond that, a foot could not stay down for one frame.
            float speed = minf(speeds[run / 2 % COUNT_OF(speeds)], 3 / (fabsf(sine((float)degrees * DEGREES)) + 1e-3f));
            play.rate = rates[run / 2 / COUNT_OF(speeds)];
            footwork seen = travel((float)degrees, speed, reversing ? 0.25 : 100, 4);
            bool walking = speed < 1.5f;
            // Nobody runs sideways, or sprints with a jogger's bob. The legs must then still keep apart and not slide,
            // but a foot may fail to reach the ground in its turn.
            bool must_alternate = !reversing && (walking || (speed < 4 && (degrees <= 45 || degrees >= 315)));
            bool sound = seen.narrowest > 0.06 && seen.worst_slip < 10 * MM && play.lowest > 0;
            bool may_hop =
                speed * fabsf(sine((float)degrees * DEGREES)) > 0.8f; // As anyone does in so quick a side-step.
            sound = sound && (!walking || may_hop || seen.airborne == 0) &&
                    (!must_alternate || (seen.repeats == 0 && steps() >= 3));
            cr_expect(sound,
                      "%d degrees, %g m/s, %g Hz%s: shins %.3f apart, slip %.3f, lowest %.3f, %d frames airborne, %d "
                      "of %d steps repeated",
                      degrees, (double)speed, play.rate, reversing ? ", reversing" : "", seen.narrowest,
                      seen.worst_slip, play.lowest, seen.airborne, seen.repeats, steps());
        }
    }
}

// These walks keep no real rhythm, so the prior may double a step or take one at a run.
Test(feet, the_prior_walks_every_way_on_planted_feet) {
    for (int degrees = 0; degrees < 360; degrees += 45) {
        for (int rate = 30; rate <= 165; rate += 45) {
            play.rate = rate;
            footwork seen = travel((float)degrees, 0.7f, 100, 6);
            cr_expect(seen.narrowest > 0.05 && seen.worst_slip < 10 * MM && play.lowest > 0 && steps() >= 7,
                      "%d degrees, %d Hz: shins %.3f apart, slip %.3f, lowest %.3f, %d steps", degrees, rate,
                      seen.narrowest, seen.worst_slip, play.lowest, steps());
        }
    }
}

Test(feet, the_frame_rate_does_not_change_the_count_of_steps) {
    play_with(PLAIN_RULES);
    const double rates[] = {15, 30, 72, 90, 144};
    for (int degrees = 0; degrees <= 180; degrees += 90) {
        play.rate = 240;
        travel((float)degrees, 0.8f, 100, 6);
        int expected = steps();
        for (size_t i = 0; i < COUNT_OF(rates); i++) {
            play.rate = rates[i];
            travel((float)degrees, 0.8f, 100, 6);
            cr_expect(abs(steps() - expected) <= 1, "%d degrees, %g Hz: %d steps, not %d", degrees, rates[i], steps(),
                      expected);
        }
    }
}

Test(feet, a_walk_has_a_human_cadence_and_a_run_leaves_the_ground) {
    travel(0, 1.3f, 100, 10);
    assert_near(steps(), 19, 4);
    assert_above(travel(0, 4, 100, 4).airborne, 30);
}

static void assert_turns_on_the_spot(estimator by, double most_twist) {
    play_with(by);
    for (int degrees_a_second = 45; degrees_a_second <= 360; degrees_a_second *= 2) {
        footwork seen = {0};
        scene_restart(&play);
        while (play.time < 4) {
            worn worn = worn_moved(scene_standing(&play), (vec3){0, -0.05f, 0}, (float)(degrees_a_second * play.time));
            scene_frame(&play, worn);
            watch(&seen);
            for (limber_side side = 0; side < SIDE_COUNT; side++) {
                quat foot = play.world[limb_bone(LIMBER_BONE_LEFT_FOOT, side)];
                assert_near(heading_degrees(quat_relative(play.world[LIMBER_BONE_HIPS], foot)), 0, most_twist);
                vec3 knee = vec3_normalize(scene_bend(&play, limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)));
                assert_near(vec3_dot(knee, quat_right(foot)), 0, sine(25 * DEGREES));
            }
        }
        assert_above(seen.narrowest, 0.06);
        assert_below(seen.worst_slip, 10 * MM);
        cr_assert_eq(seen.airborne, 0);
        assert_above(steps(), 3);
    }
}

Test(feet, turn_on_the_spot_at_any_speed_with_knees_over_toes) {
    assert_turns_on_the_spot(PLAIN_RULES, 60);
    assert_turns_on_the_spot(MOTION_PRIOR, 70); // Its toes point outward to begin with.
}

Test(feet, an_arm_that_circles_under_a_still_head_moves_no_foot) {
    worn circling = play.worn;
    for (int degrees = 0; degrees < 3 * 360; degrees++) {
        quat round = turned(VEC3_RIGHT, (float)degrees);
        circling.at[RIGHT_WRIST].position = vec3_add((vec3){0.25f, 1.38f, 0}, quat_rotate(round, (vec3){0, -0.45f, 0}));
        circling.at[RIGHT_WRIST].rotation = quat_mul(round, scene_standing(&play).at[RIGHT_WRIST].rotation);
        scene_frame(&play, circling);
    }
    cr_assert_eq(steps(), 0);
}

Test(feet, a_rising_head_gives_tiptoes_then_flight_then_one_landing) {
    worn standing = play.worn;
    vec3 toes = joint(LIMBER_BONE_LEFT_TOES, LIMBER_LEFT);
    float ankle = joint(LIMBER_BONE_LEFT_FOOT, LIMBER_LEFT).y;
    scene_glide(&play, worn_moved(standing, (vec3){0, 0.06f, 0}, 0), 1);
    scene_hold(&play, play.worn, 0.5);
    assert_below(distance(joint(LIMBER_BONE_LEFT_TOES, LIMBER_LEFT), toes), 1 * MM);
    assert_above(joint(LIMBER_BONE_LEFT_FOOT, LIMBER_LEFT).y, ankle + 0.05);
    cr_assert_eq(steps(), 0);

    scene_glide(&play, worn_moved(standing, (vec3){0, 0.4f, -0.4f}, 0), 0.3);
    assert_above(joint(LIMBER_BONE_LEFT_TOES, LIMBER_LEFT).y, 0.25);
    cr_assert(!has(LIMBER_LEFT, LIMBER_FOOT_PLANTED) && !has(LIMBER_RIGHT, LIMBER_FOOT_PLANTED));
    scene_glide(&play, worn_moved(standing, (vec3){0, -0.1f, -0.8f}, 0), 0.35);
    scene_hold(&play, play.worn, 0.2);
    cr_assert(has(LIMBER_LEFT, LIMBER_FOOT_PLANTED) || has(LIMBER_RIGHT, LIMBER_FOOT_PLANTED));
    assert_near(joint(LIMBER_BONE_LEFT_FOOT, LIMBER_LEFT).z, -0.8, 0.3);
    assert_above(play.lowest, 0);
}

Test(feet, events_mark_each_change_of_contact) {
    bool planted[SIDE_COUNT] = {true, true};
    while (play.time < 5) {
        scene_frame(&play, scene_walking(&play, (vec3){0, 0, 0.5f - (float)play.time}, VEC3_FORWARD, play.time));
        for (limber_side side = 0; side < SIDE_COUNT; side++) {
            bool now = has(side, LIMBER_FOOT_PLANTED);
            cr_assert_eq(has(side, LIMBER_FOOT_CAME_DOWN), now && !planted[side]);
            cr_assert_eq(has(side, LIMBER_FOOT_WENT_UP), !now && planted[side]);
            if (has(side, LIMBER_FOOT_CAME_DOWN))
                assert_below(distance(vec3_flat(joint(LIMBER_BONE_LEFT_FOOT, side)), play.report.foothold[side]), 0.1);
            planted[side] = now;
        }
    }
    assert_above(steps(), 5);
}

Test(feet, lie_flat_on_a_slope) {
    vec3 normal = quat_up(turned(VEC3_FORWARD, 15));
    limber_ground ground[SIDE_COUNT] = {{0.024f, normal}, {-0.024f, normal}};
    play.ground = ground;
    scene_glide(&play, worn_moved(play.worn, (vec3){0, -0.05f, 0}, 0), 1);
    scene_hold(&play, play.worn, 1);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        assert_below(distance(quat_up(play.world[limb_bone(LIMBER_BONE_LEFT_FOOT, side)]), normal), 0.01);
        assert_near(joint(LIMBER_BONE_LEFT_FOOT, side).y, ground[side].height + ANKLE_HEIGHT * normal.y, 1 * MM);
    }
}

Test(feet, climb_and_descend_the_hosts_stairs) {
    for (int sign = -1; sign <= 1; sign += 2) {
        float rise = 0.15f * (float)sign;
        limber_ground ground[SIDE_COUNT] = {{0, VEC3_UP}, {0, VEC3_UP}};
        int landings = 0;
        double down_for[SIDE_COUNT] = {0};
        scene_restart(&play);
        play.ground = ground;
        while (play.time < 8) {
            float along = 0.6f * (float)play.time;
            scene_frame(&play, scene_walking(&play, (vec3){0, rise * along / 0.3f - 0.06f, -along}, (vec3){0, 0, -0.6f},
                                             play.time));
            for (limber_side side = 0; side < SIDE_COUNT; side++) {
                float sole = minf(joint(LIMBER_BONE_LEFT_TOES, side).y - TOES_HEIGHT,
                                  joint(LIMBER_BONE_LEFT_FOOT, side).y - ANKLE_HEIGHT);
                landings += has(side, LIMBER_FOOT_CAME_DOWN);
                down_for[side] = has(side, LIMBER_FOOT_PLANTED) ? down_for[side] + 1 / play.rate : 0;
                if (down_for[side] >
                    0.1) // The host's answer is a frame old, and an edge may be crossed at the last moment.
                    assert_near(sole, ground[side].height, 10 * MM);
                ground[side].height = rise * nearest_whole(-play.report.foothold[side].z / 0.3f);
            }
            cr_assert_leq(play.report.posture, LIMBER_POSTURE_CROUCHING);
            for (limber_side side = 0; side < SIDE_COUNT; side++)
                assert_above(joint(LIMBER_BONE_LEFT_LOWER_LEG, side).y, ground[side].height + 0.1);
        }
        assert_above(landings, 8);
        play.ground = NULL;
    }
}

Test(feet, hips_that_go_sideways_with_a_sinking_head_take_a_foot_along) {
    play_with(PLAIN_RULES);
    scene_restart(&play);
    worn standing = scene_standing(&play);
    scene_hold(&play, standing, 0.5);
    for (int frame = 0; frame < 180; frame++) {
        float gone = smoothstep((float)frame, 0, 90);
        scene_frame(&play, worn_moved(standing, (vec3){0.37f * gone, -0.095f * gone, 0}, 0));
        assert_below(play.joint[LIMBER_BONE_HIPS].x - play.joint[LIMBER_BONE_RIGHT_FOOT].x, 0.15);
    }
}
