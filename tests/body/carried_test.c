// Motion that is not the body's, and seats.
#include "body/fixture.h"

TestSuite(carried, .init = open_play, .fini = close_play);

static worn walking_at(double time) {
    vec3 velocity = {0, 0, -1.2f};
    return scene_walking(&play, vec3_scale(velocity, (float)time), velocity, time);
}

static worn in_world(worn from, const limber_play_space *space) {
    for (int i = 0; i < WORN_COUNT; i++)
        from.at[i] =
            transform_mul(space->pose, (transform){vec3_scale(from.at[i].position, space->scale), from.at[i].rotation});
    return from;
}

// The body, scaled as its report says, must be the undisturbed one carried by the play space.
static void assert_carried(const scene *calm, const limber_play_space *space, double tolerance) {
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++) {
        vec3 expected = transform_point(space->pose, vec3_scale(calm->joint[bone], space->scale / calm->report.scale));
        assert_below(distance(vec3_scale(play.joint[bone], 1 / play.report.scale), expected), tolerance * space->scale);
    }
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        cr_assert_eq(play.steps[side], calm->steps[side]);
        vec3 foothold = transform_point(space->pose, vec3_scale(calm->report.foothold[side], space->scale));
        assert_below(distance(play.report.foothold[side], foothold), tolerance * space->scale);
    }
}

Test(carried, a_snap_or_teleport_changes_nothing_at_any_phase_announced_or_not) {
    const transform leaps[] = {{{0.4f, 0, 0.1f}, turned(VEC3_UP, 30)}, {VEC3_ZERO, turned(VEC3_UP, -45)},
                               {{2, 0, 0}, turned(VEC3_UP, 90)},       {{0, 0, -3}, turned(VEC3_UP, 180)},
                               {{30, 0, -40}, QUAT_IDENTITY},          {{0.3f, 0, 0}, QUAT_IDENTITY}};
    scene calm = scene_open(NULL);
    for (size_t run = 0; run < 16 * COUNT_OF(leaps); run++) {
        scene_restart(&play);
        scene_restart(&calm);
        limber_play_space space = {TRANSFORM_IDENTITY, 1};
        play.more.play_space = run % 2 ? &space : NULL;
        int at = 100 + 12 * (int)(run / 2 % 8);
        for (int frame = 0; frame < at + 10; frame++) {
            space.pose = frame < at ? TRANSFORM_IDENTITY : leaps[run / 16];
            worn now = walking_at(frame / 90.0);
            scene_frame(&calm, now);
            scene_frame(&play, in_world(now, &space));
            if (frame >= at)
                assert_carried(&calm, &space, 1 * MM);
        }
    }
    scene_close(&calm);
}

Test(carried, a_turning_tilting_growing_and_racing_play_space_changes_nothing) {
    scene calm = scene_open(NULL);
    scene_set(&calm, "scale.mode", 0);
    scene_set(&play, "scale.mode", 0);
    limber_play_space space;
    play.more.play_space = &space;
    for (int frame = 0; frame < 360; frame++) {
        float time = (float)frame / 90;
        quat rotation = quat_mul(turned(VEC3_RIGHT, 20 * sine(time)), turned(VEC3_UP, 360 * time));
        space = (limber_play_space){{{30 * time - 60, 5 * time, 0}, rotation}, frame < 150 ? 1 + time : 0.5f};
        worn now = worn_moved(scene_standing(&play), (vec3){0.03f * sine(time), -0.1f, 0}, 0);
        scene_frame(&calm, now);
        scene_frame(&play, in_world(now, &space));
        assert_carried(&calm, &space, 1 * MM);
    }
    cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT], 0);
    scene_close(&calm);
}

Test(carried, ground_that_was_probed_before_a_teleport_is_not_believed) {
    limber_play_space space = {TRANSFORM_IDENTITY, 1};
    limber_ground ground[2] = {{0, VEC3_UP}, {0, VEC3_UP}};
    play.more.play_space = &space;
    play.ground = ground;
    scene_hold(&play, scene_standing(&play), 0.3);
    scene calm = play;
    space.pose.position = (vec3){10, -6, 0};
    for (int frame = 0; frame < 10; frame++) {
        scene_frame(&play, in_world(calm.worn, &space));
        assert_carried(&calm, &space, 1 * MM);
        ground[0].height = ground[1].height = play.report.foothold[LIMBER_LEFT].x > 5 ? -6 : 0;
    }
}

Test(carried, a_bad_play_space_is_refused) {
    limber_play_space space = {TRANSFORM_IDENTITY, 0};
    limber_error error;
    cr_assert_eq(
        limber_body_update(play.body, &(limber_input){.size = sizeof(limber_input), .play_space = &space}, &error),
        LIMBER_ERROR_ARGUMENT);
    cr_assert(strstr(error.message, "scale"));
}

Test(carried, another_avatar_stands_at_once_as_it_would_have_all_along) {
    skeleton small = skeleton_mannequin();
    skeleton_transform(&small, QUAT_IDENTITY, 0.4f);
    scene other = scene_open(&small);
    scene_set(&other, "scale.mode", 0);
    scene_set(&play, "scale.mode", 0);
    worn standing = worn_moved(scene_standing(&play), (vec3){2, 0, 1}, 60);
    scene *both[] = {&play, &other};
    for (int i = 0; i < 2; i++) {
        scene_hold(both[i], standing, 8);
        scene_glide(both[i], worn_moved(standing, (vec3){0, -0.25f, 0}, 0), 1);
        scene_hold(both[i], both[i]->worn, 20);
    }
    limber_rig *first = play.rig;
    limber_body_set_rig(play.body, play.rig = other.rig);
    scene_observe(&play);
    assert_near(play.report.scale, other.report.scale, 1e-4); // The crouch was not taken for the user's height.
    assert_below(farthest_apart(&play, &other, LIMBER_BONE_HIPS, LIMBER_BONE_RIGHT_HAND), 5 * MM);
    play.fastest = 0;
    scene_hold(&play, play.worn, 2);
    assert_below(play.fastest, 1 * MM);
    cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT],
                 other.steps[LIMBER_LEFT] + other.steps[LIMBER_RIGHT]);
    play.rig = first;
    scene_close(&other);
}

static limber_seat seat_in(transform place) {
    limber_seat seat = {.size = sizeof seat,
                        .hips = transform_mul(place, (transform){{0, 0.55f, 0}, turned(VEC3_RIGHT, 10)}),
                        .has_foot = {1, 1}};
    seat.foot[LIMBER_LEFT] = transform_mul(place, (transform){{-0.15f, 0.2f, -0.55f}, turned(VEC3_RIGHT, 30)});
    seat.foot[LIMBER_RIGHT] = transform_mul(place, (transform){{0.15f, -0.05f, -0.4f}, QUAT_IDENTITY});
    return seat;
}

static void assert_seated(const limber_seat *seat) {
    assert_below(distance(play.joint[LIMBER_BONE_HIPS], seat->hips.position), 1 * MM);
    assert_below(degrees_between(play.world[LIMBER_BONE_HIPS], seat->hips.rotation), 0.1);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone foot = limb_bone(LIMBER_BONE_LEFT_FOOT, side);
        assert_below(distance(play.joint[foot], seat->foot[side].position), 1 * MM);
        assert_below(degrees_between(play.world[foot], seat->foot[side].rotation), 0.1);
    }
}

Test(carried, a_seat_takes_the_hips_and_feet_from_any_stance_with_no_step) {
    for (int run = 0; run < 12; run++) {
        scene_restart(&play);
        scene_hold(&play, scene_standing(&play), 0.2);
        if (run % 3 == 1)
            scene_glide(&play, worn_moved(play.worn, (vec3){0, -0.4f, 0}, 0), 0.6);
        for (int frame = 0; run % 3 == 2 && (frame < 60 || play.report.foot_flags[LIMBER_LEFT]); frame++)
            scene_frame(&play, walking_at(frame / 90.0));
        int quarters = run / 3;
        transform place = {vec3_flat(play.worn.at[HEADSET].position), turned(VEC3_UP, 90 * (float)quarters)};
        limber_seat seat = seat_in(place);
        play.controls.seat = &seat;
        scene_control(&play);
        play.steps[LIMBER_LEFT] = play.steps[LIMBER_RIGHT] = 0;
        scene_glide(
            &play,
            worn_moved(scene_standing(&play), vec3_add(place.position, (vec3){0, -0.43f, 0}), 90 * (float)quarters),
            0.5);
        assert_seated(&seat);
        scene_hold(&play, play.worn, 1);
        assert_seated(&seat);
        assert_below(distance(play.report.camera.position, play.worn.at[HEADSET].position), 0.02);
        assert_above(play.joint[LIMBER_BONE_LEFT_LOWER_LEG].y, 0.45);
        cr_assert_eq(play.steps[LIMBER_LEFT] + play.steps[LIMBER_RIGHT], 0);
        cr_assert_eq(play.report.posture, LIMBER_POSTURE_SITTING);

        play.controls.seat = NULL;
        scene_control(&play);
        play.fastest = 0;
        scene_glide(&play, worn_moved(play.worn, (vec3){0, 0.43f, 0}, 0), 1);
        scene_hold(&play, play.worn, 1.5);
        assert_below(play.fastest, 0.05);
        cr_assert_eq(play.report.posture, LIMBER_POSTURE_STANDING);
    }
}

Test(carried, a_seat_at_30_metres_a_second_holds_its_pose) {
    worn seated = worn_moved(scene_standing(&play), (vec3){0, -0.43f, 0}, 0);
    limber_play_space space = {TRANSFORM_IDENTITY, 1};
    limber_seat seat = seat_in(space.pose);
    play.more.play_space = &space;
    play.controls.seat = &seat;
    scene_control(&play);
    scene_hold(&play, seated, 1);
    scene calm = play;
    for (int frame = 1; frame < 270; frame++) {
        space.pose = (transform){{0, 0, (float)frame / -3}, turned(VEC3_UP, (float)frame)};
        seat = seat_in(space.pose);
        scene_control(&play);
        scene_frame(&play, in_world(seated, &space));
        assert_carried(&calm, &space, 1 * MM);
    }
}

Test(carried, neither_climbing_nor_starting_in_a_seat_changes_the_users_size) {
    scene_set(&play, "scale.mode", 0);
    worn standing = scene_standing(&play);
    limber_play_space space = {TRANSFORM_IDENTITY, 1};
    play.more.play_space = &space;
    play.ground = (limber_ground[]){{0, VEC3_UP}, {0, VEC3_UP}};
    for (int frame = 0; frame < 600; frame++) {
        space.pose.position.y = ramp((float)frame, 90, 150);
        scene_frame(&play, in_world(standing, &space));
    }
    assert_near(play.report.scale, 1, 0.005);

    scene_restart(&play);
    limber_seat seat = seat_in(TRANSFORM_IDENTITY);
    play.controls.seat = &seat;
    scene_control(&play);
    scene_hold(&play, worn_moved(standing, (vec3){0, 0.55f - scene_rest_pose(&play).hips.y, 0}, 0), 1);
    assert_near(play.report.scale, 1, 0.005);
}
