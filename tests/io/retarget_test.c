// Clips from one file's axes to another's.
#include "io/files.h"

// In clip space: the hips go 1 m ahead in a second, with the left arm held forward.
static limber_clip *made_up_clip(const limber_rig *rig, limber_root_motion root_motion) {
    limber_clip *own = NULL;
    limber_clip *made = NULL;
    assert_ok(limber_clip_create(rig, NULL, &own, &error));
    limber_pose pose;
    lb_pose_clear(&pose);
    pose.rotation[LIMBER_BONE_LEFT_UPPER_ARM] = quat_about(VEC3_UP, -PI / 2);
    for (int key = 0; key < 3; key++) {
        float time = key == 1 ? 0.31f : (float)key / 2;
        pose.hips = (vec3){0, 0.96f, -time};
        assert_ok(limber_clip_add_key(own, time, &pose, &error));
    }
    limber_retarget_options options = {sizeof options, root_motion, LIMBER_LIMBS_PARALLEL, 1, NULL};
    assert_ok(limber_clip_retarget(own, rig, &options, &made, &error));
    limber_clip_destroy(own);
    return made;
}

static limber_status write_clips(const limber_avatar *avatar, limber_format format, limber_root_motion root_motion,
                                 const char *const *names, buffer *file, limber_error *error) {
    limber_clip *clip = made_up_clip(limber_avatar_get_rig(avatar), root_motion);
    limber_stream_out stream = stream_into(file);
    limber_writer *writer = NULL;
    limber_status status = limber_writer_create(avatar, format, &stream, &writer, error);
    for (; *names && status == LIMBER_OK; names++)
        status = limber_writer_add_clip(writer, *names, clip, error);
    if (status == LIMBER_OK)
        status = limber_writer_finish(writer, error);
    limber_writer_destroy(writer);
    limber_clip_destroy(clip);
    return status;
}

static const char *const ONE[] = {"Reach", NULL};

// `ahead` and `up` are the file's.
static void assert_plays_in_its_own_axes(buffer file, vec3 ahead, vec3 up) {
    limber_avatar *avatar = load_bytes(span_of_buffer(&file));
    vec3 hips = place_in_clip(avatar, 0.5, LIMBER_BONE_HIPS);
    vec3 arm = vec3_sub(place_in_clip(avatar, 0.5, LIMBER_BONE_LEFT_HAND),
                        place_in_clip(avatar, 0.5, LIMBER_BONE_LEFT_UPPER_ARM));
    assert_near(vec3_dot(hips, ahead), 0.5, MM);
    assert_below(distance(vec3_normalize(arm), ahead), 1e-3);
    assert_above(vec3_dot(vec3_sub(place_in_clip(avatar, 0.5, LIMBER_BONE_HEAD), hips), up), 0.58);

    limber_rig *mannequin = NULL;
    limber_clip *read = last_clip(avatar);
    limber_clip *back = NULL;
    limber_pose pose;
    assert_ok(limber_rig_create_mannequin(NULL, &mannequin, &error));
    assert_ok(limber_clip_retarget(read, mannequin, NULL, &back, &error));
    limber_clip_sample(back, 0.5, &pose);
    assert_below(distance(pose.hips, (vec3){0, 0.96f, -0.5f}), 3 * MM);
    assert_below(degrees_between(pose.rotation[LIMBER_BONE_HIPS], QUAT_IDENTITY), 0.01);
    assert_below(degrees_between(pose.rotation[LIMBER_BONE_LEFT_UPPER_ARM], quat_about(VEC3_UP, -PI / 2)), 0.01);
    limber_clip_destroy(back);
    limber_clip_destroy(read);
    limber_rig_destroy(mannequin);
    limber_avatar_destroy(avatar);
}

Test(file_axes, any_up_facing_unit_and_origin_is_written_and_read_back) {
    const quat turns[] = {QUAT_IDENTITY, quat_about(VEC3_UP, PI), quat_about(VEC3_UP, PI / 2),
                          quat_about(VEC3_RIGHT, PI / 2)};
    for (size_t i = 0; i < 2 * COUNT_OF(turns); i++) {
        skeleton body = small_body();
        skeleton_lower_arms(&body, 40);
        for (int32_t joint = 0; i % 2 && joint < body.count; joint++) // Its origin is at its hips.
            body.joints[joint].position.y -= 0.96f;
        skeleton_transform(&body, turns[i / 2], i % 2 ? 100 : 1);
        limber_avatar *avatar = load_text(sample_gltf(&body, false, ""));
        for (limber_format format = LIMBER_FORMAT_BVH; format <= LIMBER_FORMAT_GLB; format++) {
            buffer file = scratch();
            assert_ok(write_clips(avatar, format, LIMBER_ROOT_MOTION_KEEP, ONE, &file, &error));
            quat turn = format == LIMBER_FORMAT_GLB ? turns[i / 2] : QUAT_IDENTITY;
            assert_plays_in_its_own_axes(file, quat_back(turn), quat_up(turn));
        }
        limber_avatar_destroy(avatar);
    }
}

// The hips' pose after a still clip has gone through a file and back into clip space.
static transform staged_hips(quat skeleton_turn, transform hips) {
    skeleton body = small_body();
    skeleton_transform(&body, skeleton_turn, 1);
    limber_avatar *avatar = load_text(sample_gltf(&body, false, ""));
    limber_pose pose;
    lb_pose_clear(&pose);
    pose.hips = hips.position;
    pose.rotation[LIMBER_BONE_HIPS] = hips.rotation;
    buffer file = write_still(avatar, LIMBER_FORMAT_GLB, &pose);
    limber_avatar *written = load_bytes(span_of_buffer(&file));
    limber_clip *read = last_clip(written);
    limber_clip *made = NULL;
    assert_ok(limber_clip_retarget(read, limber_avatar_get_rig(written), NULL, &made, &error));
    limber_clip_sample(made, 0, &pose);
    limber_clip_destroy(made);
    limber_clip_destroy(read);
    limber_avatar_destroy(written);
    limber_avatar_destroy(avatar);
    return (transform){pose.hips, pose.rotation[LIMBER_BONE_HIPS]};
}

Test(file_axes, motion_that_stands_on_another_axis_than_its_skeleton_is_upright) {
    quat z_up = quat_about(VEC3_RIGHT, PI / 2);
    transform staged[] = {staged_hips(z_up, (transform){{0, 0.96f, 0}, QUAT_IDENTITY}),
                          staged_hips(QUAT_IDENTITY, (transform){{0, -1, 0.96f}, z_up})};
    for (size_t i = 0; i < COUNT_OF(staged); i++) {
        assert_above(quat_up(staged[i].rotation).y, 0.9999);
        assert_near(staged[i].position.y, 0.96, MM);
    }
    transform fallen = staged_hips(QUAT_IDENTITY, (transform){{0, 0.12f, 0.96f}, z_up});
    assert_near(quat_up(fallen.rotation).y, 0, 1e-3);
    assert_near(fallen.position.y, 0.12, MM);
}

static void assert_root_takes_the_travel(limber_avatar *avatar) {
    buffer file = scratch();
    limber_error refusal;
    cr_assert_neq(write_clips(avatar, LIMBER_FORMAT_VRMA, LIMBER_ROOT_MOTION_EXTRACT, ONE, &file, &refusal), LIMBER_OK);
    assert_has(refusal.message, "only a GLB");

    assert_ok(write_clips(avatar, LIMBER_FORMAT_GLB, LIMBER_ROOT_MOTION_EXTRACT, ONE, &file, &error));
    assert_plays_in_its_own_axes(file, VEC3_BACK, VEC3_UP);
    const json *root = json_of_glb(file);
    uint32_t hips = whole_at(root, "animations/0/samplers/0/output");
    size_t last = 3 * (size_t)(whole_at(root, text_of("accessors/%u/count", hips)) - 1);
    for (size_t axis = 0; axis < 3; axis++)
        assert_near(float_in_glb(file, hips, last + axis), float_in_glb(file, hips, axis), 1e-3);
    limber_avatar_destroy(avatar);
}

Test(file_axes, extracted_root_motion_goes_to_the_node_above_the_hips) {
    skeleton body = small_body();
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
    assert_root_takes_the_travel(load_text(sample_gltf(&body, false, "")));
}

Test(file_axes, an_avatar_with_no_node_above_its_hips_gets_one) {
    skeleton body = small_body();
    skeleton_transform(&body, QUAT_IDENTITY, 100);
    assert_root_takes_the_travel(load_text(sample_gltf(&body, false, "")));
}

Test(clip_names, a_glb_takes_several_and_no_two_read_back_alike) {
    skeleton body = small_body();
    limber_avatar *avatar = load_text(sample_gltf(&body, false, ""));
    const char *const names[] = {"Walk \"\xE6\xAD\xA9\"", "", "Run", "run", NULL};
    const char *const read[] = {names[0], "Clip 2", "Run", "run 4"};
    buffer file = scratch();
    limber_error refusal;
    cr_assert_neq(write_clips(avatar, LIMBER_FORMAT_BVH, LIMBER_ROOT_MOTION_KEEP, names, &file, &refusal), LIMBER_OK);
    assert_has(refusal.message, "holds one animation");
    assert_ok(write_clips(avatar, LIMBER_FORMAT_GLB, LIMBER_ROOT_MOTION_KEEP, names, &file, &error));
    limber_avatar *written = load_bytes(span_of_buffer(&file));
    for (uint32_t i = 0; i < COUNT_OF(read); i++)
        cr_assert_str_eq(limber_avatar_get_clip_name(written, i), read[i]);
    cr_assert_null(limber_avatar_get_clip_name(written, COUNT_OF(read)));
    limber_avatar_destroy(written);
    limber_avatar_destroy(avatar);
}
