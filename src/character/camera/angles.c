// Which way a camera looks, and what that means for the stick.
#include "character/camera/angles.h"

#include "base/error.h"

#define AIM_DISTANCE 1000.0f  // So far that a frame's travel does not change its heading.
#define OVERHEAD 0.2f         // A target this near, seen from above, has no heading worth following.
#define FASTEST_TRACKING 6.0f // Radians a second. A locked-on target that goes round faster is smoothed.

#define WIDEST_SWING (40 * DEGREES)
#define FULL_SWING_RANGE 0.6f // Of the orbit's distance.

static bool is_free(const camera_prefs *prefs) {
    return prefs->mode == CAMERA_ORBIT || prefs->mode == CAMERA_FIRST_PERSON;
}

static float limit_pitch(const camera_prefs *prefs, float pitch) {
    if (prefs->mode == CAMERA_FIRST_PERSON)
        return clamp(pitch, -prefs->eye_pitch_most, prefs->eye_pitch_most);
    return -clamp(-pitch, minf(prefs->pitch_least, prefs->pitch_most), maxf(prefs->pitch_least, prefs->pitch_most));
}

view_angles lb_camera_angles(const limber_camera *camera) {
    const camera_prefs *prefs = &camera->prefs;
    const camera_state *state = &camera->state;
    switch (prefs->mode) {
    case CAMERA_QUARTER:
        return (view_angles){prefs->quarter_yaw, -prefs->quarter_pitch};
    case CAMERA_SIDE:
        return (view_angles){prefs->side_yaw, -prefs->side_pitch};
    case CAMERA_GROUP:
        return (view_angles){prefs->group_yaw, -prefs->group_pitch};
    default:
        return (view_angles){wrap_angle(state->goal.yaw - state->lead.yaw),
                             limit_pitch(prefs, state->goal.pitch - state->lead.pitch)};
    }
}

// wrap_angle is only for angles that a float holds to well within a turn.
static float wrap_any(float angle) {
    return wrap_angle(clamp(angle, -1e6f, 1e6f));
}

void lb_camera_set_angles(limber_camera *camera, view_angles angles) {
    camera->state.goal = (view_angles){wrap_any(angles.yaw), limit_pitch(&camera->prefs, angles.pitch)};
    camera->state.lead = (view_angles){0, 0};
    camera->state.lock_swing = 0;
}

// The view follows at once by up to `most` radians, and is left to catch up with the rest.
static void move_goal(limber_camera *camera, view_angles by, float most) {
    camera_state *state = &camera->state;
    by.pitch = limit_pitch(&camera->prefs, state->goal.pitch + by.pitch) - state->goal.pitch;
    state->goal = (view_angles){wrap_angle(state->goal.yaw + by.yaw), state->goal.pitch + by.pitch};
    state->lead.yaw += by.yaw - clamp(by.yaw, -most, most);
    state->lead.pitch += by.pitch - clamp(by.pitch, -most, most);
}

// A steady target is faced exactly. Any lag would turn a strafe into an outward spiral.
static void face_lock(limber_camera *camera, vec3 toward, float most) {
    camera_state *state = &camera->state;
    float level = vec3_length(vec3_flat(toward));
    float yaw = level > OVERHEAD ? arc_tangent(-toward.x, -toward.z) : state->goal.yaw;
    float pitch = arc_tangent(toward.y, level);
    if (camera->prefs.mode == CAMERA_ORBIT) // It looks over the character, who would otherwise hide the target.
        pitch -= camera->prefs.orbit_pitch;
    move_goal(camera, (view_angles){wrap_angle(yaw - state->goal.yaw), pitch - state->goal.pitch}, most);
    state->lead.yaw = wrap_angle(state->lead.yaw);
}

// Swinging by a shows a target at distance d beside the character by d sin(a). One that is farther off than the camera
// is seen over the character's head, and needs no swing.
static float swing_for_lock(const limber_camera *camera, vec3 toward) {
    float range = vec3_length(vec3_flat(toward)), distance = camera->state.orbit_distance;
    if (camera->prefs.mode != CAMERA_ORBIT || range >= distance)
        return 0;
    float aside = camera->prefs.lock_clearance;
    float swing = minf(arc_tangent(aside, root(square(range) - square(aside))), WIDEST_SWING);
    return swing * smoothstep(range / distance, 1, FULL_SWING_RANGE);
}

void lb_camera_turn(limber_camera *camera, const limber_character_report *character, vec3 from, float seconds) {
    camera_state *state = &camera->state;
    if (!is_free(&camera->prefs))
        return;
    bool is_same_lock = character->lock == state->lock;
    if (!is_same_lock) { // The view stays where it is, so the stick now takes in the swing.
        view_angles shown = lb_camera_angles(camera);
        lb_camera_set_angles(camera, (view_angles){shown.yaw + state->lock_swing, shown.pitch});
    }
    vec3 toward = vec3_sub(character->lock_position, from);
    state->lock = character->lock;
    if (state->lock)
        face_lock(camera, toward, is_same_lock ? FASTEST_TRACKING * seconds : 0);
    else
        move_goal(camera, (view_angles){wrap_any(character->platform_turn), 0}, INFINITY);

    float half_life = state->lock ? camera->prefs.lock_smoothing : camera->prefs.look_smoothing;
    float kept = state->is_following ? decay(half_life, seconds) : 0;
    state->lead = (view_angles){state->lead.yaw * kept, state->lead.pitch * kept};
    state->lock_swing = state->lock ? flush_to_zero(lerp(swing_for_lock(camera, toward), state->lock_swing, kept)) : 0;
}

static limber_status check_angles(const char *what, float yaw, float pitch, limber_error *error) {
    if (isfinite(yaw) && isfinite(pitch))
        return LIMBER_OK;
    return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera's %s is not finite", what);
}

limber_status limber_camera_steer(limber_camera *camera, limber_character_input *input, limber_error *error) {
    const camera_prefs *prefs = &camera->prefs;
    camera_state *state = &camera->state;
    if (!input || input->size < SIZE_THROUGH(limber_character_input, head))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's size is not set to sizeof(limber_character_input)");
    TRY(check_angles("look", input->look_yaw, input->look_pitch, error));
    if (prefs->mode == CAMERA_NONE) {
        state->character_yaw = wrap_any(state->character_yaw + input->look_yaw);
        return LIMBER_OK;
    }
    if (is_free(prefs) && !state->lock) {
        float upward = prefs->invert ? -prefs->sensitivity : prefs->sensitivity;
        view_angles look = {wrap_any(input->look_yaw * prefs->sensitivity), input->look_pitch * upward};
        move_goal(camera, look, prefs->look_smoothing > 0 ? 0 : INFINITY);
    }
    view_angles angles = lb_camera_angles(camera);
    vec3 ahead = {-sine(angles.yaw), 0, -cosine(angles.yaw)};
    input->look_yaw = input->look_pitch = 0;
    input->view_yaw = wrap_angle(angles.yaw - state->character_yaw);
    input->lane = prefs->mode == CAMERA_SIDE ? vec3_cross(ahead, VEC3_UP) : VEC3_ZERO;
    if (prefs->mode == CAMERA_FIRST_PERSON)
        input->aim = vec3_add_scaled(camera->view.pose.position, ahead, AIM_DISTANCE);
    return LIMBER_OK;
}

limber_status limber_camera_point(limber_camera *camera, float yaw, float pitch, limber_error *error) {
    TRY(check_angles("direction", yaw, pitch, error));
    lb_camera_set_angles(camera, (view_angles){yaw, pitch});
    camera->state.is_following = false;
    return LIMBER_OK;
}

limber_status limber_camera_recoil(limber_camera *camera, float yaw, float pitch, limber_error *error) {
    TRY(check_angles("recoil", yaw, pitch, error));
    view_angles *recoil = &camera->state.recoil;
    *recoil = (view_angles){clamp(recoil->yaw + yaw, -PI / 2, PI / 2), clamp(recoil->pitch + pitch, -PI / 2, PI / 2)};
    return LIMBER_OK;
}
