// The camera bone, height, eye offset and forward axis, by what they do to a body under a headset.
#include "rig/rig_check.h"

typedef struct stance {
    vec3 joint[LIMBER_BONE_COUNT];
} stance;

static const vec3 CAMERA = {0, 1.68f, 0.14f};

static skeleton body_with_camera(void) {
    skeleton body = skeleton_mannequin();
    skeleton_add(&body, "View", "head", CAMERA);
    skeleton_add(&body, "Ground", "head", VEC3_ZERO);
    skeleton_roll_axes(&body, &(dice){6});
    return body;
}

// A user whose eyes are 1.5 m up stands at the origin, with the left hand out ahead.
static stance stand(const skeleton *body, limber_rig_options options) {
    options.size = sizeof options;
    limber_rig *rig = skeleton_rig(body, &options);
    limber_body *solver = NULL;
    cr_assert_eq(limber_body_create(rig, NULL, &solver, NULL), LIMBER_OK);
    limber_device devices[] = {
        {.size = sizeof *devices, .role = LIMBER_ROLE_HEAD, .pose = {{0, 1.5f, 0}, QUAT_IDENTITY}},
        {.size = sizeof *devices, .role = LIMBER_ROLE_LEFT_HAND, .pose = {{-0.2f, 1.1f, -0.25f}, QUAT_IDENTITY}},
    };
    for (int frame = 0; frame < 400; frame++) {
        limber_input input = {.size = sizeof input, .device_count = 2, .devices = devices, .time = frame / 90.0};
        cr_assert_eq(limber_body_update(solver, &input, NULL), LIMBER_OK);
    }
    stance made;
    place_joints(rig, limber_body_get_pose(solver), made.joint);
    limber_body_destroy(solver);
    limber_rig_destroy(rig);
    return made;
}

Test(options, the_camera_bone_is_what_goes_to_the_headset) {
    skeleton body = body_with_camera();
    vec3 head = skeleton_find(&body, "head")->position;
    stance plain = stand(&body, (limber_rig_options){0});
    stance viewed = stand(&body, (limber_rig_options){.camera_node = "View"});
    assert_below(distance(plain.joint[LIMBER_BONE_HEAD], (vec3){0, head.y, 0.085f}), MM);
    assert_below(distance(viewed.joint[LIMBER_BONE_HEAD], (vec3){0, head.y, CAMERA.z - head.z}), MM);
    // The user is now fitted to a taller avatar, so the same hand is higher.
    assert_near(viewed.joint[LIMBER_BONE_LEFT_HAND].y - plain.joint[LIMBER_BONE_LEFT_HAND].y, 0.07 * 1.1 / 1.5, 5 * MM);
}

Test(options, an_eye_offset_overrides_the_camera_bone_and_may_be_zero) {
    skeleton body = body_with_camera();
    const vec3 offsets[] = {{0.02f, 0.1f, -0.2f}, {0, 0, 0}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        stance is =
            stand(&body, (limber_rig_options){.camera_node = "View", .has_eye_offset = 1, .eye_offset = offsets[i]});
        assert_below(distance(is.joint[LIMBER_BONE_HEAD], (vec3){-offsets[i].x, 1.545f, -offsets[i].z}), MM);
    }
}

Test(options, a_height_overrides_the_camera_bones_and_carries_the_whole_body) {
    skeleton body = body_with_camera();
    stance plain = stand(&body, (limber_rig_options){.camera_node = "View"});
    static const float heights[] = {1.5f, 1.65f, 1.9f};
    for (size_t i = 0; i < COUNT_OF(heights); i++) {
        stance is =
            stand(&body, (limber_rig_options){.camera_node = "View", .has_eye_height = 1, .eye_height = heights[i]});
        static const limber_bone bones[] = {LIMBER_BONE_HEAD, LIMBER_BONE_HIPS, LIMBER_BONE_LEFT_FOOT};
        for (size_t k = 0; k < COUNT_OF(bones); k++)
            assert_near(is.joint[bones[k]].y - plain.joint[bones[k]].y, heights[i] - CAMERA.y, 5 * MM);
    }
}

Test(options, any_forward_axis_gives_the_same_stance_and_its_opposite_swaps_the_arms) {
    static const limber_facing by_quarter[] = {LIMBER_FACING_POSITIVE_Z, LIMBER_FACING_POSITIVE_X,
                                               LIMBER_FACING_NEGATIVE_Z, LIMBER_FACING_NEGATIVE_X};
    skeleton body = skeleton_mannequin();
    stance plain = stand(&body, (limber_rig_options){0});
    for (int quarter = 0; quarter < 4; quarter++) {
        stance is = stand(&body, (limber_rig_options){.facing = by_quarter[quarter]});
        for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
            assert_below(distance(is.joint[bone], plain.joint[bone]), 0.1 * MM);
        limber_rig_options opposite = {.size = sizeof opposite, .facing = by_quarter[(quarter + 2) % 4]};
        limber_rig *rig = skeleton_rig(&body, &opposite);
        cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_LEFT_HAND), "rightHand");
        limber_rig_destroy(rig);
        skeleton_transform(&body, quat_about(VEC3_UP, PI / 2), 1);
    }
}

Test(options, what_cannot_be_meant_is_refused) {
    static const limber_vertex stray = {.node = -1};
    static const struct {
        limber_rig_options options;
        const char *words;
    } cases[] = {
        {{.camera_node = "Nowhere"}, "\"Nowhere\""},
        {{.camera_node = "Ground"}, "no higher than the hips"},
        {{.has_eye_offset = 1, .eye_offset = {0, 7, -9}}, "within 2.94 m"},
        {{.has_eye_offset = 1, .eye_offset = {NAN, 0, 0}}, "eye offset"},
        {{.has_eye_height = 1, .eye_height = 170}, "from 1.1"},
        {{.has_eye_height = 1, .eye_height = NAN}, "above 0"},
        {{.has_girth = 1, .girth.arm_radius = NAN}, "girth"},
        {{.vertex_count = 1}, "vertices is NULL"},
        {{.vertex_count = 1, .vertices = &stray}, "vertex 0 is on node -1"},
        {{.twist = 3}, "limber_twist"},
    };
    skeleton body = body_with_camera();
    limber_node nodes[MOST_JOINTS];
    skeleton_nodes(&body, nodes);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        limber_rig_options options = cases[i].options;
        options.size = sizeof options;
        limber_rig *rig = NULL;
        limber_error error = {0};
        cr_assert_eq(limber_rig_create(nodes, (size_t)body.count, &options, &rig, &error), LIMBER_ERROR_ARGUMENT);
        cr_assert(!rig && strstr(error.message, cases[i].words), "%s", error.message);
    }
}
