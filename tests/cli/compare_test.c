// limber compare, and the JSON of solved bones.
#include "cli/harness.h"

#include <stdio.h>

#define START "{\"format\": \"limber-bones\", \"version\": 1,\n\"frames\": [\n"
#define HIPS_AT(time) "{\"time\": " #time ", \"bones\": {\"hips\": {\"position\": [0, 1, 0]}}}"

SCRATCH_SUITE(compare);

// At a quarter of the rate, in centimetres, on another clock and with Unity's names, the second solve has the same
// hips. Its head is turned 90 degrees and drifts away at 8 cm a second.
static void write_pair(void) {
    FILE *file = fopen("a.json", "w");
    (void)fputs(START, file);
    for (int i = 0; i <= 90; i++)
        (void)fprintf(file,
                      "%s{\"time\": %f, \"bones\": {\"hips\": {\"position\": [%f, 1, 0], \"rotation\": [0, 0, 0, 1]},"
                      "\"head\": {\"position\": [0, 1.5, 0], \"rotation\": [0, 0, 0, -1]},"
                      "\"leftFoot\": {\"position\": [0, 0, 0]}}}",
                      i ? "," : "", i / 90.0, i / 90.0);
    cr_assert(fputs("]}", file) >= 0 && fclose(file) == 0);

    file = fopen("b.json", "w");
    (void)fputs("\xEF\xBB\xBF{\"frames\": [", file);
    for (int i = 0; i <= 20; i++)
        (void)fprintf(file,
                      "%s{\"bones\": {\"Hips\": {\"position\": [%d, 100, 0]}, \"Jaw\": {},"
                      "\"Head\": {\"rotation\": [0, 0.7071, 0, 0.7071], \"position\": [0, 150, %f]}}, \"time\": %f}",
                      i ? "," : "", 5 * i, 0.4 * i, 100 + i / 20.0);
    (void)fputs("], \"solver\": {\"a\": [1]}, \"metres_per_unit\": 0.01, \"version\": 1, \"format\": \"limber-bones\"}",
                file);
    cr_assert_eq(fclose(file), 0);
}

Test(compare, matches_by_bone_and_time) {
    write_pair();
    for (int swap = 0; swap < 2; swap++) {
        const char *json = succeeds("compare", swap ? "b.json" : "a.json", swap ? "a.json" : "b.json", "--json");
        cr_assert_eq(json_number(json, "frames"), 21);
        assert_below(json_number(json, "hips", "worst"), 0.001);
        assert_near(json_number(json, "head", "position_cm", "mean"), 4, 0.001);
        assert_near(json_number(json, "head", "position_cm", "p95"), 7.6, 0.001);
        assert_near(json_number(json, "head", "position_cm", "worst"), 8, 0.001);
        assert_near(json_number(json, "head", "rotation_degrees", "mean"), 90, 0.01);
        assert_near(json_number(json, "all", "position_cm", "mean"), 2, 0.001);
        cr_assert(strstr(json, "rotation") > strstr(json, "head"), "the hips have a rotation in only one");
        cr_assert(!strstr(json, "leftFoot"));
    }
}

Test(compare, the_tolerance_sets_the_exit_status) {
    write_pair();
    assert_holds(succeeds("compare", "a.json", "b.json", "--tolerance=4.1"), "Within");
    outcome beyond = limber("compare", "a.json", "b.json", "--tolerance=3.9");
    cr_assert_eq(beyond.status, 1);
    assert_holds(beyond.out, "the farthest joint is head, at 4.00 cm");
    cr_assert_eq(limber("compare", "a.json", "b.json", "--tolerance=7.8", "--by=p95").status, 0);
    cr_assert_eq(limber("compare", "a.json", "b.json", "--tolerance=7.8", "--by=worst", "--json").status, 1);
}

Test(compare, measures_a_shift_between_animation_files) {
    write_stroll("here.csv", USUAL_STROLL);
    write_stroll("there.csv", (stroll){.rate = 90, .seconds = 2, .shift = 0.1});
    succeeds("solve", "here.csv", "--scale=none", "-o", "here.bvh");
    succeeds("solve", "there.csv", "--scale=none", "-o", "there.vrma");
    const char *json = succeeds("compare", "here.bvh", "there.vrma", "--json");
    assert_near(json_number(json, "head", "mean"), 10, 0.05);
    assert_near(json_number(json, "leftHand", "mean"), 10, 0.1);
}

Test(compare, bad_input_names_its_place_and_cause) {
    static const char *const cases[][2] = {
        {"", "line 1: the JSON is cut short"},
        {"[]", "line 1: expected an object"},
        {"{\"format\"}", "line 1: this is not valid JSON"},
        {"{\"asset\": {}}", "line 1: \"format\" is missing"},
        {"{\"format\": \"limber-bones\", \"version\": 2}", "line 1: these bones are version 2, from a newer Limber"},
        {START HIPS_AT(0), "line 3: the JSON is cut short"},
        {START "]}", "line 2: \"frames\" must be an array of at least one"},
        {START HIPS_AT(0) ",\n" HIPS_AT(0) "]}", "line 4: the frames' times must rise"},
        {START HIPS_AT(-1) "," HIPS_AT(1e-30) ",\n" HIPS_AT(2e-30) "]}", "line 4: the frames' times must rise"},
        {START "]}\n: \"stray\"", "line 4: this is not valid JSON"},
        {START HIPS_AT(0) "]}\n{}", "line 4: this is not valid JSON"},
        {START HIPS_AT(0) "\n" HIPS_AT(1) "]}", "line 4: this is not valid JSON"},
        {START "{\"time\": 0, \"bones\": {\"hips\": {\"position\": [0, \"a\": 1, 0]}}}]}",
         "line 3: this is not valid JSON"},
        {START "{\"time\": }]}", "line 3: this is not valid JSON"},
        {START "{\"time\": 0]]}", "line 3: this is not valid JSON"},
        {START "{\"tim\\", "line 3: the JSON is cut short"},
        {START HIPS_AT(1e999) "]}", "line 3: expected a finite number"},
        {START HIPS_AT(0) ",\n{\"time\": 1, \"bones\": {}}]}", "line 4: hips is not given as it is in the first"},
        {START "{\"time\": 0, \"bones\": {\"pelvis\": {}}}]}", "line 3: \"pelvis\" is not a VRM 1.0 bone name"},
        {START "{\"time\": 0, \"bones\": {\"hips\": {\"position\": [0, 1]}}}]}", "line 3: expected an array of 3"},
        {START "{\"time\": 0, \"bones\": {\"hips\": {\"position\": [0, 1, 0], \"rotation\": [0, 0, 0, 0]}}}]}",
         "line 3: the rotation is not a unit quaternion"},
        {START "{\"time\": 0, \"bones\": {\"head\": {\"position\": [0, 1, 0]}}}]}", "no bone in common"},
        {START HIPS_AT(0) "," HIPS_AT(5) "]}", "not solves of the same recording"},
    };
    write_file("good.json", START HIPS_AT(0) "]}");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        write_file("bad.json", cases[i][0]);
        outcome refused = limber("compare", "good.json", "bad.json");
        char *column = strstr(refused.err, ", column "); // Only faults of syntax have one.
        if (column)
            memmove(column, strchr(column, ':'), strlen(strchr(column, ':')) + 1);
        expect_refusal(refused, cases[i][1]);
    }
}

Test(compare, forgives_a_last_comma_and_takes_punctuation_in_text_as_text) {
    write_file("a.json", START HIPS_AT(0) ",], \"note\": \"]} \\\" : \\\\\",}");
    cr_assert_eq(json_number(succeeds("compare", "a.json", "a.json", "--json"), "frames"), 1);
}

static void write_nested(int levels) {
    FILE *file = fopen("a.json", "w");
    (void)fputs(START HIPS_AT(0) "], \"extra\": ", file);
    for (int i = 0; i < 2 * (levels - 1); i++)
        (void)fputc(i < levels - 1 ? '[' : ']', file);
    cr_assert(fputs("}", file) >= 0 && fclose(file) == 0);
}

Test(compare, limits_nesting) {
    write_nested(128);
    succeeds("compare", "a.json", "a.json");
    write_nested(129);
    refuses("line 3, column 195: the JSON is nested too deeply: the limit is 128 levels", "compare", "a.json",
            "a.json");
}
