// The eye height on motion capture, where people crouch, sit, jump, dance and lie down. With --verbose it prints its
// figures, and SIZE_CLIPS names another folder of ../shared.
#include "calibration/trial.h"
#include "limber/io.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct tally {
    double frames, error; // Shares of the true eye height.
    double lowest, highest;
} tally;

static void feed(limber_calibrator *calibrator, user *user, const limber_pose *pose) {
    cr_assert_eq(limber_calibrator_update(calibrator, user_show(user, pose), NULL), LIMBER_OK);
}

static void play_clip(const char *path, bool stands_first, uint32_t roles, tally *tally) {
    limber_avatar *avatar = NULL;
    limber_clip *clip = NULL;
    cr_assert_eq(limber_avatar_load_file(path, NULL, &avatar, NULL), LIMBER_OK);
    cr_assert_eq(limber_avatar_read_clip(avatar, 0, &clip, NULL), LIMBER_OK);
    trial trial = trial_start(mannequin(), 1);
    user performer = user_make(limber_avatar_get_rig(avatar), 1);
    user_wear(&performer, roles, STRAP_USUAL);
    limber_pose pose = user_pose(&performer, ARMS_DOWN);
    for (int frame = 0; stands_first && frame < 1.5 * USER_RATE; frame++)
        feed(trial.calibrator, &performer, &pose);
    for (int frame = 0; frame < limber_clip_get_key_time(clip, UINT32_MAX) * USER_RATE; frame++) {
        limber_clip_sample(clip, (double)frame / USER_RATE, &pose);
        limber_calibrator_update(trial.calibrator, user_show(&performer, &pose), NULL);
        if (frame % USER_RATE != USER_RATE - 1)
            continue;
        double share = trial_info(&trial).eye_height.metres / lb_rig_rest_body(performer.rig)->eye_height;
        *tally = (struct tally){tally->frames + 1, tally->error + fabs(share - 1), fmin(tally->lowest, share),
                                fmax(tally->highest, share)};
    }
    trial_end(&trial);
    limber_clip_destroy(clip);
    limber_avatar_destroy(avatar);
}

static tally play_clips(bool stands_first, uint32_t roles) {
    const char *folder = getenv("SIZE_CLIPS");
    char pattern[1024];
    (void)snprintf(pattern, sizeof pattern, "%s/*.bvh", shared_file(folder ? folder : "data/mocap/fit"));
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0);
    tally tally = {.lowest = INFINITY};
    for (size_t i = 0; i < found.gl_pathc; i++)
        play_clip(found.gl_pathv[i], stands_first, roles, &tally);
    globfree(&found);
    tally.error /= tally.frames;
    cr_log_info("%s, %s: mean error %.2f%%, from %.1f%% to %.1f%%", stands_first ? "stands first" : "straight in",
                roles ? "6 points" : "3 points", 100 * tally.error, 100 * tally.lowest, 100 * tally.highest);
    return tally;
}

Test(performers, nothing_that_one_who_has_stood_does_changes_their_height) {
    for (int has_trackers = 0; has_trackers < 2; has_trackers++) {
        tally tally = play_clips(true, has_trackers ? SIX_POINTS : 0);
        assert_below(tally.error, 0.005);
        assert_above(tally.lowest, 0.96);
        assert_below(tally.highest, 1.04);
    }
}

// Some never stand up straight, so there is no bound below.
Test(performers, one_who_goes_straight_into_play_is_learned) {
    tally tally = play_clips(false, 0);
    assert_below(tally.error, 0.04);
    assert_below(tally.highest, 1.07);
}
