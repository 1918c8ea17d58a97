// A body's life: creation, settings and results.
#include "body/body.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"
#include "track/grip.h"

static const limber_body_options default_options = {.size = sizeof default_options};

void limber_body_options_init(limber_body_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

void lb_body_apply_prefs(limber_body *body) {
    body->prefs = body->is_remote ? lb_remote_prefs(&body->own_prefs, &body->player.prefs) : body->own_prefs;
    const preferences *prefs = &body->prefs;
    body->figure = lb_figure_make(body->rest, (vec3){prefs->head_x, prefs->head_y, prefs->head_z});
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        body->wrist_on_device[side] = body->is_remote ? TRANSFORM_IDENTITY : lb_wrist_on_device(prefs, side);
    lb_body_bind(body);
    lb_hands_forget(body);
}

static void take_rig(limber_body *body, const limber_rig *rig) {
    limber_rig_info info = {.size = sizeof info};
    limber_rig_get_info(rig, &info);
    body->node_count = info.node_count;
    body->rig = rig;
    body->rest = lb_rig_rest_body(rig);
    lb_body_apply_prefs(body);
    limber_rig_get_rest_pose(rig, &body->pose);
    body->has_details = false;
}

limber_status limber_body_create(const limber_rig *rig, const limber_body_options *options, limber_body **body,
                                 limber_error *error) {
    *body = NULL;
    if (!rig)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a body needs a rig");
    TRY(CHECK_SIZE(options, limber_body_options, allocator, error));
    limber_body_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);

    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_body *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    made->own_prefs = lb_prefs_values(chosen.prefs);
    limber_controls_init(&made->controls, sizeof made->controls);
    limber_rig_get_rest_pose(rig, &made->base);
    take_rig(made, rig);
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
    body->own_prefs = lb_prefs_values(prefs);
    lb_body_apply_prefs(body);
    notify_observer(body, BODY_SET_PREFS, NULL);
}

void limber_body_set_rig(limber_body *body, const limber_rig *rig) {
    if (!rig)
        return;
    take_rig(body, rig);
    body->state.observe.fitting.is_settled = false;

    // No time passes, so every device's last pose still stands.
    const user_memory *user = &body->state.observe.user;
    surroundings given = user->given;
    space space = lb_last_space(user);
    limber_ground ground[SIDE_COUNT];
    for (limber_side side = 0; side < SIDE_COUNT; side++)
        ground[side] = ground_in_world(&space, user->ground[side], user->foothold[side]);
    lb_body_run(body, &(limber_input){.size = sizeof(limber_input),
                                      .time = user->time,
                                      .ground = given.has_ground ? ground : NULL,
                                      .play_space = given.has_play_space ? &given.play_space : NULL,
                                      .desktop = given.has_desktop ? &given.desktop : NULL});
    notify_observer(body, BODY_SET_RIG, NULL);
}

void limber_body_reset(limber_body *body) {
    body->state.observe.user.has_started = false;
    memset(body->state.base_moves_fingers, 0, sizeof body->state.base_moves_fingers);
    lb_body_run(body, &(limber_input){.size = sizeof(limber_input)});
    notify_observer(body, BODY_RESET, NULL);
}

const limber_pose *limber_body_get_pose(const limber_body *body) {
    return &body->pose;
}
