// What a camera holds, and the steps of its update.
#ifndef LIMBER_CHARACTER_CAMERA_CAMERA_H
#define LIMBER_CHARACTER_CAMERA_CAMERA_H

#include "base/prefs/camera.h"
#include "base/quat.h"
#include "base/sized.h"
#include "base/smooth.h"
#include "limber/camera.h"

// Radians to the left of -Z, and up.
typedef struct gaze {
    float yaw, pitch;
} gaze;

typedef struct camera_state {
    bool is_following; // False makes the next update a cut.
    gaze goal, lead;   // The player's gaze is the goal less the lead, which dies away.
    gaze recoil;
    float look_let_through; // The yaw that the character has summed itself, in the mode "none".
    uint64_t lock;

    vec3 focus, focus_lead;
    float zoom;        // The distance that the player has chosen.
    smoothed distance; // Before the arm.
    smoothed eye;      // Above the soles.
    float arm;         // The share of the distance that is let out.
    limber_solid ground;
} camera_state;

struct limber_camera {
    limber_allocator allocator;
    limber_physics physics;
    camera_prefs prefs;
    camera_state state;
    limber_camera_view view;
};

// Of one of the input's characters, whose struct may be older or newer than ours.
static inline limber_character_report character_of(const limber_camera_input *input, uint32_t index) {
    limber_character_report character = {.size = sizeof character};
    sized_copy(&character, sized_element(input->characters, index));
    return character;
}

static inline quat gaze_rotation(gaze gaze) {
    return quat_mul(quat_about(VEC3_UP, gaze.yaw), quat_about(VEC3_RIGHT, gaze.pitch));
}

// The player's, or the mode's fixed one. It has no recoil.
gaze lb_camera_gaze(const limber_camera *camera);

// Sets the player's gaze, as far as the mode's limits allow.
void lb_camera_set_gaze(limber_camera *camera, gaze gaze);

// Turns the player's gaze with a platform, or toward what is locked on to, as seen from `from`.
void lb_camera_turn(limber_camera *camera, const limber_character_report *character, vec3 from, float seconds);

// Each of these places the view.
void lb_camera_follow(limber_camera *camera, const limber_camera_input *input);
void lb_camera_look_out(limber_camera *camera, const limber_camera_input *input);
void lb_camera_frame_group(limber_camera *camera, const limber_camera_input *input);

// The share of `reach` that the arm's sphere can travel from `from`. It is 1 if the arm is off.
float lb_camera_sweep(const limber_camera *camera, limber_solid own, vec3 from, vec3 reach);

#endif
