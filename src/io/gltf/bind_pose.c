// Recovers the pose that a glTF's mesh was modelled in, for files whose nodes were saved in some other pose.
#include "io/gltf/gltf.h"

#include "base/error.h"
#include "base/memory.h"
#include "io/gltf/node_matrix.h"

static const float SCALE_TOLERANCE = 0.02f;
static const float SAME_ANGLE = 0.5f * DEGREES;

typedef struct bound_node {
    bool is_bound;
    affine in_mesh; // A joint's bind transform, in the space of the mesh's vertices.
    affine world;
} bound_node;

// How a bind pose compares with the nodes' own.
typedef struct comparison {
    bool fits;        // Every joint keeps its scale.
    float root_angle; // The most that a joint with no joint above it is turned.
    float limb_angle; // The same for the others.
} comparison;

static uint32_t largest_skin(const json *skins) {
    uint32_t largest = 0;
    for (uint32_t i = 1; i < lb_json_count(skins); i++)
        if (lb_json_count(lb_json_get(lb_json_at(skins, i), "joints")) >
            lb_json_count(lb_json_get(lb_json_at(skins, largest), "joints")))
            largest = i;
    return largest;
}

static int32_t node_with_skin(const gltf *file, uint32_t skin) {
    for (uint32_t i = 0; i < lb_json_count(file->nodes); i++) {
        uint32_t used = 0;
        if (lb_json_index(lb_json_get(lb_json_at(file->nodes, i), "skin"), UINT32_MAX, &used) && used == skin)
            return (int32_t)i;
    }
    return LIMBER_NONE;
}

static bool read_matrices(const gltf *file, const json *skin, uint32_t node_count, bound_node *bound) {
    const json *joints = lb_json_get(skin, "joints");
    gltf_accessor matrices;
    if (lb_gltf_find_accessor(file, lb_json_get(skin, "inverseBindMatrices"), GLTF_MAT4, &matrices, NULL) !=
            LIMBER_OK ||
        matrices.count < lb_json_count(joints))
        return false;
    for (uint32_t i = 0; i < lb_json_count(joints); i++) {
        float columns[GLTF_MAT4];
        uint32_t node = 0;
        lb_gltf_read_element(&matrices, i, columns);
        lb_json_index(lb_json_at(joints, i), node_count, &node);
        affine inverse_bind = affine_from_columns(columns);
        bound[node] = (bound_node){.is_bound = true, .in_mesh = affine_inverse(&inverse_bind)};
    }
    return true;
}

static bool keeps_scale(const limber_node *posed, const limber_node *own) {
    return vec3_is_finite(posed->rest.position) &&
           vec3_distance(posed->scale, own->scale) < SCALE_TOLERANCE * vec3_length(own->scale);
}

// Fills the skeleton's other pose, given where the mesh's space lies in the world.
static comparison pose_as_bound(skeleton *bones, bound_node *bound, affine mesh) {
    comparison result = {.fits = true};
    for (uint32_t i = 0; i < bones->count; i++) {
        uint32_t index = bones->order[i];
        const limber_node *own = &bones->nodes[index];
        limber_node *posed = &bones->other_pose[index];
        affine parent = own->parent == LIMBER_NONE ? AFFINE_IDENTITY : bound[own->parent].world;
        *posed = *own;
        if (bound[index].is_bound) {
            affine world = affine_mul(&mesh, &bound[index].in_mesh);
            set_node_matrix(posed, affine_relative(&parent, &world));
            result.fits = result.fits && keeps_scale(posed, own);
            posed->scale = own->scale;
            bool is_root = own->parent == LIMBER_NONE || !bound[own->parent].is_bound;
            float *angle = is_root ? &result.root_angle : &result.limb_angle;
            *angle = maxf(*angle, quat_angle_between(posed->rest.rotation, own->rest.rotation));
        }
        affine local = affine_from(posed->rest, posed->scale);
        bound[index].world = affine_mul(&parent, &local);
    }
    return result;
}

// Exporters leave vertices either in the world's space or in that of the mesh's node. The right one keeps the
// joints' scales, and turns the body less.
static bool choose_bind_pose(skeleton *bones, bound_node *bound, affine mesh_node) {
    comparison in_node = pose_as_bound(bones, bound, mesh_node);
    comparison chosen = pose_as_bound(bones, bound, AFFINE_IDENTITY);
    if (in_node.fits && (!chosen.fits || in_node.root_angle < chosen.root_angle))
        chosen = pose_as_bound(bones, bound, mesh_node);
    return chosen.fits && chosen.limb_angle > SAME_ANGLE;
}

limber_status lb_gltf_read_bind_pose(const gltf *file, const limber_allocator *allocator, skeleton *bones,
                                     limber_error *error) {
    bound_node *bound = lb_allocate(allocator, bones->count, sizeof *bound);
    if (!bound)
        return FAIL_MEMORY(error);
    const json *skins = gltf_part(file, "skins");
    uint32_t skin = largest_skin(skins);
    if (read_matrices(file, lb_json_at(skins, skin), bones->count, bound))
        bones->has_other_pose =
            choose_bind_pose(bones, bound, node_world_matrix(bones->nodes, node_with_skin(file, skin)));
    lb_free(allocator, bound);
    return LIMBER_OK;
}
