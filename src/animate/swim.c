#include "animate/swim.h"

#include "rig/rest_body.h"

// The lower of the head joint and the eyes, so that the face is clear whether the body is upright or prone.
static float height_of_head(const limber_rig *rig, const limber_pose *pose) {
    transform bones[LIMBER_BONE_HEAD + 1];
    limber_rig_locate_bones(rig, pose, bones, COUNT_OF(bones));
    transform head = bones[LIMBER_BONE_HEAD];
    return minf(head.position.y, transform_point(head, lb_rig_rest_body(rig)->eye).y);
}

void lb_swim_update(swim *swim, const limber_rig *rig, const animate_prefs *prefs, const limber_animator_input *input,
                    limber_pose *pose) {
    bool floats = input->movement == LIMBER_MOVEMENT_SWIM && input->waterline > 0;
    swim->weight = move_toward(swim->weight, floats, prefs->crossfade > 0 ? input->seconds / prefs->crossfade : 1);
    swim->waterline = floats ? input->waterline : swim->waterline;
    if (swim->weight > 0)
        pose->hips.y +=
            smoothstep(swim->weight, 0, 1) * (swim->waterline + prefs->swim_clearance - height_of_head(rig, pose));
}
