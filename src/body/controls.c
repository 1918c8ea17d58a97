// Takes a host's controls.
#include "body/body.h"

#include "base/error.h"
#include "base/sized.h"

static const limber_controls defaults = {.size = sizeof defaults,
                                         .head_weight = 1,
                                         .spine_weight = 1,
                                         .hips_weight = 1,
                                         .arm_weight = {1, 1},
                                         .leg_weight = {1, 1}};

void limber_controls_init(limber_controls *controls, size_t size) {
    sized_init(controls, size, &defaults);
}

static limber_status check_weights(const limber_controls *controls, limber_error *error) {
    const char *const names[] = {"head", "spine", "hips", "left arm", "right arm", "left leg", "right leg"};
    const float weights[] = {controls->head_weight,   controls->spine_weight,  controls->hips_weight,
                             controls->arm_weight[0], controls->arm_weight[1], controls->leg_weight[0],
                             controls->leg_weight[1]};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        if (!(weights[i] >= 0 && weights[i] <= 1))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the weight of the %s must be from 0 to 1, not %g", names[i],
                        (double)weights[i]);
        if (weights[i] < 1 && !controls->base)
            return FAIL(error, LIMBER_ERROR_ARGUMENT,
                        "the weight of the %s is %g, but there is no base pose to make up the rest; "
                        "limber_controls_init sets each to 1",
                        names[i], (double)weights[i]);
    }
    return LIMBER_OK;
}

static limber_status check_base(const limber_pose *base, limber_error *error) {
    if (base && !is_place(base->hips))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the base pose's hips are not at a finite place");
    for (limber_bone bone = 0; base && bone < LIMBER_BONE_COUNT; bone++)
        if (!(fabsf(quat_dot(base->rotation[bone], base->rotation[bone]) - 1) < 0.01f))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the base pose's %s has no unit rotation",
                        limber_bone_name(bone));
    return LIMBER_OK;
}

static limber_status take_pose(transform *pose, const char *name, limber_error *error) {
    if (!is_place(pose->position) || !is_rotation(pose->rotation))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the seat's %s must have a finite position and a unit rotation",
                    name);
    // Left alone if it can be, so that setting the controls from their own copy changes no bit.
    if (fabsf(quat_dot(pose->rotation, pose->rotation) - 1) > 1e-5f)
        pose->rotation = quat_normalize(pose->rotation);
    return LIMBER_OK;
}

static limber_status take_seat(limber_seat *seat, limber_error *error) {
    TRY(take_pose(&seat->hips, "hips", error));
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        seat->foot[side] = seat->has_foot[side] ? seat->foot[side] : TRANSFORM_IDENTITY;
        TRY(take_pose(&seat->foot[side], side == LIMBER_LEFT ? "left foot" : "right foot", error));
    }
    return LIMBER_OK;
}

limber_status limber_body_set_controls(limber_body *body, const limber_controls *controls, limber_error *error) {
    limber_controls whole = defaults;
    if (controls && controls->size < SIZE_THROUGH(limber_controls, seat))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "the controls' size must be sizeof(limber_controls)");
    if (controls)
        sized_copy(&whole, controls);
    TRY(check_weights(&whole, error));
    TRY(check_base(whole.base, error));
    if (whole.seat) {
        if (whole.seat->size < SIZE_THROUGH(limber_seat, has_foot))
            return FAIL(error, LIMBER_ERROR_ARGUMENT, "the seat's size must be sizeof(limber_seat)");
        limber_seat seat = {.size = sizeof seat};
        sized_copy(&seat, whole.seat);
        TRY(take_seat(&seat, error));
        body->seat = seat;
        whole.seat = &body->seat;
    }
    if (whole.base) {
        memmove(&body->base, whole.base, sizeof body->base);
        whole.base = &body->base;
    }
    body->controls = whole;
    if (body->is_remote) // Some of them are the player's.
        lb_body_set_remote_state(body, body->remote_state);
    notify_observer(body, BODY_SET_CONTROLS, NULL);
    return LIMBER_OK;
}
