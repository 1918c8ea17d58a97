// Brings the clock, the devices and the ground into room space, at the avatar's scale.
#include "body/gait.h"
#include "body/presence.h"
#include "body/spaces.h"

#define LONGEST_FRAME 1.0f   // Seconds. By then everything has settled, and a longer stall changes nothing.
#define LOWEST_HEAD 0.04f    // Of its joint, in an adult's metres.
#define TIPTOE 0.025f        // A user who is this share above their height has meant to be.
#define STEEPEST_GROUND 0.5f // The least Y of a unit normal: 60 degrees.

#define FARTHEST_PROBE 0.25f // The user's metres from its foothold at which a probe of the ground still counts.

// The head has been moved, not walked, if it goes farther in a frame than this and a sprint together.
#define LONGEST_LEAP 0.5f
#define LONGEST_DESKTOP_LEAP 0.1f
#define FASTEST_SPRINT 12.0f

// How high the eyes are in each posture, as a share of standing. A lying head says nothing of that.
static const float posture_height[] = {
    [LIMBER_POSTURE_STANDING] = 1,    [LIMBER_POSTURE_CROUCHING] = 0.75f, [LIMBER_POSTURE_KNEELING] = 0.74f,
    [LIMBER_POSTURE_SITTING] = 0.74f, [LIMBER_POSTURE_PRONE] = 1,         [LIMBER_POSTURE_SUPINE] = 1,
};

static float read_clock(body_state *state, double time, bool born) {
    double elapsed = isfinite(time) ? time - state->time : 0;
    state->time = isfinite(time) ? time : state->time;
    return born ? LONG_AGO : (elapsed > 0 ? (elapsed < LONGEST_FRAME ? (float)elapsed : LONGEST_FRAME) : 0);
}

static void keep_surroundings(const limber_input *input, surroundings *kept) {
    kept->has_ground = input->ground != NULL;
    kept->has_play_space = input->play_space != NULL;
    kept->has_desktop = input->desktop != NULL;
    if (input->ground)
        memmove(kept->ground, input->ground, sizeof kept->ground);
    if (input->play_space)
        kept->play_space = *input->play_space;
    if (input->desktop)
        kept->desktop = *input->desktop;
}

// At the user's scale. `was_in` is the space of the last frame.
static limber_ground read_ground(const body_state *state, const frame *frame, const space *was_in, limber_side side) {
    limber_ground given = state->given.ground[side];
    if (!state->given.has_ground || !(fabsf(given.height) < FARTHEST))
        return (limber_ground){0, VEC3_UP};

    // After a teleport, the host has probed where the foot no longer is.
    vec3 foothold = point_to_world(&frame->space, state->foothold[side]);
    vec3 moved = vec3_sub(foothold, point_to_world(was_in, state->foothold[side]));
    if (!frame->born && vec3_length(moved) > FARTHEST_PROBE * frame->space.scale)
        return state->ground[side];

    float height = height_from_world(&frame->space, given.height, foothold);
    vec3 normal = vec3_normalize(vector_from_world(&frame->space, given.normal));
    if (!(normal.y > 0)) // Also for NaN and for no normal at all.
        return (limber_ground){height, VEC3_UP};
    vec3 slope = vec3_limit(vec3_flat(normal), root(1 - square(STEEPEST_GROUND)));
    return (limber_ground){height, {slope.x, greater(normal.y, STEEPEST_GROUND), slope.z}};
}

// Until the headset is seen, the body stands at the origin as if its user were its own size.
static void start(limber_body *body, devices *devices, float floor) {
    body_state *state = &body->state;
    state->started = is_tracked(devices, LIMBER_ROLE_HEAD);
    if (state->started) {
        state->headset_was = devices->pose[LIMBER_ROLE_HEAD];
        float share = body->prefs.posture == POSTURE_DETECT ? 1 : posture_height[body->prefs.posture - 1];
        if (body->controls.seat) { // All that shows is how far their eyes are above it.
            floor = pose_from_world(&state->space, body->seat.hips).position.y;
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

static void watch_user(limber_body *body, const devices *devices, float floor, float seconds) {
    if (!is_tracked(devices, LIMBER_ROLE_HEAD))
        return;
    transform headset = devices->pose[LIMBER_ROLE_HEAD];
    if (body->prefs.posture <= LIMBER_POSTURE_STANDING + 1 && !body->controls.seat)
        lb_user_size_watch_head(&body->state.user, headset, floor, seconds);
    if (!is_tracked(devices, LIMBER_ROLE_LEFT_HAND) || !is_tracked(devices, LIMBER_ROLE_RIGHT_HAND))
        return;
    vec3 wrist[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        wrist[side] = transform_point(devices->pose[hand_role(side)], body->wrist_on_device[side].position);
    lb_user_size_watch_wrists(&body->state.user, headset, wrist, seconds);
}

static tracking_fit fit_user(limber_body *body, bool is_desktop) {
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

// A lost headset stays where it was. One that has lost only its position still turns the head.
static transform follow_headset(body_state *state, const devices *devices, float seconds) {
    const transform *device = &devices->pose[LIMBER_ROLE_HEAD];
    bool tracked = is_tracked(devices, LIMBER_ROLE_HEAD);
    float weight = presence_weight(&state->headset, tracked, seconds);
    if (tracked)
        return weight < 1 ? transform_blend(state->headset.held, *device, weight) : *device;
    state->headset.held = state->headset_was;
    if (has_rotation(devices, LIMBER_ROLE_HEAD))
        state->headset.held.rotation = quat_toward(state->headset_was.rotation, device->rotation, 15 * seconds);
    return state->headset.held;
}

static void place_head(limber_body *body, transform headset, frame *frame) {
    transform was = body->state.headset_was;
    vec3 eyes = vec3_add_scaled((vec3){0, frame->fit.lift, 0}, headset.position, frame->fit.scale);
    vec3 eye_offset = quat_rotate(headset.rotation, body->figure.eye);
    frame->origin = vec3_flat(vec3_sub(eyes, eye_offset));
    frame->room[LIMBER_ROLE_HEAD] = (transform){{0, eyes.y - eye_offset.y, 0}, headset.rotation};

    // Measured at today's scale, so that a change of scale is not taken for travel.
    vec3 travel = vec3_flat(vec3_scale(vec3_sub(headset.position, was.position), frame->fit.scale));
    float leap = frame->is_desktop ? LONGEST_DESKTOP_LEAP : LONGEST_LEAP;
    bool teleported = vec3_length(travel) > (leap + FASTEST_SPRINT * frame->seconds) * body->figure.size;
    vec3 nod = vec3_flat(vec3_sub(eye_offset, quat_rotate(was.rotation, body->figure.eye)));
    frame->shift = teleported ? VEC3_ZERO : vec3_sub(travel, nod);
    frame->passage = frame->first ? frame->shift : vec3_add_scaled(frame->shift, frame->travel, frame->seconds);
    body->state.headset_was = headset;
}

// Each device is measured from the headset, so that a far-off origin costs no more digits than it must.
transform lb_device_joint(const limber_body *body, const frame *frame, transform headset, limber_role role) {
    vec3 eyes = transform_point(frame->room[LIMBER_ROLE_HEAD], body->figure.eye);
    transform device = frame->devices.pose[role];
    device.position = vec3_add_scaled(eyes, vec3_sub(device.position, headset.position), frame->fit.scale);
    if (role >= LIMBER_ROLE_HIPS)
        return transform_mul(device, body->binding.mount[role].joint);
    transform wrist = body->wrist_on_device[role - LIMBER_ROLE_LEFT_HAND];
    return transform_mul(device, (transform){vec3_scale(wrist.position, frame->fit.scale), wrist.rotation});
}

static void place_joints(const limber_body *body, transform headset, frame *frame) {
    for (limber_role role = LIMBER_ROLE_LEFT_HAND; role < LIMBER_ROLE_COUNT; role++)
        if (has_rotation(&frame->devices, role))
            frame->room[role] = lb_device_joint(body, frame, headset, role);
}

static void place_ground(const limber_body *body, frame *frame) {
    frame->floor = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->ground[side] =
            (terrain){body->state.ground[side].height * frame->fit.scale, body->state.ground[side].normal};
        frame->floor +=
            (frame->first ? frame->ground[side].height : step_height(&body->state.gait.step[side])) / SIDE_COUNT;
    }
    frame->headset_height = frame->room[LIMBER_ROLE_HEAD].position.y;
    float *head = &frame->room[LIMBER_ROLE_HEAD].position.y;
    *head = greater(*head, frame->floor + LOWEST_HEAD * body->figure.size);
    frame->drop = frame->floor + body->figure.head.y - *head;
    frame->height = 1 - frame->drop / body->figure.head.y;

    float above = body->state.headset_was.position.y - frame->floor / frame->fit.scale;
    frame->tiptoeing = ramp(above / body->report.user_eye_height - 1, TIPTOE / 2, TIPTOE);
    frame->fits_legs = body->prefs.scale_mode == SCALE_NONE || body->binding.has_trackers || frame->is_desktop ? 0 : 1;
}

// Forgets what was another avatar's, or is out of date, so that this frame settles it afresh.
static void begin(body_state *state, frame *frame) {
    frame->born = !state->started;
    frame->first = frame->born || !state->settled;
    size_t kept = frame->born ? 0 : offsetof(body_state, tracker);
    if (frame->first)
        memset((char *)state + kept, 0, sizeof *state - kept);
    state->settled = true;
}

// Returns the height of the ground under the user.
static float read_input(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    keep_surroundings(input, &state->given);
    following how = {&body->binding, frame->seconds, body->prefs.prediction, owned_roles(body)};
    space was_in = state->space;
    frame->space = state->space = lb_follow_devices(state->followers, &state->leaps, input, how, &frame->devices);
    body->view.space = frame->space;
    body->view.freshened = 0;
    frame->is_desktop = input->desktop != NULL;
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        state->ground[side] = read_ground(state, frame, &was_in, side);
    if (input->desktop) {
        frame->devices.pose[LIMBER_ROLE_HEAD] = lb_desktop_headset(body, frame);
        frame->devices.loss[LIMBER_ROLE_HEAD] = LIMBER_LOSS_NONE;
    }
    return floor_under_user(input, state->ground[LIMBER_LEFT].height, state->ground[LIMBER_RIGHT].height);
}

void lb_targets_read(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    begin(state, frame);
    frame->seconds = read_clock(state, input->time, frame->born);
    float floor = read_input(body, input, frame);
    if (frame->born)
        start(body, &frame->devices, floor);
    else if (!body->binding.calibrated && !input->desktop)
        watch_user(body, &frame->devices, floor, frame->seconds);
    frame->fit = fit_user(body, input->desktop != NULL);
    frame->travel = vec3_flat(vec3_scale(vector_from_world(&frame->space, input->travel), frame->fit.scale));
    frame->travel = vec3_limit(frame->travel, FASTEST_SPRINT * body->figure.size);
    float eye_height = body->prefs.scale_mode == SCALE_NONE
                           ? greater(body->rest->eye_height, body->report.user_eye_height)
                           : body->report.user_eye_height;
    lb_flight_watch(&state->flight, &frame->devices, owned_roles(body), eye_height, frame->seconds);
    transform headset = follow_headset(state, &frame->devices, frame->seconds);

    frame->seconds = frame->first ? LONG_AGO : frame->seconds;
    place_head(body, headset, frame);
    place_joints(body, headset, frame);
    place_ground(body, frame);
}
