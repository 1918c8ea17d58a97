// Brings the devices and the ground into room space, at the avatar's scale.
#include "body/gait.h"
#include "body/presence.h"
#include "body/spaces.h"
#include "body/user.h"

#define LOWEST_HEAD 0.04f // Of its joint, in an adult's metres.
#define TIPTOE 0.025f     // A user who is this share above their height has meant to be.

// The head has been moved, not walked, if it goes farther in a frame than this and a sprint together.
#define LONGEST_LEAP 0.5f
#define LONGEST_DESKTOP_LEAP 0.1f
#define FASTEST_SPRINT 12.0f

// From each hand's device to its wrist. Steady space, at the user's scale.
static void find_levers(const limber_body *body, const devices *devices, quad lever[SIDE_COUNT]) {
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        lever[side] = has_rotation(devices, hand_role(side))
                          ? quad_rotate(quad_load(&devices->pose[hand_role(side)].rotation),
                                        quad_position(&body->wrist_on_device[side]))
                          : QUAD(0, 0, 0, 0);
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

void lb_targets_read(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    float floor = lb_intake_read(body, input, frame);
    quad lever[SIDE_COUNT];
    find_levers(body, &frame->devices, lever);
    if (frame->born)
        lb_user_start(body, frame, floor);
    frame->fit = lb_user_fit(body, input->desktop != NULL);
    read_travel(body, input->travel, frame);
    float eye_height = body->prefs.scale_mode == SCALE_NONE
                           ? greater(body->rest->eye_height, body->report.user_eye_height)
                           : body->report.user_eye_height;
    lb_flight_watch(&state->flight, &frame->devices, owned_roles(body), eye_height, frame->seconds);
    transform spare;
    const transform *headset = follow_headset(state, &frame->devices, frame->seconds, &spare);

    // After the fit, which need not wait for it: what is learned counts from the next frame.
    if (!frame->born && !body->binding.calibrated && !input->desktop)
        lb_user_watch(body, &frame->devices, lever, floor, frame->seconds);

    frame->seconds = frame->first ? LONG_AGO : frame->seconds;
    place_joints(body, headset, place_head(body, headset, frame), lever, frame);
    if (input->ground && !frame->first) // Over the host's own ground, a climb too leaves a planted foot behind.
        frame->passage.y = vector_from_world(&frame->space, input->travel).y * frame->fit.scale * frame->seconds;
    place_ground(body, frame);
}
