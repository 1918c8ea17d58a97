// Makes the rig from a Skeleton3D, and carries poses between the two.
#include "solver.h"

#include <math.h>
#include <string.h>

// Of a quaternion's parts. A bone that is farther than this from its rest is being animated.
#define LEAST_ANIMATION 1e-3f

static struct {
    GDExtensionMethodBindPtr count, name, parent, rest, position, rotation, set_position, set_rotation;
} bones;

void skeleton_find_methods(void) {
    bones.count = find_method("Skeleton3D", "get_bone_count", 3905245786);
    bones.name = find_method("Skeleton3D", "get_bone_name", 844755477);
    bones.parent = find_method("Skeleton3D", "get_bone_parent", 923996154);
    bones.rest = find_method("Skeleton3D", "get_bone_rest", 1965739696);
    bones.position = find_method("Skeleton3D", "get_bone_pose_position", 711720468);
    bones.rotation = find_method("Skeleton3D", "get_bone_pose_rotation", 476865136);
    bones.set_position = find_method("Skeleton3D", "set_bone_pose_position", 1530502735);
    bones.set_rotation = find_method("Skeleton3D", "set_bone_pose_rotation", 2823819782);
}

static void get_bone(GDExtensionMethodBindPtr getter, GDExtensionObjectPtr skeleton, int64_t bone, void *value) {
    godot.object_method_bind_ptrcall(getter, skeleton, (const void *[]){&bone}, value);
}

static void set_bone(GDExtensionMethodBindPtr setter, GDExtensionObjectPtr skeleton, int64_t bone, const void *value) {
    godot.object_method_bind_ptrcall(setter, skeleton, (const void *[]){&bone, value}, NULL);
}

static int32_t count_bones(GDExtensionObjectPtr skeleton) {
    int64_t count = 0;
    if (skeleton)
        godot.object_method_bind_ptrcall(bones.count, skeleton, NULL, &count);
    return (int32_t)count;
}

// ---- The rig ----

static limber_node *read_nodes(GDExtensionObjectPtr skeleton, int32_t count, const godot_transform *home) {
    limber_node *nodes = allocate((size_t)count + 1, sizeof *nodes);
    for (int32_t bone = 0; bone < count; bone++) {
        godot_string name = {0};
        godot_transform rest;
        int64_t parent = 0;
        get_bone(bones.name, skeleton, bone, &name);
        get_bone(bones.parent, skeleton, bone, &parent);
        get_bone(bones.rest, skeleton, bone, &rest);
        nodes[bone] = (limber_node){
            .size = sizeof *nodes, .parent = parent < 0 ? count : (int32_t)parent, .name = string_to_text(&name)};
        nodes[bone].rest = transform_from_godot(&rest, &nodes[bone].scale);
        string_destroy(&name);
    }
    nodes[count] = (limber_node){.size = sizeof *nodes, .parent = LIMBER_NONE};
    nodes[count].rest = transform_from_godot(home, &nodes[count].scale);
    return nodes;
}

static limber_vertex *read_vertices(const void *nodes, const void *positions, uint32_t *count) {
    size_t node_count = array_size(TYPE(PACKED_INT32_ARRAY), nodes);
    *count = node_count == array_size(TYPE(PACKED_VECTOR3_ARRAY), positions) ? (uint32_t)node_count : 0;
    limber_vertex *vertices = allocate(*count, sizeof *vertices);
    for (uint32_t i = 0; i < *count; i++) {
        vertices[i].node = *godot.packed_int32_array_operator_index_const(nodes, i);
        vertices[i].position = *(const limber_vec3 *)godot.packed_vector3_array_operator_index_const(positions, i);
    }
    return vertices;
}

// `pairs` has a humanoid bone's name and then the skeleton's. Names that Limber has no bone for are passed over.
static uint32_t read_overrides(const void *pairs, limber_bone_override overrides[LIMBER_BONE_COUNT]) {
    uint32_t count = 0;
    int64_t size = (int64_t)array_size(TYPE(PACKED_STRING_ARRAY), pairs);
    for (int64_t i = 0; i + 1 < size && count < LIMBER_BONE_COUNT; i += 2) {
        char *name = string_to_text(godot.packed_string_array_operator_index_const(pairs, i));
        limber_bone bone = limber_bone_find(name);
        release(name);
        if (bone != LIMBER_NONE)
            overrides[count++] = (limber_bone_override){
                bone, string_to_text(godot.packed_string_array_operator_index_const(pairs, i + 1))};
    }
    return count;
}

// `poses` has four vectors for each bone: the rows of its basis, and its origin. Returns NULL if it is empty.
static limber_node *read_bind_pose(const limber_node *nodes, int32_t count, const void *poses) {
    if (array_size(TYPE(PACKED_VECTOR3_ARRAY), poses) != 4 * (size_t)count)
        return NULL;
    limber_node *posed = allocate((size_t)count + 1, sizeof *posed);
    memcpy(posed, nodes, ((size_t)count + 1) * sizeof *posed);
    for (int64_t bone = 0; bone < count; bone++)
        posed[bone].rest = transform_from_godot(godot.packed_vector3_array_operator_index_const(poses, 4 * bone), NULL);
    return posed;
}

static limber_rig_info info_of(const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    return info;
}

// The name of the highest bone above the hips that the skin is weighted to, or NULL.
static const char *find_skinned_root(const limber_rig *rig, const limber_node *nodes, const void *has_weights) {
    size_t count = 0;
    const uint8_t *is_weighted = bytes_read(has_weights, &count);
    const char *root = NULL;
    for (int32_t node = nodes[limber_rig_get_bone_node(rig, LIMBER_BONE_HIPS)].parent; node != LIMBER_NONE;
         node = nodes[node].parent)
        if ((size_t)node < count && is_weighted[node])
            root = nodes[node].name;
    return root;
}

static limber_status create_rig(const limber_node *nodes, size_t count, const void *has_weights,
                                limber_rig_options options, limber_rig **rig, limber_error *error) {
    limber_status status = limber_rig_create(nodes, count, &options, rig, error);
    options.root_node = status == LIMBER_OK ? find_skinned_root(*rig, nodes, has_weights) : NULL;
    if (!options.root_node)
        return status;
    limber_rig_destroy(*rig);
    return limber_rig_create(nodes, count, &options, rig, error);
}

static void take_rig(solver *own, limber_rig *rig, const limber_node *nodes, int32_t bone_count) {
    limber_body_set_rig(own->body, rig);
    limber_rig_destroy(own->rig);
    release(own->locals);
    release(own->animated);
    release(own->rest);
    own->rig = rig;
    own->bone_count = bone_count;
    own->locals = allocate((size_t)bone_count + 1, sizeof *own->locals);
    own->animated = allocate((size_t)bone_count + 1, sizeof *own->animated);
    own->rest = allocate((size_t)bone_count, sizeof *own->rest);
    for (int32_t bone = 0; bone < bone_count; bone++)
        own->rest[bone] = nodes[bone].rest;
}

METHOD(bind_skeleton) {
    GDExtensionObjectPtr skeleton = object_at(given, 0);
    int32_t count = count_bones(skeleton);
    limber_node *nodes = read_nodes(skeleton, count, given[1]), *bind_pose = read_bind_pose(nodes, count, given[2]);
    limber_bone_override overrides[LIMBER_BONE_COUNT];
    limber_rig_options options;
    limber_rig_options_init(&options, sizeof options);
    options.allocator = &godot_allocator;
    options.vertices = read_vertices(given[4], given[5], &options.vertex_count);
    options.overrides = overrides;
    options.override_count = read_overrides(given[6], overrides);
    options.eye_offset = vector_at(given, 7);
    options.has_eye_offset = options.eye_offset.x != 0 || options.eye_offset.y != 0 || options.eye_offset.z != 0;

    // As with an avatar's file, the bind pose comes first, since a model may have been saved in mid-motion.
    limber_rig *rig = NULL;
    limber_error error;
    limber_status status =
        bind_pose ? create_rig(bind_pose, (size_t)count + 1, given[3], options, &rig, &error) : LIMBER_OK;
    if (!rig || !info_of(rig).rests_upright) {
        limber_rig_destroy(rig);
        status = create_rig(nodes, (size_t)count + 1, given[3], options, &rig, &error);
    }
    if (string_report(result, status, &error))
        take_rig(self, rig, nodes, count);

    for (uint32_t i = 0; i < options.override_count; i++)
        release((char *)overrides[i].node);
    for (int32_t bone = 0; bone < count; bone++)
        release((char *)nodes[bone].name);
    release((limber_vertex *)options.vertices);
    release(bind_pose);
    release(nodes);
}

// The floor under the hips as the avatar was modelled, in metres, with the hips' canonical rotation.
METHOD(get_modelled_place) {
    solver *own = self;
    limber_node node = {.size = sizeof node};
    for (int32_t i = 0; own->locals && limber_rig_get_node(own->rig, i, &node) == LIMBER_OK; i++)
        own->locals[i] = node.rest;
    (void)limber_rig_read_locals(own->rig, own->locals, (size_t)own->bone_count + 1, own->base_pose);
    limber_transform place = {limber_pose_get_hips(own->base_pose),
                              limber_pose_get_rotation(own->base_pose, LIMBER_BONE_HIPS)};
    place.position.y -= info_of(own->rig).hips_height;
    *(godot_transform *)result = transform_to_godot(place);
}

METHOD(find_bone) {
    char *name = string_to_text(given[0]);
    *(int64_t *)result = limber_rig_get_bone_node(((solver *)self)->rig, limber_bone_find(name));
    release(name);
}

METHOD(get_rig_note) {
    string_assign(result, limber_rig_get_note(((solver *)self)->rig, (uint32_t)int_at(given, 0)));
}

METHOD(get_metres_per_unit) {
    *(double *)result = info_of(((solver *)self)->rig).metres_per_unit;
}

METHOD(get_eye_height) {
    *(double *)result = info_of(((solver *)self)->rig).eye_height;
}

// ---- Poses ----

// Fills `animated`. Returns false if the skeleton is not the one that was bound.
static bool read_animated(solver *own, GDExtensionObjectPtr skeleton, limber_transform place) {
    if (own->bone_count == 0 || count_bones(skeleton) != own->bone_count)
        return false;
    for (int32_t bone = 0; bone < own->bone_count; bone++) {
        get_bone(bones.position, skeleton, bone, &own->animated[bone].position);
        get_bone(bones.rotation, skeleton, bone, &own->animated[bone].rotation);
    }
    own->animated[own->bone_count] = place;
    return true;
}

static bool is_animated(const solver *own) {
    for (limber_bone bone = 0; bone < LIMBER_BONE_LEFT_EYE; bone++) {
        int32_t index = limber_rig_get_bone_node(own->rig, bone);
        if (index == LIMBER_NONE)
            continue;
        limber_quat a = own->rest[index].rotation, b = own->animated[index].rotation;
        float sign = copysignf(1, limber_quat_dot(a, b));
        if (fabsf(a.x - sign * b.x) + fabsf(a.y - sign * b.y) + fabsf(a.z - sign * b.z) > LEAST_ANIMATION)
            return true;
    }
    return false;
}

// Makes the skeleton's pose the frame's base. A skeleton at rest gives none unless it is `needed`, since an arm without
// a controller would otherwise stay in the T-pose. `scale` takes the rig's metres to the world.
METHOD(read_base_pose) {
    solver *own = self;
    if (!read_animated(own, object_at(given, 0), transform_at(given, 1)) || !(bool_at(given, 3) || is_animated(own)))
        return;
    (void)limber_rig_read_locals(own->rig, own->animated, (size_t)own->bone_count + 1, own->base_pose);
    limber_pose_set_hips(own->base_pose, limber_vec3_scale(limber_pose_get_hips(own->base_pose), float_at(given, 2)));
    own->frame.controls.base = own->base_pose;
}

static bool differs(const void *a, const void *b, size_t size) {
    return memcmp(a, b, size) != 0;
}

// `place` is the Skeleton3D's in the pose's space, in the rig's units.
METHOD(write_pose) {
    solver *own = self;
    GDExtensionObjectPtr skeleton = object_at(given, 0);
    if (!read_animated(own, skeleton, transform_at(given, 1)))
        return;
    size_t count = (size_t)own->bone_count + 1;
    memcpy(own->locals, own->animated, count * sizeof *own->locals);
    // A rig that was made from the bind pose may have other bone lengths than the skeleton's rest.
    limber_node node = {.size = sizeof node};
    for (int32_t bone = 0; bone < own->bone_count && limber_rig_get_node(own->rig, bone, &node) == LIMBER_OK; bone++)
        if (!differs(&own->animated[bone].position, &own->rest[bone].position, sizeof(limber_vec3)))
            own->locals[bone].position = node.rest.position;
    (void)limber_rig_apply_locals(own->rig, limber_body_get_pose(own->body), own->locals, count);
    for (int32_t bone = 0; bone < own->bone_count; bone++) {
        const limber_transform *local = &own->locals[bone], *was = &own->animated[bone];
        if (differs(&local->position, &was->position, sizeof local->position))
            set_bone(bones.set_position, skeleton, bone, &local->position);
        if (differs(&local->rotation, &was->rotation, sizeof local->rotation))
            set_bone(bones.set_rotation, skeleton, bone, &local->rotation);
    }
}

// clang-format off
const method skeleton_methods[] = {
    {"bind_skeleton", bind_skeleton, TYPE(STRING),
     {{"skeleton", TYPE(OBJECT)}, {"home", TYPE(TRANSFORM3D)}, {"bind_pose", TYPE(PACKED_VECTOR3_ARRAY)},
      {"has_weights", TYPE(PACKED_BYTE_ARRAY)}, {"vertex_bones", TYPE(PACKED_INT32_ARRAY)},
      {"vertex_positions", TYPE(PACKED_VECTOR3_ARRAY)}, {"bone_names", TYPE(PACKED_STRING_ARRAY)},
      {"eye_offset", TYPE(VECTOR3)}}},
    {"get_modelled_place", get_modelled_place, TYPE(TRANSFORM3D), {{0}}},
    {"find_bone", find_bone, TYPE(INT), {{"name", TYPE(STRING)}}},
    {"get_rig_note", get_rig_note, TYPE(STRING), {{"index", TYPE(INT)}}},
    {"get_metres_per_unit", get_metres_per_unit, TYPE(FLOAT), {{0}}},
    {"get_eye_height", get_eye_height, TYPE(FLOAT), {{0}}},
    {"read_base_pose", read_base_pose, TYPE(NIL),
     {{"skeleton", TYPE(OBJECT)}, {"place", TYPE(TRANSFORM3D)}, {"scale", TYPE(FLOAT)}, {"needed", TYPE(BOOL)}}},
    {"write_pose", write_pose, TYPE(NIL), {{"skeleton", TYPE(OBJECT)}, {"place", TYPE(TRANSFORM3D)}}},
    {0},
};
// clang-format on
