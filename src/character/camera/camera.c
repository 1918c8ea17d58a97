// A camera's life: creation, settings, and the checks on each update.
#include "character/camera/camera.h"

#include "base/error.h"
#include "base/memory.h"
#include "character/camera/angles.h"
#include "character/camera/modes.h"

#define FARTHEST 1e9f // Beyond this, squared lengths could overflow.

static const limber_camera_options default_options = {.size = sizeof default_options};
static const limber_camera_input default_input = {.size = sizeof default_input, .aspect = 16.0f / 9};

void limber_camera_options_init(limber_camera_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

void limber_camera_input_init(limber_camera_input *input, size_t size) {
    sized_init(input, size, &default_input);
}

static void cut_to_mode(limber_camera *camera, float yaw) {
    lb_camera_set_angles(camera,
                         (view_angles){yaw, camera->prefs.mode == CAMERA_ORBIT ? -camera->prefs.orbit_pitch : 0});
    camera->state.is_following = false;
    camera->state.lock = 0;
    camera->state.zoom = 0;
}

limber_status limber_camera_create(const limber_physics *physics, const limber_camera_options *options,
                                   limber_camera **camera, limber_error *error) {
    *camera = NULL;
    TRY(CHECK_SIZE(physics, limber_physics, find_ladder, error));
    TRY(CHECK_SIZE(options, limber_camera_options, allocator, error));
    limber_camera_options chosen = default_options;
    limber_physics world = {.size = sizeof world};
    if (options)
        sized_copy(&chosen, options);
    if (physics)
        sized_copy(&world, physics);
    if (physics && !world.sweep)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a camera's physics needs its size and sweep");
    if (!isfinite(chosen.yaw))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera's yaw is not finite");

    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_camera *made = *camera = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    *made = (limber_camera){.allocator = allocator, .physics = world, .prefs = lb_camera_prefs(chosen.prefs)};
    made->view = (limber_camera_view){sizeof made->view, .pose = TRANSFORM_IDENTITY, .anchor = TRANSFORM_IDENTITY,
                                      .field_of_view = made->prefs.field_of_view};
    made->state.orbit_distance = made->prefs.orbit_distance;
    cut_to_mode(made, chosen.yaw);
    return LIMBER_OK;
}

void limber_camera_destroy(limber_camera *camera) {
    if (camera)
        lb_free(&camera->allocator, camera);
}

void limber_camera_set_prefs(limber_camera *camera, const limber_prefs *prefs) {
    camera_prefs old = camera->prefs;
    camera->prefs = lb_camera_prefs(prefs);
    if (camera->prefs.orbit_distance != old.orbit_distance)
        camera->state.orbit_distance = camera->prefs.orbit_distance;
    if (camera->prefs.mode != old.mode)
        cut_to_mode(camera, camera->state.goal.yaw);
}

static bool is_in_reach(vec3 place) {
    return vec3_length(place) < FARTHEST;
}

static limber_status check_input(const limber_camera_input *input, limber_error *error) {
    if (!(input->seconds >= 0 && isfinite(input->seconds)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera's seconds must be 0 or more, not %g",
                    (double)input->seconds);
    if (!isfinite(input->zoom))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera's zoom is not finite");
    if (!(input->aspect >= 0.01f && input->aspect <= 100))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera's aspect must be from 0.01 to 100, not %g",
                    (double)input->aspect);
    if (input->character_count == 0 || !input->characters)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera has no character to follow");
    for (uint32_t i = 0; i < input->character_count; i++) {
        if (sized_size(sized_element(input->characters, i)) < SIZE_THROUGH(limber_character_report, head_depth))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the size of the camera's character %u is not set", (unsigned)i);
        limber_character_report character = character_of(input, i);
        if (!is_in_reach(character.centre) || !is_in_reach(character.lock_position) ||
            !is_in_reach((vec3){character.height, character.radius, character.stair_offset}) ||
            !is_in_reach((vec3){character.waterline, 0, 0}) || !isfinite(character.platform_turn))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera's character %u is not finite", (unsigned)i);
    }
    return LIMBER_OK;
}

static bool frames_group(const camera_prefs *prefs, const limber_camera_input *input) {
    bool has_fixed_angle = prefs->mode == CAMERA_QUARTER || prefs->mode == CAMERA_SIDE;
    return prefs->mode == CAMERA_GROUP || (has_fixed_angle && prefs->frames_all && input->character_count > 1);
}

limber_status limber_camera_update(limber_camera *camera, const limber_camera_input *input, limber_error *error) {
    limber_camera_input taken = default_input;
    if (!input || input->size < SIZE_THROUGH(limber_camera_input, characters))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the camera's input has no size; call limber_camera_input_init");
    sized_copy(&taken, input);
    TRY(check_input(&taken, error));

    if (camera->prefs.mode == CAMERA_NONE)
        camera->view.is_active = 0;
    else if (camera->prefs.mode == CAMERA_FIRST_PERSON)
        lb_camera_first_person(camera, &taken);
    else if (frames_group(&camera->prefs, &taken))
        lb_camera_frame_group(camera, &taken);
    else
        lb_camera_follow(camera, &taken);

    // After the view is placed, so that a kick shows whole at any frame rate.
    camera_state *state = &camera->state;
    float kept = decay(camera->prefs.recoil_half_life, taken.seconds);
    state->recoil = (view_angles){state->recoil.yaw * kept, state->recoil.pitch * kept};
    state->is_following = true;
    return LIMBER_OK;
}

void limber_camera_get_view(const limber_camera *camera, limber_camera_view *view) {
    sized_copy(view, &camera->view);
}
