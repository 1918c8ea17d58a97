// A body's life: creation, settings and results.
#include "body/body.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"

static const limber_body_options default_options = {.size = sizeof default_options};

void limber_body_options_init(limber_body_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

limber_status limber_body_create(const limber_rig *rig, const limber_body_options *options, limber_body **body,
                                 limber_error *error) {
    *body = NULL;
    if (!rig)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a body needs a rig");
    limber_body_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);

    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_body *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    made->rig = rig;
    made->rest = lb_rig_rest_body(rig);
    made->predictor = &lb_fitted_predictor;
    made->tuning = &lb_fitted_tuning;
    lb_figure_make(made->rest, &made->figure);
    limber_body_set_prefs(made, chosen.prefs);

    // Fingers, eyes and jaw are not driven, so they stay as modelled.
    limber_rig_get_rest_pose(rig, &made->pose);
    limber_body_reset(made);
    *body = made;
    return LIMBER_OK;
}

void limber_body_destroy(limber_body *body) {
    if (!body)
        return;
    notify_observer(body, BODY_DESTROY, NULL);
    lb_free(&body->allocator, body);
}

void limber_body_set_prefs(limber_body *body, const limber_prefs *prefs) {
    body->prefs = lb_prefs_values(prefs);
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        body->wrist_on_device[side] = lb_wrist_on_device(&body->prefs, side);
    lb_body_bind(body);
    notify_observer(body, BODY_SET_PREFS, NULL);
}

void limber_body_reset(limber_body *body) {
    body->state.started = false;
    frame frame;
    lb_body_run(body, &(limber_input){.size = sizeof(limber_input)}, &frame);
    notify_observer(body, BODY_RESET, NULL);
}

const limber_pose *limber_body_get_pose(const limber_body *body) {
    return &body->pose;
}
