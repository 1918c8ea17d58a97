#include "io/bvh/layout.h"

#include "base/error.h"
#include "rig/rest_body.h"
#include "util/text_file.h"

enum { NAME_ROOM = 256 };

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

static bool is_taken(const limber_node *nodes, uint32_t count, const char *name) {
    for (uint32_t i = 0; i < count; i++)
        if (strcmp(nodes[i].name, name) == 0)
            return true;
    return false;
}

// Gives each node its avatar's name as one word that no other has, since most readers split at spaces and find
// joints by name. A node whose name cannot serve keeps its bone's.
static void borrow_names(limber_node *nodes, const plain_skeleton *plain, const limber_avatar *avatar, char *room) {
    for (uint32_t i = 0; i < plain->count; i++, room += NAME_ROOM) {
        const char *own = avatar->bones.nodes[limber_rig_get_bone_node(avatar->rig, plain->bone_of[i])].name;
        size_t length = own && strlen(own) < NAME_ROOM ? strlen(own) : 0;
        for (size_t k = 0; k < length; k++)
            room[k] = (char)(is_control(own[k]) || strchr(" {}", own[k]) ? '_' : own[k]);
        if (length > 0 && !is_taken(nodes, plain->count, room))
            nodes[i].name = room;
    }
}

// Fails with LIMBER_ERROR_RIG if the body's bones would not be found again without the avatar's table or overrides.
static limber_status check_names(const limber_node *nodes, const plain_skeleton *plain,
                                 const limber_allocator *allocator) {
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.allocator = allocator;
    limber_rig *rig = NULL;
    limber_status status = limber_rig_create(nodes, plain->count, &options, &rig, NULL);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT && status == LIMBER_OK; bone++)
        if (limber_rig_get_bone_node(rig, bone) != plain->node_of[bone])
            status = LIMBER_ERROR_RIG;
    limber_rig_destroy(rig);
    return status;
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
    limber_node renamed[LIMBER_BONE_COUNT];
    memcpy(renamed, plain->nodes, plain->count * sizeof *renamed);
    borrow_names(renamed, plain, avatar, name_room);
    limber_status naming = check_names(renamed, plain, &avatar->allocator);
    if (naming == LIMBER_ERROR_MEMORY)
        return FAIL_MEMORY(error);

    int32_t joint_of[LIMBER_BONE_COUNT];
    for (uint32_t i = 0; i < plain->count; i++) {
        const limber_node *node = naming == LIMBER_OK ? &renamed[i] : &plain->nodes[i];
        int32_t parent = node->parent == LIMBER_NONE ? LIMBER_NONE : joint_of[node->parent];
        written_joint joint = joint_at(parent, (int32_t)i, node->rest.position);
        joint.name = span_of_text(node->name);
        joint_of[i] = (int32_t)layout->count;
        layout->joints[layout->count++] = joint;
        if (i + 1 == plain->count || plain->nodes[i + 1].parent != (int32_t)i)
            layout->joints[layout->count++] =
                joint_at(joint_of[i], LIMBER_NONE, tip_of(plain, i, lb_rig_rest_body(avatar->rig)));
    }
    return LIMBER_OK;
}
