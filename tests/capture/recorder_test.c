// What recording costs a host, and what it does when things fail.
#include "capture/game.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct ledger {
    int calls, blocks;
    int refused_call; // Counting from 1, or 0.
} ledger;

static void *resize(void *context, void *block, size_t size) {
    ledger *ledger = context;
    if (size == 0) {
        ledger->blocks--;
        free(block);
        return NULL;
    }
    if (++ledger->calls == ledger->refused_call)
        return NULL;
    ledger->blocks += !block;
    return realloc(block, size);
}

Test(recorder, allocates_nothing_once_made_and_writes_once_for_each_call) {
    tape tape = {0};
    game *game = game_open(10);
    ledger ledger = {0};
    limber_capture_options options = {.size = sizeof options, .allocator = &(limber_allocator){resize, &ledger}};
    limber_stream_out stream = tape_writer(&tape);
    limber_capture *capture = NULL;
    assert_ok(limber_capture_create(game->body, &stream, &options, &capture, &error));
    int calls = ledger.calls, writes = tape.writes;
    game_play_until(game, ACT_PREFS);
    cr_assert_eq(tape.writes - writes, 10);
    game_play_until(game, ACT_COUNT);
    tape_stop(capture);
    cr_assert(calls > 0 && ledger.calls == calls && ledger.blocks == 0);
    game_close(game);
    free(tape.bytes);
}

Test(recorder, a_stream_that_fails_ends_the_capture_and_not_the_game) {
    tape tape = {0};
    game *game = game_open(10), *unwatched = game_open(10);
    limber_capture *capture = tape_record(&tape, game->body);
    game_play_until(game, ACT_TRACKERS);
    assert_ok(limber_capture_get_status(capture, &error));
    tape.refuses = true;
    game_play_until(game, ACT_GROUND);
    tape.refuses = false;
    game_play_until(game, ACT_LATE);
    game_play_until(unwatched, ACT_LATE);
    cr_assert(is_same_pose(limber_body_get_pose(game->body), limber_body_get_pose(unwatched->body)));

    limber_error error;
    cr_assert_eq(limber_capture_get_status(capture, NULL), LIMBER_ERROR_IO);
    cr_assert_eq(limber_capture_finish(capture, &error), LIMBER_ERROR_IO);
    assert_has(error.message, "the capture has stopped");
    ending end = tape_play_all(&tape, NULL);
    cr_assert(end.report.update_count == 20 && end.report.difference_count == 0);
    limber_capture_destroy(capture);
    game_close(unwatched);
    game_close(game);
    free(tape.bytes);
}

Test(recorder, a_body_has_one_capture_at_a_time_and_either_may_go_first) {
    tape first = {0}, second = {0};
    game *game = game_open(10);
    limber_capture *old = tape_record(&first, game->body), *next = NULL;
    limber_stream_out stream = tape_writer(&second);
    limber_error error;
    cr_assert_eq(limber_capture_create(game->body, &stream, NULL, &next, &error), LIMBER_ERROR_ARGUMENT);
    assert_has(error.message, "has a capture already");
    game_play_until(game, ACT_PREFS);
    assert_ok(limber_capture_finish(old, &error));
    next = tape_record(&second, game->body);
    limber_capture_destroy(old); // This must not stop the next.
    game_play_until(game, ACT_BAD_DEVICES);
    game_close(game);
    tape_stop(next);
    cr_assert_eq(tape_play_all(&first, NULL).report.update_count, 10);
    cr_assert_eq(tape_play_all(&second, NULL).report.update_count, 20);
    free(first.bytes);
    free(second.bytes);
}

Test(recorder, keeps_the_devices_of_a_host_of_the_first_release) {
    typedef struct old_device {
        uint32_t size;
        limber_role role;
        limber_transform pose;
        uint32_t flags;
        const char *name;
        double time;
    } old_device;
    tape tape = {0};
    game *game = game_open(1);
    limber_capture *capture = tape_record(&tape, game->body);
    for (int frame = 0; frame < 20; frame++) {
        float x = 0.01f * (float)frame;
        double time = 5 + frame / 90.0;
        old_device devices[] = {
            // Only the first element of an array needs its size.
            {sizeof(old_device), LIMBER_ROLE_HEAD, {{x, 1.6f, 0}, QUAT_IDENTITY}, LIMBER_DEVICE_TIMED, NULL, time},
            {0, LIMBER_ROLE_LEFT_HAND, {{-0.3f, 1 + x, 0}, QUAT_IDENTITY}, 0, NULL, 0}};
        limber_input input = {.size = sizeof input, .device_count = 2, .devices = (const void *)devices, .time = time};
        assert_ok(limber_body_update(game->body, &input, &error));
    }
    tape_stop(capture);
    limber_playback_report report = tape_play_all(&tape, NULL).report;
    cr_assert(report.update_count == 20 && report.difference_count == 0);
    game_close(game);
    free(tape.bytes);
}

static bool tape_holds(const tape *tape, const char *text) {
    return find_text((record){.content = tape->bytes, .size = tape->size}, text) != NULL;
}

// From the start, and from a running body whose calibration and state open the capture.
Test(recorder, holds_no_serial_and_still_plays_bit_for_bit) {
    const act starts[] = {ACT_PLAIN, ACT_GROUND};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        tape tape = {0};
        game *game = game_open(5);
        game_play_until(game, starts[i]);
        limber_capture *capture = tape_record(&tape, game->body);
        game_play_until(game, ACT_COUNT);
        tape_stop(capture);
        limber_tracker_info tracker = {.size = sizeof tracker};
        uint32_t count = 0;
        for (; limber_calibration_get_tracker(game->calibration, count, &tracker) == LIMBER_OK; count++)
            cr_assert(*tracker.name && !tape_holds(&tape, tracker.name), "%s", tracker.name);
        cr_assert(count == 8 && tape_holds(&tape, "device-8"));
        limber_playback_report report = tape_play_all(&tape, NULL).report;
        cr_assert(report.update_count > 50 && report.difference_count == 0);
        game_close(game);
        free(tape.bytes);
    }
}

Test(recorder, trackers_keep_their_aliases_while_endless_other_names_go_by) {
    tape tape = {0};
    game *game = game_open(1);
    limber_body_set_calibration(game->body, game->calibration);
    limber_capture *capture = tape_record(&tape, game->body);
    for (int frame = 0; frame < 600; frame++) {
        limber_pose pose = user_dance(&game->user, (double)frame / USER_RATE);
        limber_input input = *user_show(&game->user, &pose);
        limber_device devices[4 + MOST_STRAPS];
        char name[32];
        (void)snprintf(name, sizeof name, "passer-%d", frame);
        input.devices = memcpy(devices, input.devices, input.device_count * sizeof *devices);
        devices[input.device_count++] =
            (limber_device){.size = sizeof *devices, .pose = TRANSFORM_IDENTITY, .name = name};
        assert_ok(limber_body_update(game->body, &input, &error));
    }
    tape_stop(capture);
    limber_playback_report report = tape_play_all(&tape, NULL).report;
    cr_assert(report.update_count == 600 && report.difference_count == 0 && !tape_holds(&tape, "passer"));
    game_close(game);
    free(tape.bytes);
}

Test(recorder, each_allocation_may_fail_and_nothing_leaks) {
    tape tape = game_tape(1), unwritten = {0};
    game *game = game_open(1);
    ledger ledger = {0};
    limber_allocator allocator = {resize, &ledger};
    limber_stream_out stream = tape_writer(&unwritten);
    for (int call = 1; call <= 2; call++) {
        ledger = (struct ledger){.refused_call = call};
        limber_capture_options options = {.size = sizeof options, .allocator = &allocator};
        limber_capture *capture = NULL;
        cr_assert_eq(limber_capture_create(game->body, &stream, &options, &capture, NULL), LIMBER_ERROR_MEMORY);
        cr_assert(!capture && ledger.blocks == 0 && unwritten.size == 0);
    }
    ledger = (struct ledger){0};
    do {
        ledger = (struct ledger){.refused_call = ledger.refused_call + 1};
        limber_playback_options options = {.size = sizeof options, .allocator = &allocator};
        limber_status status = tape_play_all(&tape, &options).error.status;
        cr_assert_eq(status, ledger.calls < ledger.refused_call ? LIMBER_END : LIMBER_ERROR_MEMORY);
        cr_assert_eq(ledger.blocks, 0);
    } while (ledger.calls >= ledger.refused_call);
    game_close(game);
    free(tape.bytes);
}
