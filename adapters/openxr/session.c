// Limber's spaces and hand trackers in a session, and the events that bear on them.
#include "reader.h"

#define SPACE_LOCAL_FLOOR ((XrReferenceSpaceType)EXTENSION_VALUE(427, 0)) // Newer than the oldest headers that will do.
#define GUESSED_EYE_HEIGHT 1.6f // Metres. LOCAL begins at the eyes, and has no floor.

enum { MOST_SPACE_TYPES = 32 };

static const XrPosef NO_OFFSET = {.orientation.w = 1};

static void leave_session(limber_openxr *xr) {
    lb_openxr_close_body(xr);
    lb_openxr_close_xdevs(xr);
    for (int i = 0; i < ACTION_COUNT; i++) {
        if (xr->actions[i].space)
            xr->call.DestroySpace(xr->actions[i].space);
        xr->actions[i].space = XR_NULL_HANDLE;
    }
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        if (xr->hand_trackers[side])
            xr->call.DestroyHandTrackerEXT(xr->hand_trackers[side]);
        xr->hand_trackers[side] = XR_NULL_HANDLE;
    }
    for (; xr->floor_count > 0; xr->floor_count--)
        xr->call.DestroySpace(xr->floors[xr->floor_count - 1].space);
    if (xr->view)
        xr->call.DestroySpace(xr->view);
    xr->view = XR_NULL_HANDLE;
    xr->session = XR_NULL_HANDLE;
    xr->state = XR_SESSION_STATE_UNKNOWN;
    xr->time = 0;
    xr->floor_in_use = LIMBER_NONE;
    xr->change_count = 0;
    xr->trackers_are_named = xr->is_lost = false;
}

static limber_status make_space(limber_openxr *xr, XrReferenceSpaceType type, XrSpace *space, limber_error *error) {
    XrReferenceSpaceCreateInfo info = {
        .type = XR_TYPE_REFERENCE_SPACE_CREATE_INFO, .referenceSpaceType = type, .poseInReferenceSpace = NO_OFFSET};
    return CHECKED(xr, error, CreateReferenceSpace, xr->session, &info, space);
}

static limber_status add_floor(limber_openxr *xr, XrReferenceSpaceType type, limber_error *error) {
    floor_space *floor = &xr->floors[xr->floor_count];
    *floor =
        (floor_space){.type = type, .origin_height = type == XR_REFERENCE_SPACE_TYPE_LOCAL ? GUESSED_EYE_HEIGHT : 0};
    TRY(make_space(xr, type, &floor->space, error));
    xr->floor_count++;
    return LIMBER_OK;
}

static limber_status add_offered_floors(limber_openxr *xr, limber_error *error) {
    static const XrReferenceSpaceType best_first[FLOOR_KINDS] = {XR_REFERENCE_SPACE_TYPE_STAGE, SPACE_LOCAL_FLOOR,
                                                                 XR_REFERENCE_SPACE_TYPE_LOCAL};
    XrReferenceSpaceType offered[MOST_SPACE_TYPES] = {0};
    uint32_t count = 0;
    TRY(CHECKED(xr, error, EnumerateReferenceSpaces, xr->session, 0, &count, NULL));
    TRY(CHECKED(xr, error, EnumerateReferenceSpaces, xr->session, count < MOST_SPACE_TYPES ? count : MOST_SPACE_TYPES,
                &count, offered));
    for (int kind = 0; kind < FLOOR_KINDS; kind++) {
        uint32_t i = 0;
        while (i < count && offered[i] != best_first[kind])
            i++;
        if (i < count || best_first[kind] == XR_REFERENCE_SPACE_TYPE_LOCAL)
            TRY(add_floor(xr, best_first[kind], error));
    }
    return LIMBER_OK;
}

static limber_status enter_session(limber_openxr *xr, XrReferenceSpaceType space, limber_error *error) {
    TRY(make_space(xr, XR_REFERENCE_SPACE_TYPE_VIEW, &xr->view, error));
    TRY(space ? add_floor(xr, space, error) : add_offered_floors(xr, error));
    for (pose_action *action = xr->actions; action < xr->actions + ACTION_COUNT; action++) {
        XrActionSpaceCreateInfo info = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                        .action = action->handle,
                                        .subactionPath = action->user,
                                        .poseInActionSpace = NO_OFFSET};
        if (action->handle)
            TRY(CHECKED(xr, error, CreateActionSpace, xr->session, &info, &action->space));
    }
    // A runtime may have the extension on a headset that cannot track hands.
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT && xr->has[HAND_TRACKING]; side++) {
        XrHandTrackerCreateInfoEXT info = {.type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
                                           .hand = side == LIMBER_LEFT ? XR_HAND_LEFT_EXT : XR_HAND_RIGHT_EXT,
                                           .handJointSet = XR_HAND_JOINT_SET_DEFAULT_EXT};
        if (XR_FAILED(xr->call.CreateHandTrackerEXT(xr->session, &info, &xr->hand_trackers[side])))
            xr->hand_trackers[side] = XR_NULL_HANDLE;
    }
    lb_openxr_open_body(xr);
    return LIMBER_OK;
}

limber_status limber_openxr_set_session(limber_openxr *openxr, XrSession session, XrReferenceSpaceType space,
                                        limber_error *error) {
    leave_session(openxr);
    openxr->session = session;
    limber_status status = session ? enter_session(openxr, space, error) : LIMBER_OK;
    if (status != LIMBER_OK)
        leave_session(openxr);
    return status;
}

void limber_openxr_set_time(limber_openxr *openxr, XrTime time) {
    openxr->time = time;
}

static void change_state(limber_openxr *xr, const XrEventDataSessionStateChanged *event) {
    if (event->session != xr->session)
        return;
    xr->state = event->state;
    xr->is_lost |= event->state == XR_SESSION_STATE_LOSS_PENDING;
}

// The event comes early, and applies only from its own time on.
static void expect_change(limber_openxr *xr, const XrEventDataReferenceSpaceChangePending *event) {
    if (event->session != xr->session)
        return;
    if (xr->change_count < MOST_SPACE_CHANGES)
        xr->changes[xr->change_count++] = *event;
    else
        limber_source_recentre(xr->source, NULL); // The host has not been reading, so the head will have to show it.
}

void limber_openxr_handle_event(limber_openxr *openxr, const XrEventDataBuffer *event) {
    const void *data = event;
    switch (event->type) {
    case XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED:
        change_state(openxr, data);
        break;
    case XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING:
        expect_change(openxr, data);
        break;
    case XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING:
        openxr->is_lost = true;
        break;
    case XR_TYPE_EVENT_DATA_VIVE_TRACKER_CONNECTED_HTCX:
    case XR_TYPE_EVENT_DATA_INTERACTION_PROFILE_CHANGED:
    case XR_TYPE_EVENT_DATA_EVENTS_LOST:
        openxr->trackers_are_named = false;
        break;
    default:
        break;
    }
}
