// A host's calls on an animator, over ground that may be anything.
#include "fuzz/fuzz.h"

#include "rig/pose.h"

static const char *const clip_names[] = {"idle", "walk", "run", "jump", "not in the bank"};

static const limber_bank *shared_bank(void) {
    static limber_bank *bank;
    if (!bank) {
        MUST(limber_bank_create(mannequin(), NULL, &bank, &why));
        for (int i = 0; i < 4; i++) {
            limber_retarget_options options;
            limber_retarget_options_init(&options, sizeof options);
            options.root_motion = i % 3;
            MUST(limber_bank_add_clip(bank, clip_names[i], dancer_clip(), &options, &why));
        }
        MUST(limber_bank_map_state(bank, LIMBER_MOVEMENT_WALK, "walk", 1.4f, &why));
        MUST(limber_bank_map_state(bank, LIMBER_MOVEMENT_RUN, "run", 4, &why));
        MUST(limber_bank_suggest_map(bank, &why));
    }
    return bank;
}

static uint32_t probe_ground(void *context, const limber_vec3 *from, float depth, float *height, limber_vec3 *normal) {
    *height = draw_float(context, from->y - depth / 2, 0.5f);
    *normal = draw_vector(context, (limber_vec3){0, 1, 0}, 1);
    return draw(context, 1) < 200;
}

static void update(limber_animator *animator, limber_animator_input *input, span *data) {
    limber_pose fallback;
    limber_rig_get_rest_pose(mannequin(), &fallback);
    uint32_t bits = draw(data, 1);
    input->seconds = draw_float(data, 0.1f, 0.1f);
    if (bits & 1U)
        input->movement = (limber_movement)(draw(data, 1) % 12) - 1;
    if (bits & 2U)
        input->placement = draw_transform(data, UNMOVED);
    if (bits & 4U)
        input->velocity = draw_vector(data, (limber_vec3){0}, 6);
    if (bits & 8U) {
        input->look_parts = draw(data, 1) % 9;
        input->look_target = draw_vector(data, (limber_vec3){0, 1.6f, 0}, 3);
        input->look_forward = draw_vector(data, (limber_vec3){0, 0, -1}, 1);
    }
    input->fallback = bits & 16U ? &fallback : NULL;
    input->probe_ground = bits & 32U ? probe_ground : NULL;
    input->probe_context = data;
    ACCEPTS(limber_animator_update(animator, input, &why));
    check_pose(mannequin(), limber_animator_get_pose(animator));
    limber_animator_report report = {.size = sizeof report};
    limber_animator_get_report(animator, &report);
    CHECK(report.stride_phase >= 0 && report.stride_phase <= 1 && is_finite_vector(report.root_motion));
}

static void play(limber_animator *animator, limber_layer layer, span *data) {
    limber_play_options options;
    limber_play_options_init(&options, sizeof options);
    uint32_t bits = draw(data, 1);
    options.ending = (limber_ending)(bits % 4);
    options.keeps_aim = bits / 4 % 2;
    options.speed = draw_float(data, 1, 3);
    options.fade = draw_float(data, 0.2f, 1);
    options.bone = (limber_bone)(draw(data, 1) % (LIMBER_BONE_COUNT + 2)) - 1;
    ACCEPTS(limber_animator_play(animator, layer, clip_names[bits / 8 % COUNT_OF(clip_names)], &options, &why));
}

void fuzz_animator(span data) {
    limber_animator *animator = NULL;
    limber_prefs *prefs = NULL;
    MUST(limber_animator_create(shared_bank(), NULL, &animator, &why));
    MUST(limber_prefs_create(NULL, &prefs, &why));
    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    while (data.size > 0) {
        uint32_t bits = draw(&data, 1);
        limber_layer layer = (limber_layer)(bits / 8 % 3);
        if (bits % 8 == 5) {
            play(animator, layer, &data);
        } else if (bits % 8 == 6) {
            limber_animator_stop(animator, layer);
        } else if (bits % 8 == 7) {
            draw_pref(&data, prefs, "animate.");
            limber_animator_set_prefs(animator, prefs);
        } else {
            update(animator, &input, &data);
        }
    }
    limber_prefs_destroy(prefs);
    limber_animator_destroy(animator);
}
