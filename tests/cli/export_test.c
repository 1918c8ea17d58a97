// Cutting, resampling, thinning and smoothing a take, and takes that are long.
#include "cli/solved.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

SCRATCH_SUITE(export);

static double size_of(const char *path) {
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    return (double)status.st_size;
}

Test(export, a_part_is_that_part_of_the_whole_take_in_every_format) {
    static const char *const outputs[] = {"a.bvh", "a.vrma", "a.glb"};
    write_stroll("take.csv", (stroll){.rate = 60, .seconds = 4});
    succeeds("solve", "take.csv", "-o", "whole.json");
    succeeds("solve", "take.csv", "--from", "1", "--to", "2.5", "-o", "part.json");
    for (int frame = 0; frame <= 90; frame += 90)
        cr_assert_eq(distance(solved_vector("part.json", frame, "leftFoot"),
                              solved_vector("whole.json", frame + 60, "leftFoot")),
                     0);
    for (size_t i = 0; i < 3; i++) {
        succeeds("solve", "take.csv", "--from", "1", "--to", "2.5", "-o", outputs[i]);
        cr_assert_eq(count_keys(outputs[i]), 91);
        succeeds("compare", "part.json", outputs[i], "--by=worst", "--tolerance=0.01");
    }
    assert_holds(succeeds("solve", "take.csv", "--to", "1", "-o", "a.limbcap"), "Solved 61 frames");
}

Test(export, every_format_is_resampled_alike) {
    static const char *const outputs[] = {"a.bvh", "a.vrma", "a.glb"};
    write_stroll("take.csv", (stroll){.rate = 90, .seconds = 3});
    succeeds("solve", "take.csv", "--fps=24", "--from=0.503", "--to=2.51", "-o", "a.json");
    for (size_t i = 0; i < 3; i++) {
        succeeds("solve", "take.csv", "--fps=24", "--from=0.503", "--to=2.51", "-o", outputs[i]);
        cr_assert_eq(count_keys(outputs[i]), 49);
        succeeds("compare", "a.json", outputs[i], "--by=worst", "--tolerance=0.01");
    }
    succeeds("solve", "take.csv", "-o", "whole.json");
    succeeds("solve", "take.csv", "--fps=30", "-o", "third.json");
    assert_below(distance(solved_vector("third.json", 90, "camera"), solved_vector("whole.json", 270, "camera")),
                 0.1 * MM);
    succeeds("retarget", "a.glb", "--fps=60", "--to=1", "-o", "b.bvh");
    cr_assert_eq(count_keys("b.bvh"), 61);
}

Test(export, a_capture_is_cut_and_streamed_as_its_recording_is) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "a.limbcap");
    succeeds("solve", "take.csv", "--from=1", "-o", "a.bvh");
    succeeds("solve", "a.limbcap", "--from=1", "--check", "-o", "b.bvh");
    cr_assert_eq(count_keys("b.bvh"), 61);
    succeeds("compare", "a.bvh", "b.bvh", "--by=worst", "--tolerance=0.01");
}

Test(export, dropping_keys_shrinks_the_file_within_the_error) {
    write_stroll("take.csv", (stroll){.rate = 90, .seconds = 10});
    succeeds("solve", "take.csv", "-o", "whole.json");
    succeeds("solve", "take.csv", "-o", "whole.vrma");
    succeeds("solve", "take.csv", "--max-error", "5", "-o", "thin.vrma");
    succeeds("compare", "whole.json", "thin.vrma", "--by=worst", "--tolerance=0.5");
    assert_below(size_of("thin.vrma"), 0.6 * size_of("whole.vrma"));
    succeeds("retarget", "whole.vrma", "--max-error", "5", "-o", "again.vrma");
    assert_below(size_of("again.vrma"), 0.6 * size_of("whole.vrma"));
}

Test(export, options_that_cannot_be_met_are_refused_and_leave_nothing) {
    write_stroll("take.csv", USUAL_STROLL);
    refuses("--max-error needs a .glb", "solve", "take.csv", "--max-error=1", "-o", "a.bvh");
    refuses("--max-error needs a .glb", "solve", "take.csv", "--max-error=1", "-o", "a.json");
    refuses("leave out --fps", "solve", "take.csv", "--fps=30", "-o", "a.limbcap");
    refuses("--to must not be before --from", "solve", "take.csv", "--from=2", "--to=1", "-o", "a.glb");
    refuses("--fps must be a number", "solve", "take.csv", "--fps=0", "-o", "a.glb");
    refuses("lasts 2.00 s", "solve", "take.csv", "--from=3", "-o", "a.glb");
    refuses("lasts 2.00 s", "solve", "take.csv", "--from=3", "-o", "a.bvh");
    refuses("lasts 2.00 s", "solve", "take.csv", "--from=3", "--fps=30", "-o", "a.json");
    cr_assert_eq(count_files(), 1);
}

// ---- Smoothing ----

enum { RATE = 90, FRAMES = 3 * RATE, JUMP_FRAME = 2 * RATE };

static limber_vec3 true_wrist(int frame) {
    return (limber_vec3){(frame >= JUMP_FRAME ? 2.0f : 0) - 0.25f, 1.2f + 0.1f * sinf(12.0f * (float)frame / RATE),
                         -0.25f};
}

// The left hand waves twice a second, and the play space jumps 2 m aside. The right hand is lost for a while, and
// meanwhile reports nonsense.
static void write_wave(const char *path, float noise) {
    FILE *file = fopen(path, "w");
    dice dice = {1};
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw,tracked\n", file);
    for (int frame = 0; frame < FRAMES; frame++) {
        double time = (double)frame / RATE;
        limber_vec3 wrist = true_wrist(frame);
        bool is_lost = frame >= 30 && frame < 40;
        (void)fprintf(file, "%f,head,%f,1.55,0,0,0,0,1,1\n", time, wrist.x + 0.25);
        (void)fprintf(file, "%f,left_hand,%f,%f,%f,0,0,0,%d,1\n", time, wrist.x + roll(&dice, -noise, noise),
                      wrist.y + roll(&dice, -noise, noise), wrist.z, frame % 2 ? 1 : -1);
        (void)fprintf(file, "%f,right_hand,%f,%f,-0.25,0,0,0,1,%d\n", time, wrist.x + 0.5, is_lost ? 1.25 : 1.2,
                      !is_lost);
    }
    cr_assert_eq(fclose(file), 0);
}

static double wrist_error(const char *path, int first, int last) {
    double sum = 0;
    for (int frame = first; frame <= last; frame++)
        sum += pow(distance(solved_vector(path, frame, "leftHand"), true_wrist(frame)), 2);
    return sqrt(sum / (last - first + 1));
}

#define AS_GIVEN "--hand-pose=wrist", "--scale=none"

Test(export, smoothing_removes_noise) {
    write_wave("take.csv", 0.004f);
    succeeds("solve", "take.csv", AS_GIVEN, "-o", "raw.json");
    succeeds("solve", "take.csv", AS_GIVEN, "--smooth=6", "-o", "smooth.json");
    assert_above(wrist_error("raw.json", 60, 150), 2.5 * MM);
    assert_below(wrist_error("smooth.json", 60, 150), 0.5 * wrist_error("raw.json", 60, 150));
}

Test(export, smoothing_adds_no_lag_and_does_not_cross_a_jump_or_a_loss) {
    write_wave("take.csv", 0);
    succeeds("solve", "take.csv", AS_GIVEN, "-o", "raw.json");
    succeeds("solve", "take.csv", AS_GIVEN, "--smooth=8", "-o", "smooth.json");
    assert_below(wrist_error("smooth.json", 60, 150), 0.5 * MM); // A frame of lag would be 9 mm.
    for (int frame = JUMP_FRAME - 3; frame < JUMP_FRAME + 3; frame++)
        assert_below(
            distance(solved_vector("smooth.json", frame, "leftHand"), solved_vector("raw.json", frame, "leftHand")),
            2 * MM);
    assert_near(solved_vector("smooth.json", 29, "rightHand").y, 1.2, 0.1 * MM);
}

Test(export, smoothing_tells_a_body_joint_from_a_tracker_of_its_role) {
    FILE *file = fopen("take.csv", "w");
    dice dice = {1};
    (void)fputs("time,device,px,py,pz,qx,qy,qz,qw,tracked\n", file);
    for (int frame = 0; frame < FRAMES; frame++) {
        double time = (double)frame / RATE;
        (void)fprintf(file, "%f,head,0,1.55,0,0,0,0,1,1\n%f,hips,0,0.9,0.1,0,0,0,1,0\n", time, time);
        (void)fprintf(file, "%f,hips/joint,%f,0.9,0.09,0,0,0,1,1\n", time, roll(&dice, -0.004f, 0.004f));
    }
    cr_assert_eq(fclose(file), 0);
    succeeds("solve", "take.csv", AS_GIVEN, "-o", "raw.json");
    succeeds("solve", "take.csv", AS_GIVEN, "--smooth=6", "-o", "smooth.json");
    double raw = 0, smooth = 0;
    for (int frame = 2 * RATE; frame < 2 * RATE + 30; frame++) {
        raw += distance(solved_vector("raw.json", frame, "hips"), solved_vector("raw.json", frame + 1, "hips"));
        smooth +=
            distance(solved_vector("smooth.json", frame, "hips"), solved_vector("smooth.json", frame + 1, "hips"));
    }
    assert_above(raw, 20 * MM);
    assert_below(smooth, raw / 3);
}

// ---- Long takes ----

// The most that any program which this test has run has held, in bytes.
static double peak_memory(void) {
    struct rusage usage;
    cr_assert_eq(getrusage(RUSAGE_CHILDREN, &usage), 0);
    return 1024.0 * (double)usage.ru_maxrss;
}

Test(export, rig_and_render_read_little_of_a_long_take) {
#ifdef __SANITIZE_ADDRESS__
    cr_skip_test("The sanitizer holds on to freed memory.");
#endif
    write_stroll("take.csv", (stroll){.rate = 1, .seconds = 900});
    succeeds("solve", "take.csv", "--fps=2", "-o", "short.glb");
    succeeds("render", "short.glb", "--size=60", "-o", "a.png");
    double usual = peak_memory();
    succeeds("solve", "take.csv", "--fps=90", "-o", "long.glb");
    const char *json = succeeds("rig", "long.glb", "--json");
    assert_holds(json, "\"duration\": 900, \"loops\": null");
    succeeds("render", "long.glb", "--size=60", "-o", "b.png");
    // A frame in full is over 2 KB, which is six times what the file has.
    assert_below(peak_memory() - usual, 3 * size_of("long.glb"));
}
