// Keeps the hips joint in the pelvis, wherever the node that is mapped to it was modelled.
#include "rig/lower_body.h"

// From between the thighs' joints, in statures. Pelvis bones are modelled within these bounds; MMD's centre is not.
#define LOWEST_HIPS (-0.07f)
#define HIGHEST_HIPS 0.18f
#define FARTHEST_HIPS 0.1f // Level.
#define USUAL_HIPS 0.035f

vec3 lb_centre_hips(rest_body *body, limber_pose *rest_pose) {
    vec3 crotch = crotch_offset(body, QUAT_IDENTITY), head = VEC3_ZERO;
    for (limber_bone bone = LIMBER_BONE_SPINE; bone <= LIMBER_BONE_HEAD; bone++)
        head = vec3_add(head, body->offset[bone]);
    float stature = vec3_distance(crotch, head) + body->leg[LIMBER_LEFT].upper + body->leg[LIMBER_LEFT].lower;
    float height = -crotch.y / stature;
    if (height > LOWEST_HIPS && height < HIGHEST_HIPS && vec3_length(vec3_flat(crotch)) < FARTHEST_HIPS * stature)
        return VEC3_ZERO;

    vec3 shift = vec3_add_scaled(crotch, VEC3_UP, USUAL_HIPS * stature);
    for (limber_bone bone = LIMBER_BONE_SPINE; bone < LIMBER_BONE_COUNT; bone++)
        if (limber_bone_parent(bone) == LIMBER_BONE_HIPS)
            body->offset[bone] = vec3_sub(body->offset[bone], shift);
    body->hips = vec3_add(body->hips, shift);
    rest_pose->hips = vec3_add(rest_pose->hips, shift);
    return shift;
}
