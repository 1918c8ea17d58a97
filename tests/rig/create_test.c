// Making a rig: overrides, refusals, and memory.
#include "rig/rig_check.h"

#include <stdlib.h>

static void assert_nodes_refused(const limber_node *nodes, size_t count, const limber_rig_options *options,
                                 const char *words) {
    limber_rig *rig = NULL;
    limber_error error = {0};
    cr_assert_neq(limber_rig_create(nodes, count, options, &rig, &error), LIMBER_OK, "accepted despite: %s", words);
    cr_assert_null(rig);
    cr_assert_not_null(strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);
}

static void assert_refused(const skeleton *body, const limber_rig_options *options, const char *words) {
    limber_node nodes[MOST_JOINTS];
    skeleton_nodes(body, nodes);
    assert_nodes_refused(nodes, (size_t)body->count, options, words);
}

static limber_rig_options overriding(const limber_bone_override *overrides, size_t count) {
    return (limber_rig_options){
        .size = sizeof(limber_rig_options), .overrides = overrides, .override_count = (uint32_t)count};
}

Test(create, a_refusal_names_just_the_missing_bones) {
    skeleton body = skeleton_mannequin();
    skeleton_remove(&body, "leftLowerArm");
    skeleton_remove(&body, "rightLowerLeg");
    assert_refused(&body, NULL, "found for leftLowerArm, rightLowerLeg");

    body = skeleton_mannequin();
    for (limber_bone bone = LIMBER_BONE_LEFT_UPPER_LEG; bone <= LIMBER_BONE_LEFT_TOES; bone++)
        skeleton_remove(&body, limber_bone_name(bone));
    assert_refused(&body, NULL, "found for leftUpperLeg, leftLowerLeg, leftFoot");

    body.count = 1;
    assert_refused(&body, NULL, "rightLowerLeg, rightFoot");
}

Test(create, hips_must_hold_the_thighs_and_the_spine) {
    skeleton body = skeleton_mannequin();
    limber_bone_override wrong[] = {{LIMBER_BONE_HIPS, "spine"}};
    limber_rig_options options = overriding(wrong, 1);
    assert_refused(&body, &options, "hips (\"spine\") is not an ancestor of");

    skeleton_insert_root(&body, QUAT_IDENTITY, 1);
    skeleton_reparent(&body, "rightUpperLeg", "root");
    assert_refused(&body, NULL, "hips (\"hips\") is not an ancestor of rightUpperLeg");
}

Test(create, a_control_rig_is_refused_with_advice) {
    skeleton body = skeleton_mannequin();
    skeleton_insert_root(&body, QUAT_IDENTITY, 1);
    skeleton_add(&body, "MCH-torso", "root", skeleton_find(&body, "hips")->position);
    skeleton_reparent(&body, "rightUpperLeg", "MCH-torso");
    skeleton_rename(&body, "rightUpperLeg", "DEF-thigh.R");
    assert_refused(&body, NULL, "(\"DEF-thigh.R\"). This is a Rigify control rig");
}

Test(create, overrides_settle_bones_and_the_rest_fit_round_them) {
    skeleton body = skeleton_mannequin();
    skeleton_insert(&body, "cuff", "leftHand");
    limber_bone_override overrides[] = {
        {LIMBER_BONE_SPINE, "chest"}, {LIMBER_BONE_LEFT_HAND, "cuff"}, {LIMBER_BONE_RIGHT_TOES, NULL}};
    limber_rig_options options = overriding(overrides, COUNT_OF(overrides));
    limber_rig *rig = skeleton_rig(&body, &options);
    cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_CHEST), "upperChest");
    cr_assert_str_empty(mapped_name(rig, LIMBER_BONE_UPPER_CHEST));
    cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_LEFT_LOWER_ARM), "leftLowerArm");
    cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_LEFT_HAND), "cuff");
    cr_assert_str_empty(mapped_name(rig, LIMBER_BONE_RIGHT_TOES));
    assert_poses_carry_over(rig);
    limber_rig_destroy(rig);
}

Test(create, bad_overrides_are_refused) {
    static const struct {
        limber_bone_override overrides[2];
        const char *words;
    } cases[] = {
        {{{LIMBER_BONE_JAW, NULL}, {LIMBER_BONE_HEAD, "Kopf"}}, "head names \"Kopf\""},
        {{{LIMBER_BONE_JAW, NULL}, {LIMBER_BONE_HEAD, NULL}}, "found for head"},
        {{{LIMBER_BONE_JAW, NULL}, {LIMBER_BONE_COUNT, "head"}}, "bone 55"},
        {{{LIMBER_BONE_NECK, "head"}, {LIMBER_BONE_HEAD, "head"}}, "both neck and head"},
        {{{LIMBER_BONE_NECK, "head"}, {LIMBER_BONE_HEAD, "neck"}}, "neck (\"head\") is not an ancestor of head"},
    };
    skeleton body = skeleton_mannequin();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        limber_rig_options options = overriding(cases[i].overrides, 2);
        assert_refused(&body, &options, cases[i].words);
    }
}

Test(create, a_given_facing_mends_a_mirrored_skeleton) {
    skeleton body = skeleton_mannequin();
    for (int32_t i = 0; i < body.count; i++)
        body.joints[i].position.x *= -1;
    limber_rig *rig = skeleton_rig(&body, NULL);
    cr_assert(has_note(rig, "toes point backward"));
    limber_rig_destroy(rig);

    limber_rig_options options = {.size = sizeof options, .facing = LIMBER_FACING_POSITIVE_Z};
    rig = skeleton_rig(&body, &options);
    cr_assert_eq(info_of(rig).facing, LIMBER_FACING_POSITIVE_Z);
    cr_assert_str_eq(mapped_name(rig, LIMBER_BONE_LEFT_HAND), "rightHand");
    assert_below(info_of(rig).eye_offset.z, -0.08);
    limber_rig_destroy(rig);

    options.facing = LIMBER_FACING_NEGATIVE_X;
    assert_refused(&body, &options, "along the shoulders");
}

Test(create, damaged_nodes_are_refused_by_name) {
    limber_node good[LIMBER_BONE_COUNT];
    lb_mannequin_nodes(good);
    const limber_node knee = good[LIMBER_BONE_LEFT_LOWER_LEG];
    const struct {
        limber_node node;
        const char *words;
    } cases[] = {
        {{knee.size, 99, knee.name, knee.rest, knee.scale}, "the parent of \"leftLowerLeg\" is 99"},
        {{knee.size, LIMBER_BONE_LEFT_FOOT, NULL, knee.rest, knee.scale}, "of node 15 form a cycle"},
        {{knee.size, knee.parent, knee.name, {{0, NAN, 0}, QUAT_IDENTITY}, knee.scale},
         "\"leftLowerLeg\" is not finite"},
        {{knee.size, knee.parent, knee.name, knee.rest, VEC3_ZERO}, "leftFoot (\"leftFoot\") are at the same place"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        good[LIMBER_BONE_LEFT_LOWER_LEG] = cases[i].node;
        assert_nodes_refused(good, LIMBER_BONE_COUNT, NULL, cases[i].words);
    }
    good[LIMBER_BONE_LEFT_LOWER_LEG] = knee;
    good[LIMBER_BONE_LEFT_EYE].rest.position.y = 3e38f;
    assert_nodes_refused(good, LIMBER_BONE_COUNT, NULL, "leftEye (\"leftEye\") is far outside the body");
    assert_nodes_refused(good, 0, NULL, "no nodes");
    good[0].size = 0;
    assert_nodes_refused(good, LIMBER_BONE_COUNT, NULL, "size");
}

Test(create, a_newer_host_may_have_longer_nodes) {
    limber_node nodes[LIMBER_BONE_COUNT];
    struct {
        limber_node node;
        double later;
    } longer[LIMBER_BONE_COUNT];
    lb_mannequin_nodes(nodes);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        longer[bone].node = nodes[bone];
    longer[0].node.size = sizeof longer[0];
    limber_rig *rig = NULL;
    cr_assert_eq(limber_rig_create(&longer[0].node, LIMBER_BONE_COUNT, NULL, &rig, NULL), LIMBER_OK);
    assert_near(info_of(rig).eye_height, 1.61, 0.1 * MM);
    limber_rig_destroy(rig);
}

Test(create, a_very_deep_skeleton_is_no_trouble) {
    enum { COUNT = 50000 };
    limber_node *nodes = calloc(COUNT, sizeof *nodes);
    lb_mannequin_nodes(nodes);
    for (int32_t i = LIMBER_BONE_COUNT; i < COUNT; i++)
        nodes[i] = (limber_node){sizeof *nodes, i + 1 < COUNT ? i + 1 : LIMBER_NONE, NULL, .scale = {1, 1, 1}};
    nodes[LIMBER_BONE_HIPS].parent = LIMBER_BONE_COUNT;
    limber_rig *rig = NULL;
    limber_status status = limber_rig_create(nodes, COUNT, NULL, &rig, NULL);
    free(nodes);
    cr_assert_eq(status, LIMBER_OK);
    cr_assert_eq(limber_rig_get_bone_node(rig, LIMBER_BONE_HIPS), LIMBER_BONE_HIPS);
    limber_rig_destroy(rig);
}

// Swaps names, parents and places at random. Whatever is still accepted must work.
Test(create, a_scrambled_skeleton_is_refused_or_usable) {
    dice dice = {9};
    int accepted = 0;
    for (int trial = 0; trial < 400; trial++) {
        skeleton body = skeleton_mannequin();
        for (int change = 0; change < 4; change++) {
            int32_t at = (int32_t)roll(&dice, 1, BODY_BONE_COUNT + 8);
            const skeleton_joint *earlier = &body.joints[(int32_t)roll(&dice, 0, (float)at)];
            float kind = roll(&dice, 0, 3);
            if (kind < 1)
                memcpy(body.joints[at].name, earlier->name, sizeof earlier->name);
            else if (kind < 2)
                body.joints[at].parent = earlier->parent;
            else
                body.joints[at].position = earlier->position;
        }
        limber_node nodes[MOST_JOINTS];
        limber_rig *rig = NULL;
        skeleton_nodes(&body, nodes);
        if (limber_rig_create(nodes, (size_t)body.count, NULL, &rig, NULL) != LIMBER_OK)
            continue;
        accepted++;
        assert_poses_carry_over(rig);
        cr_assert(isfinite(info_of(rig).eye_height + info_of(rig).foot_length));
        limber_rig_destroy(rig);
    }
    assert_above(accepted, 40);
}

typedef struct budget {
    int left, live;
} budget;

static void *spend(void *context, void *block, size_t size) {
    budget *blocks = context;
    if (size == 0) {
        blocks->live--;
        free(block);
        return NULL;
    }
    if (blocks->left-- == 0)
        return NULL;
    blocks->live += block == NULL;
    return realloc(block, size);
}

Test(create, each_allocation_may_fail_without_a_leak) {
    limber_status status = LIMBER_ERROR_MEMORY;
    int allowed = 0;
    for (; status == LIMBER_ERROR_MEMORY; allowed++) {
        budget blocks = {allowed, 0};
        limber_rig *rig = NULL;
        status = limber_rig_create_mannequin(&(limber_allocator){spend, &blocks}, &rig, NULL);
        limber_rig_destroy(rig);
        cr_assert_eq(blocks.live, 0);
    }
    cr_assert_eq(status, LIMBER_OK);
    assert_above(allowed, 3);
}
