// What is played back is what the host saw, to the bit.
#include "capture/game.h"
#include "support/skeleton.h"

#include <stdio.h>
#include <stdlib.h>

enum { ACT_FRAMES = 24 };

// Holds each pose to the game's own copy, and so does not lean on the hashes.
static void assert_plays_as(tape *tape, const game *game, int first_update) {
    limber_playback *playback = tape_play(tape, NULL);
    for (int update = first_update; update < game->update_count; update++) {
        assert_ok(limber_playback_step(playback, &error));
        if (!is_same_pose(limber_body_get_pose(limber_playback_get_body(playback)), &game->poses[update]))
            cr_assert_fail("update %d differs in a capture from update %d", update, first_update);
    }
    cr_assert_eq(limber_playback_step(playback, NULL), LIMBER_END);
    cr_assert_eq(report_of(playback).difference_count, 0);
    cr_assert_null(limber_playback_get_note(playback, 0));
    cr_assert_str_eq(report_of(playback).label, "Tape 1.0");
    cr_assert_str_eq(report_of(playback).version, LIMBER_VERSION);
    limber_playback_destroy(playback);
}

// `first_call` is NULL, or what the host does between starting the capture and its next update.
static void assert_plays_from(act first, void (*first_call)(game *game)) {
    tape tape = {0};
    game *game = game_open(ACT_FRAMES);
    game_play_until(game, first);
    int first_update = game->update_count;
    limber_capture *capture = tape_record(&tape, game->body);
    if (first_call)
        first_call(game);
    game_play_until(game, ACT_COUNT);
    tape_stop(capture);
    assert_plays_as(&tape, game, first_update);
    game_close(game);
    free(tape.bytes);
}

Test(playback, every_call_plays_bit_for_bit_from_wherever_the_capture_began) {
    for (act first = 0; first < ACT_COUNT; first++)
        if (first != ACT_TARGETS) // It leaves the pose from before the capture.
            assert_plays_from(first, NULL);
}

Test(playback, recording_changes_no_pose) {
    tape tape = game_tape(ACT_FRAMES);
    game *unwatched = game_open(ACT_FRAMES);
    game_play_until(unwatched, ACT_COUNT);
    assert_plays_as(&tape, unwatched, 0);
    game_close(unwatched);
    free(tape.bytes);
}

static void update_late(game *game) {
    assert_ok(limber_body_update_late(game->body, &game->user.input, &error));
}

static void swap_avatar(game *game) {
    limber_body_set_rig(game->body, game->other_rig);
}

Test(playback, a_capture_may_begin_with_a_call_that_goes_back_to_the_frame_before) {
    assert_plays_from(ACT_LATE, update_late);
    assert_plays_from(ACT_FINGERS, swap_avatar); // That frame was on raised ground.
}

Test(playback, a_capture_may_begin_while_the_feet_leave_a_walk_that_is_gone) {
    tape tape = {0};
    game *game = game_open(2 * ACT_FRAMES);
    game_play_until(game, ACT_ROLLBACK);
    assert_ok(limber_body_set_controls(game->body, NULL, &error));
    limber_capture *capture = tape_record(&tape, game->body);
    limber_pose pose = user_pose(&game->user, ARMS_DOWN);
    for (int frame = 0; frame < 30; frame++)
        assert_ok(limber_body_update(game->body, user_show(&game->user, &pose), &error));
    tape_stop(capture);
    limber_playback_report report = tape_play_all(&tape, NULL).report;
    cr_assert(report.update_count == 30 && report.difference_count == 0);
    game_close(game);
    free(tape.bytes);
}

// Moves each device of an update by a hair, so that its hash no longer fits.
static void disturb(tape *tape, record update) {
    for (char *field = update.content; field < update.content + update.size; field += field_size(field)) {
        char *role = field + FIELD_HEAD;
        if (*field == 4)
            role[field_size(role) + FIELD_HEAD + 1] ^= 1; // The pose comes next.
    }
    tape_reseal(tape, update);
}

Test(playback, says_where_a_pose_or_a_target_first_differs) {
    const struct {
        int kind, skipped;
        uint64_t update;
    } cases[] = {{UPDATE, 30, 31},
                 {UPDATE_LATE, 0, ACT_LATE * ACT_FRAMES + 2},
                 {UPDATE_TARGETS, 5, (ACT_TARGETS + 1) * ACT_FRAMES + 6}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tape tape = game_tape(ACT_FRAMES);
        disturb(&tape, tape_find(&tape, cases[i].kind, cases[i].skipped));
        limber_playback_report report = tape_play_all(&tape, NULL).report;
        cr_assert_eq(report.first_difference, cases[i].update, "case %zu: %d", i, (int)report.first_difference);
        cr_assert(report.difference_count > 0 && report.difference_count < report.update_count);
        free(tape.bytes);
    }
}

static void lock_shoulders(void *calls, limber_prefs *prefs) {
    ++*(int *)calls;
    assert_ok(limber_prefs_set(prefs, "body.shoulder.strength", 0, &error));
}

Test(playback, adjusted_preferences_outlast_the_captured_changes) {
    tape tape = game_tape(ACT_FRAMES);
    int calls = 0;
    limber_playback_options options = {.size = sizeof options, .adjust_prefs = lock_shoulders, .context = &calls};
    limber_playback *locked = tape_play(&tape, &options);
    for (int update = 0; update < ACT_TRACKERS * ACT_FRAMES; update++) {
        assert_ok(limber_playback_step(locked, &error));
        const limber_pose *pose = limber_body_get_pose(limber_playback_get_body(locked));
        assert_below(degrees_between(pose->rotation[LIMBER_BONE_LEFT_SHOULDER], QUAT_IDENTITY), 0.01);
    }
    cr_assert_eq(calls, 2);
    cr_assert_gt(report_of(locked).difference_count, ACT_FRAMES);
    limber_playback_destroy(locked);
    free(tape.bytes);
}

Test(playback, a_running_capture_plays_on_its_own_rig_exactly_and_on_another_in_proportion) {
    tape tape = {0};
    game *game = game_open(ACT_FRAMES);
    game_play_until(game, ACT_BAD_DEVICES);
    int first_update = game->update_count;
    limber_capture *capture = tape_record(&tape, game->body);
    game_play_until(game, ACT_LATE);
    tape_stop(capture);
    limber_playback_options options = {.size = sizeof options, .rig = game->rig};
    cr_assert_eq(tape_play_all(&tape, &options).report.difference_count, 0);

    options.rig = game->other_rig;
    limber_playback *playback = tape_play(&tape, &options);
    for (int update = first_update; update < game->update_count; update++) {
        assert_ok(limber_playback_step(playback, &error));
        const limber_pose *pose = limber_body_get_pose(limber_playback_get_body(playback));
        assert_near(pose->hips.y, 0.7 * game->poses[update].hips.y, 0.05);
    }
    cr_assert_eq(report_of(playback).rig, game->other_rig);
    cr_assert_eq(report_of(playback).first_difference, 1);
    limber_playback_destroy(playback);
    game_close(game);
    free(tape.bytes);
}

// ---- The stand-in ----

static void assert_same_bones(const limber_rig *a, const limber_rig *b, const limber_pose *pose, const char *name) {
    vec3 first[LIMBER_BONE_COUNT], second[LIMBER_BONE_COUNT];
    place_joints(a, pose, first);
    place_joints(b, pose, second);
    for (limber_bone bone = 0; bone < LIMBER_BONE_COUNT; bone++)
        if (!(distance(first[bone], second[bone]) < 0.5 * MM))
            cr_assert_fail("%s: %s is %g m off", name, limber_bone_name(bone), distance(first[bone], second[bone]));
}

static void assert_stands_in(const limber_rig *rig, const char *name) {
    tape tape = {0};
    game *game = game_open(4);
    limber_body_set_rig(game->body, rig);
    limber_capture *capture = tape_record(&tape, game->body);
    game_play_until(game, ACT_SWAP);
    tape_stop(capture);
    assert_plays_as(&tape, game, 0);

    limber_playback *playback = tape_play(&tape, NULL);
    const limber_rig *stand_in = limber_avatar_get_rig(limber_playback_get_avatar(playback));
    cr_assert(
        memcmp((const char *)lb_rig_rest_body(stand_in), (const char *)lb_rig_rest_body(rig), sizeof(rest_body)) == 0,
        "%s: a measurement is missing from the table in src/io/capture/stand_in.c", name);
    assert_same_bones(stand_in, rig, &game->poses[game->update_count - 1], name);
    limber_playback_destroy(playback);
    game_close(game);
    free(tape.bytes);
}

Test(playback, needs_no_avatar_and_gives_away_no_name_of_it) {
    skeleton body = skeleton_mannequin();
    dice dice = {3};
    skeleton_lower_arms(&body, 50);
    skeleton_remove(&body, "leftToes");
    skeleton_remove(&body, "rightToes");
    skeleton_add(&body, "SecretTail", "hips", (vec3){0, 0.9f, -0.3f});
    skeleton_insert_helpers(&body, &dice);
    skeleton_roll_axes(&body, &dice);
    limber_rig *rig = skeleton_rig(&body, NULL);
    assert_stands_in(rig, "the odd mannequin");

    tape tape = {0};
    limber_body *posed = NULL;
    assert_ok(limber_body_create(rig, NULL, &posed, &error));
    tape_stop(tape_record(&tape, posed));
    record whole = {.content = tape.bytes, .size = tape.size};
    cr_assert(find_text(whole, "Tape 1.0") && !find_text(whole, "Secret") && !find_text(whole, "leftUpperArm"));
    limber_body_destroy(posed);
    limber_rig_destroy(rig);
    free(tape.bytes);
}

Test(playback, stands_in_for_real_avatars) {
    static const char *const names[] = {
        "avatars/vrm0_robot.vrm",    "avatars/vrm0_chill_penguin.vrm",  "avatars/vrm0_cool_banana.vrm",
        "avatars/vrm0_minimal.vrm",  "avatars/vrm1_uvtest.vrm",         "avatars/cesium_man.glb",
        "avatars/kaykit_knight.glb", "avatars/ue_sintel.glb",           "avatars/valid_f_cm.glb",
        "avatars/mannequiny.glb",    "avatars/kenney_mixamo_names.glb", "bvh/cmu_daz.bvh",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char path[128];
        (void)snprintf(path, sizeof path, "data/%s", names[i]);
        limber_avatar *avatar = NULL;
        assert_ok(limber_avatar_load_file(shared_file(path), NULL, &avatar, &error));
        assert_stands_in(limber_avatar_get_rig(avatar), names[i]);
        limber_avatar_destroy(avatar);
    }
}
