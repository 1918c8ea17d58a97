// Lays a pose over a host's own animation, and touches only what the pose changes.
#include "rig/locals.h"

// Of a quaternion's parts, and of a position in metres: what normalising or a blend by 0 may round away.
#define ROUNDING 1e-6f

typedef struct overlay {
    const limber_rig *rig;
    const limber_pose *pose;
    transform *locals;
    bool carries_root;                    // The hips have changed, so a skinned root must follow them.
    bool turns[LIMBER_BONE_COUNT];        // Relative to its mapped parent, the bone is not as the host has it.
    bool moves[LIMBER_BONE_COUNT];        // Something above it has turned or moved, or it is the hips and has moved.
    transform located[LIMBER_BONE_COUNT]; // As many as the detached bones need.
} overlay;

static bool is_same_turn(quat a, quat b) {
    b = quat_align(b, a);
    quat gap = {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
    return quat_dot(gap, gap) <= square(ROUNDING);
}

static void find_changes(overlay *job, const limber_pose *host) {
    const limber_rig *rig = job->rig;
    job->moves[LIMBER_BONE_HIPS] = !(vec3_distance(job->pose->hips, host->hips) <= ROUNDING);
    job->turns[LIMBER_BONE_HIPS] =
        !is_same_turn(job->pose->rotation[LIMBER_BONE_HIPS], host->rotation[LIMBER_BONE_HIPS]);
    job->carries_root = rig->root.node != LIMBER_NONE && (job->moves[LIMBER_BONE_HIPS] || job->turns[LIMBER_BONE_HIPS]);
    if (job->carries_root)
        job->moves[LIMBER_BONE_HIPS] = job->turns[LIMBER_BONE_HIPS] = true;
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++) {
        limber_bone parent = rig->parent[bone];
        job->turns[bone] = !is_same_turn(job->pose->rotation[bone], host->rotation[bone]);
        job->turns[bone] |= !rig->body.has[parent] && job->turns[parent];
        job->moves[bone] = job->moves[parent] || job->turns[parent];
    }
}

// From play space to the frame of a node's parent, as the locals now stand.
static vec3 place_in_parent(const overlay *job, int32_t node, vec3 position) {
    const limber_rig *rig = job->rig;
    affine world = AFFINE_IDENTITY;
    for (int32_t above = rig->nodes[node].parent; above != LIMBER_NONE; above = rig->nodes[above].parent) {
        affine local = affine_from(job->locals[above], rig->nodes[above].scale);
        world = affine_mul(&local, &world);
    }
    affine inverse = affine_inverse(&world);
    return affine_point(&inverse, vec3_scale(position, 1 / rig->info.metres_per_unit));
}

// Whether a bone must be placed afresh, because it does not hang from what has changed above it, or does from what
// should not carry it.
static bool needs_placing(const overlay *job, const bone_binding *binding) {
    limber_bone parent_bone = binding->parent_bone;
    if (binding->bone == LIMBER_BONE_HIPS && job->turns[LIMBER_BONE_HIPS] &&
        (has_shifted_hips(job->rig) || has_spacers(binding)))
        return true;
    return binding->is_detached &&
           (job->moves[binding->bone] ||
            (parent_bone != LIMBER_NONE && (job->moves[parent_bone] || job->turns[parent_bone])));
}

static void spread_roll(overlay *job, const twist_segment *segment) {
    bool is_ours = job->turns[segment->source];
    for (int32_t i = 0; i < segment->count; i++)
        is_ours |= segment->nodes[i].kind == TWIST_BESIDE && job->turns[segment->bone];
    if (!is_ours)
        return;
    (void)lb_twist_spread(segment, lb_twist_roll(segment, job->pose), job->locals);
    job->turns[segment->bone + 1] |= segment->has_inline;
}

// Under nodes that the host may have turned, the rig's constants do not hold.
static quat turn_under_host(const overlay *job, const bone_binding *binding) {
    const limber_rig *rig = job->rig;
    const rig_node *node = &rig->nodes[binding->node];
    int32_t ancestor = binding->is_detached ? LIMBER_NONE : rig->map.node[binding->parent_bone];
    quat frame = binding->is_detached ? job->located[binding->bone].rotation
                                      : quat_mul(lb_read_frame(rig, job->locals, binding->parent_bone, ancestor),
                                                 rotation_in_parent_bone(rig, job->pose, binding));
    quat to_bone = quat_mul(turn_with_scale(QUAT_IDENTITY, node->scale), lb_node_to_bone(rig, job->locals, binding));
    quat parent = lb_read_rotation(rig, job->locals, node->parent, ancestor);
    return quat_normalize(quat_relative(parent, quat_mul(frame, quat_inverse(to_bone))));
}

static void apply_root(overlay *job) {
    const limber_rig *rig = job->rig;
    int32_t node = rig->root.node;
    transform place = lb_root_locate(&rig->root, job->located);
    quat parent = lb_read_rotation(rig, job->locals, rig->nodes[node].parent, LIMBER_NONE);
    job->locals[node] =
        (transform){place_in_parent(job, node, place.position), quat_normalize(quat_relative(parent, place.rotation))};
}

static void apply_bone(overlay *job, const bone_binding *binding) {
    const limber_rig *rig = job->rig;
    limber_bone bone = binding->bone;
    transform *local = &job->locals[binding->node];
    bool is_placed = needs_placing(job, binding);
    job->turns[bone] |= is_placed && bone != LIMBER_BONE_HIPS;
    if (job->turns[bone] && binding->is_direct)
        write_rotation(binding, rotation_in_parent_bone(rig, job->pose, binding), &local->rotation);
    else if (job->turns[bone])
        local->rotation = turn_under_host(job, binding);
    if (is_placed) {
        transform joint = job->located[bone];
        vec3 shift = bone == LIMBER_BONE_HIPS ? lb_read_hips_shift(rig, job->locals, joint.rotation) : VEC3_ZERO;
        local->position = place_in_parent(job, binding->node, vec3_sub(joint.position, shift));
    }
    if (binding->twist != LIMBER_NONE)
        spread_roll(job, &rig->twists.segments[binding->twist]);
}

limber_status limber_rig_apply_locals(const limber_rig *rig, const limber_pose *pose, limber_transform *locals,
                                      size_t count) {
    limber_pose host;
    if (!pose || limber_rig_read_locals(rig, locals, count, &host) != LIMBER_OK)
        return LIMBER_ERROR_ARGUMENT;
    overlay job = {.rig = rig, .pose = pose, .locals = locals};
    find_changes(&job, &host);
    limber_rig_locate_bones(rig, pose, job.located, rig->bones_to_locate);
    if (job.carries_root)
        apply_root(&job);
    for (const bone_binding *binding = rig->bindings; binding < rig->bindings + rig->binding_count; binding++) {
        if (binding->bone == LIMBER_BONE_NECK && rig->pins_neck && !binding->is_detached)
            locals[binding->node].position = rig->rest_locals[binding->node].position;
        apply_bone(&job, binding);
    }
    return LIMBER_OK;
}
