#include "io/bvh_layout.h"

#include "base/error.h"
#include "io/text_file.h"
#include "rig/rest_body.h"

enum { LONGEST_NAME = 200, NAME_ROOM = LONGEST_NAME + 64 };

static const euler USUAL_ORDER = {.axis = {2, 0, 1}};

// ---- A BVH avatar ----

// Any order but three different axes cannot hold every rotation.
static euler rotation_order(const bvh_joint *joint) {
    euler own = {0};
    size_t count = 0;
    for (uint32_t i = 0; i < joint->channel_count && count < 3; i++)
        if (joint->channels[i].kind == BVH_ROTATION)
            own.axis[count++] = joint->channels[i].axis;
    bool is_complete = count == 3 && own.axis[0] != own.axis[1] && own.axis[2] == 3 - own.axis[0] - own.axis[1];
    return is_complete ? own : USUAL_ORDER;
}

static bool has_position_channel(const bvh_joint *joint) {
    for (uint32_t i = 0; i < joint->channel_count; i++)
        if (joint->channels[i].kind == BVH_POSITION)
            return true;
    return false;
}

void lb_bvh_lay_out_own(bvh_layout *layout, const bvh *file, const limber_rig *rig) {
    for (int32_t i = 0; i < (int32_t)file->joint_count; i++) {
        const bvh_joint *joint = &file->joints[i];
        layout->joints[layout->count++] = (written_joint){
            .name = joint->name,
            .parent = joint->parent,
            .node = joint->is_end_site ? LIMBER_NONE : i,
            .offset = {joint->offset[0], joint->offset[1], joint->offset[2]},
            .has_position = joint->parent == LIMBER_NONE || has_position_channel(joint) || lb_rig_moves_node(rig, i),
            .angles = rotation_order(joint),
        };
    }
}

// ---- Other avatars ----

static bool is_taken(const bvh_layout *layout, span name) {
    for (const written_joint *joint = layout->joints; joint < layout->joints + layout->count; joint++)
        if (joint->node != LIMBER_NONE && joint->name.size == name.size &&
            memcmp(joint->name.bytes, name.bytes, name.size) == 0)
            return true;
    return false;
}

// One word that no other joint has, since most readers split at spaces and find joints by name.
static span choose_name(const bvh_layout *layout, const char *own, limber_bone bone, char room[NAME_ROOM]) {
    size_t length = own && strlen(own) <= LONGEST_NAME ? strlen(own) : 0;
    for (size_t i = 0; i < length; i++)
        room[i] = (char)(is_control(own[i]) || strchr(" {}", own[i]) ? '_' : own[i]);
    if (length > 0 && !is_taken(layout, (span){room, length}))
        return (span){room, length};
    if (length > 0)
        room[length++] = '_';
    span suffix = span_of_text(limber_bone_name(bone));
    memcpy(room + length, suffix.bytes, suffix.size);
    return (span){room, length + suffix.size};
}

// Where a bone with no child is drawn to.
static vec3 tip_of(const plain_skeleton *plain, uint32_t node, const rest_body *body) {
    limber_bone bone = plain->bone_of[node];
    limber_side side = bone == LIMBER_BONE_RIGHT_FOOT || bone == LIMBER_BONE_RIGHT_TOES ? LIMBER_RIGHT : LIMBER_LEFT;
    vec3 canonical;
    if (bone == limb_bone(LIMBER_BONE_LEFT_FOOT, side))
        canonical = body->foot[side].toe;
    else if (bone == limb_bone(LIMBER_BONE_LEFT_TOES, side))
        canonical = vec3_sub(body->foot[side].toe, body->offset[bone]);
    else if (bone == LIMBER_BONE_HEAD)
        canonical = vec3_scale(VEC3_UP, body->eye.y + vec3_length(body->eye));
    else
        return vec3_scale(plain->nodes[node].rest.position, 2.0f / 3);
    return quat_rotate(plain->from_canonical[node], canonical);
}

static written_joint joint_at(int32_t parent, int32_t node, vec3 offset) {
    written_joint joint = {.parent = parent, .node = node, .offset = {offset.x, offset.y, offset.z}};
    for (int axis = 0; axis < 3; axis++)
        joint.offset[axis] = floor(joint.offset[axis] * 1e6 + 0.5) / 1e6;
    joint.has_position = parent == LIMBER_NONE;
    joint.angles = USUAL_ORDER;
    return joint;
}

limber_status lb_bvh_lay_out_plain(bvh_layout *layout, const plain_skeleton *plain, const limber_avatar *avatar,
                                   limber_error *error) {
    char *name_room = lb_buffer_extend(&layout->names, (size_t)plain->count * NAME_ROOM);
    if (!name_room)
        return FAIL_MEMORY(error);
    int32_t joint_of[LIMBER_BONE_COUNT];
    for (uint32_t i = 0; i < plain->count; i++, name_room += NAME_ROOM) {
        const limber_node *node = &plain->nodes[i];
        const char *own_name = avatar->bones.nodes[limber_rig_get_bone_node(avatar->rig, plain->bone_of[i])].name;
        int32_t parent = node->parent == LIMBER_NONE ? LIMBER_NONE : joint_of[node->parent];
        written_joint joint = joint_at(parent, (int32_t)i, node->rest.position);
        joint.name = choose_name(layout, own_name, plain->bone_of[i], name_room);
        joint_of[i] = (int32_t)layout->count;
        layout->joints[layout->count++] = joint;
        if (i + 1 == plain->count || plain->nodes[i + 1].parent != (int32_t)i)
            layout->joints[layout->count++] =
                joint_at(joint_of[i], LIMBER_NONE, tip_of(plain, i, lb_rig_rest_body(avatar->rig)));
    }
    return LIMBER_OK;
}
