// limber live, record and devices, with files and with the fake runtimes.
#include "cli/harness.h"
#include "source/rehearsal.h"
#include "vmc/receiver.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <termios.h>
#include <time.h>
#include <unistd.h>

#define PATIENCE 30.0 // Seconds. Only a failing test waits so long.
#define OPENVR "--source", "openvr", "--openvr-library", FAKE_LIBRARY
#define KEPT_CALIBRATION "../limber/calibration.json"
#define KEPT_SETTINGS "../limber/settings.json"
#define TO_INBOX "--vmc", inbox.address, "--vmc-mannequin"

static int mannequin_bones;
static receiver inbox;
static received_frame frame;

// No test may reach a runtime that the machine really has.
static void start(void) {
    enter_scratch();
    cr_assert(freopen("/dev/null", "r", stdin));
    inbox = receiver_open(0);
    limber_rig *rig = NULL;
    assert_ok(limber_rig_create_mannequin(NULL, &rig, &error));
    mannequin_bones = body_bones(rig);
    limber_rig_destroy(rig);
    write_dance_csv("dance.csv", POSING_FRAMES); // The fakes then hold the T-pose, however slow the machine is.
    setenv("XR_RUNTIME_JSON", FAKE_MANIFEST, 1);
    setenv(STAGE_RECORDING_VARIABLE, "dance.csv", 1);
    setenv(STAGE_DOWN_VARIABLE, "down", 1);
    char folder[256];
    cr_assert(chdir("..") == 0 && getcwd(folder, sizeof folder) && chdir("work") == 0);
    setenv("XDG_CONFIG_HOME", folder, 1); // Nor the user's own calibration.
    setenv("TMPDIR", folder, 1);
}

TestSuite(live, .init = start, .fini = leave_scratch, .timeout = 4 * PATIENCE);

static bool receive(double seconds) {
    return receive_frame(&inbox, mannequin_bones, seconds, &frame);
}

static void drain(void) {
    while (receive(0))
        continue;
}

static void receive_until(int field, int32_t value) {
    do
        cr_assert(receive(PATIENCE) && frame.time < PATIENCE);
    while (frame.status[field] != value);
}

static void wait_for_text(const char *path, const char *part) {
    for (int tries = 0; tries < 100 * PATIENCE; tries++) {
        char *text = access(path, F_OK) == 0 ? read_file(path, NULL) : NULL;
        bool has_it = text && strstr(text, part);
        free(text);
        if (has_it)
            return;
        nanosleep(&(struct timespec){.tv_nsec = 10000000}, NULL);
    }
    cr_assert_fail("%s never held \"%s\"", path, part);
}

static const char *stop(pid_t process, int signal_number) {
    kill(process, signal_number);
    return expect_success(finish_program(process));
}

static double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

// ---- live ----

// Short, so that the socket holds every packet however late the test reads them.
Test(live, every_frame_of_a_file_is_sent_from_the_first_no_sooner_than_its_time) {
    write_stroll("stroll.csv", (stroll){.rate = 20, .seconds = 1, .shift = 2, .headless_frames = 2});
    double start = seconds_now();
    assert_holds(succeeds("live", "--source", "stroll.csv", TO_INBOX), "and sent 21 to 127.0.0.1");
    assert_above(seconds_now() - start, 1);
    for (int i = 0; i <= 20; i++) {
        cr_assert(receive(PATIENCE));
        assert_near(frame.time, i / 20.0, 1e-5);
        cr_assert_eq(frame.status[3], i >= 2);
    }
    vec3 hips = received(&frame, "Hips").position;
    cr_assert(hips.x > 1.8f && hips.z > 0.25f, "the hips are at %g, %g", hips.x, hips.z);
    cr_assert_not(receive(0));

    succeeds("live", "--source", "stroll.csv", TO_INBOX, "--mirror", "--speed=100", "--vmc-bones=normalised");
    for (int i = 0; i <= 20; i++)
        cr_assert(receive(PATIENCE));
    assert_below(distance(received(&frame, "Hips").position, (vec3){-hips.x, hips.y, hips.z}), 0.1 * MM);
}

Test(live, the_mannequins_bone_lengths_are_sent_only_when_asked_for) {
    write_stroll("stroll.csv", (stroll){.rate = 20, .seconds = 1});
    refuses("give --avatar the file that the receiver shows, or --vmc-mannequin", "live", "--source=stroll.csv",
            "--vmc", inbox.address);
    succeeds("solve", "stroll.csv", "-o", "me.glb");
    refuses("either --avatar or --vmc-mannequin", "live", "--source=stroll.csv", "--avatar=me.glb", TO_INBOX);
    cr_assert_not(receive(0));
    succeeds("live", "--source=stroll.csv", "--speed=100", "--avatar=me.glb", "--vmc", inbox.address);
    cr_assert(receive(PATIENCE));
}

Test(live, it_calibrates_as_it_sends_and_can_keep_the_tracking_and_the_calibration) {
    pid_t process = start_program(
        WORDS("live", OPENVR, TO_INBOX, "--rate=30", "--record", "take.csv", "--save-calibration", "me.json"));
    cr_assert(receive(PATIENCE) && frame.time == 0 && frame.status[1] != 3);
    receive_until(1, 3);
    wait_for_text("../out", "tracked: head hands hips feet");
    const char *said = stop(process, SIGINT);
    assert_holds(said, "uncalibrated: hips left_foot LHR-7 | tracked: head hands");
    assert_holds(said, "Wrote take.csv");
    assert_holds(succeeds("calibrate", "take.csv"), "LHR-7                right_foot");
    assert_holds(succeeds("live", "--source", "take.csv", "--calibration", "me.json", TO_INBOX, "--seconds=0.1"),
                 "0:00 tracked: head hands hips feet");
}

static int open_keyboard(void) {
    int keyboard = posix_openpt(O_RDWR | O_NOCTTY);
    cr_assert(keyboard >= 0 && grantpt(keyboard) == 0 && unlockpt(keyboard) == 0);
    cr_assert_eq(dup2(open(ptsname(keyboard), O_RDONLY | O_NOCTTY), STDIN_FILENO), STDIN_FILENO);
    return keyboard;
}

Test(live, enter_calibrates_again) {
    int keyboard = open_keyboard();
    pid_t process = start_program(WORDS("live", OPENVR, TO_INBOX, "--rate=30"));
    receive_until(1, 3);
    float pressed = frame.time;
    cr_assert_eq(write(keyboard, "\n", 1), 1);
    receive_until(1, 2);
    assert_above(frame.time, pressed + 2.99);
    receive_until(1, 3);
    assert_holds(stop(process, SIGINT), "Enter calibrates again");
}

// Someone who stands with both arms out in front, or hanging, and whose wrist poses are rolled outward by `roll`.
static void write_reach(const char *path, float pitch, float roll) {
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file);
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1\n", file);
    for (int side = -1; side <= 1; side += 2) {
        quat arm = quat_about(VEC3_RIGHT, pitch), q = quat_mul(arm, quat_about(VEC3_FORWARD, (float)side * roll));
        vec3 p = vec3_add((vec3){0.18f * (float)side, 1.38f, 0.08f}, quat_rotate(arm, (vec3){0, 0, -0.53f}));
        (void)fprintf(file, "0,%s_hand,%f,%f,%f,%f,%f,%f,%f\n", side < 0 ? "left" : "right", p.x, p.y, p.z, q.x, q.y,
                      q.z, q.w);
    }
    cr_assert_eq(fclose(file), 0);
}

// In Unity's axes, from normalised bones.
static transform received_hand(const char *side) {
    static const char *const spine[] = {"Hips", "Spine", "Chest", "UpperChest"};
    static const char *const arm[] = {"Shoulder", "UpperArm", "LowerArm", "Hand"};
    transform hand = TRANSFORM_IDENTITY;
    for (int i = 0; i < 8; i++) {
        char name[32];
        (void)snprintf(name, sizeof name, "%s%s", i < 4 ? "" : side, i < 4 ? spine[i] : arm[i - 4]);
        hand = transform_mul(hand, received(&frame, name));
    }
    return hand;
}

// How far the hand is turned from flat, with its fingers ahead.
static double degrees_from_flat(const char *side) {
    return degrees_between(received_hand(side).rotation,
                           quat_about(VEC3_UP, (*side == 'L' ? 90.0f : -90.0f) * DEGREES));
}

#define REACHING "live", "--source=openxr", TO_INBOX, "--rate=20", "--vmc-bones=normalised"

Test(live, g_captures_the_grip_offset_and_it_is_kept) {
    write_reach("dance.csv", 0, 40 * DEGREES);
    int keyboard = open_keyboard();
    pid_t process = start_program(WORDS(REACHING));
    cr_assert(receive(PATIENCE));
    assert_near(degrees_from_flat("Left"), 40, 1);
    cr_assert_eq(write(keyboard, "g", 1), 1);
    wait_for_text("../out", "The angle of your hands is captured");
    do
        cr_assert(receive(PATIENCE));
    while (degrees_from_flat("Left") > 30 && frame.time < PATIENCE);
    assert_below(fmax(degrees_from_flat("Left"), degrees_from_flat("Right")), 6);
    stop(process, SIGINT);
    struct termios modes;
    cr_assert(tcgetattr(STDIN_FILENO, &modes) == 0 && modes.c_lflag & ICANON);

    drain();
    assert_holds(succeeds(REACHING, "--seconds=0.1"), "Using the settings in");
    cr_assert(receive(PATIENCE));
    assert_below(fmax(degrees_from_flat("Left"), degrees_from_flat("Right")), 6);
}

// Someone who holds both arms out, and after the countdown circles their hands once a second, on a cone of this angle.
// Each device is 5 cm from its wrist, which `sway` moves from side to side.
static void write_circling(const char *path, float cone, float sway) {
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file);
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw\n", file);
    for (int i = 0; i <= 14 * 20; i++) {
        float time = (float)i / 20, phase = 2 * PI * time, amount = time > 6 ? 1 : 0;
        quat q = quat_about((vec3){cosf(phase), sinf(phase), 0}, amount * cone);
        (void)fprintf(file, "%f,head,0,1.6,0,0,0,0,1\n", time);
        for (int side = -1; side <= 1; side += 2) {
            vec3 wrist = {0.18f * (float)side + amount * sway * sinf(phase / 3), 1.38f, -0.42f};
            vec3 p = vec3_add(wrist, quat_rotate(q, (vec3){0, 0.03f, -0.04f}));
            (void)fprintf(file, "%f,%s_hand,%f,%f,%f,%f,%f,%f,%f\n", time, side < 0 ? "left" : "right", p.x, p.y, p.z,
                          q.x, q.y, q.z, q.w);
        }
    }
    cr_assert_eq(fclose(file), 0);
}

// Plays that with G pressed before the first frame. Returns how far the left wrist goes in half of the last circle.
static double play_circling(float cone, float sway, const char *outcome) {
    write_circling("circling.csv", cone, sway);
    int keyboard = open_keyboard();
    cr_assert_eq(write(keyboard, "g", 1), 1);
    pid_t process = start_program(WORDS("live", "--source=circling.csv", "--speed=10", "--hand-pose=wrist",
                                        "--own-hands=both", TO_INBOX, "--vmc-bones=normalised"));
    vec3 wrists[2];
    for (int i = 0; i < 2; i++) {
        do
            cr_assert(receive(PATIENCE));
        while (frame.time < 13.49f + 0.5f * (float)i);
        wrists[i] = received_hand("Left").position;
    }
    assert_holds(expect_success(finish_program(process)), outcome);
    return distance(wrists[0], wrists[1]);
}

Test(live, circling_the_hands_captures_where_the_wrists_are) {
    assert_below(play_circling(25 * DEGREES, 0, "The position of your wrists is captured"), 2 * MM);
}

Test(live, wrists_are_not_captured_from_small_circles_or_from_arms_that_move) {
    assert_above(play_circling(8 * DEGREES, 0, "The position of your wrists is unchanged"), 5 * MM);
    play_circling(25 * DEGREES, 0.06f, "The position of your wrists is unchanged");
}

Test(live, a_grip_is_not_captured_from_hanging_arms) {
    write_reach("dance.csv", -85 * DEGREES, 0);
    int keyboard = open_keyboard();
    pid_t process = start_program(WORDS(REACHING));
    cr_assert(receive(PATIENCE) && write(keyboard, "G", 1) == 1);
    wait_for_text("../out", "The grip offset is unchanged");
    stop(process, SIGINT);
    cr_assert_neq(access(KEPT_SETTINGS, F_OK), 0);
}

Test(live, an_avatar_alone_is_sent_to_the_usual_port_and_the_calibration_serves_both_runtimes) {
    inbox = receiver_open(39539);
    write_stroll("stroll.csv", (stroll){.rate = 20, .seconds = 1});
    succeeds("solve", "stroll.csv", "-o", "me.glb");
    succeeds("live", "--avatar=me.glb", "--source=dance.csv", "--speed=100");
    cr_assert_neq(access(KEPT_CALIBRATION, F_OK), 0, "a file's performer was taken for the user");
    const char *const *const runs[] = {WORDS("live", "--avatar", "me.glb"), WORDS("live", "--avatar=me.glb", OPENVR)};
    for (int first = 0; first < 2; first++) {
        unlink(KEPT_CALIBRATION);
        drain();
        pid_t process = start_program(runs[first]);
        receive_until(1, 3);
        receive_until(1, 3); // It saves between two frames.
        wait_for_text(KEPT_CALIBRATION, first == 0 ? "vive_trackerLHR-7" : "\"LHR-7");
        kill(process, SIGKILL); // As when its window is closed.
        finish_program(process);
        drain();
        process = start_program(runs[!first]);
        cr_assert(receive(PATIENCE) && frame.time == 0 && frame.status[1] == 3);
        assert_holds(stop(process, SIGINT), "0:00 tracked: head hands hips feet");
    }
}

Test(live, a_kept_file_that_cannot_be_read_is_left_alone_and_the_stream_goes_on) {
    cr_assert_eq(mkdir("../limber", 0700), 0);
    write_file(KEPT_CALIBRATION, "{damaged");
    write_file(KEPT_SETTINGS, "{damaged");
    write_file("damaged", "{damaged");
    pid_t process = start_program(WORDS("live", OPENVR, TO_INBOX, "--rate=30"));
    receive_until(1, 3);
    assert_holds(stop(process, SIGINT), "That file is left as it is");
    cr_assert(same_files(KEPT_CALIBRATION, "damaged") && same_files(KEPT_SETTINGS, "damaged"));
}

Test(live, fingers_are_sent_only_if_the_source_gives_them_and_the_face_never) {
    const struct {
        const char *source, *choice;
        int count;
    } cases[] = {{"dance.csv", "auto", 0}, {"openxr", "auto", 30}, {"dance.csv", "always", 30}, {"openxr", "never", 0}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        succeeds("live", "--source", cases[i].source, "--vmc-fingers", cases[i].choice, TO_INBOX, "--seconds=0.1");
        cr_assert(receive(0));
        do
            cr_assert_eq(frame.bone_count, mannequin_bones + cases[i].count);
        while (receive(0));
    }
}

Test(live, an_owned_hand_that_is_out_of_reach_is_sent_where_it_is) {
    write_file("far.csv", "time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1\n0,left_hand,-1.2,1.4,0,0,0,0,1\n");
    float forearm[2];
    for (int is_owned = 0; is_owned < 2; is_owned++) {
        succeeds("live", "--source=far.csv", TO_INBOX, is_owned ? "--own-hands=left" : "--own-hands=right");
        cr_assert(receive(0));
        forearm[is_owned] = vec3_length(received(&frame, "LeftHand").position);
    }
    assert_above(forearm[1], forearm[0] + 0.15);
}

Test(live, it_goes_on_when_its_log_is_no_longer_read) {
    write_stroll("stroll.csv", (stroll){.rate = 20, .seconds = 1});
    int ends[2];
    cr_assert(pipe(ends) == 0 && close(ends[0]) == 0);
    pid_t process = fork();
    if (process == 0) {
        (void)signal(SIGPIPE, SIG_DFL);
        if (dup2(ends[1], STDOUT_FILENO) >= 0 && freopen("../err", "w", stderr))
            execl(PROGRAM, PROGRAM, "live", "--source=stroll.csv", "--speed=100", TO_INBOX, NULL);
        _exit(127);
    }
    write_file("../out", "");
    expect_refusal(finish_program(process), "cannot write to the standard output");
    for (int i = 0; i <= 20; i++)
        cr_assert(receive(PATIENCE));
}

Test(live, a_calibration_that_could_not_be_saved_is_refused_before_the_stream) {
    write_file("settings.json", "{}");
    refuses("cannot write", "live", OPENVR, TO_INBOX, "--seconds=1", "--save-calibration=no/me.json");
    refuses("is also an input", "live", OPENVR, TO_INBOX, "--seconds=1", "--settings=settings.json",
            "--save-calibration=settings.json");
    refuses("there is no file", "live", "--source=nothing", "--save-calibration=me.json");
    cr_assert(!receive(0) && count_files() == 2);
}

static void check_restart(pid_t process) {
    receive_until(3, 1);
    write_file("down", "");
    receive_until(3, 0);
    wait_for_text("../out", "waiting for the runtime");
    unlink("down");
    receive_until(3, 1);
    assert_holds(stop(process, SIGTERM), "Solved ");
}

Test(live, it_outlasts_a_restart_of_openxr) {
    check_restart(start_program(WORDS("live", "--source", "openxr", TO_INBOX, "--rate=10")));
}

Test(live, it_outlasts_a_restart_of_openvr) {
    check_restart(start_program(WORDS("live", OPENVR, TO_INBOX, "--rate=10")));
}

Test(live, what_is_wrong_is_named) {
    refuses("needs the avatar", "live", "--source", "dance.csv");
    static const char *const addresses[] = {"127.0.0.1",   "127.0.0.1:",      ":5",
                                            "127.0.0.1:0", "127.0.0.1:65536", "127.0.0.1:5x"};
    for (size_t i = 0; i < COUNT_OF(addresses); i++)
        refuses("such as 127.0.0.1:39539", "live", "--source", "dance.csv", "--vmc", addresses[i]);
    refuses("takes openxr, openvr or a recording", "live", "--source", "steamvr", TO_INBOX);
    refuses("--speed is for files", "live", OPENVR, "--speed=2", TO_INBOX);
    refuses("is also an input", "live", "--source", "dance.csv", "--record", "dance.csv");
    write_file("bad.csv", "time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1,0,0,0,0,1\n0.01,head,x,1,0,0,0,0,1\n");
    refuses("bad.csv: line 3, column 3", "live", "--source", "bad.csv", TO_INBOX);
    write_file("bad.csv", "time,device,px,py,pz,qx,qy,qz,qw\n0,LHR-1,0,1,0,0,0,0,1\n");
    refuses("the head is never tracked", "live", "--source", "bad.csv", TO_INBOX);
}

Test(live, with_no_runtime_each_command_says_what_to_start_and_spoils_no_file) {
    write_file("take.csv", "older");
    write_file("down", "");
    refuses("SteamVR is not running: start it", "record", OPENVR, "-o", "take.csv");
    refuses("start SteamVR or Monado", "live", "--source", "openxr", "--record", "take.csv");
    setenv("XR_RUNTIME_JSON", "nothing.json", 1);
    refuses("limber: no OpenXR runtime was found: install", "devices", "--source", "openxr");
    refuses("OpenVR: SteamVR is not running", "devices", "--openvr-library", FAKE_LIBRARY);
    wait_for_text("take.csv", "older");
    cr_assert_eq(count_files(), 3);
}

// ---- record ----

Test(live, a_recording_of_a_recording_is_the_same_file) {
    assert_holds(succeeds("record", "--source", "dance.csv", "--speed=1000", "-o", "copy.csv"), "Recorded 180 frames");
    cr_assert(same_files("dance.csv", "copy.csv"));
}

Test(live, a_motion_file_is_recorded_as_the_grips_that_solve_expects) {
    write_stroll("stroll.csv", USUAL_STROLL);
    succeeds("solve", "stroll.csv", "-o", "stroll.bvh");
    succeeds("record", "--source", "stroll.bvh", "--speed=1000", "-o", "take.csv");
    succeeds("solve", "stroll.bvh", "-o", "a.json");
    succeeds("solve", "take.csv", "-o", "b.json");
    char *a = read_file("a.json", NULL), *b = read_file("b.json", NULL);
    const char *hands[] = {strstr(a, "\"leftHand\""), strstr(b, "\"leftHand\"")};
    for (int axis = 0; axis < 3; axis++) {
        double numbers[2];
        for (int i = 0; i < 2; i++)
            numbers[i] = strtod(strpbrk(hands[i], "-0123456789"), (char **)&hands[i]);
        assert_near(numbers[0], numbers[1], 0.2 * MM);
    }
    free(a);
    free(b);
}

Test(live, a_recording_that_is_killed_has_every_frame_that_was_sent_before_the_last) {
    pid_t process = start_program(WORDS("live", "--source", "openxr", TO_INBOX, "--rate=30", "--record", "take.csv"));
    int sent = 0;
    while (sent < 20)
        sent += receive(PATIENCE);
    kill(process, SIGKILL);
    cr_assert_eq(finish_program(process).status, 128 + SIGKILL);
    while (receive(0))
        sent++;
    assert_above(strtod(succeeds("solve", "take.csv", "-o", "take.bvh") + strlen("Solved"), NULL), sent - 1.5);
}

Test(live, record_writes_as_it_goes_and_stops_on_ctrl_c) {
    pid_t process = start_program(WORDS("record", OPENVR, "-o", "take.csv"));
    wait_for_text("take.csv", "\n0.2");
    assert_holds(stop(process, SIGINT), "Wrote take.csv");
    assert_holds(succeeds("devices", "--source", "take.csv"), "shows 6 devices");
}

Test(live, a_full_disk_keeps_what_was_recorded) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, limit.rlim_max});
    outcome recorded = limber("record", "--source", "dance.csv", "--speed=1000", "-o", "take.csv");
    setrlimit(RLIMIT_FSIZE, &limit);
    expect_refusal(recorded, "it holds the first 0.");
    assert_holds(succeeds("solve", "take.csv", "-o", "take.bvh"), "Solved 4");
}

Test(live, a_full_disk_or_a_kill_leaves_an_older_recording_as_it_was) {
    write_file("take.csv", "older");
    write_file("older", "older");
    struct rlimit limit = {0};
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){20000, limit.rlim_max});
    outcome recorded = limber("record", "--source", "dance.csv", "--speed=1000", "-o", "take.csv");
    setrlimit(RLIMIT_FSIZE, &limit);
    expect_refusal(recorded, "take.partial-1.csv holds the first 0.");
    pid_t process = start_program(WORDS("record", OPENVR, "-o", "take.csv"));
    wait_for_text("take.partial-2.csv", "\n0.1");
    kill(process, SIGKILL);
    finish_program(process);
    cr_assert(same_files("take.csv", "older"));

    int files = count_files();
    succeeds("record", "--source", "dance.csv", "--speed=1000", "-o", "take.csv");
    cr_assert(count_files() == files && !same_files("take.csv", "older"));
}

// ---- devices ----

Test(live, steamvrs_trackers_are_joined_to_an_openxr_that_has_none) {
    setenv("LIMBER_FAKE_LACKING", "XR_HTCX_vive_tracker_interaction", 1);
    assert_holds(succeeds("devices"), "openxr shows 3 devices");

    // Its library is found from the file in which SteamVR says where it is.
    static const char *const folders[] = {"../openvr", "Steam VR", "Steam VR/bin", "Steam VR/bin/linux64"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        cr_assert_eq(mkdir(folders[i], 0700), 0);
    cr_assert_eq(symlink(FAKE_LIBRARY, "Steam VR/bin/linux64/libopenvr_api.so"), 0);
    write_file("../openvr/openvrpaths.vrpath", "{\"log\": [\"runtime\"], \"runtime\": [\".\\/Steam VR\", \"old\"]}");
    const char *said = succeeds("devices");
    assert_holds(said, "openxr shows 6 devices");
    assert_holds(said, "its trackers are joined");
    assert_holds(succeeds("devices", "--source=openxr"), "openxr shows 3 devices");
}

Test(live, steamvr_is_reached_through_openvr_so_that_a_running_game_stays) {
    setenv("LIMBER_FAKE_NAME", "SteamVR/OpenXR", 1);
    assert_holds(succeeds("devices", "--openvr-library", FAKE_LIBRARY), "openvr shows 6 devices");
    refuses("--source openxr also reaches SteamVR", "devices");
}

Test(live, a_body_joint_is_listed_beside_a_tracker_in_its_role_and_needs_no_calibration) {
    write_file("joints.csv", "time,device,px,py,pz,qx,qy,qz,qw\n0,head,0,1.6,0,0,0,0,1\n0,hips,0,1,0.1,0,0,0,1\n"
                             "0,hips/joint,0,0.9,0,0,0,0,1\n");
    const char *said = succeeds("devices", "--source=joints.csv");
    assert_holds(said, "shows 3 devices");
    assert_holds(said, "0.900   0.000   (body joint)");
    assert_holds(succeeds("live", "--source=joints.csv", TO_INBOX), "uncalibrated: hips | tracked: head hips");
}

Test(live, devices_lists_a_runtime_a_file_and_two_merged) {
    const char *said = succeeds("devices");
    assert_holds(said, "openxr shows 6 devices");
    assert_holds(said, "/devices/htc/vive_trackerLHR-4");
    said = succeeds("devices", OPENVR, "--json");
    assert_holds(said, "{\"role\": \"hips\", \"name\": \"LHR-4\", \"state\": \"tracked\"");
    assert_holds(succeeds("devices", "--source", "openxr", OPENVR), "shows 6 devices");

    write_file("odd.csv", "time,device,px,py,pz,qx,qy,qz,qw,tracked\n0,\033[2J,0,0,0,0,0,0,1,1\n"
                          "600,head,0.5,1.5,0,0,0,0,1,1\n600,hips,0,1,0,0,0,0,1,0\n600,chest,,,,0,0,0,1,1\n");
    said = succeeds("devices", "--source", "odd.csv");
    assert_holds(said, "head            tracked          0.500   1.500   0.000");
    assert_holds(said, "hips            lost");
    assert_holds(said, "chest           rotation only");
    assert_holds(said, "unknown         gone                 -       -       -  \\x1b[2J");
}
