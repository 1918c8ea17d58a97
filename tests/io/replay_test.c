// Beat Saber replays: where the hands are on the sabers, and what time it is.
#include "io/files.h"

#include "base/memory.h"
#include "track/grip.h"

enum { RATE = 90 };

typedef struct player {
    const char *platform, *tracking, *modifiers;
    float practice_speed;
    float rate;           // Frames in a real second.
    float flick;          // Radians by which the wrist swings, four times a second.
    bool is_stiff;        // The elbow swings in place of the wrist.
    transform left_saber; // In the frame of the left hand: at the wrist, with -Z along the fingers and +Y to the thumb.
    const transform *left_offset; // NULL, or what the file says of the saber on its controller.
    uint32_t frame_count;
    const float *times; // NULL for steady ones.
} player;

static const transform QUEST_SABER = {{0.03f, 0, -0.075f}, {0, 0, 0, 1}};
static const transform STEAM_SABER = {{0.03f, 0.08f, -0.15f}, {0, 0, 0, 1}};

static player player_on(const char *platform, const char *tracking, transform saber, float flick) {
    return (player){
        platform, tracking, "", .rate = RATE, .flick = flick, .left_saber = saber, .frame_count = 20 * RATE};
}

// The arm wanders while the hand flicks about all three axes.
static transform hand_at(const player *player, limber_side side, uint32_t frame) {
    float time = (float)(frame % 10000) / player->rate, beat = 8 * PI * time;
    vec3 turn = {sine(beat), 0.5f * sine(0.77f * beat), 0.5f * cosine(1.1f * beat)};
    transform hand = {{-0.3f + 0.2f * sine(3 * time), 1.2f + 0.2f * cosine(5 * time), -0.4f},
                      quat_from_turn(vec3_scale(turn, player->flick))};
    hand.position = transform_point(hand, (vec3){0, 0, player->is_stiff ? -0.27f : 0});
    return lb_on_side(hand, side);
}

static void add_text(buffer *to, const char *text, int count) {
    for (; count > 0; count--) {
        lb_buffer_append_unsigned(to, (uint32_t)strlen(text), 4);
        lb_buffer_append_text(to, text);
    }
}

static void add_pose(buffer *to, transform pose) {
    vec3 p = pose.position;
    quat q = pose.rotation;
    lb_buffer_append_floats(to, (const float[]){p.x, p.y, -p.z, -q.x, -q.y, q.z, q.w}, 7);
}

static void begin_section(buffer *to, char tag, uint32_t count, size_t zeros) {
    lb_buffer_append_byte(to, tag);
    lb_buffer_append_unsigned(to, count, 4);
    lb_buffer_extend(to, zeros);
}

static buffer replay_of(const player *player) {
    static limber_allocator heap;
    heap = lb_allocator_or_default(NULL);
    buffer file = {.allocator = &heap};
    lb_buffer_append(&file, (span){"\x69\x3d\x2d\x44\x01\x00", 6});
    add_text(&file, "1.0", 5);
    add_text(&file, player->platform, 1);
    add_text(&file, player->tracking, 1);
    add_text(&file, "FS", 6); // The song and the rest, which are no modifiers.
    lb_buffer_append_unsigned(&file, 123456, 4);
    add_text(&file, "SS", 2);
    add_text(&file, player->modifiers, 1);
    lb_buffer_extend(&file, 17);
    lb_buffer_append_floats(&file, &player->practice_speed, 1);
    begin_section(&file, 1, player->frame_count, 0);
    for (uint32_t i = 0; i < player->frame_count; i++) {
        lb_buffer_append_floats(
            &file, (const float[]){player->times ? player->times[i] : (float)(i + 1) / player->rate, 0}, 2);
        add_pose(&file, (transform){{(float)i, 1.7f, 0}, QUAT_IDENTITY});
        for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++)
            add_pose(&file, transform_mul(hand_at(player, side, i), lb_on_side(player->left_saber, side)));
    }
    begin_section(&file, 2, 2, 88 + 12); // A good cut, and a miss.
    lb_buffer_append_unsigned(&file, 2, 4);
    begin_section(&file, 3, 1, 16);
    begin_section(&file, 4, 2, 16);
    begin_section(&file, 5, 1, 12);
    if (player->left_offset) {
        lb_buffer_append_byte(&file, 6);
        add_pose(&file, *player->left_offset);
        add_pose(&file, lb_on_side(*player->left_offset, LIMBER_RIGHT));
    }
    return file;
}

typedef struct outcome {
    double miss, degrees; // The most that a hand is from the player's.
    uint32_t frame_count;
    double duration, longest_step;
    const char *notes; // And then the message, if it failed.
} outcome;

static void compare_hands(outcome *seen, const player *player, const limber_input *input) {
    const transform hand_on_grip = {{-0.03f, 0.075f * 0.8660254f, 0.075f * 0.5f}, {-0.5f, 0, 0, 0.8660254f}};
    for (limber_side side = LIMBER_LEFT; side <= LIMBER_RIGHT; side++) {
        transform truth = hand_at(player, side, (uint32_t)input->devices[0].pose.position.x);
        transform found = transform_mul(input->devices[1 + side].pose, lb_on_side(hand_on_grip, side));
        seen->miss = fmax(seen->miss, distance(found.position, truth.position));
        seen->degrees = fmax(seen->degrees, degrees_between(found.rotation, truth.rotation));
    }
}

static outcome play(const player *player) {
    buffer file = replay_of(player);
    span bytes = span_of_buffer(&file);
    limber_stream_in stream = stream_from(&bytes);
    limber_recording *recording = NULL;
    limber_error error = {0};
    outcome seen = {.notes = ""};
    const limber_input *input = NULL;
    double first = 0;
    limber_status status = limber_recording_open(&stream, NULL, &recording, &error);
    while (status == LIMBER_OK && (status = limber_recording_read(recording, &input, &error)) == LIMBER_OK) {
        first = seen.frame_count++ ? first : input->time;
        double step = input->time - first - seen.duration;
        if (seen.frame_count > 1 && !(step > 0))
            cr_assert_fail("the time goes back at frame %u", seen.frame_count);
        seen.longest_step = fmax(seen.longest_step, step);
        seen.duration = input->time - first;
        compare_hands(&seen, player, input);
    }
    for (uint32_t i = 0; recording && limber_recording_get_note(recording, i); i++)
        seen.notes = text_of("%s%s", seen.notes, limber_recording_get_note(recording, i));
    seen.notes = text_of("%s%s", seen.notes, status == LIMBER_END ? "" : error.message);
    limber_recording_destroy(recording);
    lb_buffer_free(&file);
    return seen;
}

static void assert_hands_within(player player, double metres) {
    outcome seen = play(&player);
    cr_assert(seen.frame_count == player.frame_count && seen.miss < metres && seen.degrees < 0.1,
              "%s with %s: %u frames, %g m and %g degrees off. %s", player.platform, player.tracking, seen.frame_count,
              seen.miss, seen.degrees, seen.notes);
}

// ---- Hands ----

Test(replay_hands, each_platform_has_its_usual_saber_and_flicks_that_agree_leave_it) {
    for (int flick = 0; flick <= 1; flick++) {
        assert_hands_within(player_on("oculus", "Oculus", QUEST_SABER, (float)flick), 0.1 * MM);
        assert_hands_within(player_on("steam", "Oculus", QUEST_SABER, (float)flick), 0.1 * MM);
        assert_hands_within(player_on("oculus", "OpenXR", QUEST_SABER, (float)flick), 0.1 * MM);
        assert_hands_within(player_on("steam", "OpenVR", STEAM_SABER, (float)flick), 0.1 * MM);
        assert_hands_within(player_on("steam", "OpenXR", STEAM_SABER, (float)flick), 0.1 * MM);
    }
}

Test(replay_hands, flicks_find_a_wrist_that_the_file_does_not_imply) {
    const float rates[] = {60, 90, 144, 500};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        player players[] = {player_on("oculus", "Oculus", STEAM_SABER, 1), player_on("steam", "OpenVR", QUEST_SABER, 1),
                            player_on("steam", "OpenVR", (transform){{-0.03f, 0.1f, -0.2f}, QUAT_IDENTITY}, 1)};
        for (player *each = players; each < players + COUNT_OF(players); each++) {
            each->rate = rates[i];
            each->frame_count = (uint32_t)(20 * rates[i]);
            assert_hands_within(*each, 0.01);
            assert_has(play(each).notes, "right wrist was found from the saber's motion");
        }
    }
}

Test(replay_hands, an_elbow_is_not_taken_for_the_wrist) {
    const float swings[] = {0.3f, 0.8f};
    for (size_t i = 0; i < COUNT_OF(swings); i++) {
        player stiff = player_on("oculus", "Oculus", QUEST_SABER, swings[i]);
        stiff.is_stiff = true;
        assert_hands_within(stiff, 5 * MM);
    }
}

Test(replay_hands, a_recorded_offset_from_the_controller_places_and_turns_the_hand) {
    const transform offset = {{0.01f, -0.02f, 0.05f}, quat_about(vec3_normalize((vec3){1, 0.3f, 0.2f}), -0.3f)};
    const transform hand_on_raw = {{-0.034f, 0.0365f, 0.165f}, quat_about(VEC3_RIGHT, -40 * DEGREES)};
    const transform grip = {QUEST_SABER.position, quat_about(VEC3_RIGHT, 60 * DEGREES)};
    for (int flick = 0; flick <= 1; flick++) {
        player players[] = {
            player_on("steam", "OpenVR", transform_mul(transform_inverse(hand_on_raw), offset), (float)flick),
            player_on("steam", "OpenXR", transform_mul(grip, offset), (float)flick)};
        for (player *each = players; each < players + COUNT_OF(players); each++) {
            each->left_offset = &offset;
            assert_hands_within(*each, 0.1 * MM);
        }
    }
}

Test(replay_hands, an_offset_that_is_unset_or_that_the_flicks_deny_is_passed_over) {
    const transform offsets[] = {
        TRANSFORM_IDENTITY, {VEC3_ZERO, {0, 0, 0, 0}}, {{NAN, 0, 0}, QUAT_IDENTITY}, {{0, 0, 0.05f}, QUAT_IDENTITY}};
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        player steam = player_on("steam", "OpenVR", STEAM_SABER, i == 3 ? 1 : 0);
        steam.left_offset = &offsets[i];
        assert_hands_within(steam, 0.1 * MM);
    }
}

// ---- Time ----

static float *steady_times(player *player, float speed) {
    buffer room = scratch();
    float *times = (void *)lb_buffer_extend(&room, player->frame_count * sizeof *times);
    for (uint32_t i = 0; i < player->frame_count; i++)
        times[i] = 30 + speed * (float)((double)i / RATE); // As in a practice that starts within the song.
    player->times = times;
    return times;
}

Test(replay_time, modifiers_and_practice_speed_give_real_seconds) {
    const struct {
        const char *modifiers;
        float practice, speed;
    } cases[] = {{"", 0, 1},         {"SS", 0, 0.85f}, {"GN,FS", 0, 1.2f}, {"SF,NF", 0, 1.5f},
                 {"NF,FSX,S", 0, 1}, {"", 0.5f, 0.5f}, {"FS", 2, 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        player moved = player_on("steam", "OpenVR", QUEST_SABER, 1);
        moved.modifiers = cases[i].modifiers;
        moved.practice_speed = cases[i].practice;
        steady_times(&moved, cases[i].speed);
        outcome seen = play(&moved);
        assert_near(seen.duration, (moved.frame_count - 1.0) / RATE, 1e-3);
        assert_below(seen.miss, 0.01);
        cr_assert_eq(strstr(seen.notes, "% speed") != NULL, cases[i].speed != 1);
    }
    player damaged = player_on("steam", "OpenVR", STEAM_SABER, 0);
    damaged.practice_speed = -1;
    assert_has(play(&damaged).notes, "practice speed is -1");
}

Test(replay_time, wild_times_cost_only_their_own_frames) {
    const float wild[] = {1e30f, 5000, 55, 2};
    const uint32_t places[] = {1, 2, 900, 1790}, runs[] = {1, 4};
    for (int i = 0; i < 32; i++) {
        player quest = player_on("oculus", "Oculus", QUEST_SABER, 0);
        float *times = steady_times(&quest, 1);
        uint32_t place = places[i / 4 % 4], run = runs[i / 16];
        for (uint32_t k = 0; k < run; k++)
            times[place + k] = wild[i % 4] + (float)k / RATE;
        outcome seen = play(&quest);
        cr_assert_eq(seen.frame_count, quest.frame_count - run, "case %d gave %u frames", i, seen.frame_count);
        assert_near(seen.duration, (quest.frame_count - 1.0) / RATE, 1e-3);
        assert_has(seen.notes, text_of("dropped. The first is frame %u.", place + 1));
    }
}

Test(replay_time, a_wild_first_or_last_time_does_not_stretch_the_replay) {
    for (int is_last = 0; is_last <= 1; is_last++) {
        player quest = player_on("oculus", "Oculus", QUEST_SABER, 0);
        steady_times(&quest, 1)[is_last ? quest.frame_count - 1 : 0] = 1e9f;
        outcome seen = play(&quest);
        cr_assert_geq(seen.frame_count, quest.frame_count - 1);
        assert_below(seen.longest_step, 1.1 / RATE);
    }
}

Test(replay_time, a_clock_that_jumps_for_good_is_joined_up_but_a_stall_is_kept) {
    const float jumps[] = {1000, -25, 2};
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        player quest = player_on("oculus", "Oculus", QUEST_SABER, 0);
        float *times = steady_times(&quest, 1);
        for (uint32_t k = 500; k < quest.frame_count; k++)
            times[k] += jumps[i];
        outcome seen = play(&quest);
        cr_assert_eq(seen.frame_count, quest.frame_count);
        assert_near(seen.longest_step, 1.0 / RATE + (i == 2 ? 2 : 0), 1e-3);
        cr_assert_eq(strstr(seen.notes, "jumps, first at frame 501") != NULL, i < 2);
    }
}

Test(replay_time, a_replay_that_is_longer_than_is_read_ahead_is_whole) {
    player tireless = player_on("steam", "OpenVR", STEAM_SABER, 1);
    tireless.frame_count = 270000;
    assert_hands_within(tireless, 0.1 * MM);
}
