// Writes motion as a GLB of the avatar itself, or of a BVH avatar's skeleton.
#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/glb_animation.h"
#include "io/gltf/glb_pack.h"
#include "io/gltf/scene.h"

static int32_t top_above(const skeleton *bones, int32_t node) {
    while (bones->nodes[node].parent != LIMBER_NONE)
        node = bones->nodes[node].parent;
    return node;
}

// With no mesh to bend, a skin still tells an importer which nodes are bones. They are the skeleton's joints, or if
// `top` is a node, all that are under it.
static void write_skin(buffer *to, const skeleton *bones, int32_t top) {
    lb_json_begin_array(to, "skins");
    lb_json_begin_object(to, NULL);
    lb_json_begin_array(to, "joints");
    for (int32_t i = 0; i < (int32_t)bones->count; i++)
        if (top == LIMBER_NONE ? bones->is_joint[i] : i != top && top_above(bones, i) == top)
            lb_json_put_whole(to, NULL, (size_t)i);
    lb_json_end_array(to);
    lb_json_end_object(to);
    lb_json_end_array(to);
}

// ---- A glTF avatar ----

// An animated node may not have a matrix.
static void copy_nodes(buffer *to, const limber_avatar *avatar, const armature *armature, const bool *is_animated) {
    lb_json_begin_array(to, "nodes");
    for (uint32_t i = 0; i < avatar->bones.count; i++) {
        const json *node = lb_json_at(avatar->gltf.nodes, i);
        if (is_animated[i] && lb_json_get(node, "matrix")) {
            lb_json_begin_object(to, NULL);
            lb_json_copy_items(to, node, (const char *const[]){"matrix", "translation", "rotation", "scale", NULL});
            lb_gltf_write_transform(to, &avatar->bones.nodes[i]);
            lb_json_end_object(to);
        } else {
            lb_json_put_source(to, NULL, node->source);
        }
    }
    if (armature->adds_root) {
        lb_json_begin_object(to, NULL);
        lb_json_put_string(to, "name", armature->nodes[armature->root].name);
        lb_json_begin_array(to, "children");
        lb_json_put_whole(to, NULL, (size_t)armature->hips);
        lb_json_end_array(to);
        lb_json_end_object(to);
    }
    lb_json_end_array(to);
}

static void copy_scene_nodes(buffer *to, const json *nodes, const armature *armature) {
    lb_json_begin_array(to, "nodes");
    for (uint32_t i = 0; i < lb_json_count(nodes); i++) {
        uint32_t node = 0;
        if (lb_json_index(lb_json_at(nodes, i), UINT32_MAX, &node) && node == (uint32_t)armature->hips)
            lb_json_put_whole(to, NULL, (size_t)armature->root);
        else
            lb_json_put_source(to, NULL, lb_json_at(nodes, i)->source);
    }
    lb_json_end_array(to);
}

// The added root takes the place of the hips.
static void copy_scenes(buffer *to, const json *scenes, const armature *armature) {
    lb_json_begin_array(to, "scenes");
    for (uint32_t i = 0; i < scenes->count; i++) {
        const json *scene = lb_json_at(scenes, i);
        if (!lb_json_get(scene, "nodes")) {
            lb_json_put_source(to, NULL, scene->source);
            continue;
        }
        lb_json_begin_object(to, NULL);
        lb_json_copy_items(to, scene, (const char *const[]){"nodes", NULL});
        copy_scene_nodes(to, lb_json_get(scene, "nodes"), armature);
        lb_json_end_object(to);
    }
    lb_json_end_array(to);
}

static limber_status splice(glb_builder *glb, const motion *take, const armature *armature, bool *is_animated,
                            limber_error *error) {
    const gltf *file = &take->avatar->gltf;
    const json *scenes = gltf_part(file, "scenes");
    bool changes_scenes = armature->adds_root && scenes && scenes->type == JSON_ARRAY;
    const char *const rewritten[] = {
        "buffers", "bufferViews", "accessors", "images", "nodes", "animations", changes_scenes ? "scenes" : NULL, NULL};
    lb_json_copy_items(&glb->json, file->document.root, rewritten);
    if (changes_scenes)
        copy_scenes(&glb->json, scenes, armature);
    int32_t top = top_above(&take->avatar->bones, armature->hips);
    if (top != armature->hips && !gltf_part(file, "skins") && !gltf_part(file, "meshes"))
        write_skin(&glb->json, &take->avatar->bones, top);
    TRY(lb_glb_pack(glb, file, error));
    if (take->count > 0 || lb_json_count(gltf_part(file, "animations")) > 0) { // glTF allows no empty list.
        lb_json_begin_array(&glb->json, "animations");
        lb_json_copy_items(&glb->json, gltf_part(file, "animations"), NULL);
        lb_glb_add_animations(glb, take, is_animated);
        lb_json_end_array(&glb->json);
    }
    copy_nodes(&glb->json, take->avatar, armature, is_animated);
    return lb_glb_finish(glb, take->stream, error);
}

static bool has_root_motion(const motion *take) {
    for (size_t i = 0; i < take->count; i++)
        if (take->animations[i].moves_root)
            return true;
    return false;
}

static limber_status write_avatar(glb_builder *glb, const motion *take, limber_error *error) {
    const limber_avatar *avatar = take->avatar;
    bool *is_animated = lb_allocate(&avatar->allocator, (size_t)avatar->bones.count + 1, sizeof *is_animated);
    armature written = *take->armature;
    written.adds_root = written.adds_root && has_root_motion(take);
    limber_status status = is_animated ? splice(glb, take, &written, is_animated, error) : FAIL_MEMORY(error);
    lb_free(&avatar->allocator, is_animated);
    return status;
}

// ---- A BVH avatar ----

// The rig's rest pose, under one more node that brings its units to metres.
static void copy_into_metres(armature *armature, limber_node *nodes) {
    uint32_t count = armature->node_count;
    for (uint32_t i = 0; i < count; i++) {
        nodes[i].size = sizeof *nodes;
        limber_rig_get_node(armature->rig, (int32_t)i, &nodes[i]);
        nodes[i].parent = nodes[i].parent == LIMBER_NONE ? (int32_t)count : nodes[i].parent;
    }
    nodes[count] = still_node("Armature");
    nodes[count].scale = vec3_scale(nodes[count].scale, armature->metres_per_unit);
    armature->metres_per_unit = 1;
}

static limber_status write_skeleton(glb_builder *glb, const motion *take, limber_error *error) {
    const skeleton *bones = &take->avatar->bones;
    lb_gltf_write_scene(&glb->json, take->armature->nodes, bones->count + 1, LIMBER_NONE);
    write_skin(&glb->json, bones, LIMBER_NONE);
    return take->count > 0 ? lb_glb_finish_with_animation(glb, take, error) : lb_glb_finish(glb, take->stream, error);
}

// ---- Either ----

// An avatar with no node above its hips gets one, in case root motion comes.
armature lb_glb_armature(const limber_avatar *avatar, limber_node *nodes, transform *locals) {
    armature armature = lb_armature_of(avatar, NULL, locals);
    armature.nodes = nodes;
    if (avatar->kind == AVATAR_BVH) {
        copy_into_metres(&armature, nodes);
    } else {
        memcpy(nodes, avatar->bones.nodes, armature.node_count * sizeof *nodes);
        nodes[armature.node_count] = still_node("RootMotion");
        if (nodes[armature.hips].parent == LIMBER_NONE)
            nodes[armature.hips].parent = (int32_t)armature.node_count;
    }
    if (armature.root == LIMBER_NONE)
        lb_armature_add_root(&armature);
    return armature;
}

limber_status lb_write_glb(const motion *take, limber_error *error) {
    glb_builder glb = lb_glb_begin(&take->avatar->allocator);
    limber_status status =
        take->avatar->kind == AVATAR_BVH ? write_skeleton(&glb, take, error) : write_avatar(&glb, take, error);
    lb_glb_free(&glb);
    return status;
}
