// The calibration that limber solve finds in a whole recording, and the options that choose another.
#include "cli/solved.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

SCRATCH_SUITE(first_pass);

enum { RATE = 30 };

// A user keeps to one of these for a while. The mannequin's hips are at 0.96 m when it stands.
typedef struct spell {
    double seconds, eye_height;
    double drop; // Of all but the feet.
    bool is_posed;
} spell;

static void write_frame(FILE *file, double time, const spell *spell, bool has_trackers) {
    double size = spell->eye_height / 1.6, out = spell->is_posed ? 0.72 : 0.2, ahead = spell->is_posed ? 0.09 : -0.2;
    double hands = spell->is_posed ? 1.4 : 1.2;
    const struct {
        const char *name;
        double x, y, z;
    } devices[] = {{"head", 0, 1.6, 0},
                   {"left_hand", -out, hands, ahead},
                   {"right_hand", out, hands, ahead},
                   {"A", 0, 1, -0.04},
                   {"B", -0.1, 0.1, 0},
                   {"C", 0.1, 0.1, 0}};
    for (int i = 0; i < (has_trackers ? 6 : 3); i++)
        (void)fprintf(file, "%.4f,%s,%.4f,%.4f,%.4f,0,0,0,1\n", time, devices[i].name,
                      size * devices[i].x + 0.01 * sin(time), size * devices[i].y - (i < 4 ? spell->drop : 0),
                      size * devices[i].z);
}

// The spells end with one of no length.
static void write_take(const char *path, bool has_trackers, const spell *spells) {
    FILE *file = fopen(path, "w");
    cr_assert_not_null(file);
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw\n", file);
    for (int frame = 0; spells->seconds > 0; spells++)
        for (int i = 0; i < spells->seconds * RATE; i++)
            write_frame(file, (double)frame++ / RATE, spells, has_trackers);
    cr_assert_eq(fclose(file), 0);
}

static const spell crouch_then_pose[] = {{2, 1.6, 0.4, false}, {1, 1.6, 0, false}, {3, 1.6, 0, true}, {0, 0, 0, 0}};

#define solve(...) succeeds("solve", "--hand-pose", "wrist", "-o", "out.json", __VA_ARGS__)

static double hips_at(int seconds) {
    return solved_vector("out.json", seconds * RATE, "hips", "position").y;
}

Test(first_pass, a_size_that_shows_late_counts_from_the_first_frame) {
    write_take("take.csv", false, crouch_then_pose);
    solve("take.csv");
    assert_below(hips_at(0), 0.75);
    assert_near(hips_at(5), 0.96, 0.02);
    solve("take.csv", "--as-live");
    assert_near(hips_at(0), 0.96, 0.02);
    assert_near(hips_at(5), 0.96, 0.02);
}

Test(first_pass, so_do_trackers) {
    write_take("take.csv", true, crouch_then_pose);
    assert_holds(solve("take.csv"), "Calibrated from the pose 3.");
    assert_near(hips_at(0), 0.56, 0.01);
}

Test(first_pass, a_saved_record_is_said_to_be_stale_only_if_it_is) {
    write_take("pose.csv", true, (spell[]){{1, 1.6, 0, true}, {0, 0, 0, 0}});
    succeeds("calibrate", "--hand-pose", "wrist", "pose.csv", "-o", "user.json");
    write_take("take.csv", true, (spell[]){{6, 1.6, 0, false}, {0, 0, 0, 0}});
    cr_assert_null(strstr(solve("take.csv", "--calibration", "user.json"), "stale"));

    char *text = read_file("take.csv", NULL);
    for (char *row = text; (row = strstr(row, ",B,")); row++) {
        char *rotation = strstr(row, "0,0,0,1\n");
        rotation[2] = '1'; // Half a turn about the vertical.
        rotation[6] = '0';
    }
    write_file("take.csv", text);
    free(text);
    assert_holds(solve("take.csv", "--calibration", "user.json"), "The saved calibration is stale");
    assert_holds(solve("take.csv", "--calibration", "user.json", "--as-live"), "left_foot tracker had slipped");
}

Test(first_pass, each_of_two_users_has_their_own_size) {
    const double heights[] = {1.35, 1.85};
    for (int first = 0; first < 2; first++) {
        write_take("take.csv", false,
                   (spell[]){{10, heights[first], 0, true}, {20, heights[1 - first], 0, true}, {0, 0, 0, 0}});
        solve("take.csv");
        assert_near(hips_at(0), 0.96, 0.02);
        assert_near(hips_at(20), 0.96, 0.02);
    }
}

Test(first_pass, a_user_who_is_said_to_sit_still_gets_a_sitting_avatar) {
    write_take("take.csv", false, (spell[]){{2, 1.6, 0.42, false}, {0, 0, 0, 0}});
    solve("take.csv", "--set", "body.posture=sitting");
    assert_below(hips_at(1), 0.7);
}

Test(first_pass, a_moment_can_be_named) {
    write_take("take.csv", true, crouch_then_pose);
    assert_holds(solve("take.csv", "--calibrate-at", "2.5"), "Calibrated from the pose 2.5 s in");
    assert_near(hips_at(0), 0.56, 0.01);
    assert_holds(solve("take.csv", "--calibrate-at", "2.5", "--as-live"), "Calibrated from the pose 2.5 s in");
    assert_holds(succeeds("calibrate", "take.csv", "--calibrate-at", "5"), "T-pose, 5.0 s in");
    succeeds("render", "take.csv", "--calibrate-at", "5", "-o", "out.png");

    refuses("--calibrate-at must be from 0 to 5.96", "solve", "take.csv", "--calibrate-at", "7", "-o", "out.bvh");
    refuses("--calibrate-at must be", "solve", "take.csv", "--calibrate-at", "7", "--as-live", "-o", "out.bvh");
    refuses("Stand up straight", "solve", "take.csv", "--calibrate-at", "1", "--height", "1.71", "-o", "out.bvh");
}

Test(first_pass, a_pipe_solves_as_a_file_does) {
    write_take("take.csv", true, crouch_then_pose);
    solve("take.csv", "--calibrate-at", "3.5");
    cr_assert_eq(mkfifo("pipe.csv", 0600), 0);
    pid_t process =
        start_program(WORDS("solve", "--hand-pose", "wrist", "pipe.csv", "--calibrate-at", "3.5", "-o", "piped.json"));
    char *text = read_file("take.csv", NULL);
    write_file("pipe.csv", text);
    free(text);
    expect_success(finish_program(process));
    cr_assert(same_files("out.json", "piped.json"));
}
