// Brings the clock, the devices and the ground into room space, at the avatar's scale.
#include "base/quad.h"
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
    if (input->play_space)
        kept->play_space = *input->play_space;
    if (input->desktop) {
        kept->desktop = (limber_desktop){.size = sizeof kept->desktop};
        sized_copy(&kept->desktop, input->desktop);
    }
}

// At the user's scale. `was_in` is the space of the last frame.
static limber_ground read_ground(const body_state *state, const frame *frame, const space *was_in, limber_ground given,
                                 limber_side side) {
    if (!(fabsf(given.height) < FARTHEST))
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
static void start(limber_body *body, frame *frame, float floor) {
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

// From each hand's device to its wrist. Steady space, at the user's scale.
static void find_levers(const limber_body *body, const devices *devices, quad lever[SIDE_COUNT]) {
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        lever[side] = has_rotation(devices, hand_role(side))
                          ? quad_rotate(quad_load(&devices->pose[hand_role(side)].rotation),
                                        quad_position(&body->wrist_on_device[side]))
                          : QUAD(0, 0, 0, 0);
}

static void watch_user(limber_body *body, const devices *devices, const quad lever[SIDE_COUNT], float floor,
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
static const transform *follow_headset(body_state *state, const devices *devices, float seconds, transform *spare) {
    const transform *device = &devices->pose[LIMBER_ROLE_HEAD];
    bool tracked = is_tracked(devices, LIMBER_ROLE_HEAD);
    if (tracked && state->headset.returned >= 1)
        return device;
    float weight = presence_weight(&state->headset, tracked, seconds);
    if (tracked) {
        *spare = weight < 1 ? transform_blend(state->headset.held, *device, weight) : *device;
        return spare;
    }
    state->headset.held = state->headset_was;
    if (has_rotation(devices, LIMBER_ROLE_HEAD))
        state->headset.held.rotation = quat_toward(state->headset_was.rotation, device->rotation, 15 * seconds);
    return &state->headset.held;
}

static void read_travel(const limber_body *body, vec3 given, frame *frame) {
    frame->travel = VEC3_ZERO;
    if (vec3_dot(given, given) > 0)
        frame->travel = vec3_limit(vec3_flat(vec3_scale(vector_from_world(&frame->space, given), frame->fit.scale)),
                                   FASTEST_SPRINT * body->figure.size);
}

// Returns where the eyes are in room space.
static quad place_head(limber_body *body, const transform *headset, frame *frame) {
    transform *was = &body->state.headset_was;
    quad eye = quad_from_vec3(body->figure.eye);
    quad place = quad_position(headset);
    vec3 eye_offset = quad_to_vec3(quad_rotate(quad_load(&headset->rotation), eye));
    vec3 eyes = quad_to_vec3(quad_scale(place, frame->fit.scale));
    eyes.y += frame->fit.lift;
    frame->origin = vec3_flat(vec3_sub(eyes, eye_offset));
    frame->room[LIMBER_ROLE_HEAD].position = (vec3){0, eyes.y - eye_offset.y, 0};
    frame->room[LIMBER_ROLE_HEAD].rotation = headset->rotation;

    // Measured at today's scale, so that a change of scale is not taken for travel.
    vec3 travel = vec3_flat(vec3_scale(vec3_sub(headset->position, was->position), frame->fit.scale));
    float leap = frame->is_desktop ? LONGEST_DESKTOP_LEAP : LONGEST_LEAP;
    bool teleported =
        square(travel.x) + square(travel.z) > square((leap + FASTEST_SPRINT * frame->seconds) * body->figure.size);
    vec3 nod = vec3_flat(vec3_sub(eye_offset, quad_to_vec3(quad_rotate(quad_load(&was->rotation), eye))));
    frame->shift = teleported ? VEC3_ZERO : vec3_sub(travel, nod);
    frame->passage = vec3_flat(vec3_add_scaled(frame->shift, frame->travel, frame->first ? 0 : frame->seconds));
    *was = *headset;
    return QUAD(eye_offset.x, eyes.y, eye_offset.z, 0);
}

// Each device is measured from the headset, so that a far-off origin costs no more digits than it must.
static void place_joints(const limber_body *body, const transform *headset, quad eyes, const quad lever[SIDE_COUNT],
                         frame *frame) {
    const devices *devices = &frame->devices;
    quad from = quad_position(headset);
    float scale = frame->fit.scale;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        const transform *device = &devices->pose[hand_role(side)];
        if (has_rotation(devices, hand_role(side)))
            quad_store_transform(
                &frame->room[hand_role(side)],
                quad_add(eyes, quad_scale(quad_add(quad_sub(quad_position(device), from), lever[side]), scale)),
                quad_quat_mul(quad_load(&device->rotation), quad_load(&body->wrist_on_device[side].rotation)));
    }
    for (limber_role role = LIMBER_ROLE_HIPS; role < devices->end; role++) {
        if (!has_rotation(devices, role))
            continue;
        const transform *joint = &body->binding.mount[role].joint;
        quad place = quad_add(eyes, quad_scale(quad_sub(quad_position(&devices->pose[role]), from), scale));
        quad rotation = quad_load(&devices->pose[role].rotation);
        quad_store_transform(&frame->room[role], quad_add(place, quad_rotate(rotation, quad_position(joint))),
                             quad_quat_mul(rotation, quad_load(&joint->rotation)));
    }
}

static inline float height_under(const step_state *step) {
    return step->to.place.y == step->from.place.y ? step->to.place.y : step_height(step);
}

static void place_ground(const limber_body *body, frame *frame) {
    frame->floor = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->ground[side] =
            (terrain){body->state.ground[side].height * frame->fit.scale, body->state.ground[side].normal};
        frame->floor +=
            (frame->first ? frame->ground[side].height : height_under(&body->state.gait.step[side])) / SIDE_COUNT;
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

static inline void read_devices(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    keep_surroundings(input, &state->given);
    following how = {&body->binding, frame->seconds, body->prefs.prediction, owned_roles(body)};
    lb_follow_devices(&state->followers, &state->leaps, input, &how, &frame->devices, &frame->space);
    body->view.space = frame->space;
    body->view.freshened = 0;
}

// Returns the height of the ground under the user.
static float read_input(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    if (input->ground) {
        space was_in = lb_last_space(state);
        read_devices(body, input, frame);
        for (limber_side side = 0; side < SIDE_COUNT; side++)
            state->ground[side] = read_ground(state, frame, &was_in, input->ground[side], side);
    } else {
        read_devices(body, input, frame);
        state->ground[LIMBER_LEFT] = state->ground[LIMBER_RIGHT] = (limber_ground){0, VEC3_UP};
    }
    frame->is_desktop = input->desktop != NULL;
    if (input->desktop) {
        frame->devices.before[LIMBER_ROLE_HEAD] = state->headset_was;
        frame->devices.pose[LIMBER_ROLE_HEAD] = lb_desktop_headset(body, frame);
        frame->devices.loss[LIMBER_ROLE_HEAD] = LIMBER_LOSS_NONE;
    }
    return floor_under_user(input, state->ground[LIMBER_LEFT].height, state->ground[LIMBER_RIGHT].height);
}

space lb_last_space(const body_state *state) {
    return steady_space(state->given.has_play_space ? &state->given.play_space : NULL, &state->leaps);
}

void lb_targets_read(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    begin(state, frame);
    frame->seconds = read_clock(state, input->time, frame->born);
    float floor = read_input(body, input, frame);
    quad lever[SIDE_COUNT];
    find_levers(body, &frame->devices, lever);
    if (frame->born)
        start(body, frame, floor);
    frame->fit = fit_user(body, input->desktop != NULL);
    read_travel(body, input->travel, frame);
    float eye_height = body->prefs.scale_mode == SCALE_NONE
                           ? greater(body->rest->eye_height, body->report.user_eye_height)
                           : body->report.user_eye_height;
    lb_flight_watch(&state->flight, &frame->devices, owned_roles(body), eye_height, frame->seconds);
    transform spare;
    const transform *headset = follow_headset(state, &frame->devices, frame->seconds, &spare);

    // After the fit, which need not wait for it: what is learned counts from the next frame.
    if (!frame->born && !body->binding.calibrated && !input->desktop)
        watch_user(body, &frame->devices, lever, floor, frame->seconds);

    frame->seconds = frame->first ? LONG_AGO : frame->seconds;
    place_joints(body, headset, place_head(body, headset, frame), lever, frame);
    if (input->ground && !frame->first) // Over the host's own ground, a climb too leaves a planted foot behind.
        frame->passage.y = vector_from_world(&frame->space, input->travel).y * frame->fit.scale * frame->seconds;
    place_ground(body, frame);
}
