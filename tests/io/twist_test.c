// Twist nodes in the files that are written.
#include "io/files.h"

static skeleton body_with_twist(void) {
    skeleton body = small_body();
    vec3 elbow = skeleton_find(&body, "leftLowerArm")->position, wrist = skeleton_find(&body, "leftHand")->position;
    skeleton_add(&body, "leftForeTwist", "leftLowerArm", vec3_middle(elbow, wrist));
    return body;
}

static limber_pose hand_rolled_80(const limber_avatar *avatar) {
    limber_pose pose;
    limber_rig_get_rest_pose(limber_avatar_get_rig(avatar), &pose);
    pose.rotation[LIMBER_BONE_LEFT_HAND] = quat_about(VEC3_RIGHT, 80 * DEGREES);
    return pose;
}

// The degrees by which a GLB of that pose turns the last node.
static double twist_in_glb(const char *gltf) {
    limber_avatar *avatar = load_text(gltf);
    limber_pose pose = hand_rolled_80(avatar);
    buffer glb = write_still(avatar, LIMBER_FORMAT_GLB, &pose);
    const json *animation = find(json_of_glb(glb), "animations/0"), *channels = find(animation, "channels");
    uint32_t last = info_of(avatar).node_count - 1;
    limber_avatar_destroy(avatar);
    for (uint32_t i = 0; i < lb_json_count(channels); i++) {
        if (whole_at(lb_json_at(channels, i), "target/node") != last)
            continue;
        uint32_t output = whole_at(animation, text_of("samplers/%u/output", (unsigned)i));
        return 2 * asin(fabs((double)float_in_glb(glb, output, 0))) / DEGREES;
    }
    return 0;
}

Test(twist, a_glb_has_the_twist_nodes_turn) {
    skeleton body = body_with_twist();
    assert_near(twist_in_glb(sample_gltf(&body, false, "")), 40, 0.01);
    assert_near(twist_in_glb(sample_gltf(&body, true, vrm_1_extension(""))), 40, 0.01);
}

Test(twist, a_vrms_roll_constraint_is_not_applied_twice) {
    skeleton body = body_with_twist();
    const char *constrained = text_of("\"leftForeTwist\",\"extensions\":{\"VRMC_node_constraint\":{\"constraint\":"
                                      "{\"roll\":{\"source\":%d,\"rollAxis\":\"X\",\"weight\":0.5}}}}",
                                      LIMBER_BONE_LEFT_HAND);
    const char *vrm = replace(sample_gltf(&body, false, vrm_1_extension("")), "\"leftForeTwist\"", constrained);
    assert_near(twist_in_glb(vrm), 0, 0.01);
}

Test(twist, a_bvh_has_it_too) {
    const char *twist = "JOINT LeftForeArmRoll\n{\nOFFSET 12.5 0 0\nEnd Site\n{\nOFFSET 5 0 0\n}\n}\nJOINT LeftHand";
    limber_avatar *avatar = load_text(replace(sample_bvh(""), "JOINT LeftHand", twist));
    limber_pose pose = hand_rolled_80(avatar);
    buffer file = write_still(avatar, LIMBER_FORMAT_BVH, &pose);
    assert_has(strstr(as_text(&file), "Frame Time"), " 0 -40 0 0 -80 0 "); // ZXY angles, facing +Z.
    assert_below(round_trip_error(avatar, LIMBER_FORMAT_BVH), 0.05 * MM);
    limber_avatar_destroy(avatar);
}
