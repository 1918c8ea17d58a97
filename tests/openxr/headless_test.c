// Limber alone in a headless session.
#include "openxr/fixture.h"

#include <criterion/redirect.h>
#include <math.h>
#include <stdlib.h>

TestSuite(headless, .init = prepare);

Test(headless, it_gives_the_recording_from_the_first_read) {
    open_source();
    for (int frame = 300; frame < 320; frame++) {
        const limber_input *input = read_at((double)frame / RATE);
        cr_assert(input->device_count == 6 && !input->fingers[LIMBER_LEFT]->joints && !input->play_space);
        assert_shows_stage(input, input->time);
        cr_assert_str_eq(device_with(input, LIMBER_ROLE_HIPS).name, "/devices/htc/vive_trackerLHR-4");
    }
    cr_assert_eq(report_of(source).state, LIMBER_SOURCE_RUNNING);
    cr_assert_null(limber_source_get_note(source, 0));
    finish();
}

Test(headless, a_loader_is_not_asked_for_a_version_that_it_would_complain_of) {
    unsetenv("XR_LOADER_DEBUG");
    unsetenv("XR_ENABLE_API_LAYERS"); // The validation layer prints too.
    cr_redirect_stderr();
    open_source();
    finish();
    (void)fclose(stderr);
    cr_assert_stderr_eq_str("");
}

Test(headless, the_trigger_and_the_grip_button_curl_their_own_fingers) {
    open_source();
    fake.left_trigger = 1;
    fake.left_squeeze = 0.5f;
    const limber_input *input = read_at(6);
    const float *left = input->fingers[LIMBER_LEFT]->curl, *right = input->fingers[LIMBER_RIGHT]->curl;
    assert_near(left[1], 1, 1e-6);
    assert_near(right[1], 0.55, 0.1);
    assert_near(left[3], (right[3] + 1) / 2, 1e-6);
    cr_assert(fake_is_bound("/interaction_profiles/htc/vive_controller", "/user/hand/right/input/squeeze/click"));
    cr_assert_not(fake_is_bound("/interaction_profiles/khr/simple_controller", "/user/hand/left/input/trigger/value"));
    finish();
}

static void check_grips_are_used(void) {
    open_source();
    transform truth = stage_hand(&fake.stage, LIMBER_LEFT, LIMBER_HAND_POSE_GRIP, 6);
    truth.position.x += FAKE_GRIP_ERROR;
    transform hand = device_with(read_at(6), LIMBER_ROLE_LEFT_HAND).pose;
    assert_at(hand, truth);
    finish();
}

Test(headless, without_the_palm_pose_it_takes_the_grip) {
    fake.lacking_extension = "XR_EXT_palm_pose";
    check_grips_are_used();
    fake.lacking_extension = NULL;
    fake.refused_path = "palm_ext";
    check_grips_are_used();
    fake.refused_path = NULL;
    fake.gives_grip_as_palm = true;
    check_grips_are_used();
}

Test(headless, grip_surface_serves_as_the_palm_pose) {
    fake.lacking_extension = "XR_EXT_palm_pose";
    fake.further_extensions = "XR_KHR_maintenance1";
    open_source();
    assert_shows_stage(read_at(6), 6);
    finish();
}

Test(headless, the_runtimes_name_is_read_without_a_session) {
    char name[8];
    setenv(FAKE_NAME_VARIABLE, "SteamVR/OpenXR", 1);
    assert_ok(limber_openxr_get_runtime_name(name, sizeof name, &error));
    cr_assert_str_eq(name, "SteamVR");
    cr_assert_null(fake_now.handle);
    fake.stage.is_down = true;
    assert_refused(limber_openxr_get_runtime_name(name, sizeof name, &error), "is not running");
    finish();
}

Test(headless, roles_that_are_advertised_but_refused_are_dropped_and_reported) {
    fake.refused_path = "_wrist";
    fake.other_refused_path = "_ankle";
    open_source();
    assert_shows_stage(read_at(6), 6);
    cr_assert_str_eq(limber_source_get_note(source, 0),
                     "The OpenXR runtime refused the tracker roles left_wrist, right_wrist, left_ankle, right_ankle.");
    finish();
}

Test(headless, with_no_trackers_to_be_had_it_points_to_openvr) {
    for (int i = 0; i < 2; i++) {
        fake.lacking_extension = i == 0 ? "XR_HTCX_vive_tracker_interaction" : NULL;
        fake.refused_path = "vive_tracker";
        open_source();
        cr_assert_eq(read_at(6)->device_count, 3);
        cr_assert_not_null(note_with(source, "OpenVR may show them"));
    }
    finish();
}

Test(headless, a_tracker_keeps_its_name_when_its_role_changes) {
    open_source();
    read_at(5);
    fake_set_tracker_role(LIMBER_ROLE_LEFT_FOOT, "left_ankle");
    fake_set_tracker_role(LIMBER_ROLE_HIPS, "left_foot");
    fake_set_tracker_role(LIMBER_ROLE_RIGHT_FOOT, "");
    const limber_input *input = read_at(6);
    cr_assert_eq(input->device_count, 5);
    limber_device hips = device_named(input, "/devices/htc/vive_trackerLHR-4");
    limber_device foot = device_named(input, "/devices/htc/vive_trackerLHR-6");
    cr_assert(hips.role == LIMBER_ROLE_LEFT_FOOT && foot.role == LIMBER_ROLE_UNKNOWN);
    assert_at(hips.pose, stage_pose(&fake.stage, LIMBER_ROLE_HIPS, 6));
    assert_at(foot.pose, stage_pose(&fake.stage, LIMBER_ROLE_LEFT_FOOT, 6));
    cr_assert_not_null(note_with(source, "has no role"));
    finish();
}

Test(headless, a_tracker_that_is_switched_on_later_has_its_name_at_once) {
    fake.stage.has[LIMBER_ROLE_HIPS] = false;
    open_source();
    cr_assert_eq(read_at(5)->device_count, 5);
    fake.stage.has[LIMBER_ROLE_HIPS] = true;
    cr_assert_str_eq(device_with(read_at(6), LIMBER_ROLE_HIPS).name, "/devices/htc/vive_trackerLHR-4");
    fake.stage.has[LIMBER_ROLE_HIPS] = false;
    cr_assert_eq(device_with(read_at(7), LIMBER_ROLE_HIPS).flags, LIMBER_DEVICE_LOST);
    finish();
}

Test(headless, valid_is_not_tracked_and_what_is_not_valid_is_not_read) {
    open_source();
    read_at(5);
    fake.cleared[LIMBER_ROLE_HEAD] = XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
    fake.cleared[LIMBER_ROLE_LEFT_HAND] =
        XR_SPACE_LOCATION_POSITION_TRACKED_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;
    fake.cleared[LIMBER_ROLE_HIPS] = XR_SPACE_LOCATION_POSITION_TRACKED_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
    fake.cleared[LIMBER_ROLE_LEFT_FOOT] = 0xF;
    const limber_input *input = read_at(6);
    cr_assert_eq(device_with(input, LIMBER_ROLE_HEAD).flags, LIMBER_DEVICE_POSITION_LOST);
    cr_assert_eq(device_with(input, LIMBER_ROLE_LEFT_HAND).flags, LIMBER_DEVICE_LOST);
    cr_assert_eq(device_with(input, LIMBER_ROLE_HIPS).flags, LIMBER_DEVICE_POSITION_LOST);
    cr_assert_eq(device_with(input, LIMBER_ROLE_LEFT_FOOT).flags, LIMBER_DEVICE_LOST);
    for (uint32_t i = 0; i < input->device_count; i++)
        cr_assert(isfinite(input->devices[i].pose.position.x + input->devices[i].pose.rotation.w));
    cr_assert_null(input->play_space);
    finish();
}

Test(headless, tracked_hands_give_their_wrists_and_curl_the_fingers) {
    fake.tracks_hands = fake.has_no_controllers = true;
    open_source();
    wearer wearer = wearer_create();
    for (int frame = 300; frame < 330; frame++) {
        const limber_input *input = read_at((double)frame / RATE);
        assert_shows_stage(input, input->time);
        wearer_update(&wearer, input);
    }
    const limber_pose *pose = limber_body_get_pose(wearer.body);
    quat left = limber_pose_get_rotation(pose, LIMBER_BONE_LEFT_MIDDLE_INTERMEDIATE);
    quat right = limber_pose_get_rotation(pose, LIMBER_BONE_RIGHT_MIDDLE_INTERMEDIATE);
    assert_below(degrees_between(left, quat_about(VEC3_BACK, 70 * DEGREES)), 3);
    assert_below(degrees_between(right, quat_about(VEC3_BACK, -70 * DEGREES)), 3);

    fake.tracks_hands = false;
    const limber_input *input = read_at(6);
    cr_assert(!input->fingers[LIMBER_LEFT] && device_with(input, LIMBER_ROLE_LEFT_HAND).flags == LIMBER_DEVICE_LOST);
    wearer_destroy(&wearer);
    finish();
}

Test(headless, out_of_focus_only_the_head_is_tracked) {
    fake.tracks_hands = true;
    open_source();
    read_at(5);
    fake_set_state(XR_SESSION_STATE_VISIBLE);
    const limber_input *input = read_at(6);
    cr_assert(report_of(source).state == LIMBER_SOURCE_UNFOCUSED && input->device_count == 6);
    for (uint32_t i = 0; i < input->device_count; i++)
        cr_assert_eq(input->devices[i].flags, input->devices[i].role == LIMBER_ROLE_HEAD ? 0 : LIMBER_DEVICE_LOST);
    fake_set_state(XR_SESSION_STATE_FOCUSED);
    assert_shows_stage(read_at(7), 7);
    finish();
}

// ---- Floors ----

Test(headless, a_stage_that_cannot_be_located_gives_way_to_the_local_floor) {
    unsetenv("XR_ENABLE_API_LAYERS"); // The layer of OpenXR 1.0.20 refuses this newer space.
    fake.stage_is_unlocatable = fake.has_local_floor = true;
    open_source();
    assert_shows_stage(read_at(6), 6);
    cr_assert_null(limber_source_get_note(source, 0));
    finish();
}

Test(headless, with_no_floor_it_guesses_one_keeps_it_through_a_recentre_and_takes_the_stage_when_it_can) {
    fake.stage_is_unlocatable = true;
    open_source();
    float height = stage_pose(&fake.stage, LIMBER_ROLE_HEAD, 1).position.y, guess = height - FAKE_LOCAL_HEIGHT + 1.6f;
    assert_near(device_with(read_at(1), LIMBER_ROLE_HEAD).pose.position.y, guess, 0.01 * MM);
    cr_assert_not_null(note_with(source, "no floor"));
    fake_recentre(XR_REFERENCE_SPACE_TYPE_LOCAL, 1.05, (transform){{1, -0.5f, 0}, QUAT_IDENTITY}, false);
    assert_near(device_with(read_at(1.1), LIMBER_ROLE_HEAD).pose.position.y, guess, 0.01 * MM);
    fake.stage_is_unlocatable = false;
    const limber_input *input = read_at(1.15);
    assert_shows_stage(input, 1.15);
    assert_at(input->play_space->pose, TRANSFORM_IDENTITY);
    finish();
}

static bool says_pose;

static const limber_input *read_dance(int frame, bool is_recentred) {
    if (frame == 0)
        open_source();
    if (is_recentred && frame == RECENTRE_FRAME - 3)
        fake_recentre(XR_REFERENCE_SPACE_TYPE_STAGE, (RECENTRE_FRAME - 0.5) / RATE, RECENTRE, says_pose);
    return read_at((double)frame / RATE);
}

Test(headless, a_recentre_of_the_stage_waits_for_its_time_and_is_no_motion) {
    says_pose = true;
    check_recentring(read_dance);
    finish();
}

Test(headless, also_when_the_runtime_does_not_say_where_to) {
    check_recentring(read_dance);
    assert_at(read_at(9)->play_space->pose, transform_inverse(RECENTRE));
    finish();
}

Test(headless, and_when_it_has_forgotten_the_old_space_too) {
    fake.forgets_old_space = true;
    check_recentring(read_dance);
    finish();
}

Test(headless, a_recentre_of_another_space_changes_nothing) {
    open_source();
    read_at(5);
    fake_recentre(XR_REFERENCE_SPACE_TYPE_LOCAL, 5.5, RECENTRE, true);
    cr_assert_null(read_at(6)->play_space);
    finish();
}

// ---- Coming and going ----

Test(headless, it_waits_for_a_runtime_that_has_gone_and_carries_on) {
    open_source();
    read_at(1);
    fake.stage.is_down = true;
    for (int frame = 2 * RATE; frame < 4 * RATE; frame++)
        cr_assert(read_at((double)frame / RATE)->device_count == 0 && report_of(source).state == LIMBER_SOURCE_WAITING);
    fake.stage.is_down = false;
    assert_shows_stage(read_at(5), 5);
    fake_set_state(XR_SESSION_STATE_LOSS_PENDING);
    cr_assert_eq(read_at(5.1)->device_count, 0);
    assert_shows_stage(read_at(6.5), 6.5);
    cr_assert_eq(fake.instances_made, 3);
    finish();
}

Test(headless, it_rests_while_the_session_is_stopped_and_ends_when_told_to_exit) {
    open_source();
    read_at(1);
    fake_set_state(XR_SESSION_STATE_STOPPING);
    cr_assert(read_at(2)->device_count == 0 && !fake_now.is_running);
    fake_set_state(XR_SESSION_STATE_READY);
    assert_shows_stage(read_at(5), 5);
    fake_set_state(XR_SESSION_STATE_EXITING);
    const limber_input *input = NULL;
    cr_assert_eq(limber_source_read(source, 6, &input, NULL), LIMBER_END);
    cr_assert_eq(limber_source_read(source, 9, &input, NULL), LIMBER_END);
    cr_assert_not_null(note_with(source, "asked its applications to exit"));
    finish();
}

Test(headless, each_way_of_not_starting_says_what_to_do) {
    fake.lacks_headset = true;
    assert_refused(limber_openxr_open(NULL, &source, &error), "sees no headset");
    fake.stage.is_down = true;
    assert_refused(limber_openxr_open(NULL, &source, &error), "is not running");
    fake.lacking_extension = "XR_MND_headless";
    assert_refused(limber_openxr_open(NULL, &source, &error), "lacks XR_MND_headless");
    finish();
}

Test(headless, any_allocation_may_fail_and_reading_makes_none) {
    meter meter = {0};
    limber_allocator allocator = allocator_on(&meter);
    limber_source_options options = {.size = sizeof options, .allocator = &allocator};
    for (int refused = 1; !source; refused++) {
        meter = (struct meter){.refuse_at = refused};
        limber_status status = limber_openxr_open(&options, &source, NULL);
        cr_assert(status == LIMBER_OK || (status == LIMBER_ERROR_MEMORY && meter.live == 0));
    }
    int made = meter.made;
    assert_shows_stage(read_at(5), 5);
    finish();
    cr_assert(meter.made == made && meter.live == 0);
}
