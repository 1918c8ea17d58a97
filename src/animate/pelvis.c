#include "animate/pelvis.h"

#include "animate/legs.h"

// From between the thighs' joints to the skin, as shares of their distance apart.
#define DEPTH 0.6f
#define BREADTH 0.8f

// In leg lengths.
#define SEATED_CLEARANCE 0.08f
#define RISEN_CLEARANCE 0.35f

static vec3 locate_crotch(const rest_body *body, const limber_pose *pose) {
    return vec3_add(pose->hips, crotch_offset(body, pose->rotation[LIMBER_BONE_HIPS]));
}

float lb_pelvis_clearance(const rest_body *body, const limber_pose *pose) {
    float width = vec3_distance(body->offset[LIMBER_BONE_LEFT_UPPER_LEG], body->offset[LIMBER_BONE_RIGHT_UPPER_LEG]);
    float on_its_side = square(quat_right(pose->rotation[LIMBER_BONE_HIPS]).y);
    return locate_crotch(body, pose).y - lerp(DEPTH, BREADTH, on_its_side) * width;
}

float lb_pelvis_contact(const rest_body *body, const limber_pose *pose) {
    float leg = leg_length(body);
    float share = smoothstep(lb_pelvis_clearance(body, pose) / leg, RISEN_CLEARANCE, SEATED_CLEARANCE);
    for (limber_side side = 0; side < SIDE_COUNT; side++) { // However low, a pelvis over a foot rests on that.
        vec3 over = vec3_sub(locate_crotch(body, pose), lb_legs_locate_ankle(body, pose, side).position);
        share *= 1 - smoothstep(over.y / leg, 0.08f, 0.2f) * smoothstep(vec3_length(vec3_flat(over)) / leg, 0.6f, 0.4f);
    }
    return share;
}
