#include "track/input.h"

#include "base/error.h"

static bool is_angle(float radians) {
    return fabsf(radians) < FARTHEST;
}

// The host computes these values itself, so a bad one is an error. A device's bad pose is only a loss of tracking.
static limber_status check_host_values(const limber_input *input, limber_error *error) {
    const limber_play_space *space = input->play_space;
    if (space && !(is_place(space->pose.position) && is_rotation(space->pose.rotation)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the play space needs a finite position and a unit rotation");
    if (space && !(space->scale >= 1e-4f && space->scale <= 1e4f))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the play space's scale must be from 0.0001 to 10000, not %g",
                    (double)space->scale);
    if (!is_place(input->travel))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's travel is not finite");
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
        if (input->fingers[side] && input->fingers[side]->size < SIZE_THROUGH(limber_fingers, joints))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the fingers' size must be sizeof(limber_fingers)");
    const limber_desktop *desktop = input->desktop;
    if (desktop && desktop->size < SIZE_THROUGH(limber_desktop, crouch))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the desktop's size must be sizeof(limber_desktop)");
    if (desktop && !(is_place(desktop->position) && is_angle(desktop->yaw) && is_angle(desktop->pitch) &&
                     isfinite(desktop->crouch)))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the desktop's position, yaw, pitch and crouch must be finite");
    return LIMBER_OK;
}

// A device of release 1.0.0 has no `weight`, and so cannot be a joint.
static limber_status check_device_size(const limber_input *input, limber_error *error) {
    size_t size = input->devices->size;
    bool is_enough = size >= SIZE_THROUGH(limber_device, time);
    for (uint32_t i = 0; is_enough && size < SIZE_THROUGH(limber_device, weight) && i < input->device_count; i++)
        is_enough = !is_body_joint(sized_element(input->devices, i));
    return is_enough ? LIMBER_OK
                     : FAIL(error, LIMBER_ERROR_ARGUMENT, "the first device's size must be sizeof(limber_device)");
}

limber_status lb_input_check(const limber_input *input, limber_error *error) {
    if (!input || input->size < SIZE_THROUGH(limber_input, desktop))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input's size must be sizeof(limber_input)");
    if (input->device_count > 0 && !input->devices)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the input counts %u devices but points at none",
                    input->device_count);
    if (input->device_count > 0)
        TRY(check_device_size(input, error));
    return check_host_values(input, error);
}
