// Learns the user's size, and fits it to the avatar's.
#include "body/user.h"

#include "body/spaces.h"

// How high the eyes are in each posture, as a share of standing. A lying head says nothing of that.
static const float posture_height[] = {
    [LIMBER_POSTURE_STANDING] = 1,    [LIMBER_POSTURE_CROUCHING] = 0.75f, [LIMBER_POSTURE_KNEELING] = 0.74f,
    [LIMBER_POSTURE_SITTING] = 0.74f, [LIMBER_POSTURE_PRONE] = 1,         [LIMBER_POSTURE_SUPINE] = 1,
};

void lb_user_start(limber_body *body, frame *frame, float floor) {
    devices *devices = &frame->devices;
    body_state *state = &body->state;
    state->started = is_tracked(devices, LIMBER_ROLE_HEAD);
    if (state->started) {
        state->headset_was = devices->pose[LIMBER_ROLE_HEAD];
        float share = body->prefs.posture == POSTURE_DETECT ? 1 : posture_height[body->prefs.posture - 1];
        if (body->controls.seat) { // All that shows is how far their eyes are above it.
            floor = pose_from_world(&frame->space, body->seat.hips).position.y;
            share = 1 - body->rest->hips.y / body->rest->eye_height;
        }
        lb_user_size_start(&state->user, state->headset_was, floor, share);
        return;
    }
    state->user = (user_size){.eye_height = body->rest->eye_height, .arm_span = body->rest->arm_span};
    float eye_height = body->binding.calibrated && body->prefs.scale_mode != SCALE_NONE ? body->binding.eye_height
                                                                                        : state->user.eye_height;
    vec3 eyes = vec3_scale(vec3_add(body->figure.head, body->figure.eye), eye_height / state->user.eye_height);
    quat facing =
        quat_normalize(quat_about(VEC3_UP, body->prefs.yaw_start == YAW_FROM_INITIAL ? body->prefs.yaw_initial : 0));
    state->headset_was = (transform){vec3_add_scaled(quat_rotate(facing, eyes), VEC3_UP, floor), facing};
    for (limber_role role = LIMBER_ROLE_HEAD; role < LIMBER_ROLE_COUNT; role++)
        devices->loss[role] = has_rotation(devices, role) ? LIMBER_LOSS_ABSENT : devices->loss[role];
}

void lb_user_watch(limber_body *body, const devices *devices, const quad lever[SIDE_COUNT], float floor,
                   float seconds) {
    if (!is_tracked(devices, LIMBER_ROLE_HEAD))
        return;
    const transform *headset = &devices->pose[LIMBER_ROLE_HEAD];
    if (body->prefs.posture <= LIMBER_POSTURE_STANDING + 1 && !body->controls.seat)
        lb_user_size_watch_head(&body->state.user, headset, floor, seconds);
    if (!is_tracked(devices, LIMBER_ROLE_LEFT_HAND) || !is_tracked(devices, LIMBER_ROLE_RIGHT_HAND))
        return;
    vec3 wrist[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        wrist[side] = quad_to_vec3(quad_add(quad_position(&devices->pose[hand_role(side)]), lever[side]));
    lb_user_size_watch_wrists(&body->state.user, headset, wrist, seconds);
}

tracking_fit lb_user_fit(limber_body *body, bool is_desktop) {
    const binding *binding = &body->binding;
    limber_body_report *report = &body->report;
    report->user_eye_height = binding->calibrated ? binding->eye_height : body->state.user.eye_height;
    report->user_arm_span = binding->calibrated ? binding->arm_span : body->state.user.arm_span;
    if (is_desktop) {
        report->user_eye_height = body->rest->eye_height;
        report->user_arm_span = body->rest->arm_span;
    }
    tracking_fit fit = lb_tracking_fit(report->user_eye_height, report->user_arm_span, body->rest, &body->prefs);
    fit.scale *= is_desktop ? 1 : 1 - body->state.allowance.legs;
    report->scale = fit.scale;
    report->lift = fit.lift;
    report->height_misfit = report->user_eye_height * fit.scale - body->rest->eye_height;
    report->span_misfit = report->user_arm_span * fit.scale - body->rest->arm_span;
    return fit;
}
