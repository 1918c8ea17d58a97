// Real motion over a bad link. With --verbose, this prints the table of docs/accuracy.md. NET_CLIPS names another
// folder of ../shared, such as data/mocap/fit, and NET_SEED another draw of the link.
#include "net/pair.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct trial {
    const char *avatar; // NULL for the performer's own skeleton.
    uint32_t trackers;
} trial;

static limber_avatar *load(const char *path) {
    limber_avatar *avatar = NULL;
    limber_error error;
    cr_assert_eq(limber_avatar_load_file(path, NULL, &avatar, &error), LIMBER_OK, "%s", error.message);
    return avatar;
}

// The mean distance of a picture's joints from the performer's.
static double untruth(const picture *picture, const user *user, const limber_pose *pose) {
    transform bones[BODY_BONE_COUNT];
    limber_rig_locate_bones(user->rig, pose, bones, BODY_BONE_COUNT);
    double sum = 0;
    for (limber_bone bone = 0; bone < BODY_BONE_COUNT; bone++)
        sum += distance(picture->joint[bone], transform_point(user->corner, bones[bone].position));
    return sum / BODY_BONE_COUNT;
}

static tally play_clip(const limber_avatar *performer, const limber_clip *clip, const limber_rig *rig,
                       uint32_t trackers, link link, uint64_t seed) {
    user user = user_make(limber_avatar_get_rig(performer), seed);
    pair *pair = pair_open(rig ? rig : user.rig, link, seed);
    if (trackers)
        pair_calibrate(pair, &user, trackers);
    double seconds = limber_clip_get_key_time(clip, UINT32_MAX);
    for (int frame = 0; frame <= seconds * USER_RATE; frame++) {
        limber_pose pose;
        limber_clip_sample(clip, (double)frame / USER_RATE, &pose);
        const limber_input *input = user_show(&user, &pose);
        double shown = pair->tally.frames;
        pair_play(pair, input);
        if (rig || pair->tally.frames == shown)
            continue;
        limber_clip_sample(clip, (double)frame / USER_RATE - (input->time - pair->report.sender_time), &pose);
        pair->tally.untruth += untruth(&pair->shown[0], &user, &pose);
        pair->tally.own_untruth += untruth(&pair->truth[0], &user, &pose);
    }
    tally result = pair->tally;
    pair_close(pair);
    return result;
}

static void print_row(const trial *trial, const tally *sum) {
    double minutes = sum->frames / USER_RATE / 60;
    cr_log_info("| %s | %d | %.2f | %.2f | %.0f (%.1f) | %.0f / %.0f | %.1f%% | %.0f / %.0f | %.2f / %.2f | %zu | %.0f "
                "| %.0f | %.1f%% | %.2f / %.2f |",
                trial->avatar ? strrchr(trial->avatar, '/') + 1 : "own", 3 + __builtin_popcount(trial->trackers),
                100 * mean_error(sum), 100 * sum->foot_error / sum->frames, sum->pops, 100 * sum->worst_pop, sum->jolts,
                sum->own_jolts, 100 * sum->feet_differ / sum->frames, sum->landings / minutes,
                sum->own_landings / minutes, sum->skate / minutes / 1.2, sum->own_skate / minutes / 1.2,
                sum->longest_frame, sum->bytes / sum->seconds, 1000 * sum->delay / sum->frames,
                100 * sum->guessing / sum->frames, 100 * sum->untruth / sum->frames,
                100 * sum->own_untruth / sum->frames);
}

static const trial trials[] = {
    {NULL, 0},
    {"data/avatars/vrm0_robot.vrm", 0},
    {"data/avatars/ue_female.glb", 0},
    {"data/avatars/kaykit_knight.glb", 0},
    {NULL, SIX_POINTS},
    {NULL, ELEVEN_POINTS},
    {"data/avatars/vrm0_robot.vrm", ELEVEN_POINTS},
    {"data/avatars/ue_female.glb", ELEVEN_POINTS},
    {"data/avatars/kaykit_knight.glb", ELEVEN_POINTS},
};

// Returns how many clips there were.
static double play_all(link link, tally sums[COUNT_OF(trials)]) {
    const char *folder = getenv("NET_CLIPS"), *seed_text = getenv("NET_SEED");
    char pattern[1100];
    (void)snprintf(pattern, sizeof pattern, "%s/*.bvh", shared_file(folder ? folder : "data/mocap/check"));
    limber_avatar *avatars[COUNT_OF(trials)];
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        avatars[i] = trials[i].avatar ? load(shared_file(trials[i].avatar)) : NULL;
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "no clip matches %s", pattern);

    uint64_t seed = seed_text ? 1000000 * strtoull(seed_text, NULL, 10) : 0;
    for (size_t file = 0; file < found.gl_pathc; file++) {
        limber_avatar *performer = load(found.gl_pathv[file]);
        limber_clip *clip = NULL;
        cr_assert_eq(limber_avatar_read_clip(performer, 0, &clip, NULL), LIMBER_OK);
        for (size_t i = 0; i < COUNT_OF(trials); i++) {
            const limber_rig *rig = avatars[i] ? limber_avatar_get_rig(avatars[i]) : NULL;
            tally part = play_clip(performer, clip, rig, trials[i].trackers, link, ++seed);
            tally_add(&sums[i], &part);
        }
        limber_clip_destroy(clip);
        limber_avatar_destroy(performer);
    }
    double clips = (double)found.gl_pathc;
    globfree(&found);
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        limber_avatar_destroy(avatars[i]);
    return clips;
}

Test(mocap, is_within_two_centimetres_over_a_bad_link) {
    tally sums[COUNT_OF(trials)] = {0};
    double clips = play_all(BAD_LINK, sums);
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        print_row(&trials[i], &sums[i]);
    for (size_t i = 0; i < COUNT_OF(trials); i++) {
        const tally *sum = &sums[i];
        assert_above(sum->frames, (sum->seconds - 0.5 * clips) * USER_RATE);
        assert_below(mean_error(sum), 0.02);
        if (trials[i].trackers) { // Otherwise each takes its own steps, and has its own jolts.
            assert_below(sum->pops, 1 + sum->own_jolts / 100); // A sender's jolt may be a little larger here.
            assert_below(sum->foot_error / sum->frames, 0.02);
            assert_below(sum->feet_differ / sum->frames, 0.03);
        }
        assert_near(sum->landings / sum->own_landings, 1, 0.1);
        assert_below(sum->skate, sum->own_skate + 0.003 * sum->seconds);
        if (!trials[i].avatar) {
            assert_near(sum->own_untruth / sum->frames, 0.04, 0.0399);
            assert_below((sum->untruth - sum->own_untruth) / sum->frames, 5 * MM);
        }
        assert_below(sum->jolts, sum->own_jolts + 1);
        assert_below((double)sum->longest_frame, trials[i].trackers ? 104 : 32);
        assert_below(sum->delay / sum->frames, 0.2);
    }
}

// A burst of three outlasts the delay, so the receiver must guess.
Test(mocap, is_so_when_packets_are_lost_in_bursts) {
    link bursty = BAD_LINK;
    bursty.burst = 3;
    tally sums[COUNT_OF(trials)] = {0};
    play_all(bursty, sums);
    for (size_t i = 0; i < COUNT_OF(trials); i++)
        print_row(&trials[i], &sums[i]);
    for (const tally *sum = sums; sum < sums + COUNT_OF(trials); sum++) {
        assert_above(sum->guessing / sum->frames, 0.02);
        assert_below(mean_error(sum), 0.02);
    }
}

static int64_t read_file(void *file, void *bytes, size_t capacity) {
    return (int64_t)fread(bytes, 1, capacity, file);
}

// A saber's hands are far faster than any in the motion capture.
Test(mocap, keeps_up_with_real_replays) {
    char pattern[1100];
    (void)snprintf(pattern, sizeof pattern, "%s/*.bsor", shared_file("data/recordings"));
    glob_t found;
    cr_assert_eq(glob(pattern, 0, NULL, &found), 0, "no replay matches %s", pattern);
    limber_avatar *avatar = load(shared_file("data/avatars/vrm0_robot.vrm"));
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "rb");
        limber_recording *replay = NULL;
        cr_assert(file && !limber_recording_open(&(limber_stream_in){read_file, file}, NULL, &replay, NULL));
        pair *pair = pair_open(limber_avatar_get_rig(avatar), BAD_LINK, i);
        pair_set(pair, "hands.pose", "grip");
        pair->remote_rate = 90; // The replays' own frames are uneven.
        double hands = 0;
        for (const limber_input *input = NULL; limber_recording_read(replay, &input, NULL) == LIMBER_OK;) {
            pair_play(pair, input);
            hands +=
                distance(pair->shown[0].joint[LIMBER_BONE_RIGHT_HAND], pair->truth[0].joint[LIMBER_BONE_RIGHT_HAND]);
        }
        const tally *sum = &pair->tally;
        cr_log_info("%s: %.0f s, %.2f cm a joint, %.2f cm at the right wrist, %.0f pops",
                    strrchr(found.gl_pathv[i], '/') + 1, sum->seconds, 100 * mean_error(sum), 100 * hands / sum->frames,
                    sum->pops);
        assert_below(mean_error(sum), 0.02);
        assert_below(sum->pops, sum->seconds / 60); // A hand that passes its shoulder in a gap can whip the elbow.
        assert_below((double)sum->longest_frame, 32);
        pair_close(pair);
        limber_recording_destroy(replay);
        (void)fclose(file);
    }
    limber_avatar_destroy(avatar);
    globfree(&found);
}
