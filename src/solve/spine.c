#include "solve/spine.h"

#include "base/quad.h"

// A frame hangs the spine several times, so this is worth doing four floats at once.
void lb_spine_solve(const spine *spine, transform head, const spine_goal *goal, spine_pose *pose) {
    quad hips = quad_load(&goal->hips), chest = quad_load(&goal->chest), rotation[LIMBER_BONE_HEAD];
    chest = quad_scale(chest, copysignf(1, quad_dot(chest, hips)));
    rotation[LIMBER_BONE_HIPS] = hips;
    // The bulge's quaternion, as quat_from_turn has it but for its length.
    quad bulge = quad_scale(quad_from_vec3(goal->bulge), 0.5f);
    float squared = quad_dot(bulge, bulge) / 4;
    for (limber_bone middle = LIMBER_BONE_SPINE; middle <= LIMBER_BONE_CHEST; middle++) {
        float share = bulge_share(spine, middle);
        quad turn = quad_add(quad_scale(bulge, share), QUAD(0, 0, 0, 1 - square(share) * squared));
        quad bent = quad_quat_mul(turn, quad_add(hips, quad_scale(quad_sub(chest, hips), spine->share[middle])));
        rotation[middle] = quad_scale(bent, 1 / sqrtf(quad_dot(bent, bent) + TINY));
    }
    rotation[LIMBER_BONE_UPPER_CHEST] = chest;
    rotation[LIMBER_BONE_NECK] = spine->has_neck > 0 ? quad_load(&goal->neck) : chest;
    pose->bone[LIMBER_BONE_HEAD] = head;
    quad position = quad_from_vec3(head.position);
    for (limber_bone bone = LIMBER_BONE_NECK; bone >= LIMBER_BONE_HIPS; bone--) {
        position = quad_sub(position, quad_rotate(rotation[bone], quad_from_vec3(spine->offset[bone + 1])));
        quad_store_transform(&pose->bone[bone], position, rotation[bone]);
    }
}
