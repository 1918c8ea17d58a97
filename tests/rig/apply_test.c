// A pose laid over a host's own animation.
#include "rig/affine.h"
#include "rig/rig_check.h"

typedef struct host {
    skeleton body;
    limber_rig *rig;
    size_t count;
    transform animated[MOST_JOINTS], locals[MOST_JOINTS];
    limber_pose pose; // As read from `animated`.
} host;

// Helpers, both kinds of twist node, hair, a scaled root, a mirrored bone, and a foot that is not under its leg.
static skeleton awkward_body(void) {
    dice dice = {7};
    skeleton body = skeleton_mannequin();
    skeleton_remove(&body, "upperChest");
    skeleton_insert(&body, "helper", "chest");
    skeleton_insert(&body, "leftArmTwist", "leftLowerArm");
    skeleton_insert(&body, "leftForeTwist", "leftHand");
    skeleton_add(&body, "rightForeTwist", "rightLowerArm", skeleton_find(&body, "rightLowerArm")->position);
    skeleton_add(&body, "hair", "head", (vec3){0, 1.7f, -0.1f});
    skeleton_roll_axes(&body, &dice);
    skeleton_insert_root(&body, quat_about(VEC3_RIGHT, -PI / 2), 0.01f);
    skeleton_reparent(&body, "rightFoot", "root");
    skeleton_find(&body, "leftUpperLeg")->scale *= -1;
    return body;
}

static size_t index_of(host *game, const char *name) {
    return (size_t)(skeleton_find(&game->body, name) - game->body.joints);
}

// Every node is turned, and the root has wandered.
static void animate(host *game, skeleton body, uint32_t frees_neck) {
    dice dice = {11};
    limber_bone_override foot = {LIMBER_BONE_RIGHT_FOOT, "rightFoot"};
    limber_rig_options options = {
        .size = sizeof options, .overrides = &foot, .override_count = 1, .frees_neck = frees_neck};
    game->body = body;
    game->rig = skeleton_rig(&body, &options);
    game->count = (size_t)body.count;
    limber_node nodes[MOST_JOINTS];
    skeleton_nodes(&body, nodes);
    for (size_t i = 0; i < game->count; i++) {
        game->animated[i] = nodes[i].rest;
        game->animated[i].rotation = quat_mul(nodes[i].rest.rotation, quat_about(roll_direction(&dice), 0.5f));
        if (nodes[i].parent == LIMBER_NONE)
            game->animated[i].position.x += 3;
    }
    cr_assert_eq(limber_rig_read_locals(game->rig, game->animated, game->count, &game->pose), LIMBER_OK);
}

static void apply(host *game) {
    memcpy(game->locals, game->animated, sizeof game->locals);
    cr_assert_eq(limber_rig_apply_locals(game->rig, &game->pose, game->locals, game->count), LIMBER_OK);
}

// `names` has a space after each.
static void assert_only_these_changed(const host *game, const char *names) {
    for (size_t i = 0; i < game->count; i++) {
        const char *name = game->body.joints[i].name, *listed = strstr(names, name);
        // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c): the bits are the point.
        bool is_changed = memcmp(&game->locals[i], &game->animated[i], sizeof(transform)) != 0;
        cr_assert_eq(is_changed, listed && listed[strlen(name)] == ' ', "%s", name);
    }
}

static void assert_pose_is_shown(const host *game) {
    limber_pose shown;
    transform is[LIMBER_BONE_COUNT], wanted[LIMBER_BONE_COUNT];
    cr_assert_eq(limber_rig_read_locals(game->rig, game->locals, game->count, &shown), LIMBER_OK);
    limber_rig_locate_bones(game->rig, &shown, is, LIMBER_BONE_COUNT);
    limber_rig_locate_bones(game->rig, &game->pose, wanted, LIMBER_BONE_COUNT);
    assert_below(distance(shown.hips, game->pose.hips), 0.01 * MM);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (lb_rig_rest_body(game->rig)->has[bone])
            assert_below(degrees_between(is[bone].rotation, wanted[bone].rotation), 0.01);
}

static vec3 drawn_at(host *game, const char *name) {
    limber_node nodes[MOST_JOINTS];
    skeleton_nodes(&game->body, nodes);
    vec3 place = VEC3_ZERO;
    for (int32_t node = (int32_t)index_of(game, name); node != LIMBER_NONE; node = nodes[node].parent)
        place = transform_point(game->locals[node], vec3_scale(place, nodes[node].scale.x));
    return place;
}

Test(apply, the_hosts_own_pose_changes_no_bit) {
    static host game;
    animate(&game, awkward_body(), 0);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        limber_pose_set_rotation(&game.pose, bone, quat_scale(game.pose.rotation[bone], -1));
    apply(&game);
    assert_only_these_changed(&game, "");
    cr_assert_eq(limber_rig_apply_locals(game.rig, &game.pose, game.locals, game.count - 1), LIMBER_ERROR_ARGUMENT);
    limber_rig_destroy(game.rig);
}

Test(apply, a_changed_bone_changes_only_its_own_nodes) {
    static const struct {
        limber_bone bone;
        const char *changed;
    } cases[] = {
        {LIMBER_BONE_HIPS, "hips rightFoot "},
        {LIMBER_BONE_CHEST, "chest "},
        {LIMBER_BONE_UPPER_CHEST, "neck leftShoulder rightShoulder "},
        {LIMBER_BONE_HEAD, "head "},
        {LIMBER_BONE_LEFT_UPPER_LEG, "leftUpperLeg "},
        {LIMBER_BONE_RIGHT_LOWER_LEG, "rightLowerLeg rightFoot "},
        {LIMBER_BONE_RIGHT_HAND, "rightHand rightForeTwist "},
        {LIMBER_BONE_LEFT_HAND, "leftHand leftForeTwist "},
        {LIMBER_BONE_LEFT_UPPER_ARM, "leftUpperArm leftArmTwist leftLowerArm "},
    };
    static host game;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        animate(&game, awkward_body(), 0);
        game.pose.rotation[cases[i].bone] = roll_rotation(&(dice){i + 1});
        apply(&game);
        assert_only_these_changed(&game, cases[i].changed);
        assert_pose_is_shown(&game);
        limber_rig_destroy(game.rig);
    }
}

Test(apply, a_whole_pose_lands_where_writing_puts_it_under_a_moving_root) {
    static host game;
    animate(&game, awkward_body(), 0);
    limber_node helper = {.size = sizeof helper};
    limber_rig_get_node(game.rig, (int32_t)index_of(&game, "helper"), &helper);
    game.animated[index_of(&game, "helper")] = helper.rest;
    game.pose = roll_pose(&(dice){2});
    apply(&game);
    assert_pose_is_shown(&game);
    vec3 joints[LIMBER_BONE_COUNT];
    place_joints(game.rig, &game.pose, joints);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (bone != LIMBER_BONE_UPPER_CHEST)
            assert_below(distance(drawn_at(&game, limber_bone_name(bone)), joints[bone]), 0.1 * MM);
    limber_rig_destroy(game.rig);
}

Test(apply, the_neck_pin_keeps_the_head_on_its_target_unless_it_is_off) {
    static host game;
    for (uint32_t frees_neck = 0; frees_neck < 2; frees_neck++) {
        animate(&game, skeleton_mannequin(), frees_neck);
        game.animated[index_of(&game, "neck")].position.y += 0.05f;
        apply(&game);
        assert_only_these_changed(&game, frees_neck ? "" : "neck ");
        transform bones[LIMBER_BONE_HEAD + 1];
        limber_rig_locate_bones(game.rig, &game.pose, bones, COUNT_OF(bones));
        assert_near(distance(drawn_at(&game, "head"), bones[LIMBER_BONE_HEAD].position), frees_neck ? 0.05 : 0,
                    0.01 * MM);
        limber_rig_destroy(game.rig);
    }
}

Test(apply, a_body_whose_regions_weigh_nothing_but_one_leaves_the_rest_untouched) {
    static host game;
    animate(&game, skeleton_mannequin(), 0);
    limber_body *solver = NULL;
    limber_prefs *prefs = NULL;
    cr_assert_eq(limber_prefs_create(NULL, &prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_prefs_set_text(prefs, "scale.mode", "none", NULL), LIMBER_OK); // As a game has fitted it.
    cr_assert_eq(limber_body_create(game.rig,
                                    &(limber_body_options){.size = sizeof(limber_body_options), .prefs = prefs},
                                    &solver, NULL),
                 LIMBER_OK);
    limber_prefs_destroy(prefs);
    limber_controls controls = {.size = sizeof controls, .leg_weight = {1, 0}, .base = &game.pose};
    cr_assert_eq(limber_body_set_controls(solver, &controls, NULL), LIMBER_OK);
    limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD, .pose = {{3, 1.6f, 0}, QUAT_IDENTITY}};
    limber_input input = {.size = sizeof input, .device_count = 1, .devices = &head};
    cr_assert_eq(limber_body_update(solver, &input, NULL), LIMBER_OK);
    game.pose = *limber_body_get_pose(solver);
    apply(&game);
    assert_only_these_changed(&game, "leftUpperLeg leftLowerLeg leftFoot leftToes ");
    limber_body_destroy(solver);
    limber_rig_destroy(game.rig);
}
