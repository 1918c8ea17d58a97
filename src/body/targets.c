// Brings the clock, the devices and the ground into room space, at the avatar's scale.
#include "body/body.h"
#include "body/presence.h"

#define LONGEST_FRAME 1.0f   // Seconds. By then everything has settled, and a longer stall changes nothing.
#define STEEPEST_GROUND 0.5f // The least Y of a unit normal: 60 degrees.

// The head has been moved, not walked, if it goes farther in a frame than this and a sprint together.
#define LONGEST_LEAP 0.5f
#define FASTEST_SPRINT 12.0f

// How high the eyes are in each posture, as a share of standing.
static const float posture_height[] = {
    [LIMBER_POSTURE_STANDING] = 1,    [LIMBER_POSTURE_CROUCHING] = 0.75f, [LIMBER_POSTURE_KNEELING] = 0.74f,
    [LIMBER_POSTURE_SITTING] = 0.74f, [LIMBER_POSTURE_PRONE] = 1,         [LIMBER_POSTURE_SUPINE] = 1,
};

static void read_clock(body_state *state, double time, frame *frame) {
    double elapsed = frame->first || !isfinite(time) ? 0 : time - state->time;
    frame->seconds = elapsed > 0 ? (elapsed < LONGEST_FRAME ? (float)elapsed : LONGEST_FRAME) : 0;
    state->time = isfinite(time) ? time : state->time;
    for (int pace = 0; pace < PACE_COUNT; pace++)
        frame->pace[pace] = smoothing_over(pace_seconds(pace) * LN_2, frame->seconds);
}

// At the user's scale.
static limber_ground read_ground(const limber_input *input, limber_side side) {
    limber_ground flat = {0, VEC3_UP};
    if (!input->ground || !(fabsf(input->ground[side].height) < 1e6f))
        return flat;
    vec3 normal = vec3_normalize(input->ground[side].normal);
    if (!(normal.y > 0)) // Also for NaN and for no normal at all.
        return (limber_ground){input->ground[side].height, VEC3_UP};
    vec3 slope = vec3_limit(vec3_flat(normal), root(1 - square(STEEPEST_GROUND)));
    return (limber_ground){input->ground[side].height, {slope.x, greater(normal.y, STEEPEST_GROUND), slope.z}};
}

// Until the headset is seen, the body stands at the origin as if its user were its own size.
static void start(limber_body *body, const devices *devices, float floor) {
    body_state *state = &body->state;
    *state = (body_state){.started = is_tracked(devices, LIMBER_ROLE_HEAD), .headset.returned = 1};
    if (state->started) {
        state->headset_was = devices->pose[LIMBER_ROLE_HEAD];
        float share = body->prefs.posture == POSTURE_DETECT ? 1 : posture_height[body->prefs.posture - 1];
        lb_user_size_start(&state->user, state->headset_was, floor, share);
    } else {
        state->headset_was = (transform){vec3_add(body->figure.head, body->figure.eye), QUAT_IDENTITY};
        state->headset_was.position.y += floor;
        state->user = (user_size){.eye_height = body->rest->eye_height, .arm_span = body->rest->arm_span};
    }
}

// A headset that has lost only its position still turns the head.
static transform follow_headset(body_state *state, const devices *devices, float seconds) {
    bool tracked = is_tracked(devices, LIMBER_ROLE_HEAD);
    if (!tracked) {
        state->headset.held = state->headset_was;
        if (devices->has_rotation & role_bit(LIMBER_ROLE_HEAD))
            state->headset.held.rotation =
                quat_blend(devices->pose[LIMBER_ROLE_HEAD].rotation, state->headset_was.rotation,
                           state->headset.returned > 0 || state->headset.lost_for > 0 ? decay(0.01f, seconds) : 0);
    }
    float weight = presence_weight(&state->headset, tracked, seconds);
    if (!tracked)
        return state->headset.held;
    const transform *device = &devices->pose[LIMBER_ROLE_HEAD];
    return weight < 1 ? transform_blend(state->headset.held, *device, weight) : *device;
}

static void watch_user(limber_body *body, const devices *devices, const transform wrist[SIDE_COUNT], float floor,
                       float seconds) {
    if (!is_tracked(devices, LIMBER_ROLE_HEAD))
        return;
    transform headset = devices->pose[LIMBER_ROLE_HEAD];
    if (body->prefs.posture <= LIMBER_POSTURE_STANDING + 1)
        lb_user_size_watch_head(&body->state.user, headset, floor, seconds);
    if (is_tracked(devices, LIMBER_ROLE_LEFT_HAND) && is_tracked(devices, LIMBER_ROLE_RIGHT_HAND)) {
        vec3 places[SIDE_COUNT] = {wrist[LIMBER_LEFT].position, wrist[LIMBER_RIGHT].position};
        lb_user_size_watch_wrists(&body->state.user, headset, places, seconds);
    }
}

static void place_head(limber_body *body, transform headset, frame *frame) {
    transform was = body->state.headset_was;
    tracking_fit fit = frame->fit;
    vec3 eyes = vec3_scale(headset.position, fit.scale);
    eyes.y += fit.lift;
    vec3 eye_offset = quat_rotate(headset.rotation, body->figure.eye);
    frame->origin = vec3_flat(vec3_sub(eyes, eye_offset));
    frame->room_head = (transform){{0, eyes.y - eye_offset.y, 0}, headset.rotation};
    body->report.eye_target = (transform){eyes, headset.rotation};

    // Measured at today's scale, so that a change of scale is not taken for travel.
    vec3 travel = vec3_flat(vec3_scale(vec3_sub(headset.position, was.position), fit.scale));
    bool teleported = vec3_length(travel) > (LONGEST_LEAP + FASTEST_SPRINT * frame->seconds) * body->figure.size;
    vec3 nod = vec3_flat(vec3_sub(eye_offset, quat_rotate(was.rotation, body->figure.eye)));
    frame->shift = teleported ? VEC3_ZERO : vec3_sub(travel, nod);
    body->state.headset_was = headset;
}

static void place_wrist(const limber_body *body, transform headset, transform wrist, frame *frame, limber_side side) {
    vec3 from_eyes = vec3_scale(vec3_sub(wrist.position, headset.position), frame->fit.scale);
    vec3 eyes = transform_point(frame->room_head, body->figure.eye);
    frame->room_wrist[side] = (transform){vec3_add(eyes, from_eyes), wrist.rotation};
}

static void place_ground(const limber_body *body, frame *frame) {
    frame->floor = 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->ground[side].height *= frame->fit.scale;
        float height =
            frame->first ? frame->ground[side].height : lb_foot_footing(&body->state.gait.foot[side]).place.y;
        frame->floor += height / SIDE_COUNT;
    }
    frame->drop = frame->floor + body->figure.head.y - frame->room_head.position.y;
}

void lb_targets_read(limber_body *body, const limber_input *input, const devices *devices, frame *frame) {
    transform wrist[SIDE_COUNT] = {0};
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->ground[side] = read_ground(input, side);
        frame->tracked[side] = is_tracked(devices, hand_role(side));
        if (frame->tracked[side])
            wrist[side] = transform_mul(devices->pose[hand_role(side)], body->wrist_on_device[side]);
    }
    // Over the higher ground, so that stairs never make the user seem taller.
    float floor = greater(frame->ground[LIMBER_LEFT].height, frame->ground[LIMBER_RIGHT].height);
    frame->first = !body->state.started;
    if (frame->first)
        start(body, devices, floor);
    read_clock(&body->state, input->time, frame);

    watch_user(body, devices, wrist, floor, frame->seconds);
    const binding *binding = &body->binding;
    float eye_height = binding->calibrated ? binding->eye_height : body->state.user.eye_height;
    float arm_span = binding->calibrated ? binding->arm_span : body->state.user.arm_span;
    frame->fit = lb_tracking_fit(eye_height, arm_span, body->rest, &body->prefs);
    transform headset = follow_headset(&body->state, devices, frame->seconds);
    place_head(body, headset, frame);
    place_ground(body, frame);

    uint32_t tracked_roles = is_tracked(devices, LIMBER_ROLE_HEAD) ? role_bit(LIMBER_ROLE_HEAD) : 0;
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        frame->tracked[side] = frame->tracked[side] && body->state.started;
        tracked_roles |= frame->tracked[side] ? role_bit(hand_role(side)) : 0;
        place_wrist(body, headset, wrist[side], frame, side);
    }

    limber_body_report *report = &body->report;
    report->size = sizeof *report;
    report->tracked_roles = tracked_roles;
    report->rejected_roles = devices->rejected;
    report->scale = frame->fit.scale;
    report->lift = frame->fit.lift;
    report->user_eye_height = eye_height;
    report->user_arm_span = arm_span;
    report->height_misfit = eye_height * frame->fit.scale - body->rest->eye_height;
    report->span_misfit = arm_span * frame->fit.scale - body->rest->arm_span;
}
