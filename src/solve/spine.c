#include "solve/spine.h"

spine lb_spine_make(const rest_body *rest) {
    spine made = {.has_neck = rest->has[LIMBER_BONE_NECK] ? 1.0f : 0.0f};
    memcpy(made.offset, rest->offset, sizeof made.offset);

    // Each joint that the avatar has takes an equal part. One that it lacks stays with its parent.
    float joints = 0;
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_NECK; bone++) {
        joints += rest->has[bone] ? 1.0f : 0.0f;
        made.share[bone] = joints;
    }
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_NECK; bone++)
        made.share[bone] /= greater(joints, 1);
    return made;
}

void lb_spine_solve(const spine *spine, transform head, const spine_goal *goal, spine_pose *pose) {
    transform *bone = pose->bone;
    quat chest = quat_align(goal->chest, goal->hips);
    bone[LIMBER_BONE_HIPS].rotation = goal->hips;
    bone[LIMBER_BONE_SPINE].rotation = quat_mix(goal->hips, chest, spine->share[LIMBER_BONE_SPINE]);
    bone[LIMBER_BONE_CHEST].rotation = quat_mix(goal->hips, chest, spine->share[LIMBER_BONE_CHEST]);
    bone[LIMBER_BONE_UPPER_CHEST].rotation = chest;
    bone[LIMBER_BONE_NECK].rotation = spine->has_neck > 0 ? goal->neck : chest;
    bone[LIMBER_BONE_HEAD] = head;
    for (limber_bone child = LIMBER_BONE_HEAD; child > LIMBER_BONE_HIPS; child--)
        bone[child - 1].position =
            vec3_sub(bone[child].position, quat_rotate(bone[child - 1].rotation, spine->offset[child]));
}
