// The OpenVR source, on the fake library.
#include "limber/openvr.h"
#include "openvr/fake.h"
#include "source/rehearsal.h"

#include <stdio.h>
#include <unistd.h>

static limber_source *source;
static limber_openvr_options chosen = {.size = sizeof chosen, .library = FAKE_LIBRARY};

static void start(void) {
    load_dance(&fake.stage);
    fake_equip();
}

static void close_source(void) {
    limber_source_destroy(source);
    source = NULL;
}

TestSuite(openvr, .init = start, .fini = close_source);

static void open_source(void) {
    close_source();
    assert_ok(limber_openvr_open(&chosen, NULL, &source, &error));
}

static const limber_input *read_at(double time) {
    const limber_input *input = NULL;
    fake.stage.time = time;
    assert_ok(limber_source_read(source, time, &input, &error));
    return input;
}

static void assert_hands_are_grips(const limber_input *input) {
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        limber_device hand = device_with(input, LIMBER_ROLE_LEFT_HAND + side);
        cr_assert_str_eq(hand.name, side == LIMBER_LEFT ? "KN-L" : "KN-R");
        assert_at(hand.pose, stage_hand(&fake.stage, side, LIMBER_HAND_POSE_GRIP, input->time));
    }
}

Test(openvr, it_gives_the_recording_with_serials_and_roles) {
    open_source();
    for (int frame = 0; frame < DANCE_FRAMES; frame += 20) {
        const limber_input *input = read_at((double)frame / RATE);
        cr_assert(input->device_count == 6 && !input->play_space);
        assert_hands_are_grips(input);
        assert_at(device_with(input, LIMBER_ROLE_HEAD).pose, stage_pose(&fake.stage, LIMBER_ROLE_HEAD, input->time));
        assert_at(device_named(input, "LHR-7").pose, stage_pose(&fake.stage, LIMBER_ROLE_RIGHT_FOOT, input->time));
        cr_assert_eq(device_named(input, "LHR-4").role, LIMBER_ROLE_HIPS);
        cr_assert_eq(device_named(input, "LHR-6").role, LIMBER_ROLE_LEFT_FOOT);
        cr_assert_eq(device_named(input, "LHR-7").role, LIMBER_ROLE_UNKNOWN);
    }
    close_source();
    cr_assert_not(fake.is_started);
}

Test(openvr, the_trigger_and_the_grip_curl_their_own_fingers) {
    open_source();
    fake_device *left = &fake.devices[AT_LEFT_HAND];
    left->has_buttons = true;
    cr_assert_null(read_at(0)->fingers[LIMBER_RIGHT]);
    limber_fingers loose = *read_at(0.1)->fingers[LIMBER_LEFT];
    left->trigger = 1;
    left->squeeze = 0.5f;
    assert_near(read_at(0.2)->fingers[LIMBER_LEFT]->curl[1], 1, 1e-6);
    assert_near(read_at(0.3)->fingers[LIMBER_LEFT]->curl[2], (loose.curl[2] + 1) / 2, 1e-6);
    left->squeeze = 0;
    left->is_gripped = true;
    assert_near(read_at(0.4)->fingers[LIMBER_LEFT]->curl[2], 1, 1e-6);
}

// As if OpenXR had given the same trackers in other axes when the calibration was taken.
Test(openvr, a_calibration_that_was_taken_in_other_axes_is_learned_again) {
    open_source();
    wearer before = wearer_create(), after = wearer_create();
    for (int frame = 0; frame < DANCE_FRAMES; frame++)
        wearer_update(&before, read_at((double)frame / RATE));
    limber_calibrator_set_calibration(after.calibrator, limber_calibrator_get_calibration(before.calibrator));
    for (int i = AT_HIPS; i <= AT_RIGHT_FOOT; i++)
        fake.devices[i].has_other_axes = true;
    open_source();
    for (int frame = 0; frame < DANCE_FRAMES; frame++)
        wearer_update(&after, read_at((double)frame / RATE));
    const limber_bone bones[] = {LIMBER_BONE_HIPS, LIMBER_BONE_LEFT_FOOT, LIMBER_BONE_RIGHT_FOOT};
    for (size_t i = 0; i < COUNT_OF(bones); i++) {
        transform was = wearer_bone(&before, bones[i]), is = wearer_bone(&after, bones[i]);
        assert_below(distance(was.position, is.position), 10 * MM);
        assert_below(degrees_between(was.rotation, is.rotation), 3);
    }
    wearer_destroy(&before);
    wearer_destroy(&after);
}

static const float POINTING[] = {0.9f, 0, 0.8f, 0.7f, 0.6f};

Test(openvr, a_skeleton_gives_each_fingers_curl_also_after_a_restart) {
    fake.devices[AT_RIGHT_HAND].curls = POINTING;
    fake.devices[AT_RIGHT_HAND].has_buttons = true;
    open_source();
    cr_assert_null(read_at(0)->fingers[LIMBER_LEFT]);
    cr_assert_arr_eq(read_at(0.1)->fingers[LIMBER_RIGHT]->curl, POINTING, sizeof POINTING);
    fake_queue(700);
    cr_assert_eq(read_at(0.2)->device_count, 0);
    cr_assert_arr_eq(read_at(2)->fingers[LIMBER_RIGHT]->curl, POINTING, sizeof POINTING);

    char folder[sizeof fake.manifest];
    (void)snprintf(folder, sizeof folder, "%.*s", (int)(strrchr(fake.manifest, '/') - fake.manifest), fake.manifest);
    cr_assert_eq(access(folder, F_OK), 0);
    close_source();
    cr_assert_neq(access(folder, F_OK), 0);
}

Test(openvr, a_joined_source_leaves_the_action_manifest_to_its_host) {
    VR_InitInternal(&(int32_t){0}, 3);
    chosen.is_joined = 1;
    open_source();
    cr_assert_eq(read_at(0)->device_count, 6);
    cr_assert(!*fake.manifest && !fake.has_updated_actions);
}

Test(openvr, every_rotation_survives_its_matrix) {
    open_source();
    dice dice = {1};
    for (int i = 0; i < 200; i++) {
        const quat half_turns[] = {{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0.6f, -0.8f, 0, 0}};
        transform *head = &fake.stage.frames[0].pose[LIMBER_ROLE_HEAD];
        head->rotation = i < 4 ? half_turns[i] : roll_rotation(&dice);
        transform got = device_with(read_at(0), LIMBER_ROLE_HEAD).pose;
        assert_at(got, *head);
    }
}

// `degrees` are about X, Y and Z, for the left controller.
static void hold(const char *type, vec3 origin, vec3 degrees) {
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        float mirror = side == LIMBER_LEFT ? 1 : -1;
        quat tilt = quat_mul(quat_about(VEC3_UP, mirror * degrees.y * DEGREES),
                             quat_about(VEC3_BACK, mirror * degrees.z * DEGREES));
        fake.grips[side] = (transform){{mirror * origin.x, origin.y, origin.z},
                                       quat_mul(quat_about(VEC3_RIGHT, degrees.x * DEGREES), tilt)};
        fake.devices[side == LIMBER_LEFT ? AT_LEFT_HAND : AT_RIGHT_HAND].controller_type = type;
    }
    open_source();
    assert_hands_are_grips(read_at(6));
}

Test(openvr, without_an_openxr_grip_component_the_grip_goes_by_the_controllers_type) {
    fake.grip_component = "handgrip";
    for (int pass = 0; pass < 2; pass++, fake.lacking_table = "IVRRenderModels") {
        hold("oculus_touch", (vec3){0.007f, -0.0018f, 0.102f}, (vec3){20.6f, 0, 0});
        hold("vive_controller", (vec3){0, -0.015f, 0.097f}, (vec3){5, 0, 0});
        hold("knuckles", (vec3){0, -0.015f, 0.13f}, (vec3){15.4f, -2.1f, 0.3f});
        cr_assert_null(limber_source_get_note(source, 0));
    }
}

Test(openvr, an_unknown_controller_is_taken_for_a_touch_with_a_note) {
    fake.grip_component = "handgrip";
    hold("next_years_controller", (vec3){0.007f, -0.0018f, 0.102f}, (vec3){20.6f, 0, 0});
    cr_assert_not_null(note_with(source, "grip"));
}

Test(openvr, only_a_good_result_is_tracked) {
    static const int32_t results[] = {1, 100, 101, 201, 300, 200};
    static const uint32_t flags[] = {3, 3, 3, 3, LIMBER_DEVICE_POSITION_LOST, 0};
    open_source();
    for (int i = 0; i < 6; i++) {
        fake.devices[AT_HIPS].result = results[i];
        cr_assert_eq(device_named(read_at(i), "LHR-4").flags, flags[i]);
    }
    fake.devices[AT_HIPS].is_invalid = true;
    cr_assert_eq(device_named(read_at(7), "LHR-4").flags, LIMBER_DEVICE_LOST);
}

Test(openvr, devices_come_go_and_change_their_roles) {
    open_source();
    read_at(5);
    fake.devices[40] = fake.devices[AT_RIGHT_FOOT];
    fake.devices[40].serial = "LHR-new";
    fake.devices[40].setting = "TrackerRole_RightKnee";
    fake.devices[AT_HIPS].is_off = true;
    const limber_input *input = read_at(5.01);
    cr_assert_eq(device_named(input, "LHR-new").role, LIMBER_ROLE_RIGHT_KNEE);
    cr_assert_eq(device_named(input, "LHR-4").flags, LIMBER_DEVICE_LOST);

    fake.devices[AT_HIPS].is_off = false;
    fake.devices[AT_LEFT_FOOT].setting = "TrackerRole_Chest";
    fake_queue(866);
    input = read_at(5.02);
    cr_assert(device_named(input, "LHR-6").role == LIMBER_ROLE_CHEST && device_named(input, "LHR-4").flags == 0);

    fake.devices[AT_LEFT_HAND].hand = 2;
    fake.devices[AT_RIGHT_HAND].hand = 1;
    input = read_at(5.03);
    cr_assert(device_named(input, "KN-L").role == LIMBER_ROLE_RIGHT_HAND && input->device_count == 7);
    cr_assert_eq(device_named(input, "KN-R").role, LIMBER_ROLE_LEFT_HAND);
}

Test(openvr, with_no_controller_a_tracker_may_be_held_in_the_hand) {
    fake.devices[AT_LEFT_HAND].device_class = 0;
    fake.devices[AT_HIPS].device_class = CONTROLLER;
    fake.devices[AT_HIPS].hand = 1;
    open_source();
    cr_assert_str_eq(device_with(read_at(1), LIMBER_ROLE_LEFT_HAND).name, "LHR-4");
}

// SteamVR makes the left foot's tracker a controller, turns its axes, and hands it the left controller's role.
static void check_change_of_class(limber_source *read_from) {
    wearer wearer = wearer_create();
    for (int frame = 0; frame < DANCE_FRAMES; frame++) {
        if (frame == 5 * RATE) {
            fake.devices[AT_LEFT_FOOT].device_class = CONTROLLER;
            fake.devices[AT_LEFT_FOOT].has_other_axes = true;
            fake.devices[AT_LEFT_FOOT].hand = 1;
            fake.devices[AT_LEFT_HAND].hand = 0;
        }
        const limber_input *input = NULL;
        fake.stage.time = (double)frame / RATE;
        quat before = wearer_bone(&wearer, LIMBER_BONE_LEFT_FOOT).rotation;
        assert_ok(limber_source_read(read_from, fake.stage.time, &input, &error));
        wearer_update(&wearer, input);
        if (frame < 4 * RATE)
            continue;
        if (wearer_role(&wearer, LIMBER_ROLE_LEFT_FOOT).drive != LIMBER_DRIVE_INFERRED) // It then takes steps.
            assert_below(degrees_between(before, wearer_bone(&wearer, LIMBER_BONE_LEFT_FOOT).rotation), 5);
        assert_hands_are_grips(input);
        cr_assert_eq(wearer_role(&wearer, LIMBER_ROLE_LEFT_HAND).loss, LIMBER_LOSS_NONE);
        cr_assert_eq(wearer_role(&wearer, LIMBER_ROLE_RIGHT_HAND).loss, LIMBER_LOSS_NONE);
        limber_tracker_info foot = wearer_tracker(&wearer, "LHR-6");
        cr_assert_eq(foot.role, LIMBER_ROLE_LEFT_FOOT);
        if (frame < 5.5 * RATE) // Its new mount is then found from movement.
            cr_assert_eq(foot.state, frame < 5 * RATE ? LIMBER_TRACKER_WORN : LIMBER_TRACKER_STALE, "frame %d", frame);
    }
    cr_assert_eq(wearer_tracker(&wearer, "LHR-7").state, LIMBER_TRACKER_WORN);
    cr_assert_not_null(note_with(read_from, "LHR-6"));
    wearer_destroy(&wearer);
}

Test(openvr, a_tracker_that_becomes_a_controller_takes_no_hand_and_goes_stale) {
    open_source();
    check_change_of_class(source);
    fake.devices[AT_LEFT_HAND].is_off = fake.devices[AT_RIGHT_HAND].is_invalid = true;
    cr_assert_eq(device_named(read_at(9), "LHR-6").flags, LIMBER_DEVICE_LOST);
}

Test(openvr, also_when_it_is_the_second_of_two_sources) {
    limber_source *empty = NULL, *merged = NULL;
    open_source();
    assert_ok(limber_source_create(NULL, NULL, &empty, &error));
    assert_ok(limber_source_create_merged(empty, source, NULL, NULL, &merged, &error));
    check_change_of_class(merged);
    limber_source_destroy(merged);
    limber_source_destroy(empty);
}

static bool moves_raw_space;

static const limber_input *read_dance(int frame, bool is_recentred) {
    if (frame == 0)
        open_source();
    if (is_recentred && frame == RECENTRE_FRAME) {
        if (moves_raw_space)
            fake.raw_origin = transform_mul(RECENTRE, fake.raw_origin);
        else
            fake.standing_origin = transform_mul(fake.standing_origin, RECENTRE);
        fake_queue(808);
    }
    return read_at((double)frame / RATE);
}

Test(openvr, a_recentre_is_no_motion) {
    check_recentring(read_dance);
}

Test(openvr, nor_is_one_that_a_driver_makes_in_the_raw_space) {
    moves_raw_space = true;
    check_recentring(read_dance);
}

Test(openvr, it_lets_steamvr_quit_and_comes_back_with_it) {
    open_source();
    read_at(1);
    fake.stage.is_down = true;
    for (int frame = 2 * RATE; frame < 4 * RATE; frame++)
        cr_assert(read_at((double)frame / RATE)->device_count == 0 && report_of(source).state == LIMBER_SOURCE_WAITING);
    cr_assert(fake.quits_acknowledged == 1 && !fake.is_started);

    fake.stage.is_down = false;
    fake_device hips = fake.devices[AT_HIPS];
    fake.devices[AT_HIPS] = fake.devices[AT_LEFT_HAND];
    fake.devices[AT_LEFT_HAND] = hips;
    const limber_input *input = read_at(5);
    cr_assert(input->device_count == 6 && fake.starts == 2);
    assert_hands_are_grips(input);
}

static limber_source_state play(double from, double to) {
    for (int frame = (int)(from * RATE); frame < to * RATE; frame++)
        read_at((double)frame / RATE);
    return report_of(source).state;
}

Test(openvr, it_notices_a_crash_and_comes_back_with_steamvr) {
    for (int drops_poses = 0; drops_poses <= 1; drops_poses++) {
        open_source();
        play(4, 4.5);
        fake.has_crashed = fake.stage.is_down = true;
        fake.crash_drops_poses = drops_poses;
        cr_assert_eq(play(4.5, 6.6), LIMBER_SOURCE_WAITING);
        fake.stage.is_down = false;
        cr_assert_eq(play(6.6, 7.7), LIMBER_SOURCE_RUNNING);
        assert_hands_are_grips(read_at(7.7));
    }
}

// Past the recording's end, the stage is exactly still.
Test(openvr, an_idle_steamvr_is_seldom_asked_and_loses_no_frame) {
    open_source();
    read_at(4);
    play(7, 8);
    cr_assert_eq(fake.starts, 1, "a host that has not read for a while is no crash");
    for (int frame = 0; frame < 25 * RATE; frame++)
        cr_assert_eq(read_at(1000 + (double)frame / RATE)->device_count, 6);
    cr_assert_eq(fake.starts, 4);

    close_source();
    VR_InitInternal(&(int32_t){0}, 3);
    chosen.is_joined = 1;
    open_source();
    cr_assert(play(1000, 1003) == LIMBER_SOURCE_RUNNING && fake.is_started && fake.starts == 5);
}

Test(openvr, joined_it_leaves_the_hosts_connection_and_events_alone) {
    int32_t code = 0;
    chosen.is_joined = 1;
    assert_refused(limber_openvr_open(&chosen, NULL, &source, &error), "has not started");
    VR_InitInternal(&code, 3);
    open_source();
    fake_queue(700);
    cr_assert(read_at(1)->device_count == 6 && fake.events_taken == 0);
    fake.devices[AT_RIGHT_FOOT].setting = "TrackerRole_RightFoot";
    cr_assert_eq(device_named(read_at(2), "LHR-7").role, LIMBER_ROLE_RIGHT_FOOT);
    VR_ShutdownInternal();
    cr_assert_eq(read_at(3)->device_count, 0);
    VR_InitInternal(&code, 3);
    cr_assert_eq(read_at(4)->device_count, 6);
    close_source();
    cr_assert(fake.is_started);
}

Test(openvr, each_way_of_not_starting_says_what_to_do) {
    static const struct {
        int32_t code;
        const char *advice;
    } cases[] = {{121, "not running: start it"}, {100, "install"}, {108, "no headset"}, {999, "Something Else"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fake.init_error = cases[i].code;
        assert_refused(limber_openvr_open(&chosen, NULL, &source, &error), cases[i].advice);
    }
    fake.init_error = 0;
    fake.lacking_table = "IVRSystem";
    assert_refused(limber_openvr_open(&chosen, NULL, &source, &error), "IVRSystem_022");
    cr_assert_not(fake.is_started);
    chosen.library = "./no-such-library";
    assert_refused(limber_openvr_open(&chosen, NULL, &source, &error), "./no-such-library: cannot be opened");
}

Test(openvr, any_allocation_may_fail) {
    for (int refused = 1; refused <= 2; refused++) {
        meter meter = {.refuse_at = refused};
        limber_allocator allocator = allocator_on(&meter);
        limber_source_options options = {.size = sizeof options, .allocator = &allocator};
        assert_refused(limber_openvr_open(&chosen, &options, &source, &error), "memory");
        cr_assert(meter.live == 0 && !fake.is_started);
    }
}
