// What does and does not change a body's estimate of its user's eye height.
#include "body/fixture.h"

static const float users[] = {1.25f, 1.48f, 1.61f, 1.88f}; // Eye heights.

TestSuite(size, .init = open_play_scaled, .fini = close_play);

static worn standing(float eyes) {
    return sized(scene_standing(&play), eyes);
}

static worn arms_spread(float eyes) {
    limber_pose rest = scene_rest_pose(&play);
    return sized(scene_wear(&play, &rest), eyes);
}

// With both wrists at this height, and this far ahead of the eyes, in eye heights.
static worn with_hands(worn worn, float eyes, float height, float ahead) {
    for (int i = LEFT_WRIST; i <= RIGHT_WRIST; i++) {
        worn.at[i].position.x = worn.at[HEADSET].position.x + (i == LEFT_WRIST ? -0.13f : 0.13f) * eyes;
        worn.at[i].position.y = height * eyes;
        worn.at[i].position.z = worn.at[HEADSET].position.z - ahead * eyes;
    }
    return worn;
}

static worn hands_up(float eyes) {
    return with_hands(standing(eyes), eyes, 0.75f, 0.15f);
}

// Behind where they stood. Their hands rest by their hips, just where a user of that height would hang them.
static worn seated(float eyes, float share) {
    return worn_moved(standing(eyes * share), (vec3){0, 0, 0.2f * eyes}, 0);
}

// Holds a pose as a person does, with a slow sway. A headset that is not worn keeps still.
static void sway(worn pose, double seconds, bool is_worn) {
    double start = play.time;
    while (play.time < start + seconds) {
        double time = play.time - start;
        worn now = worn_moved(pose, (vec3){0.008f * (float)sin(1.3 * time), 0, 0.008f * (float)sin(0.9 * time)}, 0);
        now.at[HEADSET] = is_worn ? now.at[HEADSET] : pose.at[HEADSET];
        scene_frame(&play, now);
    }
}

static void go(worn pose, double seconds) {
    scene_glide(&play, pose, 1);
    sway(pose, seconds, true);
}

static void begin(worn pose, double seconds) {
    scene_restart(&play);
    sway(pose, seconds, true);
}

// To and fro along X.
static void stroll(worn pose, double seconds, float bob) {
    double start = play.time;
    while (play.time < start + seconds) {
        double time = play.time - start;
        scene_frame(&play,
                    worn_moved(pose, (vec3){1.2f * (float)sin(0.7 * time), bob * (float)(cos(11 * time) - 1), 0}, 0));
    }
}

static void put_down(vec3 place, double seconds) {
    worn resting = play.worn;
    resting.at[HEADSET].position = place;
    scene_glide(&play, resting, 1);
    sway(resting, seconds, false);
}

#define assert_eyes(expected, share) assert_near(play.report.user_eye_height, expected, (share) * (expected))

Test(size, a_shelf_is_not_a_head) {
    const vec3 shelves[] = {{0, 0.3f, -0.4f}, {0, 0.17f, 0}, {0.5f, 0.2f, 0}, {0, -0.35f, -0.5f}};
    for (size_t i = 0; i < COUNT_OF(users) * COUNT_OF(shelves); i++) {
        for (int way = 0; way < 3; way++) {
            float eyes = users[i % COUNT_OF(users)];
            worn pose = way == 1 ? hands_up(eyes) : standing(eyes);
            play.lost[LEFT_WRIST] = play.lost[RIGHT_WRIST] = way == 2;
            begin(pose, 4);
            put_down(vec3_add(pose.at[HEADSET].position, shelves[i / COUNT_OF(users)]), 15);
            go(pose, 4);
            assert_eyes(eyes, 0.01);
        }
    }
}

Test(size, a_headset_that_starts_on_a_shelf_or_a_desk_is_learned_once_worn) {
    for (size_t i = 0; i < 2 * COUNT_OF(users); i++) {
        for (int cm = 75; cm < 220; cm += 35) {
            float eyes = users[i / 2];
            play.lost[LEFT_WRIST] = play.lost[RIGHT_WRIST] = i % 2;
            worn resting = standing(eyes);
            resting.at[HEADSET].position = (vec3){0, (float)cm / 100, -1.2f};
            scene_restart(&play);
            sway(resting, 10, false);
            go(standing(eyes), 4);
            assert_eyes(eyes, 0.015);
        }
    }
}

Test(size, a_step_is_forgotten_once_it_is_left) {
    for (size_t i = 0; i < 2 * COUNT_OF(users); i++) {
        for (int cm = 15; cm <= 45; cm += 10) {
            float eyes = users[i / 2];
            worn pose = i % 2 ? hands_up(eyes) : standing(eyes);
            begin(pose, 6);
            go(worn_moved(pose, (vec3){0, (float)cm / 100, -0.4f}, 0), 20);
            go(pose, 5);
            if (i % 2 && eyes < 1.5f) // With bent arms, they might as well have stood up and sat down again.
                stroll(pose, 8, 0.012f);
            assert_eyes(eyes, 0.015);
        }
    }
}

Test(size, one_who_was_seen_standing_does_not_grow_on_a_step) {
    begin(standing(1.61f), 6);
    go(worn_moved(standing(1.61f), (vec3){0, 0.22f, -0.4f}, 0), 20);
    assert_eyes(1.61, 0.005);
}

Test(size, one_who_starts_on_a_step_is_learned_on_the_floor) {
    for (size_t i = 0; i < COUNT_OF(users); i++) {
        begin(worn_moved(standing(users[i]), (vec3){0, 0.25f, -0.4f}, 0), 10);
        go(standing(users[i]), 5);
        assert_eyes(users[i], 0.01);
    }
}

Test(size, a_shorter_user_is_learned) {
    enum { PUT_DOWN, SLEPT, WALKS, SPREADS_ARMS, SAME_SPOT, BESIDE, WAY_COUNT };
    for (int way = 0; way < WAY_COUNT; way++) {
        for (int cm = 120; cm <= 170; cm += 25) {
            float eyes = (float)cm / 100;
            vec3 place = {way == BESIDE ? 0.5f : 0, 0, way < SAME_SPOT ? 0.4f : 0}; // Behind is where a seat would be.
            worn next = worn_moved(standing(eyes), place, 0);
            begin(standing(1.88f), 30);
            if (way == PUT_DOWN)
                put_down((vec3){1, 0.75f, -1}, 5);
            play.lost[HEADSET] = way == SLEPT;
            sway(play.worn, 3, way != PUT_DOWN);
            play.lost[HEADSET] = false;
            go(next, 1);
            if (way == WALKS)
                stroll(next, 5, 0.012f);
            go(way == SPREADS_ARMS ? worn_moved(arms_spread(eyes), place, 0) : next, 6);
            assert_eyes(eyes, 0.01);
        }
    }
}

Test(size, a_taller_user_is_learned) {
    for (int cm = 120; cm <= 170; cm += 25) {
        begin(arms_spread((float)cm / 100), 30);
        go(worn_moved(standing(1.88f), (vec3){0.5f, 0, 0}, 0), 4);
        assert_eyes(1.88, 0.01);
    }
}

Test(size, sitting_never_shortens_one_who_was_seen_standing) {
    for (size_t i = 0; i < 2 * COUNT_OF(users); i++) {
        for (int percent = 72; percent <= 90; percent += 9) {
            float eyes = users[i / 2];
            begin(i % 2 ? hands_up(eyes) : standing(eyes), 1.5);
            go(seated(eyes, (float)percent / 100), 60);
            assert_eyes(eyes, 0.01);
        }
    }
}

Test(size, nor_does_rolling_a_chair_or_walking_in_a_crouch) {
    worn low = worn_moved(standing(1.61f), (vec3){0, -0.35f, 0}, 0);
    for (int crouches = 0; crouches < 2; crouches++) {
        begin(standing(1.61f), 2);
        go(with_hands(low, 1.61f, 0.45f, 0.15f), 1);
        stroll(play.worn, 40, crouches ? 0.012f : 0);
        assert_eyes(1.61, 0.01);
    }
}

Test(size, one_who_sits_from_the_start_is_found_by_their_arms) {
    for (size_t i = 0; i < 2 * COUNT_OF(users); i++) {
        float eyes = users[i / 2];
        vec3 down = {0, -0.26f * eyes, 0};
        begin(worn_moved(i % 2 ? arms_spread(eyes) : standing(eyes), down, 0), 2);
        assert_eyes(eyes, 0.07);
        go(standing(0.74f * eyes), 30); // Hands on the thighs.
        assert_eyes(eyes, 0.07);
        cr_assert_eq(play.report.posture, LIMBER_POSTURE_SITTING);
        go(worn_moved(standing(eyes), (vec3){0, 0, -0.3f}, 0), 2);
        assert_eyes(eyes, 0.01);
        cr_assert_eq(play.report.posture, LIMBER_POSTURE_STANDING);
    }
}

// The highest that the lower ankle has been above its rest, as the user moves to this pose.
static double highest_feet(worn from, worn to, double seconds) {
    double highest = 0;
    for (int frame = 0; frame < (seconds + 2) * play.rate; frame++) {
        double time = frame / play.rate;
        worn now;
        for (int i = 0; i < WORN_COUNT; i++)
            now.at[i] = transform_blend(from.at[i], to.at[i], smoothstep((float)time, 0, (float)seconds));
        scene_frame(&play, now);
        highest =
            fmax(highest, fminf(play.joint[LIMBER_BONE_LEFT_FOOT].y, play.joint[LIMBER_BONE_RIGHT_FOOT].y) - 0.08);
    }
    return highest;
}

Test(size, standing_up_for_the_first_time_is_no_jump) {
    for (size_t i = 0; i < 2 * COUNT_OF(users); i++) {
        for (int percent = 55; percent <= 85; percent += 10) {
            float eyes = users[i / 2], share = (float)percent / 100;
            worn low = i % 2 ? seated(eyes, share) : with_hands(seated(eyes, share), eyes, share - 0.25f, 0.15f);
            for (int tenths = 11; tenths < 30; tenths *= 2) {
                begin(low, 4);
                // From a high stool, the first part of the rise might be tiptoe.
                assert_below(highest_feet(low, standing(eyes), tenths / 10.0), percent < 80 ? 0.08 : 0.15);
                assert_eyes(eyes, 0.01);
            }
        }
    }
}

Test(size, a_jump_is_a_jump_even_before_the_user_is_known) {
    for (size_t i = 0; i < 2 * COUNT_OF(users); i++) {
        float eyes = users[i / 2];
        worn pose = i % 2 ? hands_up(eyes) : standing(eyes);
        begin(pose, 0.5);
        scene_glide(&play, worn_moved(pose, (vec3){0, -0.2f, 0}, 0), 0.4);
        // They push off to 5 cm above standing, fly 30 cm higher, and land as they rose.
        double highest = 0, height = -0.2, speed = 0;
        do {
            speed += (height < 0.05 ? 0.3 * 9.81 / 0.25 : -9.81) / play.rate;
            height += speed / play.rate;
            scene_frame(&play, worn_moved(pose, (vec3){0, (float)height, 0}, 0));
            highest = fmax(highest, play.joint[LIMBER_BONE_HIPS].y - 0.96);
        } while (speed > 0 || height > 0);
        assert_above(highest * eyes / 1.61, 0.28);
        go(pose, 1);
        assert_eyes(eyes, 0.005);
    }
}

Test(size, controllers_that_are_put_down_are_not_arms) {
    begin(standing(1.4f), 3);
    worn away = standing(1.4f);
    for (int step = 0; step < 10; step++) {
        away.at[HEADSET].position.z += 0.08f;
        scene_glide(&play, away, 0.7);
        assert_eyes(1.4, 0.005);
    }
}

Test(size, nor_is_springing_up_from_a_first_squat) {
    for (size_t i = 0; i < COUNT_OF(users); i++) {
        for (int tenths = 5; tenths <= 9; tenths += 2) {
            float eyes = users[i];
            worn squat = with_hands(worn_moved(standing(eyes), (vec3){0, -0.38f * eyes, 0}, 0), eyes, 0.33f, 0.15f);
            begin(squat, 2);
            assert_below(highest_feet(squat, standing(eyes), tenths / 10.0), 0.05);
            assert_eyes(eyes, 0.01);
        }
    }
}

// While the headset is on its way, the hands that stay behind look like the ends of long arms.
Test(size, a_reach_to_a_headset_that_was_put_down_is_forgotten) {
    const vec3 shelves[] = {{0, 0.1f, -0.32f}, {0, 0.06f, -0.32f}, {0, 0, -0.5f}, {0.45f, 0.1f, 0}, {0, -0.2f, -0.6f}};
    for (size_t i = 0; i < COUNT_OF(shelves); i++) {
        for (int cm = 117; cm < 150; cm += 10) {
            float eyes = (float)cm / 100;
            begin(standing(eyes), 5);
            worn away = standing(eyes);
            away.at[HEADSET].position = vec3_add(away.at[HEADSET].position, shelves[i]);
            for (int hand = LEFT_WRIST; hand <= RIGHT_WRIST; hand++)
                away.at[hand].position.x -= 0.03f; // They are held, and so not quite still.
            scene_glide(&play, away, 1);
            sway(away, 10, false);
            go(standing(eyes), 5);
            assert_eyes(eyes, 0.01);
        }
    }
}

Test(size, so_is_a_controller_that_strays_for_a_moment) {
    worn stray = standing(1.27f);
    stray.at[LEFT_WRIST].position.y -= 0.2f;
    begin(standing(1.27f), 5);
    sway(stray, 0.3, true);
    sway(standing(1.27f), 5, true);
    assert_eyes(1.27, 0.01);
}

// Both arms are straight and level, in front of their shoulders.
static worn arms_ahead(float eyes) {
    worn pose = arms_spread(eyes);
    float shoulder = 0.11f * eyes; // From the middle.
    float arm = pose.at[RIGHT_WRIST].position.x - shoulder;
    for (int hand = LEFT_WRIST; hand <= RIGHT_WRIST; hand++) {
        pose.at[hand].position.x = hand == LEFT_WRIST ? -shoulder : shoulder;
        pose.at[hand].position.z -= arm;
    }
    return pose;
}

Test(size, arms_that_are_held_ahead_tell_sitting_from_standing) {
    for (size_t i = 0; i < COUNT_OF(users); i++) {
        float eyes = users[i];
        begin(arms_ahead(eyes), 4);
        assert_eyes(eyes, 0.01);
        vec3 down = {0, -0.26f * eyes, 0};
        begin(worn_moved(hands_up(eyes), down, 0), 2);
        go(worn_moved(arms_ahead(eyes), down, 0), 1);
        go(worn_moved(hands_up(eyes), down, 0), 20);
        assert_eyes(eyes, 0.08);
        cr_assert_eq(play.report.posture, LIMBER_POSTURE_SITTING);
    }
}
