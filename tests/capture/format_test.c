// A capture opens in every later release, and survives what happens to files in the field.
#include "capture/game.h"

#include <stdio.h>
#include <stdlib.h>

enum { ACT_FRAMES = 2, UPDATES = (ACT_COUNT + 1) * ACT_FRAMES };

static tape short_game;

static void record_short_game(void) {
    short_game = game_tape(ACT_FRAMES);
}

static void free_short_game(void) {
    free(short_game.bytes);
}

TestSuite(format, .init = record_short_game, .fini = free_short_game);

static void assert_refused(tape *tape, const char *message) {
    ending end = tape_play_all(tape, NULL);
    cr_assert_eq(end.error.status, LIMBER_ERROR_FORMAT, "status %d for \"%s\"", end.error.status, message);
    assert_has(end.error.message, message);
}

// ---- Other releases ----

// A later release may add to the end of a field's value.
static bool has_field(record within, const char *wanted) {
    for (const char *field = within.content; field < within.content + within.size; field += field_size(field))
        if (*field == *wanted && field_size(field) >= field_size(wanted) &&
            memcmp(field + FIELD_HEAD, wanted + FIELD_HEAD, field_size(wanted) - FIELD_HEAD) == 0)
            return true;
    return false;
}

static record next_call(const tape *tape, record last) {
    record next = tape_record_at(tape, last.end);
    return next.kind == STATE ? tape_record_at(tape, next.end) : next;
}

static size_t number_of_serial(const char *name_field) {
    static const char *seen[32];
    size_t i = 0;
    while (seen[i] && !(field_size(seen[i]) == field_size(name_field) &&
                        memcmp(seen[i] + 1, name_field + 1, field_size(name_field) - 1) == 0))
        cr_assert_lt(++i, sizeof seen / sizeof *seen);
    seen[i] = name_field;
    return i + 1;
}

// A device's or a tracker's field as it is recorded today, with an alias for its serial. Valid until the next call.
static const char *with_alias(const char *field, int name_number) {
    static char made[256];
    size_t size = FIELD_HEAD;
    for (const char *part = field + FIELD_HEAD; part < field + field_size(field); part += field_size(part)) {
        memcpy(made + size, part, field_size(part));
        if (*part == name_number && field_size(part) > FIELD_HEAD)
            made[size + 1] = (char)snprintf(made + size + FIELD_HEAD, 16, "device-%zu", number_of_serial(part));
        size += field_size(made + size);
    }
    made[0] = *field;
    made[1] = (char)(size - FIELD_HEAD);
    return made;
}

static void assert_holds_all_of(record today, record old) {
    cr_assert_eq(today.kind, old.kind, "at byte %zu", old.start);
    for (const char *field = old.content; field < old.content + old.size; field += field_size(field)) {
        bool is_hash = old.kind >= UPDATE && *field == 1;
        bool is_device = old.kind >= UPDATE && *field == 4, is_tracker = old.kind == CALIBRATION && *field == 11;
        const char *wanted = is_device || is_tracker ? with_alias(field, is_device ? 4 : 1) : field;
        cr_assert(is_hash || has_field(today, wanted), "field %d of the record at byte %zu was lost", *field,
                  old.start);
    }
}

// The file is this suite's short game as the format's first release wrote it. It must never be written again. The
// solver may improve, so the test is that all that it holds reaches the body, which a second capture shows.
Test(format, the_first_version_opens_whole) {
    tape frozen = tape_load(CAPTURES_FOLDER "/version1.limbcap"), again = {0};
    limber_playback *playback = tape_play(&frozen, NULL);
    limber_capture *capture = tape_record(&again, (limber_body *)limber_playback_get_body(playback));
    while (limber_playback_step(playback, NULL) == LIMBER_OK)
        continue;
    tape_stop(capture);
    cr_assert_eq(limber_playback_step(playback, NULL), LIMBER_END);
    cr_assert_eq(report_of(playback).update_count, 36);
    for (uint32_t i = 0; limber_playback_get_note(playback, i); i++)
        assert_has(limber_playback_get_note(playback, i), "cannot read that state");

    record old = tape_find(&frozen, RIG, 0), today = tape_find(&again, RESET, 0);
    assert_holds_all_of(tape_find(&again, RIG, 0), old);
    while (old.kind != END) {
        old = next_call(&frozen, old);
        today = next_call(&again, today);
        assert_holds_all_of(today, old);
    }
    limber_playback_destroy(playback);
    free(again.bytes);
    free(frozen.bytes);
}

static tape tape_of_rig(const limber_rig *rig) {
    tape made = {0};
    limber_body *body = NULL;
    assert_ok(limber_body_create(rig, NULL, &body, &error));
    tape_stop(tape_record(&made, body));
    limber_body_destroy(body);
    return made;
}

#define ENDS_WITH(type, member) (offsetof(type, member) + sizeof(((type *)0)->member) == sizeof(type))

// Whoever adds to one of these must give it a field in src/io/capture, and may then mend this test.
Test(format, no_struct_has_outgrown_its_fields) {
    // NOLINTBEGIN(bugprone-sizeof-expression): two of the members are pointers.
    cr_assert(ENDS_WITH(limber_input, desktop) && ENDS_WITH(limber_fingers, joints) &&
              ENDS_WITH(limber_desktop, crouch) && ENDS_WITH(limber_controls, seat));
    // NOLINTEND(bugprone-sizeof-expression)
    cr_assert_leq(sizeof(limber_device), offsetof(limber_device, weight) + sizeof(double)); // With its padding.

    enum { PADDING = 3 }; // After `has` and `spreads_roll`.
    limber_rig *rig = NULL;
    assert_ok(limber_rig_create_mannequin(NULL, &rig, &error));
    tape plain = tape_of_rig(rig);
    unsigned char *bytes = (unsigned char *)lb_rig_rest_body(rig);
    int uncaptured = 0;
    for (size_t i = 0; i < sizeof(rest_body); i++) {
        bytes[i] ^= 1U;
        tape changed = tape_of_rig(rig);
        bytes[i] ^= 1U;
        uncaptured += memcmp(changed.bytes, plain.bytes, plain.size) == 0;
        free(changed.bytes);
    }
    cr_assert_eq(uncaptured, PADDING, "%d bytes of rest_body are not captured", uncaptured);
    limber_rig_destroy(rig);
    free(plain.bytes);
}

Test(format, a_newer_version_is_refused) {
    short_game.bytes[8] = 2;
    ending end = tape_play_all(&short_game, NULL);
    cr_assert_eq(end.error.status, LIMBER_ERROR_VERSION);
    assert_has(end.error.message, "version 2, from a newer Limber");
}

Test(format, unknown_fields_are_passed_over_and_unknown_calls_noted) {
    for (int kind = ORIGIN; kind <= UPDATE; kind++) {
        record old = tape_find(&short_game, kind, kind == CALIBRATION);
        tape content = {0};
        tape_append(&content, "\xF0\x02\x00hi", kind == STATE ? 0 : 5);
        tape_append(&content, old.content, old.size);
        tape_splice(&short_game, old.start, old.end, kind, content.bytes, content.size);
        free(content.bytes);
    }
    cr_assert_str_empty(tape_play_all(&short_game, NULL).notes);
    size_t middle = tape_find(&short_game, UPDATE, 9).start;
    tape_splice(&short_game, middle, middle, 200, "anything", 8);
    ending end = tape_play_all(&short_game, NULL);
    cr_assert(end.report.update_count == UPDATES && end.report.difference_count == 0);
    assert_has(end.notes, "calls that this version of Limber does not have");
}

Test(format, an_unknown_preference_is_named_and_the_rest_are_kept) {
    record prefs = tape_find(&short_game, PREFS, 1);
    *find_text(prefs, "calibration.slips") = 'k'; // One that moves no pose.
    tape_reseal(&short_game, prefs);
    ending end = tape_play_all(&short_game, NULL);
    cr_assert(end.report.update_count == UPDATES && end.report.difference_count == 0);
    assert_has(end.notes, "kalibration.slips");
}

Test(format, another_builds_state_is_done_without) {
    tape tape = {0};
    game *game = game_open(60);
    game_play_until(game, ACT_BAD_DEVICES);
    limber_capture *capture = tape_record(&tape, game->body);
    game_play_until(game, ACT_LATE);
    tape_stop(capture);
    record state = tape_find(&tape, STATE, 0);
    tape_splice(&tape, state.start, state.end, STATE, "of another build", 16);

    limber_playback *playback = tape_play(&tape, NULL);
    while (limber_playback_step(playback, NULL) == LIMBER_OK)
        continue;
    cr_assert_eq(report_of(playback).update_count, 180);
    cr_assert_gt(report_of(playback).difference_count, 0);
    assert_has(limber_playback_get_note(playback, 0), "cannot read that state");
    const limber_pose *last = limber_body_get_pose(limber_playback_get_body(playback));
    assert_below(distance(last->hips, game->poses[game->update_count - 1].hips), 5 * MM);
    limber_playback_destroy(playback);
    game_close(game);
    free(tape.bytes);
}

// ---- Accidents ----

static uint64_t count_whole_updates(const tape *whole, size_t size) {
    uint64_t count = 0;
    for (record next = tape_record_at(whole, FIRST_RECORD); next.end <= size; next = tape_record_at(whole, next.end))
        count += next.kind >= UPDATE && next.kind < END;
    return count;
}

Test(format, a_capture_that_is_cut_short_plays_every_whole_update) {
    static const char zeros[4096];
    size_t opening = tape_find(&short_game, RIG, 0).end;
    for (size_t size = 0; size < short_game.size; size += size < 40 || size + 400 > short_game.size ? 1 : 311) {
        tape cut = {0};
        tape_append(&cut, short_game.bytes, size);
        tape_append(&cut, zeros, size % 2 ? sizeof zeros : 0); // As a power cut may leave.
        ending end = tape_play_all(&cut, NULL);
        cr_assert_eq(end.error.status, size < opening ? LIMBER_ERROR_FORMAT : LIMBER_END, "at %zu bytes", size);
        cr_assert_eq(end.report.update_count, count_whole_updates(&short_game, size), "at %zu bytes", size);
        cr_assert_eq(end.report.difference_count, 0);
        cr_assert(size < opening || strstr(end.notes, "cut short"));
        free(cut.bytes);
    }
}

Test(format, damage_is_found_and_placed) {
    record update = tape_find(&short_game, UPDATE, 9);
    char message[64];
    (void)snprintf(message, sizeof message, "damaged; its first %zu bytes are sound", update.start);
    for (size_t at = update.start; at < update.end; at += at < update.start + 8 ? 1 : 37) {
        short_game.bytes[at] ^= 0x10;
        assert_refused(&short_game, message);
        short_game.bytes[at] ^= 0x10;
    }
}

Test(format, a_record_of_over_16_mb_is_damage) {
    size_t size = ((size_t)1 << 24U) + 1, at = tape_find(&short_game, UPDATE, 0).start;
    char *zeros = calloc(size, 1);
    tape_splice(&short_game, at, at, 200, zeros, size);
    assert_refused(&short_game, "damaged");
    free(zeros);
}

Test(format, an_avatar_that_gives_no_finite_pose_is_refused) {
    enum { EYE_HEIGHT = 5, UPPER_ARMS = 7 };
    record rig = tape_find(&short_game, RIG, 0);
    for (char *field = rig.content; field < rig.content + rig.size; field += field_size(field))
        for (size_t at = FIELD_HEAD;
             (*field == EYE_HEIGHT || *field == UPPER_ARMS) && at + sizeof(float) <= field_size(field);
             at += sizeof(float))
            memcpy(field + at, &(float){1e-44f}, sizeof(float));
    tape_reseal(&short_game, rig);
    assert_refused(&short_game, "the pose is not finite");
}

Test(format, other_files_are_refused_with_the_reason) {
    tape other = {0};
    tape_append(&other, "", 0);
    assert_refused(&other, "is empty");
    tape_append(&other, "time,device,px,py,pz\n", 21);
    assert_refused(&other, "not a capture");
    other.size = 0;
    for (size_t i = 0; i < 100; i++) { // As Windows writes a file that was opened without "b".
        tape_append(&other, "\r", short_game.bytes[i] == '\n');
        tape_append(&other, short_game.bytes + i, 1);
    }
    assert_refused(&other, "as binary");
    short_game.refuses = true;
    cr_assert_eq(tape_play_all(&short_game, NULL).error.status, LIMBER_ERROR_IO);
    free(other.bytes);
}

// With its checksum mended, so that the wrong value reaches the readers and the body.
Test(format, a_wrong_value_in_a_sound_record_is_played_or_refused) {
    dice dice = {11};
    int refusals = 0;
    for (int round = 0; round < 600; round++) {
        static const int kinds[] = {RIG, PREFS, CALIBRATION, CONTROLS, UPDATE};
        int kind = kinds[round % 5];
        record victim = tape_find(&short_game, kind, kind >= CONTROLS ? (int)roll(&dice, 0, 14) : round % 2);
        char *byte = victim.content + (size_t)roll(&dice, 0, (float)victim.size), was = *byte;
        *byte = (char)(int)roll(&dice, 0, 256);
        tape_reseal(&short_game, victim);
        limber_error error = tape_play_all(&short_game, NULL).error;
        cr_assert(error.status == LIMBER_END || error.status == LIMBER_ERROR_FORMAT, "%s", error.message);
        refusals += error.status == LIMBER_ERROR_FORMAT;
        *byte = was;
        tape_reseal(&short_game, victim);
    }
    cr_assert_gt(refusals, 20);
}
