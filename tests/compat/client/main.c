// Preferences, rigs and avatar files, and then the other parts.
#include "client.h"

enum { MOST_NODES = 256 };

static void *count_blocks(void *live, void *block, size_t size) {
    *(int *)live += (size > 0) - (block != NULL);
    if (size > 0)
        return realloc(block, size);
    free(block);
    return NULL;
}

static void use_prefs(void) {
    int live = 0;
    limber_prefs *prefs = NULL;
    MUST(limber_prefs_create(&(limber_allocator){count_blocks, &live}, &prefs, &error));
    limber_pref_info info = {.size = sizeof info};
    uint32_t count = 0;
    for (float value; limber_prefs_describe(count, &info) == LIMBER_OK; count++) {
        MUST(limber_prefs_get(prefs, info.name, &value, &error));
        EXPECT(value == info.default_value && value >= info.minimum && value <= info.maximum);
    }
    EXPECT(count > 100 && live > 0);
    EXPECT(limber_prefs_set(prefs, "scale.blend", NAN, &error) == LIMBER_ERROR_ARGUMENT);
    EXPECT(error.status == LIMBER_ERROR_ARGUMENT && strstr(error.message, "scale.blend"));
    limber_prefs_destroy(prefs);
    EXPECT(live == 0);
}

// The mannequin's nodes, given back as a host's own skeleton.
static void use_rig(const limber_rig *mannequin) {
    static limber_node nodes[MOST_NODES];
    static limber_transform locals[MOST_NODES];
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(mannequin, &info);
    EXPECT(info.node_count <= MOST_NODES && info.hips_height < info.eye_height);
    for (int32_t i = 0; i < (int32_t)info.node_count; i++) {
        nodes[i].size = sizeof *nodes;
        MUST(limber_rig_get_node(mannequin, i, &nodes[i]));
    }
    const limber_bone_override overrides[] = {{LIMBER_BONE_LEFT_TOES, NULL}, {LIMBER_BONE_RIGHT_TOES, NULL}};
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.overrides = overrides;
    options.override_count = 2;
    options.has_eye_height = 1;
    options.eye_height = info.eye_height + 0.1f;
    limber_rig *rig = NULL;
    MUST(limber_rig_create(nodes, info.node_count, &options, &rig, &error));
    limber_rig_get_info(rig, &info);
    EXPECT(fabsf(info.eye_height - options.eye_height) < 1e-3f);
    EXPECT(limber_rig_get_bone_node(rig, LIMBER_BONE_RIGHT_TOES) == LIMBER_NONE);

    limber_pose *pose = NULL;
    MUST(limber_pose_create(NULL, &pose, &error));
    limber_pose_set_hips(pose, (limber_vec3){1, 2, 3});
    MUST(limber_rig_write_locals(rig, pose, locals, info.node_count));
    limber_rig_get_rest_pose(rig, pose);
    MUST(limber_rig_read_locals(rig, locals, info.node_count, pose));
    EXPECT(apart(limber_pose_get_hips(pose), (limber_vec3){1, 2, 3}) < 1e-3f);
    limber_pose_destroy(pose);
    limber_rig_destroy(rig);
}

static void use_names(void) {
    EXPECT(*limber_version());
    EXPECT(limber_bone_find("rightLittleDistal") == LIMBER_BONE_RIGHT_LITTLE_DISTAL);
    EXPECT(limber_bone_parent(LIMBER_BONE_JAW) == LIMBER_BONE_HEAD);
    EXPECT(limber_role_find("right_shoulder") == LIMBER_ROLE_RIGHT_SHOULDER);
    EXPECT(strcmp(limber_movement_name(LIMBER_MOVEMENT_DASH), "dash") == 0);
    EXPECT(limber_conformance_name(0));
    EXPECT(fabsf(limber_aim_get_heading((limber_vec3){0}, (limber_vec3){-1, 0, 0}, 0) - 1.5708f) < 1e-3f);
}

typedef struct memory {
    char *bytes;
    size_t count;
} memory;

static int32_t append(void *context, const void *bytes, size_t count) {
    memory *to = context;
    char *larger = realloc(to->bytes, to->count + count);
    EXPECT(larger);
    memcpy(larger + to->count, bytes, count);
    *to = (memory){larger, to->count + count};
    return 0;
}

static void use_files(const limber_avatar *avatar, limber_format format) {
    memory file = {0};
    limber_writer *writer = NULL;
    limber_pose *pose = NULL;
    MUST(limber_pose_create(NULL, &pose, &error));
    limber_rig_get_rest_pose(limber_avatar_get_rig(avatar), pose);
    MUST(limber_writer_create(avatar, format, &(limber_stream_out){append, &file}, &writer, &error));
    for (int second = 0; second < 3; second++)
        MUST(limber_writer_add(writer, second, pose, &error));
    MUST(limber_writer_finish(writer, &error));

    limber_avatar *loaded = NULL;
    limber_clip *clip = NULL;
    MUST(limber_avatar_load(file.bytes, file.count, NULL, NULL, &loaded, &error));
    MUST(limber_avatar_read_clip(loaded, limber_avatar_get_clip_count(loaded) - 1, &clip, &error));
    limber_clip_info info = {.size = sizeof info};
    limber_clip_get_info(clip, &info);
    EXPECT(fabsf(info.duration - 2) < 1e-3f);
    limber_clip_destroy(clip);
    limber_avatar_destroy(loaded);
    limber_writer_destroy(writer);
    limber_pose_destroy(pose);
    free(file.bytes);
}

int main(void) {
    limber_avatar *avatar = NULL;
    MUST(limber_avatar_create_mannequin(NULL, &avatar, &error));
    const limber_rig *rig = limber_avatar_get_rig(avatar);
    use_prefs();
    use_names();
    use_rig(rig);
    use_files(avatar, LIMBER_FORMAT_BVH);
    use_files(avatar, LIMBER_FORMAT_VRMA);
    use_files(avatar, LIMBER_FORMAT_GLB);
    use_tracking(rig);
    use_game(rig);
    open_samples(rig);
    limber_avatar_destroy(avatar);
    printf("A host of Limber %s works with Limber %s.\n", LIMBER_VERSION, limber_version());
    return EXIT_SUCCESS;
}
