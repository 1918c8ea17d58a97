// The body joints of standalone headsets: Meta's, Pico's and HTC's.
#include "reader.h"

#include <math.h>

#define INFERRED_WEIGHT 0.5f // Of a joint that the runtime gives, but says that it does not see.

enum { MOST_BODY_JOINTS = 84 };

// A vendor's joint for each role, from the hips on. A shoulder has its place from the upper arm's joint, and its
// rotation from the collarbone's.
typedef struct joint_map {
    uint8_t hips, chest, ankle[2], knee[2], elbow[2], upper_arm[2], collarbone[2];
} joint_map;

static const joint_map fb_joints = {1, 5, {73, 80}, {71, 78}, {11, 16}, {10, 15}, {8, 13}};
static const joint_map bd_joints = {0, 9, {7, 8}, {4, 5}, {18, 19}, {16, 17}, {13, 14}};
static const joint_map htc_joints = {0, 13, {3, 7}, {2, 6}, {19, 24}, {18, 23}, {16, 21}};

// The fullest first. A role whose joint is past a set's count is not in that set.
static const struct body_kind {
    const char *suffix;
    extension extension;
    int32_t number, joint_set;
    uint32_t joint_count;
    const joint_map *map;
} kinds[] = {
    {"FB", META_FULL_BODY, FB_NUMBER, META_FULL_JOINT_SET, 84, &fb_joints},
    {"BD", BD_BODY, BD_NUMBER, 2, 24, &bd_joints},
    {"HTC", HTC_BODY, HTC_NUMBER, 0, 26, &htc_joints},
    {"BD", BD_BODY, BD_NUMBER, 1, 16, &bd_joints}, // No arms.
    {"FB", FB_BODY, FB_NUMBER, 0, 70, &fb_joints}, // No legs.
};

static uint32_t place_joint(const joint_map *map, limber_role role) {
    const uint8_t *pairs[] = {map->ankle, map->knee, map->elbow, map->upper_arm};
    if (role < LIMBER_ROLE_LEFT_FOOT)
        return role == LIMBER_ROLE_HIPS ? map->hips : map->chest;
    return pairs[(role - LIMBER_ROLE_LEFT_FOOT) / 2][(role - LIMBER_ROLE_LEFT_FOOT) % 2];
}

static uint32_t rotation_joint(const joint_map *map, limber_role role) {
    return role < LIMBER_ROLE_LEFT_SHOULDER ? place_joint(map, role)
                                            : map->collarbone[role - LIMBER_ROLE_LEFT_SHOULDER];
}

// ---- The session ----

static bool load_functions(const limber_openxr *xr, const struct body_kind *kind, body_functions *call) {
    return lb_openxr_load(xr, "xrCreateBodyTracker", kind->suffix, &call->create) &&
           lb_openxr_load(xr, "xrDestroyBodyTracker", kind->suffix, &call->destroy) &&
           lb_openxr_load(xr, "xrLocateBodyJoints", kind->suffix, &call->locate) &&
           (kind->number != FB_NUMBER || lb_openxr_load(xr, "xrGetBodySkeleton", kind->suffix, &call->get_skeleton));
}

// A runtime may have an extension on a headset that cannot track a body, or without the user's consent.
void lb_openxr_open_body(limber_openxr *xr) {
    body_tracker *body = &xr->body;
    for (const struct body_kind *kind = kinds; kind < kinds + COUNT_OF(kinds) && !body->kind; kind++) {
        body_create_info info = {EXTENSION_VALUE(kind->number, BODY_CREATE_INFO), NULL, kind->joint_set};
        if (xr->has[kind->extension] && load_functions(xr, kind, &body->call) &&
            XR_SUCCEEDED(body->call.create(xr->session, &info, &body->handle)))
            body->kind = kind;
    }
    for (limber_role role = 0; role < LIMBER_ROLE_COUNT; role++)
        body->axes[role] = QUAT_IDENTITY; // Pico's and HTC's axes are Limber's.
}

void lb_openxr_close_body(limber_openxr *xr) {
    if (xr->body.kind)
        xr->body.call.destroy(xr->body.handle);
    xr->body = (body_tracker){0};
}

// ---- A frame ----

// Each of Meta's joints has axes of its own, which its T-posed skeleton shows. The shoulders say which way that faces.
static bool read_axes(limber_openxr *xr) {
    body_tracker *body = &xr->body;
    fb_skeleton_joint joints[MOST_BODY_JOINTS] = {{0}};
    fb_skeleton skeleton = {TYPE_FB_SKELETON, NULL, body->kind->joint_count, joints};
    if (!succeeds(xr, body->call.get_skeleton(body->handle, &skeleton)))
        return false;
    XrVector3f left = joints[fb_joints.upper_arm[LIMBER_LEFT]].pose.position;
    XrVector3f right = joints[fb_joints.upper_arm[LIMBER_RIGHT]].pose.position;
    float yaw = atan2f(left.z - right.z, right.x - left.x);
    limber_quat facing = {0, sinf(yaw / 2), 0, cosf(yaw / 2)};
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++)
        body->axes[role] =
            quat_mul(quat_inverse(transform_of(joints[rotation_joint(&fb_joints, role)].pose).rotation), facing);
    return true;
}

// Returns the runtime's confidence, which is 0 if there is no body now.
static float locate_joints(limber_openxr *xr, body_joint *joints) {
    body_tracker *body = &xr->body;
    uint32_t count = body->kind->joint_count;
    body_locate_info info = {EXTENSION_VALUE(body->kind->number, BODY_LOCATE_INFO), NULL, floor_of(xr)->space,
                             xr->time};
    if (body->kind->number == BD_NUMBER) {
        bd_body located = {.type = TYPE_BD_BODY, .joint_count = count, .joints = joints};
        return succeeds(xr, body->call.locate(body->handle, &info, &located)) ? 1 : 0;
    }
    if (body->kind->number == HTC_NUMBER) {
        htc_body located = {.type = TYPE_HTC_BODY, .joint_count = count, .joints = joints};
        bool is_located = succeeds(xr, body->call.locate(body->handle, &info, &located));
        return is_located ? (float)located.confidence / HTC_CONFIDENCE_HIGH : 0;
    }
    fb_body located = {.type = TYPE_FB_BODY, .joint_count = count, .joints = joints};
    if (!succeeds(xr, body->call.locate(body->handle, &info, &located)) || !located.is_active)
        return 0;
    if (!body->has_skeleton || located.skeleton_changes != body->skeleton_changes)
        body->has_skeleton = read_axes(xr);
    body->skeleton_changes = located.skeleton_changes;
    return body->has_skeleton ? located.confidence : 0;
}

// The head and hands are left to the headset and the controllers, which are exact.
limber_status lb_openxr_push_body(limber_openxr *xr, limber_error *error) {
    body_tracker *body = &xr->body;
    if (!body->kind)
        return LIMBER_OK;
    body_joint joints[MOST_BODY_JOINTS] = {{0}};
    float confidence = locate_joints(xr, joints);
    for (limber_role role = LIMBER_ROLE_HIPS; role < LIMBER_ROLE_COUNT; role++) {
        const body_joint *place = &joints[place_joint(body->kind->map, role)];
        const body_joint *turn = &joints[rotation_joint(body->kind->map, role)];
        XrSpaceLocationFlags flags = confidence > 0 ? place->flags & turn->flags : 0;
        bool is_given = (flags & VALID_BITS) == VALID_BITS;
        body->was_seen[role] |= is_given;
        if (!body->was_seen[role])
            continue;
        limber_device joint = device_of(is_given ? POSITION_BITS | ROTATION_BITS : 0,
                                        (XrPosef){turn->pose.orientation, place->pose.position}, floor_of(xr));
        joint.role = role;
        joint.flags |= LIMBER_DEVICE_JOINT;
        joint.pose.rotation = quat_mul(joint.pose.rotation, body->axes[role]);
        if (is_given)
            joint.weight = confidence * (flags & XR_SPACE_LOCATION_POSITION_TRACKED_BIT ? 1 : INFERRED_WEIGHT);
        TRY(limber_source_push(xr->source, &joint, error));
    }
    return LIMBER_OK;
}
