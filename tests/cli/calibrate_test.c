// limber calibrate, and the calibration that limber solve uses or makes.
#include "cli/harness.h"

#include <stdio.h>
#include <stdlib.h>

SCRATCH_SUITE(calibrate);

// A T-pose with three trackers and a spare. `drop` lowers all but the feet.
static void write_t_pose(const char *path, int frames, double drop) {
    static const struct {
        const char *name;
        double x, y, z;
    } devices[] = {{"head", 0, 1.6, 0},        {"left_hand", -0.75, 1.4, 0.09}, {"right_hand", 0.75, 1.4, 0.09},
                   {"007", 0, 1, -0.04},       {"LHR-B", -0.1, 0.1, 0},         {"LHR-A", 0.1, 0.1, 0},
                   {"on the desk", 1, 0.7, -1}};
    FILE *file = fopen(path, "w");
    cr_assert_not_null(file);
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw\n", file);
    for (int frame = 0; frame < frames; frame++) {
        for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
            bool is_foot = devices[i].y < 0.2;
            (void)fprintf(file, "%.4f,%s,%.4f,%.4f,%.4f,0,0,0,1\n", frame / 60.0, devices[i].name, devices[i].x,
                          devices[i].y - (is_foot ? 0 : drop), devices[i].z - (is_foot ? drop : 0));
        }
    }
    cr_assert_eq(fclose(file), 0);
}

Test(calibrate, prints_what_it_found_and_writes_the_record) {
    write_t_pose("t.csv", 60, 0);
    const char *out = succeeds("calibrate", "--hand-pose", "wrist", "t.csv", "-o", "user.json");
    assert_holds(out, "with a T-pose");
    assert_holds(out, "eye_height   1.600 m  measured");
    assert_holds(out, "no role: spare");

    out = succeeds("calibrate", "--hand-pose", "wrist", "--json", "t.csv");
    assert_holds(
        out, "\"roles\": {\n    \"007\": \"hips\",\n    \"LHR-B\": \"left_foot\",\n    \"LHR-A\": \"right_foot\"\n  }");
    assert_near(json_number(out, "arm_span", "metres"), 1.5, MM);
}

Test(calibrate, takes_a_seated_users_typed_height) {
    write_t_pose("seated.csv", 60, 0.42);
    refuses("Stand up straight, or calibrate as seated", "calibrate", "seated.csv", "--height", "1.71");
    refuses("--height", "calibrate", "seated.csv", "--seated", "--height", "171");
    const char *out = succeeds("calibrate", "seated.csv", "--seated", "--height", "1.71", "--json");
    assert_holds(out, "\"height\": {\"metres\": 1.71, \"source\": \"typed\"}");
    assert_holds(out, "\"LHR-A\": \"right_foot\"");
}

Test(calibrate, needs_no_pose_for_three_points) {
    write_stroll("stroll.csv", USUAL_STROLL);
    assert_holds(succeeds("calibrate", "stroll.csv", "-o", "user.json"), "with no pose");
    succeeds("solve", "stroll.csv", "--calibration", "user.json", "-o", "out.bvh");
}

Test(calibrate, a_failed_attempt_says_why_and_leaves_the_old_record) {
    write_t_pose("brief.csv", 10, 0);
    write_t_pose("t.csv", 60, 0);
    succeeds("calibrate", "t.csv", "-o", "user.json");
    succeeds("calibrate", "t.csv", "-o", "old.json");
    int files = count_files();
    refuses("no moment to calibrate from", "calibrate", "brief.csv", "-o", "user.json");
    cr_assert(same_files("user.json", "old.json"));
    assert_below(count_files(), files + 1);
}

Test(calibrate, solve_uses_a_record_or_makes_one_or_says_that_it_could_not) {
    write_t_pose("t.csv", 60, 0);
    write_t_pose("brief.csv", 10, 0);
    assert_holds(succeeds("solve", "t.csv", "-o", "out.bvh"), "Calibrated from the pose 0.3 s in");
    assert_holds(succeeds("solve", "brief.csv", "-o", "out.bvh"), "trackers were not used");
    succeeds("calibrate", "t.csv", "-o", "user.json");
    cr_assert_null(strstr(succeeds("solve", "brief.csv", "--calibration", "user.json", "-o", "out.bvh"), "not used"));
    succeeds("render", "brief.csv", "--calibration", "user.json", "-o", "out.png");

    write_file("new.json", "{\"format\": \"limber-calibration\", \"version\": 9}");
    refuses("new.json: this calibration is version 9", "solve", "t.csv", "--calibration", "new.json", "-o", "out.bvh");
    refuses("is also an input", "solve", "t.csv", "--calibration", "user.json", "-o", "user.json");
}

Test(calibrate, solve_says_when_a_records_trackers_are_not_in_the_recording) {
    write_t_pose("t.csv", 60, 0);
    write_stroll("stroll.csv", USUAL_STROLL);
    succeeds("calibrate", "t.csv", "-o", "user.json");
    assert_holds(succeeds("solve", "stroll.csv", "--calibration", "user.json", "-o", "out.bvh"),
                 "left_foot tracker was never tracked");
    cr_assert_null(strstr(succeeds("solve", "t.csv", "--calibration", "user.json", "-o", "out.bvh"), "never tracked"));
}
