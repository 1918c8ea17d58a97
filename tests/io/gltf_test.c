#include "io/files.h"

static const char *plain_gltf(const char *more) {
    skeleton body = small_body();
    return sample_gltf(&body, false, more);
}

static vec3 eye_offset_of(const char *text) {
    limber_avatar *avatar = load_text(text);
    limber_rig_info info = info_of(avatar);
    limber_avatar_destroy(avatar);
    return info.eye_source == LIMBER_EYE_FROM_OFFSET ? info.eye_offset : VEC3_ZERO;
}

static skeleton facing_away(skeleton body) {
    for (int32_t i = 0; i < body.count; i++)
        body.joints[i].position = quat_rotate((quat){0, 1, 0, 0}, body.joints[i].position);
    return body;
}

Test(gltf, matrices_and_separate_transforms_give_the_same_body) {
    skeleton body = small_body();
    skeleton_roll_axes(&body, &(dice){1});
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
    limber_avatar *plain = load_text(plain_gltf(""));
    limber_pose pose = dance(plain, 1);
    for (int has_matrices = 0; has_matrices < 2; has_matrices++) {
        limber_avatar *avatar = load_text(sample_gltf(&body, has_matrices, ""));
        for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
            assert_below(distance(place_of(avatar, &pose, bone), place_of(plain, &pose, bone)), 0.1 * MM);
        limber_avatar_destroy(avatar);
    }
    limber_avatar_destroy(plain);
}

Test(gltf, damage_is_refused_with_its_place) {
    const char *text =
        plain_gltf(text_of(",\"skins\":[{\"joints\":[0,1]}]%s%s", embedded_data("data", 4), vrm_1_extension("")));
    const char *const cases[][3] = {
        {"\"children\":[5]", "\"children\":[22]", "nodes[4]: children[0] is not one of the file's 22 nodes"},
        {"\"children\":[5]", "\"children\":[5,2]", "nodes[4]: nodes[2] is a child of nodes[1] already"},
        {"\"children\":[5]", "\"children\":[5,0]", "the nodes form a cycle"},
        {"\"head\",\"translation\":[", "\"head\",\"translation\":[1,", "nodes[5]: its translation should be 3"},
        {"[0,1]", "[0,-1]", "skins[0]: joints[1] is not one"},
        {"\"node\":5", "\"node\":50", "the node of head is not one"},
        {"\"buffer\":0", "\"buffer\":1", "bufferViews[0]: its buffer is not one"},
        {"\"buffer\":0", "\"buffer\":0,\"byteOffset\":1", "bufferViews[0]: it runs past the 4 bytes"},
        {"base64,", "base64,*", "buffers[0]: character 38 of its data URI"},
        {"\"skins\":[", "\"skins\":[3,", "skins[0]: this should be an object"},
        {"\"2.0\"", "\"1.0\"", "not glTF 2"},
        {"{\"asset", "<{\"asset", "not a VRM, VRMA, GLB, glTF or BVH file"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_has(refusal_of(replace(text, cases[i][0], cases[i][1])), cases[i][2]);
}

static int32_t note_path(void *context, const char *path, const void **bytes, size_t *count) {
    *(const char **)context = text_of("%s", path);
    *bytes = "data";
    *count = 4;
    return strcmp(path, "missing.bin") == 0 ? -1 : 0;
}

// The path that the resolver was asked for, and then the message if loading fails.
static const char *resolving(const char *uri) {
    const char *text = plain_gltf(text_of(",\"buffers\":[{\"byteLength\":4,\"uri\":\"%s\"}]", uri));
    const char *asked = "";
    limber_avatar *avatar = NULL;
    limber_error error = {0};
    limber_avatar_load(text, strlen(text), &(limber_resolver){note_path, &asked}, NULL, &avatar, &error);
    limber_avatar_destroy(avatar);
    return text_of("%s|%s", asked, error.message);
}

Test(gltf, paths_are_decoded_and_stay_in_the_folder) {
    cr_assert_str_eq(resolving("./my%20data/caf%C3%A9..100%.bin"), "./my data/café..100%.bin|");
    cr_assert_str_eq(resolving("missing.bin"), "missing.bin|buffers[0]: \"missing.bin\" could not be read");
    const char *const outside[] = {"../a.bin", "b/../../a.bin", "%2e%2e%2fa.bin", "..\\\\a.bin",
                                   "/a.bin",   "C:a.bin",       "file:///a.bin",  "a.bin%00.png"};
    for (size_t i = 0; i < COUNT_OF(outside); i++) {
        cr_assert_eq(resolving(outside[i])[0], '|');
        assert_has(resolving(outside[i]), "outside the avatar's folder");
    }
    assert_has(refusal_of(plain_gltf(",\"buffers\":[{\"uri\":\"a.bin\"}]")), "no resolver");
}

Test(gltf, a_missing_file_is_named) {
    limber_avatar *avatar = NULL;
    limber_error error;
    cr_assert_eq(limber_avatar_load_file("no/such.vrm", NULL, &avatar, &error), LIMBER_ERROR_IO);
    assert_has(error.message, "no/such.vrm: ");
}

Test(vrm, version_0_names_its_thumbs_otherwise_and_keeps_the_first_of_two_entries) {
    skeleton body = facing_away(skeleton_mannequin());
    const char *more = ",{\"bone\":\"leftThumbProximal\",\"node\":25},{\"bone\":\"leftThumbIntermediate\",\"node\":26},"
                       "{\"bone\":\"leftThumbDistal\",\"node\":27},{\"bone\":\"head\",\"node\":24},"
                       "{\"bone\":\"jaw\",\"node\":-1}";
    limber_avatar *avatar = load_text(sample_gltf(&body, false, vrm_0_extension(more, "")));
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    for (limber_bone bone = LIMBER_BONE_LEFT_THUMB_METACARPAL; bone <= LIMBER_BONE_LEFT_THUMB_DISTAL; bone++)
        cr_assert_eq(limber_rig_get_bone_node(rig, bone), bone);
    cr_assert_eq(limber_rig_get_bone_node(rig, LIMBER_BONE_HEAD), LIMBER_BONE_HEAD);
    cr_assert_eq(limber_rig_get_bone_node(rig, LIMBER_BONE_JAW), LIMBER_NONE);
    limber_avatar_destroy(avatar);
}

Test(vrm, each_version_gives_the_same_eye_point) {
    const vec3 ahead_and_up = {0, 0.06f, -0.09f};
    const char *text = plain_gltf(vrm_1_extension(",\"lookAt\":{\"offsetFromHeadBone\":[0,0.06,0.09]}"));
    assert_below(distance(eye_offset_of(text), ahead_and_up), 0.1 * MM);

    skeleton body = facing_away(small_body());
    const char *eyes = ",\"firstPerson\":{\"firstPersonBone\":5,\"firstPersonBoneOffset\":{\"y\":0.06,\"z\":0.09}}";
    text = sample_gltf(&body, false, vrm_0_extension("", eyes));
    assert_below(distance(eye_offset_of(text), ahead_and_up), 0.1 * MM);

    const char *from_neck = replace(text, "Bone\":5", "Bone\":4");
    vec3 neck = vec3_sub(body.joints[LIMBER_BONE_NECK].position, body.joints[LIMBER_BONE_HEAD].position);
    assert_below(distance(eye_offset_of(from_neck), vec3_add(ahead_and_up, neck)), 0.1 * MM);
    assert_below(vec3_length(eye_offset_of(replace(from_neck, "0.06,\"z\":0.09", "0,\"z\":0"))), 1e-9);
}

// A skin that was bound in small_body's T-pose, scaled by `scale`.
static const char *bound_skin(float scale) {
    skeleton body = small_body();
    buffer matrices = scratch();
    const char *joints = "";
    for (int32_t i = 0; i < body.count; i++) {
        vec3 at = body.joints[i].position;
        const float inverse[] = {scale, 0, 0, 0, 0, scale, 0, 0, 0, 0, scale, 0, -at.x, -at.y, -at.z, 1};
        lb_buffer_append_floats(&matrices, inverse, COUNT_OF(inverse));
        joints = text_of("%s,%d", joints, i);
    }
    return text_of("%s,\"accessors\":[%s],\"skins\":[{\"inverseBindMatrices\":0,\"joints\":[%s]}]",
                   embedded_data(matrices.bytes, matrices.size), float_accessor("MAT4", 0, body.count), joints + 1);
}

Test(gltf, the_bind_pose_is_the_rest_pose_if_it_fits_the_skeleton) {
    skeleton posed = small_body();
    skeleton_lower_arms(&posed, 50);
    limber_avatar *bound = load_text(sample_gltf(&posed, false, bound_skin(1)));
    limber_avatar *misfit = load_text(sample_gltf(&posed, false, bound_skin(3)));
    assert_near(info_of(bound).arm_drop, 0, 0.01);
    assert_near(info_of(misfit).arm_drop, 50 * DEGREES, 0.01);
    assert_below(round_trip_error(bound, LIMBER_FORMAT_GLB), 0.05 * MM);
    limber_avatar_destroy(bound);
    limber_avatar_destroy(misfit);
}

Test(gltf, of_several_skins_the_largest_gives_the_bind_pose) {
    skeleton posed = small_body();
    skeleton_lower_arms(&posed, 50);
    const char *skins = replace(bound_skin(1), "\"skins\":[", "\"skins\":[{\"joints\":[5]},{\"joints\":[9,13]},");
    limber_avatar *avatar = load_text(sample_gltf(&posed, false, skins));
    assert_near(info_of(avatar).arm_drop, 0, 0.01);
    assert_below(round_trip_error(avatar, LIMBER_FORMAT_GLB), 0.05 * MM);
    limber_avatar_destroy(avatar);
}

Test(gltf, names_may_repeat_and_be_in_any_script) {
    const char *const names[] = {"Bone", "кость", "뼈 \\ud83e\\uddb4", ""};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        skeleton body = small_body();
        for (int32_t joint = 0; joint < body.count; joint++)
            memcpy(body.joints[joint].name, names[i], strlen(names[i]) + 1);
        for (int is_vrm = 0; is_vrm < 2; is_vrm++) {
            limber_avatar *avatar = load_text(sample_gltf(&body, false, is_vrm ? vrm_1_extension("") : ""));
            const limber_rig *rig = limber_avatar_get_rig(avatar);
            cr_assert_eq(limber_rig_get_bone_node(rig, LIMBER_BONE_LEFT_HAND), LIMBER_BONE_LEFT_HAND, "%s", names[i]);
            cr_assert_eq(limber_rig_get_bone_node(rig, LIMBER_BONE_RIGHT_FOOT), LIMBER_BONE_RIGHT_FOOT, "%s", names[i]);
            assert_below(round_trip_error(avatar, LIMBER_FORMAT_GLB), 0.05 * MM);
            assert_below(round_trip_error(avatar, LIMBER_FORMAT_VRMA), 0.05 * MM);
            limber_avatar_destroy(avatar);
        }
    }
}

Test(gltf, a_bone_that_holds_its_bind_pose_gets_one_key) {
    skeleton posed = small_body();
    skeleton_turn(&posed, "leftLowerArm", VEC3_UP, -60);
    limber_avatar *avatar = load_text(sample_gltf(&posed, false, bound_skin(1)));
    limber_pose rest;
    limber_rig_get_rest_pose(limber_avatar_get_rig(avatar), &rest);
    buffer file = write_still(avatar, LIMBER_FORMAT_GLB, &rest);
    const json *root = json_of_glb(file);
    cr_assert_eq(lb_json_count(find(root, "animations/0/channels")), 3);
    cr_assert_eq(whole_at(root, "animations/0/channels/2/target/node"), LIMBER_BONE_LEFT_LOWER_ARM);
    uint32_t output = whole_at(root, "animations/0/samplers/2/output");
    cr_assert_eq(whole_at(root, text_of("accessors/%u/count", output)), 1);
    assert_near(fabsf(float_in_glb(file, output, 3)), 1, 1e-6);
    limber_avatar_destroy(avatar);
}
