// Cameras for flat-screen games. The preference "camera.mode" chooses the kind. In each frame, steer the character's
// input with the camera, update the character, and then update the camera. See docs/character.md.
#ifndef LIMBER_CAMERA_H
#define LIMBER_CAMERA_H

#include "limber/character.h"

// Use each from one thread at a time.
typedef struct limber_camera limber_camera;

// Wherever these are taken, NULL means the defaults.
typedef struct limber_camera_options {
    uint32_t size;
    float yaw;                 // The way that it looks at first, in radians to the left of -Z.
    const limber_prefs *prefs; // NULL for the defaults.
    const limber_allocator *allocator;
} limber_camera_options;

typedef struct limber_camera_input {
    uint32_t size;
    float seconds; // Since the last update.
    float zoom;    // Metres to bring the camera nearer, since the last update.
    float aspect;  // The picture's width over its height, for framing a group. Default: 16 / 9.

    // The group camera frames them all, as do the quarter and side cameras with "camera.frame_all". Otherwise the
    // camera follows the first. For anything else, such as a vehicle, give a report with only its `size` and `centre`.
    uint32_t character_count;
    const limber_character_report *characters;
} limber_camera_input;

typedef struct limber_camera_view {
    uint32_t size;
    uint32_t is_active;      // 0 before the first update, and for the mode "none": the rest is then as it last was.
    limber_transform pose;   // In the world. It looks along its own -Z, and its X is always level.
    limber_transform anchor; // In the world: where a first-person view model belongs.
    float yaw, pitch;        // Of the pose, in radians to the left of -Z and up.
    float field_of_view;     // Vertical, in radians.
    float distance;          // From what it looks at. Hide the avatar when this is small: it is 0 in first person.
} limber_camera_view;

LIMBER_API void limber_camera_options_init(limber_camera_options *options, size_t size);
LIMBER_API void limber_camera_input_init(limber_camera_input *input, size_t size);

// Copies `physics`, whose context must outlive the camera. With NULL there is no spring arm. This is the camera's only
// allocation.
LIMBER_API limber_status limber_camera_create(const limber_physics *physics, const limber_camera_options *options,
                                              limber_camera **camera, limber_error *error);
LIMBER_API void limber_camera_destroy(limber_camera *camera);

// Takes effect at the next update. A change of mode is a cut, which keeps the player's heading.
LIMBER_API void limber_camera_set_prefs(limber_camera *camera, const limber_prefs *prefs);

// Takes the look out of a character's input to turn the camera, and sets `view_yaw` so that the stick is relative to
// the picture. It sets `lane`, which is zero but for the side camera, and in first person `aim`. The mode "none"
// changes nothing. Fails, changing nothing, on a look that is not finite.
LIMBER_API limber_status limber_camera_steer(limber_camera *camera, limber_character_input *input, limber_error *error);

// Fails, changing nothing, on input that is not finite or has no character.
LIMBER_API limber_status limber_camera_update(limber_camera *camera, const limber_camera_input *input,
                                              limber_error *error);
LIMBER_API void limber_camera_get_view(const limber_camera *camera, limber_camera_view *view);

// Lists the solids that hide any of a character from the view, for the host to fade. Writes up to `capacity` of them
// and returns how many. It needs the physics' `cast_ray`.
LIMBER_API uint32_t limber_camera_find_occluders(const limber_camera *camera, const limber_character_report *character,
                                                 limber_solid *solids, size_t capacity);

// Points the orbit or first-person camera, in radians to the left of -Z and up, and makes the next update a cut.
LIMBER_API limber_status limber_camera_point(limber_camera *camera, float yaw, float pitch, limber_error *error);

// Kicks the first-person view to the left and up by these radians. It comes back by itself, and never steers.
LIMBER_API limber_status limber_camera_recoil(limber_camera *camera, float yaw, float pitch, limber_error *error);

#endif
