// What a glTF's meshes say of its rig, and what they must not.
#include "io/files.h"

static const char *mapped(const limber_avatar *avatar, limber_bone bone) {
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    limber_node node = {.size = sizeof node, .name = ""};
    (void)limber_rig_get_node(rig, limber_rig_get_bone_node(rig, bone), &node);
    return node.name;
}

// A skin uses small_body's joints, and one more node of this name is a mesh.
static limber_avatar *with_mesh_node(skeleton body, const char *name, const char *parent) {
    const char *joints = "0";
    for (int32_t i = 1; i < body.count; i++)
        joints = text_of("%s,%d", joints, i);
    skeleton_add(&body, name, parent, (vec3){0.8f, 1.4f, 0});
    const char *text = sample_gltf(&body, false, text_of(",\"meshes\":[{}],\"skins\":[{\"joints\":[%s]}]", joints));
    return load_text(replace(text, text_of("\"%s\",", name), text_of("\"%s\",\"mesh\":0,", name)));
}

Test(mesh, one_that_no_skin_uses_is_no_bone) {
    const struct {
        limber_bone bone;
        const char *joint, *mesh, *parent;
    } cases[] = {{LIMBER_BONE_LEFT_HAND, "Palm.L", "Hand.L", NULL},
                 {LIMBER_BONE_LEFT_HAND, "Palm.L", "Hand.L", "Palm.L"},
                 {LIMBER_BONE_LEFT_HAND, "Bone.7", "Hand.L", "hips"},
                 {LIMBER_BONE_LEFT_FOOT, "Bone.7", "Foot.L", NULL},
                 {LIMBER_BONE_HEAD, "Bone.7", "Head", "Bone.7"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        skeleton body = small_body();
        skeleton_rename(&body, limber_bone_name(cases[i].bone), cases[i].joint);
        limber_avatar *avatar = with_mesh_node(body, cases[i].mesh, cases[i].parent);
        cr_assert_str_eq(mapped(avatar, cases[i].bone), cases[i].joint, "case %zu", i);
        limber_avatar_destroy(avatar);
    }
    limber_avatar *avatar = with_mesh_node(small_body(), "Ring", "leftHand");
    cr_assert_str_empty(mapped(avatar, LIMBER_BONE_LEFT_RING_PROXIMAL));
    limber_avatar_destroy(avatar);
}

// Two opposite corners of a head that is 0.2 m tall, and a vertex of the hips that is far above it.
static const char *head_mesh(const char *attributes, const char *skins) {
    static const float data[] = {-0.1f, 0, -0.1f, 0.1f, 0.2f, 0.1f, 0, 3, 0,          // Places.
                                 0,     0, 0,     0,    1,    0,    0, 0, 1, 0, 0, 0, // Joints.
                                 1,     0, 0,     0,    0.4f, 0.6f, 0, 0, 1, 0, 0, 0};
    return text_of("%s,\"accessors\":[%s,%s,%s,%s],\"meshes\":[{\"primitives\":[{\"attributes\":{%s}}]}]%s",
                   embedded_data(data, sizeof data), float_accessor("VEC3", 0, 3), float_accessor("VEC4", 9, 3),
                   float_accessor("VEC4", 21, 3), float_accessor("VEC3", 0, 2), attributes, skins);
}

static vec3 eye_of(const char *text) {
    limber_avatar *avatar = load_text(text);
    vec3 eye = info_of(avatar).eye_offset;
    limber_avatar_destroy(avatar);
    return eye;
}

Test(mesh, estimated_eyes_stay_in_the_head) {
    skeleton body = small_body();
    skeleton_add(&body, "HeadTop_End", "head", vec3_add(skeleton_find(&body, "head")->position, (vec3){0, 0.8f, 0}));
    assert_above(eye_of(sample_gltf(&body, false, "")).y, 0.25);

    const char *rigid = sample_gltf(&body, false, head_mesh("\"POSITION\":3", ""));
    const char *skinned = sample_gltf(
        &body, false, head_mesh("\"POSITION\":0,\"JOINTS_0\":1,\"WEIGHTS_0\":2", ",\"skins\":[{\"joints\":[5,0]}]"));
    const vec3 eyes[] = {eye_of(replace(rigid, "\"head\",", "\"head\",\"mesh\":0,")),
                         eye_of(replace(skinned, "\"hips\",", "\"hips\",\"mesh\":0,\"skin\":0,"))};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        assert_near(eyes[i].y, 0.09, 0.02);
        assert_near(eyes[i].z, -0.085, 0.015);
    }
}

Test(mesh, a_stated_view_offset_wins_over_doubtful_eye_bones) {
    const struct {
        vec3 bones;
        const char *stated;
        limber_eye_source source;
    } cases[] = {{{0, 0.07f, 0.08f}, "0,0.06,0", LIMBER_EYE_FROM_BONES},
                 {{0, 0.06f, 0.02f}, "0,0.06,0", LIMBER_EYE_FROM_BONES},
                 {{0, 0.07f, 0.08f}, "0,0.09,0.1", LIMBER_EYE_FROM_BONES},
                 {{0, 0.03f, 0}, "0,0.06,0", LIMBER_EYE_FROM_OFFSET},
                 {{0, 0.06f, 0.02f}, "0,0.07,0.09", LIMBER_EYE_FROM_OFFSET},
                 {{0, -0.1f, 0.08f}, "0,0.07,0.09", LIMBER_EYE_FROM_OFFSET},
                 {{0, 0.4f, 0.08f}, "0,0.07,0.09", LIMBER_EYE_FROM_OFFSET}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        skeleton body = small_body();
        vec3 middle = vec3_add(skeleton_find(&body, "head")->position, cases[i].bones);
        skeleton_add(&body, "leftEye", "head", vec3_add_scaled(middle, VEC3_RIGHT, 0.03f));
        skeleton_add(&body, "rightEye", "head", vec3_add_scaled(middle, VEC3_RIGHT, -0.03f));
        const char *extension = vrm_1_extension(text_of(",\"lookAt\":{\"offsetFromHeadBone\":[%s]}", cases[i].stated));
        extension = replace(extension, "\"hips\":", "\"leftEye\":{\"node\":22},\"rightEye\":{\"node\":23},\"hips\":");
        limber_avatar *avatar = load_text(sample_gltf(&body, false, extension));
        cr_assert_eq(info_of(avatar).eye_source, cases[i].source, "case %zu", i);
        limber_avatar_destroy(avatar);
    }
}

Test(mesh, an_avatar_is_written_with_no_motion_and_new_motion_gets_a_name_of_its_own) {
    limber_avatar *sources[] = {NULL, load_text(sample_bvh("0 96 0 0 0 0 0 0 0\n"))};
    assert_ok(limber_avatar_create_mannequin(NULL, &sources[0], &error));
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        buffer file = scratch();
        limber_stream_out stream = stream_into(&file);
        assert_ok(limber_avatar_write_glb(sources[i], &stream, &error));
        cr_assert_null(find(json_of_glb(file), "animations"));
        cr_assert_eq(find(json_of_glb(file), "buffers") != NULL, i == 0);
        limber_avatar_destroy(sources[i]);
        for (int round = 0; round < 2; round++) {
            limber_avatar *avatar = load_bytes(span_of_buffer(&file));
            limber_pose pose = dance(avatar, 0);
            file = write_still(avatar, LIMBER_FORMAT_GLB, &pose);
            limber_avatar_destroy(avatar);
        }
        cr_assert(lb_json_is(find(json_of_glb(file), "animations/0/name"), "Limber"));
        cr_assert(lb_json_is(find(json_of_glb(file), "animations/1/name"), "Limber 2"));
    }
}
