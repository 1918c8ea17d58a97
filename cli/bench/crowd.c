// Each is the mannequin with other proportions, and with one of the skeletons that avatars come with.
#include "bench/crowd.h"

#include "common/system.h"
#include "common/terminal.h"
#include "util/geometry.h"

enum { MOST_HAIR = 24, MOST_NODES = LIMBER_BONE_COUNT + MOST_HAIR + 2 };

typedef struct build {
    limber_bone bone_count; // It has the first so many,
    limber_bone left_out;   // but for this one.
    int hair_count;         // Nodes that are not bones.
    bool has_twists;        // On its forearms.
    bool has_own_axes;      // Each bone rests turned its own way, as in most rigs but VRM's.
} build;

static const build builds[] = {
    {LIMBER_BONE_COUNT, LIMBER_NONE, 0, false, true},
    {LIMBER_BONE_COUNT, LIMBER_BONE_JAW, MOST_HAIR, false, false},
    {LIMBER_BONE_COUNT, LIMBER_BONE_UPPER_CHEST, 8, false, false},
    {LIMBER_BONE_COUNT, LIMBER_NONE, 0, true, false},
    {LIMBER_BONE_LEFT_EYE, LIMBER_NONE, 0, false, true},
    {LIMBER_BONE_JAW, LIMBER_BONE_NECK, 4, false, false},
};

// Spread evenly over the indices, in another order for each `trait`.
static float vary(size_t index, int trait, float least, float most) {
    double turns = (double)(index + 1) * sqrt(2.0 + 3 * trait);
    return least + (most - least) * (float)(turns - floor(turns));
}

static float stretch_of(size_t index, limber_bone bone) {
    float size = vary(index, 0, 0.5f, 1.3f);
    if (bone >= LIMBER_BONE_LEFT_SHOULDER && bone <= LIMBER_BONE_RIGHT_HAND)
        return size * vary(index, 1, 0.75f, 1.15f);
    bool is_leg = bone >= LIMBER_BONE_LEFT_UPPER_LEG && bone <= LIMBER_BONE_RIGHT_TOES;
    return is_leg || bone == LIMBER_BONE_HIPS ? size * vary(index, 2, 0.65f, 1.2f) : size;
}

static limber_node helper(const char *name, int32_t parent, vec3 position) {
    return (limber_node){sizeof(limber_node), parent, name, {position, {0, 0, 0, 1}}, {1, 1, 1}};
}

// Turns each node without moving any joint.
static void give_own_axes(limber_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        quat own = quat_mul(quat_about(VEC3_RIGHT, (float)i), quat_about(VEC3_BACK, 1));
        transform back = {.rotation = {-own.x, -own.y, -own.z, own.w}};
        nodes[i].rest.rotation = quat_mul(nodes[i].rest.rotation, own);
        for (size_t child = 0; child < count; child++)
            if (nodes[child].parent == (int32_t)i)
                nodes[child].rest = (transform){transform_point(back, nodes[child].rest.position),
                                                quat_mul(back.rotation, nodes[child].rest.rotation)};
    }
}

limber_rig *make_crowd_rig(size_t index) {
    const build *build = &builds[index % COUNT_OF(builds)];
    limber_rig *mannequin = NULL, *rig = NULL;
    limber_error error;
    require(limber_rig_create_mannequin(NULL, &mannequin, &error), NULL, &error);

    limber_node nodes[MOST_NODES] = {0};
    size_t count = 0;
    for (limber_bone bone = 0; bone < build->bone_count; bone++) {
        limber_node *node = &nodes[count++];
        node->size = sizeof *node;
        limber_rig_get_node(mannequin, bone, node);
        node->rest.position = vec3_scale(node->rest.position, stretch_of(index, bone));
    }
    for (int i = 0; i < build->hair_count; i++, count++)
        nodes[count] = helper("hair", i % 4 ? (int32_t)count - 1 : LIMBER_BONE_HEAD, (vec3){0, -0.02f, -0.03f});
    if (build->has_twists) {
        nodes[count++] = helper("leftLowerArmTwist", LIMBER_BONE_LEFT_LOWER_ARM,
                                vec3_scale(nodes[LIMBER_BONE_LEFT_HAND].rest.position, 0.5f));
        nodes[count++] = helper("rightLowerArmTwist", LIMBER_BONE_RIGHT_LOWER_ARM,
                                vec3_scale(nodes[LIMBER_BONE_RIGHT_HAND].rest.position, 0.5f));
    }
    if (build->has_own_axes)
        give_own_axes(nodes, count);

    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.overrides = &(limber_bone_override){build->left_out, NULL};
    options.override_count = build->left_out != LIMBER_NONE;
    require(limber_rig_create(nodes, count, &options, &rig, &error), NULL, &error);
    limber_rig_destroy(mannequin);
    return rig;
}
