// Tells what the body's last update did. Positions and lengths are in Godot's world space.
#include "solver.h"

static limber_body_report report_of(const solver *own) {
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(own->body, &report);
    return report;
}

static limber_vec3 unscale(limber_vec3 v, float scale, float lift) {
    return (limber_vec3){v.x / scale, (v.y - lift) / scale, v.z / scale};
}

METHOD(get_scale) {
    *(double *)result = report_of(self).scale;
}

METHOD(get_lift) {
    *(double *)result = report_of(self).lift;
}

METHOD(get_yaw) {
    *(double *)result = report_of(self).yaw;
}

METHOD(get_user_eye_height) {
    *(double *)result = report_of(self).user_eye_height;
}

METHOD(get_posture) {
    *(int64_t *)result = report_of(self).posture;
}

METHOD(get_foot_flags) {
    *(int64_t *)result = report_of(self).foot_flags[side_at(given, 0)];
}

METHOD(get_foothold) {
    *(limber_vec3 *)result = report_of(self).foothold[side_at(given, 0)];
}

METHOD(get_wrist_offset) {
    limber_body_report report = report_of(self);
    *(limber_vec3 *)result = unscale(report.wrist_offset[side_at(given, 0)], report.scale, 0);
}

METHOD(get_eyes) {
    limber_body_report report = report_of(self);
    report.camera.position = unscale(report.camera.position, report.scale, report.lift);
    *(godot_transform *)result = transform_to_godot(report.camera);
}

static limber_role_report role_report_of(const solver *own, limber_role role) {
    limber_role_report report = {.size = sizeof report};
    limber_body_get_role_report(own->body, role, &report);
    return report;
}

METHOD(is_tracked) {
    *(GDExtensionBool *)result = role_report_of(self, int_at(given, 0)).loss == LIMBER_LOSS_NONE;
}

// Only for a role that is tracked.
METHOD(get_target) {
    limber_body_report report = report_of(self);
    limber_transform target = role_report_of(self, int_at(given, 0)).target;
    target.position = unscale(target.position, report.scale, report.lift);
    *(godot_transform *)result = transform_to_godot(target);
}

const method report_methods[] = {
    {"get_scale", get_scale, TYPE(FLOAT), {{0}}},
    {"get_lift", get_lift, TYPE(FLOAT), {{0}}},
    {"get_yaw", get_yaw, TYPE(FLOAT), {{0}}},
    {"get_user_eye_height", get_user_eye_height, TYPE(FLOAT), {{0}}},
    {"get_posture", get_posture, TYPE(INT), {{0}}},
    {"get_foot_flags", get_foot_flags, TYPE(INT), {{"side", TYPE(INT)}}},
    {"get_foothold", get_foothold, TYPE(VECTOR3), {{"side", TYPE(INT)}}},
    {"get_wrist_offset", get_wrist_offset, TYPE(VECTOR3), {{"side", TYPE(INT)}}},
    {"get_eyes", get_eyes, TYPE(TRANSFORM3D), {{0}}},
    {"is_tracked", is_tracked, TYPE(BOOL), {{"role", TYPE(INT)}}},
    {"get_target", get_target, TYPE(TRANSFORM3D), {{"role", TYPE(INT)}}},
    {0},
};
