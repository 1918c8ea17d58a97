#include "calibration/watched.h"

trial trial_tracked(uint32_t roles, strapping strapping, uint64_t seed) {
    trial made = trial_start(mannequin(), seed);
    user_wear(&made.user, roles, strapping);
    trial_hold(&made, T_POSE, 1.1);
    trial_set(&made, "scale.mode", "none");
    limber_body_set_calibration(made.body, trial_record(&made));
    limber_body_reset(made.body);
    return made;
}

watched trial_watch(trial *trial, const limber_pose *pose) {
    if (limber_body_update(trial->body, &trial->user.input, NULL) != LIMBER_OK)
        cr_assert_fail("the body refused an input");
    watched seen;
    limber_rig_locate_bones(trial->user.rig, pose, seen.truth, BODY_BONE_COUNT);
    limber_rig_locate_bones(trial->user.rig, limber_body_get_pose(trial->body), seen.solved, BODY_BONE_COUNT);
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        seen.solved[bone] = transform_mul(transform_inverse(trial->user.corner), seen.solved[bone]);
    return seen;
}

watched trial_show(trial *trial, const limber_pose *pose) {
    user_show(&trial->user, pose);
    return trial_watch(trial, pose);
}

limber_device *trial_device(trial *trial, limber_role role) {
    const strap *strap = user_strap(&trial->user, role);
    limber_device *device = trial->user.devices;
    while (strap ? device->name != strap->name : device->role != role)
        device++;
    return device;
}

limber_role_report trial_role(const trial *trial, limber_role role) {
    limber_role_report report = {.size = sizeof report};
    limber_body_get_role_report(trial->body, role, &report);
    return report;
}

double error_at(const watched *watched, limber_bone bone) {
    return distance(watched->solved[bone].position, watched->truth[bone].position);
}

double degrees_off(const watched *watched, limber_bone bone) {
    return degrees_between(watched->solved[bone].rotation, watched->truth[bone].rotation);
}

quat turned_by(vec3 axis, float degrees) {
    return quat_about(axis, degrees * DEGREES);
}
