// An animator's life: creation, requests and results.
#include "animate/animator.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/sized.h"

#define FASTEST_PLAY 1000.0f

static const limber_animator_options default_options = {.size = sizeof default_options};
static const limber_play_options default_play = {.size = sizeof default_play,
                                                 .ending = LIMBER_ENDING_CLEAR,
                                                 .speed = 1,
                                                 .fade = -1,
                                                 .bone = LIMBER_BONE_SPINE,
                                                 .keeps_aim = 1};

void limber_animator_options_init(limber_animator_options *options, size_t size) {
    sized_init(options, size, &default_options);
}

void limber_play_options_init(limber_play_options *options, size_t size) {
    sized_init(options, size, &default_play);
}

limber_status limber_animator_create(const limber_bank *bank, const limber_animator_options *options,
                                     limber_animator **animator, limber_error *error) {
    *animator = NULL;
    if (!bank)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "an animator needs a bank");
    TRY(CHECK_SIZE(options, limber_animator_options, allocator, error));
    limber_animator_options chosen = default_options;
    if (options)
        sized_copy(&chosen, options);
    limber_allocator allocator = lb_allocator_or_default(chosen.allocator);
    limber_animator *made = lb_allocate(&allocator, 1, sizeof *made);
    if (!made)
        return FAIL_MEMORY(error);
    made->allocator = allocator;
    made->bank = bank;
    limber_animator_set_prefs(made, chosen.prefs);
    limber_animator_reset(made);
    *animator = made;
    return LIMBER_OK;
}

void limber_animator_destroy(limber_animator *animator) {
    if (animator)
        lb_free(&animator->allocator, animator);
}

void limber_animator_set_prefs(limber_animator *animator, const limber_prefs *prefs) {
    animator->prefs = lb_animate_prefs(prefs);
}

void limber_animator_reset(limber_animator *animator) {
    memset(&animator->state, 0, sizeof animator->state);
    for (limber_layer layer = 0; layer < LAYER_COUNT; layer++)
        lb_layer_clear(&animator->state.layers[layer]);
    lb_gait_sync_clear(&animator->state.gait_sync);
    limber_rig_get_rest_pose(animator->bank->rig, &animator->state.pose);
}

// ---- Requests ----

static bool is_layer(limber_layer layer) {
    return layer >= 0 && layer < LAYER_COUNT;
}

static bone_mask bones_from(limber_bone first) {
    bone_mask mask = (bone_mask)1 << (uint32_t)first;
    for (limber_bone bone = first + 1; bone < LIMBER_BONE_COUNT; bone++)
        mask |= (mask >> (uint32_t)limber_bone_parent(bone) & 1U) << (uint32_t)bone;
    return first == LIMBER_BONE_HIPS ? ALL_BONES : mask;
}

static limber_status check_play(const limber_play_options *options, limber_error *error) {
    if (options->ending < LIMBER_ENDING_CLEAR || options->ending > LIMBER_ENDING_LOOP)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "ending cannot be %d", (int)options->ending);
    if (!(fabsf(options->speed) <= FASTEST_PLAY))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "speed must be from -1000 to 1000, not %g", (double)options->speed);
    if (!isfinite(options->fade))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "fade is not finite");
    if (!is_bone(options->bone))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no bone %d", (int)options->bone);
    return LIMBER_OK;
}

limber_status limber_animator_play(limber_animator *animator, limber_layer layer, const char *name,
                                   const limber_play_options *options, limber_error *error) {
    TRY(CHECK_SIZE(options, limber_play_options, keeps_aim, error));
    limber_play_options chosen = default_play;
    if (options)
        sized_copy(&chosen, options);
    if (!is_layer(layer))
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "there is no layer %d", (int)layer);
    if (!name || !*name)
        return FAIL(error, LIMBER_ERROR_ARGUMENT, "a clip is played by its name");
    TRY(check_play(&chosen, error));
    bool is_aimed = layer == LIMBER_LAYER_UPPER && chosen.keeps_aim && chosen.bone <= LIMBER_BONE_UPPER_CHEST;
    request *asked = &animator->state.requests[layer];
    asked->plays = true;
    asked->name = lb_name_key(name);
    asked->track = (track){.bones = bones_from(layer == LIMBER_LAYER_BASE ? LIMBER_BONE_HIPS : chosen.bone),
                           .aimed_bone = is_aimed ? chosen.bone : LIMBER_BONE_HIPS,
                           .ending = chosen.ending,
                           .speed = chosen.speed,
                           .fade = chosen.fade < 0 ? animator->prefs.crossfade : chosen.fade};
    return LIMBER_OK;
}

void limber_animator_stop(limber_animator *animator, limber_layer layer) {
    if (is_layer(layer))
        animator->state.requests[layer] = (request){.stops = true};
}

// ---- Results ----

const limber_pose *limber_animator_get_pose(const limber_animator *animator) {
    return &animator->state.pose;
}

void limber_animator_get_report(const limber_animator *animator, limber_animator_report *report) {
    const animator_state *state = &animator->state;
    limber_animator_report known = {sizeof known, lb_layer_clip_share(&state->layers[LIMBER_LAYER_BASE]),
                                    lb_look_engagement(&state->look), state->gait_sync.phase, state->root_motion};
    sized_copy(report, &known);
}

void limber_animator_get_layer_report(const limber_animator *animator, limber_layer layer,
                                      limber_layer_report *report) {
    limber_layer_report known = {.size = sizeof known, .clip = LIMBER_NONE, .finished = LIMBER_NONE};
    if (is_layer(layer)) {
        const struct layer *own = &animator->state.layers[layer];
        const request *asked = &animator->state.requests[layer];
        known.clip = own->tracks[own->count - 1].clip;
        known.time = (float)own->tracks[own->count - 1].time;
        known.finished = own->finished;
        known.is_waiting = asked->plays && lb_bank_find_key(animator->bank, asked->name) == LIMBER_NONE;
    }
    sized_copy(report, &known);
}
