#include "io/files.h"

static const limber_format formats[] = {LIMBER_FORMAT_BVH, LIMBER_FORMAT_VRMA, LIMBER_FORMAT_GLB};

static void assert_round_trips(limber_avatar *avatar) {
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        assert_below(round_trip_error(avatar, formats[i]), 0.05 * MM);
    limber_avatar_destroy(avatar);
}

static buffer written(const char *text, limber_format format, const double *times, size_t count) {
    limber_avatar *avatar = load_text(text);
    buffer file = write_dance(avatar, format, times, count);
    limber_avatar_destroy(avatar);
    return file;
}

static skeleton awkward_body(void) {
    dice dice = {3};
    skeleton body = small_body();
    skeleton_lower_arms(&body, 40);
    skeleton_insert_helpers(&body, &dice);
    skeleton_roll_axes(&body, &dice);
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
    return body;
}

Test(writer, every_format_reads_back_to_the_same_joints) {
    skeleton body = awkward_body();
    assert_round_trips(load_text(sample_bvh("")));
    assert_round_trips(load_text(sample_gltf(&body, true, "")));
    skeleton_reparent(&body, "leftFoot", "root");
    assert_round_trips(load_text(sample_gltf(&body, false, vrm_1_extension(""))));
}

Test(writer, real_avatars_read_back_to_the_same_joints) {
    const char *const names[] = {"avatars/mannequiny.glb",
                                 "avatars/valid_f_cm.glb",
                                 "avatars/cesium_man.glb",
                                 "avatars/vrm0_minimal.vrm",
                                 "avatars/vrm0_godette.vrm",
                                 "avatars/vrma_idle_loop.vrma",
                                 "bvh/accad.bvh",
                                 "avatars/AnimationLibrary_Godot_Standard.gltf"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        limber_avatar *avatar = NULL;
        assert_ok(limber_avatar_load_file(shared_file(text_of("data/%s", names[i])), NULL, &avatar, &error));
        assert_round_trips(avatar);
    }
}

Test(glb, the_avatar_is_kept_and_its_data_packed) {
    skeleton body = small_body();
    const char *more =
        ",\"extras\":{\"kept\": [1.50]},\"animations\":[{\"name\":\"old\"}],"
        "\"buffers\":[{\"uri\":\"data:;base64,YWJj\"},{\"byteLength\":64},{\"uri\":\"data:;base64,ZGVmZw==\"}],"
        "\"bufferViews\":[{\"buffer\":2,\"byteOffset\":1,\"byteLength\":3},{\"buffer\":1,\"byteLength\":64,"
        "\"extensions\":{\"EXT_meshopt_compression\":{\"buffer\":2,\"byteLength\":4,\"count\":9}}}],"
        "\"images\":[{\"name\":\"skin\",\"uri\":\"data:image/png;base64,iVBORw==\"},{\"uri\":\"gone.png\"}]";
    buffer file = written(sample_gltf(&body, false, more), LIMBER_FORMAT_GLB, (const double[]){0}, 1);
    const json *root = json_of_glb(file);
    cr_assert(span_starts_with(find(root, "extras")->source, "{\"kept\": [1.50]}"));
    cr_assert(lb_json_is(find(root, "animations/0/name"), "old"));
    cr_assert_eq(lb_json_count(find(root, "animations")), 2);

    cr_assert(span_starts_with(view_in_glb(file, 0), "efg"));
    cr_assert_eq(whole_at(root, "bufferViews/1/buffer"), 1);
    cr_assert_eq(whole_at(root, "buffers/1/byteLength"), 64);
    const json *compressed = find(root, "bufferViews/1/extensions/EXT_meshopt_compression");
    cr_assert_eq(whole_at(compressed, "buffer"), 0);
    cr_assert_eq(whole_at(compressed, "byteOffset"), 4);
    cr_assert_eq(whole_at(compressed, "count"), 9);

    cr_assert(span_starts_with(view_in_glb(file, whole_at(root, "images/0/bufferView")), "\x89PNG"));
    cr_assert(lb_json_is(find(root, "images/0/mimeType"), "image/png"));
    cr_assert_null(find(root, "images/0/uri"));
    cr_assert(lb_json_is(find(root, "images/1/uri"), "gone.png"));
}

Test(glb, only_bones_are_animated_and_they_lose_their_matrices) {
    skeleton body = awkward_body();
    const json *root = json_of_glb(written(sample_gltf(&body, true, ""), LIMBER_FORMAT_GLB, (const double[]){0, 1}, 2));
    cr_assert_eq(lb_json_count(find(root, "animations/0/channels")), BODY_BONE_COUNT + 1);
    for (int32_t i = 0; i < body.count; i++)
        cr_assert_eq(find(root, text_of("nodes/%d/matrix", i)) != NULL, i >= BODY_BONE_COUNT);
}

Test(glb, times_rise_as_floats_from_zero_and_match_their_bounds) {
    const double times[] = {10, 1010, 1010.000001, 1010.000002};
    buffer file = written(sample_bvh(""), LIMBER_FORMAT_GLB, times, COUNT_OF(times));
    uint32_t input = whole_at(json_of_glb(file), "animations/0/samplers/0/input");
    float most = 0;
    cr_assert_eq(float_in_glb(file, input, 0), 0);
    for (size_t i = 1; i < COUNT_OF(times); i++)
        assert_above(float_in_glb(file, input, i), float_in_glb(file, input, i - 1));
    lb_json_floats(find(json_of_glb(file), text_of("accessors/%u/max", input)), &most, 1);
    cr_assert_eq(most, float_in_glb(file, input, 3));
    assert_near(most, 1000, 0.001);
}

Test(glb, quaternions_keep_their_sign_from_key_to_key) {
    const double whole_turn = acos(-1) / 2; // Of the dance's hips, which then have the other sign.
    buffer file = written(sample_bvh(""), LIMBER_FORMAT_GLB, (const double[]){0.1, 0.2 + whole_turn}, 2);
    uint32_t output = whole_at(json_of_glb(file), "animations/0/samplers/1/output");
    double dot = 0;
    for (size_t i = 0; i < 4; i++)
        dot += float_in_glb(file, output, i) * float_in_glb(file, output, i + 4);
    assert_above(dot, 0.9);
}

Test(vrma, it_rests_in_a_t_pose_and_moves_only_the_hips) {
    skeleton body = skeleton_mannequin();
    skeleton_lower_arms(&body, 40);
    skeleton_transform(&body, quat_about(VEC3_UP, PI), 1);
    const json *root =
        json_of_glb(written(sample_gltf(&body, false, ""), LIMBER_FORMAT_VRMA, (const double[]){0, 1}, 2));
    const json *bones = find(root, "extensions/VRMC_vrm_animation/humanoid/humanBones");
    cr_assert(lb_json_is(find(root, "extensions/VRMC_vrm_animation/specVersion"), "1.0"));
    cr_assert_eq(lb_json_count(bones), LIMBER_BONE_COUNT - 2);
    cr_assert_null(find(bones, "leftEye"));

    float hand[3] = {0};
    lb_json_floats(find(root, text_of("nodes/%u/translation", whole_at(bones, "leftHand/node"))), hand, 3);
    assert_below(distance((vec3){hand[0], hand[1], hand[2]}, (vec3){0.25f, 0, 0}), 0.01 * MM);
    const json *channels = find(root, "animations/0/channels");
    cr_assert_eq(whole_at(channels, "0/target/node"), whole_at(bones, "hips/node"));
    for (uint32_t i = 0; i < lb_json_count(channels); i++)
        cr_assert(lb_json_is(find(lb_json_at(channels, i), "target/path"), i == 0 ? "translation" : "rotation"));
}

// A player gives the avatar's bones the file's rotations as they are, so its rest must need none.
Test(vrma, a_vrms_own_rest_is_its_t_pose) {
    skeleton body = small_body();
    skeleton_lower_arms(&body, 6);
    limber_avatar *avatar = load_text(sample_gltf(&body, false, vrm_1_extension("")));
    limber_pose rest;
    limber_rig_get_rest_pose(limber_avatar_get_rig(avatar), &rest);
    const json *root = json_of_glb(write_still(avatar, LIMBER_FORMAT_VRMA, &rest));
    cr_assert_eq(lb_json_count(find(root, "animations/0/channels")), 2);
    limber_avatar_destroy(avatar);
}

static int32_t refuse_bytes(void *context, const void *bytes, size_t count) {
    (void)context;
    (void)bytes;
    return count > 0 ? -1 : 0;
}

Test(writer, bad_frames_and_a_full_disk_are_reported) {
    limber_avatar *avatar = load_text(sample_bvh(""));
    limber_pose pose = dance(avatar, 0);
    limber_pose broken = pose;
    broken.rotation[LIMBER_BONE_HEAD].x = NAN;
    limber_stream_out full = {refuse_bytes, NULL};
    limber_writer *writer = NULL;
    cr_assert_eq(limber_writer_create(avatar, 99, &full, &writer, NULL), LIMBER_ERROR_ARGUMENT);
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        assert_ok(limber_writer_create(avatar, formats[i], &full, &writer, &error));
        cr_assert_eq(limber_writer_finish(writer, NULL), LIMBER_ERROR_ARGUMENT);
        cr_assert_eq(limber_writer_add(writer, NAN, &pose, NULL), LIMBER_ERROR_ARGUMENT);
        assert_ok(limber_writer_add(writer, 1, &pose, &error));
        cr_assert_eq(limber_writer_add(writer, 1, &pose, NULL), LIMBER_ERROR_ARGUMENT);
        cr_assert_eq(limber_writer_add(writer, 2, &broken, NULL), LIMBER_ERROR_ARGUMENT);
        cr_assert_eq(limber_writer_finish(writer, NULL), LIMBER_ERROR_IO);
        cr_assert_eq(limber_writer_add(writer, 2, &pose, NULL), LIMBER_ERROR_ARGUMENT);
        limber_writer_destroy(writer);
    }
    limber_avatar_destroy(avatar);
}

Test(mannequin, it_has_every_bone_and_a_mesh_that_stands_on_the_floor) {
    limber_avatar *avatar = NULL;
    assert_ok(limber_avatar_create_mannequin(NULL, &avatar, &error));
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        cr_assert_eq(limber_rig_get_bone_node(limber_avatar_get_rig(avatar), bone), bone);
    const json *root = json_of_glb(write_dance(avatar, LIMBER_FORMAT_GLB, (const double[]){0}, 1));
    const json *shell =
        lb_json_at(find(root, "accessors"), whole_at(root, "meshes/0/primitives/0/attributes/POSITION"));
    float least[3] = {0};
    float most[3] = {0};
    cr_assert(lb_json_floats(find(shell, "min"), least, 3) && lb_json_floats(find(shell, "max"), most, 3));
    assert_near(least[1], 0, 2 * MM);
    assert_near(most[1], 1.72, 5 * MM);
    assert_near(most[0], -least[0], 1 * MM);
    assert_round_trips(avatar);
}
