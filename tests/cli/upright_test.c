// Every command stands a clip upright and on the floor, whatever its file's up and origin.
#include "cli/harness.h"

#include <stdio.h>
#include <stdlib.h>

SCRATCH_SUITE(upright);

// A figure that stands still. Its skeleton has Y up, and each frame gives the root's position and its turn about X.
static void write_clip(const char *root) {
    FILE *file = fopen("clip.bvh", "w");
    (void)fputs("HIERARCHY ROOT Hips { OFFSET 0 96 0 CHANNELS 4 Xposition Yposition Zposition Xrotation\n"
                "JOINT Spine { OFFSET 0 10 0 CHANNELS 0 JOINT Head { OFFSET 0 50 0 CHANNELS 0 }\n",
                file);
    const char *const sides[] = {"Left", "Right"};
    for (int i = 0, x = 1; i < 2; i++, x = -1)
        (void)fprintf(file,
                      "JOINT %sArm { OFFSET %d 35 0 CHANNELS 0 JOINT %sForeArm { OFFSET %d 0 0 CHANNELS 0\n"
                      "JOINT %sHand { OFFSET %d 0 0 CHANNELS 0 } } }\n",
                      sides[i], 18 * x, sides[i], 28 * x, sides[i], 25 * x);
    (void)fputs("}\n", file);
    for (int i = 0, x = 1; i < 2; i++, x = -1)
        (void)fprintf(file,
                      "JOINT %sUpLeg { OFFSET %d -6 0 CHANNELS 0 JOINT %sLeg { OFFSET 0 -42 0 CHANNELS 0\n"
                      "JOINT %sFoot { OFFSET 0 -40 0 CHANNELS 0 } } }\n",
                      sides[i], 9 * x, sides[i], sides[i]);
    (void)fputs("}\nMOTION\nFrames: 40\nFrame Time: 0.02\n", file);
    for (int frame = 0; frame < 40; frame++)
        (void)fprintf(file, "%s\n", root);
    (void)fclose(file);
}

Test(upright, z_up_and_other_origins_change_no_result) {
    const char *const roots[] = {"0 96 0 0", "0 0 96 90", "0 0 0 0", "0 0 0 90", "0 -30 0 0", "0 150 0 0"};
    double error = 0;
    for (size_t i = 0; i < sizeof roots / sizeof *roots; i++) {
        write_clip(roots[i]);
        succeeds("solve", "clip.bvh", "-o", i == 0 ? "solved.glb" : "a.glb");
        succeeds("retarget", "clip.bvh", "-o", i == 0 ? "retargeted.glb" : "b.glb");
        succeeds("render", "clip.bvh", "-o", i == 0 ? "drawn.png" : "c.png");
        double own = json_number(succeeds("eval", "clip.bvh", "--json"), "total", "all");
        error = i == 0 ? own : error;
        if (i == 0)
            continue;
        assert_near(own, error, 0.1);
        succeeds("compare", "a.glb", "solved.glb", "--tolerance=0.1");
        succeeds("compare", "b.glb", "retargeted.glb", "--tolerance=0.1");
        size_t size = 0, usual = 0;
        free(read_file("c.png", &size));
        free(read_file("drawn.png", &usual));
        assert_near((double)size, (double)usual, 0.01 * (double)usual); // Rounding may shade a pixel otherwise.
    }
}
