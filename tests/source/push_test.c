// Poses that a host pushes, and recentres.
#include "source/rehearsal.h"

#include <math.h>

static stage room;
static limber_source *source;

static void start(void) {
    load_dance(&room);
    assert_ok(limber_source_create(NULL, NULL, &source, &error));
}

static void finish(void) {
    limber_source_destroy(source);
}

TestSuite(push, .init = start, .fini = finish);

static void push(limber_role role, const char *name, transform pose) {
    limber_device device = {.size = sizeof device, .role = role, .name = name, .pose = pose};
    assert_ok(limber_source_push(source, &device, &error));
}

static const limber_input *read_at(double time) {
    const limber_input *input = NULL;
    assert_ok(limber_source_read(source, time, &input, &error));
    return input;
}

Test(push, a_frame_has_the_newest_of_each_device_and_outlasts_later_pushes) {
    char name[] = "LHR-1";
    push(LIMBER_ROLE_HEAD, NULL, TRANSFORM_IDENTITY);
    push(LIMBER_ROLE_UNKNOWN, name, TRANSFORM_IDENTITY);
    name[4] = '2';
    push(LIMBER_ROLE_UNKNOWN, name, RECENTRE);
    push(LIMBER_ROLE_HEAD, NULL, RECENTRE);
    const limber_input *input = read_at(4.5);
    push(LIMBER_ROLE_HIPS, "other", TRANSFORM_IDENTITY);

    cr_assert(input->time == 4.5 && input->device_count == 3 && !input->play_space);
    cr_assert_null(device_with(input, LIMBER_ROLE_HEAD).name);
    assert_at(device_with(input, LIMBER_ROLE_HEAD).pose, RECENTRE);
    assert_at(device_named(input, "LHR-1").pose, TRANSFORM_IDENTITY);
    assert_at(device_named(input, "LHR-2").pose, RECENTRE);
    cr_assert_eq(read_at(4.6)->device_count, 1);
    cr_assert_eq(read_at(4.7)->device_count, 0);
}

Test(push, every_kind_of_hand_pose_comes_out_as_the_preferred_one) {
    limber_prefs *prefs = NULL;
    assert_ok(limber_prefs_create(NULL, &prefs, &error));
    assert_ok(limber_prefs_set(prefs, "hands.left.x", 0.1f, &error)); // This is the body's to add.
    for (int i = 0; i < 32; i++) {
        limber_hand_pose given = i % 4, wanted = i / 4 % 4;
        limber_side side = i / 16;
        assert_ok(limber_prefs_set(prefs, "hands.pose", (float)wanted, &error));
        limber_source_set_prefs(source, prefs);
        limber_device hand = {
            .size = sizeof hand, .role = LIMBER_ROLE_LEFT_HAND + side, .pose = stage_hand(&room, side, given, 6)};
        assert_ok(limber_source_push_hand(source, &hand, given, NULL, &error));
        transform got = read_at(i)->devices[0].pose;
        assert_at(got, stage_hand(&room, side, wanted, 6));
    }
    limber_prefs_destroy(prefs);
}

// A hand that circles at 1 m/s and turns at 170 degrees a second.
static transform circling_wrist(double time) {
    float angle = 3 * (float)time;
    return (transform){{0.33f * cosine(angle), 1.2f, 0.33f * sine(angle)}, quat_about(VEC3_UP, angle)};
}

// As on a real hand, each kind of pose is some way from where the others say that it is.
static transform disagreeing_pose(limber_hand_pose kind, double time) {
    const transform errors[] = {
        [LIMBER_HAND_POSE_GRIP] = {{0, 0.02f, 0.03f}, quat_about(VEC3_RIGHT, 30 * DEGREES)},
        [LIMBER_HAND_POSE_PALM] = {{0.02f, 0, -0.01f}, quat_about(VEC3_BACK, 12 * DEGREES)},
        [LIMBER_HAND_POSE_WRIST] = TRANSFORM_IDENTITY,
        [LIMBER_HAND_POSE_AIM] = {{0, -0.03f, 0}, quat_about(VEC3_UP, 10 * DEGREES)},
    };
    transform wrist = stage_hand(&room, LIMBER_LEFT, LIMBER_HAND_POSE_WRIST, 0);
    transform on_wrist = transform_mul(transform_inverse(wrist), stage_hand(&room, LIMBER_LEFT, kind, 0));
    return transform_mul(circling_wrist(time), transform_mul(errors[kind], on_wrist));
}

static void push_kind(limber_source *into, limber_hand_pose kind, transform pose, uint32_t flags) {
    limber_device hand = {.size = sizeof hand, .role = LIMBER_ROLE_LEFT_HAND, .pose = pose, .flags = flags};
    assert_ok(limber_source_push_hand(into, &hand, kind, NULL, &error));
}

// The left hand that the source gives, as seen from the true wrist. It is constant while the kind of pose is.
static transform read_error(double time, transform space) {
    transform hand = transform_mul(space, device_with(read_at(time), LIMBER_ROLE_LEFT_HAND).pose);
    return transform_mul(transform_inverse(circling_wrist(time)), hand);
}

static void assert_small_step(transform from, transform to) {
    assert_below(distance(from.position, to.position), 12 * MM);  // Of up to 8 cm in all.
    assert_below(degrees_between(from.rotation, to.rotation), 4); // Of some 30 in all, at 60 Hz.
}

Test(push, a_change_between_kinds_of_hand_pose_is_blended_and_then_exact) {
    int frame = 0;
    for (int i = 0; i < 16; i++) {
        limber_hand_pose from = i % 4, to = i / 4;
        transform steady[2], last = TRANSFORM_IDENTITY, space = TRANSFORM_IDENTITY;
        for (int end = 0; end < 2; end++) { // After a long gap there is nothing to blend from.
            frame += RATE;
            push_kind(source, end ? from : to, disagreeing_pose(end ? from : to, frame / (double)RATE), 0);
            last = steady[end] = read_error(frame / (double)RATE, space);
        }
        for (int step = 1; step <= RATE / 2; step++) {
            double time = ++frame / (double)RATE;
            limber_hand_pose kind = step < 5 ? from : to;
            if (step == 5 && i % 3 == 0) {
                space = RECENTRE;
                limber_source_recentre(source, &space);
            }
            push_kind(source, kind, transform_mul(transform_inverse(space), disagreeing_pose(kind, time)), 0);
            transform now = read_error(time, space);
            assert_small_step(last, now);
            last = now;
        }
        assert_at(last, steady[0]);
    }
}

Test(push, a_hand_that_changes_kind_at_every_sample_neither_shakes_nor_coasts_away) {
    transform last = TRANSFORM_IDENTITY;
    for (int frame = 0; frame < 3 * RATE; frame++) {
        limber_hand_pose kind = frame > 9 && frame % 2 ? LIMBER_HAND_POSE_WRIST : LIMBER_HAND_POSE_GRIP;
        transform given = disagreeing_pose(kind, fmin(frame, 10) / RATE);
        push_kind(source, kind, given, 0);
        transform now = read_at((double)frame / RATE)->devices[0].pose;
        if (frame > 11)
            assert_small_step(last, now);
        assert_below(distance(now.position, given.position), 0.12);
        last = now;
    }
}

Test(push, a_merged_source_blends_from_the_first_ones_wrist_to_the_second_ones_grip) {
    limber_source *first = source, *second = NULL;
    assert_ok(limber_source_create(NULL, NULL, &second, &error));
    assert_ok(limber_source_create_merged(first, second, &TRANSFORM_IDENTITY, NULL, &source, &error));
    transform last = TRANSFORM_IDENTITY;
    for (int frame = 0; frame < RATE; frame++) {
        double time = (double)frame / RATE;
        push_kind(first, LIMBER_HAND_POSE_WRIST, circling_wrist(time), frame < 9 ? 0 : LIMBER_DEVICE_LOST);
        push_kind(second, LIMBER_HAND_POSE_GRIP, disagreeing_pose(LIMBER_HAND_POSE_GRIP, time), 0);
        transform now = read_error(time, TRANSFORM_IDENTITY);
        if (frame > 0)
            assert_small_step(last, now);
        last = now;
    }
    transform grip = transform_mul(transform_inverse(circling_wrist(0)), disagreeing_pose(LIMBER_HAND_POSE_GRIP, 0));
    assert_at(last, grip);
    limber_source_destroy(first);
    limber_source_destroy(second);
}

Test(push, a_hand_that_is_flagged_as_a_wrist_is_converted) {
    limber_device hand = {.size = sizeof hand,
                          .role = LIMBER_ROLE_RIGHT_HAND,
                          .pose = stage_hand(&room, LIMBER_RIGHT, LIMBER_HAND_POSE_WRIST, 6),
                          .flags = LIMBER_DEVICE_WRIST};
    assert_ok(limber_source_push(source, &hand, &error));
    limber_device got = read_at(0)->devices[0];
    cr_assert_eq(got.flags, 0);
    assert_at(got.pose, stage_hand(&room, LIMBER_RIGHT, LIMBER_HAND_POSE_GRIP, 6));
}

Test(push, fingers_are_copied_and_outlast_a_slow_hand_but_not_a_gone_one) {
    transform joints[LIMBER_HAND_JOINT_COUNT] = {[25] = RECENTRE};
    limber_fingers fingers = {.size = sizeof fingers, .joints = joints};
    limber_device hand = {.size = sizeof hand, .role = LIMBER_ROLE_RIGHT_HAND, .pose = TRANSFORM_IDENTITY};
    assert_ok(limber_source_push_hand(source, &hand, LIMBER_HAND_POSE_WRIST, &fingers, &error));
    joints[25] = TRANSFORM_IDENTITY;
    const limber_input *input = read_at(1);
    cr_assert_null(input->fingers[LIMBER_LEFT]);
    assert_at(input->fingers[LIMBER_RIGHT]->joints[25], RECENTRE);
    cr_assert_not_null(read_at(1.05)->fingers[LIMBER_RIGHT]);
    cr_assert_null(read_at(1.5)->fingers[LIMBER_RIGHT]);
}

Test(push, what_is_wrong_is_refused_by_name) {
    char name[300] = {0};
    limber_device device = {.size = 4, .name = name};
    assert_refused(limber_source_push(source, &device, &error), "size");
    device.size = sizeof device;
    assert_refused(limber_source_push_hand(source, &device, LIMBER_HAND_POSE_GRIP, NULL, &error), "role");
    device.role = LIMBER_ROLE_LEFT_HAND;
    assert_refused(limber_source_push_hand(source, &device, 4, NULL, &error), "kind of hand pose");
    for (int i = 0; i < 64; i++) {
        name[i] = 'a';
        push(LIMBER_ROLE_UNKNOWN, name, TRANSFORM_IDENTITY);
    }
    assert_refused(limber_source_push(source, &device, &error), "64 devices");
    memset(name, 'a', 256);
    assert_refused(limber_source_push(source, &device, &error), "255 bytes");
    const limber_input *input = NULL;
    assert_refused(limber_source_read(source, NAN, &input, &error), "time");
    cr_assert_eq(read_at(0)->device_count, 64);
    limber_source *other = NULL;
    assert_refused(limber_source_create(&(limber_reader){.size = sizeof(limber_reader)}, NULL, &other, &error), "read");
}

Test(push, notes_are_kept_once_and_cut_between_characters) {
    char long_note[400] = {0};
    for (size_t i = 0; i < 398; i += 2)
        long_note[i] = '\xC3', long_note[i + 1] = '\xA9';
    for (int i = 0; i < 2; i++) {
        limber_source_add_note(source, "One.");
        limber_source_add_note(source, long_note);
    }
    cr_assert_str_eq(limber_source_get_note(source, 0), "One.");
    cr_assert_eq(strlen(limber_source_get_note(source, 1)), 254);
    cr_assert_null(limber_source_get_note(source, 2));
}

Test(push, a_source_is_one_allocation) {
    meter meter = {.refuse_at = 1};
    limber_allocator allocator = allocator_on(&meter);
    limber_source_options options = {.size = sizeof options, .allocator = &allocator};
    limber_source_destroy(source);
    assert_refused(limber_source_create(NULL, &options, &source, &error), "memory");
    assert_ok(limber_source_create(NULL, &options, &source, &error));
    push(LIMBER_ROLE_HEAD, "a", RECENTRE);
    read_at(0);
    cr_assert(meter.made == 2 && meter.live == 1);
    limber_source_destroy(source);
    source = NULL;
    cr_assert_eq(meter.live, 0);
}

static const transform *announced;

static const limber_input *push_dance(int frame, bool is_recentred) {
    if (frame == 0) {
        limber_source_destroy(source);
        assert_ok(limber_source_create(NULL, NULL, &source, &error));
    }
    if (is_recentred && frame == RECENTRE_FRAME)
        limber_source_recentre(source, announced);
    double time = (double)frame / RATE;
    transform space = is_recentred && frame >= RECENTRE_FRAME ? transform_inverse(RECENTRE) : TRANSFORM_IDENTITY;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        bool is_hand = role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND;
        transform pose = is_hand ? stage_hand(&room, role - LIMBER_ROLE_LEFT_HAND, LIMBER_HAND_POSE_GRIP, time)
                                 : stage_pose(&room, role, time);
        if (room.has[role])
            push(role, room.serial[role], transform_mul(space, pose));
    }
    return read_at(time);
}

Test(push, a_known_recentre_is_no_motion) {
    transform origin = RECENTRE;
    announced = &origin;
    check_recentring(push_dance);
}

Test(push, nor_is_one_that_only_the_head_shows) {
    check_recentring(push_dance);
}

Test(push, recentres_add_up_and_keep_the_new_floor) {
    transform raised = RECENTRE;
    raised.position.y = 0.2f;
    push(LIMBER_ROLE_HEAD, NULL, (transform){{0, 1.6f, 0}, QUAT_IDENTITY});
    limber_source_recentre(source, &raised);
    limber_source_recentre(source, &RECENTRE);
    const limber_input *input = read_at(0);
    transform first_space = transform_inverse(transform_mul(RECENTRE, RECENTRE));
    assert_at(input->play_space->pose, first_space);
    assert_below(distance(input->devices[0].pose.position, transform_point(first_space, (vec3){0, 1.4f, 0})),
                 0.01 * MM);
}
