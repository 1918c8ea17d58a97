// limber feel: each figure against what the settings should give.
#include "cli/harness.h"

#include <math.h>

// The program has no `feel` if it was built without Bullet.
static void enter_if_built(void) {
    enter_scratch();
    if (!strstr(succeeds("--help"), "\n  feel "))
        cr_skip_test("Bullet was not found, so there is no `limber feel`");
}

TestSuite(feel, .init = enter_if_built, .fini = leave_scratch);

#define assert_within_2_percent(json, key, expected) assert_near(json_number(json, key), expected, 0.02 * (expected))
#define STEP (1.0 / 60 + 1e-4)

static void check_defaults(const char *engine, const char *drive) {
    const char *json = succeeds("feel", "--json", "--engine", engine, "--drive", drive);
    assert_within_2_percent(json, "speed_strolling", 1.6);
    assert_within_2_percent(json, "speed_walking", 4);
    assert_within_2_percent(json, "speed_sprinting", 5);
    assert_within_2_percent(json, "jump_standing", 0.815);
    assert_within_2_percent(json, "jump_walking", 1.023);
    assert_within_2_percent(json, "jump_sprinting", 1.174);
    assert_within_2_percent(json, "jump_tapped", 0.815);
    assert_within_2_percent(json, "jump_double", 0.815);
    assert_near(json_number(json, "air_time"), 4 / 9.81 * (1 + 1 / sqrt(2.5)), STEP);
    assert_near(json_number(json, "jump_length"), 5 * 4.8 / 9.81 * (1 + 1 / sqrt(2.5)), 5 * STEP);
    assert_below(json_number(json, "coyote_window"), STEP);
    assert_below(json_number(json, "buffer_window"), STEP);
    assert_within_2_percent(json, "highest_step", 0.35);
    assert_within_2_percent(json, "highest_ledge", 1.023 + 0.35);
    assert_below(json_number(json, "slope_drift"), 1 * MM);
    assert_below(json_number(json, "platform_drift"), 5 * MM);
    assert_above(json_number(json, "facing"), 0.999);
}

static void check_platformer(const char *engine, const char *drive) {
    write_file("game.json",
               "{\"character.move.speed\": 5, \"character.jump.velocity\": 6, \"character.jump.count\": 2,\n"
               " \"character.jump.release_cut\": 0.5, \"character.jump.coyote\": 0.15,\n"
               " \"character.jump.buffer\": 0.1, \"character.ground.step\": 0.5,\n"
               " \"character.mantle.height\": 1}");
    const char *json = succeeds("feel", "game.json", "--json", "--engine", engine, "--drive", drive);
    double apex = 6 * 6 / (2 * 9.81);
    assert_within_2_percent(json, "speed_walking", 8);
    assert_within_2_percent(json, "jump_standing", apex);
    assert_near(json_number(json, "jump_tapped"), apex / 4, 6 * STEP);
    assert_within_2_percent(json, "jump_double", 2 * apex);
    assert_near(json_number(json, "coyote_window"), 0.15, STEP);
    assert_near(json_number(json, "buffer_window"), 0.1, 0.001);
    assert_within_2_percent(json, "highest_step", 0.5);
    assert_within_2_percent(json, "highest_ledge", 1.12 * 1.12 * apex + 1);
}

static void check_engine(const char *engine) {
    for (int floats = 0; floats < 2; floats++) {
        check_defaults(engine, floats ? "floating" : "kinematic");
        check_platformer(engine, floats ? "floating" : "kinematic");
    }
}

Test(feel, the_defaults_and_a_settings_file_measure_true_on_bullet) {
    check_engine("bullet");
}

Test(feel, the_defaults_and_a_settings_file_measure_true_on_jolt) {
    if (strstr(limber("feel", "--engine", "jolt").err, "built without Jolt"))
        cr_skip_test("Jolt was not found: scripts/jolt.sh installs it");
    check_engine("jolt");
}

Test(feel, it_shows_settings_that_slide_drift_and_face_the_wrong_way) {
    const char *json = succeeds("feel", "--json", "--set", "character.ground.slope=0.4", "--set",
                                "character.ground.platforms=off", "--set", "character.facing.mode=host");
    assert_above(json_number(json, "slope_drift"), 5);
    assert_above(json_number(json, "platform_drift"), 1);
    assert_near(json_number(json, "facing"), -0.8, 0.01);
}

Test(feel, it_allows_for_a_declared_facing_offset) {
    assert_above(json_number(succeeds("feel", "--json", "--set", "character.facing.offset=3.14159"), "facing"), 0.999);
    assert_above(json_number(succeeds("feel", "--json", "--set", "character.facing.offset=-1"), "facing"), 0.999);
}

Test(feel, it_waits_for_a_slow_starter) {
    assert_within_2_percent(succeeds("feel", "--json", "--set", "character.move.acceleration=1"), "speed_sprinting", 5);
}

Test(feel, it_ends_for_a_character_that_cannot_move_or_never_comes_down) {
    const char *json =
        succeeds("feel", "--json", "--set", "character.move.speed=0", "--set", "character.jump.velocity=0");
    assert_near(json_number(json, "speed_sprinting") + json_number(json, "jump_sprinting"), 0, 0);
    assert_near(json_number(json, "highest_ledge"), 0, 0);
    assert_holds(succeeds("feel", "--json", "--set", "character.gravity=0"), "\"jump_standing\": null");
    assert_holds(succeeds("feel", "--set", "character.gravity=0"), "never ends");
}

Test(feel, a_bad_settings_file_is_refused_with_its_line) {
    write_file("typo.json", "{\n\"character.jump.velocty\": 5}");
    assert_holds(limber("feel", "typo.json").err, "the nearest is \"character.jump.velocity\"");
    write_file("wrong.json", "{\n\"character.jump.velocity\": -5}");
    refuses("line 2", "feel", "wrong.json");
    refuses("absent.json", "feel", "absent.json");
    refuses("bullet|jolt", "feel", "--engine", "havok");
}
