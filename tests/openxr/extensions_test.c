// Trackers and bodies from the vendors' extensions.
#include "openxr/fixture.h"

#include <stdlib.h>

#define META "XR_FB_body_tracking XR_META_body_tracking_full_body"
#define PICO "XR_BD_body_tracking"
#define HTC "XR_HTC_body_tracking"

static void start(void) {
    prepare();
    unsetenv("XR_ENABLE_API_LAYERS"); // The layer of OpenXR 1.0.20 does not know these extensions' handles.
    fake.lacking_extension = "XR_HTCX_vive_tracker_interaction";
}

TestSuite(extensions, .init = start);

static void open_with(const char *extensions) {
    fake.further_extensions = extensions;
    open_source();
}

// ---- Monado's devices ----

Test(extensions, monados_trackers_come_by_serial_without_its_other_devices) {
    for (int has_both = 0; has_both < 2; has_both++) {
        fake.lacking_extension = has_both ? NULL : fake.lacking_extension;
        open_with("XR_MNDX_xdev_space");
        for (int frame = 0; frame < DANCE_FRAMES; frame += 10) {
            const limber_input *input = read_at((double)frame / RATE);
            cr_assert(input->device_count == 6 && count_with(input, LIMBER_ROLE_UNKNOWN) == 3);
            assert_at(device_named(input, "LHR-4").pose, stage_pose(&fake.stage, LIMBER_ROLE_HIPS, input->time));
            assert_at(device_named(input, "LHR-7").pose, stage_pose(&fake.stage, LIMBER_ROLE_RIGHT_FOOT, input->time));
        }
        cr_assert_null(limber_source_get_note(source, 0));
    }
    finish();
}

Test(extensions, monados_trackers_come_late_are_lost_and_outlast_focus_and_a_restart) {
    fake.stage.has[LIMBER_ROLE_HIPS] = false;
    open_with("XR_MNDX_xdev_space");
    cr_assert_eq(read_at(1)->device_count, 5);
    fake.stage.has[LIMBER_ROLE_HIPS] = true;
    fake.cleared[LIMBER_ROLE_LEFT_FOOT] = 0xF;
    cr_assert_eq(device_named(read_at(4), "LHR-6").flags, LIMBER_DEVICE_LOST);
    fake_set_state(XR_SESSION_STATE_VISIBLE);
    const limber_input *input = read_at(7);
    cr_assert(input->device_count == 6 && device_named(input, "LHR-4").flags == 0);
    fake.stage.is_down = true;
    cr_assert_eq(read_at(7.1)->device_count, 0);
    fake.stage.is_down = false;
    cr_assert_eq(device_named(read_at(9), "LHR-4").flags, 0);
    finish();
}

// ---- Bodies ----

static void assert_joints(const limber_input *input, uint32_t count, float weight) {
    cr_assert_eq(input->device_count, 3 + count);
    for (const limber_device *joint = input->devices + 3; joint < input->devices + input->device_count; joint++) {
        cr_assert(joint->flags == LIMBER_DEVICE_JOINT && joint->weight == weight &&
                  count_with(input, joint->role) == 1);
        assert_at(joint->pose, fake_joint(joint->role));
    }
}

Test(extensions, each_vendors_joints_come_in_limbers_axes) {
    const char *const vendors[] = {META, PICO, HTC};
    for (size_t i = 0; i < COUNT_OF(vendors); i++) {
        open_with(vendors[i]);
        assert_joints(read_at(1), 10, 1);
        fake.skeleton_changes++;
        assert_joints(read_at(2), 10, 1);
    }
    finish();
}

Test(extensions, a_headset_gives_as_much_of_the_body_as_it_has) {
    open_with("XR_FB_body_tracking");
    assert_joints(read_at(1), 6, 1);
    fake.has_partial_body = true;
    open_with(META);
    assert_joints(read_at(1), 6, 1);
    cr_assert_eq(count_with(read_at(2), LIMBER_ROLE_LEFT_FOOT), 0);
    open_with(PICO);
    assert_joints(read_at(1), 6, 1);
    cr_assert_eq(count_with(read_at(2), LIMBER_ROLE_LEFT_ELBOW), 0);
    open_with(HTC);
    assert_joints(read_at(1), 0, 0);
    finish();
}

Test(extensions, a_joints_weight_is_the_runtimes_confidence) {
    const char *const vendors[] = {META, HTC};
    for (size_t i = 0; i < COUNT_OF(vendors); i++) {
        fake.doubts_body = fake.sees_no_body = true;
        fake.cleared[LIMBER_ROLE_LEFT_KNEE] = 0;
        open_with(vendors[i]);
        assert_joints(read_at(1), 0, 0);
        fake.sees_no_body = false;
        assert_joints(read_at(2), 10, 0.5f);
        fake.cleared[LIMBER_ROLE_LEFT_KNEE] = XR_SPACE_LOCATION_POSITION_TRACKED_BIT;
        cr_assert_eq(device_with(read_at(3), LIMBER_ROLE_LEFT_KNEE).weight, 0.25f);
        fake.sees_no_body = true;
        cr_assert_eq(device_with(read_at(4), LIMBER_ROLE_HIPS).flags, LIMBER_DEVICE_JOINT | LIMBER_DEVICE_LOST);
    }
    finish();
}

Test(extensions, the_body_follows_a_headsets_joints_with_no_calibration) {
    open_with(PICO);
    wearer wearer = wearer_create();
    for (int frame = 0; frame < RATE; frame++)
        wearer_update(&wearer, read_at((double)frame / RATE));
    cr_assert_eq(wearer_role(&wearer, LIMBER_ROLE_HIPS).loss, LIMBER_LOSS_NONE);
    cr_assert_eq(wearer_role(&wearer, LIMBER_ROLE_HIPS).drive, LIMBER_DRIVE_TRACKED);
    wearer_destroy(&wearer);
    finish();
}
