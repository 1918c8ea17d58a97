// Moving by stick, with a level head and no clips.
#include "body/fixture.h"

static limber_play_space space;
static worn user; // In the play space.

static void begin(void) {
    scene_restart(&play);
    space = (limber_play_space){TRANSFORM_IDENTITY, 1};
    play.more.play_space = &space;
    user = scene_standing(&play);
    for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++) // Controllers are held up.
        user.at[i].position = vec3_add(user.at[i].position, (vec3){0, 0.25f, -0.3f});
    scene_hold(&play, user, 1);
}

static void open_gait(void) {
    open_play();
    begin();
}

TestSuite(gait, .init = open_gait, .fini = close_play);

// A frame. The velocity is in the play space's axes.
static void carry(vec3 velocity) {
    play.more.travel = quat_rotate(space.pose.rotation, velocity);
    space.pose.position = vec3_add_scaled(space.pose.position, play.more.travel, 1 / (float)play.rate);
    worn carried;
    for (int i = 0; i < WORN_COUNT; i++)
        carried.at[i] = transform_mul(space.pose, user.at[i]);
    scene_frame(&play, carried);
    assert_below(distance(play.report.camera.position, carried.at[HEADSET].position), 0.1 * MM);
}

static void turn_about_head(float degrees) {
    vec3 head = vec3_flat(play.joint[LIMBER_BONE_HEAD]);
    quat turn = turned(VEC3_UP, degrees);
    space.pose = transform_mul((transform){vec3_sub(head, quat_rotate(turn, head)), turn}, space.pose);
}

static void carry_for(vec3 velocity, double seconds) {
    for (double end = play.time + seconds; play.time < end;)
        carry(velocity);
}

typedef struct range {
    double least, most;
} range;

static void widen(range *range, double value) {
    *range = (struct range){fmin(range->least, value), fmax(range->most, value)};
}

// Of the left leg, in degrees and metres.
typedef struct stride {
    double steps_a_minute, slip, knee_gap;
    range knee, ankle, foot_pitch, hips_heading;
} stride;

static double slip_of_planted_feet(void) {
    double slip = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
        bool is_on_toes = quat_back(play.world[foot]).y > 0.02f;
        if (play.report.foot_flags[side] == LIMBER_FOOT_PLANTED && is_on_toes)
            slip += vec3_length(vec3_flat(play.step[foot + 1]));
    }
    return slip;
}

// `turn_rate` is in degrees a second.
static stride measure(vec3 velocity, float turn_rate) {
    const double seconds = 10;
    const range empty = {INFINITY, -INFINITY};
    stride seen = {0, 0, INFINITY, empty, empty, empty, empty};
    carry_for(velocity, 2);
    play.steps[LIMBER_LEFT] = play.steps[LIMBER_RIGHT] = 0;
    for (double end = play.time + seconds; play.time < end;) {
        turn_about_head(turn_rate / (float)play.rate);
        carry(velocity);
        const quat *leg = &play.world[LIMBER_BONE_LEFT_UPPER_LEG];
        widen(&seen.knee, degrees_between(leg[0], leg[1]));
        widen(&seen.ankle, play.joint[LIMBER_BONE_LEFT_FOOT].y);
        widen(&seen.foot_pitch, -asinf(quat_back(leg[2]).y) / DEGREES);
        widen(&seen.hips_heading, heading_degrees(quat_relative(space.pose.rotation, play.world[LIMBER_BONE_HIPS])));
        seen.slip += slip_of_planted_feet() / seconds;
        seen.knee_gap = fmin(seen.knee_gap,
                             distance(play.joint[LIMBER_BONE_LEFT_LOWER_LEG], play.joint[LIMBER_BONE_RIGHT_LOWER_LEG]));
    }
    seen.steps_a_minute = (play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT]) * 60 / seconds;
    return seen;
}

Test(gait, it_walks_jogs_and_runs_as_people_do) {
    const struct {
        float speed;
        double steps_a_minute, knee, lift;
    } gaits[] = {{0.7f, 95, 55, 0.1}, {1.4f, 120, 60, 0.15}, {2, 150, 70, 0.18}, {3.5f, 185, 90, 0.3}};
    for (size_t run = 0; run < ESTIMATOR_COUNT * COUNT_OF(gaits); run++) {
        size_t i = run / ESTIMATOR_COUNT;
        scene_set(&play, "body.hints", (float)(run % ESTIMATOR_COUNT));
        begin();
        stride seen = measure((vec3){0, 0, -gaits[i].speed}, 0);
        assert_near(seen.steps_a_minute, gaits[i].steps_a_minute, 13);
        assert_above(seen.knee.most, gaits[i].knee);
        assert_above(seen.ankle.most - seen.ankle.least, gaits[i].lift);
        assert_above(seen.foot_pitch.most, 10);   // The heel comes first,
        assert_below(seen.foot_pitch.least, -45); // and the toes go last.
        assert_near(seen.hips_heading.most - seen.hips_heading.least, 14, 6);
        assert_below(seen.slip, 5 * MM);
    }
}

Test(gait, it_goes_every_way_upright_or_crouched_and_round_a_smooth_turn) {
    for (int run = 0; run < 48; run++) {
        begin();
        for (int frame = 0; frame < 90 && run % 2; frame++, carry(VEC3_ZERO))
            user = worn_moved(user, (vec3){0, -0.004f, -0.0015f}, 0);
        int eighths = run / 6;
        float speed = run / 2 % 3 == 0 ? 1 : 2.5f, turn_rate = run / 2 % 3 == 2 ? 80 : 0;
        play.sharpest = 0;
        stride seen = measure(quat_rotate(turned(VEC3_UP, 45 * (float)eighths), (vec3){0, 0, -speed}), turn_rate);
        cr_expect(seen.steps_a_minute > 90 && seen.steps_a_minute < (speed < 2 ? 150 : 215) && seen.slip < 10 * MM &&
                      seen.knee_gap > 0.1 && play.lowest > 0 && play.sharpest < 70 * MM,
                  "run %d: %g steps a minute, slip %g, knees %g apart, lowest %g, jolt %g", run, seen.steps_a_minute,
                  seen.slip, seen.knee_gap, play.lowest, play.sharpest);
    }
}

Test(gait, the_hips_turn_toward_a_fast_strafe_and_hardly_for_a_slow_one) {
    assert_above(measure((vec3){0.4f, 0, 0}, 0).hips_heading.least, -22);
    assert_below(measure((vec3){2, 0, 0}, 0).hips_heading.most, -25);
    assert_above(measure((vec3){-2, 0, 0}, 0).hips_heading.least, 25);
    assert_above(measure((vec3){1.5f, 0, 1.5f}, 0).hips_heading.least, 20); // Back and to the right, they face left.
}

Test(gait, the_feet_keep_up_with_a_deep_squat) {
    for (int frame = 0; frame < 90; frame++, carry(VEC3_ZERO))
        user = worn_moved(user, (vec3){0, -0.0054f, -0.001f}, 0);
    stride seen = measure((vec3){0, 0, -1.4f}, 0);
    cr_assert_eq(play.report.posture, LIMBER_POSTURE_CROUCHING);
    assert_above(seen.knee.least, 60);
    assert_below(seen.slip, 30 * MM);
}

Test(gait, both_feet_come_down_in_a_fast_strafe_on_short_legs_that_stand_wide) {
    skeleton body = skeleton_with_legs(0.6f);
    for (int joint = 0; joint < body.count; joint++)
        if (body.joints[joint].position.y < 0.6f)
            body.joints[joint].position.x *= 2;
    scene_close(&play);
    play = scene_open(&body);
    for (int speed = 2; speed <= 4; speed++) {
        begin();
        stride seen = measure((vec3){(float)speed, 0, 0}, 0);
        assert_above(seen.steps_a_minute, 140);
        assert_near(play.steps[LIMBER_LEFT], play.steps[LIMBER_RIGHT], 1.5);
        assert_above(seen.knee_gap, 0.1);
    }
}

Test(gait, short_and_long_legs_keep_a_human_cadence) {
    const float lengths[] = {0.45f, 0.7f, 1.35f};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        skeleton body = skeleton_with_legs(lengths[i]);
        scene_close(&play);
        play = scene_open(&body);
        begin();
        stride seen = measure((vec3){0, 0, -1.4f}, 0);
        assert_near(seen.steps_a_minute, 140, 45);
        assert_above(seen.knee.most, 55);
        assert_below(seen.slip, 10 * MM);
    }
}

Test(gait, it_leans_into_a_start_and_stops_with_its_feet_side_by_side) {
    for (int run = 0; run < 8; run++) {
        begin();
        float upright = quat_up(play.world[LIMBER_BONE_CHEST]).z;
        carry_for((vec3){0, 0, -2.5f}, 0.15);
        assert_below(quat_up(play.world[LIMBER_BONE_CHEST]).z, upright - 0.12);
        carry_for((vec3){0, 0, -2.5f}, 1 + 0.09 * run);
        carry_for(VEC3_ZERO, 0.15);
        assert_above(quat_up(play.world[LIMBER_BONE_CHEST]).z, upright + 0.03);
        carry_for(VEC3_ZERO, 1.5);
        assert_near(play.joint[LIMBER_BONE_LEFT_FOOT].z, play.joint[LIMBER_BONE_RIGHT_FOOT].z, 0.15);
        int steps = play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT];
        carry_for(VEC3_ZERO, 3);
        cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT], steps);
        assert_below(play.joint[LIMBER_BONE_LEFT_FOOT].y, 0.085);
    }
}

Test(gait, a_snap_turn_on_the_move_changes_nothing) {
    vec3 wanted[2];
    for (int snaps = 0; snaps < 2; snaps++) {
        begin();
        for (int frame = 0; frame < 300; frame++) {
            if (snaps && frame % 70 == 69)
                turn_about_head(30);
            carry((vec3){0, 0, -1.4f});
        }
        wanted[snaps] = transform_point(transform_inverse(space.pose), play.joint[LIMBER_BONE_LEFT_TOES]);
    }
    assert_below(distance(wanted[0], wanted[1]), 1 * MM);
}

// A host may give the jump as travel, or as ground that falls away.
Test(gait, a_jump_by_the_game_tucks_the_legs_and_takes_no_step_in_the_air) {
    for (int run = 0; run < 4; run++) {
        begin();
        play.ground = run % 2 ? (limber_ground[]){{0, VEC3_UP}, {0, VEC3_UP}} : NULL;
        vec3 velocity = {0, 0, run < 2 ? 0 : -3};
        carry_for(velocity, 1);
        for (int frame = 0; frame <= 90; frame++) {
            velocity.y = 4.9f - 9.8f * (float)frame / 90;
            carry(velocity);
            for (limber_side side = 0; side < SIDE_COUNT && frame > 30 && frame < 75; side++) {
                const quat *leg = &play.world[limb_bone(LIMBER_BONE_LEFT_UPPER_LEG, side)];
                cr_assert_eq(play.report.foot_flags[side], 0, "run %d, frame %d", run, frame);
                cr_assert_gt(degrees_between(leg[0], leg[1]), 35, "run %d, frame %d", run, frame);
            }
        }
        carry_for(VEC3_ZERO, 1.5);
        cr_assert(play.report.foot_flags[LIMBER_LEFT] & play.report.foot_flags[LIMBER_RIGHT] & LIMBER_FOOT_PLANTED);
        assert_above(play.lowest, 0);
    }
}

Test(gait, it_keeps_a_foot_on_stairs_up_and_down) {
    const float tread = 0.3f, speed = 1;
    for (int sign = -1; sign <= 1; sign += 2) {
        float rise = 0.17f * (float)sign;
        limber_ground ground[SIDE_COUNT] = {{0, VEC3_UP}, {0, VEC3_UP}};
        begin();
        play.ground = ground;
        int in_air = 0, frames = 0;
        for (double end = play.time + 10; play.time < end; frames++) {
            carry((vec3){0, speed * rise / tread, -speed});
            for (limber_side side = 0; side < SIDE_COUNT; side++)
                ground[side].height = rise * nearest_whole(-play.report.foothold[side].z / tread);
            in_air +=
                !((play.report.foot_flags[LIMBER_LEFT] | play.report.foot_flags[LIMBER_RIGHT]) & LIMBER_FOOT_PLANTED);
        }
        cr_expect_lt(in_air, frames / 16, "going %+d, no foot was down in %d of %d frames", sign, in_air, frames);
        play.ground = NULL;
    }
}

Test(gait, the_jolts_of_stairs_are_no_jump) {
    carry_for((vec3){0, 0, -1}, 1);
    for (int frame = 0; frame < 450; frame++) {
        carry((vec3){0, frame % 27 < 10 ? 1.5f : 0, -1});
        float lower = minf(play.joint[LIMBER_BONE_LEFT_TOES].y, play.joint[LIMBER_BONE_RIGHT_TOES].y);
        assert_below(lower - space.pose.position.y, 0.05);
    }
}
