// The library's JSON files: settings, calibrations and state maps.
#include "fuzz/fuzz.h"

static bool are_same(const limber_prefs *a, const limber_prefs *b) {
    limber_pref_info info = {.size = sizeof info};
    for (uint32_t i = 0; limber_prefs_describe(i, &info) == LIMBER_OK; i++) {
        float first = 0, second = 0;
        MUST(limber_prefs_get(a, info.name, &first, &why));
        MUST(limber_prefs_get(b, info.name, &second, &why));
        CHECK(first >= info.minimum && first <= info.maximum);
        if (first != second)
            return false;
    }
    return true;
}

// A refusal changes nothing, and what is saved into a file that loads must load as it was saved.
static void load_and_save(span data, const char *prefix) {
    limber_prefs *prefs = NULL, *other = NULL;
    MUST(limber_prefs_create(NULL, &prefs, &why));
    MUST(limber_prefs_create(NULL, &other, &why));
    bool has_loaded = ACCEPTS(limber_prefs_load(prefs, data.bytes, data.size, prefix, &why));
    limber_pref_info info = {.size = sizeof info};
    for (uint32_t i = data.size % 2; limber_prefs_describe(i, &info) == LIMBER_OK; i += 2)
        MUST(limber_prefs_unset(prefs, info.name, &why)); // So that saving takes some out of the text.
    if (has_loaded)
        MUST(limber_prefs_set(prefs, "body.yaw.rate", 1, &why));
    buffer saved = empty_buffer();
    limber_stream_out stream = stream_into(&saved);
    if (ACCEPTS(limber_prefs_save(prefs, data.bytes, data.size, prefix, &stream, &why)) && has_loaded)
        MUST(limber_prefs_load(other, saved.bytes, saved.size, prefix, &why));
    CHECK(are_same(prefs, other));
    lb_buffer_free(&saved);
    limber_prefs_destroy(other);
    limber_prefs_destroy(prefs);
}

void fuzz_settings(span data) {
    load_and_save(data, NULL);
    load_and_save(data, "client.vr.");
}

static void follow(const limber_calibration *calibration) {
    limber_body *body = NULL;
    limber_calibrator *calibrator = NULL;
    MUST(limber_body_create(mannequin(), NULL, &body, &why));
    MUST(limber_calibrator_create(NULL, &calibrator, &why));
    limber_calibrator_set_calibration(calibrator, calibration);
    limber_body_set_calibration(body, calibration);
    for (int frame = 400; frame < 404; frame++) {
        limber_input input = dancer_input(frame, 11);
        MUST(limber_calibrator_update(calibrator, &input, &why));
        MUST(limber_body_update(body, &input, &why));
        check_body(mannequin(), body);
    }
    limber_calibrator_destroy(calibrator);
    limber_body_destroy(body);
}

void check_saves_and_loads(const limber_calibration *calibration) {
    buffer saved = empty_buffer();
    limber_stream_out stream = stream_into(&saved);
    limber_calibration *again = NULL;
    limber_status status = limber_calibration_save(calibration, &stream, NULL, NULL);
    CHECK(status == LIMBER_OK || status == LIMBER_ERROR_VERSION); // It may have too many unknown keys.
    if (status == LIMBER_OK)
        MUST(limber_calibration_load(saved.bytes, saved.size, NULL, &again, &why));
    limber_calibration_destroy(again);
    lb_buffer_free(&saved);
}

void fuzz_calibration(span data) {
    limber_calibration *calibration = NULL;
    if (!ACCEPTS(limber_calibration_load(data.bytes, data.size, NULL, &calibration, &why)))
        return;
    follow(calibration);
    check_saves_and_loads(calibration);
    limber_calibration_destroy(calibration);
}

static void play_every_state(const limber_bank *bank) {
    limber_animator *animator = NULL;
    MUST(limber_animator_create(bank, NULL, &animator, &why));
    limber_animator_input input;
    limber_animator_input_init(&input, sizeof input);
    input.seconds = 0.1f;
    input.velocity.z = -2;
    for (input.movement = 0; input.movement < LIMBER_MOVEMENT_COUNT; input.movement++)
        MUST(limber_animator_update(animator, &input, &why));
    check_pose(mannequin(), limber_animator_get_pose(animator));
    limber_animator_destroy(animator);
}

void fuzz_state_map(span data) {
    static limber_bank *bank;
    if (!bank) {
        MUST(limber_bank_create(mannequin(), NULL, &bank, &why));
        MUST(limber_bank_add_clip(bank, "a", dancer_clip(), NULL, &why));
    }
    MUST(limber_bank_map_state(bank, LIMBER_MOVEMENT_IDLE, "kept", -1, &why));
    if (ACCEPTS(limber_bank_load_map(bank, data.bytes, data.size, &why)))
        play_every_state(bank);
    else
        CHECK(strcmp(limber_bank_get_state_name(bank, LIMBER_MOVEMENT_IDLE), "kept") == 0);
}
