// A host's calls on a calibrator. Whatever record it makes must save, load again and drive a body.
#include "fuzz/fuzz.h"

static void update(limber_calibrator *calibrator, limber_body *body, const limber_input *input) {
    if (!ACCEPTS(limber_calibrator_update(calibrator, input, &why)))
        return;
    limber_calibrator_report report = {.size = sizeof report};
    limber_calibrator_get_report(calibrator, &report);
    CHECK(report.progress >= 0 && report.progress <= 1 && report.reason[0] != '\0');
    CHECK(isfinite(report.slip_distance) && isfinite(report.slip_angle));
    if (report.events & LIMBER_CALIBRATOR_EVENT_CHANGED)
        check_saves_and_loads(limber_calibrator_get_calibration(calibrator));
    if (report.events & LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED) {
        limber_body_set_calibration(body, limber_calibrator_get_live(calibrator));
        ACCEPTS(limber_body_update(body, input, &why));
        check_body(mannequin(), body);
    }
}

// The same strays for many frames, as a slipped strap or a held pose needs.
static void repeat(limber_calibrator *calibrator, limber_body *body, host *host, span *data, uint32_t frames) {
    span strays = *data;
    for (uint32_t i = 0; i < frames; i++) {
        *data = strays;
        update(calibrator, body, draw_input(data, host));
    }
}

void fuzz_calibrator(span data) {
    limber_calibrator *calibrator = NULL;
    limber_body *body = NULL;
    limber_prefs *prefs = NULL;
    MUST(limber_calibrator_create(NULL, &calibrator, &why));
    MUST(limber_body_create(mannequin(), NULL, &body, &why));
    MUST(limber_prefs_create(NULL, &prefs, &why));
    host host = draw_host(&data);
    while (data.size > 0) {
        uint32_t bits = draw(&data, 1), choice = bits / 8;
        switch (bits % 8) {
        case 3:
            draw_pref(&data, prefs, choice % 2 ? "calibration." : "");
            limber_calibrator_set_prefs(calibrator, prefs);
            break;
        case 4:
            ACCEPTS(limber_calibrator_set_user(calibrator, draw_float(&data, 1.7f, 1), choice % 2, &why));
            break;
        case 5:
            limber_calibrator_set_calibration(calibrator, choice < 24 ? dancer_calibration() : NULL);
            break;
        case 6:
            choice % 2 ? limber_calibrator_restart(calibrator) : limber_calibrator_cancel(calibrator);
            break;
        case 7:
            limber_calibrator_trigger(calibrator);
            break;
        default:
            repeat(calibrator, body, &host, &data, 1 + choice);
        }
    }
    limber_prefs_destroy(prefs);
    limber_body_destroy(body);
    limber_calibrator_destroy(calibrator);
}
