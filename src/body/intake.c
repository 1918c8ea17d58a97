// Takes in a frame's clock, devices and ground, in steady space and at the user's scale.
#include "body/spaces.h"

#define LONGEST_FRAME 1.0f   // Seconds. By then everything has settled, and a longer stall changes nothing.
#define STEEPEST_GROUND 0.5f // The least Y of a unit normal: 60 degrees.
#define FARTHEST_PROBE 0.25f // The user's metres from its foothold at which a probe of the ground still counts.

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

// Forgets what was another avatar's, or is out of date, so that this frame settles it afresh.
static void begin(body_state *state, frame *frame) {
    frame->born = !state->started;
    frame->first = frame->born || !state->settled;
    if (frame->first) {
        size_t kept_end = frame->born ? USER_STATE_START : USER_STATE_END;
        memset(state, 0, USER_STATE_START);
        memset((char *)state + kept_end, 0, sizeof *state - kept_end);
    }
    state->settled = true;
}

static inline void read_devices(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    keep_surroundings(input, &state->given);
    following how = {&body->binding, &body->prefs, frame->seconds, owned_roles(body)};
    lb_follow_devices(&state->followers, &state->leaps, input, &how, &frame->devices, &frame->space);
    body->view.space = frame->space;
    body->view.freshened = 0;
}

float lb_intake_read(limber_body *body, const limber_input *input, frame *frame) {
    body_state *state = &body->state;
    begin(state, frame);
    frame->seconds = read_clock(state, input->time, frame->born);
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
