// What the estimators share.
#include "body/targets.h"

transform lb_hang_hips(const observation *seen, const figure *figure, const targets *targets, vec3 *nod) {
    transform head = seen->joint[LIMBER_ROLE_HEAD].pose;
    spine_pose spine;
    lb_spine_solve(&figure->spine, head, &targets->torso, &spine);
    quat facing = targets->facing;
    *nod = vec3_scale(quat_rotate(facing, nod_of(figure, quat_relative(facing, head.rotation))), targets->on_feet);
    transform hips = spine.bone[LIMBER_BONE_HIPS];
    hips.position = vec3_add(hips.position, *nod);
    const observed_joint *tracker = &seen->joint[LIMBER_ROLE_HIPS];
    return tracker->weight > 0 ? transform_blend(hips, tracker->pose, tracker->weight) : hips;
}

void lb_blend_leg(leg_target *leg, const leg_target *to, float share) {
    leg->place = vec3_lerp(leg->place, to->place, share);
    leg->rotation = quat_blend(leg->rotation, to->rotation, share);
    leg->clearance = lerp(leg->clearance, to->clearance, share);
    leg->contact = lerp(leg->contact, to->contact, share);
    leg->landing = vec3_lerp(leg->landing, to->landing, share);
    leg->knee_hinge = vec3_lerp(leg->knee_hinge, to->knee_hinge, share);
    leg->noisiness = lerp(leg->noisiness, to->noisiness, share);
    leg->least_bend = lerp(leg->least_bend, to->least_bend, share);
}
