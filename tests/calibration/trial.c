#include "calibration/trial.h"

#include <stdlib.h>

// Scales the limbs from their roots, and keeps the feet on the floor.
static void stretch(skeleton *body, float arms, float legs) {
    vec3 hip = skeleton_find(body, "leftUpperLeg")->position;
    float ankle = skeleton_find(body, "leftFoot")->position.y;
    float shoulder = skeleton_find(body, "leftUpperArm")->position.x;
    for (skeleton_joint *joint = body->joints; joint < body->joints + body->count; joint++) {
        vec3 *at = &joint->position;
        at->x += copysignf(maxf(fabsf(at->x) - shoulder, 0), at->x) * (arms - 1);
        at->y += (clamp(at->y, ankle, hip.y) - ankle) * (legs - 1);
    }
}

limber_rig *rig_with(float height, float arms, float legs) {
    skeleton body = skeleton_mannequin();
    stretch(&body, arms, legs);
    skeleton_transform(&body, QUAT_IDENTITY, height * 0.936f / skeleton_find(&body, "leftEye")->position.y);
    limber_rig_options options = {.size = sizeof options, .units = LIMBER_UNITS_GIVEN, .metres_per_unit = 1};
    return skeleton_rig(&body, &options);
}

limber_rig *mannequin(void) {
    return rig_with(1.72f, 1, 1);
}

trial trial_start(limber_rig *rig, uint64_t seed) {
    trial made = {.user = user_make(rig, seed), .rig = rig, .report.size = sizeof made.report};
    cr_assert_eq(limber_prefs_create(NULL, &made.prefs, NULL), LIMBER_OK);
    cr_assert_eq(limber_calibrator_create(NULL, &made.calibrator, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_create(rig, NULL, &made.body, NULL), LIMBER_OK);
    trial_set(&made, "hands.pose", "wrist");
    return made;
}

void trial_end(trial *trial) {
    limber_body_destroy(trial->body);
    limber_calibrator_destroy(trial->calibrator);
    limber_prefs_destroy(trial->prefs);
    limber_rig_destroy(trial->guest);
    limber_rig_destroy(trial->rig);
}

void trial_set(trial *trial, const char *name, const char *value) {
    cr_assert_eq(limber_prefs_set_text(trial->prefs, name, value, NULL), LIMBER_OK);
    limber_calibrator_set_prefs(trial->calibrator, trial->prefs);
    limber_body_set_prefs(trial->body, trial->prefs);
}

void trial_feed(trial *trial, const limber_input *input) {
    if (limber_calibrator_update(trial->calibrator, input, NULL) != LIMBER_OK)
        cr_assert_fail("the calibrator refused an input");
    limber_calibrator_get_report(trial->calibrator, &trial->report);
    trial->events |= trial->report.events;
    trial->slips += (trial->report.events & LIMBER_CALIBRATOR_EVENT_SLIPPED) != 0;
    if (trial->report.events & LIMBER_CALIBRATOR_EVENT_LIVE_CHANGED)
        limber_body_set_calibration(trial->body, limber_calibrator_get_live(trial->calibrator));
    limber_body_update(trial->body, input, NULL);
}

void trial_hold(trial *trial, posture posture, double seconds) {
    limber_pose pose = user_pose(&trial->user, posture);
    for (int frame = 0; frame < seconds * USER_RATE; frame++)
        trial_feed(trial, user_show(&trial->user, &pose));
}

void trial_dance(trial *trial, double seconds) {
    for (int frame = 0; frame < seconds * USER_RATE; frame++) {
        limber_pose pose = user_dance(&trial->user, trial->user.input.time);
        trial_feed(trial, user_show(&trial->user, &pose));
    }
}

trial trial_calibrated(uint32_t roles, strapping strapping, posture posture, uint64_t seed) {
    trial made = trial_start(mannequin(), seed);
    user_wear(&made.user, roles, strapping);
    trial_hold(&made, posture, 1.1);
    cr_assert(made.events & LIMBER_CALIBRATOR_EVENT_TOOK_POSE, "%s", made.report.reason);
    made.events = 0;
    return made;
}

const limber_calibration *trial_record(const trial *trial) {
    return limber_calibrator_get_calibration(trial->calibrator);
}

limber_calibration_info trial_info(const trial *trial) {
    limber_calibration_info info = {.size = sizeof info};
    limber_calibration_get_info(trial_record(trial), &info);
    return info;
}

limber_tracker_info trial_tracker(const trial *trial, const strap *strap) {
    limber_tracker_info tracker = {.size = sizeof tracker};
    for (uint32_t i = 0; limber_calibration_get_tracker(trial_record(trial), i, &tracker) == LIMBER_OK; i++)
        if (strcmp(tracker.name, strap->name) == 0)
            return tracker;
    cr_assert_fail("%s is not in the record: %s", strap->name, trial->report.reason);
    return tracker;
}

mount_error trial_error(trial *trial) {
    limber_body_set_calibration(trial->body, trial_record(trial));
    mount_error worst = {0};
    for (const strap *strap = trial->user.straps; strap < trial->user.straps + trial->user.strap_count; strap++) {
        if (strap->role == LIMBER_ROLE_UNKNOWN)
            continue;
        mount_error own = user_mount_error(&trial->user, trial->body, strap->role);
        worst.metres = own.metres <= worst.metres ? worst.metres : own.metres;
        worst.degrees = own.degrees <= worst.degrees ? worst.degrees : own.degrees;
    }
    return worst;
}

static int32_t keep_text(void *text, const void *bytes, size_t count) {
    char *copy = calloc(count + 1, 1);
    *(char **)text = copy ? memcpy(copy, bytes, count) : NULL;
    return copy ? 0 : -1;
}

char *text_of(const limber_calibration *record) {
    char *text = NULL;
    cr_assert_eq(limber_calibration_save(record, &(limber_stream_out){keep_text, &text}, NULL, NULL), LIMBER_OK);
    return text;
}
