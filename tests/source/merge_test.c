// One source's trackers joined to another's head and hands.
#include "source/rehearsal.h"

// Where the second runtime's origin is in the room, which is the first's space.
#define SECOND_ORIGIN ((transform){{-0.7f, 0.04f, 2.1f}, {0, -0.9396926f, 0, 0.3420201f}})

static stage room;
static limber_source *first, *second, *merged;
static transform first_origin, second_origin;
static double second_lag;
static uint32_t first_hand_flags;

static void start(void) {
    load_dance(&room);
    first_origin = TRANSFORM_IDENTITY;
    second_origin = SECOND_ORIGIN;
    assert_ok(limber_source_create(NULL, NULL, &first, &error));
    assert_ok(limber_source_create(NULL, NULL, &second, &error));
    assert_ok(limber_source_create_merged(first, second, NULL, NULL, &merged, &error));
}

static void finish(void) {
    limber_source_destroy(merged);
    limber_source_destroy(second);
    limber_source_destroy(first);
}

TestSuite(merge, .init = start, .fini = finish);

static void push(limber_source *source, limber_role role, const char *name, double time, uint32_t flags) {
    transform origin = source == first ? first_origin : second_origin;
    limber_device device = {.size = sizeof device, .role = role, .name = name, .flags = flags};
    device.pose = transform_mul(transform_inverse(origin), stage_pose(&room, role, time));
    assert_ok(limber_source_push(source, &device, &error));
}

static const limber_input *read_merged(double time) {
    const limber_input *input = NULL;
    assert_ok(limber_source_read(merged, time, &input, &error));
    return input;
}

static const limber_input *play(int frame) {
    double time = (double)frame / RATE;
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++) {
        if (role < LIMBER_ROLE_HIPS)
            push(first, role, NULL, time, role == LIMBER_ROLE_HEAD ? 0 : first_hand_flags);
        if (room.has[role])
            push(second, role, room.serial[role], time - second_lag, 0);
    }
    return read_merged(time);
}

// Of the left foot, from where it was when the second source saw it.
static double foot_error(int frame) {
    vec3 foot = device_with(play(frame), LIMBER_ROLE_LEFT_FOOT).pose.position;
    return distance(transform_point(first_origin, foot),
                    stage_pose(&room, LIMBER_ROLE_LEFT_FOOT, (double)frame / RATE - second_lag).position);
}

Test(merge, the_headset_aligns_the_spaces_from_the_first_frame) {
    assert_below(foot_error(400), 0.05 * MM);
    const limber_input *input = play(401);
    cr_assert_eq(input->device_count, 6);
    cr_assert_null(device_with(input, LIMBER_ROLE_HEAD).name);
    cr_assert_null(device_with(input, LIMBER_ROLE_LEFT_HAND).name);
}

Test(merge, a_runtime_that_lags_by_50_ms_does_not_shake_the_trackers) {
    second_lag = 3.0 / RATE;
    for (int frame = 0; frame < DANCE_FRAMES; frame++)
        assert_below(foot_error(frame), 1 * MM);
}

Test(merge, begun_in_motion_it_settles_once_the_head_is_still) {
    second_lag = 3.0 / RATE;
    for (int frame = 300; frame < DANCE_FRAMES; frame++)
        assert_below(foot_error(frame), 30 * MM);
    for (int frame = DANCE_FRAMES; frame < DANCE_FRAMES + RATE; frame++)
        play(frame); // The stage holds its last pose.
    assert_below(foot_error(DANCE_FRAMES + RATE), 1 * MM);
}

Test(merge, either_may_recentre_whether_it_says_so_or_not) {
    for (int frame = 0; frame < DANCE_FRAMES; frame++) {
        if (frame == 250) {
            limber_source_recentre(first, &RECENTRE);
            first_origin = RECENTRE;
        }
        if (frame == 300)
            limber_source_recentre(second, &RECENTRE);
        if (frame == 300 || frame == 350)
            second_origin = transform_mul(second_origin, RECENTRE);
        assert_below(foot_error(frame), 0.1 * MM);
    }
    assert_at(play(DANCE_FRAMES)->play_space->pose, transform_inverse(RECENTRE));
}

Test(merge, the_second_stands_in_for_lost_hands) {
    play(400);
    first_hand_flags = LIMBER_DEVICE_LOST;
    const limber_input *input = play(401);
    cr_assert_eq(count_with(input, LIMBER_ROLE_RIGHT_HAND), 1);
    limber_device hand = device_with(input, LIMBER_ROLE_RIGHT_HAND);
    cr_assert_eq(hand.flags, 0);
    assert_at(hand.pose, stage_pose(&room, LIMBER_ROLE_RIGHT_HAND, 401.0 / RATE));
}

Test(merge, a_tracker_that_both_see_is_given_once) {
    push(first, LIMBER_ROLE_HIPS, "waist", 0, 0);
    push(first, LIMBER_ROLE_UNKNOWN, "/devices/htc/vive_trackerLHR-6", 0, 0);
    const limber_input *input = play(0);
    cr_assert_eq(input->device_count, 6);
    cr_assert_str_eq(device_with(input, LIMBER_ROLE_HIPS).name, "waist");
    cr_assert_eq(count_with(input, LIMBER_ROLE_LEFT_FOOT), 0);
}

Test(merge, a_host_may_say_how_the_spaces_lie) {
    limber_source_destroy(merged);
    assert_ok(limber_source_create_merged(first, second, &SECOND_ORIGIN, NULL, &merged, &error));
    limber_source_add_note(second, "From the second.");
    push(second, LIMBER_ROLE_HIPS, "LHR-4", 5, 0);
    transform hips = read_merged(5)->devices[0].pose;
    assert_at(hips, stage_pose(&room, LIMBER_ROLE_HIPS, 5));
    cr_assert_not_null(note_with(merged, "From the second."));
    limber_source *other = NULL;
    assert_refused(limber_source_create_merged(first, first, NULL, NULL, &other, &error), "two different");
    assert_refused(limber_source_create_merged(first, second, &(transform){.position.x = 1}, NULL, &other, &error),
                   "rotation");
}
