// The fake runtime's body tracking, in each vendor's form. It shares no declaration with the adapter.
#include "openxr/fake.h"

#include <string.h>

enum { META_FULL_SET = 1000274000 };

typedef struct create_info {
    int32_t type;
    const void *next;
    int32_t joint_set;
} create_info;

typedef struct locate_info {
    int32_t type;
    const void *next;
    XrSpace base;
    XrTime time;
} locate_info;

typedef struct joint_location {
    XrSpaceLocationFlags flags;
    XrPosef pose;
} joint_location;

typedef struct tracker {
    const char *const *names; // Of the joints that are a role's. NULL for the others.
    uint32_t count;
} tracker;

// A collarbone is "collar_" and a shoulder's role. The role itself is the root of the upper arm.
static const char *const fb_names[84] = {[1] = "hips",
                                         [5] = "chest",
                                         [8] = "collar_left_shoulder",
                                         [10] = "left_shoulder",
                                         [11] = "left_elbow",
                                         [13] = "collar_right_shoulder",
                                         [15] = "right_shoulder",
                                         [16] = "right_elbow",
                                         [71] = "left_knee",
                                         [73] = "left_foot",
                                         [78] = "right_knee",
                                         [80] = "right_foot"};
static const char *const bd_names[24] = {[0] = "hips",
                                         [4] = "left_knee",
                                         [5] = "right_knee",
                                         [7] = "left_foot",
                                         [8] = "right_foot",
                                         [9] = "chest",
                                         [13] = "collar_left_shoulder",
                                         [14] = "collar_right_shoulder",
                                         [16] = "left_shoulder",
                                         [17] = "right_shoulder",
                                         [18] = "left_elbow",
                                         [19] = "right_elbow"};
static const char *const htc_names[26] = {[0] = "hips",
                                          [2] = "left_knee",
                                          [3] = "left_foot",
                                          [6] = "right_knee",
                                          [7] = "right_foot",
                                          [13] = "chest",
                                          [16] = "collar_left_shoulder",
                                          [18] = "left_shoulder",
                                          [19] = "left_elbow",
                                          [21] = "collar_right_shoulder",
                                          [23] = "right_shoulder",
                                          [24] = "right_elbow"};

transform fake_joint(limber_role role) {
    float k = (float)role;
    vec3 head = stage_pose(&fake.stage, LIMBER_ROLE_HEAD, 0).position;
    return (transform){vec3_add(head, (vec3){0.02f * k, -0.1f * k, -0.01f * k}),
                       quat_about(vec3_normalize((vec3){1, k, 5}), 0.1f * k)};
}

// Meta's joints have axes of their own.
static quat own_axes(const tracker *body, uint32_t joint) {
    float angle = body->names == fb_names ? (float)(joint + fake.skeleton_changes) : 0;
    return quat_about(vec3_normalize((vec3){(float)joint, 3, -7}), angle);
}

static XrResult make_tracker(bool is_valid, tracker made, tracker **body) {
    if (!is_valid)
        return XR_ERROR_VALIDATION_FAILURE;
    *body = fake_new_handle(sizeof made);
    **body = made;
    return XR_SUCCESS;
}

static XrResult locate_joints(const tracker *body, const locate_info *info, bool is_valid, uint32_t count,
                              joint_location *joints) {
    if (!is_valid || count != body->count)
        return XR_ERROR_VALIDATION_FAILURE;
    for (uint32_t i = 0; i < count; i++) {
        const char *name = body->names[i] ? body->names[i] : "head";
        bool is_collar = strncmp(name, "collar_", 7) == 0;
        limber_role role = limber_role_find(name + (is_collar ? 7 : 0));
        transform pose = fake_joint(role);
        pose.position.x += is_collar ? 1.0f : 0;
        pose.rotation = role >= LIMBER_ROLE_LEFT_SHOULDER && !is_collar ? QUAT_IDENTITY : pose.rotation;
        pose.rotation = quat_mul(pose.rotation, own_axes(body, i));
        joints[i].flags =
            fake_locate(pose, fake.sees_no_body ? LIMBER_ROLE_UNKNOWN : role, info->base, info->time, &joints[i].pose);
    }
    return XR_SUCCESS;
}

// ---- Meta ----

static XrResult fake_CreateBodyTrackerFB(XrSession session, const create_info *info, tracker **body) {
    (void)session;
    bool is_full = info->joint_set == META_FULL_SET;
    bool has_set =
        is_full ? fake_is_enabled("XR_META_body_tracking_full_body") && !fake.has_partial_body : info->joint_set == 0;
    return make_tracker(info->type == 1000076001 && has_set, (tracker){fb_names, is_full ? 84 : 70}, body);
}

struct fb_locations {
    int32_t type;
    void *next;
    XrBool32 is_active;
    float confidence;
    uint32_t count;
    joint_location *joints;
    uint32_t changes;
    XrTime time;
};

static XrResult fake_LocateBodyJointsFB(const tracker *body, const locate_info *info, struct fb_locations *out) {
    out->is_active = !fake.sees_no_body;
    out->confidence = fake.doubts_body ? 0.5f : 1;
    out->changes = fake.skeleton_changes;
    out->time = info->time;
    return locate_joints(body, info, info->type == 1000076002 && out->type == 1000076005, out->count, out->joints);
}

struct fb_skeleton {
    int32_t type;
    void *next;
    uint32_t count;
    struct {
        int32_t joint, parent;
        XrPosef pose;
    } * joints;
};

// The skeleton is in a space of its own, where it does not face -Z.
static XrResult fake_GetBodySkeletonFB(const tracker *body, struct fb_skeleton *skeleton) {
    if (skeleton->type != 1000076006 || skeleton->count != body->count)
        return XR_ERROR_VALIDATION_FAILURE;
    quat facing = quat_about(VEC3_UP, 2.5f);
    for (uint32_t i = 0; i < body->count; i++) {
        quat q = quat_mul(facing, own_axes(body, i));
        vec3 p = quat_rotate(facing, (vec3){i == 10 ? -0.2f : i == 15 ? 0.2f : 0, 1.4f, 0});
        skeleton->joints[i].pose = (XrPosef){{q.x, q.y, q.z, q.w}, {p.x, p.y, p.z}};
    }
    return XR_SUCCESS;
}

// ---- Pico ----

static XrResult fake_CreateBodyTrackerBD(XrSession session, const create_info *info, tracker **body) {
    (void)session;
    bool has_set = info->joint_set == 1 || (info->joint_set == 2 && !fake.has_partial_body);
    return make_tracker(info->type == 1000385001 && has_set, (tracker){bd_names, info->joint_set == 2 ? 24 : 16}, body);
}

struct bd_locations {
    int32_t type;
    void *next;
    XrBool32 all_are_tracked;
    uint32_t count;
    joint_location *joints;
};

static XrResult fake_LocateBodyJointsBD(const tracker *body, const locate_info *info, struct bd_locations *out) {
    return locate_joints(body, info, info->type == 1000385002 && out->type == 1000385003, out->count, out->joints);
}

// ---- HTC ----

static XrResult fake_CreateBodyTrackerHTC(XrSession session, const create_info *info, tracker **body) {
    (void)session;
    if (fake.has_partial_body)
        return XR_ERROR_FEATURE_UNSUPPORTED;
    return make_tracker(info->type == 1000320001 && info->joint_set == 0, (tracker){htc_names, 26}, body);
}

struct htc_locations {
    int32_t type;
    void *next;
    XrSpaceLocationFlags combined;
    int32_t confidence;
    uint32_t count;
    joint_location *joints;
    uint32_t generation;
};

static XrResult fake_LocateBodyJointsHTC(const tracker *body, const locate_info *info, struct htc_locations *out) {
    out->confidence = fake.doubts_body ? 1 : 2;
    return locate_joints(body, info, info->type == 1000320002 && out->type == 1000320003, out->count, out->joints);
}

const fake_function fake_body_functions[] = {
    FUNCTION(CreateBodyTrackerFB),
    FUNCTION(LocateBodyJointsFB),
    FUNCTION(GetBodySkeletonFB),
    FUNCTION(CreateBodyTrackerBD),
    FUNCTION(LocateBodyJointsBD),
    FUNCTION(CreateBodyTrackerHTC),
    FUNCTION(LocateBodyJointsHTC),
    {"xrDestroyBodyTrackerFB", (PFN_xrVoidFunction)fake_free_handle},
    {"xrDestroyBodyTrackerBD", (PFN_xrVoidFunction)fake_free_handle},
    {"xrDestroyBodyTrackerHTC", (PFN_xrVoidFunction)fake_free_handle},
    {NULL, NULL},
};
