// Files that are too much, disks that are full, and programs that are stopped.
#include "cli/harness.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

SCRATCH_SUITE(mishap);

// ---- Limits ----

// A sanitizer reserves far more addresses than any cap allows, and is slower.
#ifdef __SANITIZE_ADDRESS__
#define CAPS "ulimit -t 60"
#else
#define CAPS "ulimit -t 5 && ulimit -v 200000"
#endif

static const char CAPPED[] = CAPS " && exec \"$0\" \"$@\"";

#define capped(...) run_program((const char *const[]){"/bin/sh", "-c", CAPPED, PROGRAM, __VA_ARGS__, NULL})
#define HEADER "time,device,px,py,pz,qx,qy,qz,qw\n"
#define ROOT "HIERARCHY\nROOT a\n{ OFFSET 0 0 0\n"

static const char *repeated(const char *path, const char *start, const char *part, int count) {
    FILE *file = fopen(path, "wb");
    (void)fputs(start, file);
    while (count-- > 0)
        (void)fputs(part, file);
    cr_assert_eq(fclose(file), 0);
    return path;
}

// The file takes no room on the disk.
static const char *enlarged(const char *path, const char *start, off_t megabytes) {
    write_file(path, start);
    cr_assert_eq(truncate(path, megabytes << 20), 0);
    return path;
}

Test(mishap, a_csv_or_replay_past_a_limit_is_refused_within_a_cap) {
    expect_refusal(capped("calibrate", repeated("a.csv", HEADER, "0,", 5000)), "more than 4096 columns");
    expect_refusal(capped("calibrate", repeated("a.csv", HEADER "\"", "0\n", 50000)), "never closed");
    expect_refusal(capped("calibrate", repeated("a.csv", "", "a title\n", 50000)), "there is no header");
    expect_refusal(capped("calibrate", repeated("a.csv", HEADER, "0", 70000)), "longer than 65536 bytes");
    cr_assert_eq(truncate("a.csv", (off_t)8000 << 20), 0);
    expect_refusal(capped("calibrate", "a.csv"), "longer than 65536 bytes");
    expect_refusal(capped("calibrate", enlarged("a.bsor", "\x69\x3d\x2d\x44\x01", 8000)), "info section is damaged");
}

Test(mishap, a_bvh_past_a_limit_is_refused_within_a_cap) {
    expect_refusal(capped("rig", repeated("a.bvh", ROOT, "JOINT b { OFFSET 0 1 0\n", 100000)), "at most 256 levels");
    expect_refusal(capped("rig", repeated("a.bvh", ROOT, "JOINT b { OFFSET 0 1 0 }\n", 100000)), "at most 4096 joints");
    expect_refusal(capped("rig", repeated("a.bvh", ROOT "JOINT ", "b", 100000)), "at most 1024 bytes in a name");
    // Which limit it names depends on whether the cap lets the file be mapped. Sanitized builds have no cap.
    expect_refusal(capped("rig", enlarged("a.bvh", ROOT, 16001)), "larger than the limit of");

    // A person whose joints have no channels, so that each frame is two bytes.
    char *body = read_file(SOURCE_FOLDER "/tests/project/avatar.bvh", NULL), *first = strstr(body, "CHANNELS");
    for (char *at = first; (at = strstr(at, "CHANNELS"));)
        memset(at, ' ', strcspn(at, "\n}"));
    first[sprintf(first, "CHANNELS 1 Xrotation")] = ' ';
    char text[1 << 14], *motion = strstr(body, "MOTION");
    (void)snprintf(text, sizeof text, "%.*sMOTION\nFrames: 1\nFrame Time: 0.01\n",
                   (int)(motion ? (size_t)(motion - body) : strlen(body)), body);
    expect_refusal(capped("calibrate", repeated("a.bvh", text, "0\n0\n0\n0\n0\n0\n0\n0\n", 1300000)),
                   "at most 10000000 frames");
    free(body);
}

// Ten hours of BVH take about 3,000 MB. As an avatar, only its hierarchy and first frame are read.
Test(mishap, a_bvh_that_can_be_mapped_may_be_larger_than_other_files) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "long.bvh");
    cr_assert_eq(truncate("long.bvh", (off_t)3000 << 20), 0);
    succeeds("solve", "take.csv", "--avatar", "long.bvh", "-o", "take.json");
    cr_assert_eq(truncate("long.bvh", (off_t)16001 << 20), 0);
    expect_refusal(limber("rig", "long.bvh"), "larger than the limit of 16000 MB");
    expect_refusal(limber("rig", enlarged("a.glb", "glTF", 3000)), "larger than the limit of 2000 MB");
}

Test(mishap, json_past_a_limit_is_refused_within_a_cap) {
    write_stroll("take.csv", USUAL_STROLL);
    expect_refusal(capped("prefs", "--settings", enlarged("a.json", "{", 17)), "larger than the limit of 16 MB");
    expect_refusal(capped("calibrate", "take.csv", "--calibration=a.json"), "larger than the limit of 16 MB");
    expect_refusal(capped("compare", enlarged("a.json", "{", 3000), "a.json"), "larger than the limit of 2000 MB");
}

// ---- Outputs ----

static const char *const *const writers[] = {
    WORDS("solve", "take.csv", "-o", "old.bvh"),
    WORDS("solve", "take.csv", "-o", "old.glb"),
    WORDS("solve", "take.csv", "-o", "old.vrma"),
    WORDS("solve", "take.csv", "-o", "old.json"),
    WORDS("solve", "take.csv", "-o", "old.limbcap"),
    WORDS("retarget", "take.bvh", "-o", "old.glb"),
    WORDS("calibrate", "take.csv", "-o", "old.json"),
    WORDS("render", "take.csv", "-o", "old.png", "--frames=1"),
    WORDS("eval", "take.bvh", "--draw", "old.png", "--frames=1"),
    WORDS("prefs", "--json", "--save", "old.json"),
    WORDS("live", "--source=take.csv", "--save-calibration", "old.json", "--speed=1000"),
};

static size_t prepare_writers(void) {
    write_stroll("take.csv", (stroll){.rate = 30, .seconds = 1});
    succeeds("solve", "take.csv", "-o", "take.bvh");
    return sizeof writers / sizeof *writers - !strstr(succeeds("--help"), "\n  live");
}

// Makes the writer's output, and "older" like it. Only the settings need text, to be saved past a size limit.
static const char *lay_old_output(const char *const *writer) {
    char text[512] = "";
    if (strcmp(writer[1], "prefs") == 0)
        (void)snprintf(text, sizeof text, "{} // %0450d", 0);
    write_file("older", text);
    write_file(writer[4], text);
    return writer[4];
}

Test(mishap, a_full_disk_leaves_every_kind_of_output_as_it_was) {
    struct rlimit limit = {0};
    getrlimit(RLIMIT_FSIZE, &limit);
    for (size_t i = 0, count = prepare_writers(); i < count; i++) {
        const char *path = lay_old_output(writers[i]);
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){400, limit.rlim_max});
        pid_t process = start_program(writers[i]);
        setrlimit(RLIMIT_FSIZE, &limit);
        expect_refusal(finish_program(process), "cannot write");
        cr_assert(same_files(path, "older") && count_files() == 4, "%s %s", writers[i][1], path);
        cr_assert_eq(remove(path), 0);
    }
}

Test(mishap, no_kind_of_output_replaces_a_read_only_file) {
    for (size_t i = 0, count = prepare_writers(); i < count; i++) {
        const char *path = lay_old_output(writers[i]);
        cr_assert_eq(chmod(path, 0444), 0);
        expect_refusal(run_program(writers[i]), "it is read-only");
        cr_assert(same_files(path, "older") && count_files() == 4, "%s %s", writers[i][1], path);
        cr_assert_eq(remove(path), 0);
    }
    cr_assert_eq(chmod("take.csv", 0444), 0);
    if (strstr(succeeds("--help"), "\n  record"))
        refuses("it is read-only", "record", "--source=take.bvh", "--speed=1000", "-o", "take.csv");
}

Test(mishap, no_output_replaces_stored_json_of_another_kind_or_a_newer_version) {
    bool has_live = prepare_writers() == sizeof writers / sizeof *writers;
    succeeds("solve", "take.csv", "-o", "avatar.glb");
    refuses("not a calibration", "calibrate", "take.csv", "-o", "avatar.glb");
    succeeds("rig", "avatar.glb");
    const char *const stored[][2] = {{"{\"format\": \"limber-calibration\", \"version\": 9}", "newer Limber"},
                                     {"{\"body.yaw.rate\": 5}", "not a calibration"}};
    for (size_t i = 0; i < 2; i++) {
        write_file("old.json", stored[i][0]);
        write_file("older", stored[i][0]);
        refuses(stored[i][1], "calibrate", "take.csv", "-o", "old.json");
        refuses("choose another name", "solve", "take.csv", "-o", "old.json");
        if (has_live)
            refuses(stored[i][1], "live", "--source=take.csv", "--save-calibration=old.json");
        cr_assert(same_files("old.json", "older"));
    }
    succeeds("calibrate", "take.csv", "-o", "user.json");
    succeeds("calibrate", "take.csv", "-o", "user.json");
    refuses("is a calibration", "solve", "take.csv", "-o", "user.json");
    refuses("not a settings file", "prefs", "--save", "user.json");
}

// Each is stopped as soon as a file appears beside its output, or the output changes.
Test(mishap, an_interruption_leaves_every_kind_of_output_old_or_whole) {
    cr_assert(signal(SIGINT, SIG_DFL) != SIG_ERR); // A shell's background jobs ignore it.

    for (size_t i = 0, count = prepare_writers(); i < count; i++) {
        const char *path = lay_old_output(writers[i]);
        cr_assert_eq(run_program(writers[i]).status, 0);
        cr_assert_eq(rename(path, "../whole"), 0);
        lay_old_output(writers[i]);
        pid_t process = start_program(writers[i]);
        for (time_t end = time(NULL) + 60; count_files() == 4 && same_files(path, "older") && time(NULL) < end;) {
        }
        kill(process, i % 2 ? SIGINT : SIGTERM);
        finish_program(process);
        cr_assert(same_files(path, "older") || same_files(path, "../whole"), "%s %s", writers[i][1], path);
        cr_assert_eq(count_files(), 4, "%s left a file beside %s", writers[i][1], path);
        cr_assert_eq(remove(path), 0);
    }
}
