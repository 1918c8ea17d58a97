// Captures, as limber solve and limber render play them.
#include "cli/solved.h"
#include "limber/capture.h"

#include <cairo.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

SCRATCH_SUITE(capture);

#define GAME "--own-hands=both", "--curl=0.5", "--travel=0.3,0", "--set=body.yaw.rate=1"

Test(capture, plays_as_the_solve_that_made_it_without_the_avatar) {
    write_stroll("take.csv", USUAL_STROLL);
    cr_assert_eq(symlink(shared_file("data/avatars/vrm0_chill_penguin.vrm"), "private.vrm"), 0);
    succeeds("solve", "take.csv", "--avatar=private.vrm", GAME, "-o", "direct.json");
    succeeds("solve", "take.csv", "--avatar=private.vrm", GAME, "-o", "bug.limbcap");
    assert_holds(succeeds("solve", "bug.limbcap", "--check", "-o", "played.json"), "All 121 updates match");
    cr_assert(same_files("played.json", "direct.json"));
    succeeds("solve", "bug.limbcap", "--check", "--avatar=private.vrm", "-o", "own.json");
    cr_assert(same_files("own.json", "direct.json"));
    static const char *const outputs[] = {"a.bvh", "a.vrma", "a.glb"};
    for (size_t i = 0; i < 3; i++) {
        succeeds("solve", "bug.limbcap", "-o", outputs[i]);
        succeeds("compare", "direct.json", outputs[i], "--by=worst", "--tolerance=0.1");
    }
}

Test(capture, other_preferences_are_tried_and_the_difference_is_placed) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "bug.limbcap");
    succeeds("solve", "take.csv", "--set=body.shoulder.strength=0", "-o", "direct.json");
    outcome played = limber("solve", "bug.limbcap", "--check", "--set=body.shoulder.strength=0", "-o", "played.json");
    cr_assert_eq(played.status, 1);
    assert_holds(played.out,
                 "differ from the capture. The first is number 1, 0.000 s in.\nThat may be the work of --set");
    cr_assert(same_files("played.json", "direct.json"));
    refuses("leave out --desktop", "solve", "bug.limbcap", "--desktop");
    refuses("is a capture already", "solve", "bug.limbcap", "-o", "again.limbcap");
    refuses("only `limber solve` and `limber render`", "calibrate", "bug.limbcap", "-o", "user.json");
}

Test(capture, one_that_a_crash_cut_short_plays_and_a_damaged_one_is_refused) {
    write_stroll("take.csv", USUAL_STROLL);
    succeeds("solve", "take.csv", "-o", "bug.limbcap");
    struct stat file;
    cr_assert(stat("bug.limbcap", &file) == 0 && truncate("bug.limbcap", file.st_size - 20) == 0);
    const char *summary = succeeds("solve", "bug.limbcap", "--check");
    assert_holds(summary, "All 120 updates match");
    assert_holds(summary, "cut short");

    FILE *damaged = fopen("bug.limbcap", "r+b");
    cr_assert(fseek(damaged, 1000, SEEK_SET) == 0 && fputs("oops", damaged) >= 0 && fclose(damaged) == 0);
    refuses("bug.limbcap: the capture is damaged", "solve", "bug.limbcap", "-o", "a.json");
    cr_assert_eq(count_files(), 2);
}

static int32_t write_to_file(void *file, const void *bytes, size_t count) {
    return fwrite(bytes, 1, count, file) == count ? 0 : -1;
}

// A game on a floor at `height`, whose clock misbehaves. Each late update has the head 1 cm farther right.
static void capture_game(const char *path, float height) {
    static const double times[] = {100, 100.01, 100.01, 99, NAN, 99.02};
    limber_rig *rig = NULL;
    limber_body *body = NULL;
    limber_capture *capture = NULL;
    FILE *file = fopen(path, "wb");
    limber_capture_options options = {.size = sizeof options, .label = "Game\033[2J 1.2"};
    cr_assert(!limber_rig_create_mannequin(NULL, &rig, NULL) && !limber_body_create(rig, NULL, &body, NULL) &&
              !limber_capture_create(body, &(limber_stream_out){write_to_file, file}, &options, &capture, NULL));
    for (size_t i = 0; i < 6; i++) {
        limber_play_space space = {{{0, height, 0}, {0, 0, 0, 1}}, 1};
        limber_device head = {.size = sizeof head, .role = LIMBER_ROLE_HEAD, .pose = space.pose};
        limber_input input = {.size = sizeof input, .devices = &head, .device_count = 1, .time = times[i]};
        input.play_space = &space;
        head.pose.position.y += 1.61f;
        cr_assert_eq(limber_body_update(body, &input, NULL), LIMBER_OK);
        head.pose.position.x = 0.01f;
        cr_assert_eq(limber_body_update_late(body, &input, NULL), LIMBER_OK);
    }
    cr_assert(limber_capture_finish(capture, NULL) == LIMBER_OK && fclose(file) == 0);
    limber_capture_destroy(capture);
    limber_body_destroy(body);
    limber_rig_destroy(rig);
}

Test(capture, a_frame_is_as_it_was_drawn_whatever_the_hosts_clock_did) {
    capture_game("no_extension", 0);
    const char *summary = succeeds("solve", "no_extension", "--check", "-o", "a.json");
    assert_holds(summary, "Solved 6 frames");
    assert_holds(summary, "in Game\\x1b[2J 1.2,");
    assert_holds(summary, "All 12 updates match");
    assert_near(solved_vector("a.json", 1, "camera", "position").x, 0.01, 0.1 * MM);
    succeeds("solve", "no_extension", "-o", "a.glb");
    succeeds("compare", "a.json", "a.glb", "--tolerance=0.1");
}

// Of the first row of the figure's blue, from the top.
static int top_of_left_side(const char *path) {
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    const uint32_t *pixels = (const void *)cairo_image_surface_get_data(image);
    int width = cairo_image_surface_get_width(image), at = 56 * width; // Below the labels.
    while (at < 280 * width && (pixels[at] & 255U) < (pixels[at] >> 16U & 255U) + 100)
        at++;
    cairo_surface_destroy(image);
    return at / width;
}

Test(capture, is_drawn_on_its_own_floor) {
    capture_game("low", 0);
    capture_game("high", 4);
    assert_holds(succeeds("render", "low", "--frames=1", "-o", "low.png"), "All 12 updates match");
    succeeds("render", "high", "--frames=1", "-o", "high.png");
    assert_below(top_of_left_side("low.png"), 150);
    assert_near(top_of_left_side("high.png"), top_of_left_side("low.png"), 1);
}
