// limber eval, and the accuracy that an outside judge measures.
#include "cli/harness.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(eval);

// Clips that Limber solved itself, so it can find them again almost exactly.
static void write_clips(void) {
    cr_assert_eq(mkdir("clips", 0700), 0);
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "--scale=none", "--hand-pose=wrist", "-o", "clips/one.bvh");
    succeeds("solve", "take.csv", "--scale=none", "--hand-pose=wrist", "-o", "clips/two.bvh");
}

Test(eval, scores_a_clip_that_it_can_match_as_near_zero) {
    write_clips();
    const char *json = succeeds("eval", "clips/one.bvh", "--json");
    assert_below(json_number(json, "total", "upper"), 1);
    assert_below(json_number(json, "total", "eye"), 0.01);
    assert_above(
        json_number(succeeds("eval", "clips/one.bvh", "--json", "--set=hands.pose=grip", "--set", "scale.mode=armspan"),
                    "total", "eye"),
        0.01);
}

Test(eval, rough_adds_seeded_noise_of_the_stated_size) {
    write_clips();
    double eye = json_number(succeeds("eval", "clips", "--json", "--rough"), "total", "eye");
    assert_near(eye, 0.048, 0.008); // The mean length of a normal vector is 1.6 times its 0.03 cm on each axis.
    cr_assert_eq(json_number(succeeds("eval", "clips", "--json", "--rough"), "total", "eye"), eye);
    cr_assert_neq(json_number(succeeds("eval", "clips", "--json", "--rough", "--seed=1"), "total", "eye"), eye);
}

Test(eval, groups_clips_by_the_kinds_in_their_index) {
    write_clips();
    cr_assert(!strstr(succeeds("eval", "clips"), "one"));
    write_file("clips/clips.tsv", "\xEF\xBB\xBFKind\tnote\tClip\r\nroom\t\tone\r\n\r\ntravel\tfast\ttwo.bvh");
    const char *table = succeeds("eval", "clips", "--each");
    static const char *const rows[] = {"pops\none ", "\ntwo ", "\nroom ", "\ntravel ", "\ntotal "};
    for (size_t i = 0; i < 5; i++)
        assert_holds(table, rows[i]);
    table = succeeds("eval", "clips", "--each", "--kind", "travel");
    cr_assert(strstr(table, "two") && !strstr(table, "one"));
    refuses("the kind \"dance\"", "eval", "clips", "--kind", "dance");
}

Test(eval, draws_one_clip) {
    write_clips();
    succeeds("eval", "clips/one.bvh", "--draw", "a.png", "--frames=2");
    char *picture = read_file("a.png", NULL);
    cr_assert(memcmp(picture, "\x89PNG", 4) == 0);
    free(picture);
    refuses("--draw takes one clip", "eval", "clips", "--draw", "b.png");
}

Test(eval, refuses_what_it_cannot_score) {
    write_stroll("take.csv", (stroll){.rate = 10, .seconds = 1});
    refuses("has no .bvh files", "eval", ".");
    succeeds("solve", "take.csv", "-o", "short.bvh");
    refuses("short.bvh: has 11 frames", "eval", "short.bvh");
    refuses("take.csv", "eval", "take.csv");
}

Test(eval, takes_bvh_files_as_their_makers_wrote_them) {
    const char *json = succeeds("eval", shared_file("data/bvh"), "--each", "--json");
    static const char *const clips[] = {"100style", "accad", "cmu_daz", "cmu_motionbuilder"};
    for (size_t i = 0; i < 4; i++) {
        assert_below(json_number(json, clips[i], "upper"), 10);
        assert_below(json_number(json, clips[i], "eye"), 0.1);
    }
}

// The judge's figures, which the caller frees.
static char *judge(const char *points, bool rough) {
    if (access("check", F_OK) != 0)
        cr_assert_eq(symlink(shared_file("data/mocap/check"), "check"), 0);
    const char *const words[] = {
        shared_file("judge/score.py"), PROGRAM, "check", "--json", "--unlabelled", "--points", points,
        rough ? "--rough" : NULL,      NULL};
    return strdup(expect_success(run_program(words)));
}

static void assert_roughness_costs_at_most(const char *points, const char *clean, double most) {
    char *rough = judge(points, true);
    assert_below(json_number(rough, "total", "all") - json_number(clean, "total", "all"), most);
    free(rough);
}

Test(eval, the_judges_bounds_hold_with_trackers) {
    char *judged = judge("4", false);
    assert_below(json_number(judged, "total", "all"), 4.2);
    assert_below(json_number(judged, "room", "all"), 3.1);
    assert_below(json_number(judged, "travel", "all"), 2.2);
    free(judged);

    judged = judge("6", false);
    assert_below(json_number(judged, "total", "all"), 1.12);
    assert_below(json_number(judged, "total", "knee"), 2.7);
    assert_below(json_number(judged, "total", "pops"), 1);
    assert_roughness_costs_at_most("6", judged, 0.15);
    free(judged);

    judged = judge("11", false);
    assert_below(json_number(judged, "total", "all"), 0.135);
    free(judged);
}

Test(eval, everyday_motion_and_the_floor_keep_their_bounds) {
    cr_assert_eq(symlink(shared_file("data/mocap/check-daily"), "daily"), 0);
    const char *json = succeeds("eval", "daily", "--json");
    assert_below(json_number(json, "total", "all"), 5.3);
    assert_below(json_number(json, "total", "elbow"), 4.7);
    assert_below(json_number(json, "total", "jitter"), 1.3);
    assert_below(json_number(json, "total", "pops"), 2);
    assert_below(json_number(json, "floor", "all"), 13);
    assert_below(json_number(json, "floor", "slide"), 5);
}

Test(eval, agrees_with_the_judge_whose_bounds_hold) {
    char *judged = judge("3", false);
    assert_roughness_costs_at_most("3", judged, 0.3);
    const struct {
        const char *row, *column;
        double most;
    } bounds[] = {{"total", "all", 7},      {"room", "all", 5},       {"total", "upper", 3.1}, {"total", "elbow", 4.7},
                  {"total", "wrist", 0.25}, {"total", "eye", 0.02},   {"total", "skate", 1},   {"total", "slide", 0.6},
                  {"total", "height", 1.3}, {"total", "jitter", 1.1}, {"total", "pops", 2}};
    for (size_t i = 0; i < sizeof bounds / sizeof *bounds; i++)
        cr_expect_leq(json_number(judged, bounds[i].row, bounds[i].column), bounds[i].most, "%s %s", bounds[i].row,
                      bounds[i].column);

    // The judge moves each clip and rounds it through files, which now and then tips a step or a pop the other way.
    static const char *const columns[] = {"all", "upper", "lower",  "hips",  "elbow", "knee",  "wrist",
                                          "eye", "speed", "jitter", "skate", "slide", "height"};
    const char *own = succeeds("eval", "check", "--json");
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        double expected = json_number(judged, "total", columns[i]);
        assert_near(json_number(own, "total", columns[i]), expected, 0.02 + 0.01 * expected);
    }
    assert_near(json_number(own, "total", "pops"), json_number(judged, "total", "pops"), 0.5);
    assert_near(json_number(own, "room", "all"), json_number(judged, "room", "all"), 0.1);
    free(judged);
}
