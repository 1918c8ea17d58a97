// The first-person camera.
#include "character/camera/angles.h"
#include "character/camera/modes.h"

#define EYE_OVER_WATER 0.1f // Metres. A standing eye would be right at a floating swimmer's waterline.

// A crouched eye is halfway up the capsule's top cap, where the standing one is by default.
static vec3 place_eye(limber_camera *camera, const limber_character_report *character, smoothing by) {
    float half = character->height / 2, standing = camera->prefs.eye_height;
    bool is_low = character->flags & (LIMBER_CHARACTER_CROUCHED | LIMBER_CHARACTER_CRAMPED);
    float above_centre = is_low ? minf(standing, half - character->radius / 2) : standing;
    if (character->flags & LIMBER_CHARACTER_SWIMMING)
        above_centre = maxf(above_centre, character->waterline + EYE_OVER_WATER - half);
    vec3 eye = character->centre;
    eye.y += smooth(&camera->state.eye, half + above_centre, by) - half + character->stair_offset;
    return eye;
}

static void kick_anchor(limber_camera *camera) {
    const camera_prefs *prefs = &camera->prefs;
    view_angles recoil = camera->state.recoil;
    float back = prefs->anchor_kick * vec3_length((vec3){recoil.yaw, recoil.pitch, 0});
    view_angles turn = {recoil.yaw * prefs->anchor_recoil, recoil.pitch * prefs->anchor_recoil};
    camera->view.anchor = transform_mul(camera->view.anchor, (transform){{0, 0, back}, view_rotation(turn)});
}

// Magnifying by m divides the tangent of half the field of view by m.
static void magnify(limber_camera *camera, float zoom, smoothing by) {
    camera_state *state = &camera->state;
    state->zoom = clamp(state->zoom + zoom, 0, camera->prefs.eye_zoom - 1);
    float magnification = smooth(&state->magnification, 1 + state->zoom, by), half = camera->prefs.field_of_view / 2;
    if (magnification > 1)
        camera->view.field_of_view = 2 * arc_tangent(sine(half), cosine(half) * magnification);
}

void lb_camera_first_person(limber_camera *camera, const limber_camera_input *input) {
    const camera_state *state = &camera->state;
    limber_character_report character = character_of(input, 0);
    smoothing by = camera_smoothing(camera, camera->prefs.smoothing, input->seconds);
    vec3 eye = place_eye(camera, &character, by);
    lb_camera_turn(camera, &character, eye, input->seconds);
    view_angles angles = lb_camera_angles(camera);
    angles.yaw = wrap_angle(angles.yaw + state->recoil.yaw);
    angles.pitch = clamp(angles.pitch + state->recoil.pitch, -PI / 2, PI / 2);
    set_view(camera, eye, angles, 0);
    kick_anchor(camera);
    magnify(camera, input->zoom, by);
}
