// What a camera holds, and the helpers that every mode shares.
#ifndef LIMBER_CHARACTER_CAMERA_CAMERA_H
#define LIMBER_CHARACTER_CAMERA_CAMERA_H

#include "base/prefs/camera.h"
#include "base/quat.h"
#include "base/sized.h"
#include "base/smooth.h"
#include "limber/camera.h"

// Radians to the left of -Z, and up.
typedef struct view_angles {
    float yaw, pitch;
} view_angles;

typedef struct camera_state {
    bool is_following;      // False makes the next update a cut.
    view_angles goal, lead; // The player's angles are the goal less the lead, which decays.
    view_angles recoil;
    float character_yaw; // The look that the character has summed itself, in the mode "none".
    uint64_t lock;
    float lock_swing; // Radians that the orbit is swung round to see a near target. The stick ignores it.
    vec3 focus, focus_lead;
    float orbit_distance; // Metres, as the player has zoomed it.
    float zoom;           // Metres that the player has zoomed in, in any other mode.
    smoothed distance;    // Metres, before the arm shortens it.
    smoothed eye;         // Metres above the soles.
    smoothed magnification;
    float arm;   // The share of the distance that the arm lets out.
    float crane; // Radians by which the view is tilted down to clear a wall.
    limber_solid ground;
} camera_state;

struct limber_camera {
    limber_allocator allocator;
    limber_physics physics;
    camera_prefs prefs;
    camera_state state;
    limber_camera_view view;
};

// One of the input's characters, whose struct may be older or newer than ours.
static inline limber_character_report character_of(const limber_camera_input *input, uint32_t index) {
    limber_character_report character = {.size = sizeof character};
    sized_copy(&character, sized_element(input->characters, index));
    return character;
}

static inline quat view_rotation(view_angles angles) {
    return quat_mul(quat_about(VEC3_UP, angles.yaw), quat_about(VEC3_RIGHT, angles.pitch));
}

// Never past straight down.
static inline view_angles tilted_down(view_angles angles, float by) {
    return (view_angles){angles.yaw, maxf(angles.pitch - by, -PI / 2)};
}

// A cut keeps nothing of what went before.
static inline smoothing camera_smoothing(const limber_camera *camera, float half_life, float seconds) {
    return camera->state.is_following && half_life > 0 ? smoothing_over(half_life, seconds) : (smoothing){0, 0};
}

// Returns how far the focus is ahead of its smoothed self.
static inline vec3 move_focus(camera_state *state, vec3 focus, smoothing by) {
    state->focus_lead = vec3_next_lead(state->focus_lead, vec3_sub(focus, state->focus), by);
    state->focus = focus;
    return state->focus_lead;
}

// Adds the input's zoom, and returns the distance that the player wants. For a group that is the least distance.
static inline float zoom_camera(limber_camera *camera, float zoom) {
    const camera_prefs *prefs = &camera->prefs;
    camera_state *state = &camera->state;
    if (prefs->mode == CAMERA_ORBIT) {
        state->orbit_distance = clamp(state->orbit_distance - zoom, minf(prefs->zoom_least, prefs->orbit_distance),
                                      maxf(prefs->zoom_most, prefs->orbit_distance));
        return state->orbit_distance;
    }
    float own = prefs->mode == CAMERA_QUARTER ? prefs->quarter_distance
                : prefs->mode == CAMERA_SIDE  ? prefs->side_distance
                                              : prefs->group_least;
    state->zoom = clamp(state->zoom + zoom, -prefs->zoom_out, minf(prefs->zoom_in, own));
    return own - state->zoom;
}

static inline void set_view(limber_camera *camera, vec3 position, view_angles angles, float distance) {
    const camera_prefs *prefs = &camera->prefs;
    transform pose = {position, view_rotation(angles)};
    vec3 anchor = transform_point(pose, (vec3){prefs->anchor_right, -prefs->anchor_down, -prefs->anchor_ahead});
    camera->view = (limber_camera_view){.size = sizeof camera->view,
                                        .is_active = 1,
                                        .pose = pose,
                                        .anchor = {anchor, pose.rotation},
                                        .yaw = angles.yaw,
                                        .pitch = angles.pitch,
                                        .field_of_view = prefs->field_of_view,
                                        .distance = distance};
}

#endif
