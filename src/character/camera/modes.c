// Where each kind of camera puts the view.
#include "character/camera/camera.h"

static void set_view(limber_camera *camera, vec3 position, gaze gaze, float distance) {
    const camera_prefs *prefs = &camera->prefs;
    transform pose = {position, gaze_rotation(gaze)};
    vec3 anchor = transform_point(pose, (vec3){prefs->anchor_right, -prefs->anchor_down, -prefs->anchor_ahead});
    camera->view = (limber_camera_view){.size = sizeof camera->view,
                                        .is_active = 1,
                                        .pose = pose,
                                        .anchor = {anchor, pose.rotation},
                                        .yaw = gaze.yaw,
                                        .pitch = gaze.pitch,
                                        .field_of_view = prefs->field_of_view,
                                        .distance = distance};
}

// A cut keeps nothing of what went before.
static smoothing easing(const limber_camera *camera, float half_life, float seconds) {
    return camera->state.is_following && half_life > 0 ? smoothing_over(half_life, seconds) : (smoothing){0, 0};
}

// Returns how far the focus is ahead of its smoothed self.
static vec3 move_focus(camera_state *state, vec3 focus, smoothing by) {
    state->focus_lead = vec3_next_lead(state->focus_lead, vec3_sub(focus, state->focus), by);
    state->focus = focus;
    return state->focus_lead;
}

// ---- Orbit, quarter and side ----

static float choose_distance(limber_camera *camera, float zoom) {
    const camera_prefs *prefs = &camera->prefs;
    if (prefs->mode != CAMERA_ORBIT)
        return prefs->mode == CAMERA_QUARTER ? prefs->quarter_distance : prefs->side_distance;
    camera->state.zoom = clamp(camera->state.zoom - zoom, minf(prefs->zoom_least, prefs->orbit_distance),
                               maxf(prefs->zoom_most, prefs->orbit_distance));
    return camera->state.zoom;
}

void lb_camera_follow(limber_camera *camera, const limber_camera_input *input) {
    const camera_prefs *prefs = &camera->prefs;
    camera_state *state = &camera->state;
    limber_character_report character = character_of(input, 0);
    state->ground = character.ground ? character.ground : state->ground; // It is still the floor during a jump.

    vec3 rise = {0, prefs->focus_height + character.stair_offset, 0};
    vec3 focus =
        vec3_add_scaled(character.centre, rise, lb_camera_sweep(camera, character.solid, character.centre, rise));
    lb_camera_turn(camera, &character, character.centre, input->seconds);
    gaze gaze = lb_camera_gaze(camera);

    smoothing by = easing(camera, prefs->smoothing, input->seconds);
    float distance = smooth(&state->distance, choose_distance(camera, input->zoom), by);
    // However fast the character goes, the lag levels off within its angle. A teleport therefore needs no cut.
    vec3 lag = move_focus(state, focus, by);
    float length = vec3_length(lag);
    lag = vec3_scale(lag, soft_limit(length, distance * sine(prefs->leash)) / (length + TINY));

    // The arm comes in at once, since a frame behind a wall is worse than a jump.
    vec3 reach = vec3_sub(vec3_scale(quat_back(gaze_rotation(gaze)), distance), lag);
    float clear = lb_camera_sweep(camera, character.solid, focus, reach);
    state->arm = minf(clear, lerp(clear, state->arm, easing(camera, prefs->arm_half_life, input->seconds).kept));
    set_view(camera, vec3_add_scaled(focus, reach, state->arm), gaze, vec3_length(reach) * state->arm);
}

// ---- First person ----

void lb_camera_look_out(limber_camera *camera, const limber_camera_input *input) {
    const camera_prefs *prefs = &camera->prefs;
    camera_state *state = &camera->state;
    limber_character_report character = character_of(input, 0);

    // A crouched eye is halfway up the capsule's top cap, where the standing one is by default.
    float half = character.height / 2;
    bool is_low = character.flags & (LIMBER_CHARACTER_CROUCHED | LIMBER_CHARACTER_CRAMPED);
    float above_centre = is_low ? minf(prefs->eye_height, half - character.radius / 2) : prefs->eye_height;
    vec3 eye = character.centre;
    eye.y += smooth(&state->eye, half + above_centre, easing(camera, prefs->smoothing, input->seconds)) - half +
             character.stair_offset;

    lb_camera_turn(camera, &character, eye, input->seconds);
    gaze gaze = lb_camera_gaze(camera);
    gaze.yaw = wrap_angle(gaze.yaw + state->recoil.yaw);
    gaze.pitch = clamp(gaze.pitch + state->recoil.pitch, -PI / 2, PI / 2);
    set_view(camera, eye, gaze, 0);
}

// ---- Group ----

// The middle of the box round the players that is square to the view.
static vec3 find_middle(const limber_camera_input *input, quat rotation) {
    vec3 first = character_of(input, 0).centre, low = VEC3_ZERO, high = VEC3_ZERO;
    for (uint32_t i = 1; i < input->character_count; i++) {
        vec3 seen = quat_unrotate(rotation, vec3_sub(character_of(input, i).centre, first));
        low = (vec3){minf(low.x, seen.x), minf(low.y, seen.y), minf(low.z, seen.z)};
        high = (vec3){maxf(high.x, seen.x), maxf(high.y, seen.y), maxf(high.z, seen.z)};
    }
    return vec3_add(first, quat_rotate(rotation, vec3_middle(low, high)));
}

// How far ahead a ball must be to fit, if it is `aside` from the view's axis and the edge has this tangent.
static float depth_to_fit(float aside, float radius, float tangent) {
    return (fabsf(aside) + radius * sqrtf(1 + square(tangent))) / tangent;
}

void lb_camera_frame_group(limber_camera *camera, const limber_camera_input *input) {
    const camera_prefs *prefs = &camera->prefs;
    gaze gaze = lb_camera_gaze(camera);
    quat rotation = gaze_rotation(gaze);
    smoothing by = easing(camera, prefs->group_smoothing, input->seconds);
    vec3 middle = find_middle(input, rotation);
    middle = vec3_sub(middle, move_focus(&camera->state, middle, by));

    float tangent = sine(prefs->field_of_view / 2) / cosine(prefs->field_of_view / 2);
    float needed = prefs->group_least;
    for (uint32_t i = 0; i < input->character_count; i++) {
        vec3 seen = quat_unrotate(rotation, vec3_sub(character_of(input, i).centre, middle));
        needed = maxf(needed, seen.z + depth_to_fit(seen.y, prefs->group_margin, tangent));
        needed = maxf(needed, seen.z + depth_to_fit(seen.x, prefs->group_margin, tangent * input->aspect));
    }
    float distance = smooth(&camera->state.distance, minf(needed, prefs->group_most), by);
    set_view(camera, vec3_add_scaled(middle, quat_back(rotation), distance), gaze, distance);
}
