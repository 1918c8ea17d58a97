// What must hold of any result, whatever went in.
#include "fuzz/fuzz.h"

#include "rig/pose.h"

#include <stdio.h>
#include <stdlib.h>

limber_error why;

void fail(const char *file, int line, const char *what) {
    (void)fprintf(stderr, "%s:%d: check failed: %s\n", file, line, what);
    abort();
}

bool was_accepted(limber_status status) {
    if (status != LIMBER_OK && status != LIMBER_END)
        CHECK(why.status == status && why.message[0] != '\0' && memchr(why.message, '\0', sizeof why.message));
    return status == LIMBER_OK;
}

bool is_finite_vector(limber_vec3 vector) {
    return isfinite(vector.x) && isfinite(vector.y) && isfinite(vector.z);
}

static bool is_unit(limber_quat q) {
    return fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 0.01f;
}

void check_pose(const limber_rig *rig, const limber_pose *pose) {
    CHECK(is_finite_vector(limber_pose_get_hips(pose)));
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        CHECK(is_unit(limber_pose_get_rotation(pose, bone)));

    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    limber_transform *locals = malloc(info.node_count * sizeof *locals);
    CHECK(limber_rig_write_locals(rig, pose, locals, info.node_count) == LIMBER_OK);
    for (uint32_t i = 0; i < info.node_count; i++)
        CHECK(is_finite_vector(locals[i].position) && is_unit(locals[i].rotation));
    free(locals);
}

void check_body(const limber_rig *rig, const limber_body *body) {
    check_pose(rig, limber_body_get_pose(body));
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    CHECK(report.scale > 0 && isfinite(report.scale) && isfinite(report.yaw));
    CHECK(is_finite_vector(report.camera.position) && is_unit(report.camera.rotation));
    CHECK(is_finite_vector(report.foothold[0]) && is_finite_vector(report.foothold[1]));
}

bool is_same_pose(const limber_pose *a, const limber_pose *b) {
    return memcmp((const void *)a, (const void *)b, sizeof *a) == 0;
}
