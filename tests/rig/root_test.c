// A root that the skin is weighted to travels with the body.
#include "rig/rig_check.h"

static transform place_of(const limber_rig *rig, const transform *locals, int32_t node) {
    transform place;
    cr_assert_eq(limber_attach_to_node(rig, locals, info_of(rig).node_count, node, NULL, &place), LIMBER_OK);
    return place;
}

static int32_t root_of(const limber_rig *rig) {
    int32_t node;
    assert_ok(limber_rig_find_node(rig, "root", &node, &error));
    return node;
}

// The rest pose, turned and far from the origin.
static limber_pose far_pose(const limber_rig *rig) {
    limber_pose pose = *lb_rig_rest_pose(rig);
    transform by = {{30, 4, -20}, quat_about(VEC3_UP, 2)};
    pose.hips = transform_point(by, pose.hips);
    pose.rotation[LIMBER_BONE_HIPS] = quat_mul(by.rotation, pose.rotation[LIMBER_BONE_HIPS]);
    return pose;
}

// A vertex that is weighted to both the root and a foot is then where it was modelled.
static void assert_root_keeps_its_place_by_the_foot(const limber_rig *rig, const transform *locals) {
    transform rest[MOST_JOINTS];
    for (uint32_t i = 0; i < info_of(rig).node_count; i++) {
        limber_node node = {.size = sizeof node};
        limber_rig_get_node(rig, (int32_t)i, &node);
        rest[i] = node.rest;
    }
    int32_t foot = limber_rig_get_bone_node(rig, LIMBER_BONE_LEFT_FOOT), root = root_of(rig);
    transform modelled = transform_mul(transform_inverse(place_of(rig, rest, foot)), place_of(rig, rest, root));
    transform posed = transform_mul(transform_inverse(place_of(rig, locals, foot)), place_of(rig, locals, root));
    assert_below(distance(posed.position, modelled.position), 0.1 * MM);
    assert_below(degrees_between(posed.rotation, modelled.rotation), 0.01);
}

static void assert_root_is_carried(const limber_rig *rig) {
    size_t count = info_of(rig).node_count;
    limber_pose pose = far_pose(rig), read;
    transform locals[MOST_JOINTS];
    assert_poses_carry_over(rig);
    assert_ok(limber_rig_write_locals(rig, &pose, locals, count));
    assert_root_keeps_its_place_by_the_foot(rig, locals);

    assert_ok(limber_rig_write_locals(rig, lb_rig_rest_pose(rig), locals, count));
    assert_ok(limber_rig_apply_locals(rig, &pose, locals, count));
    assert_root_keeps_its_place_by_the_foot(rig, locals);
    assert_ok(limber_rig_read_locals(rig, locals, count, &read));
    assert_below(distance(read.hips, pose.hips), 0.1 * MM);

    assert_ok(limber_rig_write_locals_fixed_root(rig, &pose, locals, count));
    assert_below(vec3_length(place_of(rig, locals, root_of(rig)).position), 0.1 * MM);
    assert_ok(limber_rig_read_locals(rig, locals, count, &read));
    assert_below(distance(read.hips, pose.hips), 0.1 * MM);
}

Test(root, a_named_root_is_carried_whatever_its_axes_and_whatever_hangs_from_it) {
    dice dice = {1};
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.root_node = "root";
    for (int variant = 0; variant < 6; variant++) {
        skeleton body = skeleton_mannequin();
        skeleton_insert_root(&body, roll_rotation(&dice), variant % 2 ? 0.01f : 1);
        if (variant >= 3)
            skeleton_reparent(&body, "leftFoot", "root");
        limber_rig *rig = skeleton_rig(&body, &options);
        assert_root_is_carried(rig);
        limber_rig_destroy(rig);
    }
}

Test(root, a_name_that_is_not_above_the_hips_is_refused) {
    skeleton body = skeleton_mannequin();
    limber_node nodes[MOST_JOINTS];
    skeleton_nodes(&body, nodes);
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.root_node = "head";
    limber_rig *rig;
    limber_error error;
    cr_assert_eq(limber_rig_create(nodes, (size_t)body.count, &options, &rig, &error), LIMBER_ERROR_ARGUMENT);
    assert_has(error.message, "no node above the hips");
}

Test(root, a_file_carries_its_root_only_if_it_has_weights) {
    limber_avatar *weighted, *unweighted;
    assert_ok(limber_avatar_load_file(shared_file("data/avatars/ue_sintel.glb"), NULL, &weighted, &error));
    assert_ok(limber_avatar_load_file(shared_file("data/avatars/ue_male.glb"), NULL, &unweighted, &error));
    assert_root_is_carried(limber_avatar_get_rig(weighted));
    cr_assert_eq(lb_rig_skinned_root(limber_avatar_get_rig(unweighted)), LIMBER_NONE);
    limber_avatar_destroy(weighted);
    limber_avatar_destroy(unweighted);
}
