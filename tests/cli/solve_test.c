// limber solve, and the care that it takes of its output.
#include "cli/solved.h"

#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define HEADER "time,device,px,py,pz,qx,qy,qz,qw\n"

SCRATCH_SUITE(solve);

Test(solve, writes_the_same_motion_in_every_format) {
    static const char *const outputs[] = {"a.bvh", "a.vrma", "a.glb", "a b \xC3\xA9.VRM"};
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "--output=a.json");
    for (size_t i = 0; i < 4; i++) {
        assert_holds(succeeds("solve", "take.csv", "-o", outputs[i]), "Solved 121 frames (2.0 s of motion)");
        cr_assert_eq(count_keys(outputs[i]), 121);
        succeeds("compare", "a.json", outputs[i], "--by=worst", "--tolerance=0.1");
    }
    cr_assert_eq(count_files(), 6);
}

Test(solve, puts_the_wrists_where_the_recording_has_them) {
    write_stroll("take.csv", USUAL_STROLL);
    assert_holds(succeeds("solve", "take.csv", "--hand-pose", "wrist", "--scale", "none", "-o", "a.json"),
                 "or more in 0 frames");
    char *json = read_file("a.json", NULL);
    char *cursor = strchr(strstr(json, "\"leftHand\""), '[');
    const double expected[] = {-0.25, 1.15, -0.2};
    for (int axis = 0; axis < 3; axis++)
        assert_near(strtod(cursor + 1, &cursor), expected[axis], 5 * MM);
    free(json);
}

Test(solve, options_are_preferences_and_the_last_wins) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "plain.bvh");
    succeeds("solve", "take.csv", "-o", "options.bvh", "--hand-pose=palm", "--scale", "none");
    succeeds("solve", "take.csv", "-o", "set.bvh", "--scale=armspan", "--set", "hands.pose=palm",
             "--set=scale.mode=none");
    cr_assert(same_files("options.bvh", "set.bvh"));
    cr_assert(!same_files("options.bvh", "plain.bvh"));
    refuses("the nearest is \"body.yaw.rate\"", "solve", "take.csv", "-o", "a.bvh", "--set", "body.yaw.rat=1");
    refuses("--set takes NAME=VALUE", "solve", "take.csv", "-o", "a.bvh", "--set", "body.yaw.rate");
    refuses("grip|palm|wrist|aim", "solve", "take.csv", "-o", "a.bvh", "--hand-pose", "raw");
}

Test(solve, a_motion_file_serves_as_a_recording) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "--scale=none", "-o", "first.bvh");
    cr_assert_eq(rename("first.bvh", "no_extension"), 0);
    succeeds("solve", "no_extension", "--scale=none", "-o", "second.glb");
    const char *json = succeeds("compare", "no_extension", "second.glb", "--json");
    static const char *const tracked[] = {"head", "leftHand", "rightHand"};
    for (size_t i = 0; i < 3; i++) {
        assert_below(json_number(json, tracked[i], "position_cm", "worst"), 0.5);
        assert_below(json_number(json, tracked[i], "rotation_degrees", "worst"), 0.5);
    }
}

Test(solve, counts_misses) {
    write_file("take.csv", HEADER "0,head,0,1.6,0,0,0,0,1\n0,left_hand,-3,1.4,0,0,0,0,1\n");
    assert_holds(succeeds("solve", "take.csv", "-o", "a.bvh"), "or more in 1 frames (100.0%)");
}

Test(solve, writes_the_frames_before_the_head_is_found) {
    write_stroll("take.csv", (stroll){.rate = 60, .seconds = 1, .headless_frames = 10});
    assert_holds(succeeds("solve", "take.csv", "-o", "a.bvh"), "The head was not tracked in 10 frames");
    cr_assert_eq(count_keys("a.bvh"), 61);
}

Test(solve, a_failure_names_its_cause_and_leaves_the_old_output) {
    write_stroll("take.csv", USUAL_STROLL);
    write_stroll("headless.csv", (stroll){.rate = 60, .seconds = 1, .headless_frames = 100});
    write_file("bad.csv", HEADER "0,head,0,1.6,0,0,0,0,1\n1,head,0,tall,0,0,0,0,1\n");
    write_file("a.bvh", "old");
    write_file("old", "old");
    refuses("headless.csv: the head is never tracked", "solve", "headless.csv", "-o", "a.bvh");
    refuses("bad.csv: line 3", "solve", "bad.csv", "-o", "a.bvh");
    refuses("missing.csv: cannot open", "solve", "missing.csv", "-o", "a.bvh");
    refuses("missing.vrm", "solve", "--avatar", "missing.vrm", "take.csv", "-o", "a.bvh");
    refuses("is a folder", "solve", ".", "-o", "a.bvh");
    refuses("a.fbx: the output's name must end in", "solve", "take.csv", "-o", "a.fbx");
    refuses("nowhere/a.bvh: cannot write", "solve", "take.csv", "-o", "nowhere/a.bvh");
    refuses("needs an output", "solve", "take.csv");
    cr_assert(same_files("a.bvh", "old"));
    cr_assert_eq(count_files(), 5);
}

Test(solve, never_overwrites_an_input) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "avatar.glb");
    succeeds("solve", "take.csv", "-o", "copy.glb");
    cr_assert_eq(symlink("avatar.glb", "link.glb"), 0);
    refuses("is also an input", "solve", "--avatar", "avatar.glb", "take.csv", "-o", "./avatar.glb");
    refuses("is also an input", "solve", "avatar.glb", "-o", "link.glb");
    cr_assert(same_files("avatar.glb", "copy.glb"));
}

Test(solve, a_disk_that_refuses_leaves_nothing) {
    write_stroll("take.csv", USUAL_STROLL);
    cr_assert_eq(setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096}), 0);
    refuses("a.glb: cannot write", "solve", "take.csv", "-o", "a.glb");
    refuses("a.json: cannot write", "solve", "take.csv", "-o", "a.json");
    cr_assert_eq(count_files(), 1);
}

// On Linux an unfinished output has no name, and shows only among its writer's open files.
static bool has_begun_output(pid_t process) {
    char folder[PATH_MAX], link[64];
    cr_assert(getcwd(folder, sizeof folder));
    for (int descriptor = STDERR_FILENO + 1; descriptor < 64; descriptor++) {
        char target[PATH_MAX] = "";
        (void)snprintf(link, sizeof link, "/proc/%d/fd/%d", (int)process, descriptor);
        if (readlink(link, target, sizeof target - 1) > 0 && strstr(target, folder) && strstr(target, "(deleted)"))
            return true;
    }
    return count_files() == 2;
}

// The recording comes through a pipe that stays open, so the program is still at work when it is stopped.
static void assert_stopping_leaves_nothing(int signal_number) {
    cr_assert_eq(mkfifo("take.csv", 0600), 0);
    pid_t process = start_program(WORDS("solve", "take.csv", "-o", "a.json"));
    FILE *pipe = fopen("take.csv", "w");
    (void)fputs(HEADER, pipe);
    for (int frame = 0; frame < 10000; frame++) // Far more than a pipe holds.
        (void)fprintf(pipe, "%f,head,0,1.6,0,0,0,0,1\n", frame / 60.0);
    (void)fflush(pipe);
    cr_assert(has_begun_output(process));
    cr_assert_eq(kill(process, signal_number), 0);
    cr_assert_eq(finish_program(process).status, 128 + signal_number);
    cr_assert_eq(count_files(), 1);
    (void)fclose(pipe);
}

Test(solve, an_interruption_leaves_nothing) {
    cr_assert(signal(SIGINT, SIG_DFL) != SIG_ERR); // A shell's background jobs ignore it.
    assert_stopping_leaves_nothing(SIGINT);
}

#ifdef __linux__
Test(solve, a_killed_run_leaves_nothing) {
    assert_stopping_leaves_nothing(SIGKILL);
}
#endif

Test(solve, the_mannequin_reaches_the_wrists_of_real_replays) {
    const char *const replays[] = {"data/recordings/beatsaber_short.bsor", "data/recordings/beatsaber_normal.bsor",
                                   "data/recordings/beatsaber_expert.bsor"};
    for (size_t i = 0; i < sizeof replays / sizeof *replays; i++) {
        const char *misses = strstr(succeeds("solve", shared_file(replays[i]), "-o", "a.bvh"), "A hand missed");
        cr_assert_not_null(misses);
        assert_below(strtod(strchr(misses, '(') + 1, NULL), 0.5);
    }
}

Test(solve, a_beat_saber_replay_plays_on_a_vrm) {
    cr_assert_eq(symlink(shared_file("data/avatars/vrm0_robot.vrm"), "robot.vrm"), 0);
    const char *summary =
        succeeds("solve", "--avatar", "robot.vrm", shared_file("data/recordings/beatsaber_expert.bsor"), "-o", "a.glb");
    long frames = strtol(summary + strlen("Solved "), NULL, 10);
    cr_assert_gt(frames, 27000);
    cr_assert_eq(count_keys("a.glb"), frames);
}
