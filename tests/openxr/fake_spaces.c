// The fake runtime's spaces and hand joints.
#include "openxr/fake.h"

#include <math.h>

#define ALL_BITS 0xFU

struct XrSpace_T {
    XrReferenceSpaceType type; // 0 for an action's or a device's.
    XrAction action;
    limber_role device;
};

struct XrHandTrackerEXT_T {
    limber_side side;
};

// One recentre at a time, which lasts as long as the session.
static struct {
    XrReferenceSpaceType type;
    XrTime time;
    transform origin;
} change;

static XrPosef pose_of(transform t) {
    return (XrPosef){{t.rotation.x, t.rotation.y, t.rotation.z, t.rotation.w},
                     {t.position.x, t.position.y, t.position.z}};
}

void fake_recentre(XrReferenceSpaceType type, double seconds, transform new_origin, bool says_pose) {
    change.type = type;
    change.time = fake_time(seconds);
    change.origin = new_origin;
    XrEventDataReferenceSpaceChangePending event = {
        .type = XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING,
        .session = fake_now.handle,
        .referenceSpaceType = type,
        .changeTime = change.time,
        .poseValid = says_pose,
        .poseInPreviousSpace = pose_of(says_pose ? new_origin : (transform){{5, 5, 5}, {1, 0, 0, 0}}),
    };
    fake_queue(&event, sizeof event);
}

static double seconds_of(XrTime time) {
    return 1e-9 * (double)(time - FAKE_EPOCH);
}

XrSpaceLocationFlags fake_locate(transform in_room, limber_role role, XrSpace base, XrTime time, XrPosef *pose) {
    transform origin = {{0, base->type == XR_REFERENCE_SPACE_TYPE_LOCAL ? FAKE_LOCAL_HEIGHT : 0, 0}, QUAT_IDENTITY};
    XrTime judged = fake.forgets_old_space ? fake_time(stage_now(&fake.stage)) : time;
    if (base->type == change.type && judged >= change.time)
        origin = transform_mul(origin, change.origin);
    *pose = pose_of(transform_mul(transform_inverse(origin), in_room));
    bool is_found =
        role != LIMBER_ROLE_UNKNOWN && !(base->type == XR_REFERENCE_SPACE_TYPE_STAGE && fake.stage_is_unlocatable);
    XrSpaceLocationFlags flags = is_found ? ALL_BITS & ~fake.cleared[role] : 0;
    if (!(flags & XR_SPACE_LOCATION_POSITION_VALID_BIT))
        pose->position.x = NAN;
    if (!(flags & XR_SPACE_LOCATION_ORIENTATION_VALID_BIT))
        pose->orientation.w = NAN;
    return flags;
}

// ---- Spaces ----

static XrResult fake_EnumerateReferenceSpaces(XrSession session, uint32_t capacity, uint32_t *count,
                                              XrReferenceSpaceType *types) {
    (void)session;
    const XrReferenceSpaceType all[] = {XR_REFERENCE_SPACE_TYPE_VIEW, XR_REFERENCE_SPACE_TYPE_LOCAL,
                                        XR_REFERENCE_SPACE_TYPE_STAGE, FAKE_LOCAL_FLOOR};
    *count = fake_is_enabled("XR_EXT_local_floor") ? 4 : 3;
    for (uint32_t i = 0; i < *count && i < capacity; i++)
        types[i] = all[i];
    return XR_SUCCESS;
}

static XrResult make_space(struct XrSpace_T made, XrPosef offset, XrSpace *space) {
    if (offset.orientation.w != 1)
        return XR_ERROR_POSE_INVALID;
    *space = fake_new_handle(sizeof made);
    **space = made;
    return XR_SUCCESS;
}

static XrResult fake_CreateReferenceSpace(XrSession session, const XrReferenceSpaceCreateInfo *info, XrSpace *space) {
    (void)session;
    if (info->referenceSpaceType == XR_REFERENCE_SPACE_TYPE_VIEW)
        change.type = 0;
    return make_space((struct XrSpace_T){.type = info->referenceSpaceType, .device = LIMBER_ROLE_HEAD},
                      info->poseInReferenceSpace, space);
}

static XrResult fake_CreateActionSpace(XrSession session, const XrActionSpaceCreateInfo *info, XrSpace *space) {
    (void)session;
    return make_space((struct XrSpace_T){.action = info->action}, info->poseInActionSpace, space);
}

XrResult fake_make_device_space(limber_role role, XrPosef offset, XrSpace *space) {
    return make_space((struct XrSpace_T){.device = role}, offset, space);
}

static XrResult fake_DestroySpace(XrSpace space) {
    return fake_free_handle(space);
}

static XrResult fake_LocateSpace(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *location) {
    if (fake_is_lost() || time <= 0)
        return time <= 0 ? XR_ERROR_TIME_INVALID : XR_ERROR_INSTANCE_LOST;
    limber_hand_pose kind = 0;
    limber_role role = space->action ? fake_device_of(space->action, &kind) : space->device;
    kind = fake.gives_grip_as_palm ? LIMBER_HAND_POSE_GRIP : kind;
    bool is_hand = role == LIMBER_ROLE_LEFT_HAND || role == LIMBER_ROLE_RIGHT_HAND;
    transform pose = is_hand ? stage_hand(&fake.stage, role - LIMBER_ROLE_LEFT_HAND, kind, seconds_of(time))
                             : stage_pose(&fake.stage, role, seconds_of(time));

    // A controller's handle is never quite where Limber assumes, so a test can tell which pose was used.
    pose.position.x += is_hand && kind == LIMBER_HAND_POSE_GRIP ? FAKE_GRIP_ERROR : 0;
    location->locationFlags = fake_locate(pose, role, base, time, &location->pose);
    return XR_SUCCESS;
}

// ---- Hands ----

static XrResult fake_CreateHandTrackerEXT(XrSession session, const XrHandTrackerCreateInfoEXT *info,
                                          XrHandTrackerEXT *tracker) {
    (void)session;
    if (!fake.tracks_hands)
        return XR_ERROR_FEATURE_UNSUPPORTED;
    *tracker = fake_new_handle(sizeof **tracker);
    (*tracker)->side = info->hand == XR_HAND_LEFT_EXT ? LIMBER_LEFT : LIMBER_RIGHT;
    return XR_SUCCESS;
}

static XrResult fake_DestroyHandTrackerEXT(XrHandTrackerEXT tracker) {
    return fake_free_handle(tracker);
}

// A fist: each joint of a finger is turned 70 degrees further toward the palm.
static transform joint_on_wrist(int joint, limber_side side) {
    if (joint <= XR_HAND_JOINT_WRIST_EXT)
        return (transform){{0, 0, joint == XR_HAND_JOINT_PALM_EXT ? -0.05f : 0}, QUAT_IDENTITY};
    bool is_thumb = joint < XR_HAND_JOINT_INDEX_METACARPAL_EXT;
    int finger = is_thumb ? 0 : (joint - 1) / 5, step = is_thumb ? joint - 2 : (joint - 1) % 5;
    transform placed = {{(side == LIMBER_LEFT ? -0.02f : 0.02f) * (float)(finger - 2), 0, -0.02f}, QUAT_IDENTITY};
    for (int i = 0; i < step; i++)
        placed = transform_mul(placed, (transform){{0, 0, i == 0 ? -0.06f : -0.03f},
                                                   quat_about(VEC3_RIGHT, is_thumb || i == 3 ? 0 : -70 * DEGREES)});
    return placed;
}

static XrResult fake_LocateHandJointsEXT(XrHandTrackerEXT tracker, const XrHandJointsLocateInfoEXT *info,
                                         XrHandJointLocationsEXT *hand) {
    hand->isActive = fake.tracks_hands && fake_now.state == XR_SESSION_STATE_FOCUSED;
    transform wrist = stage_hand(&fake.stage, tracker->side, LIMBER_HAND_POSE_WRIST, seconds_of(info->time));
    limber_role role = hand->isActive ? LIMBER_ROLE_LEFT_HAND + tracker->side : LIMBER_ROLE_UNKNOWN;
    for (uint32_t i = 0; i < hand->jointCount; i++)
        hand->jointLocations[i].locationFlags =
            fake_locate(transform_mul(wrist, joint_on_wrist((int)i, tracker->side)), role, info->baseSpace, info->time,
                        &hand->jointLocations[i].pose);
    return XR_SUCCESS;
}

const fake_function fake_space_functions[] = {
    FUNCTION(EnumerateReferenceSpaces),
    FUNCTION(CreateReferenceSpace),
    FUNCTION(CreateActionSpace),
    FUNCTION(DestroySpace),
    FUNCTION(LocateSpace),
    FUNCTION(CreateHandTrackerEXT),
    FUNCTION(DestroyHandTrackerEXT),
    FUNCTION(LocateHandJointsEXT),
    {NULL, NULL},
};
