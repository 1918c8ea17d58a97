// Real Beat Saber replays on real avatars. They have no truth, but their players stand on one spot.
#include "body/scene.h"

#include <stdio.h>

typedef struct tally {
    int frames, steps, heels_up, leaps;
    double minutes, lowest;
} tally;

static int64_t read_bytes(void *file, void *bytes, size_t capacity) {
    return (int64_t)fread(bytes, 1, capacity, file);
}

static void count_frame(tally *tally, const limber_rig *rig, const limber_body *body, transform *was) {
    const rest_body *rest = lb_rig_rest_body(rig);
    float size = rest->eye_height / 1.6f;
    transform bone[BODY_BONE_COUNT];
    limber_rig_locate_bones(rig, limber_body_get_pose(body), bone, BODY_BONE_COUNT);
    limber_body_report report = {.size = sizeof report};
    limber_body_get_report(body, &report);
    for (limber_side side = 0; side < SIDE_COUNT; side++) {
        limber_bone knee = limb_bone(LIMBER_BONE_LEFT_LOWER_LEG, side);
        tally->steps += (report.foot_flags[side] & LIMBER_FOOT_WENT_UP) != 0;
        tally->heels_up += bone[knee + 1].position.y > rest->foot[side].ankle.y + 0.015f * size;
        tally->leaps += tally->frames > 0 && distance(bone[knee].position, was[knee].position) > 0.1 * size;
        tally->lowest = fmin(tally->lowest, bone[knee + 1].position.y / size);
    }
    memcpy(was, bone, sizeof bone);
    tally->frames++;
}

static tally play(const char *avatar_name, const char *replay) {
    limber_avatar *avatar = NULL;
    limber_body *body = NULL;
    limber_recording *recording = NULL;
    cr_assert_eq(limber_avatar_load_file(shared_file(avatar_name), NULL, &avatar, NULL), LIMBER_OK);
    cr_assert_eq(limber_body_create(limber_avatar_get_rig(avatar), NULL, &body, NULL), LIMBER_OK);
    FILE *file = fopen(shared_file(replay), "rb");
    cr_assert_eq(limber_recording_open(&(limber_stream_in){read_bytes, file}, NULL, &recording, NULL), LIMBER_OK);

    tally tally = {.lowest = INFINITY};
    transform was[BODY_BONE_COUNT];
    for (const limber_input *input = NULL; limber_recording_read(recording, &input, NULL) == LIMBER_OK;) {
        limber_body_update(body, input, NULL);
        count_frame(&tally, limber_avatar_get_rig(avatar), body, was);
        tally.minutes = input->time / 60;
    }
    limber_recording_destroy(recording);
    (void)fclose(file);
    limber_body_destroy(body);
    limber_avatar_destroy(avatar);
    return tally;
}

Test(replays, a_standing_player_neither_shuffles_nor_stands_on_tiptoe) {
    const char *const avatars[] = {"data/avatars/vrm0_robot.vrm", "data/avatars/mannequiny.glb",
                                   "data/avatars/vrm0_farmgurl.vrm", "data/avatars/vrm0_godette.vrm",
                                   "data/avatars/vrm0_chill_penguin.vrm"};
    for (size_t i = 0; i < COUNT_OF(avatars); i++) {
        tally seen = play(avatars[i], "data/recordings/beatsaber_normal.bsor");
        cr_log_info("%s: %.1f steps a minute, a heel up for %.0f%% of the time", avatars[i], seen.steps / seen.minutes,
                    100.0 * seen.heels_up / (SIDE_COUNT * seen.frames));
        cr_expect(seen.steps / seen.minutes < 5 && seen.heels_up < SIDE_COUNT * seen.frames / 20 && seen.leaps == 0 &&
                      seen.lowest > 0,
                  "%s: %g steps a minute, heels up in %d of %d frames, %d leaps", avatars[i], seen.steps / seen.minutes,
                  seen.heels_up, seen.frames, seen.leaps);
    }
}
