#include "io/avatar/skeleton.h"

#include "base/error.h"
#include "base/memory.h"

limber_status lb_skeleton_allocate(skeleton *bones, uint32_t count, const limber_allocator *allocator,
                                   limber_error *error) {
    *bones = (skeleton){.count = count};
    TRY(lb_check_node_count(count, error));
    bones->nodes = lb_allocate(allocator, count, sizeof *bones->nodes);
    bones->other_pose = lb_allocate(allocator, count, sizeof *bones->other_pose);
    bones->is_joint = lb_allocate(allocator, count, sizeof *bones->is_joint);
    bones->has_mesh = lb_allocate(allocator, count, sizeof *bones->has_mesh);
    bones->is_constrained = lb_allocate(allocator, count, sizeof *bones->is_constrained);
    bones->order = lb_allocate(allocator, count, sizeof *bones->order);
    if (!bones->nodes || !bones->other_pose || !bones->is_joint || !bones->has_mesh || !bones->is_constrained ||
        !bones->order)
        return FAIL_MEMORY(error);
    for (uint32_t i = 0; i < count; i++) {
        bones->nodes[i] = still_node(NULL);
        bones->order[i] = i;
    }
    return LIMBER_OK;
}

void lb_skeleton_free(skeleton *bones, const limber_allocator *allocator) {
    lb_free(allocator, bones->nodes);
    lb_free(allocator, bones->other_pose);
    lb_free(allocator, bones->is_joint);
    lb_free(allocator, bones->has_mesh);
    lb_free(allocator, bones->is_constrained);
    lb_free(allocator, bones->order);
    *bones = (skeleton){0};
}
