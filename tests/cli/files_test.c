// Users' files as they come: logs, other encodings, odd paths and odd names.
#include "cli/harness.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(files);

static const char AVATAR[] = SOURCE_FOLDER "/tests/project/avatar.bvh";

// The usual stroll, as Unity would log it in centimetres and milliseconds from the eyes.
static void write_log(const char *path) {
    FILE *file = fopen(path, "w");
    const char *devices[] = {"Head", "LeftHand", "RightHand"};
    (void)fputs("Time", file);
    for (int i = 0; i < 3 * 7; i++)
        (void)fprintf(file, ",%s%s%c", devices[i / 7], i % 7 < 3 ? "Pos" : "Rot", "XYZXYZW"[i % 7]);
    for (int frame = 0; frame <= 120; frame++) {
        double time = frame / 60.0, z = 50 * time, wave = 10 * sin(3 * time);
        (void)fprintf(file, "\n%f,0,5,%f,0,0,0,1,-25,%f,%f,0,0,0,1,25,%f,%f,0,0,0,1", 1000 * time, z, wave - 35, z + 20,
                      -wave - 35, z + 20);
    }
    cr_assert_eq(fclose(file), 0);
}

static void expect_note(outcome outcome, const char *note) {
    cr_assert_eq(outcome.status, 0, "%s", outcome.err);
    assert_holds(outcome.err, note);
}

#define AS_LOGGED "--floor=-1.5", "--handedness=left"

Test(files, a_log_solves_as_the_same_motion_in_limbers_own_layout) {
    const char *plain = "--set=body.hints=off"; // The motion prior makes more of the log's rounding.
    write_stroll("own.csv", USUAL_STROLL);
    write_log("log.csv");
    refuses("--floor (its height in metres", "solve", "log.csv", "-o", "log.json");
    expect_note(limber("solve", "log.csv", AS_LOGGED, plain, "-o", "log.json"), "read in cm and ms, left-handed");
    succeeds("solve", "own.csv", plain, "-o", "own.json");
    succeeds("compare", "own.json", "log.json", "--tolerance=0.05", "--by=worst");
    succeeds("solve", "own.csv", "-o", "own.bvh");
    refuses("leave out --floor", "solve", "own.bvh", "--floor=1", "-o", "a.json");
}

Test(files, each_command_that_reads_a_recording_takes_a_logs_options) {
    const char *note = "with the floor at -1.5 m";
    write_log("log.csv");
    expect_note(limber("solve", "log.csv", AS_LOGGED, "--avatar", AVATAR, "-o", "a.bvh"), note);
    expect_note(limber("calibrate", "log.csv", AS_LOGGED), note);
    expect_note(limber("render", "log.csv", AS_LOGGED, "--frames=1", "-o", "a.png"), note);
    expect_note(limber("render", "a.bvh", "--recording=log.csv", AS_LOGGED, "--frames=1", "-o", "a.png"), note);
    if (!strstr(succeeds("--help"), "\n  record"))
        return;
    expect_note(limber("devices", "--source=log.csv", AS_LOGGED, "--seconds=0.1"), note);
    expect_note(limber("record", "--source=log.csv", AS_LOGGED, "--speed=1000", "-o", "a.csv"), note);
    expect_note(limber("live", "--source=log.csv", AS_LOGGED, "--speed=1000", "--record=b.csv"), note);
}

Test(files, a_real_quest_log_asks_for_its_floor_and_then_solves) {
    cr_assert_eq(symlink(shared_file("data/recordings/questset.csv"), "quest.csv"), 0);
    refuses("give --handedness (right for OpenXR, OpenVR and the Oculus SDK", "solve", "quest.csv", "-o", "a.bvh");
    refuses("give --floor", "solve", "quest.csv", "--handedness=right", "-o", "a.bvh");
    outcome solved = limber("solve", "quest.csv", "--handedness=right", "--floor=-1.6", "-o", "a.limbcap");
    expect_note(solved, "The left_hand counts as lost wherever its position is frozen, as it first is at line 2.");
    assert_holds(solved.out, "Solved 7942 frames (132.3 s");
}

// The text must be ASCII.
static void save_as_utf16(const char *from, const char *to, bool is_big_endian, bool is_marked) {
    char *text = read_file(from, NULL);
    FILE *file = fopen(to, "wb");
    (void)fputs(!is_marked ? "" : is_big_endian ? "\xFE\xFF" : "\xFF\xFE", file);
    for (const char *c = text; *c; c++)
        (void)fwrite(is_big_endian ? (char[]){0, *c} : (char[]){*c, 0}, 1, 2, file);
    cr_assert_eq(fclose(file), 0);
    free(text);
}

Test(files, calibrations_solved_bones_and_nameless_bvh_may_be_utf16) {
    write_stroll("take.csv", (stroll){.rate = 30, .seconds = 1});
    succeeds("calibrate", "take.csv", "-o", "user.json");
    succeeds("solve", "take.csv", "--calibration=user.json", "-o", "plain.json");
    succeeds("solve", "take.csv", "--calibration=user.json", "-o", "plain.bvh");
    save_as_utf16("plain.json", "wide.json", false, false);
    refuses("UTF-16 with no byte-order mark", "compare", "wide.json", "plain.json");
    for (int way = 0; way < 2; way++) {
        save_as_utf16("user.json", "wide user.json", way, true);
        save_as_utf16("plain.json", "wide.json", way, true);
        save_as_utf16("plain.bvh", "motion", way, true);
        succeeds("solve", "take.csv", "--calibration=wide user.json", "-o", "again.json");
        cr_assert(same_files("plain.json", "again.json"));
        succeeds("compare", "wide.json", "motion", "--tolerance=0.01");
    }
}

Test(files, paths_may_have_spaces_and_accents) {
    cr_assert_eq(mkdir("Mes danses é 踊", 0700), 0);
    write_stroll("Mes danses é 踊/première prise.csv", USUAL_STROLL);
    succeeds("calibrate", "Mes danses é 踊/première prise.csv", "-o", "Mes danses é 踊/Zoë B.json");
    succeeds("prefs", "--save", "Mes danses é 踊/mes réglages.json");
    assert_holds(succeeds("solve", "Mes danses é 踊/première prise.csv", "--calibration=Mes danses é 踊/Zoë B.json",
                          "--settings=Mes danses é 踊/mes réglages.json", "-o", "Mes danses é 踊/ça va.bvh"),
                 "Wrote Mes danses é 踊/ça va.bvh");
    assert_holds(succeeds("eval", "Mes danses é 踊", "--each"), "ça va");
}

Test(files, a_table_of_clips_may_come_from_a_spreadsheet) {
    write_stroll("take.csv", (stroll){.rate = 30, .seconds = 1});
    succeeds("solve", "take.csv", "-o", "a.bvh");
    const char *tables[] = {"clip\tkind\ra\tslow \"walk\"\r",
                            "My clips\r\n\r\n Kind ;note;CLIP\r\n\"slow \"\"walk\"\"\";\"1;\n2\"; a.bvh"};
    for (size_t i = 0; i < 2; i++) {
        write_file("clips.tsv", tables[i]);
        assert_holds(succeeds("eval", "."), "slow \"walk\" ");
    }
    write_file("clips.tsv", "clip\tsort\n");
    refuses("no header with the columns", "eval", ".");
}

// NOLINTBEGIN(misc-misleading-bidirectional,bugprone-suspicious-missing-comma)

// It clears the screen, turns the text round, is a formula and has quotes.
#define ODD "=a\033[2J\xC2\x9B\xE2\x80\xAE\xE2\x80\x8F\"z"

static void expect_inert(outcome outcome, const char *shown) {
    const char *texts[] = {outcome.out, outcome.err};
    for (int i = 0; i < 2; i++)
        cr_assert(!strpbrk(texts[i], "\033\x9B\xAE\x8F"), "%s", texts[i]);
    cr_assert(strstr(outcome.out, shown) || strstr(outcome.err, shown), "no %s in %s%s", shown, texts[0], texts[1]);
}

#define IN_TEXT "=a\\x1b[2J\\xc2\\x9b\\xe2\\x80\\xae\\xe2\\x80\\x8f\"z"
#define IN_JSON "=a\\u001b[2J\\u009b\\u202e\\u200f\\\"z"

Test(files, names_stay_text_in_every_command) {
    FILE *file = fopen(ODD ".csv", "w");
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw\n", file);
    for (int frame = 0; frame < 90; frame++)
        for (int i = 0; i < 4; i++)
            (void)fprintf(file, "%f,%s,0,0,0,1\n", frame / 30.0,
                          (const char *[]){"head,0,1.6,0", "left_hand,-0.75,1.4,0.1", "right_hand,0.75,1.4,0.1",
                                           ODD ",0,1,0"}[i]);
    cr_assert_eq(fclose(file), 0);
    expect_inert(limber("calibrate", ODD ".csv"), IN_TEXT);
    expect_inert(limber("calibrate", ODD ".csv", "--json", "-o", "user.json"), IN_JSON);
    expect_inert(limber("calibrate", ODD ".csv", "--json", "--calibration=user.json"), IN_JSON);
    expect_inert(limber("solve", ODD ".csv", "-o", ODD ".bvh"), IN_TEXT);
    expect_inert(limber("render", ODD ".csv", "--frames=1", "-o", ODD ".png"), IN_TEXT);
    expect_inert(limber("retarget", ODD ".bvh", "-o", ODD ".glb"), IN_TEXT);
    expect_inert(limber("eval", ODD ".bvh", "--each"), IN_TEXT);
    expect_inert(limber("eval", ODD ".bvh", "--each", "--json"), IN_JSON);
    expect_inert(limber("rig", ODD ".bvh", "--bone", "head=" ODD), "=a");
    expect_inert(limber("compare", ODD ".bvh", ODD ".json"), IN_TEXT);
    write_file("odd.json", "{\"" IN_JSON "\": 1}");
    expect_inert(limber("prefs", "--settings=odd.json"), "=a?[2J????????\"z");
    if (!strstr(succeeds("--help"), "\n  record"))
        return;
    expect_inert(limber("devices", "--source", ODD ".csv", "--seconds=0.1"), IN_TEXT);
    expect_inert(limber("devices", "--source", ODD ".csv", "--seconds=0.1", "--json"), IN_JSON);
    expect_inert(limber("live", "--source", ODD ".csv", "--speed=1000", "--record", ODD "2.csv"), IN_TEXT);
    char *written = read_file(ODD "2.csv", NULL);
    assert_holds(written, ",\"'=a");
    assert_holds(written, "\"\"z\",");
    free(written);
    expect_inert(limber("calibrate", ODD "2.csv", "--json"), "\"" IN_JSON);
}

// NOLINTEND(misc-misleading-bidirectional,bugprone-suspicious-missing-comma)
