#include "solve/spine.h"

void lb_spine_solve(const spine *spine, transform head, const spine_goal *goal, spine_pose *pose) {
    transform *bone = pose->bone;
    quat chest = quat_align(goal->chest, goal->hips);
    bone[LIMBER_BONE_HIPS].rotation = goal->hips;
    for (limber_bone middle = LIMBER_BONE_SPINE; middle <= LIMBER_BONE_CHEST; middle++) {
        quat bulge = quat_from_turn(vec3_scale(goal->bulge, bulge_share(spine, middle)));
        bone[middle].rotation = quat_mul(bulge, quat_mix(goal->hips, chest, spine->share[middle]));
    }
    bone[LIMBER_BONE_UPPER_CHEST].rotation = chest;
    bone[LIMBER_BONE_NECK].rotation = spine->has_neck > 0 ? goal->neck : chest;
    bone[LIMBER_BONE_HEAD] = head;
    for (limber_bone child = LIMBER_BONE_HEAD; child > LIMBER_BONE_HIPS; child--)
        bone[child - 1].position =
            vec3_sub(bone[child].position, quat_rotate(bone[child - 1].rotation, spine->offset[child]));
}
