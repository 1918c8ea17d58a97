// Finds the settings that would put a hand where the host shows it.
#include "base/error.h"
#include "body/body.h"
#include "track/grip.h"

// Room space.
static transform base_wrist(const limber_body *body, limber_side side) {
    limber_pose pose = body->base;
    transform hips = base_hips(&body->frame.tracking, &body->base);
    pose.hips = hips.position;
    pose.rotation[LIMBER_BONE_HIPS] = hips.rotation;
    transform bone[BODY_BONE_COUNT];
    limber_rig_locate_bones(body->rig, &pose, bone, BODY_BONE_COUNT);
    return bone[limb_bone(LIMBER_BONE_LEFT_HAND, side)];
}

limber_status limber_body_measure_grip(const limber_body *body, limber_side side, const limber_transform *wrist,
                                       char *text, size_t capacity, limber_error *error) {
    if (side != LIMBER_LEFT && side != LIMBER_RIGHT)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the side must be LIMBER_LEFT or LIMBER_RIGHT");
    const tracking *tracking = &body->frame.tracking;
    if (!is_tracked(&tracking->devices, hand_role(side)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the %s was not tracked in the last update",
                    limber_role_name(hand_role(side)));
    if (!wrist && !body->controls.base)
        return FAIL(error, LIMBER_ERROR_ARGUMENT,
                    "a grip is measured from a wrist's pose or a base pose, and there is neither");
    if (wrist && (!is_place(wrist->position) || !is_rotation(wrist->rotation)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the wrist needs a finite position and a unit rotation");

    transform wanted = wrist ? room_from_world(tracking, (transform){wrist->position, quat_normalize(wrist->rotation)})
                             : base_wrist(body, side);
    transform device = room_from_steady(tracking, tracking->devices.pose[hand_role(side)]);
    transform on_device = transform_mul(transform_inverse(device), wanted);
    on_device.position = vec3_scale(on_device.position, 1 / tracking->fit.scale);
    return lb_grip_write(&body->prefs, side, on_device, text, capacity, error);
}
