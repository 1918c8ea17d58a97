// Rigs and poses: what Limber knows about an avatar's skeleton, and how a pose reaches it.
//
// Limber solves one canonical humanoid. With every rotation at identity it stands in a T-pose facing -Z: left arm
// along -X, palms down, legs straight. A rig translates between that and an avatar's own axes, helper nodes and units.
#ifndef LIMBER_RIG_H
#define LIMBER_RIG_H

#include "limber/base.h"

// No bone, or no node.
#define LIMBER_NONE (-1)

// ---- Bones ----

// VRM 1.0's humanoid bones. A parent comes before its children.
typedef int32_t limber_bone;
enum {
    LIMBER_BONE_HIPS,
    LIMBER_BONE_SPINE,
    LIMBER_BONE_CHEST,
    LIMBER_BONE_UPPER_CHEST,
    LIMBER_BONE_NECK,
    LIMBER_BONE_HEAD,
    LIMBER_BONE_LEFT_SHOULDER,
    LIMBER_BONE_LEFT_UPPER_ARM,
    LIMBER_BONE_LEFT_LOWER_ARM,
    LIMBER_BONE_LEFT_HAND,
    LIMBER_BONE_RIGHT_SHOULDER,
    LIMBER_BONE_RIGHT_UPPER_ARM,
    LIMBER_BONE_RIGHT_LOWER_ARM,
    LIMBER_BONE_RIGHT_HAND,
    LIMBER_BONE_LEFT_UPPER_LEG,
    LIMBER_BONE_LEFT_LOWER_LEG,
    LIMBER_BONE_LEFT_FOOT,
    LIMBER_BONE_LEFT_TOES,
    LIMBER_BONE_RIGHT_UPPER_LEG,
    LIMBER_BONE_RIGHT_LOWER_LEG,
    LIMBER_BONE_RIGHT_FOOT,
    LIMBER_BONE_RIGHT_TOES,
    LIMBER_BONE_LEFT_EYE,
    LIMBER_BONE_RIGHT_EYE,
    LIMBER_BONE_JAW,
    LIMBER_BONE_LEFT_THUMB_METACARPAL,
    LIMBER_BONE_LEFT_THUMB_PROXIMAL,
    LIMBER_BONE_LEFT_THUMB_DISTAL,
    LIMBER_BONE_LEFT_INDEX_PROXIMAL,
    LIMBER_BONE_LEFT_INDEX_INTERMEDIATE,
    LIMBER_BONE_LEFT_INDEX_DISTAL,
    LIMBER_BONE_LEFT_MIDDLE_PROXIMAL,
    LIMBER_BONE_LEFT_MIDDLE_INTERMEDIATE,
    LIMBER_BONE_LEFT_MIDDLE_DISTAL,
    LIMBER_BONE_LEFT_RING_PROXIMAL,
    LIMBER_BONE_LEFT_RING_INTERMEDIATE,
    LIMBER_BONE_LEFT_RING_DISTAL,
    LIMBER_BONE_LEFT_LITTLE_PROXIMAL,
    LIMBER_BONE_LEFT_LITTLE_INTERMEDIATE,
    LIMBER_BONE_LEFT_LITTLE_DISTAL,
    LIMBER_BONE_RIGHT_THUMB_METACARPAL,
    LIMBER_BONE_RIGHT_THUMB_PROXIMAL,
    LIMBER_BONE_RIGHT_THUMB_DISTAL,
    LIMBER_BONE_RIGHT_INDEX_PROXIMAL,
    LIMBER_BONE_RIGHT_INDEX_INTERMEDIATE,
    LIMBER_BONE_RIGHT_INDEX_DISTAL,
    LIMBER_BONE_RIGHT_MIDDLE_PROXIMAL,
    LIMBER_BONE_RIGHT_MIDDLE_INTERMEDIATE,
    LIMBER_BONE_RIGHT_MIDDLE_DISTAL,
    LIMBER_BONE_RIGHT_RING_PROXIMAL,
    LIMBER_BONE_RIGHT_RING_INTERMEDIATE,
    LIMBER_BONE_RIGHT_RING_DISTAL,
    LIMBER_BONE_RIGHT_LITTLE_PROXIMAL,
    LIMBER_BONE_RIGHT_LITTLE_INTERMEDIATE,
    LIMBER_BONE_RIGHT_LITTLE_DISTAL,
    LIMBER_BONE_COUNT // As of this header. A later library may know more.
};

// The VRM 1.0 name, such as "leftUpperArm". NULL past the last bone.
LIMBER_API const char *limber_bone_name(limber_bone bone);

// The parent on the full canonical humanoid; LIMBER_NONE for the hips.
LIMBER_API limber_bone limber_bone_parent(limber_bone bone);

// The bone with this VRM 1.0 name, in any letter case, or LIMBER_NONE.
LIMBER_API limber_bone limber_bone_find(const char *name);

// ---- Poses ----

// A pose of the canonical humanoid: the hips' position, and each bone's rotation relative to its parent.
// The hips' position and rotation are in play space, at the avatar's scale, in metres. The hips are in the pelvis, even
// if the node that is mapped to them is not.
typedef struct limber_pose limber_pose;

// Starts with identity rotations and the hips at the origin.
LIMBER_API limber_status limber_pose_create(const limber_allocator *allocator, limber_pose **pose, limber_error *error);
LIMBER_API void limber_pose_destroy(limber_pose *pose);
LIMBER_API void limber_pose_copy(limber_pose *to, const limber_pose *from);
LIMBER_API limber_vec3 limber_pose_get_hips(const limber_pose *pose);
LIMBER_API void limber_pose_set_hips(limber_pose *pose, limber_vec3 position);
LIMBER_API limber_quat limber_pose_get_rotation(const limber_pose *pose, limber_bone bone);
LIMBER_API void limber_pose_set_rotation(limber_pose *pose, limber_bone bone, limber_quat rotation);

// ---- Rigs ----

// An immutable humanoid, which any number of bodies and threads may share.
typedef struct limber_rig limber_rig;

// One node of a host's skeleton. Nodes may come in any order, and most need not be bones.
typedef struct limber_node {
    uint32_t size;
    int32_t parent;        // A node index, or LIMBER_NONE.
    const char *name;      // May be NULL.
    limber_transform rest; // Relative to the parent, in the skeleton's units.
    limber_vec3 scale;     // 1, 1, 1 for an unscaled node.
} limber_node;

// Settles which node a bone is. Bones that are not settled are found by name, topology and shape.
typedef struct limber_bone_override {
    limber_bone bone;
    const char *node; // A node's name, or NULL to leave an optional bone unmapped.
} limber_bone_override;

// The way that a skeleton faces at rest, once it is stood upright. It is detected from which side is named left, so
// giving the opposite swaps left and right.
typedef int32_t limber_facing;
enum {
    LIMBER_FACING_DETECT = 0,
    LIMBER_FACING_POSITIVE_Z = 1,
    LIMBER_FACING_NEGATIVE_Z = 2,
    LIMBER_FACING_POSITIVE_X = 3,
    LIMBER_FACING_NEGATIVE_X = 4,
};

typedef int32_t limber_units;
enum {
    LIMBER_UNITS_DETECT = 0, // Metres, unless the skeleton is then far too large to be an avatar.
    LIMBER_UNITS_GIVEN = 1,  // As `metres_per_unit` says.
};

// Which of the arms' twist nodes Limber turns.
typedef int32_t limber_twist;
enum {
    LIMBER_TWIST_DETECT = 0, // All but those that a VRM's constraints look after.
    LIMBER_TWIST_NONE = 1,   // For a host that drives them itself.
    LIMBER_TWIST_ALL = 2,    // For a host that does not run a VRM's constraints.
};

// How thick a body is, in metres. Arms keep out of a trunk and thighs of this size.
typedef struct limber_girth {
    float trunk_width; // Between the hips and the armpits.
    // From the line that joins the middle of the thighs' joints to the middle of the upper arms'.
    float trunk_front, trunk_back;
    float arm_radius; // Round the elbow.
    float thigh_radius;
} limber_girth;

// A point of an avatar's mesh.
typedef struct limber_vertex {
    int32_t node;         // The one that moves it most.
    limber_vec3 position; // In that node's space: for a skin, after the inverse bind matrix.
} limber_vertex;

// How to read a skeleton. Wherever these are taken, NULL means the defaults.
typedef struct limber_rig_options {
    uint32_t size;
    limber_facing facing;  // Default: detect.
    limber_units units;    // Default: detect.
    float metres_per_unit; // Read only if the units are given.
    uint32_t override_count;
    const limber_bone_override *overrides;
    const limber_allocator *allocator;

    // NULL, or the name of the node that the view is from. The eye point is there, and so gives the avatar's height.
    const char *camera_node;
    uint32_t has_eye_offset; // 1 puts the eye point at `eye_offset`, whatever the camera node or the file says.
    limber_vec3 eye_offset;  // From the head joint, in metres and canonical axes: -Z is ahead.
    uint32_t has_eye_height; // 1 puts the floor `eye_height` below the eye point. The body keeps its size.
    float eye_height;        // Metres.
    uint32_t frees_neck;     // 1 turns off the neck pin of limber_rig_apply_locals. Default: 0.
    limber_twist twist;      // Default: detect.

    // The skin's vertices show how thick the body is, and where its head ends. A file's own mesh is used otherwise.
    uint32_t vertex_count;
    const limber_vertex *vertices;
    uint32_t has_girth; // 1 takes `girth`, whatever the mesh says.
    limber_girth girth;

    // NULL, or the name of a node above the hips that the skin is weighted to. It is then carried along with the body,
    // where it would otherwise stay at the origin and stretch the skin. A file's own weights are used otherwise.
    const char *root_node;
} limber_rig_options;

// Where a rig's eye point came from.
typedef int32_t limber_eye_source;
enum {
    LIMBER_EYE_ESTIMATED = 0,
    LIMBER_EYE_FROM_BONES = 1,
    LIMBER_EYE_FROM_OFFSET = 2, // A VRM's.
    LIMBER_EYE_FROM_CAMERA = 3,
    LIMBER_EYE_GIVEN = 4,
};

// Where a rig's girth came from.
typedef int32_t limber_girth_source;
enum {
    LIMBER_GIRTH_ESTIMATED = 0, // An adult's proportions.
    LIMBER_GIRTH_FROM_MESH = 1,
    LIMBER_GIRTH_GIVEN = 2,
};

// Measurements of the standing body, in metres. Limb lengths are the mean of both sides.
typedef struct limber_rig_info {
    uint32_t size;
    uint32_t node_count;
    uint32_t note_count;
    limber_facing facing;
    float metres_per_unit;
    limber_eye_source eye_source;
    limber_vec3 eye_offset; // From the head joint to between the eyes, in canonical axes.
    float eye_height;       // Above the floor, as are the other heights.
    float hips_height;
    float arm_span;       // Wrist to wrist in the T-pose.
    float shoulder_width; // Between the upper arms' joints.
    float hip_width;      // Between the upper legs' joints.
    float torso_length;   // From between the upper legs' joints to the head joint.
    float upper_arm_length, lower_arm_length;
    float upper_leg_length, lower_leg_length;
    float foot_length; // Heel to toe.
    float ankle_height;
    float arm_drop; // Radians that the arms rest below level: 0 for a T-pose.
    limber_girth_source girth_source;
    limber_girth girth;
    uint32_t rests_upright; // 0 if the rest pose is not an upright, even stance. Another pose may serve better.
    int32_t root_node;      // The node above the hips that travels with the body, or LIMBER_NONE. See the options.
} limber_rig_info;

LIMBER_API void limber_rig_options_init(limber_rig_options *options, size_t size);

// Makes a rig from a host's skeleton, which it copies. For an avatar file, see limber_avatar_load.
LIMBER_API limber_status limber_rig_create(const limber_node *nodes, size_t node_count,
                                           const limber_rig_options *options, limber_rig **rig, limber_error *error);

// Makes the rig of Limber's own mannequin.
LIMBER_API limber_status limber_rig_create_mannequin(const limber_allocator *allocator, limber_rig **rig,
                                                     limber_error *error);
LIMBER_API void limber_rig_destroy(limber_rig *rig);

LIMBER_API void limber_rig_get_info(const limber_rig *rig, limber_rig_info *info);

// A sentence on something that was guessed or is doubtful. NULL past the last.
LIMBER_API const char *limber_rig_get_note(const limber_rig *rig, uint32_t index);

// The node that a bone is mapped to, or LIMBER_NONE.
LIMBER_API int32_t limber_rig_get_bone_node(const limber_rig *rig, limber_bone bone);

// The rig's copy of a node, whose name is never NULL. Returns LIMBER_END past the last.
LIMBER_API limber_status limber_rig_get_node(const limber_rig *rig, int32_t index, limber_node *node);

// The skeleton's rest pose as a canonical pose: standing on the floor at the origin, facing -Z.
LIMBER_API void limber_rig_get_rest_pose(const limber_rig *rig, limber_pose *pose);

// Turns a pose into the local transform of each of the skeleton's nodes, whose scales stay as they are. Together they
// place the skeleton in play space, in its own units. The arms' twist nodes share out their roll, and other nodes
// that are not bones get their rest transforms. Only the hips change position, any bone that is parented outside its
// limb, and a root that the skin is weighted to. `count` must be the rig's node count.
LIMBER_API limber_status limber_rig_write_locals(const limber_rig *rig, const limber_pose *pose,
                                                 limber_transform *locals, size_t count);

// The same, but such a root stays at rest. It is for a host or a protocol that can move nothing above the hips.
LIMBER_API limber_status limber_rig_write_locals_fixed_root(const limber_rig *rig, const limber_pose *pose,
                                                            limber_transform *locals, size_t count);

// The inverse of limber_rig_write_locals. Motion of nodes between bones is folded into the bones.
LIMBER_API limber_status limber_rig_read_locals(const limber_rig *rig, const limber_transform *locals, size_t count,
                                                limber_pose *pose);

// As limber_rig_write_locals, over the host's own animation in `locals`. A bone whose rotation in `pose` is still the
// one that limber_rig_read_locals gave keeps the host's, bit for bit, as do nodes that are not bones. So do all
// positions but those of the hips, of a skinned root when the hips change and, unless the rig `frees_neck`, of the
// neck, which is pinned to its rest.
LIMBER_API limber_status limber_rig_apply_locals(const limber_rig *rig, const limber_pose *pose,
                                                 limber_transform *locals, size_t count);

// The play-space position and canonical rotation of the first `count` bones. An unmapped bone sits on its parent.
LIMBER_API void limber_rig_locate_bones(const limber_rig *rig, const limber_pose *pose, limber_transform *bones,
                                        size_t count);

#endif
