// Tells an avatar's kind from its content, and makes its rig.
#include "io/avatar/avatar.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "io/gltf/mesh.h"
#include "io/gltf/vrm.h"
#include "util/disk.h"
#include "util/text_file.h"

limber_allocator lb_allocator_of(const limber_rig_options *options) {
    limber_rig_options known = {.size = sizeof known};
    if (options)
        sized_copy(&known, options);
    return lb_allocator_or_default(known.allocator);
}

static limber_status load_bvh(limber_avatar *avatar, const limber_rig_options *options, limber_error *error) {
    skeleton *bones = &avatar->bones;
    avatar->kind = AVATAR_BVH;
    TRY(lb_bvh_open(&avatar->bvh, avatar->bytes, &avatar->allocator, error));
    TRY(lb_bvh_read_skeleton(&avatar->bvh, &avatar->allocator, bones, error));
    if (!lb_is_utf8(span_of_buffer(&avatar->bvh.names)))
        lb_note(&avatar->gltf.notes, "Some joints' names are not UTF-8. BVH output keeps their bytes, and GLB output "
                                     "spells those as \\xNN. Save the file as UTF-8 to keep the names readable.");
    rig_hints hints = {
        .units = UNITS_ARBITRARY,
        .is_joint = bones->is_joint,
        .other_pose = bones->has_other_pose ? bones->other_pose : NULL,
    };
    return lb_rig_create(bones->nodes, bones->count, &hints, options, &avatar->rig, error);
}

static limber_status load_gltf(limber_avatar *avatar, const limber_resolver *resolver,
                               const limber_rig_options *options, limber_error *error) {
    skeleton *bones = &avatar->bones;
    vrm_humanoid humanoid;
    TRY(lb_gltf_open(&avatar->gltf, avatar->bytes, resolver, &avatar->allocator, error));
    TRY(lb_gltf_read_skeleton(&avatar->gltf, &avatar->allocator, bones, error));
    TRY(lb_vrm_read_humanoid(&avatar->gltf, bones, &humanoid, error));

    rig_hints hints = {.is_joint = lb_json_count(gltf_part(&avatar->gltf, "skins")) > 0 ? bones->is_joint : NULL};
    hints.is_constrained = bones->is_constrained;
    hints.has_mesh = bones->has_mesh;
    hints.sample_mesh = lb_gltf_sample_mesh;
    hints.has_weights = lb_gltf_has_weights;
    hints.file = &avatar->gltf;
    if (humanoid.is_present) { // Its nodes are its T-pose, whatever pose its mesh was bound in.
        avatar->kind = AVATAR_VRM;
        hints.bone_nodes = humanoid.bone_nodes;
        hints.eye_offset = humanoid.eye_offset;
        hints.units = UNITS_SURELY_METRES;
        hints.floor_is_origin = true;
    } else {
        TRY(lb_gltf_read_bind_pose(&avatar->gltf, &avatar->allocator, bones, error));
        hints.other_pose = bones->has_other_pose ? bones->nodes : NULL;
    }
    const limber_node *rest = bones->has_other_pose ? bones->other_pose : bones->nodes;
    return lb_rig_create(rest, bones->count, &hints, options, &avatar->rig, error);
}

limber_avatar *lb_avatar_allocate(const limber_rig_options *options) {
    limber_allocator allocator = lb_allocator_of(options);
    limber_avatar *made = lb_allocate(&allocator, 1, sizeof *made);
    if (made) {
        made->allocator = allocator;
        made->storage.allocator = &made->allocator;
    }
    return made;
}

limber_status lb_avatar_open(limber_avatar *avatar, const limber_resolver *resolver, const limber_rig_options *options,
                             limber_error *error) {
    span bytes = avatar->bytes;
    if (bytes.size == 0)
        return FAIL(error, LIMBER_ERROR_FORMAT, "the file is empty");
    if (span_starts_with(bytes, "Kaydara FBX") || span_starts_with(bytes, "; FBX"))
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is FBX, which only the limber program reads; convert it to GLB");
    if (lb_encoding_of(bytes) != TEXT_BYTES && lb_begins_with_word(bytes, "{"))
        return FAIL(error, LIMBER_ERROR_FORMAT, "the file is UTF-16 text, which glTF forbids; save it as UTF-8");
    bool is_bvh = lb_is_bvh(bytes);
    if (!is_bvh)
        TRY(lb_check_size(bytes.size, MOST_MEGABYTES, error));
    if (!is_bvh && !lb_is_gltf(bytes))
        return FAIL(error, LIMBER_ERROR_FORMAT, "this is not a VRM, VRMA, GLB, glTF or BVH file%s",
                    lb_is_text(bytes) ? "" : UNMARKED_UTF16_HINT);
    TRY(is_bvh ? load_bvh(avatar, options, error) : load_gltf(avatar, resolver, options, error));
    avatar->bvh.mapped = avatar->gltf.mapped = avatar->is_mapped ? bytes : (span){0};
    return lb_avatar_name_clips(avatar, error);
}

limber_status limber_avatar_load(const void *bytes, size_t count, const limber_resolver *resolver,
                                 const limber_rig_options *options, limber_avatar **avatar, limber_error *error) {
    *avatar = NULL;
    if (!bytes && count > 0)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the avatar's bytes are NULL");
    TRY(lb_check_size(count, MOST_MEGABYTES, error));
    limber_avatar *made = lb_avatar_allocate(options);
    if (!made)
        return FAIL_MEMORY(error);
    lb_buffer_append(&made->storage, (span){bytes, count});
    made->bytes = span_of_buffer(&made->storage);
    limber_status status = made->storage.failed ? FAIL_MEMORY(error) : lb_avatar_open(made, resolver, options, error);
    if (status == LIMBER_OK)
        *avatar = made;
    else
        limber_avatar_destroy(made);
    return status;
}

void limber_avatar_destroy(limber_avatar *avatar) {
    if (!avatar)
        return;
    lb_avatar_free_clip_names(avatar);
    limber_rig_destroy(avatar->rig);
    lb_skeleton_free(&avatar->bones, &avatar->allocator);
    lb_bvh_free(&avatar->bvh, &avatar->allocator);
    lb_gltf_free(&avatar->gltf, &avatar->allocator);
    if (avatar->is_mapped)
        lb_disk_unmap(avatar->bytes.bytes, avatar->bytes.size);
    lb_buffer_free(&avatar->storage);
    lb_free(&avatar->allocator, avatar);
}

const char *limber_avatar_get_note(const limber_avatar *avatar, uint32_t index) {
    return index < avatar->gltf.notes.count ? avatar->gltf.notes.text[index] : NULL;
}

const limber_rig *limber_avatar_get_rig(const limber_avatar *avatar) {
    return avatar->rig;
}
