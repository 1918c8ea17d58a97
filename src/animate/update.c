// One frame of an animator. Until it is placed, the pose is in the avatar's own axes, with the soles at the origin.
#include "animate/animator.h"

#include "base/error.h"
#include "base/sized.h"

#define LONGEST_FRAME 1e6f // Seconds.
#define FARTHEST 1e12f     // Metres, and metres a second: their squares must be finite.

static const limber_animator_input default_input = {
    .size = sizeof default_input, .placement.rotation.w = 1, .look_forward.z = -1};

void limber_animator_input_init(limber_animator_input *input, size_t size) {
    sized_init(input, size, &default_input);
}

// ---- The input ----

static bool is_usable(vec3 v) {
    return vec3_length(v) < FARTHEST;
}

static limber_status check_look(const limber_animator_input *input, limber_error *error) {
    if (input->look_parts >> LOOK_PART_COUNT)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "look_parts cannot be %u", (unsigned)input->look_parts);
    if (input->look_parts && !is_usable(input->look_target))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "look_target is not finite");
    if (input->look_parts && !(is_usable(input->look_forward) && vec3_length(input->look_forward) > 1e-6f))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "look_forward is not a direction");
    return LIMBER_OK;
}

static limber_status read_input(const limber_animator_input *given, limber_animator_input *input, limber_error *error) {
    if (!given || given->size < SIZE_THROUGH(limber_animator_input, probe_context))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input is NULL, or its size is not set");
    *input = default_input;
    sized_copy(input, given);
    quat facing = input->placement.rotation;
    if (!(input->seconds >= 0 && input->seconds < LONGEST_FRAME))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "seconds cannot be %g", (double)input->seconds);
    if (!is_movement(input->movement))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no movement state %d", (int)input->movement);
    if (!is_usable(input->placement.position) || !(fabsf(quat_dot(facing, facing) - 1) < 0.1f))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "placement is not a finite position and a unit quaternion");
    if (!is_usable(input->velocity))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "velocity is not finite");
    if (!(input->waterline >= 0 && input->waterline < FARTHEST))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "waterline cannot be %g", (double)input->waterline);
    if (input->fallback && !lb_pose_is_usable(input->fallback))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the fallback pose is not finite");
    input->placement.rotation = quat_normalize(facing);
    return check_look(input, error);
}

// ---- Choosing tracks ----

static bool is_host_track(const track *track) {
    return track->clip != LIMBER_NONE && !track->is_state;
}

// The first pose of all has nothing to fade from.
static void push(limber_animator *animator, limber_layer layer, track track, const limber_pose *under) {
    track.progress = animator->state.has_started ? 0.0f : 1.0f;
    lb_layer_push(&animator->state.layers[layer], track, animator->bank, under);
}

// Returns whether the layer now has a clip that the host asked for.
static bool play_request(limber_animator *animator, limber_layer layer, const limber_pose *under) {
    request *asked = &animator->state.requests[layer];
    track *top = top_track(&animator->state.layers[layer]);
    bool continues = is_host_track(top) && !asked->stops && !(top->has_finished && top->ending == LIMBER_ENDING_CLEAR);
    track next = asked->track;
    next.clip = asked->plays ? lb_bank_find_key(animator->bank, asked->name) : LIMBER_NONE;
    asked->stops = false;
    if (next.clip == LIMBER_NONE)
        return continues;
    asked->plays = false;
    bool both_loop = next.ending == LIMBER_ENDING_LOOP && top->ending == LIMBER_ENDING_LOOP;
    if (continues && both_loop && next.clip == top->clip && next.bones == top->bones) {
        top->speed = next.speed;
        return true;
    }
    next.time = next.speed < 0 ? clip_duration(animator->bank->entries[next.clip].clip) : 0;
    push(animator, layer, next, under);
    return true;
}

static bool is_stationary(limber_movement movement) {
    return movement == LIMBER_MOVEMENT_IDLE || movement == LIMBER_MOVEMENT_CROUCH ||
           movement == LIMBER_MOVEMENT_AIRBORNE;
}

static track track_of_state(const limber_animator *animator, limber_movement movement) {
    movement = lb_bank_fall_back(animator->bank, movement);
    if (movement == LIMBER_NONE)
        return (track){.clip = LIMBER_NONE, .bones = ALL_BONES};
    const state_mapping *state = &animator->bank->states[movement];
    const limber_clip *clip = animator->bank->entries[state->clip].clip;
    track own = {.clip = state->clip, .bones = ALL_BONES, .ending = LIMBER_ENDING_LOOP, .is_state = true, .speed = 1};
    // A leap or a lunge that does not end as it began would twitch if it came round again.
    if (!clip->is_loop && (movement == LIMBER_MOVEMENT_AIRBORNE || movement == LIMBER_MOVEMENT_DASH))
        own.ending = LIMBER_ENDING_HOLD;
    else if (state->speed >= 0)
        own.stride_speed = clip_duration(clip) > 0 ? state->speed : 0;
    else if (!is_stationary(movement) && movement != LIMBER_MOVEMENT_SWIM && movement != LIMBER_MOVEMENT_CLIMB)
        own.stride_speed = vec3_length(clip->strides.velocity);
    own.time = own.stride_speed > 0 ? lb_gait_sync_find_time(&animator->state.gait_sync, clip) : 0;
    return own;
}

// `idle` is what the layer shows when it has no clip of the host's.
static void choose_track(limber_animator *animator, limber_layer layer, track idle, const limber_pose *under) {
    if (play_request(animator, layer, under))
        return;
    const track *top = top_track(&animator->state.layers[layer]);
    idle.fade = is_host_track(top) ? top->fade : animator->prefs.crossfade;
    if (is_host_track(top) || top->clip != idle.clip || top->stride_speed != idle.stride_speed)
        push(animator, layer, idle, under);
}

// ---- Playing them ----

static void play_layer(limber_animator *animator, limber_layer index, vec3 velocity, float seconds, limber_pose *pose) {
    animator_state *state = &animator->state;
    layer *own = &state->layers[index];
    float shares[MOST_TRACKS];
    lb_layer_fade(own, seconds, shares);
    float strides = 0;
    if (index == LIMBER_LAYER_BASE)
        strides =
            lb_gait_sync_update(&state->gait_sync, own, shares, animator->bank, &animator->prefs, velocity, seconds);
    own->finished = LIMBER_NONE;
    for (int32_t i = 0; i < own->count; i++) {
        track *track = &own->tracks[i];
        if (track->clip < 0)
            continue;
        double passed = track->stride_speed > 0
                            ? strides * lb_gait_sync_period(animator->bank->entries[track->clip].clip)
                            : (double)seconds * track->speed;
        vec3 travel = lb_layer_advance(own, track, animator->bank, passed);
        if (index == LIMBER_LAYER_BASE)
            state->root_motion = vec3_add_scaled(state->root_motion, travel, shares[i]);
    }
    lb_layer_blend(own, animator->bank, pose);
}

static void start_from_fallback(const limber_rig *rig, const limber_animator_input *input, limber_pose *pose) {
    if (!input->fallback) {
        limber_rig_get_rest_pose(rig, pose);
        return;
    }
    *pose = *input->fallback;
    pose_transform(pose, transform_inverse(input->placement));
}

limber_status limber_animator_update(limber_animator *animator, const limber_animator_input *input,
                                     limber_error *error) {
    limber_animator_input now;
    TRY(read_input(input, &now, error));
    animator_state *state = &animator->state;
    const limber_rig *rig = animator->bank->rig;
    const rest_body *body = lb_rig_rest_body(rig);
    limber_pose *pose = &state->pose;
    vec3 velocity = quat_unrotate(now.placement.rotation, now.velocity);
    vec3 target = transform_point(transform_inverse(now.placement), now.look_target);

    start_from_fallback(rig, &now, pose);
    state->root_motion = VEC3_ZERO;
    choose_track(animator, LIMBER_LAYER_BASE, track_of_state(animator, now.movement), pose);
    play_layer(animator, LIMBER_LAYER_BASE, velocity, now.seconds, pose);
    choose_track(animator, LIMBER_LAYER_UPPER, (track){.clip = LIMBER_NONE}, pose);
    play_layer(animator, LIMBER_LAYER_UPPER, velocity, now.seconds, pose);
    lb_gait_sync_steer(&state->gait_sync, body, pose);
    lb_look_update(&state->look, rig, &animator->prefs, now.look_parts, target, vec3_normalize(now.look_forward),
                   now.seconds, pose);
    lb_swim_update(&state->swim, rig, &animator->prefs, &now, pose);
    pose_transform(pose, now.placement);
    state->root_motion = quat_rotate(now.placement.rotation, state->root_motion);

    // A body that gives the fallback has found its own footing.
    float share = now.fallback ? lb_layer_clip_share(&state->layers[LIMBER_LAYER_BASE]) : 1;
    lb_foot_ik_update(&state->foot_ik, body, &animator->prefs, &now, share, pose);
    state->has_started = true;
    return LIMBER_OK;
}
