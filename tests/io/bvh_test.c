#include "io/files.h"

#include <stdlib.h>

#define STANDING "0 96 0 0 0 0 0 0 0\n"

// The hips go to (1, 0.9, 2) and the left arm turns about X and then about its own Y, to point straight up.
#define REACHING "100 90 200 0 0 0 90 90 0\n"

static void assert_reaches(const char *text) {
    limber_avatar *avatar = load_text(text);
    assert_below(distance(place_in_clip(avatar, 0.5, LIMBER_BONE_HIPS), (vec3){1, 0.9f, 2}), 0.1 * MM);
    assert_below(distance(place_in_clip(avatar, 0.5, LIMBER_BONE_LEFT_HAND), (vec3){1.18f, 1.88f, 2}), 0.1 * MM);
    limber_avatar_destroy(avatar);
}

static const char *written_again(const char *text, const double *times, size_t count) {
    limber_avatar *avatar = load_text(text);
    buffer file = write_dance(avatar, LIMBER_FORMAT_BVH, times, count);
    limber_avatar_destroy(avatar);
    return as_text(&file);
}

static const char *without_channels(const char *text) {
    buffer kept = scratch();
    for (const char *line = text; strncmp(line, "MOTION", 6) != 0; line += strcspn(line, "\n") + 1) {
        line += strspn(line, "\t");
        if (strncmp(line, "CHANNELS", 8) != 0)
            lb_buffer_append(&kept, (span){line, strcspn(line, "\n") + 1});
    }
    return as_text(&kept);
}

Test(bvh, position_channels_replace_the_offset_and_rotations_apply_in_order) {
    assert_reaches(sample_bvh(STANDING REACHING));
    const char *other_order = sample_bvh(STANDING "100 90 200 0 0 0 90 45 0\n");
    assert_reaches(replace(other_order, "Xrotation Yrotation Zrotation", "Zrotation Xrotation Yrotation"));
}

Test(bvh, however_it_was_saved_it_reads_the_same) {
    const char *plain = sample_bvh(STANDING REACHING);
    assert_reaches(text_of("\xef\xbb\xbf\n%s\n\n", plain));
    assert_reaches(replace(replace(plain, "}\n", "}\r\n"), "{\n", "{\r"));
    assert_reaches(replace(plain, "\n{\n", " { "));
    assert_reaches(replace(replace(plain, "End Site", "END SITE"), "Xrotation", "xRotation"));
    assert_reaches(replace(plain, "Frames: 2", "Frames :99"));
    assert_reaches(replace(plain, ".", ","));
    assert_reaches(replace(plain, "JOINT Left", "JOINT Bip01 Left "));
    assert_reaches(replace(sample_bvh("0 96 0 0 0 0 18 35 0 0 0 0\n100 90 200 0 0 0\n18 35 0 90 90 0\n"), "CHANNELS 3",
                           "CHANNELS 6 Xposition Yposition Zposition"));
}

Test(bvh, a_file_without_frames_is_an_avatar_without_a_clip) {
    limber_avatar *avatar = load_text(sample_bvh(""));
    cr_assert_eq(limber_avatar_get_clip_count(avatar), 0);
    assert_near(info_of(avatar).upper_arm_length, 0.28, 0.1 * MM);
    limber_avatar_destroy(avatar);
    assert_has(refusal_of(sample_bvh("")), "no animation");
}

Test(bvh, errors_name_the_line) {
    const char *plain = sample_bvh(STANDING REACHING);
    assert_has(refusal_of(replace(plain, "0 96 0\nCH", "0 tall 0\nCH")),
               "line 4: expected a number, but found \"tall\"");
    assert_has(refusal_of(replace(plain, "Yposition", "Wposition")), "line 5: expected a channel");
    assert_has(refusal_of(replace(plain, "JOINT Spine", "BONE Spine")), "line 6: expected JOINT, End Site or }");
    assert_has(refusal_of(replace(plain, "Time: 0.5", "Time: 0")), "line 87: expected a Frame Time above 0");
    assert_has(refusal_of(sample_bvh(STANDING "1 2 3\n" STANDING)), "line 89: the frame does not have one number");
    assert_has(refusal_of(sample_bvh(STANDING "1 2 3")), "line 89: expected a number, but the file ends");
}

Test(bvh, output_keeps_the_avatars_hierarchy) {
    const char *original = replace(sample_bvh(STANDING), "JOINT Left", "JOINT Bip01 Left ");
    const char *written = written_again(original, (const double[]){0}, 1);
    cr_assert_str_eq(without_channels(written), without_channels(original));
    assert_has(written, "CHANNELS 3 Xrotation Yrotation Zrotation");
    assert_has(written, "Frames: 1\n");
}

Test(bvh, slightly_uneven_times_keep_their_own_poses) {
    const char *written = written_again(sample_bvh(STANDING), (const double[]){1, 1.26, 1.49, 1.75}, 4);
    assert_has(written, "Frames: 4\nFrame Time: 0.25\n100 ");
    assert_has(written, "\n126 ");
    assert_has(written, "\n149 ");
}

Test(bvh, dropped_frames_do_not_make_the_motion_drift) {
    const double times[] = {0, 0.1, 0.2, 0.3, 0.7, 0.8};
    limber_avatar *written = load_text(written_again(sample_bvh(STANDING), times, COUNT_OF(times)));
    limber_clip *clip = last_clip(written);
    cr_assert_eq(limber_clip_get_key_count(clip), COUNT_OF(times));
    assert_near(limber_clip_get_key_time(clip, 5), 0.8, 1e-8);
    for (int i = 0; i <= 8; i++)
        assert_near(place_in_clip(written, i / 10.0, LIMBER_BONE_HIPS).x, i / 10.0, 0.1 * MM);
    limber_clip_destroy(clip);
    limber_avatar_destroy(written);
}

Test(bvh, pauses_are_filled_and_leave_the_frame_time_as_it_was) {
    const double rates[] = {90, 30, 5}, pauses[] = {0.25, 3, 60};
    for (size_t k = 0; k < COUNT_OF(rates); k++) {
        double times[30];
        for (int i = 0, run = 0; i < 30; run = ++i / 10)
            times[i] = (i + run * round(pauses[k] * rates[k])) / rates[k];
        limber_avatar *written = load_text(written_again(sample_bvh(STANDING), times, COUNT_OF(times)));
        limber_clip *clip = last_clip(written);
        assert_near(limber_clip_get_key_time(clip, 1), 1 / rates[k], 1e-7);
        assert_near(limber_clip_get_key_count(clip), times[29] * rates[k] + 1, 0.01);
        for (int i = 0; i < 30; i++)
            assert_near(place_in_clip(written, times[i], LIMBER_BONE_HIPS).x, times[i], 0.1 * MM);
        limber_clip_destroy(clip);
        limber_avatar_destroy(written);
    }
}

Test(bvh, devices_on_their_own_clocks_do_not_multiply_the_frames) {
    const double times[] = {0, 0.0001, 0.0002, 0.02, 0.0201, 0.0202, 0.04, 0.0401, 0.0402};
    assert_has(written_again(sample_bvh(STANDING), times, COUNT_OF(times)), "Frames: 9\n");
}

Test(bvh, a_pause_of_days_is_refused_and_not_filled) {
    limber_avatar *avatar = load_text(sample_bvh(STANDING));
    limber_pose pose = dance(avatar, 0);
    buffer file = scratch();
    limber_stream_out stream = stream_into(&file);
    limber_writer *writer = NULL;
    assert_ok(limber_writer_create(avatar, LIMBER_FORMAT_BVH, &stream, &writer, &error));
    for (int i = 0; i < 5; i++)
        assert_ok(limber_writer_add(writer, i < 4 ? i / 60.0 : 1e6, &pose, &error));
    limber_error refusal;
    cr_assert_eq(limber_writer_finish(writer, &refusal), LIMBER_ERROR_FORMAT);
    assert_has(refusal.message, "pauses for 1000000 s");
    limber_writer_destroy(writer);
    limber_avatar_destroy(avatar);
}

Test(bvh, a_gltf_avatars_zero_pose_is_its_rest_pose_in_metres) {
    skeleton body = small_body();
    skeleton_lower_arms(&body, 40);
    skeleton rest = body;
    skeleton_roll_axes(&body, &(dice){1});
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
    const char *written = written_again(sample_gltf(&body, false, ""), (const double[]){0}, 1);
    char *at = strstr(strstr(written, "JOINT leftHand"), "OFFSET") + strlen("OFFSET");
    vec3 offset;
    offset.x = strtof(at, &at);
    offset.y = strtof(at, &at);
    offset.z = strtof(at, &at);
    vec3 wanted = vec3_sub(skeleton_find(&rest, "leftHand")->position, skeleton_find(&rest, "leftLowerArm")->position);
    assert_below(distance(offset, wanted), 0.01 * MM);
}

Test(bvh, names_become_single_words_that_differ) {
    skeleton body = small_body();
    skeleton_rename(&body, "neck", "首 }\\nneck");
    skeleton_rename(&body, "upperChest", "chest");
    const char *written = written_again(sample_gltf(&body, false, vrm_1_extension("")), (const double[]){0}, 1);
    assert_has(written, "JOINT 首___neck\n");
    assert_has(written, "JOINT chest\n");
    assert_has(written, "JOINT upperChest\n");
}

Test(bvh, names_that_mislead_give_way_to_vrms) {
    skeleton body = small_body();
    for (int32_t i = 0; i < body.count; i++)
        skeleton_rename(&body, limber_bone_name(i), text_of("n%d", i));
    limber_avatar *avatar = load_text(sample_gltf(&body, false, vrm_1_extension("")));
    assert_below(round_trip_error(avatar, LIMBER_FORMAT_BVH), 0.05 * MM);
    limber_avatar_destroy(avatar);
}

Test(bvh, every_rotation_order_is_read_as_it_is_stated) {
    static const char *const orders[] = {"XYZ", "XZY", "YXZ", "YZX", "ZXY", "ZYX"};
    static const float degrees[] = {30, -50, 70};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const char *axes = orders[i];
        const char *channels = text_of("%crotation %crotation %crotation", axes[0], axes[1], axes[2]);
        vec3 arm = {0.53f, 0, 0};
        for (int k = 2; k >= 0; k--) {
            vec3 axis = {(float)(axes[k] == 'X'), (float)(axes[k] == 'Y'), (float)(axes[k] == 'Z')};
            arm = quat_rotate(quat_about(axis, degrees[k] * DEGREES), arm);
        }
        const char *text = sample_bvh(STANDING "100 90 200 0 0 0 30 -50 70\n");
        limber_avatar *avatar = load_text(replace(text, "Xrotation Yrotation Zrotation", channels));
        vec3 wanted = vec3_add((vec3){1.18f, 1.35f, 2}, arm);
        assert_below(distance(place_in_clip(avatar, 0.5, LIMBER_BONE_LEFT_HAND), wanted), 0.1 * MM);
        limber_avatar_destroy(avatar);
    }
}

Test(bvh, what_an_editor_would_obey_is_kept_out_of_its_own_names) {
    // NOLINTNEXTLINE(misc-misleading-bidirectional)
    const char *original = replace(sample_bvh(STANDING), "JOINT Spine", "JOINT \x1b[2J\xe2\x80\xae\xc2\x85é Spine");
    assert_has(written_again(original, (const double[]){0}, 1), "JOINT _[2J__é Spine\n");
}
